"""Where the settings, the progress and the recovery copies lie."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QStandardPaths

from pac_explorer.files.chapters import is_built_in
from pac_explorer.files.scores import scores_beside
from pac_explorer.model.core.errors import InputError

_WAIT_FOR_LOCK_MS = 1_000


def home() -> Path:
    """The folder of the settings and the recovery copies."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("PAC_EXPLORER_HOME") or Path(usual) / "pac-explorer")


def settings_file() -> Path:
    return home() / "settings.json"


def scores_file(lesson_path: Path | None) -> Path:
    """Beside the teacher's lesson. The built-in homework has no folder that can be written to."""
    if lesson_path is None or is_built_in(lesson_path):
        return scores_beside(home() / "homework")
    return scores_beside(lesson_path)


def progress_folder() -> Path:
    return home() / "progress"


def practice_file() -> Path:
    return home() / "practice.json"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """No other process writes the file between our reading it and our writing it."""
    with suppress(OSError):  # the write will name the cause
        path.parent.mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(path.with_suffix(".lock")))
    if not lock.tryLock(_WAIT_FOR_LOCK_MS) and lock.error() == QLockFile.LockError.LockFailedError:
        raise InputError("Another window is writing it.")
    try:
        yield
    finally:
        lock.unlock()
