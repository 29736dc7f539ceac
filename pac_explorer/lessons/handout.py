"""The students' copy of a lesson, which neither holds an answer nor shows one."""

from dataclasses import replace
from typing import TypeGuard

from msgspec import structs

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import WAITING, Lesson, Page, Question
from pac_explorer.lessons.tasks import Task
from pac_explorer.markup.outline import Division, Part, Parts, Prose, is_own_slide, without
from pac_explorer.model.core.notation import TEXT
from pac_explorer.scene.scene import Scene
from pac_explorer.views.dimensions import SEARCHES

_FOR_THE_TEACHER = ("notes", "solution", "feedback", "slides")


def without_own_slides(parts: Parts) -> Parts:
    return tuple(part for part in parts if not is_own_slide(part))


def _is_for_readers(part: Part) -> TypeGuard[Division]:
    return isinstance(part, Division) and part.kind == "reading"


def for_students(page: Page, with_answers: bool) -> Page:
    """Without the teacher's notes. A task never has its answers, nor its own slides, which may speak them."""
    # What the teacher has tried in another source may be the solution.
    page = replace(page, scene=page.scene.without_aside(), others=tuple(each.without_aside() for each in page.others))
    parts, task = without(page.parts, "notes"), page.task
    if with_answers and not task:
        return replace(page, parts=parts)
    if task:
        conditions = (each.without_truth() if isinstance(each, Ask) else each for each in task.conditions)
        task = structs.replace(task, conditions=tuple(conditions), inputs=task.inputs_to_store)
        if page.scene.draws_on and "seed" in task.fixed_inputs:  # the slider stays, since m is read from it
            page = replace(page, scene=page.scene.showing(hidden=page.scene.view.hidden | {"seed"}))
    question = page.question
    if question:
        blank = ("",) * len(question.ask.options)
        prompt, *hints = (without(each, *_FOR_THE_TEACHER, "question") for each in (question.prompt, *question.hints))
        question = Question(prompt, question.ask.without_truth(), question.waits, blank, hints=tuple(hints))
    if any(map(is_own_slide, parts)):  # its text now has to make the slides too
        parts = tuple(structs.replace(part, kind="text") if _is_for_readers(part) else part for part in parts)
    parts = _without_answers(without(parts, *_FOR_THE_TEACHER), question)
    return replace(page, parts=parts, question=question, task=task, slide_scenes=())


def _without_answers(parts: Parts, question: Question | None) -> Parts:
    """The question is written anew from what may be known of it, so that nothing else of it gets through."""
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, Division) and part.kind == "question":
            kept += [as_division(question)] if question else []
            question = None
        elif isinstance(part, Division):
            kept.append(structs.replace(part, parts=_without_answers(part.parts, question)))
        else:
            kept.append(part)
    return tuple(kept)


def as_division(question: Question) -> Division:
    """A question as a lesson's source has it, without any feedback."""
    ask, parts = question.ask, list(question.prompt)
    attributes: list[tuple[str, str]] = [] if ask.kind == "choice" else [(ask.kind, "")]
    if ask.kind == "number" and ask.knows_truth:
        value = "" if ask.value is None else TEXT.number(ask.value)
        attributes = [("answer", f"@{ask.quantity}" if ask.quantity else ask.formula or value)]
        attributes += [("tolerance", TEXT.number(ask.tolerance))] if ask.tolerance else []
    elif ask.kind in ("points", "columns") and ask.right is not None:
        attributes = [(ask.kind, " ".join(str(place + 1) for place in ask.right) or "none")]
    hidden = " ".join(name for name, control in WAITING.items() if control in question.waits)
    if ask.kind == "choice":
        boxes = ("x" if place in (ask.right or ()) else " " for place in range(len(ask.options)))
        parts.append(Prose("\n".join(f"- [{box}] {option}" for box, option in zip(boxes, ask.options, strict=True))))
    parts += [Division("hint", (), hint) for hint in question.hints]
    parts += [Division("solution", (), question.solution)] if question.solution else []
    return Division("question", (*attributes, ("hide", hidden or "nothing")), tuple(parts))


def handed_out(lesson: Lesson, edition: str, with_answers: bool = False) -> Lesson:
    """It has no source, and is written from its pages, so no comment of the teacher's is in it."""
    pages = tuple(for_students(page, with_answers) for page in lesson.pages)
    return replace(lesson, pages=pages, handout=True, edition=edition, editions=(), rulings=(), source="")


def for_export(lesson: Lesson) -> Lesson:
    """The lesson with its tasks as students get them. The other pages keep their answers."""
    pages = (for_students(page, with_answers=True) for page in with_numbers_hidden(lesson).pages)
    return replace(lesson, pages=tuple(pages), handout=True, source="")


def hiding_numbers(scene: Scene, task: Task) -> Scene:
    """Without the controls, the panel and the chart that would show a number which the task asks for."""
    controls = frozenset[str]().union(*(quantity.shown_by for quantity in task.quantities))
    scene = scene.showing(hidden=scene.view.hidden | controls)
    if "hide" in controls:
        scene = scene.showing(hide_target=True)
    if "panels" in controls:
        scene = scene.showing(panel="")
    if "charts" in controls or ("promise" in controls and scene.view.chart in SEARCHES):
        scene = scene.showing(chart="")
    return scene


def with_numbers_hidden(lesson: Lesson) -> Lesson:
    pages = (replace(page, scene=hiding_numbers(page.scene, page.task)) if page.task else page for page in lesson.pages)
    return replace(lesson, pages=tuple(pages))


def showing_numbers(lesson: Lesson) -> list[str]:
    """The titles of the tasks on whose page the number that is asked for can be read."""
    return [page.title for page, task in lesson.tasks if hiding_numbers(page.scene, task) != page.scene]


def sealed(start: Scene, scene: Scene) -> Scene:
    """A student's scene, with nothing on show that the teacher has hidden in the task's start."""
    if scene.domain != start.domain:
        return scene.showing(unlocked=False)
    given = start.view
    scene = scene.showing(hidden=given.hidden, unlocked=False, sealed=True)
    if "hide" in given.hidden:
        scene = scene.showing(hide_target=given.hide_target)
    if "panels" in given.hidden and scene.view.panel not in ("", given.panel):
        scene = scene.showing(panel=given.panel)
    if {"charts", "look"} <= given.hidden:
        scene = scene.showing(chart=given.chart)
    return scene


def as_new_lesson(lesson: Lesson) -> Lesson:
    """A copy with new ids, so that no progress or hand-in belongs to it, and each student gets other numbers."""
    pages = (
        replace(page, task=structs.replace(page.task, id=new_id(), layout=None)) if page.task else page
        for page in lesson.pages
    )
    return replace(lesson, pages=tuple(pages), id=new_id(), editions=(), rulings=())


def shares_tasks(lesson: Lesson, other: Lesson) -> bool:
    return not {task.id for _, task in lesson.tasks}.isdisjoint(task.id for _, task in other.tasks)
