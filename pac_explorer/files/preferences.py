"""What the window remembers between starts."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.stored import Number, document, reading
from pac_explorer.model.core.errors import InputError

VERSION = 2
MOST_RECENT = 10
TEXT_SIZES = (0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)


class Preferences(msgspec.Struct, frozen=True):
    """The settings that the window remembers from one start to the next."""

    theme: str = "system"  # or the name of a palette
    text_size: Number = 1.0
    snap: bool = False
    motion: bool = True
    notation: str = "default"  # the name of a preset, for Explore and for lessons that name none
    labels: str = "+/-"
    student: str = ""  # the name last given in version 2.0, by which the work that it kept is found
    lesson: str = ""  # the file's name of the course's lesson that was open last
    recent: tuple[str, ...] = ()
    unfinished: dict[str, str] = msgspec.field(default_factory=dict)  # homework's titles, by its paths
    geometry: str = ""  # the last window's size and place, in Qt's own form, as hexadecimal


_DEFAULTS = Preferences()


def load_preferences(path: Path, otherwise: Preferences = _DEFAULTS) -> Preferences:
    """A file that is missing or damaged is no reason not to start."""
    with suppress(InputError), reading(read_whole(path), "settings", VERSION, path.name, Preferences) as stored:
        text_size = min(max(stored.text_size, TEXT_SIZES[0]), TEXT_SIZES[-1])
        return replace(stored, text_size=text_size, recent=stored.recent[:MOST_RECENT])
    return otherwise


def save_preferences(path: Path, preferences: Preferences) -> None:
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, document("settings", VERSION, preferences))
