"""Where the lessons and icons are."""

from pathlib import Path


def resource(name: str) -> Path:
    """Inside the package when it is installed from a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    installed = package / "_resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name
