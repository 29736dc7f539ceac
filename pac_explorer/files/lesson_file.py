"""Lesson files (*.paclesson), and the course that ships with the product."""

from pathlib import Path
from typing import Any

from pac_explorer.files import scene_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.fields import Fields, document, reading
from pac_explorer.files.resources import resource
from pac_explorer.files.scene_file import desk_from_json, scene_from_json, scene_to_json
from pac_explorer.model.errors import InputError
from pac_explorer.scene.goals import GOALS
from pac_explorer.scene.history import Desk
from pac_explorer.scene.lesson import Lesson, Page

SUFFIX = ".paclesson"
VERSION = 1
_TEXTS = ("title", "text", "question", "answer", "goal")


def _page_to_json(page: Page) -> dict[str, Any]:
    return {key: text for key in _TEXTS if (text := getattr(page, key))} | {"scene": scene_to_json(page.scene)}


def lesson_to_json(lesson: Lesson) -> dict[str, Any]:
    return {"title": lesson.title, "summary": lesson.summary, "pages": list(map(_page_to_json, lesson.pages))}


def lesson_from_json(fields: Fields) -> Lesson:
    pages = tuple(_page(page, number) for number, page in enumerate(fields.get("pages", list), 1))
    if not pages:
        raise InputError("It has no pages.")
    return Lesson(fields.get("title", str, ""), fields.get("summary", str, ""), pages)


def _page(content: object, number: int) -> Page:
    try:
        fields = Fields(content, "page")
        page = Page(scene=scene_from_json(fields.part("scene")), **{key: fields.get(key, str, "") for key in _TEXTS})
        if page.goal and page.goal not in GOALS:
            raise InputError(f"There is no goal {page.goal!r}.")
    except InputError as error:
        raise InputError(f"Page {number}: {error}") from None
    return page


def save_lesson(path: Path, lesson: Lesson) -> None:
    write_whole(path, document("lesson", VERSION, lesson_to_json(lesson)))


def open_lesson(path: Path) -> Lesson:
    with reading(read_whole(path), "lesson", VERSION, path.name) as fields:
        return lesson_from_json(fields)


def save_work(path: Path, desk: Desk, task: Page | None) -> None:
    """A scene file. Homework carries its page along, so that the teacher sees the task and its check."""
    scene_file.save_desk(path, desk, {"task": _page_to_json(task)} if task else None)


def open_work(path: Path) -> tuple[Desk, Page | None]:
    with reading(read_whole(path), "scene", scene_file.VERSION, path.name) as fields:
        task = fields.maybe("task", dict)
        return desk_from_json(fields), _page(task, 1) if task else None


def course() -> list[Path]:
    return sorted(resource("lessons").glob(f"*{SUFFIX}"))
