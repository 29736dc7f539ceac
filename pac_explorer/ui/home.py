"""Where the settings and the recovery copies lie."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from pac_explorer.files.chapters import is_built_in
from pac_explorer.files.scores import scores_beside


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
