"""A chart with two axes."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt

from pac_explorer.figures.ink import HAIRLINE, SMALL, Ink, type_of
from pac_explorer.figures.legend import legend_height, legend_lines
from pac_explorer.figures.mapping import Mapping, log_ticks, round_step, ticks
from pac_explorer.figures.shapes import paint_shapes, rect_of
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.scene.cards import Offer
from pac_explorer.scene.drawing import Axis, Plot

Spots = list[tuple[QRectF, Offer]]  # what can be clicked


def _ticks(axis: Axis, most: float) -> Sequence[tuple[float, str]]:
    if axis.ticks is not None:
        return axis.ticks
    if axis.log:
        return log_ticks(axis.low, axis.high, most)
    return ticks(axis.low, axis.high, round_step((axis.high - axis.low) / max(most, 2)))


def paint_plot(ink: Ink, rect: QRectF, plot: Plot) -> Spots:
    px, face, bold = ink.theme.px, type_of(ink.theme, SMALL), type_of(ink.theme, SMALL, True)
    y_title = bold.elided(plot.y.title, rect.width() / 3)
    indent = bold.width(y_title) + px(14) * bool(y_title)
    legend_lines(ink, rect.left() + indent, rect.top(), rect.width() - indent, plot.legend)
    ink.text(rect.left(), rect.top() + px(9.5), y_title, bold, "muted")
    top = rect.top() + legend_height(ink.theme, rect.width() - indent, plot.legend) + px(6)
    bottom = rect.bottom() - px(18) - px(14) * bool(plot.x.title)
    y_ticks = [(v, face.elided(text, rect.width() * 0.4)) for v, text in _ticks(plot.y, (bottom - top) / px(26))]
    left = rect.left() + max([0, *(face.width(text) for _, text in y_ticks)]) + px(8)
    inner = QRectF(left, top, rect.right() - left - px(10), bottom - top)
    if inner.width() < 20 or inner.height() < 10:
        return []
    mapping = Mapping(inner, Box((plot.x.low, plot.y.low), (plot.x.high, plot.y.high)))

    x_ticks = tuple(_ticks(plot.x, inner.width() / px(56)))

    def axes(ink: Ink) -> None:
        last = free = -1e9
        for value, text in y_ticks:
            if abs(mapping.y(value) - last) >= 0.9 * face.pixels:
                ink.text(left - px(6), last := mapping.y(value), text, face, "muted", 1)
        for value, text in x_ticks:
            half = face.width(text) / 2
            x = min(mapping.x(value), rect.right() - half)
            if x - half > free:
                ink.text(x, bottom + px(10), text, face, "muted", 0.5)
                free = x + half + 1.5
        title = bold.elided(plot.x.title, inner.width())
        ink.text(inner.center().x(), rect.bottom() - px(7), title, bold, "muted", 0.5)
        ink.line(left, bottom, inner.right(), bottom, HAIRLINE)

    ink.cached((mapping.visible, top, x_ticks, *y_ticks, plot.x.title), rect, axes)

    ink.painter.save()
    ink.painter.setClipRect(inner.adjusted(-px(4), -px(4), px(4), px(4)), Qt.ClipOperation.IntersectClip)
    paint_shapes(ink, mapping, plot.shapes)
    ink.painter.restore()
    return [(rect_of(mapping, corners) & inner, offer) for corners, offer in plot.offers]
