"""A copy of everything in a window, from which it can be rebuilt after a kill."""

import sys
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

from msgspec import field

from pac_explorer.files.atomic import read_whole, writing
from pac_explorer.files.lesson_file import StoredLesson
from pac_explorer.files.scene_file import StoredPair, stored_sides
from pac_explorer.files.stored import Stored, document, path_from, path_text, reading
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.students import Student
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes

VERSION = 3
_ANY_SIZE = sys.maxsize  # a copy holds a lesson twice, and nobody else makes one


class _StoredHistory(StoredPair, kw_only=True):
    modified: bool = True


class _StoredCopy(Stored, kw_only=True):
    version: int = VERSION
    name: str
    path: str | None = None
    desks: list[_StoredHistory]  # the user's own, and then each page's
    lesson: StoredLesson | None = None
    lesson_path: str | None = None
    lesson_modified: bool = False
    editing: bool = False
    student: Student | str | None = None  # up to version 2, only the name
    page: int = 0
    stamps: dict[str, tuple[int, ...]] | None = None
    unread_parts: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class Copy:
    """A recovery copy that has been read back: the scenes and the lesson of a window that was not closed properly."""

    stored: _StoredCopy
    desks: list[Scenes]
    lesson: Lesson | None

    @property
    def name(self) -> str:
        return self.lesson.title if self.lesson else self.stored.name

    @property
    def student(self) -> Student | None:
        """Up to version 2, the last name that had been given stood beside any lesson, and some homework had none."""
        student, lesson = self.stored.student, self.lesson
        if isinstance(student, Student):
            return student
        if lesson is None or not lesson.tasks or self.stored.version > 2:
            return None
        if lesson.varies or lesson.handout:
            return Student(student) if student else None
        return Student("")

    @property
    def files(self) -> list[Path | None]:
        """Where its scene and its lesson were last saved."""
        return [path_from(text) if text else None for text in (self.stored.path, self.stored.lesson_path)]

    def restore(self, into: Document) -> None:
        path, lesson_path = self.files
        into.open_scenes(self.desks[0], path, self.stored.name)
        into.open_lesson(self.lesson, lesson_path, self.student)
        for history, scenes, stored in zip((into.scratch, *into.pages), self.desks, self.stored.desks, strict=True):
            asked = history.scene.view.prediction
            if asked and scenes.scene.view.veiled:
                scenes = scenes.showing(scenes.scene.showing(prediction=asked))
            history.reset(scenes, saved=not stored.modified)
        into.lesson_modified = into.authoring = self.stored.lesson_modified
        into.editing = self.stored.editing
        into.stamps = {path_from(text): stamp for text, stamp in (self.stored.stamps or {}).items()}
        into.unread_parts = {path_from(text): parts for text, parts in self.stored.unread_parts.items()}
        into.turn_to(self.stored.page)
        into.announce()


def writing_copy(path: Path, source: Document) -> Generator[None, None, None]:
    """In short steps, between which the document may change."""
    copy = _StoredCopy(
        name=source.name,
        path=path_text(source.path) if source.path else None,
        desks=[
            _StoredHistory(**stored_sides(source.off_stage(each)), modified=each.modified)
            for each in (source.scratch, *(() if source.reviewing else source.pages))  # a hand-in is no work to keep
        ],
        stamps={path_text(file): stamp for file, stamp in source.stamps.items()},
        unread_parts={path_text(file): parts for file, parts in source.unread_parts.items() if parts},
    )
    if source.master and not source.reviewing:
        copy.lesson, copy.page = StoredLesson.of(source.master), source.index
        copy.student, copy.editing = source.student, source.editing
        copy.lesson_path = path_text(source.lesson_path) if source.lesson_path else None
        copy.lesson_modified = source.lesson_unsaved
    return writing(path, document("recovery copy", VERSION, copy, _ANY_SIZE))


def read_copy(path: Path) -> Copy:
    with reading(read_whole(path, _ANY_SIZE), "recovery copy", VERSION, path.name, _StoredCopy) as stored:
        lesson = stored.lesson.restored() if stored.lesson else None
        if len(stored.desks) != 1 + (len(lesson.pages) if lesson else 0):
            raise InputError("Some of its scenes are missing.")
        return Copy(stored, [each.scenes() for each in stored.desks], lesson)
