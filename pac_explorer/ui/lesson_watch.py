"""A lesson's Markdown file, which is read again when another program has saved it."""

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from pac_explorer.files.atomic import Stamp, stamp_of
from pac_explorer.files.kinds import MARKDOWN_SUFFIXES
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.course.progress import ProgressKeeper
from pac_explorer.ui.session import Session


class LessonWatch(QObject):
    """It stays on the same page. Unsaved work is never replaced, and a lecture is not interrupted."""

    def __init__(self, session: Session, keeper: ProgressKeeper) -> None:
        super().__init__(session)
        self._session, self._document, self._keeper = session, session.document, keeper
        self._seen: Stamp | None = None  # at the last look, so that a file is not read while it is being written
        self._dealt_with: Stamp | None = None
        # QFileSystemWatcher loses a file that an editor saves by swapping it.
        timer = QTimer(self, interval=400)
        timer.timeout.connect(self.look)
        timer.start()

    def look(self) -> None:
        document, path = self._document, self._document.lesson_path
        if path is None or path.suffix.lower() not in MARKDOWN_SUFFIXES:
            return
        before, self._seen = self._seen, stamp_of(path)
        if self._seen != before or self._seen in (None, document.stamps.get(path), self._dealt_with) or self._is_busy():
            return
        self._dealt_with = self._seen
        if document.lesson_unsaved:
            self._session.complain(
                f"{path.name} has changed on disk. Your unsaved work here is kept, and Save will ask which to keep."
            )
            return
        try:
            self._reload()
        except InputError as error:
            self._session.complain(f"{path.name} has changed on disk, and cannot be read again. {error}")

    def _is_busy(self) -> bool:
        is_pressed = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        has_dialog = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        return bool(
            self._session.presenting
            or self._session.workspace.waiting
            or self._document.reviewing
            or is_pressed
            or has_dialog
        )

    def _reload(self) -> None:
        from pac_explorer.files.lesson_file import open_lesson

        document, path, page = self._document, self._document.lesson_path, self._document.page
        assert path and page
        lesson, index = open_lesson(path), document.index
        place = lesson.index_of(page.id)
        with document.at_once():
            if document.editing or document.authoring:
                document.revise(lesson, index if place is None else place)
                document.lesson_modified = False
            elif self._keeper.keep():
                self._keeper.open(lesson, path, document.student)
                document.turn_to(min(index, len(lesson.pages) - 1) if place is None else place)
            else:
                return
            document.stamps[path] = self._seen or ()
        self._session.tell(f"{path.name} has changed on disk, and has been read again.")
