"""The open analysis: its question, its tabs, its figure and its text."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from pac_explorer.ui.panels.calculator import Calculator
from pac_explorer.ui.panels.chart_holder import ChartHolder
from pac_explorer.ui.panels.sidebar import MARGIN
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import ActionRow
from pac_explorer.ui.widgets.basics import column, lay_out, scrolling, set_shown
from pac_explorer.ui.widgets.card import BLEED, CardView, Prose
from pac_explorer.ui.widgets.fold import Fold
from pac_explorer.views.analyses.content import AnalysisContent, analysis_content
from pac_explorer.views.analyses.pages import may_choose_charts
from pac_explorer.views.run import Run

_LONG_FIGURE = 420  # Below a taller figure its text would be out of sight, so the text comes first.


class AnalysisBody(QScrollArea):
    """Shows an `AnalysisContent`, and scrolls if that is long."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._opening, self._answer = Prose(session), Prose(session)
        self._tabs = ActionRow(session, "tab")
        self._figure = ChartHolder(session)
        self._figure_place = column()
        self._figure_fit: tuple[int, bool] | None = None  # its width, and whether a long text follows
        self._chart_text, self._text = CardView(session, framed=False), CardView(session, framed=False)
        self._text_above = CardView(session, framed=False)
        self._calculator = Calculator(session)
        self.any_class = Fold(session, "Bounds for any class, from |H| or d", self._calculator)
        self.any_class.setContentsMargins(BLEED, 0, BLEED, 0)
        above = self._opening, self._tabs, self._answer, self._text_above
        parts = *above, self._figure_place, self._text, self._chart_text, self.any_class
        side = MARGIN - BLEED
        scrolling(lay_out(QWidget(), *parts, None, gap=6, margins=(side, 4, side, 10)), "charts", self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.verticalScrollBar().rangeChanged.connect(self._follow_the_last_line)
        self._showing: object = None
        self._figure_place.installEventFilter(self)

    def rest(self) -> None:
        self._figure.display(None, None)
        set_shown(self, False)

    def display(self, run: Run, width: int, enlarged_in: QWidget | None) -> str:
        """Returns its title."""
        content = analysis_content(run)
        assert content
        set_shown(self, True)
        self._opening.write(content.opening)
        self._tabs.display(content.tabs)
        self._answer.write(content.answer)
        self._show_chart(content, width, enlarged_in)
        self._text.display(content.card)
        has_calculator = may_choose_charts(run.scene) or run.view.chart == "bounds"
        if set_shown(self.any_class, content.analysis.id == "sample-complexity" and has_calculator):
            self._calculator.display(run.scene)
        showing = content.analysis, content.chart, self._session.document.history
        if showing != self._showing:
            self._showing = showing
            self.verticalScrollBar().setValue(0)
        return content.title

    def _show_chart(self, content: AnalysisContent, width: int, enlarged_in: QWidget | None) -> None:
        px = self._session.theme.px
        home = enlarged_in or self._figure_place
        if self._figure.parent() is not home:
            home.layout().addWidget(self._figure)  # type: ignore[union-attr]
        self._figure.display(content.chart, content.charted)
        if set_shown(self._figure_place, not (enlarged_in or self._figure.isHidden())):
            has_long_text = content.card is not None or (content.chart is not None and content.chart.long_text)
            self._figure_fit = width - 2 * MARGIN, has_long_text
            self._fit_figure()
        card = content.charted.card if content.charted else None
        has_text = card and (card.paragraphs or (card.job and not card.job.finished))
        is_long = not self._figure_place.isHidden() and self._figure_place.maximumHeight() > px(_LONG_FIGURE)
        is_long = is_long or (content.chart is not None and content.chart.text_first)
        self._text_above.display(card if has_text and is_long else None)
        self._chart_text.display(card if has_text and not is_long else None)

    def _fit_figure(self) -> None:
        if self._figure_fit is None or self._figure_place.isHidden():
            return
        top = self._figure_place.y() if self._text_above.isHidden() else 0  # after a text, one scrolls to it anyway
        height = self._figure.height_in_a_pane(*self._figure_fit, room=self.viewport().height() - top)
        if height != self._figure_place.maximumHeight():
            self._figure_place.setFixedHeight(height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and watched is self._figure_place:
            self._fit_figure()
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_figure()

    def _follow_the_last_line(self, least: int, most: int) -> None:
        """That is the line of a proof that has just been revealed, or the step that has just been made."""
        view = self._session.scene.view
        is_stepping = self._session.run.midway and not view.chart  # or else the chart is what is being watched
        if (view.panel == "proof" and view.proof_stage is not None) or is_stepping:
            self.verticalScrollBar().setValue(most)

    def show_calculator(self) -> None:
        self.any_class.open()
        self.widget().adjustSize()  # type: ignore[union-attr]
        self.ensureWidgetVisible(self._calculator)
        self._calculator.setFocus()
