"""The students' copy of a lesson, which neither holds an answer nor shows one."""

from dataclasses import replace

from msgspec import structs

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.tasks import Task
from pac_explorer.scene.scene import Scene


def without_answers(page: Page) -> Page:
    """The page as students get it. Its beats go too, since they speak the answers."""
    task = page.task
    if task:
        parts = (each.without_truth() if isinstance(each, Ask) else each for each in task.conditions)
        task = structs.replace(task, conditions=tuple(parts), inputs=task.inputs_to_store)
    # What the teacher has tried in another source may be the solution.
    page = replace(page, scene=page.scene.without_aside(), others=tuple(each.without_aside() for each in page.others))
    return replace(page, answer="", notes="", beats=(), ask=page.ask.without_truth(), task=task)


def handed_out(lesson: Lesson, edition: str) -> Lesson:
    pages = tuple(map(without_answers, lesson.pages))
    return replace(lesson, pages=pages, handout=True, edition=edition, editions=(), rulings=())


def for_export(lesson: Lesson) -> Lesson:
    """The lesson with its tasks as students get them. The other pages keep their beats and their answers."""
    pages = (without_answers(page) if page.task else page for page in with_numbers_hidden(lesson).pages)
    return replace(lesson, pages=tuple(pages), handout=True)


def hiding_numbers(scene: Scene, task: Task) -> Scene:
    """Without the controls, the panel and the chart that would show a number which the task asks for."""
    controls = frozenset[str]().union(*(quantity.shown_by for quantity in task.quantities))
    scene = scene.showing(hidden=scene.view.hidden | controls)
    if "hide" in controls:
        scene = scene.showing(hide_target=True)
    if "panels" in controls:
        scene = scene.showing(panel="")
    if "charts" in controls:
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
