"""The user's table on screen: its mouse, and what is painted over it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from pac_explorer.figures.ink import Ink, font_of
from pac_explorer.figures.table import paint_extra_row
from pac_explorer.figures.theme import Look
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.table import keyboard
from pac_explorer.ui.table.editing import Cell, EditableTable
from pac_explorer.ui.widgets.offers import new_menu


class TableEditor(EditableTable):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("table")
        self.setAccessibleName("The table of examples")
        self.setAccessibleDescription("Type 0s and 1s and then + or − to add a row. Arrow keys move between cells.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._pressed: Cell | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        (row, column), m, n = self.cells.at(event.position()), self.sample.m, self.sample.n
        self._pressed, extend = None, bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if row == m and self.table.probe and 0 <= column < n and self.sample.bits:
            self.session.show(probe=tuple((self.table.probe[0] ^ (np.arange(n) == column)).astype(float).tolist()))
        elif row >= m or not m:
            self.move_to(m, 0)
        elif row < 0:
            self.corners = self._heading = ((m - 1, column), (0, column)) if 0 <= column <= n else None
        elif 0 <= column <= n:
            self.move_to(row, column, extend)
            self._pressed = None if extend else (row, column)
        else:
            self.corners = (self.corners[0][0] if extend and self.corners else row, n), (row, 0)
        self.viewport().update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, column = self.cells.at(event.position())
        if self.corners and event.buttons() & Qt.MouseButton.LeftButton and row >= 0 and (row, column) != self._pressed:
            self._pressed = None
            self.move_to(row, column, extend=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed and self.corners and self.editable and (self.sample.bits or self._pressed[1] == self.sample.n):
            self.set_cells(None)
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row, column = self.cells.at(event.position())
        on_variable = self.editable and 0 <= column < self.sample.n
        if on_variable and row < 0:
            self.rename(column)
        elif on_variable and self.corners and not self.sample.bits:
            self.set_cells(None)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row, column = self.cells.at(event.pos().toPointF())
        if 0 <= row < self.sample.m and row not in self.chosen:
            self.move_to(row, column)
        menu = new_menu(self)
        menu.addActions([self.session.actions[name] for name in ("copy", "paste", "flip", "delete")])
        if self.editable and 0 <= column < self.sample.n:
            menu.addAction("Rename this variable…", partial(self.rename, column))
            menu.addAction("Remove this variable", partial(self.remove_variables, range(column, column + 1)))
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        # In the new row Backspace is no shortcut, nor are a point and a comma in the middle of a number.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            in_number = bool(self.typed) and not self.sample.bits and event.text() in (".", ",", " ")
            event.setAccepted(in_number or (not self.corners and event.key() == Qt.Key.Key_Backspace))
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(keyboard.handle(self, event))
        self.viewport().update()

    def paint_over(self, ink: Ink) -> None:
        cells, px = self.cells, ink.theme.px
        top, bottom = sorted(row for row, _ in self.corners) if self.corners else (0, -1)
        if rows := range(max(top, cells.rows.start), min(bottom + 1, cells.rows.stop)):
            first, last = cells.cell(rows[0], self.columns[0]), cells.cell(rows[-1], self.columns[-1])
            seen = QRectF(
                cells.left, 0, cells.room + (cells.sign_width if cells.n in self.columns else 0), self.height()
            )
            ink.box(
                ((first | last) & seen).adjusted(1, 2, -1, -2), Look("blue", 1.5 if self.hasFocus() else 0, 0.08), 5
            )
        if not self.editable:
            return
        row, bits = cells.m + bool(self.table.probe), self.sample.bits
        band, x = cells.band(row), cells.left + px(8)
        if self.corners is None and self.hasFocus():
            ink.box(band.adjusted(1, 3, -1, -3), Look("blue", 1), 6)
        if bits and 0 < len(self.typed) <= cells.n:
            values, h = np.array([bit == "1" for bit in self.typed]), self.session.now.shown
            answer = bool(h.predict(values[None])[0]) if h and len(values) == cells.n else None
            paint_extra_row(ink, cells, row, "+", values, answer)
            return
        paint_extra_row(ink, cells, row, "+", self.sample.X[:0, 0], None)
        invitation = (
            "Type 0s and 1s, then + or −, to add a row" if bits else in_own_words("Type the numbers, + or −, and Enter")
        )
        if self.corners:
            invitation = "Click here, or press Esc, to type a new row"
        elif self.table.probe and bits:
            invitation = "Type 0s and 1s to ask about them"
        face = font_of(ink.theme)
        text = face.elided(self.typed[-60:] or invitation, cells.rect.right() - x)
        ink.text(x, band.center().y(), text, face, "ink" if self.typed else "muted")
