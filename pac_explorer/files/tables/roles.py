"""Which columns are the label, the variables and the row names, and which labels count as +."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.files.tables.identifiers import count_values, why_doubtful, why_leading_row_names, why_row_names
from pac_explorer.files.tables.named import NamedTable
from pac_explorer.files.tables.table import Cells, Doubt
from pac_explorer.files.tables.words import (
    LABEL_NAMES,
    T_F,
    caseless,
    composed,
    folded,
    is_missing,
    is_number,
    left_out,
    listed,
    parse_label,
    parse_number,
    shown,
)
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array

TO_KEEP = "To learn from it, tick it in the preview, or name it with --columns on the command line."
_TO_LEAVE_OUT = (
    "If it only identifies the rows, untick it in the preview, or name it with --row-names on the command line."
)


@dataclass(frozen=True)
class Choices:
    """What the user has decided about how a table is read.

    None means "work it out". A column is a name, or a number from 1.
    """

    label: str | None = None
    positive: str | None = None
    negative: str | None = None
    columns: tuple[str, ...] | None = None
    header: bool | None = None
    boolean: bool = False  # the class needs bits
    same_label: bool | None = None  # no column is the label, and every row gets this one
    categorical: tuple[str, ...] = ()  # these columns hold codes, however many
    row_names: tuple[str, ...] | None = None  # only these columns name the rows


@dataclass(frozen=True)
class Roles:
    """What each column of a table is for, by its position."""

    label: int | None
    features: tuple[int, ...]
    row_names: tuple[int, ...]
    candidates: tuple[int, ...]  # all that could be features; unnamed variables are numbered by their place in it
    rivals: tuple[int, ...]  # several columns that could be the label, where the last cannot
    categorical: tuple[int, ...]


def find_roles(source: NamedTable, choices: Choices, notices: list[str]) -> Roles:
    columns, rivals = source.table.columns, list[int]()
    chosen = tuple(map(source.choose, choices.columns or ()))
    categorical = tuple(map(source.choose, choices.categorical))
    row_names = set(map(source.choose, choices.row_names or ()))
    label = None
    if choices.same_label is None:
        label = _declared_label(source, notices) if choices.label is None else source.choose(choices.label)
    both = row_names & {label, *chosen, *categorical}
    if both:
        raise InputError(f"The row names, {source.called(min(both))}, cannot also be the label or a variable.")

    # Only these are open to guesses: the user has said nothing about them.
    undecided = sorted(set(range(len(columns))) - {label, *chosen, *categorical, *row_names})
    declared = [each for each in undecided if columns[each].role == "meta"]
    undecided = [each for each in undecided if columns[each].role not in ("meta", "ignored")]
    empty = [each for each in undecided if _is_empty(source, each)]
    undecided = [each for each in undecided if each not in empty]
    if choices.columns is None:
        notices += [f"Left out {source.called(position)}, which has no values." for position in empty]
    needs_label = label is None and choices.same_label is None
    guessed = {}
    if choices.row_names is None:
        row_names.update(declared)
        guessed = _guess_row_names(source, undecided, choices, needs_label)

    spare = sorted({*undecided, *categorical} - {*guessed, *chosen, label})
    if needs_label:
        label, rivals = _find_label(source, spare or sorted(chosen) or [len(columns) - 1], choices, notices)
    candidates = sorted({*spare, *chosen} - {label})
    if not candidates:  # numbers are then points on the line, whatever they are called
        named = [each for each in guessed if source.named[each] and each != label]
        candidates = [each for each in named if all(map(is_number, source.tops[each]))][-1:]
        guessed = {each: notice for each, notice in guessed.items() if each not in candidates}
    elif choices.row_names is None and candidates[0] in undecided:
        first = candidates[0]
        rest = candidates[1:] if choices.columns is None else chosen
        is_leading = set(range(first)) <= {label, *row_names, *guessed}
        why = why_leading_row_names(source, first, rest, choices.boolean) if is_leading else ""
        if why:
            guessed[candidates.pop(0)] = _read_as_row_names(source, first, why)
    notices += guessed.values()

    features = tuple(candidates) if choices.columns is None else chosen
    if choices.columns is None and choices.row_names is None:
        notices += _doubts(source, features, categorical, choices.boolean)
    return Roles(label, features, tuple(sorted({*row_names, *guessed})), tuple(candidates), tuple(rivals), categorical)


def _read_as_row_names(source: NamedTable, position: int, why: str) -> Doubt:
    return Doubt(f"Read {source.called(position)} as row names, since {why}. {TO_KEEP}")


def _doubts(source: NamedTable, features: tuple[int, ...], categorical: tuple[int, ...], boolean: bool) -> list[str]:
    """A notice for each variable that may only identify the rows."""
    notices: list[str] = []
    for position in features:
        why = "" if position in categorical else why_doubtful(source, position, features, boolean)
        if why:
            notices.append(Doubt(f"Read {source.called(position)} as a variable, though {why}. {_TO_LEAVE_OUT}"))
    return notices


def _is_empty(source: NamedTable, position: int) -> bool:
    return len(source.rows) > 0 and not any(source.tops[position]) and not any(source.cells(position).texts)


def _guess_row_names(source: NamedTable, undecided: list[int], choices: Choices, needs_label: bool) -> dict[int, str]:
    """The columns that name the rows wherever they stand, each with its notice."""
    guessed = {}
    for position in undecided:
        if source.table.columns[position].role:
            continue
        if position == 0 and source.header and source.headings[0] in ("", "Unnamed: 0") and any(source.named[1:]):
            guessed[0] = _notice_of_unnamed(source)
            continue
        why = why_row_names(source, position)
        if why and not (needs_label and position == undecided[-1] and _holds_classes(source, undecided, choices)):
            guessed[position] = _read_as_row_names(source, position, why)
    return guessed


def _notice_of_unnamed(source: NamedTable) -> str:
    """pandas, R and our own export write row names in this way, so they are seldom in doubt."""
    notice = "Read column 1 as row names, since it has no name."
    top = [cell for cell in source.tops[0] if cell]
    has_decimals = any(is_number(cell) and not cell.isdigit() for cell in top)
    return Doubt(f"{notice} {TO_KEEP}") if has_decimals or len(set(top)) < len(top) else notice


def _holds_classes(source: NamedTable, positions: list[int], choices: Choices) -> bool:
    """Whether the last of these columns is a label with many classes, which would otherwise pass for names."""
    *others, last = positions
    distinct, rows = count_values(source, last)
    if distinct == rows:
        return False
    return can_be_label(source, last, choices) or not any(can_be_label(source, each, choices) for each in others)


def _declared_label(source: NamedTable, notices: list[str]) -> int | None:
    found = [position for position, column in enumerate(source.table.columns) if column.role == "label"]
    # Our own CSV guards a variable that is named like a label, so it does not match here.
    headings = [folded(heading) for heading in source.headings]
    found = found or [position for name in LABEL_NAMES for position, heading in enumerate(headings) if heading == name]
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


@dataclass(frozen=True)
class LabelRule:
    """Which values of the label column count as + and as −.

    With no positive value the labels are signs. With no negative value, all that is not positive is negative.
    """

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
