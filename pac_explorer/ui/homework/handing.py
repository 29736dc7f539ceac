"""Handing homework out, and handing it in."""

from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from pac_explorer.figures.report import report_pdf
from pac_explorer.files import hand_in, lesson_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.lessons.attachments import MOST_BYTES, Attachment, attachment_in
from pac_explorer.lessons.marking import HandIn, already_met, require_answerable, require_markable
from pac_explorer.lessons.report import report_of
from pac_explorer.lessons.versions import checked_name, handed_out, made_own
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.dialogs.waiting import completed
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, titled

_NEWER = "The file as it is now"


def hand_out(parent: QWidget, session: Session, files: FileCommands) -> None:
    """The teacher's own lesson is saved first, since the marking will need it."""
    document = session.document
    if not (document.master and files.keeper.keep()):
        return
    with document.at_once():
        own = made_own(document.master, lesson_file.open_lesson(lesson_file.built_in_homework()))
        if own != document.master:
            document.edit_lesson(True)
            document.revise(own)
            document.edit_lesson(False)
    if document.lesson_unsaved and not document.lesson_path:
        text = "First save your own copy. It holds the answers, and marking needs it. The students' copy comes next."
        if asking.choose(parent, "Hand out", text, ["Save my copy…", "Cancel"]) == "Cancel":
            return
    if (document.lesson_unsaved and not files.save_lesson()) or (lesson := document.master) is None:
        return
    with asking.refusals_shown(parent):
        if lesson.tasks:
            require_markable(lesson)
            with completed(parent, session, "Trying the tasks…") as now:
                require_answerable(lesson, now.work)
                met = already_met(lesson, now.work)
            text = f"The goal of “{'”, “'.join(met)}” is met before the student does anything."
            if met and asking.choose(parent, "Hand out", text, ["Cancel", "Hand it out"]) == "Cancel":
                return
        suggestion = files.suggestion(f"{lesson.title} for students", lesson_file.SUFFIX)
        if (path := asking.file_to_save(parent, suggestion, "lesson")) is None:
            return
        if (
            document.lesson_path
            and path.exists()
            and document.lesson_path.exists()
            and path.samefile(document.lesson_path)
        ):
            raise InputError(f"{path.name} is your own lesson, with the answers. Choose another name.")
        if files.written(path, partial(lesson_file.save_lesson, path, handed_out(lesson))):
            session.tell(f"Wrote {path.name}, without answers or notes. Keep your own lesson for the marking.")


def offer_newer_files(parent: QWidget, session: Session) -> None:
    """A student who mends an attached learner means to hand in the mended one."""
    document, learner = session.document, session.workspace.learner.file
    paths = ({Path(learner.path).name: Path(learner.path)} if learner else {}) | document.attached
    for _, goal in document.lesson.tasks if document.lesson else ():
        for place, reply in enumerate(goal.in_order(document.replies.get(goal.id, {}))):
            if goal.asks[place].kind == "file" and (old := attachment_in(reply)) and old.name in paths:
                with suppress(InputError):  # it is gone, and the copy is all there is
                    new = Attachment(old.name, bytes(read_whole(paths[old.name], MOST_BYTES)))
                    text = f"{old.name} has changed since you attached it. Which is to be handed in?"
                    if new != old and asking.choose(parent, "Hand in", text, [_NEWER, "The older copy"]) == _NEWER:
                        document.reply(goal, place, new.reply)


class HandInDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, files: FileCommands) -> None:
        super().__init__(parent, "Hand in")
        self._session, self._files, document = session, files, session.document
        assert document.lesson
        self._name = named(QLineEdit(document.student or session.preferences.student), "Your name or student number")
        self._name.setEnabled(not document.lesson.personal)  # the tasks were made from it
        states = [
            f"{'●' if document.is_done(index) else '○'}  {page.title}"
            for index, page in enumerate(document.lesson.pages)
            if page.goal
        ]
        self._pdf, self._problem = (
            named(QCheckBox("Also a PDF, for reading"), "Also a PDF, for reading"),
            label(wrap=True),
        )
        unfinished = "○ is not wholly answered yet. " * any(state[0] == "○" for state in states)
        about = label(f"{unfinished}One file holds your work. You can go on working, and hand in again.", wrap=True)
        buttons = [button("Cancel", "", self.reject), asking.main_button("Save…", self._save)]
        parts = titled(self._name), label("\n".join(states), "", wrap=True), about, self._pdf, self._problem
        self.fill(*parts, buttons=buttons, width=session.theme.px(480))

    def _save(self) -> None:
        session, lesson = self._session, self._session.document.lesson
        assert lesson
        try:
            student = checked_name(self._name.text())
        except InputError as error:
            self._problem.setText(str(error))
            return
        work = HandIn(student, lesson.title, datetime.now(UTC).isoformat(" ", "seconds"), session.document.solutions())
        suggestion = self._files.suggestion(f"{student} - {lesson.title}", hand_in.SUFFIX)
        if (path := asking.file_to_save(self, suggestion, "hand-in")) is None:
            return
        if not self._files.written(path, partial(hand_in.save_hand_in, path, work)):
            return
        session.prefer(student=student)
        with asking.refusals_shown(self):
            if self._pdf.isChecked() and (pdf := asking.unless_kept(self, path.with_suffix(".pdf"))):
                with completed(self, session, "Writing the PDF…") as now:
                    write_whole(pdf, report_pdf(report_of(lesson, work, now.work), lesson.title))
            session.tell(f"Wrote {path.name}. That is the file to send to your teacher.")
            self.accept()
