"""Where the lessons, the icons and the manual are: inside the package in a wheel, and beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _shipped(folder: str) -> Path:
    installed = _PACKAGE / f"_{folder}"
    return installed if installed.is_dir() else _PACKAGE.parent / folder


def resource(name: str) -> Path:
    return _shipped("resources") / name


def manual_folder() -> Path:
    return _shipped("docs")
