"""Lesson files (*.paclesson), homework, and the course that ships with the product."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Literal

from msgspec import structs

from pac_explorer.files import scene_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.resources import resource
from pac_explorer.files.scene_file import ChartId, StoredPair, StoredScene, stored_sides
from pac_explorer.files.stored import Notify, Stored, document, fingerprint, reading
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import WAITING, Beat, Edition, Lesson, Page, Ruling, tasks_among
from pac_explorer.lessons.tasks import NAMED, Task
from pac_explorer.lessons.versions import variations_of, with_layout_fixed
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import whole_number
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import FOCUSES, Aside, Scene, View
from pac_explorer.views.facts.catalog import FACTS

SUFFIX = ".paclesson"
VERSION = 3
COURSE_TITLE = "A course in PAC learning"
_TEXTS = ("title", "text", "question", "answer", "notes")
# What a beat's `numbers` call the facts whose ids differ from that.
_FACT_OF_NUMBER = {
    "variables": "n",
    "training": "training-error",
    "true": "true-error",
    "best": "least-error",
    "excess": "excess-error",
    "bound": "mistake-bound-formula",
    "promise": "guarantee",
}
_NUMBER_OF_FACT = {fact: number for number, fact in _FACT_OF_NUMBER.items()}


class StoredBeat(Stored, kw_only=True):
    """One beat of a page, as a lesson file holds it."""

    focus: str = "picture"
    kind: Literal["say", "question", "answer"] = "say"
    text: str = ""
    numbers: tuple[str, ...] = ()
    veiled: bool = False
    m: int | None = None
    chart: ChartId = ""
    scene: StoredScene | None = None

    @staticmethod
    def of(beat: Beat) -> "StoredBeat":
        # msgspec leaves out a default only if it is the very same object.
        fields = {key: value for key, value in vars(beat).items() if value != getattr(Beat, key) and key != "facts"}
        stored = StoredBeat(**fields, numbers=tuple(_NUMBER_OF_FACT.get(fact, fact) for fact in beat.facts))
        stored.scene = StoredScene.of(beat.scene) if beat.scene else None
        return stored

    def restored(self, stored_page: StoredScene, page: Scene) -> Beat:
        facts = tuple(_FACT_OF_NUMBER.get(number, number) for number in self.numbers)
        for what, values, known in (("focus", [self.focus], FOCUSES), ("number", facts, FACTS)):
            unknown = set(values) - set(known)
            if unknown:
                raise InputError(f"A slide in “beats” has the {what} {min(unknown)!r}. There are: {', '.join(known)}.")
        scene = self.scene.restored() if self.scene else None
        if scene and scene.domain != page.domain:
            raise InputError(
                "A slide in “beats” and its page must both be in the plane, both on the line, or both tables."
            )
        if scene and self.scene and self.scene.examples == stored_page.examples:
            scene = replace(scene, examples=page.examples)  # samples compare by identity
        if self.m is not None:
            whole_number(self.m, "The sample size m", 0, limits.POINTS)
        return Beat(self.focus, self.text, self.kind, facts, self.veiled, self.m, self.chart, scene)


class StoredPage(StoredPair, kw_only=True):
    """One page of a lesson, as its file holds it: its scenes, texts, question, task and beats."""

    id: str = ""
    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    ask: Ask = Ask()
    waits: tuple[str, ...] = Page.waits
    goal: str | Task = ""  # the page's task
    notes: str = ""
    beats: tuple[StoredBeat, ...] = ()

    @staticmethod
    def of(page: Page) -> "StoredPage":
        texts = {key: getattr(page, key) for key in _TEXTS}
        beats = tuple(map(StoredBeat.of, page.beats))
        sides = stored_sides(page.opening_scenes.unveiled())
        stored = StoredPage(id=page.id, **texts, beats=beats, goal=page.task or "", **sides)
        if page.question or page.ask != Ask():
            stored.ask = page.ask
            if page.waits != Page.waits:  # msgspec leaves out a default only if it is the very same object
                stored.waits = page.waits
        return stored

    @property
    def fingerprint(self) -> str:
        """It changes with whatever would make earlier work on the page meaningless."""
        return fingerprint((self.title, self.question, self.ask.kind, self.ask.options, self.scene))

    def _task(self, number: int, scene: Scene) -> Task | None:
        if isinstance(self.goal, str) and self.goal not in ("", *NAMED):
            raise InputError(f"There is no task {self.goal!r}.")
        task = NAMED.get(self.goal) if isinstance(self.goal, str) else self.goal
        if task is None:
            return None
        task.require_sense(scene)
        keys = iter(task.ask_keys)
        parts = (structs.replace(each, id=next(keys)) if isinstance(each, Ask) else each for each in task.conditions)
        return structs.replace(task, conditions=tuple(parts), id=task.id or f"{number}-{self.fingerprint}")

    def restored(self, number: int) -> Page:
        try:
            scenes = self.scenes()
            beats = tuple(beat.restored(self.scene, scenes.scene) for beat in self.beats)
            task = self._task(number, scenes.scene)
            self.ask.require_sense()
            unknown = set(self.waits) - set(WAITING)
            if unknown:
                raise InputError(f"“waits” has {min(unknown)!r}. There are: {', '.join(WAITING)}.")
            if self.ask.kind == "file":
                raise InputError("A file can be asked for only in a task.")
            if self.ask.kind in ("box", "line") and not scenes.scene.planar:
                raise InputError(f"A guess of the kind “{self.ask.kind}” can only be drawn in the plane.")
        except InputError as error:
            raise InputError(f"Page {number}: {error}") from None
        texts = {key: getattr(self, key) for key in _TEXTS}
        page = Page(scene=scenes.scene, beats=beats, task=task, ask=self.ask, waits=self.waits, **texts).holding(scenes)
        # Without an id it gets the key under which version 2.0 kept its progress.
        return replace(page, id=self.id or (task.id if task else StoredPage.of(page).fingerprint))


def scene_fingerprint(page: Page) -> str:
    return fingerprint(StoredScene.of(replace(page.scene, view=View(), aside=Aside())))


def wording_of(page: Page) -> str:
    """A fingerprint of all that a task asks of a student. Its title, points and answers are no part of that."""
    task = with_layout_fixed(page).task
    assert task
    parts = [_asked(each) if isinstance(each, Ask) else each for each in task.conditions]
    return fingerprint(
        (page.text, scene_fingerprint(page), parts, sorted(task.free), variations_of(page), task.layout, task.bits)
    )


def _asked(ask: Ask) -> tuple[object, ...]:
    return ask.id, ask.kind, ask.prompt, ask.options, ask.option_keys


def edition_id(pages: Iterable[Page]) -> str:
    """A fingerprint of the tasks among these pages, the same for the teacher's copy and the students'."""
    return fingerprint(sorted((task.id, wording_of(page)) for page, task in tasks_among(pages)))


def _stored_task(page: Page) -> StoredPage:
    """Only what marking needs."""
    return StoredPage.of(replace(page, notes="", answer="", beats=()))


def _restored_task(stored: StoredPage) -> Page:
    page = stored.restored(1)
    if page.task is None:
        raise InputError("A page of “editions” or “rulings” has no task.")
    return page


class _StoredEdition(Stored, kw_only=True):
    id: str
    time: str = ""
    tasks: list[StoredPage]


class _StoredRuling(Stored, kw_only=True):
    task: str
    page: StoredPage | None = None


class StoredLesson(Stored, kw_only=True):
    """A lesson as its file holds it: its pages, and for homework the editions that were handed out."""

    id: str = ""
    title: str = ""
    summary: str = ""
    handout: bool = False
    edition: str = ""
    pages: list[StoredPage]
    editions: tuple[_StoredEdition, ...] = ()
    rulings: tuple[_StoredRuling, ...] = ()

    @staticmethod
    def of(lesson: Lesson) -> "StoredLesson":
        editions = (
            _StoredEdition(id=each.id, time=each.time, tasks=list(map(_stored_task, each.pages)))
            for each in lesson.editions
        )
        rulings = (
            _StoredRuling(task=each.task, page=_stored_task(each.page) if each.page else None)
            for each in lesson.rulings
        )
        return StoredLesson(
            id=lesson.id,
            title=lesson.title,
            summary=lesson.summary,
            handout=lesson.handout,
            edition=lesson.edition,
            pages=list(map(StoredPage.of, lesson.pages)),
            editions=tuple(editions),
            rulings=tuple(rulings),
        )

    def restored(self) -> Lesson:
        if not self.pages:
            raise InputError("It has no pages.")
        pages = self._restored_pages()
        editions = tuple(Edition(each.id, each.time, tuple(map(_restored_task, each.tasks))) for each in self.editions)
        rulings = tuple(Ruling(each.task, _restored_task(each.page) if each.page else None) for each in self.rulings)
        if tasks_among(pages) and not (self.id or self.handout or editions):
            # It was saved before lessons had ids or editions, and students may have these very tasks.
            pages = tuple(map(with_layout_fixed, pages))
            tasks = tuple(page for page in pages if page.task)
            editions = (Edition(edition_id(tasks), "", tasks),)
        lesson_id = self.id or self.title or "Untitled"
        return Lesson(self.title, self.summary, pages, self.handout, lesson_id, self.edition, editions, rulings)

    def _restored_pages(self) -> tuple[Page, ...]:
        pages: dict[str, Page] = {}
        tasks: set[str] = set()
        for number, stored in enumerate(self.pages, 1):
            page = stored.restored(number)
            if page.task and page.task.id in tasks:
                raise InputError(f"Two tasks have the id {page.task.id!r}.")
            if stored.id in pages:
                raise InputError(f"Two pages have the id {stored.id!r}.")
            while page.id in pages:  # a page that is just like an earlier one
                page = replace(page, id=f"{page.id}+")
            pages[page.id] = page
            tasks.update(task.id for _, task in tasks_among([page]))
        return tuple(pages.values())


class _StoredWork(StoredPair, kw_only=True):
    task: StoredPage | None = None


def save_lesson(path: Path, lesson: Lesson) -> None:
    write_whole(path, document("lesson", VERSION, StoredLesson.of(lesson)))


def open_lesson(path: Path, notify: Notify | None = None) -> Lesson:
    with reading(read_whole(path), "lesson", VERSION, path.name, StoredLesson, notify) as stored:
        return stored.restored()


def save_work(path: Path, scenes: Scenes, page: Page | None) -> None:
    """A scene file. Homework carries its page along, so that the teacher sees the task and its check."""
    # A scene file has no place for replies, so a task that asks for any goes into a hand-in instead.
    task = None
    if page and page.task and not page.task.asks:
        task = StoredPage.of(replace(page, notes="", beats=()))
    work = _StoredWork(**stored_sides(scenes), task=task)
    write_whole(path, document("scene", scene_file.VERSION, work))


def open_work(path: Path, notify: Notify | None = None) -> tuple[Scenes, Page | None]:
    with reading(read_whole(path), "scene", scene_file.VERSION, path.name, _StoredWork, notify) as stored:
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


def is_built_in(path: Path) -> bool:
    return path.resolve() in [each.resolve() for each in course()]


def built_in_homework() -> Path:
    return next(path for path in course() if "homework" in path.name)
