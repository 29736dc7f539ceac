"""What an empty table offers: how to type a row, and two ways to start without typing."""

from functools import partial

from PySide6.QtWidgets import QWidget

from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.table import starters
from pac_explorer.ui.table.editing import EditableTable
from pac_explorer.ui.widgets.basics import button, label, lay_out, row, set_shown

_WIDEST = 460


class Welcome(QWidget):
    """Lies below the new row of an empty table. Keys that its buttons do not use go on to the table."""

    def __init__(self, table: EditableTable) -> None:
        super().__init__(table)
        self.setObjectName("welcome")
        self._table = table
        self._samples_made = 0
        self._how = label(kind="", wrap=True)
        example = button("Load an example", "Fill the table with a few labelled examples", self._load_example)
        random = button("Add random rows", "A random concept from the class labels them", self._add_random_rows)
        for each in (example, random):
            each.setAutoDefault(True)  # so that Enter presses the one that Tab has reached
        self._buttons = row(example, random, None)
        lay_out(self, self._how, self._buttons, gap=12)
        self.hide()

    def display(self, wanted: bool) -> None:
        table, scene = self._table, self._table.session.scene
        shown = wanted and table.takes_edits and not table.sample.m and not table.table.probe
        if not shown and self.isAncestorOf(self.window().focusWidget() or table):
            table.setFocus()
        if not set_shown(self, shown):
            return
        # A lesson asks for the student's own examples, and a target would not give these labels.
        set_shown(self._buttons, table.session.document.page is None and not scene.uses_target)
        self._how.setText(in_own_words(self._instructions()))
        px, new_row = table.theme.px, table.cells.band(0)
        left = round(new_row.left()) + px(8)
        width = max(1, min(px(_WIDEST), table.viewport().width() - left - px(8)))
        self.setGeometry(left, round(new_row.bottom()) + px(40), width, self.heightForWidth(width))

    def _instructions(self) -> str:
        sample = self._table.sample
        if not sample.bits:
            return (
                "Each row is one example. Type a number for each variable, with spaces between them, "
                "then + or − for its label, and press Enter."
            )
        if self._table.session.run.offers_examples:
            return "Each row is one round. Type its bits and press Enter; the learner predicts, and you type + or −."
        bits = "".join("01101"[place % 5] for place in range(min(sample.n, 12)))
        return (
            f"Each row is one example. Type its bits and then + or − for its label, such as {bits}+. "
            "The first row sets the number of variables."
        )

    def _load_example(self) -> None:
        self._table.let_go()
        self._table.edit(starters.with_example)

    def _add_random_rows(self) -> None:
        self._samples_made += 1
        self._table.let_go()
        self._table.edit(partial(starters.with_random_rows, seed=self._table.session.scene.seed + self._samples_made))
