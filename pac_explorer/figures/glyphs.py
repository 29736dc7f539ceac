"""Marks: one at a time as vectors, thousands as stamps, and more than that as pixels."""

import math
from collections import deque
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import repeat

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap

from pac_explorer.figures.ink import PAPER, Ink, font_of
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.sample import Array

MOST_STAMPED, MOST_VECTORS = 3_000, 20_000
_LEAST_DISC = 5  # in a smaller disc the sign could not be read, so it stands alone
_BLOCK = 32_768  # points at a time, to stay in the processor's cache
_CORNERS: dict[str, list[tuple[float, float]]] = {
    "diamond": [(0, -1), (1, 0), (0, 1), (-1, 0)],
    "pointer": [(0, 0), (-1, -1.7), (1, -1.7)],
}


def glyph(ink: Ink, x: float, y: float, look: Look) -> None:
    painter, r = ink.painter, look.radius * ink.theme.marks
    around = QRectF(x - r, y - r, 2 * r, 2 * r)
    if look.glyph in ("plus", "minus") and look.radius < _LEAST_DISC:
        ink.line(x - r, y, x + r, y, Look(look.colour, 1.6))
        if look.glyph == "plus":
            painter.drawLine(QPointF(x, y - r), QPointF(x, y + r))
    elif look.glyph in ("plus", "minus"):
        stroke, arm = look.radius / 5 * min(1, ink.theme.marks / ink.theme.thickness), 0.55 * r
        ink.use(PAPER)
        painter.drawEllipse(around)
        ink.use(Look(look.colour, 0, 1) if look.glyph == "plus" else Look(look.colour, stroke))
        painter.drawEllipse(around.adjusted(0.7, 0.7, -0.7, -0.7))
        ink.line(x - arm, y, x + arm, y, Look("paper" if look.glyph == "plus" else look.colour, stroke))
        if look.glyph == "plus":
            painter.drawLine(QPointF(x, y - arm), QPointF(x, y + arm))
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
        for x, y in places.tolist():
            glyph(ink, x, y, look)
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
        _pixels(ink, mapping, points, None, [(look, [(0, 0), (1, 0), (0, 1), (1, 1)])])
    elif len(points):
        places = mapping.pixels(points)
        stamp(ink, places[mapping.holds(places, 15)], look)


@dataclass(frozen=True, eq=False)
class Drawn:
    """How a set of examples came out."""

    outside: int = 0
    beyond: Array = field(default_factory=lambda: np.zeros((0, 2)))  # places that point to those out of view
    size: float = 1.0


def examples(ink: Ink, mapping: Mapping, X: Array, y: Array, size: float) -> Drawn:
    if len(X) > (MOST_VECTORS if ink.page else MOST_STAMPED):
        dash = [(0, 0), (-1, 0), (1, 0)] if len(X) <= 60_000 else [(0, 0)]
        plus = [*dash, *((dy, dx) for dx, dy in dash[1:])]
        return Drawn(*_pixels(ink, mapping, X, y, [(Look("orange", fill=1), dash), (Look("blue", fill=1), plus)]), 0.45)
    places = mapping.pixels(X)
    inside = mapping.holds(places)
    seen, labels = (places, y) if inside.all() else (places[inside], y[inside])
    size = min(size, _crowding(seen, ink.theme))
    for role, rows in (("minus", ~labels), ("plus", labels)):
        stamp(ink, seen.compress(rows, axis=0), replace(LOOKS[role], radius=max(3.0, size * LOOKS[role].radius)))
    return Drawn(len(X) - len(seen), places[~inside], size)


def _pixels(
    ink: Ink, mapping: Mapping, X: Array, y: Array | None, kinds: list[tuple[Look, list[tuple[int, int]]]]
) -> tuple[int, Array]:
    rect = mapping.rect
    width, height = int(rect.width()) + 2, int(rect.height()) + 2
    # Points out of view land on a border of one cell.
    grid = np.zeros((height, width), np.uint8)
    outside = 0
    for start in range(0, len(X), _BLOCK):
        block = X[start : start + _BLOCK]
        columns = np.clip(mapping.x(block[:, 0]) - (rect.left() - 1), 0, width - 1).astype(np.int32)
        rows = np.clip(mapping.y(block[:, 1]) - (rect.top() - 1), 0, height - 1).astype(np.int32)
        grid.ravel()[rows * width + columns] = 1 if y is None else y[start : start + _BLOCK].view(np.uint8) + 1
        outside += int(np.count_nonzero((columns == 0) | (columns == width - 1) | (rows == 0) | (rows == height - 1)))
    inner = grid[1:-1, 1:-1].copy()
    grid[1:-1, 1:-1] = 0
    beyond = np.argwhere(grid)[:, ::-1] + [rect.left() - 1, rect.top() - 1] if outside else np.zeros((0, 2))
    if outside > len(X) - MOST_STAMPED and y is not None:
        # Zoomed far in, the few points in view get their full marks again.
        few = np.flatnonzero(mapping.holds(mapping.pixels(X)))[:MOST_STAMPED]
        examples(ink, mapping, X[few], y[few], 1.0)
        return outside, beyond
    grid[1:-1, 1:-1] = inner
    for code, (_, offsets) in enumerate(kinds, 1):
        for dx, dy in offsets[1:]:
            grid[1 + dy : height - 1 + dy, 1 + dx : width - 1 + dx][inner == code] = code
    image = QImage(grid.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([0, *(ink.theme.colour(look.colour, look.fill or 1).rgba() for look, _ in kinds)])
    image = image.copy(1, 1, width - 2, height - 2).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    ink.painter.drawImage(QRectF(rect.left(), rect.top(), width - 2, height - 2), image)
    return outside, beyond
