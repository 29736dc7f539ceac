"""Reading and writing whole files, with errors fit to show."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from pac_explorer.model import limits
from pac_explorer.model.errors import InputError


def write_whole(path: Path, content: bytes | str) -> None:
    """Write beside the file and then swap, so that a failure leaves the old file as it was."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be swapped
            path.write_bytes(data)
            return
        real = Path(os.path.realpath(path))
        if real.exists() and not os.access(real, os.W_OK):
            raise PermissionError(13, "the file is read-only")
        draft = real.with_name(f".pac-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(real, draft)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None


def read_whole(path: Path) -> bytes:
    try:
        limits.require_at_most(path.stat().st_size, limits.FILE_BYTES, "bytes of file")
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror or error}.") from None
