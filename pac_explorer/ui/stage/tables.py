"""Tables on the stage. They are laid out as on a slide, and the wheel still moves through them."""

from dataclasses import replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import paint_cuts, still_layout
from pac_explorer.figures.table import TableLayout
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.editor import TableEditor
from pac_explorer.ui.table.view import TableView
from pac_explorer.views.table import table_picture


class StillTable(TableView):
    """A table on the stage, laid out as on a slide. It has no scroll bars, but the wheel moves through it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def _entry_rows(self) -> int:
        return 0

    def _new_layout(self, margin: int = 0, entry_rows: int = 0) -> TableLayout:
        return still_layout(self.table, QRectF(self.viewport().rect()), self.theme, self._entry_rows)

    def _count_hidden_columns(self) -> None:
        """The line below the table says it."""

    def paint_over(self, ink: Ink) -> None:
        super().paint_over(ink)
        cells = self.cells
        paint_cuts(ink, cells, self.table, cells.band(cells.m + bool(self.table.probe) + self._entry_rows).top())


class StageTable(StillTable, TableEditor):
    """The table of examples on the stage. Its new row appears with the first key, or when one is waited for."""

    typed = ""
    welcomes = False

    @property
    def _entry_rows(self) -> int:
        scene = self.session.scene
        played = self.session.run.offers_examples and scene.takes_edits and not self.table.probe
        empty = not self.table.sample.m and not scene.draws_on
        return 1 if self.typed or played or empty else 0

    def _paint_new_row(self, ink: Ink) -> None:
        if self._entry_rows:
            super()._paint_new_row(ink)

    def _show_all_rows(self) -> bool:
        """Returns whether only a choice of them was on show, which cannot be edited."""
        chosen = self.table.numbers is not None
        if chosen:
            self.show_table(replace(table_picture(self.session.run), legend=()))
        return chosen

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._show_all_rows()
        super().keyPressEvent(event)
        self._lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._show_all_rows():
            super().mousePressEvent(event)
