"""Handing homework out, and handing it in."""

from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from pac_explorer.figures.report import report_pdf
from pac_explorer.files import hand_in, lesson_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.authoring import keep_scenes
from pac_explorer.files.chapters import built_in_homework, course_lesson
from pac_explorer.files.editions import is_correction, with_edition
from pac_explorer.files.kinds import LESSON_SUFFIX
from pac_explorer.files.markdown.edits import with_ids, written
from pac_explorer.lessons.attachments import MOST_BYTES, Attachment, attachment_in
from pac_explorer.lessons.handout import as_new_lesson, handed_out, shares_tasks, showing_numbers, with_numbers_hidden
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import require_markable, require_readable_tasks
from pac_explorer.lessons.report import report_of
from pac_explorer.lessons.status import left_to_do
from pac_explorer.lessons.students import Student, checked_name
from pac_explorer.lessons.trying import UnfairError, try_versions
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.dialogs.mistakes import agrees_despite, checked
from pac_explorer.ui.dialogs.waiting import completed, with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.homework.preview import PreviewDialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, named, titled


def hand_out(parent: QWidget, session: Session, files: FileCommands) -> None:
    """The teacher's own lesson is saved first, with the tasks as they go out, since the marking will need both."""
    document = session.document
    if not files.keeper.keep():
        return
    if not _own_copy_saved(parent, session, files) or document.master is None:
        return
    with asking.refusals_shown(parent):
        lesson = _ready_for_students(parent, session, document.master)
        if lesson is None:
            return
        with_answers = _with_answers(parent, lesson)
        if with_answers is None:
            return
        suggestion = files.suggestion(f"{lesson.title} for students", LESSON_SUFFIX)
        path = asking.file_to_save(parent, suggestion, "lesson")
        if path is None:
            return
        own = document.lesson_path
        if own and own.exists() and path.exists() and path.samefile(own):
            raise InputError(f"{path.name} is your own lesson, with the answers. Choose another name.")
        if lesson.tasks:
            hides_numbers = lesson is not document.master
            # The ids keep a new title from parting students from their work. They go in by reading the source anew,
            # so what has been hidden must be in it first.
            lesson = with_edition(with_ids(written(lesson) if hides_numbers else lesson))
            document.adopt(written(lesson), as_a_step=hides_numbers)
            if not files.save_lesson():
                return
        copy = handed_out(lesson, hand_in.edition_of(lesson), with_answers)
        if files.written(path, partial(lesson_file.save_lesson, path, copy)):
            left_out = "your notes" if with_answers else "answers or notes"
            session.tell(
                f"Wrote {path.name}, without {left_out}.{' Keep your own lesson for the marking.' * bool(lesson.tasks)}"
            )


def _with_answers(parent: QWidget, lesson: Lesson) -> bool | None:
    """Homework has none. In a lesson for reading, a question teaches only if it can say what is right. None cancels."""
    if lesson.tasks or not any(page.question for page in lesson.pages):
        return False
    text = "Should the questions keep their feedback and solutions? Students can then check their own answers."
    return asking.choose(parent, "Hand out", text, {False: "Leave them out", True: "Keep them", None: "Cancel"})


def _own_copy_saved(parent: QWidget, session: Session, files: FileCommands) -> bool:
    document = session.document
    if document.editing:
        keep_scenes(document)
    lesson = document.master
    assert lesson
    # Every student has the built-in homework with its answers, so its tasks get other ids, and with them other numbers.
    as_new = shares_tasks(lesson, course_lesson(built_in_homework()))
    if as_new and document.lesson_path and not any(edition.time for edition in lesson.editions):
        document.adopt(written(as_new_lesson(lesson)))
        return files.save_lesson()
    if document.lesson_path is None and (lesson.tasks or document.lesson_unsaved):
        text = "First save your own copy. It holds the answers, and marking needs it. The students' copy comes next."
        if not asking.confirm(parent, "Hand out", text, "Save my copy…"):
            return False
        return files.save_lesson(as_new=as_new)
    if is_correction(lesson):
        text = (
            "Students may already have an earlier version of these tasks. With a correction they keep their work, "
            "and hand-ins of the earlier version still count. New homework starts afresh, in a file of its own."
        )
        corrects = asking.choose(
            parent, "Hand out", text, {True: "A correction", False: "New homework…", None: "Cancel"}
        )
        if corrects is None:
            return False
        if not corrects:
            return files.save_lesson(anew=True, as_new=True)
    if document.lesson_unsaved:
        return files.save_lesson()
    return True


def _is_fair(parent: QWidget, session: Session, lesson: Lesson) -> bool:
    """A certain fault stops the handing out. One that is only suspected is for the teacher to judge."""
    answers = {None: "Cancel", "see": "See this version"}
    try:
        with with_progress(parent, session, "Trying many students' versions…"):
            faults = try_versions(lesson)
        opening, answers = "", answers | {"anyway": "Hand it out anyway"}
    except UnfairError as error:
        faults, opening = [error], "This homework cannot be handed out yet. "
    for fault in faults:
        chosen = asking.choose(parent, "Hand out", f"{opening}{fault}", answers)
        if chosen == "see":
            asking.run_dialog(PreviewDialog(parent, session, lesson, fault.page_id, fault.name))
        if chosen != "anyway":
            return False
    return True


def _ready_for_students(parent: QWidget, session: Session, lesson: Lesson) -> Lesson | None:
    """None if the teacher would rather mend a task first."""
    require_readable_tasks(lesson)
    if not agrees_despite(parent, checked(parent, session, lesson), "This lesson has mistakes.", "Hand it out anyway"):
        return None
    if not lesson.tasks:
        return lesson
    require_markable(lesson)
    if not _is_fair(parent, session, lesson):
        return None
    showing = showing_numbers(lesson)
    if not showing:
        return lesson
    text = f"In “{'”, “'.join(showing)}”, a control, panel or chart can show the number that the task asks for."
    hide = asking.choose(parent, "Hand out", text, {True: "Hide it", False: "Leave it visible", None: "Cancel"})
    if hide is None:
        return None
    return with_numbers_hidden(lesson) if hide else lesson


def offer_newer_files(parent: QWidget, session: Session) -> None:
    """A student who mends an attached learner means to hand in the mended one."""
    document = session.document
    for _, task in document.lesson.tasks if document.lesson else ():
        for place, reply in enumerate(task.in_order(document.replies.get(task.id, {}))):
            newer = _newer_file(session, reply) if task.asks[place].kind == "file" else None
            if newer is None:
                continue
            text = f"{newer.name} has changed since you attached it. Which is to be handed in?"
            if asking.choose(parent, "Hand in", text, {True: "The file as it is now", None: "The older copy"}):
                document.reply(task, place, newer.reply)


def _newer_file(session: Session, reply: str) -> Attachment | None:
    """The file that a reply holds a copy of, if it has changed since."""
    learner = session.workspace.learner.file
    paths = {Path(learner.path).name: Path(learner.path)} if learner else {}
    paths |= session.document.attached
    old = attachment_in(reply)
    if old is None or old.name not in paths:
        return None
    try:
        new = Attachment(old.name, bytes(read_whole(paths[old.name], MOST_BYTES)))
    except InputError:  # it is gone, and the copy is all there is
        return None
    return None if new == old else new


class HandInDialog(Dialog):
    """A dialog that shows a student which tasks are done, and writes their work to a file for the teacher."""

    def __init__(self, parent: QWidget, session: Session, files: FileCommands) -> None:
        super().__init__(parent, "Hand in")
        self._session, self._files = session, files
        document = session.document
        assert document.lesson
        self._name = named(
            QLineEdit(document.student.full_name if document.student else ""), "Your name or student number"
        )
        self._name.setEnabled(not self._name.text())  # the tasks were made from it
        self._pdf = named(QCheckBox("Also a PDF, for reading"), "Also a PDF, for reading")
        self._problem = label(wrap=True)
        about = label("One file holds your work. You can go on working, and hand in again.", wrap=True)
        buttons = [button("Cancel", "", self.reject), asking.main_button("Save…", self._save)]
        parts = titled(self._name), *self._unanswered(parent), about, self._pdf, self._problem
        self.fill(*parts, buttons=buttons, width=session.theme.px(500))

    def _unanswered(self, parent: QWidget) -> list[QWidget]:
        document = self._session.document
        assert document.lesson
        solutions, parts = document.solutions(), list[QWidget]()
        with completed(parent, self._session, "Looking through your answers…") as run:
            for index, page in enumerate(document.lesson.pages):
                left = left_to_do(page, solutions[page.task.id], run) if page.task else []
                if left:
                    link = button(page.title, "Go to this task.", partial(self._turn_to, index), "link")
                    parts.append(column(link, label("\n".join(left), "", wrap=True), gap=0))
        count = counted(len(document.lesson.tasks), "task")
        summary = f"Not finished: {len(parts)} of {count}." if parts else "✓ Every task is answered."
        return [label(summary, "strong"), *parts]

    def _turn_to(self, index: int) -> None:
        self.reject()
        self._session.document.turn_to(index)

    def _student(self) -> Student:
        known = self._session.document.student
        if known is None:
            return Student.beginning(self._name.text())
        return known if known.name else structs.replace(known, name=checked_name(self._name.text()))

    def _save(self) -> None:
        session, lesson = self._session, self._session.document.lesson
        assert lesson
        try:
            student = self._student()
        except InputError as error:
            self._problem.setText(str(error))
            return
        work = hand_in.hand_in_of(session.document, student)
        suggestion = self._files.suggestion(f"{student.full_name} - {lesson.title}", hand_in.SUFFIX)
        path = asking.file_to_save(self, suggestion, "hand-in")
        if path is None:
            return
        if not self._files.written(path, partial(hand_in.save_hand_in, path, work)):
            return
        self._files.keeper.note_handed_in()
        with asking.refusals_shown(self):
            pdf = asking.unless_kept(self, path.with_suffix(".pdf")) if self._pdf.isChecked() else None
            if pdf:
                with completed(self, session, "Writing the PDF…") as run:
                    write_whole(pdf, report_pdf(report_of(lesson, work, run.work), lesson.title).data)
            session.tell(f"Wrote {path.name}. That is the file to send to your teacher.")
            self.accept()
