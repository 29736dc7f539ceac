"""A student's place, answers and work in each lesson, which are kept without asking."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from msgspec import field

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.lesson_file import StoredPage
from pac_explorer.files.scene_file import StoredPair, stored_sides
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.versions import name_key
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import ScenePair

VERSION = 1


class _KeptPage(Stored, kw_only=True):
    work: StoredPair | None = None  # None: as the lesson has it
    reply: str = ""
    answered: bool = False
    replies: tuple[str, ...] = ()
    done: bool = False


class _Kept(Stored, kw_only=True):
    page: int = 0
    pages: dict[str, _KeptPage] = field(default_factory=dict)


def _key(page: Page) -> str:
    return page.goal.id if page.goal else StoredPage.of(page).fingerprint


def _path(folder: Path, lesson: Lesson, student: str) -> Path:
    """By the title and not the file's name, which changes with each download."""
    whose = name_key(student) if lesson.varies else ""
    return folder / f"{hashlib.sha256(f'{lesson.title}{whose}'.encode()).hexdigest()[:24]}.json"


def _read(path: Path) -> _Kept:
    if not path.exists():
        return _Kept()
    with reading(read_whole(path), "progress", VERSION, path.name, _Kept) as kept:
        return kept


def pages_done(folder: Path, lesson: Lesson, student: str) -> int:
    with suppress(InputError):
        pages = _read(_path(folder, lesson, student)).pages
        return sum(pages.get(_key(page), _KeptPage()).done for page in lesson.pages) if pages else 0
    return 0


def state_of(source: Document, index: int) -> object:
    """It differs whenever there is something new to keep of a page."""
    assert source.lesson
    goal = source.lesson.pages[index].goal
    return source.off_stage(source.pages[index]), goal and source.replies.get(goal.id), source.is_done(index)


def keep(folder: Path, source: Document, indices: list[int]) -> None:
    """Only these pages are written, since another window may have the same lesson open."""
    assert source.lesson
    path, kept = _path(folder, source.lesson, source.student), _Kept()
    with suppress(InputError):  # `resume` has put a damaged file aside
        kept = _read(path)
    kept.page = source.index
    for index in indices:
        page, prediction = source.lesson.pages[index], source.prediction_on(index)
        scenes = source.off_stage(source.pages[index])
        kept.pages[_key(page)] = _KeptPage(
            work=StoredPair(**stored_sides(scenes.unveiled())) if page.holding(scenes) != page else None,
            reply=prediction.reply if prediction else "",
            answered=not (prediction and prediction.open),
            replies=source.replies.get(page.goal.id, ()) if page.goal else (),
            done=source.is_done(index),
        )
    with suppress(OSError):  # the write will name the cause
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, document("progress", VERSION, kept))


def resume(folder: Path, into: Document, replies_only: bool = False) -> None:
    """A file that cannot be read is put aside, so that what comes next does not overwrite it."""
    assert into.lesson
    path = _path(folder, into.lesson, into.student)
    try:
        kept = _read(path)
        found = [kept.pages.get(_key(page)) if kept.pages else None for page in into.lesson.pages]
        works = [each.work.scenes() if each and each.work else None for each in found]
    except InputError as error:
        with suppress(OSError):
            path.replace(path.with_suffix(".unreadable"))
        raise InputError(f"Your earlier work on this lesson cannot be read, and stays in {folder}. {error}") from None
    with into.at_once():
        for page, history, each, work in zip(into.lesson.pages, into.pages, found, works, strict=True):
            if each and page.goal:
                into.replies[page.goal.id] = each.replies
            if each and each.done:
                into.seen.add(history)
            if each:
                history.reset(_answered(page, history.scenes if replies_only else work or history.scenes, each))
        if not replies_only:
            into.turn_to(kept.page)


def _answered(page: Page, scenes: ScenePair, kept: _KeptPage) -> ScenePair:
    if (prediction := page.opening_scene.view.prediction) is None:
        return scenes
    prediction = replace(prediction, reply=kept.reply, open=not kept.answered)
    scene = scenes.in_domain(page.scene.planar).showing(prediction=prediction, veiled=page.veils and prediction.open)
    return scenes.showing(scene)
