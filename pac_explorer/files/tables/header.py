"""Decides whether the first row holds names: it does when its cells are unlike the rest of their columns."""

from collections import Counter
from typing import Literal

from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.table import Table
from pac_explorer.files.tables.words import (
    LABEL_NAMES,
    folded,
    is_missing_number,
    is_surely_sign,
    names_label,
    parse_label,
)

_PROBE_ROWS = 200
_SIGN_PAIRS = ({"y", "n"}, {"positive", "negative"}, {"pos", "neg"})


def guess_header(table: Table, notices: list[str]) -> bool:
    first, *below = table.head(_PROBE_ROWS)
    if table.height == 1:
        return names_label(first) or not any(map(_is_value, first))
    if names_label(first):
        # Files that were joined repeat their header.
        below = [row for row in below if row != first]
    evidence = [_evidence(cell, [row[position] for row in below]) for position, cell in enumerate(first)]
    if any(folded(cell) in LABEL_NAMES and vote != "alike" for cell, vote in zip(first, evidence, strict=True)):
        return True
    votes = Counter(evidence)
    if _counts_from_zero(first) and table.columns[-1].texts().count(first[-1]) == 1 and _ends_in_signs(table):
        header, sure = True, True
    elif votes["unlike"]:
        header, sure = votes["unlike"] + votes["new"] > votes["alike"], not votes["alike"]
    elif votes["alike"]:
        header, sure = False, votes["alike"] >= votes["new"]
    else:
        header, sure = True, not first[0] or (votes["new"] > 1 and table.height > 10)
    if not sure:
        meaning = "column names, but it could be an example" if header else "an example, but it could be column names"
        notices.append(f"Line {table.lines[0]} was read as {meaning}.")
    return header


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_surely_sign(cell)


def _counts_from_zero(cells: list[str]) -> bool:
    """pandas names unnamed columns 0, 1, 2, …"""
    names = cells if cells[0] else cells[1:]
    return len(names) > 2 and names == [str(number) for number in range(len(names))]


def _ends_in_signs(table: Table) -> bool:
    return all(parse_label(cell) is not None for cell in table.columns[-1].head(_PROBE_ROWS)[1:])


def _evidence(first: str, below: list[str]) -> Literal["unlike", "new", "alike"] | None:
    """`unlike` is a word above numbers or signs. `new` is only a word that its column does not repeat."""
    rest = [cell for cell in below if not is_missing_number(cell)]
    if is_missing_number(first) or not rest:
        return None
    distinct = {folded(cell) for cell in rest}
    if folded(first) in distinct:
        return "alike"
    if sum(map(is_number, rest)) > len(rest) / 2:
        return "alike" if is_number(first) else "unlike"
    if sum(parse_label(cell) is not None for cell in rest) > len(rest) / 2:
        return "alike" if _is_value(first) or {folded(first), *distinct} in _SIGN_PAIRS else "unlike"
    return "new" if len(distinct) < len(rest) else None
