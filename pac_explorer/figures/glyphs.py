"""Marks: one at a time as vectors, thousands as stamps, and more than that as pixels."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import repeat

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from pac_explorer.figures.ink import PAPER, Ink, font_of
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.stacks import Spots, paint_counts
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.sample import Array

MOST_STAMPED, MOST_VECTORS = 3_000, 20_000
_LEAST_DISC = 5  # in a smaller disc the sign could not be read, so it stands alone
_LARGEST_DISC = 26
_BLOCK = 32_768  # points at a time, to stay in the processor's cache
_CORNERS: dict[str, list[tuple[float, float]]] = {
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "pointer": [(0, 0), (-1, -1.7), (1, -1.7)],
}


def _digit(ink: Ink, centre: QPointF, arm: float, is_one: bool, look: Look) -> None:
    ink.use(look)
    if is_one:
        ink.painter.drawPolyline([centre + QPointF(*corner) * arm for corner in ((-0.45, -0.55), (0.1, -1), (0.1, 1))])
    else:
        ink.painter.drawEllipse(centre, 0.55 * arm, 0.95 * arm)


def _sign(ink: Ink, x: float, y: float, arm: float, is_plus: bool, look: Look) -> None:
    if ink.theme.labels[1] == "0":
        _digit(ink, QPointF(x, y), arm, is_plus, look)
    else:
        ink.line(x - arm, y, x + arm, y, look)
        if is_plus:
            ink.painter.drawLine(QPointF(x, y - arm), QPointF(x, y + arm))


def glyph(ink: Ink, x: float, y: float, look: Look) -> None:
    painter, r = ink.painter, look.radius * ink.theme.marks
    around = QRectF(x - r, y - r, 2 * r, 2 * r)
    if look.glyph in ("plus", "minus") and look.radius < _LEAST_DISC:
        _sign(ink, x, y, r, look.glyph == "plus", Look(look.colour, 1.6))
    elif look.glyph in ("plus", "minus"):
        stroke, arm = look.radius / 5 * min(1, ink.theme.marks / ink.theme.thickness), 0.55 * r
        ink.use(PAPER)
        painter.drawEllipse(around)
        ink.use(Look(look.colour, 0, 1) if look.glyph == "plus" else Look(look.colour, stroke))
        painter.drawEllipse(around.adjusted(0.7, 0.7, -0.7, -0.7))
        sign = Look("paper" if look.glyph == "plus" else look.colour, stroke)
        _sign(ink, x, y, arm, look.glyph == "plus", sign)
    elif look.glyph in ("0", "1"):
        ink.text(x, y, look.glyph, font_of(ink.theme, 2 * look.radius, look.glyph == "1"), look.colour, 0.5)
    elif look.glyph == "cross":
        ink.line(x - r, y - r, x + r, y + r, look)
        painter.drawLine(QPointF(x - r, y + r), QPointF(x + r, y - r))
    elif look.glyph == "square":
        ink.box(around, look, r / 3)
    elif look.glyph in _CORNERS:
        ink.use(look)
        painter.drawPolygon([QPointF(x + r * dx, y + r * dy) for dx, dy in _CORNERS[look.glyph]])
    else:
        ink.use(replace(look, width=0) if look.glyph == "dot" else look)
        painter.drawEllipse(around)


@lru_cache(maxsize=128)
def _stamp(look: Look, theme: Theme, density: float) -> tuple[QPixmap, int]:
    half = round(theme.marks * (look.radius * (1.8 if look.glyph == "pointer" else 1) + 3))
    pixmap = QPixmap(round(2 * half * density), round(2 * half * density))
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        glyph(Ink(painter, theme), half, half, look)
    return pixmap, half


def stamp(ink: Ink, places: Array, look: Look) -> None:
    if ink.page:
        ink.marks(places, look, glyph)
    elif len(places):
        pixmap, half = _stamp(look, ink.theme, ink.density)
        draw = ink.painter.drawPixmap
        deque(map(draw, *np.rint(places - half).astype(int).T.tolist(), repeat(pixmap)), maxlen=0)  # a loop, in C


def _crowding(places: Array, theme: Theme) -> float:
    """The size of a mark, from 1 where each has room down to 0.45."""
    if len(places) <= 30:
        return 1.0
    room = math.sqrt(math.prod(max(np.ptp(column), 60) for column in places.T) / len(places)) / theme.marks
    return min(max(round(room / 3.6) / 10, 0.7 if len(places) <= 120 else 0.45), 1.0)


def marks(ink: Ink, mapping: Mapping, points: Array, look: Look) -> None:
    if len(points) > (MOST_VECTORS if ink.page else MOST_STAMPED):
        grid = np.zeros(_grid_shape(mapping), np.uint8)
        for _, cells, _ in _cells(mapping, points):
            grid.ravel()[cells] = 1
        _pixels(ink, mapping.rect, grid, [(look, [(0, 0), (1, 0), (0, 1), (1, 1)])])
    elif len(points):
        places = mapping.pixels(points)
        stamp(ink, places[mapping.holds(places, 15)], look)


@dataclass(frozen=True, eq=False)
class Drawn:
    """How a set of examples came out when painted: how many are out of view and where, and the size of the marks."""

    outside: int = 0
    beyond: Array = field(default_factory=lambda: np.zeros((0, 2)))  # places that point to those out of view
    size: float = 1.0


def examples(ink: Ink, mapping: Mapping, X: Array, y: Array, size: float) -> Drawn:
    if len(X) > (MOST_VECTORS if ink.page else MOST_STAMPED):
        return _many_examples(ink, mapping, X, y, size)
    places = mapping.pixels(X)
    inside = mapping.holds(places)
    spots = Spots.of(X[inside], y[inside], places[inside])
    return Drawn(len(X) - int(inside.sum()), places[~inside], _spots(ink, mapping.rect, spots, size))


def weighted_examples(ink: Ink, mapping: Mapping, X: Array, y: Array, weights: Array) -> Drawn:
    """Paints examples with areas that follow their weights. The heaviest comes first, so that it hides none."""
    places = mapping.pixels(X)
    inside = mapping.holds(places)
    size = _crowding(places, ink.theme)
    radii = np.clip(np.round(2 * size * LOOKS["plus"].radius * np.sqrt(len(X) * weights)) / 2, 2, _LARGEST_DISC)
    for radius in np.unique(radii)[::-1].tolist():
        for role, rows in (("minus", ~y), ("plus", y)):
            stamp(ink, places[inside & rows & (radii == radius)], replace(LOOKS[role], radius=radius))
    return Drawn(len(X) - int(inside.sum()), places[~inside], size)


def _spots(ink: Ink, rect: QRectF, spots: Spots, most: float) -> float:
    """Two labels on one spot stand side by side, and more of one label have a second mark behind. Returns the size."""
    size = min(most, _crowding(spots.places, ink.theme))
    mixed = spots.mixed
    radius = max(3.0, size * LOOKS["plus"].radius)
    step = radius * ink.theme.marks
    for label, (role, side) in enumerate((("minus", 1), ("plus", -1))):
        look, counts = replace(LOOKS[role], radius=radius), spots.counts[:, label]
        if radius >= _LEAST_DISC:
            stamp(ink, spots.places[~mixed & (counts > 1)] + 0.35 * step * np.array([1, -1]), look)
        stamp(ink, spots.places[~mixed & (counts > 0)], look)
        paired = replace(look, radius=max(0.85 * radius, min(radius, _LEAST_DISC)))
        stamp(ink, spots.places[mixed] + np.array([0.8 * side * step, 0]), paired)
    if most == 1:  # smaller marks are a thumbnail's, or a background
        paint_counts(ink, rect, spots, step)
    return size


def _many_examples(ink: Ink, mapping: Mapping, X: Array, y: Array, size: float) -> Drawn:
    rect, (height, width) = mapping.rect, _grid_shape(mapping)
    # For each pixel and label, how late in the sample it was last seen; 0 is never.
    seen = np.zeros((height, width, 2), np.uint8)
    outside = 0
    for block, cells, out in _cells(mapping, X):
        seen.ravel()[2 * cells + y[block]] = 1 + 250 * block.start // len(X)
        outside += int(np.count_nonzero(out))
    minus, plus = np.ascontiguousarray(seen[..., 0]), np.ascontiguousarray(seen[..., 1])
    grid = ((minus | plus) > 0).view(np.uint8) + (plus > minus)
    inner = grid[1:-1, 1:-1].copy()
    corner = np.array([rect.left() - 1, rect.top() - 1])
    grid[1:-1, 1:-1] = 0
    beyond = np.argwhere(grid)[:, ::-1] + corner if outside else np.zeros((0, 2))
    grid = np.pad(inner, 1)
    if len(X) - outside < MOST_STAMPED:
        # Zoomed far in, the few points in view get their full marks again.
        few = np.flatnonzero(~np.concatenate([out for *_, out in _cells(mapping, X)]))
        return Drawn(outside, beyond, examples(ink, mapping, X[few], y[few], size).size)
    flat = grid.ravel()
    if np.count_nonzero(grid) <= min(MOST_STAMPED, (len(X) - outside) / 2):
        # So do many points on a few spots, unless the spots run together into a cloud.
        found = np.flatnonzero(grid)
        if 4 * np.count_nonzero(flat[found + 1] * flat[found + width]) <= len(found):
            spot = np.full(grid.size, len(found), np.int32)
            counts = np.zeros(2 * len(found) + 2, int)
            spot[found] = np.arange(len(found))
            for block, cells, _ in _cells(mapping, X):
                counts += np.bincount(2 * spot[cells] + y[block], minlength=len(counts))
            places = np.column_stack([found % width, found // width]) + corner + 0.5
            return Drawn(outside, beyond, _spots(ink, rect, Spots(places, counts[:-2].reshape(-1, 2)), size))
    dash = [(0, 0), (-1, 0), (1, 0)] if len(X) <= 60_000 else [(0, 0)]
    # A label that the other one hides is put beside it, where there is room.
    aside = len(dash)
    hiding, beside = grid[:, :-aside], grid[:, aside:]
    beside += (3 - hiding) * ((np.minimum(minus, plus)[:, :-aside] > 0) & (hiding > 0) & (beside == 0))
    cross = [*dash, *((dy, dx) for dx, dy in dash[1:])]
    _pixels(ink, rect, grid, [(Look("orange", fill=1), dash), (Look("blue", fill=1), cross)])
    return Drawn(outside, beyond, 0.45)


def _grid_shape(mapping: Mapping) -> tuple[int, int]:
    """A cell for each pixel, and a border of one cell on which the points out of view land."""
    return int(mapping.rect.height()) + 2, int(mapping.rect.width()) + 2


def _cells(mapping: Mapping, X: Array) -> Iterator[tuple[slice, Array, Array]]:
    """Block by block: the cell of each point, and whether it is out of view."""
    rect, (height, width) = mapping.rect, _grid_shape(mapping)
    for start in range(0, len(X), _BLOCK):
        block = slice(start, start + _BLOCK)
        columns = np.clip(mapping.x(X[block, 0]) - (rect.left() - 1), 0, width - 1).astype(np.int32)
        rows = np.clip(mapping.y(X[block, 1]) - (rect.top() - 1), 0, height - 1).astype(np.int32)
        yield (
            block,
            rows * width + columns,
            (columns == 0) | (columns == width - 1) | (rows == 0) | (rows == height - 1),
        )


def _pixels(ink: Ink, rect: QRectF, grid: Array, kinds: list[tuple[Look, list[tuple[int, int]]]]) -> None:
    """The grid holds 1 for the first kind, and so on. Each kind is a colour and the pixels of its mark."""
    height, width = grid.shape
    inner = grid[1:-1, 1:-1].copy()
    for code, (_, offsets) in enumerate(kinds, 1):
        for dx, dy in offsets[1:]:
            grid[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx][inner == code] = code
    image = QImage(grid.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([0, *(ink.theme.colour(look.colour, look.fill or 1).rgba() for look, _ in kinds)])
    image = image.copy(1, 1, width - 2, height - 2).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    ink.image(QRectF(rect.left(), rect.top(), width - 2, height - 2), image)
