"""What a student has done in Practice, and which problem suits them next."""

from random import Random

import numpy as np
from msgspec import Struct, field, structs

from pac_explorer.lessons.problems.catalog import Ticket, kinds_in
from pac_explorer.lessons.problems.exercise import LEVELS, Answer, Feedback
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample

KINDS_TO_PASS = 3  # of a topic's kinds, for each level
_MOST_MISTAKES = 100


class Attempt(Struct, frozen=True, omit_defaults=True):
    """The work so far on one problem."""

    ticket: Ticket
    reply: str = ""
    rows: tuple[tuple[float, ...], ...] | None = None  # the examples, each with its label last, if they are the answer
    hints: int = 0  # how many have been asked for
    missed: bool = False  # a wrong answer has been checked
    revealed: bool = False  # the solution has been seen
    solved: bool = False

    def answering(self, answer: Answer) -> "Attempt":
        if isinstance(answer, str):
            return structs.replace(self, reply=answer)
        rows = np.column_stack([answer.X, answer.y]).astype(float)
        return structs.replace(self, rows=tuple(map(tuple, rows.tolist())))

    @property
    def answer(self) -> Answer:
        exercise = self.ticket.exercise
        if exercise.entry != "examples" or exercise.scene is None:
            return self.reply
        given = exercise.scene.examples
        if self.rows is None or any(len(row) != given.n + 1 for row in self.rows):
            return given
        rows = np.reshape(self.rows, (-1, given.n + 1))
        return Sample.checked(rows[:, :-1].astype(given.X.dtype), rows[:, -1].astype(bool))

    @property
    def is_answered(self) -> bool:
        """Whether it has an answer that can be judged."""
        scene, answer = self.ticket.exercise.scene, self.answer
        is_blank = not answer.strip() if isinstance(answer, str) else bool(scene and answer.equals(scene.examples))
        try:
            return not is_blank and bool(self.ticket.exercise.judge(answer))
        except InputError:
            return False

    @property
    def feedback(self) -> Feedback:
        return Feedback(False, "No answer.") if self.answer == "" else self.ticket.judged(self.answer)


class Mistake(Struct, frozen=True):
    """A problem that was got wrong, and what was said about the answer."""

    ticket: Ticket
    feedback: str
    revealed: bool = False  # its solution has been seen, so solving it earns nothing


class Exam(Struct, frozen=True, omit_defaults=True):
    """A mock exam. Nothing is said about its answers until it is finished."""

    attempts: tuple[Attempt, ...]
    finished: bool = False

    @property
    def score(self) -> int:
        return sum(each.feedback.right for each in self.attempts)


class Record(Struct, frozen=True, omit_defaults=True):
    """All that is kept of a student's practice."""

    solved: dict[str, tuple[int, ...]] = field(default_factory=dict)  # the levels, by the id of the kind
    mistakes: tuple[Mistake, ...] = ()  # oldest first
    attempts: dict[str, Attempt] = field(default_factory=dict)  # the latest in each topic
    topic: str = ""  # that was worked on last
    exam: Exam | None = None  # the latest

    @property
    def tickets(self) -> list[Ticket]:
        attempts = [*self.attempts.values(), *(self.exam.attempts if self.exam else ())]
        return [each.ticket for each in attempts] + [each.ticket for each in self.mistakes]

    @property
    def current(self) -> Attempt | None:
        return self.attempts.get(self.topic)

    def with_attempt(self, attempt: Attempt) -> "Record":
        topic = attempt.ticket.kind.topic
        return structs.replace(self, attempts=self.attempts | {topic: attempt}, topic=topic)

    def _has_revealed(self, ticket: Ticket) -> bool:
        return any(each.revealed for each in self.mistakes if each.ticket == ticket)

    def share_done(self, topic: str, level: int) -> float:
        kinds = kinds_in(topic)
        solved = sum(level in self.solved.get(kind.id, ()) for kind in kinds)
        return min(1.0, solved / min(len(kinds), KINDS_TO_PASS))

    def level_in(self, topic: str, least: int = 1) -> int:
        """The first from there on that is not yet passed."""
        return next((level for level in LEVELS[least - 1 :] if self.share_done(topic, level) < 1), least)

    def next_in(self, topic: str, level: int, random: Random, after: str = "") -> Ticket:
        """Of a kind that is not yet solved at this level, and has been solved least at the others."""

        def priority(kind_id: str) -> tuple[bool, bool, int, float]:
            levels = self.solved.get(kind_id, ())
            return level in levels, kind_id == after, len(levels), random.random()

        return new_ticket(min((kind.id for kind in kinds_in(topic)), key=priority), level, random)

    def with_solved(self, ticket: Ticket, at_first_try: bool) -> "Record":
        levels = tuple(sorted({*self.solved.get(ticket.kind_id, ()), ticket.level}))
        record = self.without_mistake(ticket) if at_first_try else self
        if self._has_revealed(ticket):
            return record
        return structs.replace(record, solved=self.solved | {ticket.kind_id: levels})

    def with_mistake(self, ticket: Ticket, feedback: str) -> "Record":
        mistakes = (*self.without_mistake(ticket).mistakes, Mistake(ticket, feedback, self._has_revealed(ticket)))
        return structs.replace(self, mistakes=mistakes[-_MOST_MISTAKES:])

    def with_revealed(self, ticket: Ticket) -> "Record":
        said = next((each.feedback for each in self.mistakes if each.ticket == ticket), "You asked for the solution.")
        mistakes = (*self.without_mistake(ticket).mistakes, Mistake(ticket, said, revealed=True))
        return structs.replace(self, mistakes=mistakes[-_MOST_MISTAKES:])

    def without_mistake(self, ticket: Ticket) -> "Record":
        return structs.replace(self, mistakes=tuple(each for each in self.mistakes if each.ticket != ticket))

    def with_exam_attempt(self, attempt: Attempt) -> "Record":
        if self.exam is None or self.exam.finished:
            return self
        attempts = (attempt if each.ticket == attempt.ticket else each for each in self.exam.attempts)
        return structs.replace(self, exam=Exam(tuple(attempts)))

    def with_exam_finished(self) -> "Record":
        if self.exam is None or self.exam.finished:
            return self
        record = structs.replace(self, exam=Exam(self.exam.attempts, finished=True))
        for each in self.exam.attempts:
            if each.feedback.right:
                record = record.with_solved(each.ticket, at_first_try=True)
            else:
                record = record.with_mistake(each.ticket, each.feedback.in_the_end)
        return record


def new_ticket(kind_id: str, level: int, random: Random) -> Ticket:
    return Ticket(kind_id, level, random.randrange(10**6))
