"""Every file that a course platform hands over: in a folder, its subfolders, and the zips among them."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from pac_explorer.files.atomic import read_whole
from pac_explorer.files.hand_in import MOST_BYTES
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_DEEPEST_ZIP, _MOST_IN_A_ZIP, _MOST_FILES = 3, 5_000, 200_000
_LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class Submission:
    name: str  # its path below the folder, with / between the parts
    read: Callable[[], bytes | bytearray]  # to be called before the next one is asked for


def submissions(place: Path) -> Iterator[Submission]:
    """Nothing is unpacked to disk. What cannot be read says why when it is tried."""
    if not place.exists():
        raise InputError(f"There is no folder or zip {place}.")
    for count, found in enumerate(_in_folder(place), 1):
        limits.require_at_most(count, _MOST_FILES, "files to mark")
        yield found


def _in_folder(place: Path) -> Iterator[Submission]:
    for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
        relative = path.relative_to(place if place.is_dir() else place.parent).as_posix()
        name = os.fsencode(relative).decode(errors="replace")
        if path.is_file() and (path == place or not _is_litter(name)):
            yield from (
                _in_zip(name, path, 1) if _is_zip(name) else [Submission(name, partial(read_whole, path, MOST_BYTES))]
            )


def _is_litter(name: str) -> bool:
    return any(part in _LITTER or (part.startswith(".") and part != "..") for part in PurePosixPath(name).parts)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _in_zip(name: str, source: Path | Callable[[], bytes], depth: int) -> Iterator[Submission]:
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source()))
        limits.require_at_most(len(archive.filelist), _MOST_IN_A_ZIP, "files in one zip")
    except Exception as error:  # zipfile has many kinds of its own
        yield Submission(name, partial(_refuse, f"The zip cannot be opened: {error}"))
        return
    with archive:
        for member in sorted(archive.infolist(), key=lambda each: each.filename):
            inner, read = f"{name}/{member.filename}", partial(_unpacked, archive, member)
            if not member.filename.endswith("/") and not _is_litter(member.filename):
                nested = _is_zip(inner) and depth < _DEEPEST_ZIP
                yield from _in_zip(inner, read, depth + 1) if nested else [Submission(inner, read)]


def _refuse(reason: str) -> bytes:
    raise InputError(reason)


def _unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    limits.require_at_most(member.file_size, MOST_BYTES, "bytes in a hand-in")
    try:
        with archive.open(member) as file:
            return file.read(MOST_BYTES)
    except Exception as error:
        reason = "it has a password" if member.flag_bits & 1 else error
        raise InputError(f"It cannot be unpacked: {reason}.") from None
