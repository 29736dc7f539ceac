"""Every file that a course platform hands over: in a folder, its subfolders, and the zips among them."""

import io
import os
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pac_explorer.files.atomic import read_whole
from pac_explorer.files.hand_in import MOST_BYTES
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_DEEPEST_ZIP, _MOST_IN_A_ZIP, _MOST_FILES = 3, 5_000, 200_000
_File = tuple[str, Callable[[], bytes | bytearray]]


@dataclass(frozen=True)
class Submission:
    """One file of a download."""

    name: str  # its path below the folder, with / between the parts
    path: str  # the part of that in which a course platform may have named the student
    read: Callable[[], bytes | bytearray]  # to be called before the next one is asked for


def submissions(place: Path) -> Iterator[Submission]:
    """Nothing is unpacked to disk, and nothing is left out. What cannot be read says why when it is tried."""
    if not place.exists():
        raise InputError(f"There is no folder or zip {place}.")
    files = _in_folder(place, "") if place.is_dir() else _in_file(place, _name_of(place))
    for count, (name, read) in enumerate(files, 1):
        limits.require_at_most(count, _MOST_FILES, "files to mark")
        yield Submission(
            name, name.removeprefix(f"{_name_of(place)}/") if _is_zip(place.name) and place.is_file() else name, read
        )


def _name_of(path: Path) -> str:
    return os.fsencode(path.name).decode(errors="replace")


def _in_folder(folder: Path, prefix: str) -> Iterator[_File]:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        yield prefix or _name_of(folder), partial(_refuse, f"The folder cannot be opened: {error.strerror}.")
        return
    for path in paths:
        name = prefix + _name_of(path)
        if os.path.isfile(path):
            yield from _in_file(path, name)
        elif os.path.isdir(path) and not path.is_symlink():
            yield from _in_folder(path, f"{name}/")
        else:
            yield name, partial(_refuse, "It is a link or a device, and no file or folder.")


def _in_file(path: Path, name: str) -> Iterator[_File]:
    if _is_zip(name):
        yield from _in_zip(name, path, 1)
    else:
        yield name, partial(read_whole, path, MOST_BYTES)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _in_zip(name: str, source: Path | Callable[[], bytes], depth: int) -> Iterator[_File]:
    try:
        archive = zipfile.ZipFile(source if isinstance(source, Path) else io.BytesIO(source()))
        limits.require_at_most(len(archive.filelist), _MOST_IN_A_ZIP, "files in one zip")
    except Exception as error:  # zipfile has many kinds of its own
        yield name, partial(_refuse, f"The zip cannot be opened: {error}")
        return
    if not archive.filelist:
        yield name, partial(_refuse, "The zip is empty.")
    with archive:
        for member in sorted(archive.infolist(), key=lambda each: each.filename):
            inner, read = f"{name}/{member.filename}", partial(_unpacked, archive, member)
            if _is_zip(inner) and depth < _DEEPEST_ZIP:
                yield from _in_zip(inner, read, depth + 1)
            elif not member.filename.endswith("/"):
                yield inner, read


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
