"""Telling the forms of a task apart, and recording those that are handed out."""

from dataclasses import dataclass, replace

from msgspec import structs

from pac_explorer.files.fingerprints import as_asked, edition_id, scene_fingerprint, wording_of
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.editions import pages_by_task, with_points_of
from pac_explorer.lessons.lesson import Edition, Lesson, Page
from pac_explorer.lessons.students import timestamp
from pac_explorer.lessons.versions import with_layout_fixed


@dataclass(frozen=True)
class ChangedTask:
    """A task that is no longer as some students were given it."""

    id: str
    title: str
    change: str  # "changed", "added" or "removed"
    marked_as: str  # "given", "now", or "ruled": in the form that it had when the teacher last chose "now"


def with_edition(lesson: Lesson) -> Lesson:
    """The lesson as it is about to be handed out. A corrected answer holds for all who got the same question."""
    lesson = replace(lesson, pages=tuple(map(with_layout_fixed, lesson.pages)))
    current = pages_by_task(lesson.pages)
    new = Edition(edition_id(lesson.pages), timestamp(), tuple(current.values()))
    # A ruling on a form that is out of date must not reach the new edition, so it goes into the earlier ones.
    standing = [ruling for ruling in lesson.rulings if _marks_alike(ruling.page, current.get(ruling.task))]
    outdated = {ruling.task: ruling.page for ruling in lesson.rulings if ruling not in standing}

    def updated(edition: Edition) -> Edition:
        if edition.id == new.id:
            return replace(edition, pages=new.pages)
        pages = []
        for task, page in (pages_by_task(edition.pages) | outdated).items():
            if page and task in current and wording_of(current[task]) == wording_of(page):
                pages.append(current[task])
            elif page:
                pages.append(_with_answers_of(page, current.get(task)))
        return replace(edition, pages=tuple(pages))

    editions = [updated(edition) for edition in lesson.editions]
    if new.id not in [edition.id for edition in editions]:
        editions.append(new)
    return replace(lesson, editions=tuple(editions), rulings=tuple(standing))


def _with_answers_of(page: Page, now: Page | None) -> Page:
    """Of a task that has changed, each question that is still asked as it was takes the answer that it has now."""
    if now is None or (page.text, scene_fingerprint(page)) != (now.text, scene_fingerprint(now)):
        return page
    assert page.task and now.task
    asks = {as_asked(ask): ask for ask in now.task.asks}
    parts = (asks.get(as_asked(part), part) if isinstance(part, Ask) else part for part in page.task.conditions)
    return replace(page, task=structs.replace(page.task, conditions=tuple(parts)))


def is_correction(lesson: Lesson) -> bool:
    """Whether students may already have its tasks in another form."""
    return bool(lesson.editions) and edition_id(lesson.pages) not in [edition.id for edition in lesson.editions]


def changed_tasks(lesson: Lesson) -> list[ChangedTask]:
    current = pages_by_task(lesson.pages)
    editions = [pages_by_task(edition.pages) for edition in lesson.editions]
    rulings = {ruling.task: ruling.page for ruling in lesson.rulings}
    titles = {task: page.title for pages in (*editions, current) for task, page in pages.items()}
    changed = []
    for task, title in titles.items():
        now = current.get(task)
        forms = [pages.get(task) for pages in editions]
        if all(_marks_alike(form, now) for form in (*forms, rulings.get(task, now))):
            continue
        change = "changed"
        if now is None:
            change = "removed"
        elif all(form is None or _marks_alike(form, now) for form in forms):
            change = "added"
        marked_as = "given"
        if task in rulings:
            marked_as = "now" if _marks_alike(rulings[task], now) else "ruled"
        changed.append(ChangedTask(task, title, change, marked_as))
    return changed


def _marks_alike(one: Page | None, other: Page | None) -> bool:
    """Whether both ask the same and take the same answers as right."""
    if one is None or other is None:
        return one is other
    assert one.task and other.task
    same_task = with_points_of(one.task, other.task) == other.task
    return same_task and wording_of(one) == wording_of(other)
