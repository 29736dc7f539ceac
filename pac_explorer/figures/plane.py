"""The plane: axes that fill their rectangle, with the numbers just inside it."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from pac_explorer.figures.ink import PAPER, SMALL, VEIL, Ink, font_of
from pac_explorer.figures.labels import paint_labels
from pac_explorer.figures.legend import legend_column, legend_lines
from pac_explorer.figures.mapping import Mapping, still_mapping
from pac_explorer.figures.shapes import paint_shapes, pointers
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.figures.ticks import spacing, ticks
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.model.core.sample import Array
from pac_explorer.views.graphics import Examples, Legend, Plane, Wash, value_of

_PIXELS_FOR_FOUR = 560  # intervals of the grid, at least


def room_in(rect: QRectF, plane: Plane, theme: Theme, still: bool = False) -> tuple[QRectF, bool]:
    """Where the window goes, and whether the legend's room is at the top, as it is if that leaves the window larger.

    Only a still picture has a legend. On the canvas and the stage, the shapes are named in place.
    """
    px = theme.px
    has_legend = still and bool(plane.legend) and not theme.stage
    if plane.is_line:
        room = rect.adjusted(px(22), px(46 if has_legend else 8), -px(22), -px(24))
        return QRectF(room.topLeft(), room.size().expandedTo(QSizeF(1, 1))), has_legend
    if _is_bare(plane, theme):
        return rect.adjusted(px(6), px(6), -px(6), -px(6)), False
    for_numbers = px(28 if plane.equal_axes else 56)
    if theme.stage or not still:
        room = rect.adjusted(for_numbers, px(8), -px(8), -px(24))
        return QRectF(room.topLeft(), room.size().expandedTo(QSizeF(1, 1))), False
    inner = rect.adjusted(for_numbers, px(14), -px(14), -px(24))
    if not has_legend:
        return inner, False
    beside, below = inner.adjusted(0, 0, -px(146), 0), inner.adjusted(0, px(52), 0, 0)
    wide, tall = plane.window.sides if plane.equal_axes else (1, 1)
    scale_below = min(below.width() / wide, below.height() / tall)
    scale_beside = min(beside.width() / wide, beside.height() / tall)
    on_top = scale_below > 1.15 * scale_beside
    room = below if on_top else beside
    return QRectF(room.topLeft(), room.size().expandedTo(QSizeF(1, 1))), on_top


def needed_width(rect: QRectF, plane: Plane, theme: Theme) -> float:
    """The width of a still picture of this height, without the room that its window would leave empty."""
    if not plane.equal_axes:
        return rect.width()
    room, _ = room_in(rect, plane, theme, still=True)
    wide, tall = plane.window.sides
    return rect.width() - max(0, room.width() - room.height() * wide / tall)


def _is_bare(plane: Plane, theme: Theme) -> bool:
    """On the stage the unit square needs no numbers."""
    return theme.stage and _is_unit_square(plane)


def _is_unit_square(plane: Plane) -> bool:
    return plane.window == UNIT_SQUARE and plane.names == ("x", "y")


def grid_steps(mapping: Mapping, theme: Theme) -> Array:
    """The grid's spacing along x and y. Both are chosen for the same pixels, so equal axes get equal steps."""
    return np.array([spacing(unit * theme.px(_PIXELS_FOR_FOUR), 4) for unit in mapping.unit.tolist()])


def mapping_of(rect: QRectF, plane: Plane, theme: Theme) -> Mapping:
    """The mapping of a still picture, which no canvas holds."""
    return still_mapping(room_in(rect, plane, theme, still=True)[0], plane.window, plane.equal_axes).widened(rect)


def paint_plane(ink: Ink, rect: QRectF, plane: Plane, mapping: Mapping | None = None) -> int:
    """Returns how many examples are out of view. The canvas brings its own mapping, and its own note on those."""
    still = mapping is None
    room, legend_on_top = room_in(rect, plane, ink.theme, still)
    mapping = mapping or mapping_of(rect, plane, ink.theme)
    ink.painter.save()
    ink.painter.setClipRect(rect, Qt.ClipOperation.IntersectClip)
    washes = tuple(shape for shape in plane.shapes if isinstance(shape, Wash))

    def ground(ink: Ink) -> None:
        ink.box(rect, PAPER)
        if bare and not washes:
            ink.box(rect, Look("line", 0, 0.16))
        if framed:
            _unit_square(ink, mapping, tinted=not washes)
        paint_shapes(ink, mapping, washes)
        if not (bare or framed):
            _axes(ink, mapping, plane.names, legend_on_top)

    def under_the_examples(ink: Ink) -> None:
        ink.cached(ground_key, rect, ground, opaque=True)
        ink.painter.save()
        ink.painter.setClipRect(bounds, Qt.ClipOperation.IntersectClip)
        paint_shapes(ink, mapping, regions)
        ink.painter.restore()
        # The legend lies over the regions, but never hides an example.
        if plane.legend and not in_place:
            _legend(ink, rect, plane.legend, legend_on_top)

    bare = _is_bare(plane, ink.theme)
    in_place = ink.theme.stage or not still
    framed = not (still or bare) and _is_unit_square(plane)
    ground_key = mapping.visible, plane.names, washes, bare, framed
    first = next(index for index, shape in enumerate(plane.shapes) if isinstance(shape, Examples))
    regions = [shape for shape in plane.shapes[:first] if not isinstance(shape, Wash)]
    # A half-plane ends at the square, unless there are examples outside it.
    is_within = framed and UNIT_SQUARE.holds(_examples_of(plane)).all()
    bounds = _square_in(mapping).adjusted(-2, -2, 2, 2) if is_within else rect
    # In a crowd, most clicks and draws leave h as it was.
    ink.cached_if_repeated(
        (ground_key, legend_on_top, is_within, *plane.legend, *map(value_of, regions)), rect, under_the_examples
    )
    drawn = paint_shapes(ink, mapping, plane.shapes[first:])
    if ink.theme.stage or (in_place and plane.legend):
        paint_labels(ink, mapping, bounds if bare or is_within else room, plane.shapes, plane.legend)
    if drawn.outside:
        pointers(ink, rect, drawn.beyond)
    if drawn.outside and still:
        _note_out_of_view(ink, rect, drawn.outside)
    ink.painter.restore()
    return drawn.outside


def _note_out_of_view(ink: Ink, rect: QRectF, count: int) -> None:
    px, text, face = ink.theme.px, out_of_view(count), font_of(ink.theme, SMALL)
    x, y = rect.right() - px(16) - face.width(text), rect.bottom() - px(50)
    ink.box(QRectF(x - 4, y - px(9), face.width(text) + 8, px(18)), VEIL, 4)
    ink.text(x, y, text, face, "gold")


def out_of_view(count: int) -> str:
    return f"{counted(count, 'point')} out of view"


def _legend(ink: Ink, rect: QRectF, legend: Legend, on_top: bool) -> None:
    px = ink.theme.px
    if on_top:
        left = rect.left() + px(38)
        legend_lines(ink, left, rect.top() + px(2), rect.right() - left - px(4), legend)
    else:
        legend_column(ink, rect, legend)


def _examples_of(plane: Plane) -> Array:
    return next(shape.X for shape in reversed(plane.shapes) if isinstance(shape, Examples))


def _square_in(mapping: Mapping) -> QRectF:
    return QRectF(QPointF(mapping.x(0.0), mapping.y(1.0)), QPointF(mapping.x(1.0), mapping.y(0.0)))


def _unit_square(ink: Ink, mapping: Mapping, tinted: bool) -> None:
    """The square as a pale ground with its numbers beside it, in the place of a grid."""
    px, face = ink.theme.px, font_of(ink.theme, SMALL)
    square = _square_in(mapping)
    ink.box(square, Look("panel", 0, 1) if tinted else Look("line", 0.6))
    for value in (0.0, 0.5, 1.0):
        ink.text(mapping.x(value), square.bottom() + px(13), f"{value:g}", face, "muted", 0.5)
        ink.text(square.left() - px(7), mapping.y(value), f"{value:g}", face, "muted", 1)


def _axes(ink: Ink, mapping: Mapping, names: tuple[str, ...], legend_on_top: bool) -> None:
    rect, px, face = mapping.rect, ink.theme.px, font_of(ink.theme, SMALL)
    (left, bottom), (right, top) = mapping.visible.low, mapping.visible.high
    grid = ink.theme.colour("line", 0.4)
    free = rect.left() + px(8)  # where the next number may start
    for value, text in ticks(left, right, 4 * rect.width() / px(_PIXELS_FOR_FOUR)):
        x, half = mapping.x(value), face.width(text) / 2
        ink.painter.fillRect(QRectF(round(x), rect.top(), 1, rect.height() - px(20)), grid)
        if free < x - half and x + half < rect.right():
            ink.text(x, rect.bottom() - px(10), text, face, "muted", 0.5)
            free = x + half + px(12)
    if len(names) == 1:
        if names[0] != "x₁":
            bold = font_of(ink.theme, SMALL, True)
            ink.text(
                rect.right() - px(10), rect.bottom() - px(30), bold.elided(names[0], rect.width() / 3), bold, "muted", 1
            )
        return
    widths = []
    for value, text in ticks(bottom, top, 4 * rect.height() / px(_PIXELS_FOR_FOUR)):
        widths.append(face.width(text))
        y, start = mapping.y(value), rect.left() + px(12) + widths[-1]
        ink.painter.fillRect(QRectF(start, round(y), rect.right() - start, 1), grid)
        if rect.top() + px(8) < y < rect.bottom() - px(21):
            ink.text(rect.left() + px(7), y, text, face, "muted")
    if names != ("x", "y"):
        bold, room = font_of(ink.theme, SMALL, True), rect.width() / 3
        ink.text(rect.right() - px(10), rect.bottom() - px(30), f"{bold.elided(names[0], room)} →", bold, "muted", 1)
        ink.text(
            rect.left() + px(18) + max([0, *widths]),
            rect.top() + px(64 if legend_on_top else 12),
            f"↑ {bold.elided(names[1], room)}",
            bold,
            "muted",
        )
