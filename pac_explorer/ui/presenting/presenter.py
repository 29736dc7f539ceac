"""Putting the stage on a screen, and moving through its beats."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from pac_explorer.lessons.document import Place
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.screens import keep_on_screen
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import lay_out
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.presenting.notes import NotesPanel
    from pac_explorer.ui.presenting.screen import StageScreen

_PAUSE = 250  # milliseconds without a change, after which the next beat is prepared


class Presenter(QObject):
    """Starts and stops presenting, puts the stage on a screen, and moves through its beats.

    With one screen the stage takes the window's place. With two, or as a plain window, it stands by itself.
    """

    def __init__(self, window: QMainWindow, session: Session, player: Player, host: QStackedWidget) -> None:
        super().__init__(window)
        self._window, self._session, self._player, self._host = window, session, player, host
        self._document = session.document
        self.stage: StageScreen | None = None
        self.notes: NotesPanel | None = None
        self.notes_place = QWidget()
        self.as_window = False
        self._at_end: object = None  # the page on which the room has been told so
        # To come back to.
        self._windowed = Qt.WindowState.WindowNoState
        self._window_focus = "picture"
        self._edited: object = None  # the opening of the lesson whose editor was on show
        self._arrows_lent = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._pause.timeout.connect(self._look_ahead)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        # Qt goes on moving windows after it has said so.
        self._replug = QTimer(self, singleShot=True, interval=300)
        self._replug.timeout.connect(self._follow_screens)
        application.screenAdded.connect(self._screens_changed)
        application.screenRemoved.connect(self._screens_changed)
        session.displays.append(self._display)
        session.restyled.connect(self._restyle)
        session.stage_unwanted.connect(lambda: self.present(False))

    @property
    def covers_window(self) -> bool:
        return self.stage is not None and self._host.currentWidget() is self.stage

    @property
    def apart(self) -> bool:
        return self._session.presenting and not self.covers_window

    @property
    def pictures(self) -> Pictures | None:
        """The stage's pictures, if it has the keyboard."""
        in_use = self.stage is not None and (self.covers_window or (self.apart and self.stage.isActiveWindow()))
        return self.stage.view.pictures if self.stage and in_use else None

    def present(self, on: bool, as_window: bool = False) -> None:
        session = self._session
        began = on and not self._session.presenting
        if not on and not session.presenting:
            return
        with self._document.at_once():
            if self.stage is None:
                from pac_explorer.ui.presenting.notes import NotesPanel
                from pac_explorer.ui.presenting.screen import StageScreen

                self.stage, self.notes = StageScreen(session, self._player), NotesPanel(session)
                lay_out(self.notes_place, self.notes)
                self.stage.closed.connect(lambda: self.present(False))
                self.stage.tabbed.connect(lambda: self.lend_arrows(True))
            if began:  # a "what if" is no edit of the lesson
                self._leave_editor()
            session.presenting, self.as_window, self._arrows_lent = on, as_window, False
            self._give_full_stop_to("blank" if on else "forward")
            if began and self.notes:
                self.notes.began = time.monotonic()
            if began and not self._document.page:
                view = session.scene.view
                self._window_focus = view.focus
                if view.focus == "picture":
                    beside_picture = "chart" if view.chart else "picture"
                    session.show(focus=view.panel or beside_picture)
            if not on:
                self._leave(self.stage)
            self._follow_script()
            self._place(self._other_screen())

    def _leave_editor(self) -> None:
        document = self._document
        self._edited = document.opened if document.editing else None
        if document.editing:
            from pac_explorer.files.authoring import stop_editing

            document.leave_stage()
            stop_editing(document)

    def _give_full_stop_to(self, command: str) -> None:
        """A clicker sends it to blank the screen."""
        stop = QKeySequence(".")
        for name in ("blank", "forward"):
            action = self._session.actions[name]
            others = [keys for keys in action.shortcuts() if keys != stop]
            action.setShortcuts([stop, *others] if name == command else others)

    @property
    def has_arrows(self) -> bool:
        """Whether the arrows move through the slides, as a clicker needs them to."""
        return self._session.presenting and not self._arrows_lent

    def lend_arrows(self, lent: bool) -> None:
        """To a control or the picture that the keyboard has gone to, until Esc or the next slide."""
        if self._session.presenting and lent != self._arrows_lent:
            self._arrows_lent = lent
            self._session.refresh()

    def _leave(self, stage: StageScreen) -> None:
        stage.show_blank(False)
        stage.show_controls(False)
        stage.view.pictures.pen.use(False)
        self._pause.stop()
        with self._session.jobs.ahead():
            self._document.leave_stage()
            if not self._document.page:
                self._session.show(focus=self._window_focus)
            elif self._edited is self._document.opened:
                self._document.edit_lesson(True)

    def _follow_script(self) -> None:
        """Whatever is opened or turned to while presenting goes on the stage."""
        if self._session.presenting and self._document.at_home:
            self._document.go_to(Place.EXPLORE)
        elif self._session.presenting and self._document.page and self._document.beat is None:
            self._document.enter_stage()
        elif self._session.presenting and not self._session.scene.view.unlocked:
            self._session.show(unlocked=True)

    def _other_screen(self) -> QScreen | None:
        """The room's screen: any but the window's own or a mirror of it, and rather not the main one."""
        own, primary = self._window.screen(), QGuiApplication.primaryScreen()
        others = [
            screen for screen in QGuiApplication.screens() if screen is not own and screen.geometry() != own.geometry()
        ]
        return next((screen for screen in others if screen is not primary), others[0] if others else None)

    def _place(self, screen: QScreen | None) -> None:
        stage, window, presenting = self.stage, self._window, self._session.presenting
        assert stage
        cover = presenting and not self.as_window and screen is None
        if cover != self.covers_window:
            if cover:
                self._windowed = window.windowState()
            window.menuBar().setVisible(not cover)
            window.setWindowState(Qt.WindowState.WindowFullScreen if cover else self._windowed)
        stage.hide()
        stage.setWindowState(Qt.WindowState.WindowNoState)
        if presenting and not cover:
            self._host.removeWidget(stage)
            stage.setParent(None)
            self._restyle()
            self._show_apart(stage, None if self.as_window else screen)
        elif self._host.indexOf(stage) < 0:
            stage.setStyleSheet("")
            self._host.addWidget(stage)
        self._host.setCurrentIndex(self._host.indexOf(stage) if cover else 0)
        if cover:
            stage.show()
            stage.view.take_keys()
        else:
            self._host.widget(0).setFocus()  # type: ignore[union-attr]
        self._session.refresh()

    def _show_apart(self, stage: StageScreen, screen: QScreen | None) -> None:
        if screen is None:
            stage.setMinimumSize(480, 270)
            stage.resize(960, 540)
            keep_on_screen(stage)
            stage.show()
        else:
            stage.setScreen(screen)
            stage.setGeometry(screen.geometry())
            stage.showFullScreen()

    @property
    def can_swap(self) -> bool:
        return self.apart and not self.as_window

    def swap(self) -> None:
        assert self.stage
        window = self._window
        there = self.stage.screen()
        here = self._window.screen()
        state = window.windowState()
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setScreen(there)
        window.move(there.availableGeometry().topLeft())
        keep_on_screen(window)
        window.setWindowState(state)
        self._place(here)

    def _screens_changed(self) -> None:
        self._replug.start()

    def _follow_screens(self) -> None:
        if self._session.presenting and not self.as_window:
            self._place(self._other_screen())
            keep_on_screen(self._window)

    def _restyle(self) -> None:
        if self.stage and self.stage.isWindow():
            self.stage.setStyleSheet(self._window.styleSheet())

    def go(self, by: int) -> None:
        stage = self.stage
        assert stage
        self.lend_arrows(False)
        if stage.blank or not stage.overview.isHidden():  # the first press only brings the picture back
            stage.show_blank(False)
            return
        self._player.stop()
        onward = self._session.actions["next-lesson"]
        warned = self._at_end
        self._at_end = None
        if stage.go(by) or by < 0 or not onward.isEnabled():
            return
        if warned is self._document.history:
            onward.trigger()
        else:  # Page Up would not come back from there
            self._at_end = self._document.history
            self._session.tell("That was the last slide. Press again for the next lesson.")

    def escape(self, pictures: Pictures) -> None:
        """Leaves one thing: whatever is open, and last of all the stage."""
        assert self.stage
        pens = [each.pen for each in (pictures, self.stage.view.pictures) if each.pen.active]
        was_lent = self._arrows_lent
        self.lend_arrows(False)
        if self.stage.blank or not self.stage.overview.isHidden():
            self.stage.show_blank(False)
        elif pens:
            pens[0].use(False)
        elif pictures.current.let_go():
            return
        elif self._player.playing:
            self._player.toggle()
        elif self.stage.view.chart.is_zoomed:
            self.stage.view.chart.zoom(0)
        elif self.stage.controls_shown:
            self.stage.show_controls(False)
        elif not was_lent:
            self.present(False)

    def _display(self, run: Run) -> None:
        self._follow_script()
        if self._session.presenting and self.stage and run.scene is self._session.scene:
            self.stage.view.display(run)
            if self.apart:
                self.stage.view.repaint()  # the room does not wait for the laptop
            self._pause.start()

    def _look_ahead(self) -> None:
        assert self.stage and self.notes
        if not self._session.workspace.waiting:
            slide = self.stage.prepare_next()
            if self.apart:
                self.notes.show_next(slide)

    def shut(self) -> None:
        self._session.presenting = False
        self._pause.stop()
        if self.stage and self.stage.isWindow():
            self._host.addWidget(self.stage)  # so that it goes with the window
