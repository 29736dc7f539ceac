"""Recognises a file's format from its content."""

import codecs
import io
import re
from dataclasses import replace
from pathlib import Path

from pac_explorer.files.tables.formats import is_arff, is_latex, is_libsvm, read_arff, read_latex, read_libsvm
from pac_explorer.files.tables.splitting import read_delimited
from pac_explorer.files.tables.table import Doubt, Table
from pac_explorer.files.tables.words import shown
from pac_explorer.files.tables.workbook import read_workbook
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_READABLE = "Use CSV, TSV, text, xlsx, ods, ARFF, Orange .tab or LIBSVM."
_CHOOSE = "name its encoding with --encoding, or in the preview"
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0": "an old xls workbook, or one with a password",
    rb"MATLAB \d\.\d MAT-file": "a MATLAB .mat file",
    rb"(\s*#[^\n]*\n|\s*\.[a-z][^\n]*\n)*?\s*\.[io][ \t]+\d+\s*\n": "an Espresso .pla file",
    rb"\x93NUMPY": "a numpy .npy file",
    rb"\x89HDF": "an HDF5 file",
    rb"PAR1[\0-\x1f]": "a Parquet file",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text",
    rb"\s*<(?i:\?xml|!doctype|html)": "HTML or XML",
    rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:': "JSON",
}
_LONGEST_LINE = 1_000_000


def read_table(path: Path, sheet: str | None = None, encoding: str | None = None) -> Table:
    if path.is_dir():
        raise InputError(f"{path} is a folder, not a file.")
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            data = file.read(min(size or limits.DATA_FILE_BYTES, limits.DATA_FILE_BYTES) + 1)  # a pipe has no size
    except FileNotFoundError as error:
        raise InputError(f"There is no file {path}.") from error
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error
    limits.require_at_most(size, limits.DATA_FILE_BYTES, "bytes")
    return parse_table(data, path.name, sheet, encoding)


def parse_table(data: bytes | str, name: str = "", sheet: str | None = None, encoding: str | None = None) -> Table:
    """Read a file's bytes, or pasted text. The name is only a hint."""
    if isinstance(data, str):
        data, encoding = data.encode(errors="surrogatepass"), "utf-8"
    limits.require_at_most(len(data), limits.DATA_FILE_BYTES, "bytes")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return read_workbook(data, sheet)
    if re.match(rb"\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ|7z\xbc\xaf", data):
        raise InputError("This file is compressed. Unpack it first.")
    for start, what in _OTHER_FORMATS.items():
        if re.match(start, data[:2_000].removeprefix(codecs.BOM_UTF8)):
            raise InputError(f"This is {what}, not a table that can be read. {_READABLE}")
    if sheet is not None:
        raise InputError(f"There is no sheet {shown(sheet)}: this file is not a workbook.")
    used = encoding or guessed_encoding(data)
    lines = _lines(data, used)
    if is_arff(lines):
        table = read_arff(lines)
    elif is_libsvm(lines):
        table = read_libsvm(lines)
    else:
        table = read_latex(lines) if is_latex(lines) else read_delimited(lines, name)
    sure = encoding or used.lower().startswith(("utf", "ascii"))
    if sure:
        return replace(table, encoding=used)
    guess = Doubt(f"The file is not UTF-8, and was read as {used}. If names look wrong, {_CHOOSE}.")
    return replace(table, encoding=used, notices=(guess, *table.notices))


def guessed_encoding(data: bytes) -> str:
    from chardet import EncodingEra, detect

    # chardet would take a first word such as BMI or ID3 for the signature of a picture or a song.
    body = re.sub(rb"\A[A-Za-z]{2,}", b"", data)
    if not (found := detect(body, encoding_era=EncodingEra.MODERN_WEB, max_bytes=len(data) + 1)["encoding"]):
        raise InputError(f"This is not a table that can be read. If it is text, {_CHOOSE}. {_READABLE}")
    return found


def _lines(data: bytes, encoding: str) -> list[str]:
    """Without their ends, whichever system wrote them."""
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except UnicodeError as error:
        raise InputError(f"This is not a table in {encoding}. If it is text, {_CHOOSE}.") from error
    except (LookupError, ValueError) as error:
        raise InputError(f"There is no encoding {shown(encoding)}. Try utf-8, cp1252 or gb18030.") from error
    # There is room for a blank line and a comment beside every point.
    limits.require_at_most(text.count("\n"), 3 * limits.POINTS, "lines")
    lines = text.split("\n")
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    # A line that is too long covers one of these stretches, and they are far fewer than the lines.
    stretch = _LONGEST_LINE // 2
    if any(text.find("\n", start, start + stretch) < 0 for start in range(0, len(text) - stretch + 1, stretch)):
        limits.require_at_most(max(map(len, lines)), _LONGEST_LINE, "characters on one line")
    lines[0] = lines[0].removeprefix("\ufeff")
    return lines
