"""The middle of the window: the picture and the transport bar above the chart; or the chart or the proof alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QSplitterHandle

from pac_explorer.ui.panels.charts import ChartPanel
from pac_explorer.ui.panels.transport import Player, TransportBar
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.banner import Banner
from pac_explorer.ui.widgets.basics import column, named, set_shown
from pac_explorer.ui.widgets.card import CardView
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.stage.view import StageView

_LEAST_CHART, _STEP = 150, 24


class _Divider(QSplitterHandle):
    """The handle between the picture and the chart. Tab reaches it, and the arrows move it."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -_STEP, Qt.Key.Key_Down: _STEP}.get(Qt.Key(event.key()))
        if step:
            self.moveSplitter(self.closestLegalPosition(self.y() + step))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(
                self.contentsRect(), self.palette().highlight() if self.hasFocus() else self.palette().base()
            )


class Centre(QSplitter):
    """The middle of the window: the picture and the transport bar above the chart; or the chart or the proof alone."""

    def __init__(self, session: Session, pictures: Pictures, player: Player, margin_note: CardView) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=3)
        self._session, self._pictures = session, pictures
        self._charts = ChartPanel(session, margin_note)
        self._upper = column(pictures, TransportBar(session, player), gap=0)
        self._focus = "picture"
        self._proof: StageView | None = None
        self.addWidget(self._upper)
        self.addWidget(self._charts)
        Banner(session, self._charts, lambda: self._focus == "chart")  # the picture's own is then hidden
        self._charts.reshaped.connect(self._share)
        session.restyled.connect(self._share)
        session.displays.append(self._display)

    def createHandle(self) -> QSplitterHandle:
        divider = named(
            _Divider(self.orientation(), self), "Divider", "Drag it, or use the arrows, to resize the chart"
        )
        divider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return divider

    @property
    def pictures(self) -> Pictures:
        return self._proof.pictures if self._proof and self._focus == "proof" else self._pictures

    def _display(self, run: Run) -> None:
        before, self._focus = self._focus, focus_of(run)
        if self._focus == "proof" and self._proof is None:
            from pac_explorer.ui.stage.view import StageView
            from pac_explorer.views.slide import SlideScript, slide_of

            self._proof = StageView(
                self._session, lambda run: slide_of(run, SlideScript(facts=("draws", "true-error")))
            )
            self._upper.layout().insertWidget(0, self._proof, 1)  # type: ignore[union-attr]
        set_shown(self._pictures, self._focus not in ("chart", "proof"))
        if self._proof and set_shown(self._proof, self._focus == "proof"):
            self._proof.display(run)
        self.handle(1).setEnabled(self._focus not in ("chart", "proof") and open_chart(run.scene) is not None)
        if self._focus != before:
            self._share()

    def _share(self) -> None:
        """Divides the height between the picture and the chart. The user can drag the divider from there."""
        height = self.height()
        if self._charts.chart is None:
            lower = 1
        elif self._focus == "chart":
            lower = height - 1
        else:
            share = 0.37 if self._session.scene.draws_on else 0.47
            lower = max(round(height * share), self._session.theme.px(_LEAST_CHART))
        self.setSizes([max(1, height - lower), lower])
        self.setStretchFactor(0, 1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share()
