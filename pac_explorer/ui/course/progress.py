"""Keeping a student's progress as they go, and bringing it back."""

from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pac_explorer.files import progress
from pac_explorer.files.atomic import Stamp, stamp_of
from pac_explorer.files.chapters import built_in_homework, is_of_the_course
from pac_explorer.files.hand_in import take_up_corrected
from pac_explorer.files.progress_mirror import ProgressMirror
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import HandIn
from pac_explorer.lessons.students import Student
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.ui.course.unfinished import note_unfinished
from pac_explorer.ui.home import locked, progress_folder
from pac_explorer.ui.workspace import Workspace

_DELAY_MS = 1_000


class ProgressKeeper(QObject):
    """Merges the open lesson with its progress file every second, so that neither loses what the other has."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, workspace.document
        self._mirrors: dict[Place, ProgressMirror] = {}
        self._settled: tuple[Stamp | None, object] | None = None  # the file and the progress, when they last agreed
        self._recorded: object = None
        self._warned = False
        self._unkept: set[Place] = set()
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    @property
    def _is_needed(self) -> bool:
        return self._document.keeps_progress and not self._document.needs_name

    @property
    def has_failed(self) -> bool:
        """Whether the progress of some place could not be written when it was last tried."""
        return bool(self._unkept)

    def open(self, lesson: Lesson, path: Path | None, student: Student | None = None) -> None:
        """Opens a lesson where it was left. Without a student, homework first asks who is working."""
        document = self._document
        with document.at_once():
            document.open_lesson(lesson, path, student)
            if not self._is_needed:
                return
            mirror = self._mirrors[document.place] = ProgressMirror(document)
            self._settled = None
            self._warned = False
            try:
                mirror.show(self._read() or mirror.progress, at_opening=True)
            except InputError as error:
                self._warn(f"Your earlier work on this lesson cannot be read just now, and comes when it can. {error}")
        changed = [f"“{page.title}”" for page in lesson.pages if page.id in document.corrected]
        if changed:
            self._workspace.complain(f"Your teacher has changed {listed(changed)}. Your answers are kept.")

    def work_as(self, student: Student | None) -> None:
        """The work so far stays with the student who did it."""
        if self._document.master and self.keep():
            self.open(self._document.master, self._document.lesson_path, student)

    def go_on_from(self, hand_in: HandIn) -> None:
        """Work that comes from another computer becomes a branch of its own, since the file may be a classmate's."""
        assert self._document.master
        student = hand_in.student
        here = progress.begun_work(progress_folder(), self._document.master, student.name)
        known = (work.student for work in here if (work.student.id, work.student.seed) == (student.id, student.seed))
        with self._document.at_once():
            self.work_as(next(known, structs.replace(student, branch=new_id())))
            take_up_corrected(hand_in, self._document)

    def _look(self) -> None:
        resting = QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton
        if resting and self._document.beat is None and not self._workspace.waiting:
            self.keep()

    def keep(self) -> bool:
        """Returns whether all is safe. What another window has done meanwhile comes into this one."""
        if not self._is_needed:
            return True
        mirror = next((each for each in self._mirrors.values() if each.histories is self._document.pages), None)
        if mirror is None:
            # The pages come from a recovery copy or from the editor, so the file knows better than they do.
            mirror = self._mirrors[self._document.place] = ProgressMirror(self._document)
            mirror.record(as_old=True)
            self._settled = None
        if self._recorded != (mirror, self._document.changes):  # or a long lesson would be looked through each second
            self._recorded = mirror, self._document.changes
            before = mirror.progress.work_times
            mirror.record()
            if mirror.progress.work_times != before:
                self._note_homework(is_finished=False)
        if self._settled != (stamp_of(self._path), mirror.progress):
            try:
                self._merge_with_file(mirror)
            except InputError as error:
                self._warn(f"Your work on this lesson cannot be kept just now. {error}")
                self._unkept.add(self._document.place)
                return False
        self._warned = False
        self._unkept.discard(self._document.place)
        return True

    def note_handed_in(self) -> None:
        self._note_homework(is_finished=True)

    def _note_homework(self, is_finished: bool) -> None:
        """The course's own homework is for study, and so is finished once all of it is answered."""
        document, lesson = self._document, self._document.master
        if lesson is None or not lesson.tasks or document.place is not Place.LEARN:
            return
        if document.lesson_path:
            note_unfinished(document.lesson_path, None if is_finished else lesson.title)
        elif is_of_the_course(lesson):
            is_finished |= all(map(document.is_done, range(len(lesson.pages))))
            note_unfinished(built_in_homework(), None if is_finished else lesson.title)

    @property
    def _path(self) -> Path:
        assert self._document.lesson
        return progress.progress_path(progress_folder(), self._document.lesson, self._document.student)

    def _merge_with_file(self, mirror: ProgressMirror) -> None:
        path = self._path
        with locked(path):
            stored = self._read()
            whole = progress.merged(mirror.progress, stored) if stored else mirror.progress
            if stored is None or whole.times != stored.times or not path.exists():
                progress.write_progress(path, whole)
            stamp = stamp_of(path)
        if self._document.beat is None:  # the stage is left as it is
            mirror.show(whole, at_opening=False)
            self._settled = stamp, mirror.progress

    def _read(self) -> progress.Progress | None:
        document = self._document
        assert document.lesson
        try:
            return progress.load_progress(progress_folder(), document.lesson, document.student)
        except progress.DamagedError as error:
            self._workspace.complain(str(error))
            return None

    def _warn(self, message: str) -> None:
        if not self._warned:
            self._workspace.complain(message)
        self._warned = True

    def close(self) -> None:
        self._timer.stop()
