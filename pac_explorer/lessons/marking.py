"""Marking one student's work. All but their name, their scenes and their replies comes from the teacher's lesson."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.conditions import ConditionResult
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.reading import worded
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Replies, Task, reply_checks, scene_asked_about, scene_checks
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene
from pac_explorer.views.text import Paragraph

Scores = Mapping[str, float]  # the teacher's, for written answers, by their keys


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
class Written:
    """An answer that the teacher scores by hand."""

    prompt: str
    text: str
    points: float
    key: str  # a new text needs a new score
    attached: bool = False  # the text holds a file
    shared_key: str = ""  # without the platform's id, as version 2.0 or a folder without ids has it scored

    def score(self, scores: Scores) -> float | None:
        if not self.text.strip() or not self.points:
            return 0
        given = scores.get(self.key, scores.get(self.shared_key))
        return None if given is None else min(given, self.points)


@dataclass(frozen=True)
class TaskMark:
    """How one student did on one task."""

    page: Page  # the student's own version
    task: Task
    checks: tuple[ConditionResult, ...]
    written: tuple[Written, ...] = ()

    @property
    def met(self) -> bool:
        return all(check.met for check in self.checks)

    def score(self, scores: Scores) -> float:
        computed = self.task.computed_points if self.met else 0
        return computed + math.fsum(each.score(scores) or 0 for each in self.written)

    def unread(self, scores: Scores) -> int:
        return sum(each.score(scores) is None for each in self.written)


@dataclass(frozen=True)
class Marked:
    """A hand-in that has been marked: one student's result on each task."""

    file: str
    hand_in: HandIn
    tasks: tuple[TaskMark, ...]
    platform_id: str | None = None
    flags: tuple[str, ...] = ()  # what the teacher should look into

    @property
    def name(self) -> str:
        return self.hand_in.student.full_name

    @property
    def worth(self) -> float:
        return math.fsum(mark.task.worth for mark in self.tasks)

    def task(self, task_id: str) -> TaskMark | None:
        """The mark for one task, or None if the student was not given it."""
        return next((mark for mark in self.tasks if mark.task.id == task_id), None)

    def score(self, scores: Scores) -> float:
        return math.fsum(task.score(scores) for task in self.tasks)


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


def require_answerable(lesson: Lesson, work: Work) -> None:
    """Before it is handed out: the computed answers exist, at least in a few students' versions."""
    for name in "1234":
        for page, task in student_version(lesson, Student(name)).tasks:
            for ask in task.asks:
                if ask.kind != "number":
                    continue
                found = compared(ask, "", page.scene, work)
                if not found.truth:
                    raise InputError(f"The answer to “{page.title}” cannot be worked out. {found.remark}")


def already_met(lesson: Lesson, work: Work) -> list[str]:
    """The tasks whose scene, as it is set, leaves nothing to do."""
    return [
        page.title
        for page, task in lesson.tasks
        if task.on_scene and all(check and check.met for check in scene_checks(task, page.scene, page.scene, work))
    ]


def marked(file: str, hand_in: HandIn, lesson: Lesson, work: Work, owner: str = "") -> Marked:
    """Marks a hand-in against the lesson's own tasks. `owner` tells it from any copy of the same work."""
    tasks = student_version(lesson, hand_in.student).tasks
    return Marked(file, hand_in, tuple(_task_marked(page, task, hand_in, work, owner) for page, task in tasks))


def _task_marked(page: Page, task: Task, hand_in: HandIn, work: Work, owner: str) -> TaskMark:
    solution = hand_in.solutions.get(task.id)
    if solution is None:
        return TaskMark(page, task, (ConditionResult(False, "The hand-in does not hold this task."),))
    checks = [check for check in scene_checks(task, solution.scene, page.scene, work) if check]
    about = scene_asked_about(task, solution.scene, page.scene)
    whose = hand_in.student.id or hand_in.student.seed
    replies = task.in_order(solution.replies)
    verdicts = reply_checks(task, solution.replies, page.scene, work)
    written = []
    for ask, key, reply, check in zip(task.asks, task.ask_keys, replies, verdicts, strict=True):
        if ask.by_hand:
            own_key, shared_key = (_score_key(each, task.id, key, reply) for each in (whose + owner, whose))
            written.append(
                Written(
                    Paragraph.of(worded(page, ask.prompt, Work())).text,
                    reply,
                    ask.points,
                    own_key,
                    ask.kind == "file",
                    shared_key,
                )
            )
        elif check is None:
            checks.append(ConditionResult(False, "The right answer cannot be worked out in this student's version."))
        elif about and ask.quantity:
            checks.append(ConditionResult(check.met, f"{check.reason} The question is about {about}."))
        else:
            checks.append(check)
    return TaskMark(page, task, tuple(checks), tuple(written))


def _score_key(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]
