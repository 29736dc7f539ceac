"""Recognises a file's format from its content."""

import re
import stat
from dataclasses import replace
from pathlib import Path

from pac_explorer.files.tables.arff import is_arff, read_arff
from pac_explorer.files.tables.decoding import NOT_TEXT, to_utf8
from pac_explorer.files.tables.delimited import read_delimited
from pac_explorer.files.tables.libsvm import is_libsvm, read_libsvm
from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.table import Table
from pac_explorer.files.tables.workbook import read_workbook
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ|7z\xbc\xaf")
_MARKUP = re.compile(rb"""\s*(<\?xml|<!doctype|<html|\{\\rtf|(\[\s*)?\{\s*"[^"\n]*"\s*:)""", re.IGNORECASE)


def read_table(path: Path, sheet: str | None = None) -> Table:
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{path} is a folder, not a file.")
        limits.require_at_most(status.st_size, limits.DATA_FILE_BYTES, "bytes")
        with path.open("rb") as file:
            # A pipe reports no size.
            data = file.read() if status.st_size else file.read(limits.DATA_FILE_BYTES + 1)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    return _parse(data, path.name, sheet)


def parse_table(data: bytes | str, name: str = "") -> Table:
    """Read a file's bytes, or pasted text. The name is only a hint."""
    if isinstance(data, str):
        limits.require_at_most(len(data), limits.DATA_FILE_BYTES, "bytes")
        try:
            data = data.encode()
        except UnicodeEncodeError as error:
            raise InputError(NOT_TEXT) from error
    return _parse(data, name, None)


def _parse(data: bytes, name: str, sheet: str | None) -> Table:
    limits.require_at_most(len(data), limits.DATA_FILE_BYTES, "bytes")
    if data.startswith(_ZIP):
        return read_workbook(data, sheet)
    if data.startswith(_OLD_OFFICE):
        raise InputError("This is an old xls workbook, or one with a password. Save it as xlsx, ods or CSV.")
    if _COMPRESSED.match(data):
        raise InputError("This file is compressed. Unpack it first.")
    if sheet is not None:
        raise InputError(f"There is no sheet {shown(sheet)}: this file is not a workbook.")
    notices: list[str] = []
    data = to_utf8(data, notices)
    if _MARKUP.match(data[:1000]):
        raise InputError(NOT_TEXT)
    if is_arff(data):
        table = read_arff(data)
    elif is_libsvm(data):
        table = read_libsvm(data)
    else:
        table = read_delimited(data, name)
    return replace(table, notices=(*notices, *table.notices))
