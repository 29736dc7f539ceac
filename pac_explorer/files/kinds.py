"""What a file holds."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pac_explorer.files import hand_in, scene_file
from pac_explorer.model.core.errors import InputError

LESSON_SUFFIX = ".paclesson"
MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd")


def _start_of(path: Path) -> bytes:
    with suppress(OSError):  # the reader will name the cause
        if path.is_file():
            with path.open("rb") as file:
                return file.read(120)
    return b""


def is_package(path: Path) -> bool:
    """Whether a lesson's file is JSON, and not Markdown."""
    start = _start_of(path)
    return path.suffix.lower() not in MARKDOWN_SUFFIXES or (
        b'"pac-explorer lesson"' in start and start.lstrip()[:1] == b"{"
    )


def kind_of(path: Path) -> Literal["scene", "lesson", "hand-in", "data"]:
    """By the first bytes, so that a renamed file still opens; else by the ending."""
    start = _start_of(path)
    if b'"pac-explorer lesson"' in start or path.suffix.lower() in (LESSON_SUFFIX, *MARKDOWN_SUFFIXES):
        return "lesson"
    if b'"pac-explorer hand-in"' in start or path.suffix.lower() == hand_in.SUFFIX:
        return "hand-in"
    return "scene" if b'"pac-explorer scene"' in start or path.suffix.lower() == scene_file.SUFFIX else "data"


def lessons_at(path: Path) -> list[Path]:
    """The file; or the lessons of a folder, with 2 before 10."""
    if not path.is_dir():
        return [path]
    # A Mac leaves a hidden twin beside each file on a memory stick.
    paths = [each for each in path.iterdir() if not each.name.startswith(".") and each.stem.upper() != "README"]
    found = [each for each in paths if each.suffix.lower() in (LESSON_SUFFIX, *MARKDOWN_SUFFIXES)]
    if not found:
        raise InputError(f"There is no .md or {LESSON_SUFFIX} file in {path}.")
    return sorted(found, key=lambda each: re.sub("[0-9]+", lambda number: number[0].zfill(9), each.name.casefold()))
