"""What several subcommands print or write in the same way."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pac_explorer.model.core.errors import InputError

MOST_PARTS_PRINTED = 40


def notes(notices: Iterable[str]) -> list[str]:
    return [f"Note: {notice}" for notice in notices]


def public_fields(result: object, *left_out: str) -> dict[str, Any]:
    return {key: value for key, value in vars(result).items() if not key.startswith("_") and key not in left_out}


def require_writable(output: Path, *inputs: Path | None) -> None:
    """Refuses an output that cannot be written or is an input, before any work is wasted on it."""
    if not os.path.isdir(output.parent):
        raise InputError(f"Cannot write {output}: there is no such folder.")
    if os.path.isdir(output):
        raise InputError(f"Cannot write {output}: it is a folder.")
    if os.path.isfile(output) and any(each and output.samefile(each) for each in inputs):
        raise InputError(f"Cannot write {output}: it is the file being read. Choose another name.")


def start_painting() -> None:
    """Loads Qt, which needs no display for that, or says why it cannot."""
    from pac_explorer.figures.system import require_qt

    require_qt(window=False)
    from pac_explorer.figures.export import start_without_display

    start_without_display()
