"""The built-in course, read once and grouped into chapters."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pac_explorer.files.kinds import lessons_at
from pac_explorer.lessons.lesson import Edition, Lesson
from pac_explorer.resources import resource

COURSE_TITLE = "A course in PAC learning"


@dataclass(frozen=True)
class Chapter:
    """Some lessons of the course under one title."""

    title: str
    about: str
    paths: list[Path]


@cache
def course() -> list[Path]:
    return [path for chapter in chapters() for path in chapter.paths]


def is_built_in(path: Path) -> bool:
    return path.resolve() in [each.resolve() for each in course()]


@cache
def _sources() -> frozenset[str]:
    return frozenset(path.read_text("utf-8") for path in course())


def is_of_the_course(lesson: Lesson) -> bool:
    """Whether it is a built-in lesson that nobody has changed."""
    return lesson.source in _sources()


def revision() -> Path:
    return next(path for path in course() if "revision" in path.name)


def formula_sheet() -> Path:
    return next(path for path in course() if "formulas" in path.name)


def course_page(name: str, title: str) -> tuple[Path, int]:
    """The lesson with this name, and the index of its page with this title."""
    path = next(path for path in course() if path.stem == name)
    return path, [page.title for page in course_lesson(path).pages].index(title)


def built_in_homework() -> Path:
    return next(path for path in course() if "homework" in path.name)


@cache
def chapters() -> list[Chapter]:
    paths = {path.stem: path for path in lessons_at(resource("lessons"))}
    listed = tomllib.loads(resource("course.toml").read_text("utf-8"))["chapters"]
    return [Chapter(each["title"], each["about"], [paths[name] for name in each["lessons"]]) for each in listed]


@cache
def course_lesson(path: Path) -> Lesson:
    from pac_explorer.files.markdown.reading import read_lesson  # the first screen needs no lesson

    return read_lesson(path.read_text("utf-8"), Lesson(path.stem))


@cache
def homework_of_version_2() -> Edition:
    """The built-in tasks as they then were, against which a hand-in of that version is marked."""
    replaced = {page.id: page for page in course_lesson(resource("homework-2.0.md")).pages}
    return Edition("", "", tuple(replaced.get(page.id, page) for page in course_lesson(built_in_homework()).pages))
