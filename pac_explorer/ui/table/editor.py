"""The user's table on screen: its mouse, and what is painted over it."""

import math
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from pac_explorer.figures.ink import Ink, font_of
from pac_explorer.figures.table import paint_extra_row
from pac_explorer.figures.theme import Look
from pac_explorer.model.core.notation import heading
from pac_explorer.scene.setup_edits import with_pick
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.table import keyboard
from pac_explorer.ui.table.dragging import Drag
from pac_explorer.ui.table.editing import Cell, EditableTable
from pac_explorer.ui.table.welcome import Welcome
from pac_explorer.ui.widgets.actions import new_menu
from pac_explorer.ui.widgets.basics import plain_tip
from pac_explorer.views.run import Run

_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class TableEditor(EditableTable):
    """The table of examples as the user edits it. It takes the mouse and keys, and paints the selection."""

    welcomes = True  # while it is empty

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("table")
        self.setAccessibleName("The table of examples")
        self.keys_help = "Type 0s and 1s and then + or − to add a row. Arrow keys move between cells."
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setMouseTracking(True)
        self._pressed: Cell | None = None
        self._drag: Drag | None = None
        self._selecting = False  # the press began a range
        self._scroller = QTimer(self, interval=60)
        self._scroller.timeout.connect(self._scroll_under_drag)
        self._welcome = Welcome(self)

    def display(self, run: Run) -> None:
        if run.sample is not self.sample:
            self._end_drag()  # an undo or a new sample has pulled the rows from under the hand
        super().display(run)

    def _lay_out(self) -> None:
        super()._lay_out()
        self._welcome.display(self.welcomes)

    def _can_drag(self, row: int, column: int) -> bool:
        allowed = self.editable if row < 0 else self.takes_edits
        return allowed and self._is_handle(row, column)

    def _is_handle(self, row: int, column: int) -> bool:
        """A row's number or name, or a variable's heading."""
        return (row < 0 <= column < self.sample.n) or (column < 0 <= row < self.sample.m)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row, column = self.cells.at(event.position())
        self._pressed = None
        self._end_drag()
        self.complaint.hide()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        asking = self.session.scene.asking
        if asking and asking.kind in ("columns", "points"):
            place, count = (column, self.sample.n) if asking.kind == "columns" else (row, self.sample.m)
            if 0 <= place < count:
                self.session.edit(partial(with_pick, place=place))
            return
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        grabs = not extend and self._can_drag(row, column)
        self._press_at(row, column, extend, grabs)
        if grabs:
            block = self.rows if row >= 0 else range(column, column + 1)
            self._drag = Drag(block, row >= 0, event.position(), event.position())
        self._selecting = not grabs
        self.viewport().update()

    def _press_at(self, row: int, column: int, extend: bool, grabs: bool) -> None:
        """Selects what is there, or flips a bit of the row asked about. Headings and row numbers lie below 0."""
        m, n = self.sample.m, self.sample.n
        if row == m and self.table.probe and 0 <= column < n and self.sample.bits:
            flipped = self.table.probe[0] ^ (np.arange(n) == column)
            self.session.show(probe=tuple(flipped.astype(float).tolist()))
        elif row >= m or not m:
            self.move_to(m, 0)
        elif row < 0 and 0 <= column <= n:
            self.select_columns(range(column, column + 1))
        elif row < 0:
            self.corners = None
        elif 0 <= column <= n:
            self.move_to(row, column, extend)
            self._pressed = None if extend else (row, column)
        elif not (grabs and self.by_rows and row in self.rows):
            self.select_rows(self.corners[0][0] if extend and self.corners else row, row)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        row, column = self.cells.at(event.position())
        if not event.buttons() & Qt.MouseButton.LeftButton:
            grabs = self._can_drag(row, column)
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.ArrowCursor)
        elif self._drag:
            self._drag.follow(event.position())
            if self._drag.moving and not self._scroller.isActive():
                self._scroller.start()
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self.viewport().update()
        elif self._selecting and self.corners and row >= 0 and (row, column) != self._pressed:
            self._pressed = None
            self.move_to(row, column, extend=True)

    def _scroll_under_drag(self) -> None:
        if self._drag is None:
            return
        past = self._drag.overshoot(self.cells)
        if past:
            bar = self.verticalScrollBar() if self._drag.of_rows else self.horizontalScrollBar()
            step = 1 + (past / 20) ** 2 if self._drag.of_rows else 8 + abs(past) / 2
            bar.setValue(bar.value() + int(math.copysign(step, past)))

    def _end_drag(self) -> None:
        if self._drag:
            self._drag = None
            self._scroller.stop()
            self.viewport().unsetCursor()
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag = self._drag
        self._end_drag()
        if drag and drag.moving:
            self.move_block(drag.block, drag.of_rows, drag.destination(self.cells))
        elif drag and drag.of_rows:
            row, _ = self.cells.at(drag.start)
            if row in drag.block:
                self.select_rows(row, row)
        elif self._pressed and self.corners and self.editable:
            on_label = self._pressed[1] == self.sample.n
            if not self.takes_edits:
                self.ask_about(self._pressed[0])
            elif self.sample.bits or on_label:
                self.set_cells(None)
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row, column = self.cells.at(event.position())
        on_variable = self.editable and 0 <= column < self.sample.n
        if on_variable and row < 0:
            self.rename(column)
        elif self.editable and self._is_handle(row, column):
            self.name_row(row)
        elif on_variable and self.corners and not self.sample.bits:
            self.set_cells(None)
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        row, column = self.cells.at(event.pos().toPointF())
        place = event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard and self.corners:
            row, column = self.corners[1]
            if self.by_heading:
                row = -1
            place = self.viewport().mapToGlobal(self.cursor_box.center().toPoint())
        on_row, on_variable = 0 <= row < self.sample.m, 0 <= column < self.sample.n
        if on_row and (row not in self.rows or self.by_heading):
            if column < 0:
                self.select_rows(row, row)
            else:
                self.move_to(row, column)
        elif row < 0 and on_variable:
            self.select_columns(range(column, column + 1))
        menu = new_menu(self)

        def offer_moves(block: range, of_rows: bool, texts: tuple[str, str]) -> None:
            for text, to in zip(texts, (block.start - 1, block.start + 1), strict=True):
                action = menu.addAction(text, partial(self.move_block, block, of_rows, to))
                action.setEnabled(self.can_move(block, of_rows, to))

        menu.addActions([self.session.actions[name] for name in ("copy", "paste", "flip", "delete")])
        if self.takes_edits and on_row:
            menu.addSeparator()
            menu.addAction("Name this row…", partial(self.name_row, row))
            offer_moves(self.rows, True, ("Move up", "Move down"))
        if self.editable and on_variable:
            menu.addSeparator()
            menu.addAction("Rename this variable…", partial(self.rename, column))
            offer_moves(range(column, column + 1), False, ("Move left", "Move right"))
            menu.addAction("Remove this variable", partial(self.remove_variables, range(column, column + 1)))
        menu.popup(place)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tip(self._tip(*self.cells.at(event.pos().toPointF()))), self)
            return True
        return super().viewportEvent(event)

    def _tip(self, row: int, column: int) -> str:
        """A name in full, since the table may have cut it short."""
        if not self._is_handle(row, column):
            return ""
        names = self.sample.row_names
        if row < 0:
            name = heading(self.sample.names[column])
            if column in self.table.struck:
                name += " (struck out, so h does not use it)"
        elif names and names[row]:
            name = names[row]
        else:
            name = f"Row {row + 1:,}"
        return f"{name}: drag to move it, double-click to name it" if self._can_drag(row, column) else name

    def event(self, event: QEvent) -> bool:
        # In the new row Backspace is no shortcut, nor is a character that can go on the row being typed.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            in_row = bool(self.typed) and keyboard.continues_a_row(event, self.sample.bits)
            event.setAccepted(in_row or (not self.corners and event.key() == Qt.Key.Key_Backspace))
        elif event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.viewport().update()  # its outlines show where the keys go
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._drag and event.key() == Qt.Key.Key_Escape:
            self._end_drag()
            return
        if event.key() not in _MODIFIERS:
            self.complaint.hide()
        event.setAccepted(keyboard.handle(self, event))
        if self.typed:
            self.setFocus()  # the key may have come by way of a button
        self.viewport().update()

    def paint_over(self, ink: Ink) -> None:
        cells = self.cells
        rows = range(max(self.rows.start, cells.rows.start), min(self.rows.stop, cells.rows.stop))
        if rows:
            first, last = cells.cell(rows[0], self.columns[0]), cells.cell(rows[-1], self.columns[-1])
            seen = QRectF(
                cells.left, 0, cells.room + (cells.sign_width if cells.n in self.columns else 0), self.height()
            )
            ink.box(
                ((first | last) & seen).adjusted(1, 2, -1, -2), Look("blue", 1.5 if self.hasFocus() else 0, 0.08), 5
            )
        if not self.editable:
            return
        if self._drag:
            self._drag.paint(ink, cells)
        self._paint_new_row(ink)

    def _paint_new_row(self, ink: Ink) -> None:
        cells, px = self.cells, ink.theme.px
        row = cells.m + bool(self.table.probe)
        bits = self.sample.bits
        band = cells.band(row)
        x = cells.left + px(8)
        if self.corners is None and self.hasFocus():
            ink.box(band.adjusted(1, 3, -1, -3), Look("blue" if self.complaint.isHidden() else "orange", 1), 6)
        sign = "+" if self.takes_edits else "?"
        if bits and 0 < len(self.typed) <= cells.n:
            values = np.array([bit == "1" for bit in self.typed])
            h = self.session.run.shown
            answer = bool(h.predict(values[None])[0]) if h and not h.foreign and len(values) == cells.n else None
            paint_extra_row(ink, cells, row, sign, values, answer)
            return
        paint_extra_row(ink, cells, row, sign, self.sample.X[:0, 0], None)
        face = font_of(ink.theme)
        text = face.elided(self.typed[-60:] or self._invitation(), cells.rect.right() - x)
        ink.text(x, band.center().y(), text, face, "ink" if self.typed else "muted")

    def _invitation(self) -> str:
        """What the new row says while nothing is typed in it."""
        if not self.takes_edits:
            values = "0s and 1s" if self.sample.bits else "numbers"
            return f"Type {values}, then ?, to ask about a row"
        if self.corners:
            return "Click here, or press Esc, to type a new row"
        if not self.sample.bits:
            return in_own_words("Type the numbers, + or −, and Enter")
        if self.session.run.offers_examples:
            if not self.table.probe:
                return "Type 0s and 1s, then Enter"
            return "Enter asks the target" if self.session.scene.uses_target else "Type + or − to give its label"
        if self.table.probe:
            return "Type 0s and 1s to ask about them"
        return "Type 0s and 1s, then + or −, to add an example"
