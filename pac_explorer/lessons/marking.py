"""Marking one student's work. All but their name, their scenes and their replies comes from the teacher's lesson."""

import hashlib
import math
from dataclasses import dataclass, field

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, Comparison, compared
from pac_explorer.lessons.conditions import ConditionResult
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.scores import Note, Scores
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Replies, Task, check_of, scene_asked_about, scene_checks
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.classes.syntax import concept_text
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene


@dataclass(frozen=True)
class Solution:
    """A student's scene and replies for one task."""

    scene: Scene
    replies: Replies = field(default_factory=dict)
    # These let the student go on at another computer after a correction. Marking trusts neither.
    wording: str = ""  # a fingerprint of the task
    start: Scene | None = None


@dataclass(frozen=True)
class HandIn:
    """All that one student hands in for one homework."""

    student: Student
    lesson: str  # its title
    time: str
    solutions: dict[str, Solution]  # by the id of the task
    lesson_id: str = ""  # empty in a hand-in of version 2.0, like the next
    edition: str = ""  # the id of the one that the student was given


@dataclass(frozen=True)
class Answer:
    """A student's reply to one ask, beside the truth."""

    ask: Ask
    reply: str
    found: Comparison
    check: ConditionResult | None  # None if the teacher scores it


@dataclass(frozen=True)
class PartMark:
    """What earns points together: a written answer, a condition with points of its own, or all the other conditions."""

    id: str  # within its task; empty for all the others
    points: float
    computed: float | None  # None if the teacher scores it
    key: str  # new work needs a new score
    shared_key: str  # without the platform's id, as version 2.0 or a folder without ids has it scored
    on_scene: tuple[ConditionResult, ...] = ()
    answers: tuple[Answer, ...] = ()

    @property
    def checks(self) -> tuple[ConditionResult, ...]:
        return *self.on_scene, *(answer.check for answer in self.answers if answer.check)

    def note(self, scores: Scores) -> Note:
        return scores.notes.get(self.key) or scores.notes.get(self.shared_key) or Note()

    def comments(self, scores: Scores) -> list[str]:
        """Under a typed score the rubric's points do not count, and would not add up to it."""
        note = self.note(scores)
        items = (item.with_its_points if note.score is None else item.text for item in scores.items_in(note))
        return [*items, *filter(None, [note.comment])]

    def score(self, scores: Scores) -> float | None:
        """None while it waits for the teacher."""
        note = self.note(scores)
        if note.score is not None:
            return note.score_out_of(self.points)
        changes = [item.points for item in scores.items_in(note) if item.points] if note.items else []
        if changes:
            start = self.points if max(changes) < 0 else 0
            total = math.fsum([start if self.computed is None else self.computed, *changes])
            return min(max(total, 0), self.points)
        if self.computed is None and not (self.points and self.answers[0].reply.strip()):
            return 0
        return self.computed


@dataclass(frozen=True)
class TaskMark:
    """How one student did on one task."""

    page: Page  # the student's own version
    task: Task
    parts: tuple[PartMark, ...]

    @property
    def checks(self) -> tuple[ConditionResult, ...]:
        return tuple(check for part in self.parts for check in part.checks)

    @property
    def written(self) -> tuple[PartMark, ...]:
        return tuple(part for part in self.parts if part.computed is None)

    @property
    def met(self) -> bool:
        return all(check.met for check in self.checks)

    def score(self, scores: Scores) -> float:
        return math.fsum(part.score(scores) or 0 for part in self.parts)

    def comments(self, scores: Scores) -> list[str]:
        return [text for part in self.parts for text in part.comments(scores)]

    def unread(self, scores: Scores) -> int:
        return sum(part.score(scores) is None for part in self.written)


@dataclass(frozen=True)
class Marked:
    """A hand-in that has been marked: one student's result on each task."""

    file: str
    hand_in: HandIn
    tasks: tuple[TaskMark, ...]
    platform_id: str | None = None
    flags: tuple[str, ...] = ()  # what the teacher should look into
    feedback_path: str = ""  # in a zip that is laid out for their platform

    @property
    def name(self) -> str:
        return self.hand_in.student.full_name

    @property
    def name_and_id(self) -> str:
        return f"{self.name}, {self.platform_id}" if self.platform_id else self.name

    @property
    def worth(self) -> float:
        return math.fsum(mark.task.worth for mark in self.tasks)

    def task(self, task_id: str) -> TaskMark | None:
        """The mark for one task, or None if the student was not given it."""
        return next((mark for mark in self.tasks if mark.task.id == task_id), None)

    def score(self, scores: Scores) -> float:
        return math.fsum(task.score(scores) for task in self.tasks)

    def unread(self, scores: Scores) -> int:
        return sum(task.unread(scores) for task in self.tasks)


def require_readable_tasks(lesson: Lesson) -> None:
    for problem in lesson.problems:
        if problem.spoils_marks:
            raise InputError(f"A task of this lesson has a mistake that must be mended first. {problem}")


def require_markable(lesson: Lesson) -> None:
    """Faults of the lesson are found before they cost any student a point."""
    if lesson.handout:
        raise InputError("This is the copy that was handed out, which has no answers. Mark with your own lesson.")
    require_readable_tasks(lesson)
    if not lesson.tasks:
        raise InputError("This lesson has no tasks.")
    for page, task in lesson.tasks:
        for ask in task.asks:
            if not ask.by_hand and not ask.knows_truth:
                raise InputError(f"The task “{page.title}” asks for a {ask.kind}, but does not say which is right.")


def marked(file: str, hand_in: HandIn, lesson: Lesson, work: Work, owner: str = "") -> Marked:
    """Marks a hand-in against the lesson's own tasks. `owner` tells it from any copy of the same work."""
    tasks = student_version(lesson, hand_in.student).tasks
    return Marked(file, hand_in, tuple(_task_marked(page, task, hand_in, work, owner) for page, task in tasks))


def _task_marked(page: Page, task: Task, hand_in: HandIn, work: Work, owner: str) -> TaskMark:
    whose, solution = hand_in.student.id or hand_in.student.seed, hand_in.solutions.get(task.id)

    def keys(part_id: str, *given: str) -> tuple[str, str]:
        return _score_key(whose + owner, task.id, part_id, *given), _score_key(whose, task.id, part_id, *given)

    if solution is None:
        missing = ConditionResult(False, "The hand-in does not hold this task.")
        return TaskMark(page, task, (PartMark("", task.worth, 0, *keys(""), (missing,)),))
    checks = [check for check in scene_checks(task, solution.scene, page.scene, work) if check]
    checks *= len(task.on_scene) if len(checks) == 1 else 1  # a scene that is not admitted fails them all
    answers = _answers(task, solution, page.scene, work)

    def part(part_id: str, points: float, own: list[ConditionResult], asked: list[Answer]) -> PartMark:
        given = [_digest(solution.scene)] * bool(own) + [each.reply for each in asked]
        is_met = all(check.met for check in (*own, *(each.check for each in asked)) if check)
        computed = None if asked and asked[0].ask.by_hand else points * is_met
        return PartMark(part_id, points, computed, *keys(part_id, *given), tuple(dict.fromkeys(own)), tuple(asked))

    on_scene = list(zip(task.on_scene, checks, strict=True))
    rules = [check for condition, check in on_scene if not condition.points]
    together = [each for each in answers if not (each.ask.points or each.ask.by_hand)]
    parts = [part("", task.joint_points, rules, together)] if rules or together else []
    broken = [check for check in rules if not check.met]  # they hold for every condition on the scene
    for place, (condition, check) in enumerate(on_scene):
        if condition.points:
            parts.append(part(f"condition {place}", condition.points, [check, *broken], []))
    for key, answer in zip(task.ask_keys, answers, strict=True):
        if answer.ask.points or answer.ask.by_hand:
            parts.append(part(key, answer.ask.points, [], [answer]))
    return TaskMark(page, task, tuple(parts))


def _answers(task: Task, solution: Solution, start: Scene, work: Work) -> list[Answer]:
    about, answers = scene_asked_about(task, solution.scene, start), []
    for place, (ask, reply) in enumerate(zip(task.asks, task.in_order(solution.replies), strict=True)):
        found = compared(ask, reply, start, work, f"reply-{place}")
        check = check_of(ask, reply, found)
        if check is None and not ask.by_hand:
            check = ConditionResult(False, "The right answer cannot be worked out in this student's version.")
        elif check and about and (ask.quantity or ask.formula):
            check = ConditionResult(check.met, f"{check.reason} The question is about {about}.")
        answers.append(Answer(ask, reply, found, check))
    return answers


def _digest(scene: Scene) -> str:
    """Of all in a scene that a student can change for a task. Stored scores depend on it."""
    target = concept_text(scene.target, scene.names) if scene.target else ""
    settings = scene.m, scene.seed, scene.noise, scene.spec.class_id, scene.spec.k, scene.distribution.write(), target
    examples = scene.examples.X.astype("<f8").tobytes() + scene.examples.y.tobytes()
    return _score_key(*map(str, settings), hashlib.sha256(examples).hexdigest())


def _score_key(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]
