"""Figures laid out in cells: thumbnails, and a table of text."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF, Qt

from pac_explorer.figures.ink import HAIRLINE, SMALL, Ink, MeasuredFont, font_of
from pac_explorer.figures.mapping import still_mapping
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.prose import STYLES
from pac_explorer.figures.shapes import paint_shapes
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.views.graphics import Examples, Marks, TextTable, Tiles
from pac_explorer.views.text import Paragraph

_LEAST_TILE, _MOST_TILE, _ROW = 46, 130, 21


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
        paint_shapes(ink, still_mapping(tile, plane.window, plane.equal_axes), shapes)
        ink.painter.restore()
        ink.box(tile, Look("ink", 2) if index == tiles.current else HAIRLINE, 4)
        if not fits:
            ink.box(tile, Look("orange", 0 if index == tiles.current else 1.2, 0.10), 4)
        corner = tile.right() - 2, tile.top() + face.pixels * 0.65
        ink.text(*corner, "✓" if fits else "✗", face, "green" if fits else "orange", 1)
        spots.append((tile, action))
    return spots


def text_table_height(theme: Theme, table: TextTable) -> float:
    return (len(table.rows) + 1) * theme.px(_ROW)


def paint_text_table(ink: Ink, rect: QRectF, table: TextTable) -> Spots:
    def face_of(cell: Paragraph) -> MeasuredFont:
        return font_of(ink.theme, 12, STYLES[cell.kind].bold)

    height, gap = ink.theme.px(_ROW), ink.theme.px(12)
    lines = [[Paragraph(text, "note") for text in table.headings], *(cells for cells, _ in table.rows)]
    widths = [gap + max(face_of(cell).width(cell.text[:300]) for cell in column) for column in zip(*lines, strict=True)]
    widths[table.elastic] = 0
    widths[table.elastic] = max(rect.width() - gap / 2 - sum(widths), gap)
    bands = [QRectF(rect.left(), rect.top() + index * height, rect.width(), height) for index in range(len(lines))]
    if table.current is not None:
        ink.box(bands[table.current + 1], LOOKS["lit"], 4)
    for band, cells in zip(bands, lines, strict=True):
        x = rect.left() + gap / 2
        for cell, width in zip(cells, widths, strict=True):
            face = face_of(cell)
            ink.text(x, band.center().y(), face.elided(cell.text, width - gap + 1), face, STYLES[cell.kind].colour)
            x += width
    ink.line(rect.left(), bands[0].bottom(), rect.right(), bands[0].bottom(), HAIRLINE)
    return [(band, action) for band, (_, action) in zip(bands[1:], table.rows, strict=True)]
