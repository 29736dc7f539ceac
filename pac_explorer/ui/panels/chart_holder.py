"""The figure of the open chart, in the analysis pane or enlarged in the middle of the window."""

import math

from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.figures.paint import least_height
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.view import ChartTable
from pac_explorer.ui.widgets.basics import button, lay_out, row, scrolling, set_shown
from pac_explorer.ui.widgets.figure_view import FigureView
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.graphics import ExampleTable

_HEIGHT, _HEIGHT_ABOVE_LONG_TEXT, _LEAST_HEIGHT = 300, 204, 150


class ChartHolder(QWidget):
    """Shows a chart's figure, with a button that undoes a zoom."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._chart: Chart | None = None
        self._figure, self._table = FigureView(session), ChartTable(session)
        self._area = scrolling(self._figure)
        for part in (self._area, self._table):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._whole = row(None, button("Zoom out", "Show the whole chart again", self._zoom_out, "chip"))
        for view in (self._figure, self._table):
            view.zoomed.connect(lambda: set_shown(self._whole, self._figure.is_zoomed or self._table.enlarged > 1))
        self._zoom_out()
        lay_out(self, self._area, self._table, self._whole, gap=0)
        for part in (self._area, self._table):
            self.layout().setStretchFactor(part, 1)  # type: ignore[union-attr]

    def _zoom_out(self) -> None:
        self._figure.zoom(0)
        self._table.zoom(0)

    def display(self, chart: Chart | None, content: ChartContent | None) -> None:
        figure = content.figure if content else None
        job = content.card.job if content else None
        if figure is None and job and job.running and chart is self._chart:
            # The old figure stays until the new one comes, so that a drag does not flicker.
            self._figure.display(self._figure.figure, stale=True)
            return
        if chart is not self._chart:
            self._chart = chart
            self._figure.setAccessibleName(chart.name if chart else "")
            self._zoom_out()
        set_shown(self, figure)
        set_shown(self._table, isinstance(figure, ExampleTable))
        set_shown(self._area, not isinstance(figure, ExampleTable))
        if isinstance(figure, ExampleTable):
            self._table.show_table(figure)
        self._figure.display(None if isinstance(figure, ExampleTable) else figure)

    def height_in_a_pane(self, width: int, above_long_text: bool, room: int) -> int:
        """A plot shrinks to the room in sight. A list of rows or tiles is shown whole, and the pane scrolls."""
        theme = self._session.theme
        usual = _HEIGHT_ABOVE_LONG_TEXT if above_long_text and self._table.isHidden() else _HEIGHT
        return max(
            min(theme.px(usual), room),
            theme.px(_LEAST_HEIGHT),
            math.ceil(least_height(self._figure.figure, width, theme)),
        )
