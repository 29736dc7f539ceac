"""The user's table: its selection, and the edits of what is selected."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pac_explorer.figures.table import TableLayout
from pac_explorer.files.clipboard import range_text
from pac_explorer.model.core.notation import TEXT, heading
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.scene import example_edits, reordering
from pac_explorer.scene.sources import DRAWN_AT_RANDOM
from pac_explorer.ui.dialogs.asking import ask_for_edit
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.complaint import Complaint
from pac_explorer.ui.table.view import TableView
from pac_explorer.views.actions import Edit
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.pointing import pointed
from pac_explorer.views.run import Run
from pac_explorer.views.table import table_picture

Cell = tuple[int, int]


class EditableTable(TableView):
    """The table of examples with a selection, and the edits of what is selected."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.corners: tuple[Cell, Cell] | None = None  # the anchor and the cursor; None while typing a new row
        self.typed = ""
        self.picture_of: Callable[[Run], ExampleTable] = lambda run: pointed(table_picture(run), run.view.lights, run)
        self._heading: object = None  # the selection that the last click on a heading made
        self.complaint = Complaint(self)
        session.displays.append(self.display)

    @property
    def sample(self) -> Sample:
        return self.table.sample

    @property
    def editable(self) -> bool:
        """Whether the variables may change."""
        return self.session.scene.editable

    @property
    def takes_edits(self) -> bool:
        """Whether the rows, cells and labels may change too. Those of a random sample may not."""
        return self.session.scene.takes_edits

    def refuses_edits(self) -> bool:
        """Whether the examples must stay as they are. A random sample says so."""
        if self.editable and not self.takes_edits:
            self.complain(DRAWN_AT_RANDOM)
        return not self.takes_edits

    @property
    def chosen(self) -> Array:
        return np.arange(self.rows.start, self.rows.stop)

    @property
    def rows(self) -> range:
        rows = [row for row, _ in self.corners or ()]
        return range(min(rows, default=0), max(rows, default=-1) + 1)

    @property
    def columns(self) -> range:
        columns = [column for _, column in self.corners or ()]
        return range(min(columns, default=0), max(columns, default=-1) + 1)

    @property
    def by_heading(self) -> bool:
        """The selection stands for a variable, and not for its rows."""
        return self.corners is not None and self.corners is self._heading

    @property
    def by_rows(self) -> bool:
        """Whole rows are selected."""
        return len(self.columns) > self.sample.n

    def edit(self, change: Edit, notice: str = "") -> bool:
        with self.session.workspace.complaints_to(self.complain):
            return self.session.edit(change, notice=notice)

    def complain(self, message: str) -> None:
        if self.corners and not self.by_heading:
            self.reveal(*self.corners[1])
        self.complaint.say(message, self.cursor_box)

    @property
    def cursor_box(self) -> QRectF:
        """The cell, heading or new row that the keys go to."""
        cells = self.cells
        if not self.corners:
            new_row = cells.m + 1 if self.table.probe and self.editable else cells.m
            return cells.band(new_row).adjusted(cells.left - cells.rect.left(), 0, 0, 0)
        box = cells.cell(*self.corners[1])
        if self.by_heading:
            box.moveBottom(cells.top)
        return box

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if not self.complaint.isHidden():
            self.complaint.move_beside(self.cursor_box)

    def display(self, run: Run) -> None:
        if run.scene.on_canvas or run.sample is not self.sample:
            self.complaint.hide()
        if run.scene.on_canvas:
            return
        if self.corners and any(row >= run.sample.m or column > run.scene.n for row, column in self.corners):
            self.corners = None
        if run.scene.bits != self.sample.bits:
            self.typed = ""
        self.show_table(self.picture_of(run))

    def _new_layout(self, margin: int = 12, entry_rows: int = 1) -> TableLayout:
        return super()._new_layout(margin, entry_rows if self.editable else 0)

    def move_to(self, row: int, column: int, extend: bool = False) -> None:
        """Moves the cursor, or with `extend` the end of the selection. Below the last row lies the new one."""
        m = self.sample.m
        column = max(0, min(column, self.sample.n))
        cell = max(0, min(row, m - 1)), column
        if not m or (row >= m and not extend):
            self.corners = None
        elif extend and self.corners:
            self.corners = self.corners[0], cell
        else:
            self.corners = cell, cell
        self.reveal(cell[0], column)
        self.viewport().update()

    def select_rows(self, anchor: int, row: int) -> None:
        self.corners = (anchor, self.sample.n), (row, 0)
        self.viewport().update()

    def select_columns(self, columns: range) -> None:
        m = self.sample.m
        self.corners = self._heading = ((m - 1, columns[-1]), (0, columns[0])) if m else None
        self.viewport().update()

    def can_move(self, block: range, of_rows: bool, to: int) -> bool:
        count = self.sample.m if of_rows else self.sample.n
        allowed = self.takes_edits if of_rows else self.editable
        return allowed and min(block.start, to) >= 0 and max(block.start, to) + len(block) <= count

    def move_block(self, block: range, of_rows: bool, to: int) -> None:
        """Moves rows or columns. They stay selected in their new place."""
        if not self.can_move(block, of_rows, to) or to == block.start:
            return
        last = to + len(block) - 1
        scene = self.session.scene
        leading = last if to > block.start else to
        if of_rows and self.edit(partial(reordering.move_rows, rows=block, to=to)):
            self.select_rows(last, to)
            self.reveal(leading)
        elif not of_rows:
            redrawn = scene.draws_on and scene.distribution != OwnExamples()
            notice = "The target and the distribution moved with it, and the sample was drawn anew." if redrawn else ""
            if self.edit(partial(reordering.move_columns, columns=block, to=to), notice):
                self.select_columns(range(to, last + 1))
                self.reveal(self.cells.first_row, leading)

    def nudge(self, down: int, across: int) -> None:
        """Move the selected rows, or columns, by one."""
        block = self.rows if down else self.columns
        if not down and self.by_rows:
            self.session.tell("Select a column first: click its heading.")
        elif not down and self.sample.n in block:
            self.complain("The label stays after the variables.")
        elif self._has_rows() and not (down and self.refuses_edits()):
            self.move_block(block, bool(down), block.start + down + across)

    def let_go(self) -> bool:
        """Drops the selection and what is typed. Returns whether there was either."""
        held = bool(self.corners or self.typed)
        self.corners = None
        self.typed = ""
        self.complaint.hide()
        self._lay_out()
        return held

    def select_all(self) -> None:
        self.corners = ((0, 0), (self.sample.m - 1, self.sample.n)) if self.sample.m else None
        self.viewport().update()

    def flip(self) -> None:
        if not self.refuses_edits() and self._has_rows():
            self.edit(partial(example_edits.flip, rows=self.chosen))

    def delete(self) -> None:
        if self.by_heading and self.sample.n in self.columns:
            self.complain("Every example needs its label, so that column stays.")
        elif self.by_heading:
            if self.remove_variables(self.columns):
                self.move_to(self.sample.m, 0)
        elif not self.refuses_edits() and self._has_rows():
            row, column = int(self.chosen[0]), self.columns[0]
            self.edit(partial(example_edits.remove, rows=self.chosen))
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
        """Sets the selected cells, or with None flips them. Real numbers are asked for."""
        if self.refuses_edits():
            return
        rows, n, sample = self.chosen, self.sample.n, self.sample
        columns = slice(self.columns.start, min(self.columns.stop, n))
        if columns.start == n:
            self.edit(partial(example_edits.relabel, rows=rows, labels=~sample.y[rows] if value is None else value))
        elif sample.bits:
            values = ~sample.X[rows, columns] if value is None else value
            self.edit(partial(example_edits.set_values, rows=rows, values=values, columns=columns))
        else:
            name = heading(sample.names[columns.start])
            old = TEXT.number(sample.X[rows[0], columns.start])
            ask_for_edit(
                self,
                self.session,
                f"Value of {name}",
                old,
                lambda scene, text: example_edits.set_values(scene, rows, read_number(text, name), columns),
            )

    def add_row(self) -> None:
        if self.refuses_edits():
            return
        if self.edit(partial(example_edits.add, X=np.zeros(self.sample.n), y=np.zeros(1, bool))):
            self.move_to(self.sample.m - 1, 0)
            self.setFocus()

    def add_variable(self) -> None:
        if self.edit(lambda scene: example_edits.resize(scene, scene.n + 1)):
            self.reveal(self.cells.first_row, self.sample.n - 1)

    def name_row(self, row: int) -> None:
        if self.refuses_edits():
            return
        old = self.sample.row_names[row] if self.sample.row_names else ""
        ask_for_edit(
            self, self.session, f"Name of row {row + 1:,}", old, lambda s, text: example_edits.name_row(s, row, text)
        )

    def rename_chosen(self) -> None:
        if self.by_rows and len(self.rows) == 1:
            self.name_row(self.rows[0])
        else:
            self.rename()

    def rename(self, column: int | None = None) -> None:
        chosen = min(self.columns.start, self.sample.n - 1) if column is None else column
        old = self.sample.names[chosen]
        if len(self.chosen) > 1:
            self.corners = None
        ask_for_edit(
            self,
            self.session,
            f"New name of {heading(old)}",
            old,
            lambda s, text: example_edits.rename(s, chosen, text),
        )

    def remove_variables(self, columns: range | None = None) -> bool:
        """Removes these variables; or else those selected, or else the last."""
        n = self.sample.n
        selected = range(self.columns.start, min(self.columns.stop, n))
        last = range(n - 1, n)
        chosen = columns or selected or last
        return self.edit(partial(example_edits.remove_variables, columns=chosen))

    def next_marked(self) -> None:
        """Select the next row of the witness, or else the next that h gets wrong."""
        rows = self.table.rows.get("witness", self.table.rows.get("mistake", self.chosen[:0]))
        if len(rows):
            current = self.corners[1][0] if self.corners else -1
            row = int(rows[np.searchsorted(rows, current, "right") % len(rows)])
            self.select_rows(row, row)
            self.reveal(row)

    def ask_about(self, row: int) -> None:
        """Online, a row that is asked about would be on offer as the next round, so none is asked."""
        if not self.session.run.offers_examples:
            self.session.show(probe=tuple(self.sample.X[row].astype(float).tolist()))
            self.reveal(row)  # the answer takes a line, which may have been this row's

    def toggle_probe(self) -> None:
        self.session.show(probe=None if self.table.probe else (0.0,) * self.sample.n)
        self.move_to(self.sample.m, 0)
