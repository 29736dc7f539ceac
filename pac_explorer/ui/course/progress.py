"""Keeping a student's progress as they go, and bringing it back."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pac_explorer.files import progress
from pac_explorer.files.atomic import Stamp
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.versions import checked_name
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.home import progress_folder
from pac_explorer.ui.session import Session

_DELAY_MS = 1_000


class ProgressKeeper(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._document = session, session.document
        # What the file holds: of which pages, at which place, in which states, and as of when.
        self._pages: object = None
        self._place, self._states = 0, list[progress.PageState | None]()
        self._stamp: Stamp | None = None
        self._warned = False
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def open(self, lesson: Lesson, path: Path | None, student: str | None = None) -> None:
        """Where it was left."""
        with self._document.at_once():
            self._document.open_lesson(lesson, path, self._session.preferences.student if student is None else student)
            self._document.turn_to(self._read())

    def recovered(self) -> None:
        """What was kept is never older than a recovery copy. The rest of the copy is kept from now on."""
        self._read()
        self._pages = None

    def _read(self) -> int:
        """Returns the page that was open."""
        document, page = self._document, 0
        if document.keeps_progress and not document.needs_name:
            try:
                page = progress.resume(progress_folder(), document)
            except InputError as error:
                self._session.complain(str(error))
            self._note_states()
        return page

    def _note_states(self) -> None:
        document = self._document
        self._pages, self._place, self._stamp = (
            document.pages,
            document.index,
            progress.stamp(progress_folder(), document),
        )
        self._states = [progress.state_of(document, index) for index in range(len(document.pages))]

    def work_as(self, name: str) -> None:
        self._reopen(checked_name(name))

    def forget_name(self) -> None:
        """The work stays, under the old name."""
        self._reopen("")

    def _reopen(self, student: str) -> None:
        if (lesson := self._document.master) and self.keep():
            self._session.prefer(student=student)
            self.open(lesson, self._document.lesson_path, student)

    def _look(self) -> None:
        if (
            QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton
            and not self._session.presenting
            and not self._session.workspace.waiting
        ):
            self.keep()

    def keep(self) -> bool:
        """Returns whether all is safe. What another window has done meanwhile comes into this one."""
        document = self._document
        if not document.keeps_progress or document.needs_name:
            return True
        if self._pages is not document.pages:
            self._states, self._stamp = [None] * len(document.pages), progress.stamp(progress_folder(), document)
        overtaken = progress.stamp(progress_folder(), document) != self._stamp
        states = [progress.state_of(document, index) for index in range(len(document.pages))]
        try:
            if states != self._states or self._place != document.index:
                progress.keep(progress_folder(), document, self._states)
        except InputError as error:
            if not self._warned:
                self._session.complain(f"Your work on this lesson cannot be kept just now. {error}")
            self._warned = True
            return False
        self._warned = False
        self._read() if overtaken and document.beat is None else self._note_states()
        return True

    def close(self) -> None:
        self._timer.stop()
