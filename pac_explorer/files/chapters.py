"""The built-in course, read once and grouped into chapters."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pac_explorer.files.kinds import lessons_at
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.resources import resource

COURSE_TITLE = "A course in PAC learning"


@dataclass(frozen=True)
class Chapter:
    """Some lessons of the course under one title."""

    title: str
    paths: list[Path]


@cache
def course() -> list[Path]:
    return lessons_at(resource("lessons"))


def is_built_in(path: Path) -> bool:
    return path.resolve() in [each.resolve() for each in course()]


def built_in_homework() -> Path:
    return next(path for path in course() if "homework" in path.name)


@cache
def chapters() -> list[Chapter]:
    paths = {path.stem: path for path in course()}
    listed = tomllib.loads(resource("course.toml").read_text("utf-8"))["chapters"]
    return [Chapter(each["title"], [paths[name] for name in each["lessons"]]) for each in listed]


@cache
def course_lesson(path: Path) -> Lesson:
    from pac_explorer.files.markdown.reading import read_lesson  # the first screen needs no lesson

    return read_lesson(path.read_text("utf-8"), Lesson(path.stem))
