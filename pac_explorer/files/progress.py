"""A student's place, answers and work in each lesson, which are kept without asking."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import field

from pac_explorer.files.atomic import Stamp, read_whole, stamp_of, write_whole
from pac_explorer.files.lesson_file import StoredPage
from pac_explorer.files.scene_file import StoredPair, stored_sides
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.goals import Replies, admitted
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.versions import name_key
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes

VERSION = 1


class _KeptPage(Stored, kw_only=True):
    work: StoredPair | None = None  # None: as the lesson has it
    start: str = ""  # the fingerprint of the page that the work was done on
    reply: str = ""
    answered: bool = False
    replies: dict[str, str] = field(default_factory=dict)
    done: bool = False


class _Kept(Stored, kw_only=True):
    page: int = 0
    pages: dict[str, _KeptPage] = field(default_factory=dict)


def _key(page: Page) -> str:
    return page.goal.id if page.goal else StoredPage.of(page).fingerprint


def _path(folder: Path, lesson: Lesson, student: str) -> Path:
    """By the title and not the file's name, which changes with each download."""
    whose = name_key(student) if lesson.personal else ""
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


class PageState(NamedTuple):
    scenes: Scenes
    replies: Replies
    done: bool


def state_of(source: Document, index: int) -> PageState:
    assert source.lesson
    goal = source.lesson.pages[index].goal
    replies = source.replies.get(goal.id, {}) if goal else {}
    return PageState(source.off_stage(source.pages[index]), replies, source.is_done(index))


def stamp(folder: Path, source: Document) -> Stamp | None:
    assert source.lesson
    return stamp_of(_path(folder, source.lesson, source.student))


def keep(folder: Path, source: Document, before: Sequence[PageState | None]) -> None:
    """Only what has changed since `before` is written, since another window may have the same lesson open."""
    assert source.lesson
    path, kept = _path(folder, source.lesson, source.student), _Kept()
    with suppress(InputError):  # `resume` has put a damaged file aside
        kept = _read(path)
    kept.page = source.index
    for index, (page, old) in enumerate(zip(source.lesson.pages, before, strict=True)):
        if (new := state_of(source, index)) == old:
            continue
        record, prediction = kept.pages.setdefault(_key(page), _KeptPage()), source.prediction_on(index)
        record.done = new.done
        record.replies = (
            record.replies | {key: text for key, text in new.replies.items() if old.replies.get(key) != text}
            if old
            else dict(new.replies)
        )
        if old is None or new.scenes != old.scenes:
            changed = page.holding(new.scenes) != page
            record.work = StoredPair(**stored_sides(new.scenes.unveiled())) if changed else None
            record.start = StoredPage.of(page).fingerprint if changed else ""
            record.reply, record.answered = (prediction.reply, not prediction.open) if prediction else ("", False)
    with suppress(OSError):  # the write will name the cause
        folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, document("progress", VERSION, kept))


def resume(folder: Path, into: Document) -> int:
    """Returns the page that was open. A file that cannot be read is put aside, so that nothing overwrites it."""
    assert into.lesson
    path = _path(folder, into.lesson, into.student)
    try:
        kept = _read(path)
        found = [kept.pages.get(_key(page)) if kept.pages else None for page in into.lesson.pages]
        scenes = [_scenes(page, each) if each else None for page, each in zip(into.lesson.pages, found, strict=True)]
    except InputError as error:
        with suppress(OSError):
            path.replace(path.with_suffix(".unreadable"))
        raise InputError(f"Your earlier work on this lesson cannot be read, and stays in {folder}. {error}") from None
    with into.at_once():
        for page, history, each, pair in zip(into.lesson.pages, into.pages, found, scenes, strict=True):
            if each and pair:
                history.reset(pair)
                into.seen |= {history} if each.done else set()
                into.replies |= {page.goal.id: each.replies} if page.goal else {}
    return kept.page


def _scenes(page: Page, kept: _KeptPage) -> Scenes:
    scenes = kept.work.scenes() if kept.work else page.opening_scenes
    if kept.work and page.goal and kept.start != StoredPage.of(page).fingerprint:
        # The teacher has sent the task anew. What is the student's to change carries over.
        own, scenes = page.goal.scene_in(scenes, page.scene), page.opening_scenes
        with suppress(InputError):
            scenes = scenes.showing(replace(admitted(page.goal, own, page.scene), view=page.scene.view))
    if (prediction := page.opening_scene.view.prediction) is None:
        return scenes
    prediction = replace(prediction, reply=kept.reply, open=not kept.answered)
    scene = scenes.in_domain(page.scene.domain).showing(prediction=prediction, veiled=page.veils and prediction.open)
    return scenes.showing(scene)
