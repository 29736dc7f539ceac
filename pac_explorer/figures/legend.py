"""Legends, as a column over the plane or as lines above a chart."""

from dataclasses import replace

from PySide6.QtCore import QRectF

from pac_explorer.figures.glyphs import glyph
from pac_explorer.figures.ink import SMALL, VEIL, Ink, font_of
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.views.graphics import Legend

_LINE, _SWATCH = 19, 26
_STROKES = ("margin", "bound", "best", "limit", "training", "true", "series")


def _entry(ink: Ink, x: float, y: float, role: str, text: str) -> None:
    look, px = LOOKS[role], ink.theme.px
    is_dashed_curve = look.glyph == "dot" and look.dashes  # which is known by its dashes, and not by its dots
    if role.startswith(_STROKES) or is_dashed_curve:
        ink.line(x, y, x + px(20), y, look)
    elif look.glyph:
        glyph(
            ink, x + px(10), y + (px(5) if look.glyph == "pointer" else 0), replace(look, radius=min(look.radius, 6.5))
        )
    elif look.stripes:
        ink.box(QRectF(x + 1, y - px(6), px(18), px(12)), replace(look, fill=0.2 * look.fill))
        for middle in (x + px(6), x + px(14)):
            lean = look.stripes * px(3)
            ink.line(middle - lean, y + px(5), middle + lean, y - px(5), Look(look.colour, 2.4))
    else:
        ink.box(QRectF(x + 1, y - px(6), px(18), px(12)), look)
    ink.text(x + px(_SWATCH), y, text, font_of(ink.theme, SMALL))


def legend_column(ink: Ink, rect: QRectF, legend: Legend) -> None:
    """Paints the legend as one column, in the top right corner."""
    px, face = ink.theme.px, font_of(ink.theme, SMALL)
    width = px(_SWATCH) + max(face.width(text) for _, text in legend) + px(12)
    box = QRectF(rect.right() - width - px(6), rect.top() + px(8), width, len(legend) * px(_LINE) + px(6))

    def paint(ink: Ink) -> None:
        ink.box(box, VEIL, 6)
        for index, (role, text) in enumerate(legend):
            _entry(ink, box.left() + px(6), box.top() + px(3) + (index + 0.5) * px(_LINE), role, text)

    ink.cached(tuple(legend), box, paint)


def _places(theme: Theme, width: float, legend: Legend) -> list[tuple[float, int]]:
    face = font_of(theme, SMALL)
    x, line = 0.0, 0
    places = []
    for _, text in legend:
        needed = theme.px(_SWATCH) + face.width(text)
        if x and x + needed > width:
            x, line = 0.0, line + 1
        places.append((x, line))
        x += needed + theme.px(12)
    return places


def legend_height(theme: Theme, width: float, legend: Legend) -> int:
    return (_places(theme, width, legend)[-1][1] + 1) * theme.px(_LINE) if legend else 0


def legend_lines(ink: Ink, left: float, top: float, width: float, legend: Legend) -> None:
    px, face = ink.theme.px, font_of(ink.theme, SMALL)

    area = QRectF(left, top, width, legend_height(ink.theme, width, legend))

    def paint(ink: Ink) -> None:
        ink.box(area, VEIL, 4)
        for (x, line), (role, text) in zip(_places(ink.theme, width, legend), legend, strict=True):
            _entry(ink, left + x, top + (line + 0.5) * px(_LINE), role, face.elided(text, width - px(_SWATCH)))

    if legend and width > 0:
        ink.cached(("lines", *legend), area, paint)


def paint_tag(ink: Ink, rect: QRectF, x: float, y: float, text: str) -> None:
    """A line of text beside a spot, inside the rectangle."""
    px, face = ink.theme.px, font_of(ink.theme, SMALL)
    text = face.elided(text, rect.width() - px(14))
    if text:
        box = QRectF(x + px(10), y - px(28), face.width(text) + px(12), px(19))
        box.moveLeft(max(rect.left(), min(box.left(), rect.right() - box.width())))
        if box.top() < rect.top():
            box.moveTop(y + px(12))
        ink.box(box, Look("ink", 0, 0.9), 4)
        ink.text(box.left() + px(6), box.center().y(), text, face, "paper")
