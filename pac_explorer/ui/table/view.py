"""A table that scrolls, and paints only the cells on show."""

import math
from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.legend import legend_height, legend_lines, paint_tag
from pac_explorer.figures.table import TableLayout, paint_table
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.notation import UNICODE, heading
from pac_explorer.model.core.sample import Sample
from pac_explorer.ui.platform import MOST_ENLARGED, ZOOM_KEYS, zoom_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, describe, set_shown
from pac_explorer.views.graphics import ExampleTable


class TableView(QAbstractScrollArea):
    """Shows an `ExampleTable` of any size. It scrolls, and paints only the cells in sight."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.session = session
        self.table = ExampleTable(Sample.empty(1, bits=True))
        self.enlarged = 1.0
        self.keys_help = ""
        self._followed: int | None = None
        self.cells = self._new_layout()
        self._more = [
            button(f"More columns to the {side}", "", partial(self._turn, onward), "chip")
            for side, onward in (("left", False), ("right", True))
        ]
        for each in self._more:
            each.setParent(self)
            each.hide()

    @property
    def theme(self) -> Theme:
        return replace(self.session.theme, scale=self.session.theme.scale * self.enlarged)

    def show_table(self, table: ExampleTable) -> None:
        self.table = table
        describe(self, table, self.keys_help)
        self._lay_out()
        if table.focus != self._followed and table.focus is not None:
            self.reveal(table.focus, min(table.cells, default=None))
        self._followed = table.focus

    def _new_layout(self, margin: int = 0, entry_rows: int = 0) -> TableLayout:
        theme, table = self.theme, self.table
        rect = QRectF(self.viewport().rect()).adjusted(margin, margin, 0, -margin / 3)
        # The scroll bar's room is always kept, or its coming and going could change the layout that calls for it.
        rect.setRight(self.maximumViewportSize().width() - max(margin, self.verticalScrollBar().sizeHint().width()))
        if margin:
            rect.setHeight(rect.height() - max(theme.px(19), legend_height(theme, rect.width(), table.legend)))
        footers = bool(table.probe) + entry_rows
        answers = margin > 0 or bool(table.says)
        return TableLayout(table.sample, rect, theme, footers, answers, scrolls=True)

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
        self._count_hidden_columns()
        self.viewport().update()

    def _count_hidden_columns(self) -> None:
        cells = self.cells
        before, after = cells.hidden
        for each, count, text in zip(
            self._more, cells.hidden, (f"‹ {before:,} more", f"{after:,} more ›"), strict=True
        ):
            if not count and each.hasFocus():
                self.setFocus()
            if set_shown(each, count):
                each.setText(text)
                each.adjustSize()
        back, onward = self._more
        height = onward.height() if after else back.height()
        top = max(0, round(cells.heading_top) - height)
        back.move(round(cells.left), top)
        onward.move(max(round(cells.right) - onward.width(), back.geometry().right() + 4 if before else 0), top)

    def _turn(self, onward: bool) -> None:
        """The nearest column that is cut off on that side goes to the other."""
        cells, across = self.cells, self.horizontalScrollBar()
        if onward:
            start = cells.edges[bisect_right(cells.edges, cells.offset + cells.room + 1) - 1]
        else:
            start = cells.edges[bisect_left(cells.edges, cells.offset - 1)] - cells.room
        if abs(start - cells.offset) < 2:  # stuck on a column wider than the room
            start = cells.offset + (cells.room if onward else -cells.room)
        across.setValue(round(start))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        if self.table.focus is not None:
            self.reveal(self.table.focus)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            ink, rect = Ink(painter, self.theme), self.cells.rect
            paint_table(ink, self.cells, self.table)
            if rect.top():
                legend_lines(ink, rect.left() + 8, rect.bottom(), rect.width(), self.table.legend)
            self.paint_over(ink)

    def paint_over(self, ink: Ink) -> None:
        """What is on screen only, and never exported."""


class ChartTable(TableView):
    """A table that is a chart. Like the others it zooms, and reads out what is under the pointer."""

    zoomed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setAccessibleName("The chart's table")
        self.viewport().setMouseTracking(True)
        self._pointer: QPointF | None = None

    def zoom(self, factor: float) -> None:
        self.enlarged = min(max(self.enlarged * factor, 1), MOST_ENLARGED)
        self._lay_out()
        self.zoomed.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(zoom_of(event))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ZOOM_KEYS:
            self.zoom(ZOOM_KEYS[event.text()])
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            self.zoom(zoom_of(event))
        elif event.type() in (QEvent.Type.MouseMove, QEvent.Type.Leave):
            self._pointer = event.position() if isinstance(event, QMouseEvent) else None
            self.viewport().update()
        return super().viewportEvent(event)

    def paint_over(self, ink: Ink) -> None:
        row, column = self.cells.at(self._pointer or QPointF(-1, -1))
        sample = self.table.sample
        if self._pointer and 0 <= row < sample.m and 0 <= column < sample.n:
            text = (
                f"row {row + 1:,},  {heading(sample.names[column])}: {UNICODE.number(float(sample.X[row, column]), 8)}"
            )
            paint_tag(ink, self.cells.rect, self._pointer.x(), self._pointer.y(), text)
