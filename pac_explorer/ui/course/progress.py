"""Keeping a student's progress as they go, and bringing it back."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pac_explorer.files import progress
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
        self._kept: tuple[object, int, list[object]] = None, 0, []  # of which pages, at which place, in which states
        self._warned = False
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def open(self, lesson: Lesson, path: Path | None, student: str | None = None) -> None:
        """Where it was left."""
        with self._document.at_once():
            self._document.open_lesson(lesson, path, self._session.preferences.student if student is None else student)
            self.resume()

    def resume(self, replies_only: bool = False) -> None:
        if self._document.keeps_progress and not self._document.needs_name:
            try:
                progress.resume(progress_folder(), self._document, replies_only)
            except InputError as error:
                self._session.complain(str(error))
            if not replies_only:
                self._kept = self._document.pages, -1, self._states()
                self._kept[2][self._document.index] = None

    def work_as(self, name: str) -> None:
        self._reopen(checked_name(name))

    def forget_name(self) -> None:
        """The work stays, under the old name."""
        self._reopen("")

    def _reopen(self, student: str) -> None:
        if (lesson := self._document.master) and self.keep():
            self._session.prefer(student=student)
            self.open(lesson, self._document.lesson_path, student)

    def _states(self) -> list[object]:
        return [progress.state_of(self._document, index) for index in range(len(self._document.pages))]

    def _look(self) -> None:
        if (
            QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton
            and not self._session.presenting
            and not self._session.workspace.waiting
        ):
            self.keep()

    def keep(self) -> bool:
        """Returns whether all is safe."""
        document, (pages, place, kept) = self._document, self._kept
        if not document.keeps_progress or document.needs_name:
            return True
        states, known = self._states(), pages is document.pages and len(kept) == len(pages)
        changed = [index for index, state in enumerate(states) if not known or state != kept[index]]
        try:
            if changed or place != document.index:
                progress.keep(progress_folder(), document, changed)
        except InputError as error:
            if not self._warned:
                self._session.complain(f"Your work on this lesson cannot be kept just now. {error}")
            self._warned = True
            return False
        self._kept, self._warned = (document.pages, document.index, states), False
        return True

    def close(self) -> None:
        self._timer.stop()
