"""Telling the forms of a page or a task apart by short digests."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product

from msgspec import structs

from pac_explorer.files.scene_file import StoredScene
from pac_explorer.files.stored import fingerprint
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import Condition
from pac_explorer.lessons.lesson import Page, tasks_among
from pac_explorer.lessons.versions import variations_of, with_layout_fixed
from pac_explorer.scene.scene import Aside, Scene, View

# msgspec leaves out a default only if it is the very same object, and so only if the file had left it out.
_MAY_BE_LEFT_OUT = ("noise", "epsilon", "delta", "time_limit")


def _forms_of(scene: Scene) -> Iterable[StoredScene]:
    """Each way in which a file may have had it. The first has every key."""
    stored, usual = StoredScene.of(scene), StoredScene(class_id="", examples=StoredScene.of(scene).examples)
    choices = []
    for key in _MAY_BE_LEFT_OUT:
        value, default = getattr(stored, key), getattr(usual, key)
        choices.append([value + 0.0, default] if value == default else [value])
    return (structs.replace(stored, **dict(zip(_MAY_BE_LEFT_OUT, each, strict=True))) for each in product(*choices))


def scene_fingerprints(page: Page) -> Iterable[str]:
    return map(fingerprint, _forms_of(replace(page.scene, view=View(), aside=Aside())))


def scene_fingerprint(page: Page) -> str:
    return next(iter(scene_fingerprints(page)))


def is_page_of_version_2(page: Page, digest: str) -> bool:
    """Whether version 2.0 gave this page that fingerprint."""
    question = "\n\n".join(getattr(part, "text", "") for part in page.question.prompt) if page.question else ""
    forms = _forms_of(page.scene)
    return any(fingerprint((page.title, question, page.ask.kind, page.ask.options, each)) == digest for each in forms)


def wording_of(page: Page) -> str:
    """A fingerprint of all that a task asks of a student. Its title, points and answers are no part of that."""
    task = with_layout_fixed(page).task
    assert task
    parts = [as_asked(each) if isinstance(each, Ask) else _without_points(each) for each in task.conditions]
    return fingerprint(
        (page.text, scene_fingerprint(page), parts, sorted(task.free), variations_of(page), task.layout, task.bits)
    )


def _without_points(condition: Condition) -> Condition:
    return structs.replace(condition, points=Condition().points)  # the very default, which is then left out


def as_asked(ask: Ask) -> tuple[object, ...]:
    return ask.id, ask.kind, ask.prompt, ask.options, ask.option_keys


def edition_id(pages: Iterable[Page]) -> str:
    """A fingerprint of the tasks among these pages, the same for the teacher's copy and the students'."""
    return fingerprint(sorted((task.id, wording_of(page)) for page, task in tasks_among(pages)))
