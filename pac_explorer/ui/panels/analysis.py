"""The analysis pane: a list to choose from, and the open analysis below it."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from pac_explorer.ui.panels.sidebar import MARGIN
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import label, lay_out, set_shown
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.ui.widgets.popup_list import PopupField, PopupList, Row
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import ANALYSES
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.panels.analysis_body import AnalysisBody


class AnalysisPane(QFrame):
    """While it is closed, only its list is on show."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("analysis")
        self._session, actions = session, session.actions
        self._picker = PopupField("Analysis", "Steps, proofs and charts about this scene", self.open_list)
        self._picker.setObjectName("analyses")
        self._title = label(kind="strong", wrap=True)
        self._enlarge = IconButton(session, actions["enlarge-chart"], "maximize-2", "minimize-2")
        self._close = IconButton(session, actions["close-analysis"], "x")
        parts = self._picker, self._title, self._enlarge, self._close
        self._header = lay_out(QWidget(), *parts, across=True, gap=2, margins=(MARGIN, 10, MARGIN, 4))
        for each in (self._picker, self._title):
            self._header.layout().setStretchFactor(each, 1)  # type: ignore[union-attr]
        self._header.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._about = label("Steps, proofs, sample complexity, VC dimension and more.", wrap=True)
        self._about.setContentsMargins(MARGIN, 0, MARGIN, 4)
        lay_out(self, self._header, self._about, gap=0)
        self._body: AnalysisBody | None = None

    @property
    def body(self) -> AnalysisBody:
        """It is made when it is first wanted, so that a start does not wait for it."""
        if self._body is None:
            from pac_explorer.ui.panels.analysis_body import AnalysisBody

            self._body = AnalysisBody(self._session)
            self.layout().addWidget(self._body)  # type: ignore[union-attr]
        return self._body

    def open_list(self) -> PopupList:
        session = self._session
        scene, current = session.scene, pages.open_analysis(session.run)
        rows = [
            Row(
                analysis.name,
                analysis.question_in(session.run),
                choose=partial(session.edit, partial(pages.with_analysis, analysis)),
                current=analysis is current,
            )
            for analysis in ANALYSES.values()
            if pages.may_open(analysis, scene)
        ]
        return PopupList(session, self._picker, lambda _: rows, 440)

    def display(self, run: Run, width: int, may_enlarge: bool, enlarged_in: QWidget | None) -> None:
        """`enlarged_in` takes the chart's figure while that has the middle of the window."""
        scene, analysis = run.scene, pages.open_analysis(run)
        may_choose = scene.shows("panels") or pages.may_choose_charts(scene)
        title = "Analysis"
        if analysis:
            title = self.body.display(run, width, enlarged_in)
        elif self._body:
            self._body.rest()
        if set_shown(self._picker, may_choose):
            self._picker.display(title)
        if set_shown(self._title, not may_choose):
            self._title.setText(title)
        set_shown(self._enlarge, may_enlarge and self._session.actions["enlarge-chart"].isEnabled())
        set_shown(self._close, self._session.actions["close-analysis"].isEnabled())
        set_shown(self._about, analysis is None and pages.may_choose_charts(scene))
        set_shown(self, analysis or may_choose)
