"""A task that names a kind of problem, made into a page with that problem's scene, text and condition."""

import hashlib
from dataclasses import replace

from msgspec import structs

from pac_explorer.lessons.asks import PROBLEM, Ask
from pac_explorer.lessons.conditions import Solved
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.problems.catalog import Ticket
from pac_explorer.lessons.tasks import Part, Task
from pac_explorer.markup.outline import GENERATED, Division, Prose, as_typed
from pac_explorer.scene.scene import Scene


def ticket_of(task: Task, student_seed: str = "") -> Ticket:
    """Unless the task has a seed, each student gets another problem."""
    seed = task.seed
    if seed is None:
        seed = int.from_bytes(hashlib.sha256(f"{student_seed}\n{task.id}\nproblem".encode()).digest()[:6])
    return Ticket(task.problem, task.level, seed).checked()


def posed(page: Page, student_seed: str = "", with_answer: bool = True) -> Page:
    """Any problem that the page had is replaced."""
    assert page.task
    ticket = ticket_of(page.task, student_seed)
    exercise, line = ticket.exercise, page.lines[0]
    first: Part = Solved(ticket.text)
    if exercise.entry != "examples":
        first = Ask(exercise.entry, options=exercise.options, id=PROBLEM, problem=ticket.text if with_answer else "")
    task = structs.replace(
        page.task,
        conditions=(first, *page.task.typed_conditions),
        free=("examples",) if exercise.entry == "examples" else (),
    )
    parts = [*as_typed(page.parts), Division("text", GENERATED, (Prose(exercise.prompt, line),), line, line)]
    if with_answer:
        parts.append(Division("solution", GENERATED, (Prose(exercise.solution, line),), line, line))
    scene = exercise.scene or Scene.blank("plane")
    return replace(page, task=task, parts=tuple(parts), scene=scene, others=(), has_scene=exercise.scene is not None)


def lesson_of(ticket: Ticket) -> Lesson:
    """One problem by itself."""
    task = Task(id=PROBLEM, problem=ticket.kind_id, level=ticket.level, seed=ticket.seed)
    page = posed(Page(ticket.exercise.title, Scene.blank("plane"), task=task, id=PROBLEM))
    return Lesson("Practice", pages=(page,), handout=True, id=ticket.text)
