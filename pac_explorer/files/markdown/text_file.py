"""A Markdown file as bytes. Saving keeps its encoding and its line ends, so what was not edited stays byte for byte."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pac_explorer.files.atomic import read_whole
from pac_explorer.files.kinds import MARKDOWN_SUFFIXES
from pac_explorer.lessons.lesson import Origin
from pac_explorer.model.core.errors import InputError

MOST_BYTES = 50_000_000
_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n)")


class TextFile(NamedTuple):
    """The text of a file, with how it was written."""

    as_read: str
    encoding: str

    @property
    def source(self) -> str:
        return self.as_read.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path, most: int = MOST_BYTES) -> TextFile:
    from pac_explorer.files.tables.reading import guessed_encoding

    data = bytes(read_whole(path, most))
    try:
        encoding = guessed_encoding(data).lower().replace("ascii", "utf-8")
        return TextFile(data.decode(encoding), encoding)
    except (InputError, UnicodeError):
        raise InputError(f"{path.name} is not a text that can be read. Save it as UTF-8.") from None


def as_bytes(source: str, origin: Origin) -> bytes:
    """A new line ends as most of the others do. A sign that the old encoding lacks makes the file UTF-8."""
    text = source
    if "\r" in origin.as_read:
        old = _LINE.findall(origin.as_read)
        usual = Counter(end for _, end in old).most_common(1)[0][0]
        ends: dict[str, list[str]] = {}
        for line, end in reversed(old):
            ends.setdefault(line, []).append(end)
        text = _LINE.sub(lambda found: found[1] + (ends[found[1]].pop() if ends.get(found[1]) else usual), source)
    with suppress(UnicodeError):
        return ("\ufeff" * origin.as_read.startswith("\ufeff") + text).encode(origin.encoding)
    return text.encode(errors="replace")


def markdown_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        # A Mac leaves a hidden twin beside each file on a memory stick.
        paths = (each for each in folder.iterdir() if not each.name.startswith("."))
        return sorted(each for each in paths if each.suffix.lower() in MARKDOWN_SUFFIXES and each.is_file())
    return []
