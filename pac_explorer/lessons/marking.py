"""Marking one student's work. All but their name, their scenes and their replies comes from the teacher's lesson."""

import hashlib
import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.conditions import Check
from pac_explorer.lessons.goals import Goal, Replies, reply_checks, scene_checks
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.versions import name_key, own_version
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene

Scores = Mapping[str, float]  # the teacher's, for written answers, by their keys


@dataclass(frozen=True)
class Solution:
    scene: Scene
    replies: Replies = field(default_factory=dict)


@dataclass(frozen=True)
class HandIn:
    student: str
    lesson: str
    time: str
    solutions: dict[str, Solution]  # by the id of the goal


@dataclass(frozen=True)
class Written:
    prompt: str
    text: str
    points: float
    key: str  # a new text needs a new score
    attached: bool = False  # the text holds a file

    def score(self, scores: Scores) -> float | None:
        if not self.text.strip() or not self.points:
            return 0
        return min(scores[self.key], self.points) if self.key in scores else None


@dataclass(frozen=True)
class TaskMark:
    page: Page  # the student's own version
    goal: Goal
    checks: tuple[Check, ...]
    written: tuple[Written, ...] = ()

    @property
    def met(self) -> bool:
        return all(check.met for check in self.checks)

    def score(self, scores: Scores) -> float:
        return self.goal.computed_points * self.met + math.fsum(each.score(scores) or 0 for each in self.written)

    def unread(self, scores: Scores) -> int:
        return sum(each.score(scores) is None for each in self.written)


@dataclass(frozen=True)
class Marked:
    file: str
    hand_in: HandIn
    tasks: tuple[TaskMark, ...]

    def score(self, scores: Scores) -> float:
        return math.fsum(task.score(scores) for task in self.tasks)


def require_markable(lesson: Lesson) -> None:
    """Faults of the lesson are found before they cost any student a point."""
    if lesson.handout:
        raise InputError("This is the copy that was handed out, which has no answers. Mark with your own lesson.")
    if not lesson.tasks:
        raise InputError("This lesson has no tasks.")
    for page, goal in lesson.tasks:
        for ask in goal.asks:
            if not ask.by_hand and not ask.knows_truth:
                raise InputError(f"The task “{page.title}” asks for a {ask.kind}, but does not say which is right.")


def require_answerable(lesson: Lesson, work: Work) -> None:
    """Before it is handed out: the computed answers exist, at least in a few students' versions."""
    for student in "1234":
        for page, goal in own_version(lesson, student).tasks:
            for ask in goal.asks:
                if ask.kind == "number" and not (found := compared(ask, "", page.scene, work)).truth:
                    raise InputError(f"The answer to “{page.title}” cannot be worked out. {found.remark}")


def already_met(lesson: Lesson, work: Work) -> list[str]:
    """The tasks whose scene, as it is set, leaves nothing to do."""
    return [
        page.title
        for page, goal in lesson.tasks
        if goal.on_scene and all(check and check.met for check in scene_checks(goal, page.scene, page.scene, work))
    ]


def require_belonging(hand_in: HandIn, lesson: Lesson) -> None:
    if name_key(hand_in.lesson) != name_key(lesson.title):
        raise InputError(f"It answers another lesson, “{hand_in.lesson[:80]}”.")
    if not any(goal.id in hand_in.solutions for _, goal in lesson.tasks):
        raise InputError("It answers another lesson of the same title: none of its tasks is in this one.")


def marked(file: str, hand_in: HandIn, lesson: Lesson, work: Work) -> Marked:
    tasks = own_version(lesson, hand_in.student).tasks
    return Marked(file, hand_in, tuple(_task_marked(page, goal, hand_in, work) for page, goal in tasks))


def _task_marked(page: Page, goal: Goal, hand_in: HandIn, work: Work) -> TaskMark:
    if (solution := hand_in.solutions.get(goal.id)) is None:
        return TaskMark(page, goal, (Check(False, "The hand-in does not hold this task."),))
    checks, written = [*filter(None, scene_checks(goal, solution.scene, page.scene, work))], []
    replies = zip(
        goal.asks, goal.in_order(solution.replies), reply_checks(goal, solution.replies, page.scene, work), strict=True
    )
    for place, (ask, reply, check) in zip(goal.ask_keys, replies, strict=True):
        if ask.by_hand:
            key = hashlib.sha256(f"{name_key(hand_in.student)}\n{goal.id}\n{place}\n{reply}".encode()).hexdigest()
            written.append(Written(page.worded(ask.prompt), reply, ask.points, key[:24], ask.kind == "file"))
        else:
            checks.append(check or Check(False, "The right answer cannot be worked out in this student's version."))
    return TaskMark(page, goal, tuple(checks), tuple(written))
