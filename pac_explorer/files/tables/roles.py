"""Which columns are the label, the variables and the row names, and which labels count as +."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pac_explorer.files.tables.layout import guess_header
from pac_explorer.files.tables.table import Cells, Table
from pac_explorer.files.tables.words import (
    LABEL_NAMES,
    T_F,
    YES_NO,
    caseless,
    composed,
    folded,
    is_missing,
    is_missing_number,
    is_number,
    left_out,
    listed,
    marks_in,
    parse_label,
    parse_number,
    shown,
    unguarded,
)
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, Names

FEW_VALUES = 10  # up to this many different whole numbers may be categories
_ROW_NAME_HEADINGS = ("name", "id", "example", "#")


@dataclass(frozen=True)
class Choices:
    """What the user decided. None means "work it out". A column is a name, or a number from 1."""

    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    columns: tuple[str, ...] | None = None
    header: bool | None = None
    boolean: bool = False  # the class needs bits
    same_label: bool | None = None  # no column is the label, and every row gets this one


class NamedTable:
    """A table whose header is settled."""

    def __init__(self, table: Table, header: bool | None, notices: list[str]) -> None:
        if header is None:
            header = guess_header(table, notices) if table.header is None else table.header
        self.table, self.header, self.rows = table, header, np.arange(header, len(table.lines))
        self.headings = table.head(1)[0] if header else [""] * table.width
        given = [unguarded(heading) for heading in self.headings]
        self.named = [bool(heading.strip()) for heading in given]
        self.names: Names = ()
        for place, heading in enumerate(given, 1):
            name = heading if heading.strip() else f"column {place}"
            while name in self.names or (name != heading and name in given):
                name = f"{name} ({place})"
            self.names += (name,)
        self.tops = [column.head(200)[header:] for column in table.columns]

    def cells(self, position: int, rows: Array | None = None) -> Cells:
        return Cells(self.table, position, self.rows if rows is None else rows, self.called(position))

    def called(self, position: int) -> str:
        return f"column {shown(self.names[position]) if self.named[position] else position + 1}"

    @cached_property
    def marks(self) -> set[str]:
        return marks_in(cell for top in self.tops for cell in top)

    def holds_answers(self, words: set[str]) -> bool:
        """Whether these mean yes and no. A lone F is false only where another column has both T and F."""
        return words <= YES_NO.keys() or (
            words <= T_F.keys() and any({*map(folded, top)} == {*T_F} for top in self.tops)
        )

    def position_of(self, name: str) -> int | None:
        loosely = [re.sub(r"[\s_]", "", folded(each)) for each in (*self.names, name)]
        alike = [position for position, other in enumerate(loosely[:-1]) if other == loosely[-1]]
        return self.names.index(name) if name in self.names else alike[0] if len(alike) == 1 else None

    def choose(self, column: str) -> int:
        if (position := self.position_of(column)) is not None:
            return position
        if re.fullmatch(r"\s*[0-9]{1,9}\s*", column) and 1 <= int(column) <= len(self.names):
            return int(column) - 1
        known = f"{listed(self.names)}, or " if self.header else ""
        raise InputError(f"There is no column {shown(column)}. Choose from {known}1 to {len(self.names)}.")


@dataclass(frozen=True)
class Roles:
    label: int | None
    features: tuple[int, ...]
    row_names: tuple[int, ...]
    candidates: tuple[int, ...]  # all that could be features; unnamed variables are numbered by their place in it
    rivals: tuple[int, ...]  # several columns that could be the label, where the last cannot


def find_roles(source: NamedTable, choices: Choices, notices: list[str]) -> Roles:
    columns, rivals = source.table.columns, list[int]()
    chosen = tuple(map(source.choose, choices.columns or ()))
    label = None
    if choices.same_label is None:
        label = _declared_label(source, notices) if choices.label is None else source.choose(choices.label)
    spare = [position for position in range(len(columns)) if position != label and position not in chosen]
    row_names = [position for position in spare if _names_rows(source, position, notices)]
    spare = [position for position in spare if position not in row_names and columns[position].role != "ignored"]
    empty = [
        each for each in spare if len(source.rows) and not any(source.tops[each]) and not any(source.cells(each).texts)
    ]
    spare = [position for position in spare if position not in empty]
    if label is None and choices.same_label is None:
        label, rivals = _find_label(source, spare or sorted(chosen) or [len(columns) - 1], choices, notices)
    candidates = sorted({*spare, *chosen} - {label})
    if choices.columns is None:
        notices += [f"Left out {source.called(position)}, which has no values." for position in empty]
    if (
        candidates
        and candidates[0] in spare
        and all(position in row_names or position == label for position in range(candidates[0]))
    ):
        rest = candidates[1:] if choices.columns is None else chosen
        if why := _why_it_names_rows(source, candidates[0], rest, choices.boolean):
            notices.append(f"Read {source.called(candidates[0])} as row names, since {why}.")
            row_names = sorted([*row_names, candidates.pop(0)])
    features = tuple(candidates) if choices.columns is None else chosen
    for position in features if choices.columns is None else ():
        top = source.tops[position]
        if (
            folded(source.headings[position]) in (*_ROW_NAME_HEADINGS, "index")
            and len({*top}) == len(top) > 1
            and "".join(top).isdigit()
        ):
            notices.append(f"The numbers in {source.called(position)} may only count the rows.")
    return Roles(label, features, tuple(row_names), tuple(candidates), tuple(rivals))


def _declared_label(source: NamedTable, notices: list[str]) -> int | None:
    found = [position for position, column in enumerate(source.table.columns) if column.role == "label"]
    # Our own CSV guards a variable that is named like a label, so it does not match here.
    headings = [folded(heading) for heading in source.headings]
    found = found or [position for name in LABEL_NAMES for position, heading in enumerate(headings) if heading == name]
    if not found and any(heading[1:-1] in LABEL_NAMES and heading[-1] == "'" for heading in headings):
        found = [position for position, name in enumerate(source.names) if folded(name) in LABEL_NAMES]
    if len(found) > 1:
        notices.append(f"The label is {source.called(found[0])}, though {source.called(found[1])} could be too.")
    return found[0] if found else None


def _find_label(source: NamedTable, spare: list[int], choices: Choices, notices: list[str]) -> tuple[int, list[int]]:
    """Also the rivals, if the choice must be the user's."""
    *others, last = spare
    headings = {folded(source.headings[position]): position for position in spare}
    numbered = [heading for heading in headings if re.fullmatch(r"x[_ ]?\d+", heading)]
    if "y" in headings and headings["y"] != last and numbered and (len(numbered) > 1 or len(headings) == 2):
        notices.append(f"The label is {source.called(headings['y'])}, since it stands among {listed(numbered, 2)}.")
        return headings["y"], []
    top = [cell for cell in source.tops[last] if not is_missing(cell)]
    odd = [cell for cell in top if parse_label(cell) is None]
    has_slips = 0 < len(odd) <= len(top) / 3 and not any(map(is_number, odd))
    if not top or has_slips or can_be_label(source, last, choices):
        signs = {folded(cell) for position in others[:1] for cell in source.tops[position]}
        if signs & {"+", "+1"} and signs <= {"+", "-", "+1", "-1"} and set(top) <= {"0", "1"}:
            notices.append(f"The label is {source.called(last)}, though {source.called(others[0])} holds signs.")
        return last, []
    able = [position for position in others if can_be_label(source, position, choices)]
    if len(able) != 1:
        return last, able
    notices.append(f"The label is {source.called(able[0])}, since the last, {source.called(last)}, holds no labels.")
    return able[0], []


def can_be_label(source: NamedTable, position: int, choices: Choices) -> bool:
    wanted = choices.negative if choices.positive is None else choices.positive
    if source.table.columns[position].reals is not None and wanted is None and not are_signs(source.tops[position]):
        return False  # without spelling out a million numbers
    values = label_values(source.cells(position))
    return bool(values) and (are_signs(values) or (wanted is not None and _spelling(wanted, values) is not None))


def _names_rows(source: NamedTable, position: int, notices: list[str]) -> bool:
    column, heading, top = source.table.columns[position], source.headings[position], source.tops[position]
    if column.role or column.kind:
        return column.role == "meta"
    if source.header and position == 0 and heading in ("", "Unnamed: 0") and any(source.named[1:]):
        cells = source.cells(position)
        if len(set(filter(None, cells.texts))) < cells.spread([bool(text) for text in cells.texts]).sum():
            notices.append("Column 1 has no name, so it was read as row names, though some of them repeat.")
        return True
    if len(top) > (1 if folded(heading) in _ROW_NAME_HEADINGS else FEW_VALUES) and _is_unique_text(source, position):
        notices.append(f"Read {source.called(position)} as row names, since it is text that never repeats.")
        return True
    return False


def _is_unique_text(source: NamedTable, position: int) -> bool:
    top = source.tops[position]
    numeric = any(map(is_number, top)) and sum(is_number(c) or is_missing_number(c) for c in top) > len(top) / 2
    return len(set(top)) == len(top) and not numeric and len(set(source.cells(position).texts)) == len(source.rows)


def _why_it_names_rows(source: NamedTable, position: int, rest: Sequence[int], boolean: bool) -> str:
    """For the leading column: it counts the rows, or gives each its own word. `rest` are the variables without it."""
    top, height = source.tops[position], len(source.rows)
    if not rest or height < 2 or source.table.columns[position].role:
        return ""
    words = [
        {folded(cell) for cell in source.tops[each] if not is_number(cell) and not is_missing_number(cell)}
        for each in rest
    ]
    if not all(re.fullmatch(r"[0-9]{1,7}\.?", cell) for cell in top):
        own = len({*map(caseless, top)}) == len(top) and not are_signs(top) and not source.table.columns[position].kind
        before_numbers = all(map(source.holds_answers, words)) and not any(
            is_number(cell) or is_missing(cell) for cell in top
        )
        return "it is text that never repeats" if own and before_numbers and _is_unique_text(source, position) else ""
    start, neighbour = parse_number(top[0]), next((each for each in rest if each > position), rest[0])
    is_real = not (
        boolean
        or words[0]
        or {*source.tops[rest[0]]} <= {*"01?", ""}
        or source.table.columns[rest[0]].kind == "category"
    )
    if not source.header or start not in (0, 1) or start + height <= 2 or (len(rest) == 1 and is_real):
        return ""
    if _named_alike(folded(source.names[position]), folded(source.names[neighbour])):
        return ""
    cells = source.cells(position)
    counts = np.array([parse_number(text) for text in cells.texts])[cells.codes]
    return "it only counts them" if (counts == start + np.arange(height)).all() else ""


def _named_alike(one: str, other: str) -> bool:
    """As x1 and x2 are, or x and y, or pos_x and pos_y."""
    same_stem = re.sub(r"\d+", "", one) == re.sub(r"\d+", "", other)
    return same_stem or (one[:-1] == other[:-1] and abs(ord(one[-1:] or " ") - ord(other[-1:] or " ")) == 1)


@dataclass(frozen=True)
class LabelRule:
    """With no positive value the labels are signs. With no negative value, all that is not positive is negative."""

    positive: str | None = None
    negative: str | None = None
    seen: tuple[str, ...] = ()


def label_values(cells: Cells) -> tuple[str, ...]:
    return tuple(dict.fromkeys(composed(text) for text in cells.texts if not is_missing(text)))


def dont_cares(values: Sequence[str]) -> set[str]:
    """Among 0s and 1s. Beside 1 alone, a dash is a minus sign."""
    digits = {"0", "1"}.intersection(values)
    marks = set(values) - digits
    meant = {"x", "*", "d", "-"} if "0" in digits else {"x", "*"}
    return marks if digits and all(folded(mark) in meant for mark in marks) else set()


def are_signs(values: Sequence[str]) -> bool:
    values = [*{*values} - dont_cares(values)]
    if any(parse_label(value) is None for value in values):
        return False
    words = set(map(folded, values))
    other_letters = words & T_F.keys() and not words <= {*T_F, "true", "false"}
    return not other_letters and not {-1.0, 0.0} <= set(map(meaning, values))  # −1, 0 and 1 are three classes


def meaning(value: str) -> float | str:
    """Equal for two spellings of one label, such as 1 and 1.0, or Yes and YES."""
    number, sign = parse_number(value), parse_label(value)
    if not math.isnan(number):
        return number
    return caseless(value.strip()) if sign is None or folded(value) in T_F else "+" if sign else "-"


def choose_rule(cells: Cells, positive: str | None, negative: str | None) -> LabelRule:
    values = label_values(cells)
    if negative is not None:
        negative = _among(negative, values, cells)
        others = [value for value in values if meaning(value) != meaning(negative)]
        if positive is None and len(set(map(meaning, others))) == 1:
            positive = others[0]
    if positive is None and negative is None and are_signs(values):
        return LabelRule(seen=values)
    if positive is None:
        message = f"Choose the positive value: {cells.name} has the labels {listed(values)}."
        odd = [parse_label(text) is None and not is_missing(text) for text in cells.texts]
        if 0 < cells.spread(odd).sum() <= len(cells.codes) / 3:
            message += " Line {} has {}, which is neither + nor −.".format(*cells.first(odd))
        raise InputError(message)
    positive = _among(positive, values, cells)
    if negative is not None and meaning(negative) == meaning(positive):
        raise InputError(f"{shown(positive)} cannot be both the positive and the negative value.")
    return LabelRule(positive, negative, values)


def _spelling(wanted: str, values: tuple[str, ...]) -> str | None:
    target, word = meaning(wanted), folded(wanted)
    found = [value for value in values if meaning(value) == target] or [each for each in values if folded(each) == word]
    return found[0] if found else None


def _among(wanted: str, values: tuple[str, ...], cells: Cells) -> str:
    """The value as the file spells it. A sample may lack one of the two signs."""
    if (found := _spelling(wanted, values)) is not None:
        return found
    if values and (parse_label(wanted) is None or not are_signs(values)):
        raise InputError(f"No row has the label {shown(wanted)}. The values of {cells.name} are {listed(values)}.")
    return next((value for value in values if parse_label(value) == parse_label(wanted)), wanted)


def apply_rule(cells: Cells, rule: LabelRule, notices: list[str]) -> tuple[Array, Array]:
    """Which rows to keep, and the labels of those."""
    texts, keep = cells.texts, np.ones(len(cells.codes), bool)

    def leave_out(flags: list[bool], reason: str) -> None:
        if (rows := keep & cells.spread(flags)).any():
            notices.append(left_out(cells.lines[rows], reason))
            keep[rows] = False

    if texts and all(map(is_missing, texts)):
        raise InputError(f"There are no labels in {cells.name}.")
    leave_out([is_missing(text) for text in texts], "without a label")
    ignored = dont_cares(label_values(cells)) - {rule.positive, rule.negative}
    leave_out([text in ignored for text in texts], "whose label means “don't care”")
    if rule.positive is None:
        return keep, cells.spread([parse_label(text) is True for text in texts])[keep]
    meanings, wanted = [meaning(text) for text in texts], meaning(rule.positive)
    if rule.negative is not None:
        leave_out([each not in (wanted, meaning(rule.negative)) for each in meanings], "with a third label")
    for text, each in zip(texts, meanings, strict=True):
        alike = composed(text) != rule.positive and folded(text).rstrip(".") == folded(rule.positive)
        if alike and (each != wanted or (isinstance(each, str) and parse_label(text) is None)):
            counts, line = "counts" if each == wanted else "does not count", cells.first([text == t for t in texts])[0]
            notices.append(f"Line {line}: the label {shown(text)} {counts} as {shown(rule.positive)}.")
            break
    return keep, cells.spread([each == wanted for each in meanings])[keep]
