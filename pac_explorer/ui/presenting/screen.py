"""All that is on the projector: the stage, the controls that one key brings up, and the blank."""

from functools import partial
from itertools import islice

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QScrollArea, QWidget

from pac_explorer.lessons.lecture import advance, charts_to_come, following, slide_for
from pac_explorer.ui.panels.data import DataPanel
from pac_explorer.ui.panels.goal import GoalPanel
from pac_explorer.ui.panels.learner import LearnerPanel
from pac_explorer.ui.panels.tool_strip import ToolStrip
from pac_explorer.ui.panels.transport import Player, TransportBar
from pac_explorer.ui.presenting.overview import Overview
from pac_explorer.ui.session import Session
from pac_explorer.ui.stage.motion import Motion
from pac_explorer.ui.stage.view import StageView
from pac_explorer.ui.widgets.actions import ActionRow
from pac_explorer.ui.widgets.basics import action_button, lay_out, row, scrolling, set_shown
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.ui.widgets.pen import Pen
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide, SlideScript, slide_of
from pac_explorer.views.what_if import focus_actions, further_actions

_CHARTS_AHEAD = 3


class StageScreen(QWidget):
    """All that is on the projector: the stage, the controls that one key brings up, and the blank."""

    closed = Signal()
    tabbed = Signal()

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self.setWindowTitle("Presentation – PAC Explorer")
        self._session, self._player = session, player
        self.view = StageView(session, partial(slide_for, session.document))
        self.motion = Motion(self.view)
        self._blank = QWidget(self)
        self._blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._blank.setStyleSheet("background: black")
        self._blank.setCursor(Qt.CursorShape.BlankCursor)
        self._chalk = Pen(session, self._blank)
        self.overview = Overview(session, self)
        self.overview.chosen.connect(self._go_to_page)
        self._blank.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._blank.hide()
        self._controls: QScrollArea | None = None
        lay_out(self, self.view, across=True, gap=0)
        self.addActions(list(session.actions.values()))
        # Without controls to go to, Tab goes to the next focus.
        self._tabs = [
            QShortcut(
                QKeySequence(keys),
                self,
                session.actions[name].trigger,
                context=Qt.ShortcutContext.WidgetWithChildrenShortcut,
            )
            for keys, name in (("Tab", "next-focus"), ("Shift+Tab", "previous-focus"))
        ]

    @property
    def blank(self) -> bool:
        return not self._blank.isHidden()

    @property
    def pen(self) -> Pen:
        """A blank screen is a board of its own, which keeps what is written on it."""
        return self._chalk if self.blank else self.view.pictures.pen

    def show_overview(self, shown: bool) -> None:
        if shown:
            self.show_blank(False)
            self.overview.open(self)
        else:
            self.overview.hide()
            self.view.take_keys()

    def _go_to_page(self, index: int) -> None:
        self.show_overview(False)
        self._session.document.turn_to(index)

    def focusNextPrevChild(self, forward: bool) -> bool:
        focused = self.focusWidget()
        if focused is None or focused.isVisible():  # Qt also comes here when a slide hides the picture
            self.tabbed.emit()
        return super().focusNextPrevChild(forward)

    def show_blank(self, blank: bool) -> None:
        is_writing = self.pen.active
        self.overview.hide()
        self._blank.setGeometry(self.rect())
        set_shown(self._blank, blank)
        self._blank.raise_()
        self.view.setEnabled(not blank)  # what is typed now could not be seen
        self.view.take_keys()
        if blank or self._chalk.active:
            self._chalk.use(blank and is_writing)

    @property
    def controls_shown(self) -> bool:
        return self._controls is not None and not self._controls.isHidden()

    def show_controls(self, shown: bool) -> None:
        if shown and self._controls is None:
            with self._session.displays_while(lambda: self.controls_shown):
                self._controls = self._made_controls()
            self.layout().addWidget(self._controls)  # type: ignore[union-attr]
        for tab in self._tabs:
            tab.setEnabled(not shown)
        if self._controls:
            self._controls.setFixedWidth(self._session.theme.px(300))
            set_shown(self._controls, shown)
        self.view.take_keys()
        self._session.refresh()

    def _made_controls(self) -> QScrollArea:
        session = self._session
        focuses = ActionRow(self._session, "tab")
        further = ActionRow(self._session)
        tools = ToolStrip(session)
        history = [IconButton(session, session.actions[name], f"{name}-2") for name in ("undo", "redo")]

        def display(run: Run) -> None:
            focuses.display(focus_actions(run))
            tools.display(run, most_rows=2)
            further.display(further_actions(run, scripted=session.document.page is not None))

        session.displays.append(display)
        parts = (
            focuses,
            further,
            TransportBar(session, self._player),
            row(tools, None, *history, gap=2),
            LearnerPanel(session),
            DataPanel(session),
            GoalPanel(session),
            row(*(action_button(session.actions[name], "framed") for name in ("export", "present")), None),
        )
        side = lay_out(QWidget(), *parts, None, margins=(10, 6, 10, 8))
        side.setObjectName("side")
        side.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        return scrolling(side, "what-if")

    def go(self, by: int) -> bool:
        """One beat on or back. False at either end."""
        document = self._session.document
        moves = self._session.preferences.motion
        page = document.index
        places = self.view.places
        self.view.pictures.table.let_go()
        if moves:
            self.motion.remember()
        moved = advance(document, self._session.run, by)
        if moved and moves and places:
            if document.index == page:
                self.motion.play(places.text, 0, -by)
            else:
                self.motion.play(QRectF(self.view.rect()), -by, 0)
        return moved

    def prepare_next(self) -> Slide | None:
        """Formulas are typeset, regions traced, and trials run before they are on show. Returns the next beat."""
        session, view = self._session, self.view
        slide = None
        if session.preferences.motion:
            view.grab()  # a second painting goes into the canvas's layer, from which the motion will take it
        with session.jobs.ahead() as work:
            ahead = following(session.document, run_for(session.scene, work))
            if ahead:
                slide = slide_for(ahead, run_for(ahead.scene, work, symbols=ahead.symbols))
                view.rehearse(slide)
            for scene in islice(charts_to_come(session.document), _CHARTS_AHEAD):
                slide_of(run_for(scene, work), SlideScript())
        return slide

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._blank.setGeometry(self.rect())
        self.overview.setGeometry(self.rect())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()
