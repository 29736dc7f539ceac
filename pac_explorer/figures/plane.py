"""The plane: equal axes that fill their rectangle, with the numbers just inside it."""

from functools import lru_cache
from typing import Any

from PySide6.QtCore import QRectF, Qt

from pac_explorer.figures.ink import PAPER, SMALL, VEIL, Ink, type_of
from pac_explorer.figures.legend import legend_column, legend_lines
from pac_explorer.figures.mapping import Mapping, round_step, ticks
from pac_explorer.figures.shapes import paint_shapes, pointers
from pac_explorer.figures.theme import Theme
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.notation import counted
from pac_explorer.scene.drawing import Examples, Plane, Wash


def plane_mapping(rect: QRectF, window: Box, theme: Theme) -> Mapping:
    """It never depends on what is in the legend, so nothing moves under the pointer."""
    return _layout(rect.getRect(), window, theme)[0]


@lru_cache(maxsize=4)
def _layout(place: Any, window: Box, theme: Theme) -> tuple[Mapping, bool]:
    """The legend's room is on the right, or at the top if that leaves the window larger."""
    px, rect = theme.px, QRectF(*place)
    inner = rect.adjusted(px(28), px(14), -px(14), -px(24))
    beside = Mapping.equal(rect, window, inner.adjusted(0, 0, -px(146), 0))
    below = Mapping.equal(rect, window, inner.adjusted(0, px(52), 0, 0))
    return (below, True) if 1.15 * below.unit < beside.unit else (beside, False)


def grid_step(mapping: Mapping, theme: Theme) -> float:
    return round_step(mapping.unit * theme.px(64))


def paint_plane(ink: Ink, rect: QRectF, plane: Plane) -> None:
    (mapping, legend_on_top), px = _layout(rect.getRect(), plane.window, ink.theme), ink.theme.px
    ink.painter.save()
    ink.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    washes = tuple(shape for shape in plane.shapes if isinstance(shape, Wash))

    def ground(ink: Ink) -> None:
        ink.box(rect, PAPER)
        paint_shapes(ink, mapping, washes)
        _axes(ink, mapping, plane.names)

    ink.cached((mapping.visible, plane.names, washes), rect, ground, opaque=True)
    # The legend lies over the regions, but never hides an example.
    first = next(index for index, shape in enumerate(plane.shapes) if isinstance(shape, Examples))
    paint_shapes(ink, mapping, [shape for shape in plane.shapes[:first] if not isinstance(shape, Wash)])
    if legend_on_top:
        left = rect.left() + px(38)
        legend_lines(ink, left, rect.top() + px(2), rect.right() - left - px(4), plane.legend)
    elif plane.legend:
        legend_column(ink, rect, plane.legend)
    drawn = paint_shapes(ink, mapping, plane.shapes[first:])
    if drawn.outside:
        pointers(ink, rect, drawn.beyond)
        text, face = f"{counted(drawn.outside, 'point')} out of view", type_of(ink.theme, SMALL)
        x, y = rect.right() - px(16) - face.width(text), rect.bottom() - px(50)
        ink.box(QRectF(x - 4, y - px(9), face.width(text) + 8, px(18)), VEIL, 4)
        ink.text(x, y, text, face, "gold")
    ink.painter.restore()


def _axes(ink: Ink, mapping: Mapping, names: tuple[str, ...]) -> None:
    rect, px, face, step = mapping.rect, ink.theme.px, type_of(ink.theme, SMALL), grid_step(mapping, ink.theme)
    (left, bottom), (right, top) = mapping.visible.low, mapping.visible.high
    grid, free = ink.theme.colour("line", 0.4), rect.left() + px(8)
    for value, text in ticks(left, right, step):
        x, half = mapping.x(value), face.width(text) / 2
        ink.painter.fillRect(QRectF(round(x), rect.top(), 1, rect.height() - px(20)), grid)
        if free < x - half and x + half < rect.right():
            ink.text(x, rect.bottom() - px(10), text, face, "muted", 0.5)
            free = x + half + px(12)
    for value, text in ticks(bottom, top, step):
        y, start = mapping.y(value), rect.left() + px(12) + face.width(text)
        ink.painter.fillRect(QRectF(start, round(y), rect.right() - start, 1), grid)
        if rect.top() + px(8) < y < rect.bottom() - px(21):
            ink.text(rect.left() + px(7), y, text, face, "muted")
    if names != ("x", "y"):
        bold, room = type_of(ink.theme, SMALL, True), rect.width() / 3
        ink.text(rect.right() - px(10), rect.bottom() - px(30), f"{bold.elided(names[0], room)} →", bold, "muted", 1)
        ink.text(
            rect.left() + px(40),
            rect.top() + px(12 + 52 * (rect.width() < px(560))),
            f"↑ {bold.elided(names[1], room)}",
            bold,
            "muted",
        )
