"""Keeps names from turning into formulas, numbers or dates in a spreadsheet."""

import re

from pac_explorer.files.tables.words import PADDING, composed

_TAKEN_FOR_A_VALUE = re.compile(
    r"true|false|nan|inf|infinity|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/. ]*\d.*", re.IGNORECASE
)


def spreadsheet_text(cell: str) -> str:
    """The cell, with an apostrophe in front unless it is plainly a word.

    >>> print(spreadsheet_text("=A1"), spreadsheet_text("width"))
    '=A1 width
    """
    if not cell:
        return cell
    plain = cell[0].isalpha() and cell[-1] not in PADDING and cell == composed(cell)
    return cell if plain and not _TAKEN_FOR_A_VALUE.fullmatch(cell) else guarded(cell)


def guarded(cell: str) -> str:
    # Closing the quote keeps padding that belongs to the name.
    return f"'{cell}'" if cell[-1] in PADDING + "'" else f"'{cell}"


def unguarded(cell: str) -> str:
    return cell[1:].removesuffix("'") if cell.startswith("'") else composed(cell)
