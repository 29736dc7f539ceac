"""A sheet whose cells can be changed while every other character of it stays as it was."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pac_explorer.files.atomic import read_whole
from pac_explorer.files.tables.reading import guessed_encoding
from pac_explorer.model.core.errors import InputError

_SEPARATORS = ("\t", ";", ",", "|")  # on a tie the first wins, since commas also occur inside cells
_MOST_BYTES = 50_000_000


class Cell(NamedTuple):
    """Its text without quotes and padding, and where it stands in the file."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Sheet:
    """The rows of a CSV or TSV file, but for those that are blank."""

    text: str
    encoding: str
    separator: str
    rows: list[list[Cell]]
    is_workbook: bool = False  # it has been turned into CSV

    def at(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column].text if column < len(cells) else ""

    def with_cells(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """By row and column. A row that is too short grows."""
        pieces, done, widths = [], 0, [len(cells) for cells in self.rows]
        for (row, column), value in sorted(changes.items()):
            cells = self.rows[row]
            start, end = cells[column][1:] if column < len(cells) else (cells[-1].end, cells[-1].end)
            was_quoted = self.text[start:end].lstrip().startswith('"')
            if was_quoted or re.search(rf'["\r\n{re.escape(self.separator)}]', value):
                value = '"' + value.replace('"', '""') + '"'
            pieces += [self.text[done:start], self.separator * max(0, column + 1 - widths[row]), value]
            done, widths[row] = end, max(widths[row], column + 1)
        # Only a comment can hold what the encoding lacks, and platforms read that as HTML.
        return "".join([*pieces, self.text[done:]]).encode(self.encoding, "xmlcharrefreplace")


def read_sheet(path: Path) -> Sheet:
    data = bytes(read_whole(path, _MOST_BYTES))
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    if is_workbook:
        data = _first_sheet(data, path.name)
    try:
        encoding = guessed_encoding(data).lower().replace("ascii", "utf-8")
        text = data.decode(encoding)
    except (InputError, UnicodeError):
        raise InputError(f"{path.name} is not a sheet that can be read. Save it as CSV.") from None
    start = re.match(r'(?i)\ufeff?(?:"?sep=."?[,;\t]*\r?\n)?', text).end()  # type: ignore[union-attr]
    split = {separator: _rows(text, start, separator) for separator in _SEPARATORS}
    separator = max(split, key=lambda each: _regularity(split[each]))
    if not split[separator]:
        raise InputError(f"{path.name} is empty.")
    return Sheet(text, encoding, separator if _regularity(split[separator]) else ",", split[separator], is_workbook)


def _first_sheet(data: bytes, name: str) -> bytes:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        rows = CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0).to_python()
    except CalamineError as error:
        raise InputError(f"{name} cannot be read as a workbook: {error}. Save it as CSV.") from None
    text = io.StringIO()
    csv.writer(text).writerows([f"{cell:.15g}" if isinstance(cell, float) else cell for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _rows(text: str, place: int, separator: str) -> list[list[Cell]]:
    gap = re.escape(separator)
    cell = re.compile(rf'( *+"((?:[^"]|"")*+)" *+|[^{gap}\r\n]*+)({gap}|\r\n?|\n|\Z)')
    rows: list[list[Cell]] = [[]]
    while True:
        found = cell.match(text, place)
        assert found
        value = found[1] if found[2] is None else found[2].replace('""', '"')
        rows[-1].append(Cell(value.strip(), *found.span(1)))
        if not found[3]:
            return [cells for cells in rows if any(each.text for each in cells)]
        if found[3] != separator:
            rows.append([])
        place = found.end()


def _regularity(rows: list[list[Cell]]) -> int:
    """How many rows have the commonest number of cells, if that is more than one."""
    return max(Counter(len(cells) for cells in rows if len(cells) > 1).values(), default=0)
