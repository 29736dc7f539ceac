"""The middle of the window: the canvas or the table, the transport bar, and the chart."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget

from pac_explorer.ui.canvas.canvas import Canvas
from pac_explorer.ui.panels.charts import ChartPanel
from pac_explorer.ui.panels.transport import Player, TransportBar
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.editor import TableEditor
from pac_explorer.ui.widgets.basics import column
from pac_explorer.ui.widgets.card import CardView
from pac_explorer.ui.widgets.overlays import Banner, Pen
from pac_explorer.views.situation import Situation


class Pictures(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setMinimumHeight(110)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.canvas, self.table = Canvas(session), TableEditor(session)
        self.addWidget(self.canvas)
        self.addWidget(self.table)
        self.pen, self._banner = Pen(session, self), Banner(session, self)
        session.views.append(self._display)

    @property
    def current(self) -> Canvas | TableEditor:
        return self.table if self.currentIndex() else self.canvas

    def _display(self, now: Situation) -> None:
        if self.currentIndex() != (index := int(not now.scene.planar)):
            self.setCurrentIndex(index)
            self.current.setFocus()
            self.pen.wipe()
            self.pen.raise_()


class Stage(QSplitter):
    def __init__(self, session: Session, pictures: Pictures, player: Player, margin_note: CardView) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=3)
        self._session, self._charts = session, ChartPanel(session, margin_note)
        self.addWidget(column(pictures, TransportBar(session, player), gap=0))
        self.addWidget(self._charts)
        self._charts.reshaped.connect(self._share)
        session.restyled.connect(self._share)

    def _share(self) -> None:
        """The user can drag the divider from here."""
        chart = self._charts.chart
        lower = 1 if chart is None else round(self.height() * (0.37 if self._session.scene.draws_on else 0.47))
        self.setSizes([self.height() - lower, lower])
        self.setStretchFactor(0, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share()
