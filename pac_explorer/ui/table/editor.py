"""The user's table: its selection, and what the mouse and the menus do to it."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent

from pac_explorer.figures.ink import Ink, type_of
from pac_explorer.figures.table import TableLayout, paint_extra_row
from pac_explorer.figures.theme import Look
from pac_explorer.files.ranges import range_text
from pac_explorer.model.notation import TEXT, heading
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.text.numbers import read_number
from pac_explorer.scene import edits
from pac_explorer.scene.situation import Situation
from pac_explorer.scene.table import table_picture
from pac_explorer.ui.dialogs.asking import ask_for_edit
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.table import keyboard
from pac_explorer.ui.table.view import TableView
from pac_explorer.ui.widgets.offers import new_menu

Cell = tuple[int, int]


class TableEditor(TableView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("table")
        self.setAccessibleName("The table of examples")
        self.setAccessibleDescription("Type 0s and 1s and then + or − to add a row. Arrow keys move between cells.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.corners: tuple[Cell, Cell] | None = None  # the anchor and the cursor; None while typing a new row
        self.typed = ""
        self._heading: object = None  # the selection that the last click on a heading made
        self._pressed: Cell | None = None
        session.views.append(self.display)

    @property
    def sample(self) -> Sample:
        return self.table.sample

    @property
    def editable(self) -> bool:
        return self.session.scene.editable

    @property
    def chosen(self) -> Array:
        rows = [row for row, _ in self.corners or ()]
        return np.arange(min(rows, default=0), max(rows, default=-1) + 1)

    @property
    def columns(self) -> range:
        columns = [column for _, column in self.corners or ()]
        return range(min(columns, default=0), max(columns, default=-1) + 1)

    @property
    def by_heading(self) -> bool:
        """The selection stands for a variable, and not for its rows."""
        return self.corners is not None and self.corners is self._heading

    def display(self, now: Situation) -> None:
        if now.scene.planar:
            return
        if self.corners and any(row >= now.sample.m or column > now.scene.n for row, column in self.corners):
            self.corners = None
        if now.scene.bits != self.sample.bits:
            self.typed = ""
        self.show_table(table_picture(now))

    def _new_layout(self, margin: int = 12, entry_rows: int = 1) -> TableLayout:
        return super()._new_layout(margin, entry_rows * self.editable)

    def move_to(self, row: int, column: int, extend: bool = False) -> None:
        """Below the last row lies the new one."""
        m, column = self.sample.m, max(0, min(column, self.sample.n))
        cell = max(0, min(row, m - 1)), column
        typing = not m or (row >= m and not extend)
        self.corners = None if typing else (self.corners[0] if extend and self.corners else cell, cell)
        self.reveal(cell[0], column)
        self.viewport().update()

    def select_all(self) -> None:
        self.corners = ((0, 0), (self.sample.m - 1, self.sample.n)) if self.sample.m else None
        self.viewport().update()

    def flip(self) -> None:
        if self._has_rows():
            self.session.edit(partial(edits.flip, rows=self.chosen))

    def delete(self) -> None:
        if self.by_heading and self.sample.n in self.columns:
            self.session.complain("Every example needs its label, so that column stays.")
        elif self.by_heading:
            columns, self.corners = self.columns, None
            self.remove_variables(columns)
        elif self._has_rows():
            row, column = int(self.chosen[0]), self.columns[0]
            self.session.edit(partial(edits.remove, rows=self.chosen))
            self.move_to(row, column)

    def _has_rows(self) -> bool:
        if not self.corners:
            self.session.tell("Select a row first: click its number.")
        return bool(self.corners)

    def copied(self) -> str:
        if not self.corners:
            return range_text(self.sample, range(self.sample.m), range(self.sample.n + 1))
        return range_text(self.sample, self.chosen, self.columns)

    def set_cells(self, value: bool | None) -> None:
        """None flips them. Real numbers are asked for."""
        rows, n, sample = self.chosen, self.sample.n, self.sample
        columns = slice(self.columns.start, min(self.columns.stop, n))
        if columns.start == n:
            self.session.edit(partial(edits.relabel, rows=rows, labels=~sample.y[rows] if value is None else value))
        elif sample.bits:
            values = ~sample.X[rows, columns] if value is None else value
            self.session.edit(partial(edits.set_values, rows=rows, values=values, columns=columns))
        else:
            name, old = heading(sample.names[columns.start]), TEXT.number(sample.X[rows[0], columns.start])
            ask_for_edit(
                self,
                self.session,
                f"Value of {name}",
                old,
                lambda scene, text: edits.set_values(scene, rows, read_number(text, name), columns),
            )

    def add_row(self) -> None:
        if self.session.edit(partial(edits.add, X=np.zeros(self.sample.n), y=np.zeros(1, bool))):
            self.move_to(self.sample.m - 1, 0)
            self.setFocus()

    def rename(self, column: int | None = None) -> None:
        chosen = min(self.columns.start, self.sample.n - 1) if column is None else column
        old = self.sample.names[chosen]
        if len(self.chosen) > 1:
            self.corners = None
        ask_for_edit(
            self, self.session, f"New name of {heading(old)}", old, lambda s, text: edits.rename(s, chosen, text)
        )

    def remove_variables(self, columns: range | None = None) -> None:
        """Those selected, or else the last."""
        n = self.sample.n
        chosen = columns or range(self.columns.start, min(self.columns.stop, n)) or range(n - 1, n)
        self.session.edit(partial(edits.remove_variables, columns=chosen))

    def next_marked(self) -> None:
        """Select the next row of the witness, or else the next that h gets wrong."""
        rows = self.table.rows.get("witness", self.table.rows.get("mistake", self.chosen[:0]))
        if len(rows):
            row = int(rows[np.searchsorted(rows, self.corners[1][0] if self.corners else -1, "right") % len(rows)])
            self.corners = (row, self.sample.n), (row, 0)
            self.reveal(row)
            self.viewport().update()

    def toggle_probe(self) -> None:
        self.session.show(probe=None if self.table.probe else (0.0,) * self.sample.n)
        self.move_to(self.sample.m, 0)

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
            seen = QRectF(cells.left, 0, cells.room + cells.sign_width * (cells.n in self.columns), self.height())
            ink.box(((first | last) & seen).adjusted(1, 2, -1, -2), Look("blue", 1.5 * self.hasFocus(), 0.08), 5)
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
        face = type_of(ink.theme)
        text = face.elided(self.typed[-60:] or invitation, cells.rect.right() - x)
        ink.text(x, band.center().y(), text, face, "ink" if self.typed else "muted")
