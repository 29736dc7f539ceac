"""The list of past mistakes, and the mock exam's start, overview and results."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from pac_explorer.lessons.practice.practising import Practising, Screen
from pac_explorer.lessons.practice.record import Attempt, Exam
from pac_explorer.lessons.problems.catalog import Ticket
from pac_explorer.lessons.problems.exercise import TOPICS
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, row, scrolling

_ABOUT_MISTAKES = "A problem leaves this list once you solve it at the first try."
_NO_MISTAKES = "There is nothing to retry. A problem that you get wrong comes here."
_ABOUT_THE_EXAM = (
    f"A mock exam has {len(TOPICS)} problems, one from each topic, and they get harder as it goes. There are no "
    "hints, and nothing is said about your answers until you finish. You may use a calculator and the formula sheet, "
    "and you can stop and come back."
)


def _entry(title: str, ticket: Ticket, remark: str, *buttons: QPushButton, state: str = "") -> QFrame:
    heading = label(title, "strong", wrap=True)
    heading.setProperty("state", state)
    about = label(f"{TOPICS[ticket.kind.topic]} · level {ticket.level}")
    words = column(heading, about, *([label(remark, "", wrap=True)] if remark else []), gap=2)
    card = lay_out(QFrame(), words, *buttons, across=True, gap=8, margins=(14, 8, 12, 8))
    card.layout().setStretch(0, 1)  # type: ignore[union-attr]
    card.setObjectName("card")
    return card


class ReviewColumn(QWidget):
    """It is built anew whenever what it lists has changed."""

    def __init__(self, practising: Practising) -> None:
        super().__init__()
        self._practising = practising
        self._listed: object = None
        self._content = QWidget()
        self._holder = column(self._content)
        self._area = scrolling(self._holder)
        lay_out(self, self._area)

    def display(self) -> None:
        screen, record = self._practising.screen, self._practising.record
        listed = screen, record.mistakes if screen is Screen.MISTAKES else record.exam
        if listed == self._listed:
            return
        self._listed = listed
        title, parts = "Mock exam", self._exam(record.exam) if screen is Screen.EXAM else self._mistakes()
        if screen is Screen.MISTAKES:
            title = "My mistakes"
        self._content.hide()
        self._content.deleteLater()
        self._content = lay_out(QWidget(), label(title, "title"), *parts, None, gap=8, margins=(25, 22, 25, 16))
        self._holder.layout().addWidget(self._content)  # type: ignore[union-attr]

    def _mistakes(self) -> list[QWidget]:
        practising = self._practising
        mistakes = practising.record.mistakes
        parts: list[QWidget] = [label(_ABOUT_MISTAKES if mistakes else _NO_MISTAKES, "", wrap=True)]
        for each in reversed(mistakes):
            retry = button("Retry", "Try the very same problem again.", partial(practising.open, Attempt(each.ticket)))
            remove = button("Remove", "Take it off the list.", partial(practising.forget_mistake, each.ticket))
            parts.append(_entry(each.ticket.kind.name, each.ticket, each.feedback, retry, remove))
        return parts

    def _exam(self, exam: Exam | None) -> list[QWidget]:
        def main(text: str, clicked: Callable[[], object]) -> QWidget:
            return row(button(text, "", clicked, "main"), None)

        start = self._practising.start_exam
        if exam is None:
            return [label(_ABOUT_THE_EXAM, "", wrap=True), main("Start the exam", start)]
        entries = [self._exam_entry(exam, place) for place in range(len(exam.attempts))]
        if exam.finished:
            result = f"You solved {exam.score} of the {len(entries)} problems."
            missed = len(entries) - exam.score
            if missed:
                others = "The other one is" if missed == 1 else "The others are"
                result += f" {others if exam.score else 'They are'} now in My mistakes."
            return [label(result, "", wrap=True), main("Start another exam", start), *entries]
        answered = sum(each.is_answered for each in exam.attempts)
        so_far = label(f"You have answered {answered} of the {len(entries)} problems.", "", wrap=True)
        return [so_far, main("Finish the exam", partial(self._finish, len(entries) - answered)), *entries]

    def _exam_entry(self, exam: Exam, place: int) -> QFrame:
        attempt = exam.attempts[place]
        title = f"{place + 1}. {attempt.ticket.exercise.title}"
        look = button("Open", "", partial(self._practising.open_exam_problem, place))
        look.setAccessibleName(f"Open problem {place + 1}")
        if not exam.finished:
            is_typed = isinstance(attempt.answer, str) and attempt.answer.strip()
            lack = " (the answer cannot be read)" if is_typed else " (no answer yet)"
            return _entry(title + ("" if attempt.is_answered else lack), attempt.ticket, "", look)
        if attempt.feedback.right:
            return _entry(f"✓ {title}", attempt.ticket, "", look, state="right")
        return _entry(f"✗ {title}", attempt.ticket, attempt.feedback.in_the_end, look, state="wrong")

    def _finish(self, unanswered: int) -> None:
        text = (
            f"There is no answer, or none that can be read, to {counted(unanswered, 'problem')}. Finish all the same?"
        )
        if not unanswered or asking.confirm(self.window(), "Mock exam", text, "Finish"):
            self._practising.finish_exam()
