"""Lesson files (*.paclesson), homework, and the course that ships with the product."""

import hashlib
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import structs

from pac_explorer.files import scene_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.resources import resource
from pac_explorer.files.scene_file import StoredPair, StoredScene, stored_sides
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.goals import NAMED, Goal
from pac_explorer.lessons.lesson import WAITING, Beat, Lesson, Page
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.method import whole_number
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import FOCUSES, Scene
from pac_explorer.views.numbers import NUMBERS

SUFFIX = ".paclesson"
VERSION = 2
COURSE_TITLE = "A course in PAC learning"
_TEXTS = ("title", "text", "question", "answer", "notes")


class StoredBeat(Stored, kw_only=True):
    focus: str = "picture"
    kind: Literal["say", "question", "answer"] = "say"
    text: str = ""
    numbers: tuple[str, ...] = ()
    veiled: bool = False
    m: int | None = None
    chart: str = ""
    scene: StoredScene | None = None

    @staticmethod
    def of(beat: Beat) -> "StoredBeat":
        # msgspec leaves out a default only if it is the very same object.
        stored = StoredBeat(**{key: value for key, value in vars(beat).items() if value != getattr(Beat, key)})
        stored.scene = StoredScene.of(beat.scene) if beat.scene else None
        return stored

    def restored(self, stored_page: StoredScene, page: Scene) -> Beat:
        for what, values, known in (("focus", [self.focus], FOCUSES), ("number", self.numbers, NUMBERS)):
            if unknown := set(values) - set(known):
                raise InputError(f"A beat has the {what} {min(unknown)!r}. There are: {', '.join(known)}.")
        scene = self.scene.restored() if self.scene else None
        if scene and scene.domain != page.domain:
            raise InputError("A beat and its page must both be in the plane, both on the line, or both tables.")
        if scene and self.scene and self.scene.examples == stored_page.examples:
            scene = replace(scene, examples=page.examples)  # samples compare by identity
        if self.m is not None:
            whole_number(self.m, "The number of draws m", 0, limits.POINTS)
        return replace(Beat(**structs.asdict(self)), scene=scene)


class StoredPage(StoredPair, kw_only=True):
    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    ask: Ask = Ask()
    waits: tuple[str, ...] = Page.waits
    goal: str | Goal = ""
    notes: str = ""
    beats: tuple[StoredBeat, ...] = ()

    @staticmethod
    def of(page: Page) -> "StoredPage":
        texts, beats = {key: getattr(page, key) for key in _TEXTS}, tuple(map(StoredBeat.of, page.beats))
        stored = StoredPage(**texts, beats=beats, goal=page.goal or "", **stored_sides(page.opening_scenes.unveiled()))
        if page.question:
            stored.ask, stored.waits = page.ask, Page.waits if page.waits == Page.waits else page.waits
        return stored

    @property
    def fingerprint(self) -> str:
        """It changes with whatever would make earlier work on the page meaningless."""
        digest = hashlib.sha256()
        for piece in document(
            "page", 1, {"page": (self.title, self.question, self.ask.kind, self.ask.options, self.scene)}
        ):
            digest.update(piece)
        return digest.hexdigest()[:16]

    def _goal(self, number: int, scene: Scene) -> Goal | None:
        if isinstance(self.goal, str) and self.goal not in ("", *NAMED):
            raise InputError(f"There is no goal {self.goal!r}.")
        if (goal := NAMED.get(self.goal) if isinstance(self.goal, str) else self.goal) is None:
            return None
        goal.require_sense(scene)
        keys = iter(goal.ask_keys)
        parts = (structs.replace(each, id=next(keys)) if isinstance(each, Ask) else each for each in goal.conditions)
        return structs.replace(goal, conditions=tuple(parts), id=goal.id or f"{number}-{self.fingerprint}")

    def restored(self, number: int) -> Page:
        try:
            scenes = self.scenes()
            beats = tuple(beat.restored(self.scene, scenes.scene) for beat in self.beats)
            goal = self._goal(number, scenes.scene)
            self.ask.require_sense()
            if unknown := set(self.waits) - set(WAITING):
                raise InputError(f"“waits” has {min(unknown)!r}. There are: {', '.join(WAITING)}.")
            if self.ask.kind == "file":
                raise InputError("A file can be asked for only in a task.")
            if self.ask.kind in ("box", "line") and not scenes.scene.planar:
                raise InputError(f"A {self.ask.kind} can only be drawn in the plane.")
        except InputError as error:
            raise InputError(f"Page {number}: {error}") from None
        texts = {key: getattr(self, key) for key in _TEXTS}
        return Page(scene=scenes.scene, beats=beats, goal=goal, ask=self.ask, waits=self.waits, **texts).holding(scenes)


class StoredLesson(Stored, kw_only=True):
    title: str = ""
    summary: str = ""
    handout: bool = False
    pages: list[StoredPage]

    @staticmethod
    def of(lesson: Lesson) -> "StoredLesson":
        return StoredLesson(
            title=lesson.title,
            summary=lesson.summary,
            handout=lesson.handout,
            pages=list(map(StoredPage.of, lesson.pages)),
        )

    def restored(self) -> Lesson:
        if not self.pages:
            raise InputError("It has no pages.")
        pages = tuple(page.restored(i) for i, page in enumerate(self.pages, 1))
        lesson = Lesson(self.title, self.summary, pages, self.handout)
        ids = [goal.id for _, goal in lesson.tasks]
        if twice := [each for each in ids if ids.count(each) > 1]:
            raise InputError(f"Two goals have the id {twice[0]!r}.")
        return lesson


class _StoredWork(StoredPair, kw_only=True):
    task: StoredPage | None = None


def save_lesson(path: Path, lesson: Lesson) -> None:
    write_whole(path, document("lesson", VERSION, StoredLesson.of(lesson)))


def open_lesson(path: Path) -> Lesson:
    with reading(read_whole(path), "lesson", VERSION, path.name, StoredLesson) as stored:
        return stored.restored()


def save_work(path: Path, scenes: Scenes, task: Page | None) -> None:
    """A scene file. Homework carries its page along, so that the teacher sees the task and its check."""
    # A scene file has no place for replies, so a task that asks for any goes into a hand-in instead.
    task = replace(task, notes="", beats=()) if task and task.goal and not task.goal.asks else None
    work = _StoredWork(**stored_sides(scenes), task=StoredPage.of(task) if task else None)
    write_whole(path, document("scene", scene_file.VERSION, work))


def open_work(path: Path) -> tuple[Scenes, Page | None]:
    with reading(read_whole(path), "scene", scene_file.VERSION, path.name, _StoredWork) as stored:
        return stored.scenes(), stored.task.restored(1) if stored.task else None


def lessons_at(path: Path) -> list[Path]:
    """The file; or the lessons of a folder, with 2 before 10."""
    if not path.is_dir():
        return [path]
    # A Mac leaves a hidden twin beside each file on a memory stick.
    found = [each for each in path.iterdir() if each.suffix.lower() == SUFFIX and not each.name.startswith(".")]
    if not found:
        raise InputError(f"There is no {SUFFIX} file in {path}.")
    return sorted(found, key=lambda each: re.sub("[0-9]+", lambda number: number[0].zfill(9), each.name.casefold()))


@cache
def course() -> list[Path]:
    return lessons_at(resource("lessons"))


def built_in_homework() -> Path:
    return next(path for path in course() if "homework" in path.name)
