"""Where the settings and the recovery copies lie."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def home() -> Path:
    """The folder of the settings and the recovery copies."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("PAC_EXPLORER_HOME") or Path(usual) / "pac-explorer")


def settings_file() -> Path:
    return home() / "settings.json"


def progress_folder() -> Path:
    return home() / "progress"
