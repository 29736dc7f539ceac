"""Thumbnails, laid out in a grid."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt

from pac_explorer.figures.ink import HAIRLINE, SMALL, Ink, font_of
from pac_explorer.figures.mapping import still_mapping
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.shapes import paint_shapes
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.model.core.polygons import Extent
from pac_explorer.views.graphics import Examples, Marks, Tiles

_LEAST_TILE, _MOST_TILE = 46, 130


def tile_grid(theme: Theme, width: float, height: float, count: int) -> tuple[int, float]:
    """The number of columns, and the side of a tile."""
    sides = {columns: min(width / columns, height / math.ceil(count / columns)) for columns in range(1, count + 1)}
    best = max(sides, key=lambda columns: (sides[columns], count % columns == 0))
    if sides[best] >= theme.px(_LEAST_TILE) or (theme.stage and height):
        return best, min(sides[best], theme.px(_MOST_TILE))
    return max(1, int(width / theme.px(_LEAST_TILE))), theme.px(_LEAST_TILE)


def tiles_height(theme: Theme, width: float, tiles: Tiles) -> float:
    columns, side = tile_grid(theme, width, 0, len(tiles.tiles))
    return side * math.ceil(len(tiles.tiles) / columns)


def _with_room_above(window: Extent, share: float) -> Extent:
    """So that this share of a tile has no point, for its mark to lie on."""
    right, top = window.high
    return Extent(window.low, (right, top + window.sides[1] * share / max(1 - share, 0.5)))


def paint_tiles(ink: Ink, rect: QRectF, tiles: Tiles) -> Spots:
    columns, side = tile_grid(ink.theme, rect.width(), rect.height(), len(tiles.tiles))
    face = font_of(ink.theme, SMALL, True)
    size = min(1, side / ink.theme.px(90))
    spots = []
    for index, (plane, fits, action) in enumerate(tiles.tiles):
        row, column = divmod(index, columns)
        tile = QRectF(rect.left() + column * side + 2, rect.top() + row * side + 2, side - 4, side - 4)
        ink.painter.save()
        ink.painter.setClipRect(tile, Qt.ClipOperation.IntersectClip)
        shapes = [replace(each, size=size) if isinstance(each, Examples | Marks) else each for each in plane.shapes]
        paint_shapes(
            ink,
            still_mapping(tile, _with_room_above(plane.window, face.pixels / max(tile.height(), 1)), plane.equal_axes),
            shapes,
        )
        ink.painter.restore()
        ink.box(tile, Look("ink", 2) if index == tiles.current else HAIRLINE, 4)
        if not fits:
            ink.box(tile, Look("orange", 0 if index == tiles.current else 1.2, 0.10), 4)
        corner = tile.right() - 2, tile.top() + face.pixels * 0.55
        ink.text(*corner, "✓" if fits else "✗", face, "green" if fits else "orange", 1)
        spots.append((tile, action))
    return spots
