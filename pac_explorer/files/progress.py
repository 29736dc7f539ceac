"""Progress files: one student's place, answers and work in one lesson.

Each answer, and the work on each page, carries the time of its last change. So two copies of the progress can always
be merged, whichever of them is older or has gaps.
"""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from msgspec import Struct, field

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.scene_file import StoredPair, StoredScene
from pac_explorer.files.stored import Stored, TooNewError, document, reading
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.students import Student, folded, name_key
from pac_explorer.model.core.errors import InputError

VERSION = 2
# Times before that of any change: of what only fills gaps, and of what version 2.0 kept.
LONG_AGO, _IN_VERSION_1 = 1, 2


class Timed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Something that a student has changed, with the time in microseconds."""

    time: int = 0


class KeptText(Timed, frozen=True, kw_only=True):
    """An answer, or another short text about a page."""

    text: str = ""


class KeptWork(Timed, frozen=True, kw_only=True):
    """What a student has made of a page's scene, and their guess at its question."""

    scenes: StoredPair | None = None  # None: as the lesson has it
    start: StoredScene | None = None  # of a task: the scene from which they began
    page: str = ""  # a fingerprint of the page's scene; in version 1, of the page
    guess: str = ""
    chosen: str = ""  # the text of that option, if it is one
    answered: bool = False
    misses: tuple[str, ...] = ()
    hints: int = 0


class KeptPage(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A student's progress on one page."""

    work: KeptWork = KeptWork()
    replies: dict[str, KeptText] = field(default_factory=dict)
    wording: KeptText = KeptText()  # the fingerprint of the task as the student last knew it
    done: KeptText = KeptText()  # not empty once the page is done
    passed: KeptText = KeptText()  # not empty once the student has gone on from its question

    @property
    def times(self) -> object:
        replies = {key: reply.time for key, reply in self.replies.items()}
        return self.work.time, self.wording.time, self.done.time, self.passed.time, replies


_UNTOUCHED = KeptPage().times


class Progress(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A student's progress in one lesson."""

    student: Student | None = None
    place: KeptText = KeptText()  # the id of the page that was open
    pages: dict[str, KeptPage] = field(default_factory=dict)  # by their ids

    @property
    def times(self) -> object:
        """The same for two copies only if neither has a change that the other lacks."""
        return self.place.time, {
            page_id: page.times for page_id, page in self.pages.items() if page.times != _UNTOUCHED
        }

    @property
    def work_times(self) -> list[int]:
        """Of the answers and the changed scenes. Turning the pages leaves them as they are."""
        worked = (page.work for page in self.pages.values() if page.work.scenes)
        return [
            each.time for each in (*worked, *(reply for page in self.pages.values() for reply in page.replies.values()))
        ]

    @property
    def has_answers(self) -> bool:
        return any(page.replies or page.work.scenes for page in self.pages.values())

    def pages_done(self, lesson: Lesson) -> int:
        return sum(bool(self.pages.get(page.id, KeptPage()).done.text) for page in lesson.pages)


class DamagedError(InputError):
    """A file that could be read did not hold progress, and has been put aside."""


T = TypeVar("T", bound=Timed)


def _later(one: T, other: T) -> T:
    return other if other.time > one.time else one


def merged(ours: Progress, theirs: Progress) -> Progress:
    pages = dict(theirs.pages)
    for page_id, own in ours.pages.items():
        other = pages.get(page_id, own)
        replies = other.replies | {key: _later(each, other.replies.get(key, each)) for key, each in own.replies.items()}
        pages[page_id] = KeptPage(
            work=_later(own.work, other.work),
            replies=replies,
            wording=_later(own.wording, other.wording),
            done=_later(own.done, other.done),
            passed=_later(own.passed, other.passed),
        )
    return Progress(student=ours.student, place=_later(ours.place, theirs.place), pages=pages)


def _hashed(text: str, digits: int = 12) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:digits]


def progress_path(folder: Path, lesson: Lesson, student: Student | None) -> Path:
    """By the lesson's id and not its file's name, which changes with each download."""
    if student is None:
        return folder / f"{_hashed(lesson.id)}.json"
    return folder / f"{_hashed(lesson.id)}-{_hashed(name_key(student.name))}-{_hashed(student.id or student.seed)}.json"


def load_progress(folder: Path, lesson: Lesson, student: Student | None) -> Progress | None:
    """None if there is none. After any InputError but a DamagedError, the file is as it was, and may be tried again."""
    path = progress_path(folder, lesson, student)
    if path.exists():
        return _read(path)
    old_path = _path_of_version_1(folder, lesson, student)
    return _read_version_1(old_path, lesson, student) if old_path else None


def write_progress(path: Path, progress: Progress) -> None:
    write_whole(path, document("progress", VERSION, progress))


def _read(path: Path) -> Progress:
    content = read_whole(path)
    with put_aside_if_damaged(path), reading(content, "progress", VERSION, path.name, Progress) as progress:
        return _with_sound_scenes(progress)


def _with_sound_scenes(progress: Progress) -> Progress:
    for page in progress.pages.values():
        if page.work.scenes:
            page.work.scenes.scenes()
        if page.work.start:
            page.work.start.restored()
    return progress


@contextmanager
def put_aside_if_damaged(path: Path) -> Iterator[None]:
    """So that nothing overwrites a damaged file, or an earlier one that was put aside."""
    try:
        yield
    except TooNewError:
        raise
    except InputError as error:
        aside = path.with_suffix(f".{os.urandom(3).hex()}.unreadable")
        try:
            path.rename(aside)
        except OSError as fault:
            raise InputError(f"Cannot move the damaged file {path}: {fault.strerror}.") from None
        raise DamagedError(f"A file with earlier work cannot be read, and stays as {aside}. {error}") from None


class _PageOfVersion1(Stored, kw_only=True):
    work: StoredPair | None = None
    start: str = ""
    reply: str = ""
    answered: bool = False
    replies: dict[str, str] = field(default_factory=dict)
    done: bool = False


class _Version1(Stored, kw_only=True):
    page: int = 0
    pages: dict[str, _PageOfVersion1] = field(default_factory=dict)


def _path_of_version_1(folder: Path, lesson: Lesson, student: Student | None) -> Path | None:
    """It went by the title, which is what the id of a lesson of that time is."""
    if student and student.id:
        return None
    for title in (lesson.id, lesson.title):
        path = folder / f"{_hashed(title + (folded(student.name) if student else ''), 24)}.json"
        if path.exists():
            return path
    return None


def _read_version_1(path: Path, lesson: Lesson, student: Student | None) -> Progress:
    """Its pages go by the ids that a lesson of that time gets. The file stays, so version 2.0 can still use it."""
    content = read_whole(path)
    with put_aside_if_damaged(path), reading(content, "progress", 1, path.name, _Version1) as old:
        pages = {page_id: _migrated(page) for page_id, page in old.pages.items()}
        ids = _ids_in_version_1(lesson)
        place = ids[old.page] if 0 <= old.page < len(ids) else ""
        return _with_sound_scenes(Progress(student=student, place=_old_text(place), pages=pages))


def _ids_in_version_1(lesson: Lesson) -> list[str]:
    """The course has gained pages since then. Their ids are words, and those of its old pages are digests."""
    ids = [page.id for page in lesson.pages]
    digests = [each for each in ids if re.fullmatch(r"[0-9a-f]{16}\+*", each)]
    return digests if digests and not lesson.tasks else ids


def _migrated(old: _PageOfVersion1) -> KeptPage:
    return KeptPage(
        work=KeptWork(scenes=old.work, page=old.start, guess=old.reply, answered=old.answered, time=_IN_VERSION_1),
        replies={key: _old_text(text) for key, text in old.replies.items()},
        done=_old_text("yes" if old.done else ""),
    )


def _old_text(text: str) -> KeptText:
    return KeptText(text=text, time=_IN_VERSION_1)


def pages_done(folder: Path, lesson: Lesson) -> int:
    """How many pages are done of a lesson taken without a name. For homework 0, as nobody has said who is looking."""
    with suppress(InputError):
        progress = None if lesson.tasks else load_progress(folder, lesson, None)
        return progress.pages_done(lesson) if progress else 0
    return 0


@dataclass(frozen=True)
class BegunWork:
    """Work on a homework that this computer holds, as it is offered to somebody who has given its name."""

    student: Student
    changed: float  # when, in seconds since the epoch
    pages_done: int


def begun_work(folder: Path, lesson: Lesson, name: str, name_in_version_2: str = "") -> list[BegunWork]:
    """All under this name, and any that version 2.0 kept without one. A file that cannot be read is an InputError."""
    found: dict[Path, Progress] = {}
    names = [name] if lesson.varies else [name, ""]
    if name_key(name_in_version_2) == name_key(name):  # its file goes by that very spelling
        names.append(name_in_version_2)
    for each in names:
        for path in sorted(folder.glob(f"{_hashed(lesson.id)}-{_hashed(name_key(each))}-*.json")):
            found[path] = _read(path)
        old_path = _path_of_version_1(folder, lesson, Student(each))
        if old_path and not progress_path(folder, lesson, Student(each)).exists():
            found[old_path] = _read_version_1(old_path, lesson, Student(each))
    works = [
        BegunWork(progress.student, path.stat().st_mtime, progress.pages_done(lesson))
        for path, progress in found.items()
        if progress.student and not _is_superseded(progress, found.values())
    ]
    return sorted(works, key=lambda work: work.student.begun)


def _is_superseded(progress: Progress, others: Iterable[Progress]) -> bool:
    """A student who gives their name and then opens their hand-in leaves work behind in which nothing was done."""
    if progress.has_answers or progress.student is None:
        return False
    detail = progress.student.detail
    return any(other.has_answers and other.student and other.student.detail == detail for other in others)
