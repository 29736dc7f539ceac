"""Reading and writing whole files, with errors fit to show."""

import os
import re
import shutil
import socket
import time
import zlib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError

Stamp = tuple[int, ...]

_SWAP_TRIES, _SECONDS_BETWEEN_TRIES = 60, 0.05
_ABANDONED_AFTER_SECONDS = 3_600
_BYTES_AT_ONCE = 8_000_000


def write_whole(path: Path, content: bytes | str | Iterable[bytes]) -> None:
    """Write beside the file and then swap, so that a failure leaves the old file as it was."""
    if isinstance(content, str):
        content = content.encode()
    pieces = [content] if isinstance(content, bytes) else content
    with closing(writing(path, pieces)) as steps:
        for _ in steps:
            heartbeat()


def writing(path: Path, pieces: Iterable[bytes]) -> Generator[None, None, None]:
    """`write_whole` in short steps. Closing it early leaves the old file."""
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
            path.write_bytes(b"".join(pieces))
            return
        real = Path(os.path.realpath(path))
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(13, "the file is read-only")
        remove_drafts(real)
        draft = real.with_name(f"{_draft_prefix()}{os.getpid()}-{os.urandom(4).hex()}.tmp")
        try:
            yield from _fill(draft, pieces)
            with suppress(OSError):
                shutil.copymode(real, draft)
            yield from _swap(draft, real)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


def _fill(draft: Path, pieces: Iterable[bytes]) -> Iterator[None]:
    with draft.open("xb") as file:
        unsynced = 0
        for piece in pieces:
            for start in range(0, len(piece), _BYTES_AT_ONCE):
                unsynced += file.write(memoryview(piece)[start : start + _BYTES_AT_ONCE])
                if unsynced >= _BYTES_AT_ONCE:  # one sync at the end could take seconds
                    os.fsync(file.fileno())
                    unsynced = 0
                    yield
        file.flush()
        os.fsync(file.fileno())


def _swap(draft: Path, real: Path) -> Iterator[None]:
    """Windows refuses while a virus scanner or a backup has either file open, which is usually for a moment."""
    for _ in range(_SWAP_TRIES):
        with suppress(PermissionError):
            os.replace(draft, real)
            return
        yield
        time.sleep(_SECONDS_BETWEEN_TRIES)
    raise PermissionError(13, "another program has it open, or it is protected")


def _draft_prefix() -> str:
    """The start of a draft's name. It names the computer, since the folder may be on a network drive."""
    return f".pac-{zlib.crc32(os.fsencode(socket.gethostname())):08x}-"


def remove_drafts(path: Path) -> None:
    """Removes what a kill in the middle of a write has left beside this file. A draft being written stays."""
    with suppress(OSError):
        for draft in path.parent.glob(".pac-*.tmp"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS or _writer_has_ended(draft):
                    draft.unlink()


def _writer_has_ended(draft: Path) -> bool:
    import psutil  # seldom needed, and slow to load

    found = re.fullmatch(rf"{re.escape(_draft_prefix())}(\d{{1,9}})-\w+\.tmp", draft.name)
    return found is not None and not psutil.pid_exists(int(found[1]))


def stamp_of(path: Path) -> Stamp | None:
    """Tells one state of a file from the next. A save swaps in a new file, so it shows however coarse the clock is."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino % 2**63, status.st_size, status.st_mtime_ns


def read_whole(path: Path, most: int | None = None) -> bytearray:
    most = most or limits.SAVED_FILE_BYTES
    data = bytearray()
    try:
        size = path.stat().st_size
        limits.require_at_most(size, most, "bytes of file")
        with path.open("rb") as file:
            while len(data) < most:
                piece = file.read(_BYTES_AT_ONCE)
                if not piece:
                    break
                data += piece
                heartbeat(len(data) / size / 2 if size else None)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
    return data
