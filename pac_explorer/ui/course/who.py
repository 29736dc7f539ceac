"""Asking who is working, each time that a homework is opened. A computer may be shared, even by namesakes."""

from contextlib import suppress
from datetime import datetime
from functools import partial

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QPushButton, QWidget

from pac_explorer.files.progress import BegunWork, begun_work
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.students import Student, checked_name, name_key
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.course.progress import ProgressKeeper
from pac_explorer.ui.home import progress_folder
from pac_explorer.ui.platform import date_and_time
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, row, set_shown

_WHY = (
    "Who is working? Give your name or student number, as your teacher knows it. "
    "Your work is kept under it, so spell it the same way each time."
)
_LONGEST_DETAIL = 40


def _described(work: BegunWork, lesson: Lesson) -> str:
    history = f"Last changed on {date_and_time(work.changed)}"
    with suppress(ValueError):  # version 2.0 did not note when work began
        history = f"Begun on {date_and_time(datetime.fromisoformat(work.student.begun).timestamp())}"
    return f"{history}, with {work.pages_done:,} of {counted(len(lesson.pages), 'page')} done."


class WhoCard(QFrame):
    """Takes a name, and then lets the student choose between the work that is here under it and a new start."""

    def __init__(self, session: Session, keeper: ProgressKeeper) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._document, self._keeper = session, session.document, keeper
        self._found: list[BegunWork] = []
        self.field = named(QLineEdit(), "Your name or student number")
        self._detail = named(QLineEdit(maxLength=_LONGEST_DETAIL), "What tells you apart")
        self._question = label(kind="strong", wrap=True)
        self._works = column(gap=10)
        self._other, self._problem = label(kind="", wrap=True), label(wrap=True)
        self._problem.setProperty("state", "wrong")
        self._begin = button("Begin my own", "Start new work, and leave the other as it is", self._begin_anew)
        self._choice = column(self._question, self._works, self._other, row(self._detail, self._begin), gap=10)
        start = button("Start", "Begin, or go on with, your own work", self._start, "main")
        parts = label(_WHY, "", wrap=True), row(self.field, start), self._choice, self._problem
        lay_out(self, *parts, gap=10, margins=(12,))
        self.field.returnPressed.connect(self._start)
        self.field.textEdited.connect(lambda: self._offer([]))
        self._detail.returnPressed.connect(self._begin_anew)
        self._offer([])

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # the next student must not find the name of the last
            self.field.clear()
            self._offer([])

    def _start(self) -> None:
        assert self._document.master
        try:
            name = checked_name(self.field.text())
            found = begun_work(progress_folder(), self._document.master, name, self._session.preferences.student)
        except InputError as error:
            self._complain(str(error))
            return
        if found:
            self._offer(found)
        else:
            self._keeper.work_as(Student.beginning(name))

    def _offer(self, found: list[BegunWork]) -> None:
        self._found = found
        self._detail.clear()
        self._complain("")
        layout = self._works.layout()
        assert layout
        while layout.count():
            item = layout.takeAt(0)
            old = item.widget() if item else None
            if old:
                old.hide()
                old.deleteLater()
        if not set_shown(self._choice, found):
            return
        self._question.setText("This computer already holds work on this homework. Is it yours?")
        if set_shown(self._detail, self._namesakes):
            self._other.setText(
                "If you are somebody else with the same name, add something that tells you apart, "
                "such as your student number."
            )
        else:
            self._other.setText("If it is not, begin your own.")
        previous: QWidget = self.field
        for work in found:
            go_on = self._button_for(work)
            assert self._document.master
            part = column(label(_described(work, self._document.master), wrap=True), go_on)
            layout.addWidget(part)
            part.show()
            QWidget.setTabOrder(previous, go_on)
            previous = go_on

    def _button_for(self, work: BegunWork) -> QPushButton:
        text = f"Go on as {work.student.full_name}" if work.student.name else "Go on with this work"
        made = button(text, "This work is mine", partial(self._keeper.work_as, work.student))
        made.setAutoDefault(True)  # so that Enter presses it
        made.setMinimumWidth(1)
        return made

    @property
    def _namesakes(self) -> list[Student]:
        return [work.student for work in self._found if work.student.name]

    def _begin_anew(self) -> None:
        detail = " ".join(self._detail.text().split())
        taken = name_key(detail) in [name_key(each.detail) for each in self._namesakes]
        if taken or (self._namesakes and not detail):
            self._complain("Type something that no other work under this name has, so that you can find yours again.")
            self._detail.setFocus()
        else:
            self._keeper.work_as(Student.beginning(self.field.text(), detail))

    def _complain(self, text: str) -> None:
        self._problem.setText(text)
        set_shown(self._problem, text)
