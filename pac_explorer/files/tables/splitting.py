"""Splits lines into cells, and works out the separator."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from pac_explorer.files.tables.decoding import numbered_lines
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.table import Row
from pac_explorer.files.tables.words import MINUS_SIGNS, PADDING, SPREADSHEET_ERRORS, parse_label
from pac_explorer.model.core.errors import InputError

SPACES = " "
# On a tie the rarer character wins: commas and spaces also occur inside cells.
_SEPARATORS = ("\t", ";", "|", ",", SPACES)
_COMMENT = re.compile(r" *(?:[#%]+(?![,;\t|])|//|```|~~~)")
_TIGHT_MARK = re.compile(r" *(?:[#%]|//)[^\s#%]")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_BITS_AND_SIGN = re.compile(f"([01?]+)([-+＋{MINUS_SIGNS}])")
_SIGN_AND_BITS = re.compile(f"([-+＋{MINUS_SIGNS}])([01?]+)")
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_PROBE_ROWS = 60
_PROBE_CELLS = 2_000


def split_rows(data: bytes, separator: str, comments: list[Row]) -> Iterator[Row]:
    """The rows that are not blank. Comments go to `comments`, split like rows."""
    lines = numbered_lines(data)
    marked_rows = _rows_start_with_marks(data)
    for number, line in lines:
        if line[0] in "#%/`~ " and _is_comment(line, marked_rows):
            text = line.lstrip("#%/ ")
            if len(comments) < 1000:
                comments.append(Row(number, text.split() if separator == SPACES else text.split(separator)))
            continue
        if number == 1 and _EXCEL_HINT.fullmatch(line):
            continue
        if separator == SPACES:
            cells = _split_at_spaces(line)
        elif '"' in line:
            cells = _split_quoted(number, line, lines, separator)
        else:
            cells = line.rstrip("\r\n").split(separator)
        if cells and (cells[0].strip(PADDING) or "".join(cells).strip(PADDING)):
            yield Row(number, cells)


def find_separator(data: bytes) -> str:
    _, first = next(numbered_lines(data), (0, ""))
    if hint := _EXCEL_HINT.fullmatch(first):
        return hint[1] if hint[1] in _SEPARATORS else ","
    return max(_SEPARATORS, key=lambda separator: _fitness(data, separator))


def _fitness(data: bytes, separator: str) -> float:
    """High when the rows come out equally long, and their cells are whole numbers and signs rather than scraps."""
    rows: list[list[str]] = []
    with suppress(InputError):
        for row in islice(split_rows(data, separator, []), _PROBE_ROWS):
            rows.append(row.cells[:_PROBE_CELLS])
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return -10 if separator != "," else -9
    width = widths.most_common(1)[0][0]
    regular = sum(len(row) >= width and not "".join(row[width:]).strip() for row in rows) / len(rows)
    cells = [text for row in rows for cell in row[:20] if (text := cell.strip())]
    whole = sum(is_number(cell) or parse_label(cell) is not None for cell in cells)
    scraps = sum(_is_scrap(cell, separator) for cell in cells)
    # Words may have spaces between them, so spaces must do clearly better than a real separator.
    return regular + (whole - 2 * scraps) / max(len(cells), 1) - (0.1 if separator == SPACES else 0)


def _is_scrap(cell: str, separator: str) -> bool:
    if cell.count('"') % 2 or ',"' in cell or '",' in cell:
        return True
    return separator == SPACES and any(other in cell for other in ",;|") and not is_number(cell)


def _is_comment(line: str, marked_rows: bool) -> bool:
    if not _COMMENT.match(line) or line.lstrip().lower().startswith(SPREADSHEET_ERRORS):
        return False
    return not (marked_rows and _TIGHT_MARK.match(line))


def _rows_start_with_marks(data: bytes) -> bool:
    """Whether the rows themselves start like comments, as `#1` and `#ff0000` do."""
    lines = [line for line in data[-20_000:].decode(errors="ignore").splitlines()[1:] if line.strip()]
    return bool(lines) and all(_TIGHT_MARK.match(line) for line in lines)


def _split_at_spaces(line: str) -> list[str]:
    if '"' in line:
        return [bare or quoted.replace('""', '"') for quoted, bare in _SPACED_CELL.findall(line)]
    cells = line.split()
    if cells and (glued := _BITS_AND_SIGN.fullmatch(cells[-1])):
        cells[-1:] = glued.groups()
    elif len(cells) == 1 and (glued := _SIGN_AND_BITS.fullmatch(cells[0])):
        return list(glued.groups())
    return cells


def _split_quoted(number: int, line: str, rest: Iterator[tuple[int, str]], separator: str) -> list[str]:
    unclosed = f"Line {number} opens a quotation mark that is never closed."

    def lines() -> Iterator[str]:
        yield line
        # The reader asks for more only while it is inside quotes.
        for _, more in rest:
            yield more
        raise InputError(unclosed)

    try:
        return next(csv.reader(lines(), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(unclosed) from error
