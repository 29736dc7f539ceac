"""Finds the table among the rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, dropwhile, islice

from pac_explorer.files.tables.bit_strings import expand_bit_strings
from pac_explorer.files.tables.building import build_table, require_room
from pac_explorer.files.tables.messages import counted, on_lines
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.orange import split_orange_header
from pac_explorer.files.tables.table import JOINT, Row, Table
from pac_explorer.files.tables.words import PADDING, is_surely_sign, names_label, parse_label
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_PROBE_ROWS = 100
# Columns that are empty in the first rows may be filled further down.
_SPARE_COLUMNS = 8


def table_of_rows(rows: Iterator[Row], name: str, spaced: bool = False) -> Table:
    head = [_stripped(row) for row in islice(rows, _PROBE_ROWS)]
    if not head:
        raise InputError("There is no data: the file is empty, or holds only comments.")
    titles = _count_titles(head, spaced)
    notices = [f"Skipped {on_lines([row.line for row in head[:titles]])} above the table."] if titles else []
    head, declarations = split_orange_header(head[titles:], name)
    completion = [] if declarations else _complete_header(head)
    # Separators at the end of the first row need not be in the others.
    longest = max(_length(row.cells) for row in head)
    width = max(_length(head[0].cells), min(longest + _SPARE_COLUMNS, *(len(row.cells) for row in head)))
    if longest < 2:
        raise InputError(f"Line {head[0].line} has only one cell. Each row needs at least one value and a label.")
    table = build_table(_rectangular(chain(head, rows), width, head[0].line), width)
    if declarations:
        return replace(table, declarations=declarations[:width], header=True, notices=tuple(notices))
    table = replace(table, header=True if completion else None, notices=(*notices, *completion))
    return expand_bit_strings(_without_empty_columns(table))


def _stripped(row: Row) -> Row:
    cells = [cell.strip(PADDING) for cell in row.cells]
    length = _length(cells)
    require_room(0, length)
    # Excel may write separators up to the edge of the sheet.
    return Row(row.line, cells[: length + limits.VARIABLES])


def _length(cells: list[str]) -> int:
    return max((position + 1 for position, cell in enumerate(cells) if cell), default=0)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _count_titles(head: list[Row], spaced: bool) -> int:
    """Titles are the first rows that are neither as wide as the table, nor its names, nor like its examples."""
    counts = Counter(count for row in reversed(head) if (count := _filled(row)) > 1)
    if not counts:
        return 0
    examples = Counter(_filled(row) for row in head if _filled(row) > 1 and parse_label(row.cells[-1]) is not None)
    usual = (examples if examples.total() > 1 else counts).most_common(1)[0][0]
    starts = (index for index, row in enumerate(head[:-1]) if _starts_table(row, head[index + 1 :], usual, spaced))
    return next(starts, len(head) - 1)


def _starts_table(row: Row, below: list[Row], usual: int, spaced: bool) -> bool:
    filled = _filled(row)
    if filled == usual:
        return not (_is_caption(row) and names_label(below[0].cells))
    if _is_example(row, below):
        return True
    if filled < 2 or _is_caption(row):
        return False
    # A header of the wrong length is kept, to be completed or reported. Between spaces, any sentence has many cells.
    may_be_header = filled == usual - 1 if spaced else filled >= usual - 2 or names_label(row.cells)
    # Rows of units or flags may come between the header and the examples.
    rest = list(dropwhile(lambda later: _filled(later) < min(filled, usual), below))
    return may_be_header and (not rest or _is_example(rest[0], rest[1:]) or any(map(is_number, rest[0].cells)))


def _is_caption(row: Row) -> bool:
    return row.cells[0].endswith(":")


def _is_example(row: Row, below: list[Row]) -> bool:
    first = next(filter(None, row.cells), "")
    if is_number(first) or (_filled(row) > 1 and is_surely_sign(row.cells[-1]) and not is_number(row.cells[-1])):
        return True
    return any(cell and cell == other for later in below for cell, other in zip(row.cells, later.cells, strict=False))


def _complete_header(head: list[Row]) -> list[str]:
    """Adds the one name that a header may lack: R gives row names none, and people forget the label's."""
    names, below = head[0].cells, head[1:]
    if not below or any(_length(row.cells) != len(names) + 1 for row in below) or _is_example(head[0], below):
        return []
    first = [row.cells[0] for row in below]
    is_index = first == [str(number + 1) for number in range(len(first))] or not any(map(is_number, first))
    if len(set(first)) == len(first) and (is_index or (names_label(head[0].cells) and "".join(first).isdigit())):
        names.insert(0, "")
        return [f"Line {head[0].line} has one name too few, so the first column was read as row names."]
    if names_label(head[0].cells):
        return []
    names.append("")
    return [f"Line {head[0].line} has one name too few, so the last column has none."]


def _rectangular(rows: Iterator[Row], width: int, first_line: int) -> Iterator[Row]:
    for row in rows:
        if len(row.cells) != width:
            if len(row.cells) < width or "".join(row.cells[width:]).strip(PADDING):
                found = counted(len(row.cells), "cell")
                hint = " A value that holds the separator needs quotes." if len(row.cells) > width else ""
                raise InputError(f"Line {row.line} has {found}, but line {first_line} has {width}.{hint}")
            del row.cells[width:]
        yield row


def _without_empty_columns(table: Table) -> Table:
    columns = tuple(column for column in table.columns if column.joined.strip(JOINT))
    return replace(table, columns=columns, declarations=table.declarations[: len(columns)])
