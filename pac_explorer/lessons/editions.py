"""Which form of each task a hand-in is marked against, once the teacher has changed the homework."""

from dataclasses import replace

from msgspec import structs

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import Edition, Lesson, Page, Ruling, tasks_among
from pac_explorer.lessons.tasks import Task


def edition_named(lesson: Lesson, edition_id: str) -> Edition | None:
    """A hand-in of version 2.0 names no edition. It belongs to the tasks as that version last saved them."""
    for edition in lesson.editions:
        neither_is_named = not edition_id and not edition.time
        if edition.id == edition_id or neither_is_named:
            return edition
    return None


def pages_by_task(pages: tuple[Page, ...]) -> dict[str, Page]:
    return {task.id: page for page, task in tasks_among(pages)}


def tasks_to_mark(lesson: Lesson, edition: Edition | None) -> Lesson:
    """The tasks of that edition, or without one the lesson's own, after the teacher's rulings."""
    current = pages_by_task(lesson.pages)
    given: dict[str, Page | None] = dict(pages_by_task(edition.pages) if edition else current)
    given |= {ruling.task: ruling.page for ruling in lesson.rulings}
    pages = []
    for task in current | given:
        page = given.get(task)
        if page is not None:
            pages.append(_worth_as_now(page, current.get(task, page)))
    return replace(lesson, pages=tuple(pages))


def _worth_as_now(page: Page, current: Page) -> Page:
    """Points and titles are the same for the whole class, so they follow the lesson as it is now."""
    assert page.task and current.task
    return replace(page, title=current.title, task=with_points_of(page.task, current.task))


def with_points_of(task: Task, other: Task) -> Task:
    points = {key: part.points for key, part in zip(_keys(other), other.conditions, strict=True)}
    parts = (
        structs.replace(part, points=points.get(key, part.points))
        for key, part in zip(_keys(task), task.conditions, strict=True)
    )
    return structs.replace(task, conditions=tuple(parts), points=other.points)


def _keys(task: Task) -> list[object]:
    """An answer is known by its id, and a condition on the scene by its kind and how many of those come before it."""
    kinds = [type(part) for part in task.conditions]
    return [
        part.id if isinstance(part, Ask) else (kinds[place], kinds[:place].count(kinds[place]))
        for place, part in enumerate(task.conditions)
    ]


def ruling_on(lesson: Lesson, task_id: str, as_it_is_now: bool) -> Lesson:
    """Every student is marked against the task as it is now; or else against the form that they were given."""
    rulings = [ruling for ruling in lesson.rulings if ruling.task != task_id]
    if as_it_is_now:
        rulings.append(Ruling(task_id, pages_by_task(lesson.pages).get(task_id)))
    return replace(lesson, rulings=tuple(rulings))
