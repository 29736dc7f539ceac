"""Practice as it goes on: the problem on show, checking an answer, and the mock exam."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import Protocol

from msgspec import structs

from pac_explorer.lessons.asks import PROBLEM
from pac_explorer.lessons.document import Document, Place
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.posing import lesson_of
from pac_explorer.lessons.practice.record import Attempt, Exam, Record, new_ticket
from pac_explorer.lessons.problems.catalog import Ticket, tickets_for
from pac_explorer.lessons.problems.exercise import TOPICS, Answer, Feedback
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene


class Keeper(Protocol):
    """Wherever the record is kept."""

    record: Record

    def update(self, change: Callable[[Record], Record]) -> None: ...


class Screen(Enum):
    """What Practice has on show."""

    PROBLEM = auto()
    MISTAKES = auto()
    EXAM = auto()  # its start, or its results
    EXAM_PROBLEM = auto()


class Practising:
    """The document's place Practice holds one problem at a time, as a lesson of one page."""

    def __init__(self, document: Document, keeper: Keeper) -> None:
        self._document, self._keeper = document, keeper
        self._random = Random(new_id())
        self.screen = Screen.PROBLEM
        self.attempt = keeper.record.current or Attempt(self._next_in(next(iter(TOPICS))))
        self.feedback: Feedback | None = None
        self._judged: Answer | None = None  # the answer that the feedback is about
        self._is_pictured = False  # whether the picture shows the feedback
        self._is_of_the_exam = False

    @property
    def record(self) -> Record:
        return self._keeper.record

    @property
    def shows_a_problem(self) -> bool:
        return self.screen in (Screen.PROBLEM, Screen.EXAM_PROBLEM)

    @property
    def answer(self) -> Answer:
        document = self._document.seen_from(Place.PRACTICE)
        if document.lesson is None:
            return self.attempt.answer
        if self.attempt.ticket.exercise.entry == "examples":
            return document.page_scene.examples
        return document.replies.get(PROBLEM, {}).get(PROBLEM, "")

    @property
    def is_blank(self) -> bool:
        answer, scene = self.answer, self.attempt.ticket.exercise.scene
        return not answer.strip() if isinstance(answer, str) else bool(scene and answer.equals(scene.examples))

    @property
    def has_moved_on(self) -> bool:
        """Whether the feedback is about an earlier answer."""
        return self._judged != self.answer

    def resume(self) -> None:
        """Where the student left off, which is the mock exam if one is under way."""
        exam = self.record.exam
        with self._document.at_once():
            self._pose(self.attempt)
            if exam and not exam.finished:
                self.screen = Screen.EXAM

    def keep(self) -> None:
        """Stores the answer so far."""
        self.attempt = attempt = self.attempt.answering(self.answer)
        if self._is_of_the_exam:
            self._keeper.update(lambda record: record.with_exam_attempt(attempt))
        else:
            self._keeper.update(lambda record: record.with_attempt(attempt))

    def show(self, screen: Screen) -> None:
        self.keep()
        self.screen = screen
        self._document.announce()

    def open(self, attempt: Attempt, of_the_exam: bool = False) -> None:
        self.keep()
        self._pose(attempt, of_the_exam)
        self.keep()

    def _pose(self, attempt: Attempt, of_the_exam: bool = False) -> None:
        with self._document.at_once():
            self.attempt, self._is_of_the_exam = attempt, of_the_exam
            self.screen = Screen.EXAM_PROBLEM if of_the_exam else Screen.PROBLEM
            self.feedback, self._is_pictured = None, False
            self._document.open_lesson(lesson_of(attempt.ticket))
            self.enter(attempt.answer)

    def enter(self, answer: Answer) -> None:
        document = self._document
        assert document.page and document.page.task
        if isinstance(answer, str):
            document.reply(document.page.task, 0, answer)
        else:
            document.history.edit(replace(document.page_scene, examples=answer))

    def _next_in(self, topic: str) -> Ticket:
        """At the level of the topic's last problem, unless solving that has passed the level."""
        last = self.record.attempts.get(topic)
        level = last.ticket.level if last else 1
        if last is None or last.solved:
            level = self.record.level_in(topic, level)
        return self.record.next_in(topic, level, self._random)

    def choose_topic(self, topic: str) -> None:
        """Work that has begun on a problem of that topic goes on."""
        self.keep()
        begun = self.record.attempts.get(topic)
        self.open(begun if begun and not (begun.solved or begun.revealed) else Attempt(self._next_in(topic)))

    def choose_kind(self, kind_id: str, level: int) -> None:
        self.open(Attempt(new_ticket(kind_id, level, self._random)))

    def another(self) -> None:
        """One more of the same kind, until that is solved."""
        kind, level = self.attempt.ticket.kind, self.attempt.ticket.level
        if self.attempt.solved:
            level = self.record.level_in(kind.topic, level)
            self.open(Attempt(self.record.next_in(kind.topic, level, self._random, after=kind.id)))
        else:
            self.choose_kind(kind.id, level)

    def check(self) -> None:
        """An answer that cannot be read gets its reason, and counts as no mistake."""
        ticket, before = self.attempt.ticket, self.attempt
        with self._document.at_once():
            try:
                feedback = ticket.exercise.judge(self.answer)
            except InputError as error:
                self._tell(Feedback(False, "That cannot be checked yet.", str(error)))
                return
            self._tell(feedback)
            if before.revealed or before.solved:
                return
            self.attempt = structs.replace(before, solved=feedback.right, missed=before.missed or not feedback.right)
            if feedback.right:
                self._keeper.update(lambda record: record.with_solved(ticket, at_first_try=not before.missed))
            else:
                self._keeper.update(lambda record: record.with_mistake(ticket, feedback.text))
            self.keep()

    def _tell(self, feedback: Feedback) -> None:
        self._clear_picture()
        if feedback.shown:
            view = self._document.page_scene.view
            self._picture(feedback.shown.showing(prediction=view.prediction, window=view.window))
        self.feedback, self._judged, self._is_pictured = feedback, self.answer, feedback.shown is not None

    def follow_answer(self) -> None:
        """The picture of a reason goes as soon as the answer changes, or it would give away the next verdict."""
        if self.feedback and self.has_moved_on:
            self.feedback = None if self.feedback.right else self.feedback
            self._clear_picture()

    def _clear_picture(self) -> None:
        page, scene = self._document.page, self._document.page_scene
        assert page
        if self._is_pictured:
            self._is_pictured = False
            view = replace(scene.view, hidden=page.scene.view.hidden, probe=None)
            self._picture(replace(page.scene if isinstance(self.answer, str) else scene, view=view))

    def _picture(self, scene: Scene) -> None:
        """Only where the examples are the answer is there anything for Undo to bring back."""
        if isinstance(self.answer, str):
            self._document.history.reset(Scenes.of(scene))
        else:
            self._document.history.edit(scene)

    def next_hint(self) -> None:
        self.attempt = structs.replace(self.attempt, hints=self.attempt.hints + 1)
        self._document.announce()

    def reveal(self) -> None:
        """An answer that belongs in the picture is put there. A problem that was given up is one to retry."""
        ticket, before = self.attempt.ticket, self.attempt
        with self._document.at_once():
            self.attempt = structs.replace(before, revealed=True)
            if not before.solved:
                self._keeper.update(lambda record: record.with_revealed(ticket))
            if not before.solved and ticket.exercise.entry not in ("number", "words"):
                self._clear_picture()
                self.enter(ticket.exercise.answer)
                self.feedback = None
            self.keep()

    def forget_mistake(self, ticket: Ticket) -> None:
        self._keeper.update(lambda record: record.without_mistake(ticket))
        self._document.announce()

    def start_exam(self) -> None:
        tickets = tickets_for(list(TOPICS), len(TOPICS), self._random.randrange(10**6))
        exam = Exam(tuple(map(Attempt, tickets)))
        self._keeper.update(lambda record: structs.replace(record, exam=exam))
        self.open_exam_problem(0)

    @property
    def place_in_exam(self) -> int:
        tickets = [each.ticket for each in self.record.exam.attempts] if self.record.exam else []
        return tickets.index(self.attempt.ticket) if self.attempt.ticket in tickets else 0

    def open_exam_problem(self, place: int) -> None:
        """After the exam, it opens with its feedback, and can be tried again."""
        self.keep()
        exam = self.record.exam
        assert exam
        attempt = exam.attempts[place]
        if not exam.finished:
            self.open(attempt, of_the_exam=True)
            return
        feedback = attempt.feedback
        with self._document.at_once():
            self.open(structs.replace(attempt, solved=feedback.right, missed=not feedback.right))
            self._tell(feedback)

    def finish_exam(self) -> None:
        self.keep()
        self._keeper.update(Record.with_exam_finished)
        self.show(Screen.EXAM)
