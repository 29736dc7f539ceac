"""A copy of everything in a window, from which it can be rebuilt after a kill."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.fields import Fields, document, reading
from pac_explorer.files.lesson_file import lesson_from_json, lesson_to_json
from pac_explorer.files.scene_file import desk_from_json, desk_to_json
from pac_explorer.model.errors import InputError
from pac_explorer.scene.document import Document
from pac_explorer.scene.history import Desk
from pac_explorer.scene.lesson import Lesson

VERSION = 1


@dataclass(frozen=True)
class Copy:
    name: str
    path: Path | None
    desks: list[tuple[Desk, bool]]  # the user's own and then each page's, with whether it was modified
    lesson: Lesson | None
    lesson_path: Path | None
    lesson_modified: bool
    index: int

    def restore(self, into: Document) -> None:
        (own, modified), *pages = self.desks
        into.open_desk(own, self.path, self.name, saved=not modified)
        into.open_lesson(self.lesson, self.lesson_path)
        for history, (desk, modified) in zip(into.pages, pages, strict=True):
            history.reset(desk, saved=not modified)
        into.lesson_modified = into.authoring = self.lesson_modified
        into.turn_to(self.index)


def write_copy(path: Path, source: Document) -> None:
    content: dict[str, Any] = {
        "name": source.name,
        "path": source.path and str(source.path),
        "desks": [desk_to_json(each.desk) | {"modified": each.modified} for each in (source.own, *source.pages)],
    }
    if source.lesson:
        content["lesson"] = lesson_to_json(source.lesson)
        content["lesson_path"] = source.lesson_path and str(source.lesson_path)
        content |= {"lesson_modified": source.lesson_unsaved, "page": source.index}
    write_whole(path, document("recovery copy", VERSION, content))


def read_copy(path: Path) -> Copy:
    with reading(read_whole(path), "recovery copy", VERSION, path.name) as fields:
        parts = [Fields(desk, "desks") for desk in fields.get("desks", list)]
        lesson = lesson_from_json(fields.part("lesson")) if fields.maybe("lesson", dict) else None
        if len(parts) != 1 + (len(lesson.pages) if lesson else 0):
            raise InputError("Some of its scenes are missing.")
        own_path, lesson_path = (fields.maybe(key, str) for key in ("path", "lesson_path"))
        return Copy(
            fields.get("name", str),
            Path(own_path) if own_path else None,
            [(desk_from_json(part), part.get("modified", bool, True)) for part in parts],
            lesson,
            Path(lesson_path) if lesson_path else None,
            fields.get("lesson_modified", bool, False),
            fields.get("page", int, 0),
        )
