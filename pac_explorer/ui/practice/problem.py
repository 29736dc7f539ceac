"""One problem: its text, the place for the answer, and all that helps the student on."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.files.chapters import course_page
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.practice.practising import Practising, Screen
from pac_explorer.lessons.problems.catalog import kinds_in
from pac_explorer.lessons.problems.exercise import LEVELS, TOPICS
from pac_explorer.lessons.reading import worded
from pac_explorer.markup.blocks import Blocks, Text
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import HOW_TO_POINT
from pac_explorer.ui.widgets.actions import new_menu
from pac_explorer.ui.widgets.basics import button, label, lay_out, literal, row, scrolling, set_shown, set_state
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run

_MARGIN = 22
_HOW_TO_ADD = {
    True: "Click the table, and type a row of bits. Enter shows the prediction, and + or − gives the label.",
    False: "A click in the picture adds a point, and a drag moves it.",
}


class _Card(QFrame):
    """Feedback, a hint or the solution, under a heading."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._heading, self._text = label(kind="strong", wrap=True), MarkdownView(session, "question")
        self._heading.setIndent(3)
        lay_out(self, self._heading, self._text, gap=2, margins=(12, 10, 12, 8))

    def display(self, heading: str, blocks: Blocks, room: int, state: str = "") -> None:
        self._heading.setText(heading)
        set_state(self._heading, "state", state)
        set_state(self, "state", state)
        if set_shown(self._text, blocks):
            self._text.write(blocks, room - 26)


class ProblemColumn(QWidget):
    """In a mock exam it has no feedback, hints or solution, and leads from one problem to the next."""

    def __init__(self, session: Session, practising: Practising) -> None:
        super().__init__()
        self._session, self._practising = session, practising
        self._which = button("Kind and level", "Choose another kind of problem, or a level.", self._offer, "caption")
        self._number = label()
        self._title, self._how = label(kind="title", wrap=True), label(wrap=True)
        for each in (self._number, self._title, self._how):
            each.setIndent(3)
        self._prompt = MarkdownView(session, "reading")
        self._entry = ReplyEntry(session)
        self._entry.changed.connect(practising.enter)
        self._entry.confirmed.connect(self._confirm)
        self._feedback, self._solution = _Card(session), _Card(session)
        self._hints = _Card(session), _Card(session)
        self._link = button("Read about this in the course", "", self._read, "link")
        asked = row(self._which, self._number, None), self._title, self._prompt, self._how, self._entry
        helping = self._feedback, *self._hints, self._solution, row(self._link, None)
        self._area = scrolling(lay_out(QWidget(), *asked, *helping, None, gap=8, margins=(_MARGIN, 16, _MARGIN, 8)))
        self._area.verticalScrollBar().rangeChanged.connect(self._follow_news)
        self._hint = button("Hint", "There are two, which come one at a time.", practising.next_hint)
        self._reveal = button("Solution", "See the problem worked out.", practising.reveal)
        self._another = button("Another problem", "", practising.another)
        self._check = button("Check", "See whether your answer is right.", self._confirm, "main")
        self._back = button("Back", "The problem before", partial(self._turn, -1))
        self._overview = button(
            "All problems", "See what is answered, and finish.", partial(practising.show, Screen.EXAM)
        )
        self._next = button("Next", "Go on", partial(self._turn, 1), "main")
        self._of_practice = Flow(self._hint, self._reveal, self._another, gap=6)
        self._of_exam = Flow(self._back, self._overview, gap=6)
        ways = self._of_practice, self._of_exam, self._check, self._next
        self._ways = lay_out(QWidget(), *ways, across=True, gap=6, margins=(_MARGIN, 6, _MARGIN, 14))
        for place in (0, 1):
            self._ways.layout().setStretch(place, 1)  # type: ignore[union-attr]
        lay_out(self, self._area, self._ways, gap=0)
        self._history: object = None
        self._news: tuple[object, ...] = ()
        self._newest: QWidget | None = None

    @property
    def _in_exam(self) -> bool:
        return self._practising.screen is Screen.EXAM_PROBLEM

    def _confirm(self) -> None:
        practising = self._practising
        if practising.is_blank or not self._entry.is_readable():
            return
        if self._in_exam:
            if practising.attempt.ticket.exercise.entry != "choice":
                self._turn(1)
            return
        practising.check()
        if practising.feedback and practising.feedback.right:
            self._another.setFocus()

    def _turn(self, by: int) -> None:
        if not self._entry.is_readable():
            return
        practising = self._practising
        place, exam = practising.place_in_exam + by, practising.record.exam
        if exam and 0 <= place < len(exam.attempts):
            practising.open_exam_problem(place)
        else:
            practising.show(Screen.EXAM)

    def _read(self) -> None:
        self._session.course_page_wanted.emit(*course_page(*self._practising.attempt.ticket.page))

    def _offer(self) -> None:
        ticket, menu = self._practising.attempt.ticket, new_menu(self._which)
        levels = [(f"Level {level}", ticket.kind_id, level) for level in LEVELS]
        kinds = [(kind.name, kind.id, ticket.level) for kind in kinds_in(ticket.kind.topic)]
        for choices in (levels, kinds):
            for name, kind_id, level in choices:
                action = menu.addAction(literal(name))
                action.setCheckable(True)
                action.setChecked((kind_id, level) == (ticket.kind_id, ticket.level))
                if not action.isChecked():
                    action.triggered.connect(partial(self._choose, kind_id, level))
            menu.addSeparator()
        menu.popup(self._which.mapToGlobal(self._which.rect().bottomLeft()))

    def _choose(self, kind_id: str, level: int, checked: bool = False) -> None:
        self._practising.choose_kind(kind_id, level)

    def display(self, run: Run, page: Page, width: int) -> None:
        assert page.task
        practising, room = self._practising, width - 2 * _MARGIN - 10
        attempt, feedback = practising.attempt, practising.feedback
        exercise, words = attempt.ticket.exercise, partial(worded, page, work=run.work, symbols=run.symbols)
        self._title.setText(exercise.title)
        self._prompt.write(words(exercise.prompt), room)
        how = _HOW_TO_ADD[page.scene.bits] if exercise.entry == "examples" else ""
        if exercise.entry in HOW_TO_POINT:
            how = f"{HOW_TO_POINT[exercise.entry]}."
        if set_shown(self._how, how):
            self._how.setText(how)
        if set_shown(self._entry, page.task.asks):
            self._entry.display(page.task.asks[0], page, str(practising.answer), open=True)
        if set_shown(self._feedback, feedback) and feedback:
            reason = (Text((feedback.reason,)),) if feedback.reason else ()
            if practising.has_moved_on:
                self._feedback.display("About your last answer", (Text((feedback.in_the_end,)),), room)
            else:
                self._feedback.display(feedback.headline, reason, room, "right" if feedback.right else "wrong")
        for number, (card, hint) in enumerate(zip(self._hints, exercise.hints, strict=True), 1):
            if set_shown(card, number <= attempt.hints and not attempt.revealed):
                card.display(f"Hint {number} of {len(exercise.hints)}", words(hint), room)
        if set_shown(self._solution, attempt.revealed):
            self._solution.display("Solution", words(exercise.solution), room)
        self._show_ways()
        self._follow_problem()

    def _show_ways(self) -> None:
        practising, in_exam = self._practising, self._in_exam
        attempt, exam = practising.attempt, practising.record.exam
        ticket, is_over = attempt.ticket, attempt.solved or attempt.revealed
        self._which.setText(f"{TOPICS[ticket.kind.topic]} · level {ticket.level} of {len(LEVELS)}  ▾")
        self._number.setText(
            f"Mock exam · problem {practising.place_in_exam + 1} of {len(exam.attempts) if exam else 0}"
        )
        for part in (self._which, self._link, self._of_practice, self._check):
            set_shown(part, not in_exam)
        for each in (self._number, self._of_exam, self._next):
            set_shown(each, in_exam)
        self._back.setEnabled(practising.place_in_exam > 0)
        self._hint.setEnabled(attempt.hints < len(self._hints) and not is_over)
        self._reveal.setEnabled(not attempt.revealed)
        self._check.setEnabled(not practising.is_blank)
        set_state(self._check, "kind", "" if is_over else "main")
        set_state(self._another, "kind", "main" if is_over else "")
        self._another.setAutoDefault(is_over)  # so that Enter presses it

    def _follow_problem(self) -> None:
        """A new problem is read from its top, and a new card is scrolled to."""
        practising, history = self._practising, self._session.document.history
        attempt = practising.attempt
        news = (id(practising.feedback), attempt.hints >= 1, attempt.hints >= 2, attempt.revealed)
        if history is not self._history:
            self._history, self._newest = history, None
            self._area.verticalScrollBar().setValue(0)
            self.take_keys()
        elif news != self._news:
            cards = self._feedback, *self._hints, self._solution
            self._newest = [card for card, new, old in zip(cards, news, self._news, strict=True) if new != old][-1]
            self._follow_news()
        self._news = news

    def _follow_news(self) -> None:
        if self._newest and self._newest.isVisible():
            self._area.widget().layout().activate()  # type: ignore[union-attr]
            end = self._newest.geometry().bottom() + 8 - self._area.viewport().height()
            bar = self._area.verticalScrollBar()
            bar.setValue(min(max(bar.value(), end), self._newest.y() - 8))

    def take_keys(self) -> None:
        if self._entry.isVisibleTo(self):
            self._entry.take_keys()
        else:
            self._session.actions["focus"].trigger()
