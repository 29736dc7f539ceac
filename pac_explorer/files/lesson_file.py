"""Lesson files: Markdown (*.md), or a package (*.paclesson) that holds the same with its images."""

import base64
from dataclasses import replace
from pathlib import Path

from msgspec import field

from pac_explorer.files import scene_file
from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.kinds import MARKDOWN_SUFFIXES, is_package
from pac_explorer.files.markdown.edits import written
from pac_explorer.files.markdown.images import MOST_IMAGES, path_of
from pac_explorer.files.markdown.labels import referred_to
from pac_explorer.files.markdown.reading import ANY_NUMBER, MOST_PAGES
from pac_explorer.files.markdown.record import read_with_record, tasks_in, tasks_markdown, with_record
from pac_explorer.files.markdown.text_file import TextFile, as_bytes, read_text
from pac_explorer.files.old_lessons import OldLesson, OldPage
from pac_explorer.files.scene_file import StoredPair, stored_sides
from pac_explorer.files.stored import Notify, Stored, document, reading
from pac_explorer.lessons.document import name_of
from pac_explorer.lessons.lesson import Lesson, Origin, Page
from pac_explorer.markup.blocks import ImageFile
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes
from pac_explorer.views.live.context import Labelled

VERSION = 4
_LAST_OLD_VERSION = 3


class Package(Stored, kw_only=True):
    """A lesson's Markdown with the images that it shows, each in base64."""

    markdown: str
    images: dict[str, str] = field(default_factory=dict)

    @staticmethod
    def of(lesson: Lesson, images: dict[str, bytes]) -> "Package":
        encoded = {source: base64.b64encode(data).decode() for source, data in images.items()}
        return Package(markdown=with_record(lesson), images=encoded)

    def restored(self, title: str, origin: Origin) -> Lesson:
        limits.require_at_most(len(self.images), MOST_IMAGES, "images")
        try:
            images = {source: base64.b64decode(text, validate=True) for source, text in self.images.items()}
        except ValueError:
            raise InputError("One of its “images” is not base64.") from None
        return read_with_record(
            TextFile(self.markdown, "").source, Lesson(title, origin=replace(origin, images=images)), ANY_NUMBER
        )


def open_lesson(path: Path, notify: Notify | None = None) -> Lesson:
    """`notify` hears of what an older file holds that is not understood, and is lost if it is saved over."""
    if not is_package(path):
        file = read_text(path)
        origin = Origin(path.absolute().parent, encoding=file.encoding, as_read=file.as_read)
        try:
            return read_with_record(file.source, Lesson(name_of(path), origin=origin), MOST_PAGES)
        except InputError as error:
            raise InputError(f"{path.name} cannot be opened. {error}") from None
    older = {_LAST_OLD_VERSION: OldLesson}
    with reading(read_whole(path), "lesson", VERSION, path.name, Package, notify, older) as stored:
        return stored.migrated() if isinstance(stored, OldLesson) else stored.restored(name_of(path), Origin())


def _images_of(lesson: Lesson) -> dict[str, bytes]:
    return {source: image.data for source, image in lesson.context.images.items() if isinstance(image, ImageFile)}


def save_lesson(path: Path, lesson: Lesson) -> Lesson:
    """By the ending. Returns the lesson as it is now kept."""
    if path.suffix.lower() in MARKDOWN_SUFFIXES:
        return _save_markdown(path, written(lesson))
    lesson = self_contained(lesson)
    write_whole(path, document("lesson", VERSION, Package.of(lesson, dict(lesson.origin.images))))
    return lesson


def self_contained(lesson: Lesson) -> Lesson:
    """It carries the images and the theorems of other lessons that it mentions, and nothing else."""
    lesson = written(lesson)
    return replace(lesson, origin=Origin(None, _images_of(lesson), _borrowed_by(lesson)))


def _borrowed_by(lesson: Lesson) -> dict[str, Labelled]:
    wanted = referred_to(lesson.source)
    return {key: label for key, label in lesson.context.labels.items() if label.lesson and key in wanted}


def _save_markdown(path: Path, lesson: Lesson) -> Lesson:
    """Images that are not yet beside it are written there first. None takes the place of another file."""
    folder, origin = path.absolute().parent, lesson.origin
    images = {path_of(source, folder): data for source, data in _images_of(lesson).items()}
    lacking = {place: data for place, data in images.items() if not place.exists()}
    for place, data in images.items():
        if place not in lacking and (folder != origin.folder or origin.images) and read_whole(place) != data:
            raise InputError(
                f"That folder has another image named {place.name}. Choose another folder, or rename one of them."
            )
    for place, data in lacking.items():
        try:
            place.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot make the folder {place.parent}: {error.strerror}.") from None
        write_whole(place, data)
    borrowed = origin.borrowed if folder == origin.folder else _borrowed_by(lesson)
    lesson = replace(lesson, origin=replace(origin, folder=folder, images={}, borrowed=borrowed))
    write_whole(path, as_bytes(with_record(lesson), origin))
    return lesson


class _StoredWork(StoredPair, kw_only=True):
    page: str = ""  # Markdown
    task: OldPage | None = None  # up to version 2, in the place of that


def save_work(path: Path, scenes: Scenes, page: Page | None) -> None:
    """A scene file. Homework carries its page along, so that the teacher sees the task and its check."""
    # A scene file has no place for replies, so a task that asks for any goes into a hand-in instead.
    tasks = (page,) if page and page.task and not page.task.asks else ()
    work = _StoredWork(**stored_sides(scenes), page=tasks_markdown(Lesson("", id="work"), tasks))
    write_whole(path, document("scene", scene_file.VERSION, work))


def open_work(path: Path, notify: Notify | None = None) -> tuple[Scenes, Page | None]:
    with reading(read_whole(path), "scene", scene_file.VERSION, path.name, _StoredWork, notify) as stored:
        if stored.task:
            return stored.scenes(), written(Lesson("", pages=(stored.task.migrated(1),))).pages[0]
        return stored.scenes(), next(iter(tasks_in(stored.page, Origin())), None)
