"""Painting the shapes of a drawing."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from pac_explorer.figures import glyphs
from pac_explorer.figures.contours import rings_of
from pac_explorer.figures.ink import PAPER, SMALL, VEIL, Ink, font_of
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.polygons import Extent, line_in
from pac_explorer.model.core.sample import Array
from pac_explorer.views.graphics import (
    Backdrop,
    Bars,
    Dimmed,
    Examples,
    Label,
    Level,
    Line,
    Marks,
    Node,
    Normal,
    Region,
    Shape,
    Wash,
)

_FAR = 20_000  # pixels; Qt is slow on longer dashed lines
_WASH_CELLS = 60_000


def paint_shapes(ink: Ink, mapping: Mapping, shapes: Sequence[Shape]) -> glyphs.Drawn:
    """Returns how the last set of examples came out. Marks that ring them shrink with them."""
    drawn = glyphs.Drawn()
    for shape in shapes:
        match shape:
            case Backdrop():
                still = partial(paint_shapes, mapping=mapping, shapes=shape.shapes)
                ink.cached((shape.key, mapping.visible), mapping.rect.adjusted(-4, -4, 4, 4), still)
            case Dimmed(inner):
                with ink.dimmed():
                    paint_shapes(ink, mapping, [inner])
            case Examples():
                drawn = _examples(ink, mapping, shape)
            case Marks():
                _marks(ink, mapping, shape, drawn.size)
            case _:
                _paint_alone(ink, mapping, shape)
    return drawn


def _paint_alone(ink: Ink, mapping: Mapping, shape: Shape) -> None:
    """For the shapes that neither hold others nor follow the size of the examples."""
    match shape:
        case Line(points, role, closed):
            _polyline(ink, np.clip(mapping.pixels(points), -_FAR, _FAR), LOOKS[role], closed)
        case Bars(corners, role):
            ink.use(LOOKS[role])
            ink.painter.drawRects([rect_of(mapping, row) for row in corners.tolist()])
        case Region():
            _region(ink, mapping, shape)
        case Normal():
            _normal(ink, mapping, shape)
        case Wash():
            sides = mapping.rect.width(), mapping.rect.height()
            ink.image(mapping.rect, _wash(shape, mapping.visible, sides, ink.theme))
        case Level():
            _level(ink, mapping, shape)
        case Node():
            _node(ink, mapping, shape)
        case Label() if not ink.theme.stage:
            _label(ink, mapping, shape)


def _examples(ink: Ink, mapping: Mapping, shape: Examples) -> glyphs.Drawn:
    X, y = shape.X, shape.y
    if shape.lit is not None:
        with ink.dimmed():
            drawn = glyphs.examples(ink, mapping, X, y, shape.size)
        glyphs.examples(ink, mapping, X[shape.lit], y[shape.lit], 0.999 * drawn.size)  # below 1, no counts are written
        return drawn
    if shape.weights is not None and len(X) <= glyphs.MOST_STAMPED:
        return glyphs.weighted_examples(ink, mapping, X, y, shape.weights)
    return glyphs.examples(ink, mapping, X, y, shape.size)


def _marks(ink: Ink, mapping: Mapping, shape: Marks, size_of_examples: float) -> None:
    look = LOOKS[shape.role]
    size = min(shape.size, size_of_examples if len(shape.points) > 5 else 1)
    if size < 1:
        look = replace(look, radius=look.radius * size, width=look.width * size)
    glyphs.marks(ink, mapping, shape.points, look)


def rect_of(mapping: Mapping, corners: Sequence[float]) -> QRectF:
    left, bottom, right, top = corners
    return QRectF(QPointF(mapping.x(left), mapping.y(top)), QPointF(mapping.x(right), mapping.y(bottom)))


def _points(places: Array) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(len(places))
    ndarray_from_qpolygonf(polygon)[:] = places
    return polygon


def _fill(ink: Ink, rings: Sequence[Array], look: Look) -> None:
    """Where two rings overlap, the odd-even rule leaves a hole, so what is filled is where they differ."""
    path = QPainterPath()
    for ring in rings:
        path.addPolygon(_points(ring))
        path.closeSubpath()
    # On screen an outline covers the fill's edge, and smoothing it would triple its cost.
    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, ink.page)
    ink.painter.fillPath(path, ink.theme.colour(look.colour, look.fill))
    ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _polyline(ink: Ink, places: Array, look: Look, closed: bool) -> None:
    ink.use(look, filled=False)
    if closed:
        _fill(ink, [places], look)
        ink.painter.drawPolygon(_points(places))
        return
    gaps = np.flatnonzero(np.isnan(places).any(axis=1)).tolist()
    for start, end in zip([-1, *gaps], [*gaps, len(places)], strict=True):
        if end - start > 2:
            ink.painter.drawPolyline(_points(places[start + 1 : end]))


def _region(ink: Ink, mapping: Mapping, shape: Region) -> None:
    look = LOOKS[shape.role]
    concepts = filter(None, (shape.concept, shape.against))
    rings = [mapping.pixels(ring) for concept in concepts for ring in rings_of(concept, mapping.padded)]
    if look.fill and rings:
        _fill(ink, rings, look)
    if look.width:
        ink.use(look, filled=False)
        for ring in rings:
            _outline(ink, mapping, ring)


def _outline(ink: Ink, mapping: Mapping, ring: Array) -> None:
    """Strokes a ring, without the sides that run along the frame: they are out of sight, and slow to dash."""
    seen = mapping.holds((ring + np.roll(ring, -1, axis=0)) / 2, 7.5)
    if seen.all():
        ink.painter.drawPolygon(_points(ring))
        return
    first = int(seen.argmin()) + 1
    for part in np.split(np.roll(ring, -first, axis=0), np.flatnonzero(~np.roll(seen, -first)) + 1):
        if len(part) > 1:
            ink.painter.drawPolyline(_points(part))


def arrow_of(mapping: Mapping, shape: Normal, theme: Theme) -> tuple[Array, Array, str] | None:
    """The tip of a normal's arrow, a short step along it, and its name. None if it is out of view."""
    foot = mapping.pixels(line_in(mapping.visible, shape.w, shape.b)[0][None])
    if not mapping.holds(foot)[0]:
        return None
    on_screen = shape.w * mapping.unit * [1, -1]
    along = on_screen / math.hypot(*on_screen) * theme.scale
    # Where the axes differ in scale, what looks like a right angle is not the direction of w.
    return foot[0] + 34 * along, along, shape.name if math.isclose(*mapping.unit, rel_tol=1e-3) else "+"


def _normal(ink: Ink, mapping: Mapping, shape: Normal) -> None:
    arrow = arrow_of(mapping, shape, ink.theme)
    if arrow:
        tip, along, name = arrow
        across = np.array([-along[1], along[0]])
        ink.use(LOOKS[shape.role])
        ink.painter.drawPolyline(_points(np.array([tip - 34 * along, tip])))
        ink.painter.drawPolyline(_points(np.array([tip - 8 * along + 5 * across, tip, tip - 8 * along - 5 * across])))
        if not ink.theme.stage:
            x, y = tip + 10 * along
            ink.text(x, y, name, font_of(ink.theme, bold=True), LOOKS[shape.role].colour, 0.5)


def _stripes(x: Array, y: Array, slope: int, theme: Theme) -> Array:
    """A strength for each pixel. They are soft, since a wash has few cells."""
    return np.asarray(0.6 + 0.4 * np.cos(math.tau * (x - slope * y) / theme.px(14)))


@lru_cache(maxsize=4)  # the slides of a page mostly have the same
def _wash(wash: Wash, visible: Extent, size: tuple[float, float], theme: Theme) -> QImage:
    cell = max(1.5, math.sqrt(size[0] * size[1] / _WASH_CELLS))
    width, height = (max(1, int(side / cell)) for side in size)
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, 1 - (np.arange(height) + 0.5) / height)
    points = visible.low + np.column_stack([x.ravel(), y.ravel()]) * np.subtract(visible.high, visible.low)
    # Premultiplied, so that layers that do not overlap can be added.
    pixels = np.zeros((len(points), 4))
    for role, strength in zip(wash.roles, wash.strengths(points), strict=True):
        colour = theme.colour(LOOKS[role].colour, LOOKS[role].fill)
        slope = LOOKS[role].stripes
        if slope:
            strength = strength * _stripes(x * size[0], y * size[1], slope, theme).ravel()
        pixels += np.outer(strength * colour.alphaF(), [colour.red(), colour.green(), colour.blue(), 255])
    data = pixels.round().astype(np.uint8)
    image = QImage(data.data, width, height, 4 * width, QImage.Format.Format_RGBA8888_Premultiplied)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _level(ink: Ink, mapping: Mapping, level: Level) -> None:
    rect, look = mapping.rect, LOOKS[level.role]
    face, gap = font_of(ink.theme, SMALL, True), ink.theme.px(8)
    text = "" if ink.theme.stage else level.text
    if level.axis == "x":
        x = min(max(mapping.x(level.value), -_FAR), _FAR)
        ink.line(x, rect.top(), x, rect.bottom(), look)
        overflows = x + gap / 2 + face.width(text) > rect.right()
        start = x - gap / 2 - face.width(text) if overflows else x + gap / 2
        ink.text(start, rect.top() + gap * (1 + 2 * level.line), text, face, look.colour)
    else:
        y = min(max(mapping.y(level.value), -_FAR), _FAR)
        ink.line(rect.left(), y, rect.right(), y, look)
        ink.text(rect.right() - 2, y - gap if y - 2 * gap > rect.top() else y + gap, text, face, look.colour, 1)


def _label(ink: Ink, mapping: Mapping, label: Label) -> None:
    x, y = mapping.x(label.x), mapping.y(label.y)
    face, gap, height = font_of(ink.theme, SMALL, True), ink.theme.px(label.gap), ink.theme.px(15)
    if mapping.rect.contains(x, y):
        width = face.width(label.text)
        x = x + gap if x + gap + width < mapping.rect.right() else x - gap - width
        y = y - gap if y - 1.5 * gap > mapping.rect.top() else y + gap
        ink.box(QRectF(x - 2, y - height / 2, width + 4, height), VEIL, 3)
        ink.text(x, y, label.text, face, LOOKS[label.role].colour)


def _node(ink: Ink, mapping: Mapping, node: Node) -> None:
    look, face, pad = LOOKS[node.role], font_of(ink.theme, SMALL * node.size, True), ink.theme.px(4)
    text = node.text if len(node.text) < 3 else face.elided(node.text, node.room / mapping.unit[0] - 2 * pad)
    box = QRectF(0, 0, max(face.width(text) + 2 * pad, 1.35 * face.pixels), 1.35 * face.pixels)
    box.moveCenter(QPointF(mapping.x(node.x), mapping.y(node.y)))
    for each in (PAPER, look):
        ink.box(box, each, pad)
    ink.text(box.center().x(), box.center().y(), text, face, "ink" if node.role == "node" else look.colour, 0.5)


def pointers(ink: Ink, rect: QRectF, places: Array) -> None:
    """Small arrows on the border, toward places beyond it."""
    size = ink.theme.px(7)
    low, high = [rect.left(), rect.top()], [rect.right(), rect.bottom()]
    tips = np.unique(np.clip(np.round(np.clip(places, low, high) / (2 * size)) * 2 * size, low, high), axis=0)
    ink.use(Look("gold", 0, 1))
    for tip in tips:
        gaps = np.abs([tip[0] - low[0], tip[0] - high[0], tip[1] - low[1], tip[1] - high[1]])
        side = int(gaps.argmin())
        tip[side // 2] = (low, high)[side % 2][side // 2]
        inward = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)][side]) * size
        ink.painter.drawPolygon(
            _points(np.array([tip, tip + 1.4 * inward + inward[::-1], tip + 1.4 * inward - inward[::-1]]))
        )
