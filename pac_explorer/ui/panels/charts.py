"""The chart below the picture, with its tabs and its text."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QSizePolicy

from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.view import ChartTable
from pac_explorer.ui.widgets.actions import ActionRow
from pac_explorer.ui.widgets.basics import action_button, button, lay_out, row, scrolling, set_shown
from pac_explorer.ui.widgets.card import CardView
from pac_explorer.ui.widgets.figure_view import FigureView
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.charts.chart import Chart
from pac_explorer.views.choices import chart_actions
from pac_explorer.views.focus import focus_of
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.run import Run

_TABS = 4


class ChartPanel(QFrame):
    """The open chart below the picture, with its text and the tabs that lead to the others."""

    reshaped = Signal()

    def __init__(self, session: Session, margin_note: CardView) -> None:
        """Where there is no room for the text beside the figure, it goes into the margin note."""
        super().__init__()
        self.setObjectName("charts")
        self._session, self._margin_note = session, margin_note
        self.chart: Chart | None = None
        self._tabs = ActionRow(session, "tab")
        self._figure = FigureView(session)
        self._table = ChartTable(session)
        self._card = CardView(session, framed=False)
        self._figure_area, self._card_area = scrolling(self._figure), scrolling(self._card)
        self._body = row(self._figure_area, self._table, self._card_area)
        for part, share in ((self._figure_area, 62), (self._table, 62), (self._card_area, 38)):
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            policy.setHorizontalStretch(share)
            part.setSizePolicy(policy)
        self._whole = button("Zoom out", "Show the whole chart again", self._zoom_out, "tab")
        for view in (self._figure, self._table):
            view.zoomed.connect(lambda: set_shown(self._whole, self._figure.is_zoomed or self._table.enlarged > 1))
        self._zoom_out()
        self._tabs.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._enlarge = action_button(session.actions["enlarge-chart"], "tab")
        header = row(self._tabs, None, self._whole, self._enlarge)
        header.layout().setStretch(0, 1_000)  # type: ignore[union-attr]
        header.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        lay_out(self, header, self._body, margins=(10, 1, 6, 3))
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        scene, focus = run.scene, focus_of(run)
        chart = None if focus == "proof" else open_chart(scene)  # there the proof shows it
        tabbed = scene.shows("charts") and focus != "proof" and (scene.draws_on or chart is not None)
        set_shown(self, chart or tabbed)
        set_shown(self._enlarge, chart and run.reveals(Secret.ANSWER))
        self._tabs.display(self._tab_actions(run) if tabbed else [])
        if set_shown(self._body, chart) and chart:
            self._show_content(chart, run)
        else:
            self._margin_note.display(None)
        if chart is not self.chart:
            self.chart = chart
            self._zoom_out()
            self.reshaped.emit()

    def _zoom_out(self) -> None:
        self._figure.zoom(0)
        self._table.zoom(0)

    def _tab_actions(self, run: Run) -> list[ActionSpec]:
        actions = chart_actions(run.scene)
        tabs = _TABS - 2 if self._session.cramped else _TABS
        tabs = min(tabs, sum(not action.menu for action in actions))
        others = actions[tabs:]
        current = [each for action in others for each in action.menu or [action] if each.checked]
        shown = [*actions[:tabs], *current]
        if others:
            shown.append(ActionSpec("More", "The other charts", menu=others))
        if any(action.checked for action in (*actions, *current)):
            shown.append(ActionSpec("✕", "Close the chart", showing(chart="", focus="picture")))
        return shown

    def _show_content(self, chart: Chart, run: Run) -> None:
        content = content_of(chart, run)
        figure, job = content.figure, content.card.job
        card = content.card if content.card.paragraphs or (job and not job.finished) else None
        in_margin = self._session.cramped and (figure is not None or job is not None)
        self._margin_note.display(card if in_margin else None)
        if set_shown(self._card_area, card and not in_margin):
            self._card.display(card)
        if figure is None and job and job.running and chart is self.chart:
            # The old figure stays until the new one comes, so that a drag does not flicker.
            self._figure.display(self._figure.figure, stale=True)
            return
        set_shown(self._table, isinstance(figure, ExampleTable))
        set_shown(self._figure_area, figure and not isinstance(figure, ExampleTable))
        if isinstance(figure, ExampleTable):
            self._table.show_table(figure)
        self._figure.setAccessibleName(chart.name)
        self._figure.display(None if isinstance(figure, ExampleTable) else figure)
