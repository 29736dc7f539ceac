"""What the canvas shows of the hand at work: handles, selection, brush and cursor; and its first words."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF

from pac_explorer.figures import glyphs
from pac_explorer.figures.ink import BODY, SMALL, Ink, type_of
from pac_explorer.figures.theme import LOOKS, Look
from pac_explorer.model.notation import TEXT
from pac_explorer.scene.handles import handles
from pac_explorer.ui.canvas.gestures import BRUSHES

if TYPE_CHECKING:
    from pac_explorer.ui.canvas.canvas import Canvas

_HANDLE = Look("ink", 1.2, glyph="square", radius=3.5)


def paint(ink: Ink, canvas: "Canvas") -> None:
    mapping, session, px = canvas.mapping, canvas.session, ink.theme.px
    if not canvas.sample.m and session.tool == "place" and not session.scene.drawing:
        x, y = mapping.rect.center().x(), mapping.rect.center().y()
        ink.text(x, y - px(24), "Click to add a + example", type_of(ink.theme, 17, True), "ink", 0.5)
        ink.text(x, y + px(4), "Right-click or Shift-click adds a −.", type_of(ink.theme, BODY), "muted", 0.5)
        ink.text(x, y + px(26), "The learner answers at once.", type_of(ink.theme, BODY), "muted", 0.5)
    if canvas.shape is not None:
        glyphs.marks(ink, mapping, handles(canvas.shape, canvas.window_box), _HANDLE)
    glyphs.marks(ink, mapping, canvas.sample.X[canvas.selection], LOOKS["selected"])
    if canvas.band is not None:
        ink.box(QRectF(*(QPointF(x, y) for x, y in canvas.band)).normalized(), Look("blue", 1, 0.08))
    if canvas.pointer is None:
        return
    x, y = canvas.pointer
    if radius := BRUSHES.get(session.tool):
        ink.box(QRectF(x - radius, y - radius, 2 * radius, 2 * radius), Look("muted", 1), radius)
    if canvas.by_keys and not len(canvas.selection):
        for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            ink.line(x + px(9) * dx, y + px(9) * dy, x + px(18) * dx, y + px(18) * dy, Look("ink", 1.5))
        spot = ", ".join(map(TEXT.number, canvas.tidy(mapping.data(canvas.pointer), snap=False)))
        ink.text(x + px(12), y + px(18), spot, type_of(ink.theme, SMALL), "muted")
