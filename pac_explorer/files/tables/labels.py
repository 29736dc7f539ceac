"""From the values of the label column to + and −."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pac_explorer.files.tables.messages import left_out, listed, shown
from pac_explorer.files.tables.numerals import parse_number
from pac_explorer.files.tables.table import Cells
from pac_explorer.files.tables.words import composed, folded, is_missing, parse_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class LabelRule:
    """With no positive value the labels are signs. With no negative value, all that is not positive is negative."""

    positive: str | None = None
    negative: str | None = None
    seen: tuple[str, ...] = ()


def label_values(cells: Cells) -> tuple[str, ...]:
    return tuple(dict.fromkeys(composed(text) for text in cells.texts if not is_missing(text)))


def are_signs(values: Sequence[str]) -> bool:
    # −1, 0 and 1 are three classes.
    return all(parse_label(value) is not None for value in values) and not {-1.0, 0.0} <= set(map(meaning, values))


def meaning(value: str) -> float | str:
    """Equal for two spellings of one label, such as 1 and 1.0, or Yes and YES."""
    number, sign = parse_number(value), parse_label(value)
    if not math.isnan(number):
        return number
    return composed(value.strip()) if sign is None else "+" if sign else "-"


def choose_rule(cells: Cells, positive: str | None, negative: str | None) -> LabelRule:
    values = label_values(cells)
    if negative is not None:
        negative = _among(negative, values, cells)
        others = [value for value in values if meaning(value) != meaning(negative)]
        if positive is None and len(set(map(meaning, others))) == 1:
            positive = others[0]
    if positive is None:
        if negative is None and are_signs(values):
            return LabelRule(seen=values)
        raise _positive_needed(cells, values)
    positive = _among(positive, values, cells)
    if negative is not None and meaning(negative) == meaning(positive):
        raise InputError(f"{shown(positive)} cannot be both the positive and the negative value.")
    return LabelRule(positive, negative, values)


def apply_rule(cells: Cells, rule: LabelRule, notices: list[str]) -> tuple[Array, Array]:
    """Which rows to keep, and the labels of those."""
    missing = cells.spread([is_missing(text) for text in cells.texts])
    if missing.any():
        if missing.all():
            raise InputError(f"There are no labels in {cells.name}.")
        notices.append(left_out(cells.lines[missing], "without a label"))
    if rule.positive is None:
        return ~missing, cells.spread([parse_label(text) is True for text in cells.texts])[~missing]
    meanings = [meaning(text) for text in cells.texts]
    wanted = meaning(rule.positive)
    y, keep = cells.spread([each == wanted for each in meanings]), ~missing
    if rule.negative is not None:
        unwanted = meaning(rule.negative)
        third = keep & ~y & ~cells.spread([each == unwanted for each in meanings])
        if third.any():
            notices.append(left_out(cells.lines[third], "with a third label"))
        keep = keep & ~third
    word = folded(rule.positive)
    alike = [folded(text).rstrip(".") == word and meaning(text) != wanted for text in cells.texts]
    if any(alike):
        line, text = cells.first(alike)
        notices.append(f"Line {line}: the label {shown(text)} does not count as {shown(rule.positive)}.")
    return keep, y[keep]


def _among(wanted: str, values: tuple[str, ...], cells: Cells) -> str:
    """The value as the file spells it."""
    target, word, sign = meaning(wanted), folded(wanted), parse_label(wanted)
    found = [value for value in values if meaning(value) == target]
    found = found or [value for value in values if folded(value) == word]
    if not found and sign is not None and are_signs(values):
        # A sample may lack one of the two signs.
        return next((value for value in values if parse_label(value) == sign), wanted)
    if not found and values:
        raise InputError(f"No row has the label {shown(wanted)}. The values of {cells.name} are {listed(values)}.")
    return found[0] if found else wanted


def _positive_needed(cells: Cells, values: tuple[str, ...]) -> InputError:
    message = f"Choose the positive value: {cells.name} has the labels {listed(values)}."
    odd = [parse_label(text) is None and not is_missing(text) for text in cells.texts]
    if 0 < cells.spread(odd).sum() <= len(cells.codes) / 3:
        line, text = cells.first(odd)
        message += f" Line {line} has {shown(text)}, which is neither + nor −."
    return InputError(message)
