"""Works out what kind of feature a column is."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.roles import FEW_VALUES
from pac_explorer.files.tables.table import Cells, Declaration
from pac_explorer.files.tables.words import YES_NO, composed, folded, is_missing_number
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array

_NUMBER_WITH_UNIT = re.compile(r"[-+(\[$€£ ]*\d[\d.,]* ?([%°)\]$€£]|[a-zµ°]{1,3})?")


@dataclass(frozen=True)
class Encoding:
    """A number or a bit is one variable; categories are one variable for each value."""

    kind: Literal["number", "bit", "categories"]
    values: tuple[str, ...] = ()


def choose_encoding(cells: Cells, numbers: Array, declared: Declaration, boolean: bool, notices: list[str]) -> Encoding:
    """`numbers` has a number or NaN for each text."""
    is_number = ~np.isnan(numbers)
    is_word = words_among(cells, numbers)
    distinct = np.unique(numbers[is_number])
    few_integers = len(distinct) <= FEW_VALUES and bool(np.all(distinct == np.round(distinct)))
    zero_or_one = 0 < len(distinct) <= 2 and set(distinct.tolist()) <= {0, 1}
    if (zero_or_one or not len(distinct)) and is_word.any() and _answers_yes_or_no(cells, is_number):
        return Encoding("bit")
    if declared.kind == "category":
        return Encoding("bit") if zero_or_one and is_number.all() else _categories(cells, numbers, notices)
    if is_word.any():
        _check_words(cells, is_number, is_word, declared, few_integers, boolean, notices)
        return _categories(cells, numbers, notices)
    if not len(distinct) and declared.kind is None:
        return _categories(cells, numbers, notices)
    if zero_or_one:
        # 0.0 and 1.0 are how real coordinates get written.
        return Encoding("number" if not boolean and any("." in text for text in cells.texts) else "bit")
    if not boolean:
        return Encoding("number")
    if few_integers:
        return _categories(cells, numbers, notices)
    fractional = is_number & (numbers != np.round(numbers))
    if fractional.any():
        line, text = cells.first(fractional)
        cause = f"real numbers, such as {shown(text)} on line {line}"
    else:
        cause = f"{len(distinct):,} different numbers, and at most {FEW_VALUES} can be categories"
    raise InputError(f"This class needs bits, but {cells.name} has {cause}. Leave it out, or choose a geometric class.")


def words_among(cells: Cells, numbers: Array) -> Array:
    """For each text, whether it is neither a number nor a gap."""
    is_word = np.isnan(numbers)
    is_word[is_word] = [not is_missing_number(cells.texts[code]) for code in np.flatnonzero(is_word).tolist()]
    return is_word


def category_names(cells: Cells, numbers: Array, numeric: bool) -> list[str]:
    """The category of each text. Among numbers, 2 and 2.0 are the same one."""
    return [
        str(int(number)) if numeric and number.is_integer() and abs(number) < 1e15 else composed(text) or "?"
        for text, number in zip(cells.texts, numbers.tolist(), strict=True)
    ]


def not_a_number(cells: Cells, is_word: Array) -> InputError:
    line, text = cells.first(is_word)
    return InputError(f"Line {line}: {shown(text)} in {cells.name} is not a number, or not written like the others.")


def _answers_yes_or_no(cells: Cells, is_number: Array) -> bool:
    return all(number or folded(text) in YES_NO for text, number in zip(cells.texts, is_number, strict=True))


def _check_words(
    cells: Cells,
    is_number: Array,
    is_word: Array,
    declared: Declaration,
    few_integers: bool,
    boolean: bool,
    notices: list[str],
) -> None:
    """A stray word among numbers is a typing error, but 2, 3, 4 and `more` are categories."""
    number_rows, word_rows = cells.spread(is_number).sum(), cells.spread(is_word).sum()
    words = {cells.texts[code] for code in np.flatnonzero(is_word).tolist()}
    may_be_categories = few_integers and (boolean or word_rows > len(words))
    if declared.kind == "number" or (number_rows >= word_rows and not may_be_categories):
        raise not_a_number(cells, is_word)
    if number_rows or all(_NUMBER_WITH_UNIT.fullmatch(folded(word)) for word in words):
        line, text = cells.first(is_word)
        notices.append(f"Read {cells.name} as categories, since {shown(text)} on line {line} is not a number.")


def _categories(cells: Cells, numbers: Array, notices: list[str]) -> Encoding:
    names = category_names(cells, numbers, numeric=not words_among(cells, numbers).any())
    order = dict(zip(names, np.nan_to_num(numbers, nan=np.inf, posinf=np.inf).tolist(), strict=True))
    if "" in cells.texts:
        line, _ = cells.first([not text for text in cells.texts])
        notices.append(f"Empty cells in {cells.name}, as on line {line}, were read as the value '?'.")
    spellings: dict[str, str] = {}
    for name in order:
        other = spellings.setdefault(folded(name).rstrip("."), name)
        if other != name:
            line, _ = cells.first([each == name for each in names])
            notices.append(f"Line {line}: {shown(name)} and {shown(other)} in {cells.name} count as different values.")
            break
    return Encoding("categories", tuple(sorted(order, key=lambda name: (order[name], name))))
