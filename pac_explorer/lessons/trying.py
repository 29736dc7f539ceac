"""Trying many students' versions of a homework, before it is handed out."""

import time
from collections.abc import Iterator
from dataclasses import replace

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.marking import HandIn, Solution, marked
from pac_explorer.lessons.solving import search
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Task
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene

_LEAST_VERSIONS, _MOST_VERSIONS = 4, 200
_SECONDS_FOR_A_TASK, _SECONDS_FOR_A_SEARCH = 1.5, 3.0


class UnfairError(InputError):
    """A task that one student could not meet, or that gives them points for nothing."""

    def __init__(self, message: str, page: Page, name: str) -> None:
        super().__init__(message)
        self.page_id, self.name = page.id, name


def named(name: str) -> Student:
    """With the numbers that anybody gets who begins under this name."""
    return Student(name, id="preview")


def try_versions(lesson: Lesson) -> list[UnfairError]:
    """Raises an UnfairError for a certain fault. Returns those that are only suspected."""
    doubts = []
    for place, (page, task) in enumerate(lesson.tasks):
        heartbeat(place / len(lesson.tasks))
        doubts += [UnfairError(f"“{page.title}” {each}", page, "Student 1") for each in _slips(page, task)]
        if not task.problem:  # that is made with its solution
            doubts += _try_task(replace(lesson, pages=(page,)))
    return doubts


def _slips(page: Page, task: Task) -> Iterator[str]:
    """What may be meant, but seldom is."""
    if not task.joint_points and task.points not in (0, 1, task.worth):
        yield f"is worth {task.worth:g}, and not {task.points:g}: a task's own points are only for what is computed."
    elif any(not ask.points and (ask.by_hand or not task.joint_points) for ask in task.asks):
        yield "has a question that is worth no points. Give it “points” of its own."
    shown = "".join(f"{page.text} {' '.join(ask.prompt for ask in task.asks)}".split(" "))
    for ask in task.asks:
        in_the_text = f"@{ask.quantity}" if ask.quantity else f"@{{{ask.formula}}}".replace(" ", "")
        if (ask.quantity or ask.formula) and in_the_text in shown:
            yield "shows, in its own text, the very number that it asks for."
    formulas = " ".join(ask.formula for ask in task.asks)
    for name, sign in (("epsilon", "ε"), ("delta", "δ")) if "goal" in task.varies else ():
        is_needed = f"@{name}" in formulas or any(name in quantity.inputs for quantity in task.quantities)
        if is_needed and f"@{name}" not in shown and "goal" in page.scene.view.hidden:
            yield f"has an answer that depends on {sign}, which differs by student. Write @{name} in its text."


def _try_task(lesson: Lesson) -> list[UnfairError]:
    end, doubts = time.monotonic() + _SECONDS_FOR_A_TASK, list[UnfairError]()
    solved: Scene | None = None
    for number in range(1, _MOST_VERSIONS + 1 if lesson.varies else 2):
        heartbeat()
        student = named(f"Student {number}")
        ((page, task),) = student_version(lesson, student).tasks
        which = f"“{page.title}”" + f", in the version for the name “{student.name}”," * lesson.varies
        fault = _fault_at_the_start(lesson, student, page)
        if fault:
            raise UnfairError(f"{which} {fault}", page, student.name)
        if task.on_scene and not doubts:
            found = search(task, page.scene, _SECONDS_FOR_A_SEARCH, solved)
            solved = found.scene
            if found.obstacle:
                raise UnfairError(f"{which} cannot be met. {found.obstacle}", page, student.name)
            if solved is None:
                doubts.append(
                    UnfairError(f"{which} may be impossible: a search found no way to meet it.", page, student.name)
                )
                end += _SECONDS_FOR_A_SEARCH
        if number >= _LEAST_VERSIONS and time.monotonic() > end:
            break
    return doubts


def _fault_at_the_start(lesson: Lesson, student: Student, page: Page) -> str:
    assert page.task
    blank = HandIn(student, lesson.title, "", {page.task.id: Solution(page.scene)})
    (mark,) = marked("", blank, lesson, Work()).tasks
    for part in mark.parts:
        if part.computed:
            return f"earns points before the student does anything. {' '.join(check.reason for check in part.checks)}"
        for answer in part.answers:
            if answer.ask.kind == "number" and not answer.found.truth:
                return f"asks for a number that cannot be worked out. {answer.found.remark}"
    return ""
