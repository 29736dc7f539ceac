"""The built-in course, read once and grouped into chapters."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pac_explorer.files.lesson_file import course, open_lesson
from pac_explorer.files.resources import resource
from pac_explorer.lessons.lesson import Lesson


@dataclass(frozen=True)
class Chapter:
    """Some lessons of the course under one title."""

    title: str
    paths: list[Path]


@cache
def chapters() -> list[Chapter]:
    paths = {path.stem: path for path in course()}
    listed = tomllib.loads(resource("course.toml").read_text("utf-8"))["chapters"]
    return [Chapter(each["title"], [paths[name] for name in each["lessons"]]) for each in listed]


@cache
def course_lesson(path: Path) -> Lesson:
    return open_lesson(path)
