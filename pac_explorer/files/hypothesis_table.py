"""A table of hypotheses against points, as it is typed or pasted from a spreadsheet, a page or LaTeX."""

import re

from pac_explorer.files.tables.words import parse_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted

_RULE = re.compile(r"[-=:|+\s]*(---|===)[-=:|+\s]*|\s*\\[a-z]+(\{.*\})?\s*")
_SIGNS_RUN_TOGETHER = re.compile("[01]{2,}|[-+−–]{2,}")


def table_rows(text: str, by_points: bool = False) -> list[str]:
    """A string of 1s and 0s for each hypothesis. With `by_points`, each line is a point and each column a hypothesis.

    The first line and the first column are left out if they only name or number the others.
    """
    lines = [(number, _cells(line)) for number, line in _lines(text)]
    if not lines:
        raise InputError("Type one line for each hypothesis, with its label for each point, as in 0 0 1 1.")
    if len(lines) > 1 and len(lines[0][1]) > 1 and _are_names(lines[0][1][1:]) and _are_names(lines[0][1], corner=True):
        lines = lines[1:]
    if all(len(cells) > 1 for _, cells in lines) and _are_names([cells[0] for _, cells in lines]):
        lines = [(number, cells[1:]) for number, cells in lines]
    rows = [_labels(number, cells) for number, cells in lines]
    for (number, _), row in zip(lines, rows, strict=True):
        if len(row) != len(rows[0]):
            has = counted(len(row), "label")
            raise InputError(f"Line {number:,} has {has}, but line {lines[0][0]:,} has {len(rows[0]):,}.")
    return ["".join(column) for column in zip(*rows, strict=True)] if by_points else rows


def _lines(text: str) -> list[tuple[int, str]]:
    """Without blank lines and rules. Three dashes alone are three labels."""
    lines = text.lstrip("\ufeff").splitlines()
    is_drawn = any("|" in line or "&" in line for line in lines)
    return [
        (number, line)
        for number, line in enumerate(lines, 1)
        if line.strip(" \t,;\xa0") and not (is_drawn and _RULE.fullmatch(line))
    ]


def _cells(line: str) -> list[str]:
    line = re.sub(r"\\\\.*|\$", "", line).strip(" \xa0").strip("|")
    separator = next((sign for sign in "\t&|;," if sign in line), None)
    cells = [cell.strip().strip('"').removesuffix(":") for cell in line.rstrip("\t;,").split(separator)]
    if separator == "|" and len(cells) == 2:  # a name, a bar, and then the labels
        return [cells[0], *cells[1].split()]
    return cells


def _is_label(cell: str) -> bool:
    return parse_label(cell) is not None or bool(_SIGNS_RUN_TOGETHER.fullmatch(cell))


def _are_names(cells: list[str], corner: bool = False) -> bool:
    """Words, or whole numbers that count up past 1. With `corner`, the first cell may be a word before such numbers."""
    if corner and not _is_label(cells[0]) and not cells[0].isdecimal():
        return len(cells) == 1 or _are_names(cells[1:])
    if all(cell.isdecimal() and len(cell) < 7 for cell in cells) and cells:
        first = int(cells[0])
        return cells == [str(first + place) for place in range(len(cells))] and int(cells[-1]) > 1
    are_letters = all(re.fullmatch("[A-Za-z]", cell) for cell in cells) and len({*cells}) > 2  # f and n can mean no
    return are_letters or not any(map(_is_label, cells))


def _labels(number: int, cells: list[str]) -> str:
    if len(cells) == 1 and _SIGNS_RUN_TOGETHER.fullmatch(cells[0]):
        cells = list(cells[0])
    labels = [parse_label(cell) for cell in cells]
    if None in labels:
        stray = cells[labels.index(None)]
        what = f"“{stray[:20]}”" if stray else "an empty cell"
        raise InputError(f"Line {number:,} has {what}. A label is 1 or 0, or else + or -.")
    return "".join("1" if label else "0" for label in labels)
