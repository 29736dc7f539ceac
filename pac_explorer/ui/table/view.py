"""A table that scrolls, and paints only the cells on show."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.legend import legend_height, legend_lines
from pac_explorer.figures.table import TableLayout, paint_table
from pac_explorer.model.sample import Sample
from pac_explorer.scene.drawing import ExampleTable
from pac_explorer.ui.session import Session


class TableView(QAbstractScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.session = session
        self.table = ExampleTable(Sample.empty(1, bits=True))
        self._followed: int | None = None
        self.cells = self._new_layout()

    def show_table(self, table: ExampleTable) -> None:
        self.table = table
        self._lay_out()
        if table.focus != self._followed and table.focus is not None:
            self.reveal(table.focus, min(table.cells, default=None))
        self._followed = table.focus

    def _new_layout(self, margin: int = 0, entry_rows: int = 0) -> TableLayout:
        theme, table = self.session.theme, self.table
        rect = QRectF(self.viewport().rect()).adjusted(margin, margin, -margin, -margin / 3)
        if margin:
            rect.setHeight(rect.height() - max(theme.px(19), legend_height(theme, rect.width(), table.legend)))
        return TableLayout(table.sample, rect, theme, bool(table.probe) + entry_rows, margin > 0 or bool(table.says))

    def _lay_out(self) -> None:
        self.cells = cells = self._new_layout()
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        down.setRange(0, max(0, cells.m - cells.page))
        down.setPageStep(cells.page)
        across.setRange(0, math.ceil(cells.edges[-1] - cells.room - 0.01))
        across.setPageStep(int(cells.room))
        across.setSingleStep(30)
        self.scrollContentsBy(0, 0)

    def reveal(self, row: int, column: int | None = None) -> None:
        cells, down, across = self.cells, self.verticalScrollBar(), self.horizontalScrollBar()
        down.setValue(max(min(down.value(), row), row - cells.page + 1))
        if column is not None and column < cells.n:
            across.setValue(
                math.ceil(max(min(across.value(), cells.edges[column]), cells.edges[column + 1] - cells.room))
            )

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.cells.first_row, self.cells.offset = self.verticalScrollBar().value(), self.horizontalScrollBar().value()
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        if self.table.focus is not None:
            self.reveal(self.table.focus)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            ink, rect = Ink(painter, self.session.theme), self.cells.rect
            paint_table(ink, self.cells, self.table)
            if rect.top():
                legend_lines(ink, rect.left() + 8, rect.bottom(), rect.width(), self.table.legend)
            self.paint_over(ink)

    def paint_over(self, ink: Ink) -> None:
        """What is on screen only, and never exported."""
