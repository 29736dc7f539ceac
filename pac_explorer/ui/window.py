"""The window: its parts put together, and their sizes."""

from pathlib import Path
from typing import ClassVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QStackedWidget, QWidget

from pac_explorer.ui import style
from pac_explorer.ui.actions import Actions
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.menus import edit, file, lessons, stage, view
from pac_explorer.ui.menus import run as run_menu
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.panels.centre import Centre
from pac_explorer.ui.panels.results import ResultsPanel
from pac_explorer.ui.panels.sides import Sides
from pac_explorer.ui.panels.toolbar import Toolbar
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.presenting.presenter import Presenter
from pac_explorer.ui.recovery import RecoveryWriter
from pac_explorer.ui.screens import keep_on_screen, room_for
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.editor import TableEditor
from pac_explorer.ui.tools import hints
from pac_explorer.ui.widgets.actions import submenu
from pac_explorer.ui.widgets.banner import Banner
from pac_explorer.ui.widgets.basics import column, label, row, set_shown
from pac_explorer.ui.widgets.focus_ring import FocusRing
from pac_explorer.ui.workspace import Workspace
from pac_explorer.views.run import Run

_MENUS = {
    "&File": file.entries,
    "&Edit": edit.entries,
    "&View": view.entries,
    "&Run": run_menu.entries,
    "&Lessons": lessons.entries,
    "&Stage": stage.entries,
    "&Help": lessons.help_entries,
}


class Window(QMainWindow):
    """The main window: the menus, the toolbar, the picture and the columns on both sides of it."""

    open_windows: ClassVar[list["Window"]] = []  # a window has no parent to keep it alive

    def __init__(self, workspace: Workspace | None = None) -> None:
        """With the workspace of another window, it is a second view of the same document."""
        super().__init__()
        self.setAcceptDrops(True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.open_windows.append(self)
        workspace = workspace or Workspace(self)
        self.session = session = Session(self, workspace)
        workspace.windows.append(session.displays)
        self._page: object = None
        self.files = FileCommands(self, session)
        self.player = Player(session)
        host = QStackedWidget()
        self.presenter = Presenter(self, session, self.player, host)
        actions = Actions(self, session)
        parts = Parts(
            self,
            session,
            self.files,
            self.player,
            self.presenter,
            lambda: Window().show(),
            lambda: self.pictures,
            lambda: self._sides,
        )
        for title, entries in _MENUS.items():
            parts.menus[title] = actions.fill(submenu(self.menuBar(), title), entries(parts))
        session.displays += [actions.display, self._share_width]

        right = ResultsPanel(session, lambda: self.presenter.covers_window)
        self._notes = self.presenter.notes_place
        with session.displays_while(lambda: not self.presenter.covers_window):
            self._toolbar = Toolbar(session)
            self._sides = Sides(session, self.files, self._notes, right)
            self._middle = Centre(session, Pictures(session, TableEditor(session)), self.player, right.chart_text)
        self._right = self._sides.results
        self._nothing = QWidget()
        Banner(session, self._nothing, self._nothing.isVisible)
        body = row(self._sides.left, self._middle, self._nothing, self._sides.right, gap=0)
        body.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._centre = column(self._toolbar, body, gap=0)
        host.addWidget(self._centre)
        self.setCentralWidget(host)
        self._right.verticalScrollBar().rangeChanged.connect(self._follow_proof)
        # A click on anything that takes no keys itself ends the typing in a field.
        self._centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._centre.installEventFilter(self)
        self._hints = label()
        self._hints.setIndent(10)
        self._hints.setMinimumWidth(1)
        self.statusBar().addWidget(self._hints, 1)
        self.statusBar().setSizeGripEnabled(False)

        self.recovery = workspace.findChild(RecoveryWriter) or RecoveryWriter(workspace)
        session.displays.insert(0, self._display)
        session.restyled.connect(self._restyle)
        session.term_wanted.connect(lambda name: show_glossary(self, session, name))
        self._restyle_colours()  # last, or each part would be styled anew whenever it gets a parent
        self._take_place()
        session.refresh()
        self.pictures.current.setFocus()

    @property
    def pictures(self) -> Pictures:
        return self.presenter.pictures or self._middle.pictures

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A focus proxy would do this too, but Tab would then keep coming back to the picture.
        if event.type() == QEvent.Type.FocusIn:
            self.pictures.current.setFocus()
        return event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut)  # or the whole window would be repainted

    def focusNextPrevChild(self, forward: bool) -> bool:
        before = self.focusWidget()
        moved = super().focusNextPrevChild(forward)
        focused = self.focusWidget()
        if focused and focused is not before:
            FocusRing(focused)
        return moved

    def _take_place(self) -> None:
        """Where the last window was. A further one stands a little aside, so that both are seen."""
        self.setMinimumSize(800, 480)
        if not self.restoreGeometry(QByteArray.fromHex(self.session.preferences.geometry.encode())):
            self.setGeometry(QRect(0, 0, 1_280, 760).translated(room_for(self).center() - QPoint(640, 380)))
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen)
        self.move(self.pos() + QPoint(28, 28) * (len(self.open_windows) - 1))
        keep_on_screen(self)

    def _restyle_colours(self) -> None:
        QApplication.setPalette(style.palette(self.session.theme))
        self.setStyleSheet(style.style_sheet(self.session.theme))

    def _restyle(self) -> None:
        self._restyle_colours()
        self.session.refresh()

    def _display(self, run: Run) -> None:
        document = self.session.document
        name = document.lesson.title if document.lesson else document.name
        modified = document.lesson_unsaved if document.lesson else document.scratch.modified
        title = f"{name}{' •' if modified else ''} – PAC Explorer"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        self._hints.setText(hints(run, self.session.tool, self.pictures.pen.active))
        set_shown(self._notes, self.presenter.apart)
        if (document.history, document.openings) != self._page:
            self._page = document.history, document.openings
            self.session.prefer_tool("place")
            self.player.stop()
            for side in (self._sides.settings, self._right):
                side.verticalScrollBar().setValue(0)

    def _follow_proof(self, least: int, most: int) -> None:
        """The line just revealed is the last one."""
        view = self.session.scene.view
        if (view.panel == "proof" and view.proof_stage is not None) or self.session.run.midway:
            self._right.verticalScrollBar().setValue(most)

    def _share_width(self, run: Run) -> None:
        middle = self._sides.display(run, self.width())
        self.session.cramped = middle < self.session.theme.px(600 if self.session.document.lesson else 560)
        # Until the name is given, the scene is nobody's, and work on it would be lost.
        ready = not self.session.document.needs_name or self.session.presenting
        for part in (self._middle, self._sides.right):
            set_shown(part, ready)
        set_shown(self._nothing, not ready)
        self._toolbar.indent_tools(self._sides.settings.minimumWidth(), self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.session.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        files = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        text = event.mimeData().text()
        event.acceptProposedAction()
        # Later, since the program that the drop came from waits until this returns.
        if files:
            QTimer.singleShot(0, self, lambda: self.files.open(files[0]))
        else:
            QTimer.singleShot(0, self, lambda: self.files.paste(None, text))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.session.workspace.waiting:  # that work must unwind first
            self.session.workspace.stop_waiting()
            QTimer.singleShot(50, self, self.close)
            event.ignore()
        elif self._sharers() or self.files.may_drop_all():
            self.presenter.present(False)
            self.session.prefer(geometry=bytes(self.saveGeometry().data()).hex())
            self.shut()
        else:
            event.ignore()

    def shut(self) -> None:
        """End what runs in the background. Nothing is asked."""
        if self in self.open_windows:
            self.open_windows.remove(self)
            self.session.leave()
            self.presenter.shut()
            self.player.stop()
            sharers = self._sharers()
            if sharers:
                self.session.workspace.setParent(sharers[0])
            else:
                self.session.workspace.close()
                self.files.keeper.close()
                self.recovery.close()

    def _sharers(self) -> list["Window"]:
        """The other windows on this document."""
        return [
            each for each in self.open_windows if each is not self and each.session.workspace is self.session.workspace
        ]
