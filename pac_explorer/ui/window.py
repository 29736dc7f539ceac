"""The window: its parts put together, and their sizes."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from PySide6.QtCore import QByteArray, QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QCursor, QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QSizePolicy, QStackedWidget

from pac_explorer.files.chapters import course_lesson
from pac_explorer.files.glossary import Term, glossary
from pac_explorer.files.stored import path_text
from pac_explorer.lessons.document import Place
from pac_explorer.ui import style
from pac_explorer.ui.actions import Actions
from pac_explorer.ui.course.unfinished import UnfinishedBar, latest_unfinished
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.lesson_watch import LessonWatch
from pac_explorer.ui.menus import edit, file, view
from pac_explorer.ui.menus import help as help_menu
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.panels.top_bar import TopBar
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.panels.workbench import Workbench
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.presenting.presenter import Presenter
from pac_explorer.ui.recovery import RecoveryWriter
from pac_explorer.ui.screens import keep_on_screen, room_for
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import submenu
from pac_explorer.ui.widgets.banner import Banner
from pac_explorer.ui.widgets.basics import column, set_shown
from pac_explorer.ui.widgets.focus_ring import FocusRing
from pac_explorer.ui.widgets.popover import Popover
from pac_explorer.ui.workspace import Workspace
from pac_explorer.views.live.context import Context
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

if TYPE_CHECKING:
    from pac_explorer.ui.authoring.editor import LessonEditor
    from pac_explorer.ui.authoring.preview import SceneBar
    from pac_explorer.ui.places.home import HomePage

_MENUS = {"&File": file.entries, "&Edit": edit.entries, "&View": view.entries, "&Help": help_menu.entries}


class Window(QMainWindow):
    """The main window: the menus, the top bar, and below it the workbench or the first page of a place."""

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
        self._source = session.scene.source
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
            actions,
            lambda: Window().show(),
            lambda: self.pictures,
            lambda: self._workbench,
            lambda: self._top_bar,
        )
        for title, entries in _MENUS.items():
            actions.fill(submenu(self.menuBar(), title), entries(parts))
        session.displays.append(actions.display)

        self._top_bar = TopBar(session)
        self._notes = self.presenter.notes_place
        with session.displays_while(
            lambda: not (self.presenter.covers_window or session.document.at_home or session.shows_editor)
        ):
            self._workbench = Workbench(session, self.files, self.player, self._notes)
        self._home_pages: dict[Place, HomePage] = {}
        self._places = QStackedWidget()
        self._places.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._places.addWidget(self._workbench)
        self._editor: LessonEditor | None = None
        self._scene_bar: SceneBar | None = None
        self._centre = column(self._top_bar, self._places, gap=0)
        self._offer = self._offer_unfinished_homework()
        self.watch = LessonWatch(session, self.files.keeper)
        Banner(session, self._centre, lambda: not self.pictures.banner.is_in_sight)  # the picture has its own
        host.addWidget(self._centre)
        self.setCentralWidget(host)
        # A click on anything that takes no keys itself ends the typing in a field.
        self._centre.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._centre.installEventFilter(self)

        self.recovery = workspace.findChild(RecoveryWriter) or RecoveryWriter(workspace)
        session.displays.insert(0, self._display)
        session.restyled.connect(self._restyle)
        session.term_wanted.connect(self._explain_term)
        session.label_wanted.connect(self._follow_reference)
        session.entry_wanted.connect(partial(show_glossary, self, session))
        session.course_page_wanted.connect(self._open_course_page)
        self._restyle_colours()  # last, or each part would be styled anew whenever it gets a parent
        self._take_place()
        session.refresh()
        self.pictures.current.setFocus()

    @property
    def pictures(self) -> Pictures:
        if self._editor and self.session.shows_editor:
            return self._editor.preview.slide.pictures
        return self.presenter.pictures or self._workbench.centre.pictures

    def _offer_unfinished_homework(self) -> UnfinishedBar | None:
        unfinished = self.session.preferences.unfinished
        path = latest_unfinished(unfinished)
        if path is None or len(self.open_windows) > 1:
            return None
        bar = UnfinishedBar(path, unfinished[path_text(path)], partial(self.files.open, place=Place.LEARN))
        self._centre.layout().insertWidget(1, bar)  # type: ignore[union-attr]
        return bar

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A focus proxy would do this too, but Tab would then keep coming back to the picture.
        if event.type() == QEvent.Type.FocusIn and self.pictures.isVisible():
            self.pictures.current.setFocus()
        return event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut)  # or the whole window would be repainted

    def focusNextPrevChild(self, forward: bool) -> bool:
        before = self.focusWidget()
        moved = super().focusNextPrevChild(forward)
        focused = self.focusWidget()
        is_by_key = before is None or before.isVisible()  # Qt also comes here when a slide hides the picture
        if focused and focused is not before and is_by_key and focused.hasFocus():  # not behind a dialog
            FocusRing(focused)
            self.presenter.lend_arrows(True)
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
        if document.at_home:
            title = f"{document.place.value} – PAC Explorer"
        if title != self.windowTitle():
            self.setWindowTitle(title)
        set_shown(self._notes, self.presenter.apart)
        if self._offer and document.lesson:  # the user has chosen what to work on
            self._offer.hide()
        if self.presenter.covers_window:
            self._workbench.centre.headline.show_verdict_alone(run)
        self._show_editor(run)
        self._show_place()
        if run.scene.source is not self._source:  # the hints of each source speak of its first tool
            self._source = run.scene.source
            self.session.prefer_tool("place")
        if (document.history, document.openings) != self._page:
            self._page = document.history, document.openings
            self.session.prefer_tool("place")
            self.player.stop()
            self._workbench.scroll_to_the_top()

    def _show_editor(self, run: Run) -> None:
        session, document, preview = self.session, self.session.document, self.session.workspace.preview
        if document.editing and self._editor is None:
            from pac_explorer.ui.authoring.editor import LessonEditor
            from pac_explorer.ui.authoring.preview import SceneBar

            self._editor, self._scene_bar = LessonEditor(session, self.files), SceneBar(session)
            self._places.addWidget(self._editor)
            self._centre.layout().insertWidget(1, self._scene_bar)  # type: ignore[union-attr]
        if self._scene_bar and set_shown(self._scene_bar, document.editing and preview == "scene") and document.page:
            self._scene_bar.display(document.index + 1, document.page.title)
        if not (self._editor and document.editing):
            return
        if preview == "slides" and document.beat is None:
            document.enter_stage()
        elif preview != "slides" and document.beat is not None:
            document.leave_stage()
        elif preview == "scene" and not session.scene.view.unlocked:
            session.show(unlocked=True)
        elif run.scene is session.scene:
            self._editor.display(run)

    def _show_place(self) -> None:
        document = self.session.document
        home = self._home_page(document.place) if document.at_home else None
        editor = self._editor if self.session.shows_editor else None
        wanted = home or editor or self._workbench
        if wanted is not self._places.currentWidget():
            if home or editor:
                self.player.stop()
            if home:
                home.renew()
            self._places.setCurrentWidget(wanted)
            (home or (editor.source if editor else self.pictures.current)).setFocus()

    def _home_page(self, place: Place) -> "HomePage":
        """Each is made when it is first wanted, so that a start does not wait for it."""
        if place not in self._home_pages:
            from pac_explorer.ui.places.learn import LearnPage
            from pac_explorer.ui.places.teach import TeachPage

            self._home_pages[place] = (LearnPage if place is Place.LEARN else TeachPage)(self.session, self.files)
            self._places.addWidget(self._home_pages[place])
        return self._home_pages[place]

    def _explain_term(self, name: str) -> None:
        self._explain(next((term for term in self.session.own_terms if term.name == name), None) or glossary()[name])

    def _open_course_page(self, path: Path, index: int) -> None:
        document = self.session.document
        self.files.open(path, place=Place.LEARN)
        if document.master and document.master.id == course_lesson(path).id and not document.needs_name:
            document.turn_to(index)

    def _follow_reference(self, label_id: str) -> None:
        """A page is turned to, and a theorem is shown beside its mention."""
        from pac_explorer.views.live.composing import Composer

        document = self.session.document
        label = document.lesson.context.labels.get(label_id) if document.lesson else None
        if document.lesson is None or label is None:
            return
        if label.kind == "page" and not label.lesson:
            document.turn_to(int(label.number) - 1)
        elif label.text:
            blocks = Composer(Context(label.macros) if label.lesson else document.lesson.context).prose(label.text)
            self._explain(
                Term(f"{label.kind.capitalize()} {label.number}", (), Paragraph.of(blocks).text, blocks=blocks)
            )

    def _explain(self, term: Term) -> None:
        near = QCursor.pos()
        if not self.rect().contains(self.mapFromGlobal(near)):
            near = self._top_bar.search.mapToGlobal(self._top_bar.search.rect().center())
        for old in self.findChildren(Popover):
            old.close()
        Popover(self, self.session, term, near, self.pictures)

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
