"""Checking that Qt can start, since it would abort with no useful word."""

import ctypes
import importlib
import os
import sys

from pac_explorer.model.core.errors import InputError

# Each library that Qt loads on Linux, with its Debian package.
OFFSCREEN = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1 fonts-dejavu-core",
    "libfreetype.so.6": "libfreetype6",
    "libX11.so.6": "libx11-6",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _display_answers() -> bool:
    """The connection stays open, since an X server may reset when its last client leaves."""
    return bool(os.environ.get("DISPLAY")) and ctypes.CDLL("libX11.so.6").XOpenDisplay(None) != 0


def require_qt(window: bool) -> None:
    if sys.platform == "linux":
        _require_libraries(window)
    try:
        importlib.import_module("PySide6.QtWidgets")
    except (ImportError, OSError) as error:
        raise InputError(
            f"Qt cannot be loaded: {error}\n"
            "Install PAC Explorer into a new virtual environment, made with the Python from python.org: Anaconda, "
            "or another copy of Qt, can hide a library that it needs. On an older system, an older Qt may work:\n"
            "  python -m pip install PySide6-Essentials==6.8.3\n"
            "The commands learn, bound and trials need no Qt."
        ) from None


def _require_libraries(window: bool) -> None:
    platform = os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")
    on_x11 = window and platform == "xcb"
    missing = [
        package for library, package in (OFFSCREEN | X11 if on_x11 else OFFSCREEN).items() if not _loads(library)
    ]
    if missing:
        raise InputError(
            "Qt needs system libraries that are missing. On Debian or Ubuntu, install them with:\n"
            f"  sudo apt-get install {' '.join(missing)}"
        )
    if on_x11 and not _display_answers():
        raise InputError("There is no display for the window. The subcommands need none: see pac-explorer --help.")


if __name__ == "__main__":
    try:
        require_qt(window=False)
    except InputError as error:
        sys.exit(str(error))
