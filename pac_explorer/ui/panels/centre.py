"""The middle of the window: the verdict, the picture with its tools, and the bar below it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.panels.results import Headline
from pac_explorer.ui.panels.tool_strip import ToolStrip
from pac_explorer.ui.panels.transport import Player, TransportBar
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.editor import TableEditor
from pac_explorer.ui.tools import hints
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, row, set_shown
from pac_explorer.views.cards import Card
from pac_explorer.views.focus import focus_of
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.stage.view import StageView

_BAR_HEIGHT, _TOOL_HEIGHT, _AROUND_THE_PICTURE = 50, 34, 200


class Centre(QWidget):
    """An enlarged chart or proof takes the picture's place here. In a narrow window, so does the analysis tab."""

    analysis_wanted = Signal()

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self._session, self._player = session, player
        self.headline = Headline(session)
        self._tools = ToolStrip(session)
        self._tools_place = lay_out(QWidget(), self._tools, None, margins=(8, 8, 0, 0))
        self._pictures = Pictures(session, TableEditor(session))
        self.chart_place, self.tab_place = lay_out(QWidget(), margins=(14, 0, 14, 0)), column()
        self._proof: StageView | None = None
        self._waiting = label("The chart appears here once you have answered the question.", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body = row(self._tools_place, self._pictures, self.chart_place, self.tab_place, self._waiting, gap=0)
        self._body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for place in (1, 2, 3, 4):
            self._body.layout().setStretch(place, 1)  # type: ignore[union-attr]
        self._picture_tab = button("Picture", "", lambda: self._choose_tab(False), "tab")
        self._analysis_tab = button("Analysis", "", lambda: self._choose_tab(True), "tab")
        for each in (self._picture_tab, self._analysis_tab):
            each.setCheckable(True)
        self._tabs = lay_out(QWidget(), self._picture_tab, self._analysis_tab, None, across=True, margins=(16, 0, 0, 0))
        self._hints = label(wrap=True)
        self._hints.setObjectName("hints")
        self._hints.setContentsMargins(20, 0, 12, 0)
        self._bar = TransportBar(session, player)
        lay_out(self, self.headline, self._tabs, self._body, self._bar, self._hints, gap=0)
        self.layout().setStretch(2, 1)  # type: ignore[union-attr]
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._on_show = "picture"
        self._on_analysis_tab = False
        self._page: object = None

    @property
    def pictures(self) -> Pictures:
        return self._proof.pictures if self._proof and self._on_show == "proof" else self._pictures

    def _choose_tab(self, analysis: bool) -> None:
        self._on_analysis_tab = analysis
        self._session.refresh()
        if analysis:
            self.analysis_wanted.emit()

    def display(self, run: Run, width: int, tabbed: bool, has_tab: bool, page: str) -> Card | None:
        """`page` is the open page of the analysis. Returns the part of the verdict that has no room here."""
        px = self._session.theme.px
        self._follow_page(run, page)
        self._on_show = focus_of(run) if focus_of(run) in ("chart", "proof") and not tabbed else "picture"
        if _has_only_a_hidden_chart(run):
            self._on_show = "waiting"
        if set_shown(self._tabs, has_tab):
            self._picture_tab.setChecked(not self._on_analysis_tab)
            self._analysis_tab.setChecked(self._on_analysis_tab)
            if self._on_analysis_tab:
                self._on_show = "tab"
        set_shown(self._waiting, self._on_show == "waiting")
        set_shown(self.tab_place, self._on_show == "tab")
        set_shown(self.chart_place, self._on_show == "chart")
        set_shown(self._pictures, self._on_show == "picture")
        if set_shown(self._tools_place, self._on_show == "picture"):
            self._tools.display(run, (self.window().height() - px(_AROUND_THE_PICTURE)) // px(_TOOL_HEIGHT))
        self._show_proof(run)
        if set_shown(self._hints, self._player.bar is None):
            self._hints.setText(hints(run, self._session.tool, self.pictures.pen.active) * (self._on_show == "picture"))
        for each in (self._hints, self._bar):  # they take turns, and the picture keeps its size
            each.setMinimumHeight(px(_BAR_HEIGHT))
        return self.headline.display(run, width)

    def _follow_page(self, run: Run, page: str) -> None:
        """An analysis comes to the front when it is opened. On a new page of a lesson, only a chart does."""
        history = self._session.document.history
        if (history, page) != self._page:
            is_new_scene = not isinstance(self._page, tuple) or self._page[0] is not history
            self._on_analysis_tab = bool(page) and not (is_new_scene and (run.panel or run.scene.pointing))
            self._page = history, page

    def _show_proof(self, run: Run) -> None:
        if self._on_show == "proof" and self._proof is None:
            from pac_explorer.ui.stage.view import StageView
            from pac_explorer.views.slide import SlideScript, slide_of

            self._proof = StageView(self._session, lambda run: slide_of(run, SlideScript()))
            self._body.layout().addWidget(self._proof, 1)  # type: ignore[union-attr, call-arg]
        if self._proof and set_shown(self._proof, self._on_show == "proof"):
            self._proof.display(run)


def _has_only_a_hidden_chart(run: Run) -> bool:
    """The picture that would stand in for the chart is empty, and nothing can be done in it."""
    scene = run.scene
    is_awaited = run.view.focus == "chart" and not run.reveals(Secret.OPEN_CHART)
    return is_awaited and not (scene.m or scene.draws_on or scene.takes_edits or scene.pointing)
