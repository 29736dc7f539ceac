"""What a file holds."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pac_explorer.files import hand_in, lesson_file, scene_file


def kind_of(path: Path) -> Literal["scene", "lesson", "hand-in", "data"]:
    """By the first bytes, so that a renamed file still opens; else by the ending."""
    start = b""
    with suppress(OSError):  # the reader will name the cause
        if path.is_file():
            with path.open("rb") as file:
                start = file.read(120)
    if b'"pac-explorer lesson"' in start or path.suffix.lower() == lesson_file.SUFFIX:
        return "lesson"
    if b'"pac-explorer hand-in"' in start or path.suffix.lower() == hand_in.SUFFIX:
        return "hand-in"
    return "scene" if b'"pac-explorer scene"' in start or path.suffix.lower() == scene_file.SUFFIX else "data"
