"""What the window remembers between starts."""

from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.fields import document, reading
from pac_explorer.model.errors import InputError

VERSION = 1
MOST_RECENT = 10
TEXT_SIZES = (0.9, 1.0, 1.1, 1.2, 1.35, 1.5, 1.75, 2.0)


@dataclass(frozen=True)
class Preferences:
    theme: str = "light"
    text_size: float = 1.0
    snap: bool = False
    recent: tuple[str, ...] = ()


def load_preferences(path: Path) -> Preferences:
    """The defaults if the file is missing or damaged, since that is no reason not to start."""
    with suppress(InputError), reading(read_whole(path), "settings", VERSION, path.name) as fields:
        return Preferences(
            fields.get("theme", str, "light"),
            min(max(fields.get("text_size", float, 1.0), TEXT_SIZES[0]), TEXT_SIZES[-1]),
            fields.get("snap", bool, False),
            tuple(fields.items("recent", str)[:MOST_RECENT]),
        )
    return Preferences()


def save_preferences(path: Path, preferences: Preferences) -> None:
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, document("settings", VERSION, asdict(preferences)))
