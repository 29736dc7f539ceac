"""CSV, TSV and text with spaces."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from pac_explorer.files.tables.building import SPARE_CELLS
from pac_explorer.files.tables.layout import table_of_rows
from pac_explorer.files.tables.messages import on_lines, shown
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.splitting import SPACES, find_separator, split_rows
from pac_explorer.files.tables.table import Row, Table
from pac_explorer.files.tables.words import names_label, parse_label
from pac_explorer.model.core import limits


def read_delimited(data: bytes, name: str) -> Table:
    separator = find_separator(data)
    if separator != SPACES and b'"' not in data:
        cells = data.count(separator.encode())
        if cells > limits.CELLS + SPARE_CELLS:
            limits.require_at_most(cells, limits.CELLS, "cells")
    comments: list[Row] = []
    rows = split_rows(data, separator, comments)
    if separator == "|":
        rows = (row for row in rows if not _is_markdown_rule(row))
    table = table_of_rows(_with_commented_header(rows, comments, separator), name, spaced=separator == SPACES)
    lookalikes = [row.line for row in comments if _looks_like_example(row, table.width)]
    notices = list(table.notices)
    if lookalikes:
        notices.append(f"Skipped what looks like data but starts like a comment: {on_lines(lookalikes)}.")
    if separator == SPACES and table.width == 2:
        # `1,2 +` could also be a point.
        pairs = [cell for cell in table.columns[0].head(2) if "," in cell and is_number(cell)]
        notices += [f"Read {shown(cell)} as one number with a decimal comma, not as two." for cell in pairs[:1]]
    return replace(table, notices=tuple(notices))


def _is_markdown_rule(row: Row) -> bool:
    text = "".join(row.cells)
    return "--" in text and not text.strip("-: ") and any(len(cell.strip()) > 1 for cell in row.cells)


def _looks_like_example(comment: Row, width: int) -> bool:
    cells = comment.cells
    return len(cells) == width and (parse_label(cells[-1]) is not None or sum(map(is_number, cells)) >= width / 2)


def _with_commented_header(rows: Iterator[Row], comments: list[Row], separator: str) -> Iterator[Row]:
    """numpy and gnuplot write the names as a comment just above the numbers."""
    first = list(islice(rows, 1))
    if first and comments and comments[-1].line == first[0].line - 1:
        names, cells = comments[-1].cells, first[0].cells
        is_prose = separator == SPACES or any(" " in name.strip() for name in names)
        if (
            len(names) == len(cells) > 1
            and any(map(is_number, cells))
            and not any(map(is_number, names))
            and (not is_prose or names_label(names))
        ):
            first.insert(0, comments.pop())
    return chain(first, rows)
