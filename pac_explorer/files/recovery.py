"""A copy of everything in a window, from which it can be rebuilt after a kill."""

import sys
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import field, to_builtins
from msgspec.structs import asdict

from pac_explorer.files.atomic import read_whole, writing
from pac_explorer.files.scene_file import StoredPair, stored_sides
from pac_explorer.files.stored import Stored, checked, document, path_from, path_text, reading
from pac_explorer.lessons.document import Document, Place
from pac_explorer.lessons.lesson import Lesson, Origin
from pac_explorer.lessons.students import Student
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import History, Scenes

VERSION = 3
_ANY_SIZE = sys.maxsize  # a copy holds a lesson twice, and nobody else makes one


class _StoredHistory(StoredPair, kw_only=True):
    modified: bool = True


class _StoredPlace(Stored, kw_only=True):
    """A place with the lesson that is open in it, if any."""

    place: Place | None = None  # up to version 2 there were no places
    desks: list[_StoredHistory]  # one for each page; in a whole copy, the user's own comes before them
    source: dict[str, Any] | None = None  # a package
    lesson: dict[str, Any] | None = None  # up to version 2, in the place of that
    folder: str | None = None  # of its images
    encoding: str = "utf-8"
    line_end: str = ""
    lesson_path: str | None = None
    lesson_modified: bool = False
    editing: bool = False
    student: Student | str | None = None  # up to version 2, only the name
    page: int = 0
    stamps: dict[str, tuple[int, ...]] | None = None
    unread_parts: dict[str, list[str]] = field(default_factory=dict)

    def restored_lesson(self) -> Lesson | None:
        from pac_explorer.files.lesson_file import Package  # a start does not wait for what reads lessons
        from pac_explorer.files.old_lessons import OldLesson

        if self.source is None:
            return checked(self.lesson, OldLesson).migrated() if self.lesson else None
        folder = path_from(self.folder) if self.folder else None
        origin = Origin(folder, encoding=self.encoding, as_read=self.line_end)
        return checked(self.source, Package).restored("Untitled", origin)

    def note_files_of(self, source: Document) -> None:
        self.stamps = (self.stamps or {}) | {path_text(file): stamp for file, stamp in source.stamps.items()}
        self.unread_parts |= {path_text(file): parts for file, parts in source.unread_parts.items() if parts}

    def restore_files(self, into: Document) -> None:
        into.stamps = {path_from(text): stamp for text, stamp in (self.stamps or {}).items()}
        into.unread_parts = {path_from(text): parts for text, parts in self.unread_parts.items()}


class _StoredCopy(_StoredPlace, kw_only=True):
    version: int = VERSION
    name: str
    path: str | None = None
    parked: list[_StoredPlace] = field(default_factory=list)  # the places that are not on show


@dataclass(frozen=True)
class _OpenLesson:
    """A lesson of a recovery copy, with the scenes of its pages."""

    stored: _StoredPlace
    lesson: Lesson
    pages: list[tuple[Scenes, bool]]  # each with whether it was modified
    version: int

    @property
    def place(self) -> Place:
        being_written = self.stored.editing or self.stored.lesson_modified
        return self.stored.place or (Place.TEACH if being_written else Place.LEARN)

    @property
    def path(self) -> Path | None:
        return path_from(self.stored.lesson_path) if self.stored.lesson_path else None

    @property
    def student(self) -> Student | None:
        """Up to version 2, the last name that had been given stood beside any lesson, and some homework had none."""
        student, lesson = self.stored.student, self.lesson
        if isinstance(student, Student):
            return student
        if not lesson.tasks or self.version > 2:
            return None
        if lesson.varies or lesson.handout:
            return Student(student) if student else None
        return Student("")

    def restore(self, into: Document) -> None:
        into.go_to(self.place)
        into.open_lesson(self.lesson, self.path, self.student)
        for history, (scenes, modified) in zip(into.pages, self.pages, strict=True):
            asked = history.scene.view.prediction
            if asked and scenes.scene.view.veiled:
                scenes = scenes.showing(scenes.scene.showing(prediction=asked))
            history.reset(scenes, saved=not modified)
        into.lesson_modified = into.authoring = self.stored.lesson_modified
        into.editing = self.stored.editing
        into.turn_to(self.stored.page)
        self.stored.restore_files(into)


@dataclass(frozen=True)
class Copy:
    """A recovery copy that has been read back: the scenes and the lessons of a window that was not closed properly."""

    stored: _StoredCopy
    own: Scenes
    lessons: list[_OpenLesson]  # the one that was on show comes last

    @property
    def name(self) -> str:
        return self.lessons[-1].lesson.title if self.lessons else self.stored.name

    @property
    def student(self) -> Student | None:
        return self.lessons[-1].student if self.lessons else None

    @property
    def files(self) -> list[Path | None]:
        """Where its scene and its lessons were last saved."""
        return [path_from(self.stored.path) if self.stored.path else None, *(each.path for each in self.lessons)]

    def restore(self, into: Document) -> None:
        with into.at_once():
            into.open_scenes(self.own, self.files[0], self.stored.name, saved=not self.stored.desks[0].modified)
            self.stored.restore_files(into)
            for each in self.lessons:
                each.restore(into)
            if self.stored.place is Place.EXPLORE:
                into.go_to(Place.EXPLORE)


def _stored_history(source: Document, history: History) -> _StoredHistory:
    return _StoredHistory(**stored_sides(source.off_stage(history)), modified=history.modified)


def _stored_place(source: Document) -> _StoredPlace:
    # A hand-in is no work to keep, and Practice keeps its own.
    if source.master is None or source.reviewing or source.place is Place.PRACTICE:
        return _StoredPlace(place=source.place, desks=[])
    from pac_explorer.files.lesson_file import Package
    from pac_explorer.files.markdown.edits import written

    lesson, origin = source.master if source.master.source else written(source.master), source.master.origin
    stored = _StoredPlace(
        place=source.place,
        desks=[_stored_history(source, each) for each in source.pages],
        source=to_builtins(Package.of(lesson, dict(origin.images))),
        folder=path_text(origin.folder) if origin.folder else None,
        encoding=origin.encoding,
        line_end="\r\n" if "\r\n" in origin.as_read else "",
        lesson_path=path_text(source.lesson_path) if source.lesson_path else None,
        lesson_modified=source.lesson_unsaved,
        editing=source.editing,
        student=source.student,
        page=source.index,
    )
    stored.note_files_of(source)
    return stored


def writing_copy(path: Path, source: Document) -> Generator[None, None, None]:
    """In short steps, between which the document may change."""
    others = [source.seen_from(place) for place in Place if place is not source.place]
    copy = _StoredCopy(
        **asdict(_stored_place(source)),
        name=source.name,
        path=path_text(source.path) if source.path else None,
        # The progress on any other lesson is in its own file.
        parked=[_stored_place(each) for each in others if each.lesson_unsaved or each.unsaved_homework],
    )
    copy.note_files_of(source.seen_from(Place.EXPLORE))
    copy.desks.insert(0, _stored_history(source, source.scratch))
    return writing(path, document("recovery copy", VERSION, copy, _ANY_SIZE))


def read_copy(path: Path) -> Copy:
    with reading(read_whole(path, _ANY_SIZE), "recovery copy", VERSION, path.name, _StoredCopy) as stored:
        if not stored.desks:
            raise InputError("Some of its scenes are missing.")
        lessons = []
        for place, desks in [*((each, each.desks) for each in stored.parked), (stored, stored.desks[1:])]:
            lesson = place.restored_lesson()
            if len(desks) != (len(lesson.pages) if lesson else 0):
                raise InputError("Some of its scenes are missing.")
            if lesson:
                pages = [(each.scenes(), each.modified) for each in desks]
                lessons.append(_OpenLesson(place, lesson, pages, stored.version))
        return Copy(stored, stored.desks[0].scenes(), lessons)
