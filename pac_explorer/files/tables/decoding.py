"""From bytes in any usual encoding to lines of text."""

import codecs
import io
import re
from collections.abc import Iterator

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

# UTF-32 comes first, since its mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = [f"cp{page}" for page in (1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 874, 932, 936, 949, 950)]
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]")
_PROBE = 65_536
_LONGEST_LINE = 1_000_000
# Room for a blank line and a comment beside every point.
_MOST_LINES = 3 * limits.POINTS
NOT_TEXT = "This is not a table that can be read. Use CSV, TSV, text, xlsx, ods, ARFF, Orange .tab or LIBSVM."


def to_utf8(data: bytes, notices: list[str]) -> bytes:
    """UTF-8 without a mark. It stays bytes because a string may take four times the memory."""
    encoding = _wide_encoding(data)
    try:
        if encoding:
            data = data.decode(encoding).encode()
        _require_text(data)
        data = data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a").replace(b"\0", b" ")
        if not _is_utf8(data):
            encoding = _code_page(data)
            data = data.decode(encoding).encode()
            notices.append(f"The file is not UTF-8, so it was read as {encoding}. Check any accented names.")
    except UnicodeError as error:
        raise InputError(NOT_TEXT) from error
    limits.require_at_most(max(data.count(b"\n"), data.count(b"\r")), _MOST_LINES, "lines")
    return data


def numbered_lines(data: bytes) -> Iterator[tuple[int, str]]:
    """Lines with their ends, whichever system wrote them."""
    stream = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    for number, line in enumerate(iter(lambda: stream.readline(_LONGEST_LINE + 1), ""), 1):
        if len(line) > _LONGEST_LINE:
            raise InputError(f"Line {number} is too long; the limit is {_LONGEST_LINE:,} characters.")
        yield number, line


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    probe = data[:_PROBE]
    even, odd = probe[::2].count(0), probe[1::2].count(0)
    if max(even, odd) > len(probe) / 4 and min(even, odd) < len(probe) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _require_text(data: bytes) -> None:
    probe = data[:_PROBE].decode("latin-1")
    if len(_CONTROLS.findall(probe)) > 2 + len(probe) / 25 or probe.startswith("%PDF-"):
        raise InputError(NOT_TEXT)


def _is_utf8(data: bytes) -> bool:
    try:
        return data.isascii() or bool(data.decode())
    except UnicodeDecodeError:
        return False


def _code_page(data: bytes) -> str:
    start = re.search(rb"[\x80-\xff]", data)
    probe = data[max(0, start.start() - 100) if start else 0 :][:_PROBE]
    # Detectors guess wildly on a few accents among plain letters, which is nearly always Western text.
    if not re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]", probe):
        return "cp1252"
    from charset_normalizer import from_bytes

    words = b" ".join(re.findall(rb"[^\s,;\"]*[\x80-\xff][^\s,;\"]*", probe[:4096])[:-1] or [probe])
    best = from_bytes(words, cp_isolation=_CODE_PAGES).best() or from_bytes(probe, cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"
