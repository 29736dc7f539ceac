"""Which columns are the label, the features and the row names."""

import re
from dataclasses import dataclass

import numpy as np

from pac_explorer.files.tables.guard import unguarded
from pac_explorer.files.tables.header import guess_header
from pac_explorer.files.tables.messages import listed, shown
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.table import Cells, Table
from pac_explorer.files.tables.words import LABEL_NAMES, folded, is_missing_number
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, Names

# Up to this many different words may be categories; more, with no repeat, name the rows.
FEW_VALUES = 10
_ROW_NAME_HEADINGS = ("name", "id", "example", "#")


@dataclass(frozen=True)
class Choices:
    """What the user decided. None means "work it out". A column is a name, or a number from 1."""

    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    columns: tuple[str, ...] | None = None
    header: bool | None = None
    # The class needs bits.
    boolean: bool = False


class NamedTable:
    """A table whose header is settled."""

    def __init__(self, table: Table, header: bool | None, notices: list[str]) -> None:
        if header is None:
            header = guess_header(table, notices) if table.header is None else table.header
        self.table, self.header = table, header
        self.rows = np.arange(header, table.height)
        self.headings = table.head(1)[0] if header else [""] * table.width
        self.named = [bool(unguarded(heading).strip()) for heading in self.headings]
        self.names = _distinct_names(self.headings)

    def cells(self, position: int, rows: Array | None = None) -> Cells:
        return Cells.of(self.table, position, self.rows if rows is None else rows, self.called(position))

    def top(self, position: int) -> list[str]:
        return self.table.columns[position].head(200)[self.header :]

    def called(self, position: int) -> str:
        return f"column {shown(self.names[position]) if self.named[position] else position + 1}"

    def position_of(self, name: str) -> int | None:
        if name in self.names:
            return self.names.index(name)
        alike = [position for position, other in enumerate(self.names) if _loosely(other) == _loosely(name)]
        return alike[0] if len(alike) == 1 else None

    def choose(self, column: str) -> int:
        position = self.position_of(column)
        if position is not None:
            return position
        if re.fullmatch(r"\s*[0-9]{1,9}\s*", column) and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        known = f"{listed(self.names)}, or " if self.header else ""
        raise InputError(f"There is no column {shown(column)}. Choose from {known}1 to {len(self.names)}.")


@dataclass(frozen=True)
class Roles:
    label: int
    features: tuple[int, ...]
    row_names: tuple[int, ...]
    # Every column that could be a feature. Unnamed variables are numbered by their place in it.
    candidates: tuple[int, ...]


def find_roles(source: NamedTable, choices: Choices, notices: list[str]) -> Roles:
    table = source.table
    chosen = None if choices.columns is None else tuple(map(source.choose, choices.columns))
    label = _declared_label(source, notices) if choices.label is None else source.choose(choices.label)
    others = [position for position in range(table.width) if position != label]
    spare = [position for position in others if position not in (chosen or ())]
    row_names = tuple(position for position in spare if _names_rows(source, position, notices))
    ignored = [position for position in spare if table.declarations[position].role == "ignored"]
    usable = [position for position in others if position not in row_names and position not in ignored]
    empty = [position for position in usable if position in spare and _is_empty(source, position)]
    candidates = [position for position in usable if position not in empty]
    if label is None:
        label = ([position for position in candidates if position in spare] or candidates or [table.width - 1])[-1]
        candidates = [position for position in candidates if position != label]
        notices += _doubts_about_label(source, label, candidates)
    if chosen is None:
        notices += [f"Left out {source.called(position)}, which has no values." for position in empty]
    return Roles(label, tuple(candidates) if chosen is None else chosen, row_names, tuple(candidates))


def _distinct_names(headings: list[str]) -> Names:
    given = [unguarded(heading) for heading in headings]
    names: dict[str, None] = {}
    for position, heading in enumerate(given):
        name = heading if heading.strip() else f"column {position + 1}"
        while name in names or (name != heading and name in given):
            name = f"{name} ({position + 1})"
        names[name] = None
    return tuple(names)


def _loosely(name: str) -> str:
    return re.sub(r"[\s_]", "", folded(name))


def _declared_label(source: NamedTable, notices: list[str]) -> int | None:
    found = [position for position, each in enumerate(source.table.declarations) if each.role == "label"]
    if not found:
        # Our own CSV guards a variable that is named like a label, so it does not match here.
        headings = [folded(heading) for heading in source.headings]
        found = [position for name in LABEL_NAMES for position, heading in enumerate(headings) if heading == name]
        if not found and any(heading[1:-1] in LABEL_NAMES and heading[-1] == "'" for heading in headings):
            found = [position for position, name in enumerate(source.names) if folded(name) in LABEL_NAMES]
    if len(found) > 1:
        notices.append(f"The label is {source.called(found[0])}, though {source.called(found[1])} could be too.")
    return found[0] if found else None


def _doubts_about_label(source: NamedTable, label: int, features: list[int]) -> list[str]:
    """In `+ 0 1 1` the last column would pass for a label."""
    first = {folded(cell) for position in features[:1] for cell in source.top(position)}
    if first & {"+", "+1"} and first <= {"+", "-", "+1", "-1"} and set(source.top(label)) <= {"0", "1"}:
        return [f"The label is {source.called(label)}, though {source.called(features[0])} holds signs."]
    return []


def _is_empty(source: NamedTable, position: int) -> bool:
    return len(source.rows) > 0 and not any(source.top(position)) and not any(source.cells(position).texts)


def _names_rows(source: NamedTable, position: int, notices: list[str]) -> bool:
    declared, heading = source.table.declarations[position], source.headings[position]
    if declared.role is not None or declared.kind is not None:
        return declared.role == "meta"
    if source.header and position == 0 and heading in ("", "Unnamed: 0") and any(source.named[1:]):
        if len(set(source.cells(position).texts)) < len(source.rows):
            notices.append("Column 1 has no name, so it was read as row names, though some of them repeat.")
        return True
    top = source.top(position)
    enough = 2 if folded(heading) in _ROW_NAME_HEADINGS else FEW_VALUES + 1
    if len(top) < enough or len(set(top)) < len(top):
        return False
    if any(is_number(cell) for cell in top) and sum(is_number(c) or is_missing_number(c) for c in top) > len(top) / 2:
        if folded(heading) in (*_ROW_NAME_HEADINGS, "index") and "".join(top).isdigit():
            notices.append(f"The numbers in {source.called(position)} may only count the rows.")
        return False
    if len(set(source.cells(position).texts)) < len(source.rows):
        return False
    notices.append(f"Read {source.called(position)} as row names, since it is text that never repeats.")
    return True
