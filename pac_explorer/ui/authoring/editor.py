"""The lesson editor. It mirrors the lesson's source, and the page on show follows its cursor."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from pac_explorer.files import authoring
from pac_explorer.lessons.document import first_difference
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.authoring.inserting import InsertButton
from pac_explorer.ui.authoring.pages import PageList
from pac_explorer.ui.authoring.preview import Preview
from pac_explorer.ui.authoring.problems import ProblemBar
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.platform import COMMANDING
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import label, lay_out
from pac_explorer.views.run import Run

_TYPING_KEYS = {*range(Qt.Key.Key_Space, Qt.Key.Key_AsciiTilde + 1), Qt.Key.Key_Backspace, Qt.Key.Key_Delete}
_AT_REST_MS = 150  # after which a scene that has been changed is written into its block
_LEAST_FOR_THE_LIST = 900


class LessonEditor(QWidget):
    """The list of pages, the source with its Insert menu and its problems, and the preview."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self._session, self._document = session, session.document
        self.source = SourceView(session)
        self._pages = PageList(session, files, self.source)
        self._problems = ProblemBar(session, self.source)
        self.preview = Preview(session, files)
        about = label("Theorem, proof, question, live number…")
        about.setMinimumWidth(1)
        tools = lay_out(
            QFrame(),
            InsertButton(session, self.source, files),
            about,
            None,
            across=True,
            gap=10,
            margins=(10, 8, 10, 8),
        )
        tools.setObjectName("top-bar")
        self._middle = lay_out(QFrame(), tools, self.source, self._problems, gap=0, margins=(0, 0, 1, 0))
        self._middle.setObjectName("editor")
        lay_out(self, self._pages, self._middle, self.preview, across=True, gap=0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._opened: object = None
        self._rest = QTimer(self, singleShot=True, interval=_AT_REST_MS)
        self._rest.timeout.connect(self._keep_scenes)
        self.source.typed.connect(self._retype)
        self.source.moved.connect(self._follow_cursor)
        session.commanded.connect(self._keep_scenes)

    def event(self, event: QEvent) -> bool:
        """Someone who has tabbed out of the text may go on typing, and those letters must not edit the picture."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_typing = not event.modifiers() & COMMANDING and event.key() in _TYPING_KEYS
            if is_typing and not self.preview.slide.pictures.current.hasFocus():
                event.accept()
                return True
        return super().event(event)

    def _retype(self, gesture: object) -> None:
        try:
            with self._document.at_once():
                authoring.retype(self._document, self.source.text, self.source.line, gesture)
                self._follow_cursor()
        except InputError as error:
            self._session.complain(str(error))

    def _follow_cursor(self) -> None:
        """To the page and the step that the cursor is in."""
        document, line = self._document, self.source.line
        if document.lesson is None or not document.editing:
            return
        with document.at_once():
            document.turn_to(document.lesson.index_at(line))
            if self._session.workspace.preview == "slides":
                before_the_page = document.page is not None and line < document.page.lines[0]
                shown = [place for place, beat in enumerate(document.beats) if before_the_page or beat.kind != "title"]
                reached = [place for place in shown if document.beats[place].line <= line]
                place = max(reached, default=shown[0])
                if place != document.beat:
                    document.script(place)

    def _keep_scenes(self) -> None:
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton or self._session.workspace.waiting:
            self._rest.start()
        elif self._document.editing and self._document.lesson:
            page = self._document.page
            is_unseen = page and not page.has_scene and self._session.workspace.preview != "scene"
            if page and is_unseen and self._document.has_changed(self._document.index):
                self._document.history.reset(page.opening_scenes)  # a stray key gives no picture to a page of text
            authoring.keep_scenes(self._document)

    def display(self, run: Run) -> None:
        document, px = self._document, self._session.theme.px
        lesson, page = document.lesson, document.page
        assert lesson and page
        if document.has_changed(document.index):
            self._rest.start()
        if self._opened is not document.opened:
            self._opened = document.opened
            self.source.take(lesson.source)
            self.source.go_to_line(page.lines[0] if document.index else 1, to_the_top=True)
        if self.source.text != lesson.source:
            line = first_difference(self.source.text, lesson.source)
            self.source.take(lesson.source)
            if lesson.index_at(line) == document.index and line >= page.lines[0]:
                self.source.show_line(line)
        if lesson.index_at(self.source.line) != document.index:
            self.source.go_to_line(page.lines[0], to_the_top=True)
        width = self.window().width()
        self._pages.setFixedWidth(px(220) if width >= px(_LEAST_FOR_THE_LIST + 200) else px(184))
        self._middle.setFixedWidth(round(0.44 * (width - self._pages.maximumWidth())))
        self._pages.display(lesson)
        self._problems.display(lesson)
        self.preview.display(run, width - self._pages.maximumWidth() - self._middle.maximumWidth())
