"""A chart with two axes."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt

from pac_explorer.figures.ink import HAIRLINE, SMALL, Ink, font_of
from pac_explorer.figures.labels import paint_labels
from pac_explorer.figures.legend import legend_height, legend_lines
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.shapes import paint_shapes
from pac_explorer.figures.ticks import log_ticks, power_of_ten, ticks
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.graphics import Axis, Bars, Line, Marks, Plot

Spots = list[tuple[QRectF, ActionSpec]]  # what can be clicked
_REACH = 8


def _ticks(axis: Axis, low: float, high: float, most: float) -> Sequence[tuple[float, str]]:
    if axis.ticks is not None:
        return [tick for tick in axis.ticks if low <= tick[0] <= high]
    found = (log_ticks if axis.log else ticks)(low, high, round(most / 2))
    return [tick for tick in found if axis.last_number is None or tick[0] <= axis.last_number]


def whole_of(plot: Plot) -> Extent:
    return Extent((plot.x.low, plot.y.low), (plot.x.high, plot.y.high))


def _room_below(plot: Plot) -> int:
    """For the title and the numbers of the x axis."""
    if plot.x.title:
        return 34
    return 4 if plot.diagram else 18


def paint_plot(ink: Ink, rect: QRectF, plot: Plot, zoomed: Extent | None = None) -> tuple[Spots, Mapping | None]:
    """Returns what can be clicked, and the plot's mapping unless there was no room for it."""
    visible = zoomed or whole_of(plot)
    across, up = zip(visible.low, visible.high, strict=True)
    px, face, bold = ink.theme.px, font_of(ink.theme, SMALL), font_of(ink.theme, SMALL, True)
    legend = () if ink.theme.stage else plot.legend
    y_title = bold.elided(plot.y.title, rect.width())
    # The legend stands beside a short title, and below a long one.
    is_long = bold.width(y_title) > rect.width() / 3
    indent = bold.width(y_title) + px(14) if y_title and not is_long else 0
    drop = px(19) if is_long else 0
    legend_lines(ink, rect.left() + indent, rect.top() + drop, rect.width() - indent, legend)
    ink.text(rect.left(), rect.top() + px(9.5), y_title, bold, "muted")
    heading = max(drop + legend_height(ink.theme, rect.width() - indent, legend), px(19 if y_title else 0))
    top = rect.top() + heading + px(6)
    bottom = rect.bottom() - px(_room_below(plot))
    y_ticks = [(v, face.elided(text, rect.width() * 0.6)) for v, text in _ticks(plot.y, *up, (bottom - top) / px(26))]
    left = rect.left() + max([0, *(face.width(text) for _, text in y_ticks)]) + px(8)
    inner = QRectF(left, top, rect.right() - left - px(10), bottom - top)
    if inner.width() < 20 or inner.height() < 10:
        return [], None
    mapping = Mapping(inner, visible)

    x_ticks = tuple(_ticks(plot.x, *across, inner.width() / px(56)))

    def axes(ink: Ink) -> None:
        last = free = -1e9
        for value, text in y_ticks:
            y = mapping.y(value)
            if abs(y - last) >= 0.9 * face.pixels:
                ink.text(left - px(6), y, text, face, "muted", 1)
                last = y
        for value, text in x_ticks:
            half = face.width(text) / 2
            x = max(min(mapping.x(value), rect.right() - half), rect.left() + half)
            if x - half > free:
                ink.text(x, bottom + px(10), text, face, "muted", 0.5)
                free = x + half + px(3)
        title = bold.elided(plot.x.title, inner.width())
        ink.text(inner.center().x(), rect.bottom() - px(8), title, bold, "muted", 0.5)
        if not plot.diagram:
            ink.line(left, bottom, inner.right(), bottom, HAIRLINE)

    ink.cached((mapping.visible, top, x_ticks, *y_ticks, plot.x.title), rect, axes)

    ink.painter.save()
    ink.painter.setClipRect(inner.adjusted(-px(4), -px(4), px(4), px(4)), Qt.ClipOperation.IntersectClip)
    paint_shapes(ink, mapping, plot.shapes)
    ink.painter.restore()
    if ink.theme.stage:
        paint_labels(ink, mapping, inner, plot.shapes, plot.legend)
    return _spots(plot, mapping), mapping


def _spots(plot: Plot, mapping: Mapping) -> Spots:
    corners = np.array([corners for corners, _ in plot.actions], float).reshape(-1, 2)
    sides = mapping.pixels(corners).reshape(-1, 4).tolist()
    spots = []
    for (left, bottom, right, top), (_, action) in zip(sides, plot.actions, strict=True):
        spots.append((QRectF(left, top, right - left, bottom - top) & mapping.rect, action))
    return spots


def read_out(plot: Plot, mapping: Mapping, pixel: Array) -> tuple[Array | None, str]:
    """The place and the coordinates of the point that the pointer means. Without one, they are the pointer's own."""
    near = [shape.points for shape in plot.shapes if isinstance(shape, Line | Marks) and shape.role != "ahead"]
    known = np.vstack(near) if near else np.zeros((0, 2))
    places = mapping.pixels(known)
    across, down = np.abs(places - pixel).T
    distances = np.hypot(across, down)
    # A curve is read from anywhere above or below it. Among bars, the pointer is more likely to mean a bar.
    has_bars = any(isinstance(shape, Bars) for shape in plot.shapes)
    in_reach = np.flatnonzero(((distances if has_bars else across) <= _REACH) & mapping.holds(places, 1))
    spot, place = mapping.data(pixel), None
    if len(in_reach):
        nearest = in_reach[distances[in_reach].argmin()]
        spot, place = known[nearest], places[nearest]
    parts = map(_reading, (plot.x, plot.y), spot.tolist(), mapping.unit.tolist())
    return place, ",  ".join(filter(None, parts))


def _reading(axis: Axis, value: float, unit: float) -> str:
    if axis.ticks is not None:
        text = min(axis.ticks, key=lambda tick: abs(tick[0] - value))[1] if axis.ticks else ""
    elif axis.log:
        text = power_of_ten(value)
    else:  # to the digit that one pixel changes
        text = UNICODE.number(round(value, math.ceil(-math.log10(unit))), 15)
    return f"{axis.title}: {text}" if axis.title and text else text
