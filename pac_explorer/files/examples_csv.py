"""Examples as CSV that reads back exactly."""

import re
from collections.abc import Iterator

import numpy as np

from pac_explorer.files.tables.identifiers import is_identifier_heading
from pac_explorer.files.tables.words import CLOSING_QUOTES, LABEL_NAMES, PADDING, composed, folded
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.sample import Array, Sample

# A quote at the end of a cell would seem to close the apostrophe that guards a name.
_NEEDS_QUOTES = re.compile(rf'[\s,;|"]|[{CLOSING_QUOTES}]$')
_BLOCK_CELLS = 20_000
_TAKEN_FOR_A_VALUE = re.compile(
    r"true|false|nan|inf|infinity|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]*\d.*", re.IGNORECASE
)


def examples_csv(sample: Sample) -> Iterator[str]:
    """Row names go first, under no name. The label goes last."""
    taken = {folded(name) for name in sample.names}
    label = next((name for name in LABEL_NAMES if name not in taken), LABEL_NAMES[0])
    header = [_quoted(_heading(name)) for name in sample.names] + [label]
    yield ",".join(header if sample.row_names is None else ["", *header]) + "\n"
    step = max(1, _BLOCK_CELLS // sample.n)
    for start in range(0, sample.m, step):
        heartbeat(start / sample.m)
        block = slice(start, start + step)
        rows = _bit_rows(sample.X[block]) if sample.bits else _real_rows(sample.X[block])
        if sample.row_names is not None:
            names = (_quoted(spreadsheet_text(name)) for name in sample.row_names[block])
            rows = [f"{name},{row}" for name, row in zip(names, rows, strict=True)]
        signs = sample.y[block].tolist()
        yield "".join([row + (",+\n" if sign else ",-\n") for row, sign in zip(rows, signs, strict=True)])


def _heading(name: str) -> str:
    # Unguarded, these would read back as the label, row names or one of Orange's prefixes.
    special = folded(name) in LABEL_NAMES or name == "Unnamed: 0" or is_identifier_heading(name) or "#" in name[:4]
    return _guarded(name) if special else spreadsheet_text(name)


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front unless it is plainly a word.

    >>> print(spreadsheet_text("=A1"), spreadsheet_text("width"))
    '=A1 width
    """
    if not cell:
        return cell
    plain = cell[0].isalpha() and cell[-1] not in PADDING and cell == composed(cell)
    return cell if plain and not _TAKEN_FOR_A_VALUE.fullmatch(cell) else _guarded(cell)


def _guarded(cell: str) -> str:
    # Closing the quote keeps padding that belongs to the name.
    return f"'{cell}'" if cell[-1] in PADDING + "'" else f"'{cell}"


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell


def _bit_rows(X: Array) -> list[str]:
    characters = np.full((len(X), 2 * X.shape[1] - 1), ord(","), np.uint8)
    characters[:, ::2] = X + np.uint8(ord("0"))
    return [row.tobytes().decode() for row in characters]


def _real_rows(X: Array) -> list[str]:
    return [",".join(map(repr, row)) for row in X.tolist()]
