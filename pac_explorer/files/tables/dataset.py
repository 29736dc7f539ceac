"""From a table and the user's choices to a sample."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pac_explorer.files.tables.named import NamedTable
from pac_explorer.files.tables.roles import (
    TO_KEEP,
    Choices,
    LabelRule,
    Roles,
    apply_rule,
    choose_rule,
    find_roles,
)
from pac_explorer.files.tables.table import ONE_CELL, Cells, Doubt, Table
from pac_explorer.files.tables.words import (
    EITHER_MARK,
    FEW_VALUES,
    T_F,
    caseless,
    composed,
    folded,
    is_missing_number,
    left_out,
    listed,
    marks_in,
    on_lines,
    parse_label,
    parse_number,
    shown,
    unguarded,
)
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.core.sample import Array, Names, Sample, default_names

_NUMBER_WITH_UNIT = re.compile(r"[-+(\[$€£ ]*\d[\d.,]* ?([%°)\]$€£]|[a-zµ°]{1,3})?")
_NO_NUMBER = "{} is not a number, or not written like the others."
_LETTERS = "Read T and F as 1 and 0."


@dataclass(frozen=True)
class Feature:
    """How one column of a table is read: as a number, as a bit, or as categories with a variable for each value."""

    kind: Literal["number", "bit", "categories"]
    values: tuple[str, ...] = ()
    name: str = ""
    position: int | None = None  # None where a LIBSVM file never mentions it

    @property
    def variables(self) -> Names:
        return tuple(f"{self.name}={value}" for value in self.values) if self.kind == "categories" else (self.name,)


@dataclass(frozen=True)
class Recipe:
    """How a sample was made from its table, so that a test file can be read in the same way."""

    features: tuple[Feature, ...]
    rule: LabelRule
    label_name: str
    label_position: int
    width: int
    header: bool
    first_index: int | None = None


@dataclass(frozen=True)
class Dataset:
    """A sample that was read from a table, with the notices about that and the recipe that was followed."""

    sample: Sample
    notices: tuple[str, ...]
    recipe: Recipe
    labelled: bool = True  # a test file need not be

    @property
    def in_doubt(self) -> bool:
        return any(isinstance(notice, Doubt) for notice in self.notices)


def to_dataset(table: Table, choices: Choices) -> Dataset:
    if table.unlabelled and choices.same_label is None:
        raise InputError(ONE_CELL.format(table.lines[0]))
    notices = list(table.notices)
    source = NamedTable(table, choices.header, notices)
    roles = find_roles(source, choices, notices)
    _check_roles(source, roles, notices)
    if roles.label is None:
        rule, keep, y = LabelRule(), np.ones(len(source.rows), bool), np.full(len(source.rows), choices.same_label)
    else:
        labels, heading = source.cells(roles.label), source.headings[roles.label]
        if source.named[roles.label] and any(repeats := [text == heading for text in labels.texts]):
            notices.append(
                "Line {} has the label {}, so it may be a repeat of the header.".format(*labels.first(repeats))
            )
        rule = choose_rule(labels, choices.positive, choices.negative)
        keep, y = apply_rule(labels, rule, notices)
    if len(roles.features) > 2:  # each gives at least one variable, so too large a table is refused before the work
        limits.require_sample_size(len(y), len(roles.features), bits=True)
    builder = SampleBuilder(source, source.rows[keep], notices)
    for position in roles.features:
        cells, numbers = builder.read(position)
        if keep.any():
            feature = builder.kind_of(cells, numbers, choices.boolean, position in roles.categorical)
        else:
            feature = _by_heading(source, roles, cells, choices)
        builder.add(cells, numbers, replace(feature, position=position))
    features = _named(source, roles, [feature for feature, _ in builder.columns])
    sample = builder.finish(y, tuple(name for feature in features for name in feature.variables), roles.row_names)
    label = ("", table.width) if roles.label is None else (source.names[roles.label], roles.label)
    return Dataset(
        sample, tuple(notices), Recipe(features, rule, *label, table.width, source.header, table.first_index)
    )


def dataset_of(sample: Sample) -> Dataset:
    """A sample as if it had been read from its own CSV."""
    features = tuple(Feature("bit" if sample.bits else "number", (), name, j) for j, name in enumerate(sample.names))
    named = sample.names != default_names(sample.n, sample.bits)
    return Dataset(sample, (), Recipe(features, LabelRule(), "", sample.n, sample.n + 1, named))


def _check_roles(source: NamedTable, roles: Roles, notices: list[str]) -> None:
    label = "" if roles.label is None else source.called(roles.label)
    if roles.rivals:
        raise InputError(
            f"The label could be any of {listed([source.names[position] for position in roles.rivals])}. "
            "Choose it with --label, or as the preview's label column. "
            f"Or choose the positive value among those of the last, {label}."
        )
    if not roles.features:
        message = "No column is left to learn from" + (f": the label is {label}." if label else ".")
        if roles.row_names:
            message += f" The rows are named by {source.called(roles.row_names[0])}. {TO_KEEP}"
        raise InputError(message)
    if roles.label in roles.features:
        raise InputError(f"The label, {label}, cannot also be a variable.")
    for position in roles.features:
        if roles.features.count(position) > 1:
            raise InputError(f"The choice of columns has {source.called(position)} twice.")
        if source.named[position] and (heading := unguarded(source.headings[position])) != source.names[position]:
            notices.append(f"Two columns are named {shown(heading)}; one is now {shown(source.names[position])}.")


def _by_heading(source: NamedTable, roles: Roles, cells: Cells, choices: Choices) -> Feature:
    """Without examples, only declarations and names are left to go by."""
    names, kind = tuple(source.names[each] for each in roles.features), cells.column.kind
    real = names == default_names(len(names), bits=False) or (len(names) == 2 and names != default_names(2, bits=True))
    return Feature("number" if not choices.boolean and (kind == "number" or (kind is None and real)) else "bit")


def _named(source: NamedTable, roles: Roles, features: list[Feature]) -> tuple[Feature, ...]:
    kinds = [feature.kind for feature in features]
    usual = {each: f"{'x' if 'number' in kinds else 'z'}{place}" for place, each in enumerate(roles.candidates, 1)}
    if kinds == ["number", "number"]:
        usual = dict(zip(roles.features, default_names(2, bits=False), strict=True))
    names = [source.names[j] if source.named[j] or usual[j] in source.names else usual[j] for j in roles.features]
    return tuple(replace(feature, name=name) for feature, name in zip(features, names, strict=True))


def _are_integers(numbers: Array) -> bool:
    return bool(np.all(numbers == np.round(numbers)))


class SampleBuilder:
    """Turns the columns of a table into a sample, one by one.

    It holds one value or category number for each cell, and makes the matrix only once its size is known to fit.
    """

    def __init__(self, source: NamedTable, rows: Array, notices: list[str]) -> None:
        self.source, self.rows, self.notices = source, rows, notices
        self.columns: list[tuple[Feature, Array]] = []
        self.incomplete = np.zeros(len(rows), bool)

    def read(self, position: int) -> tuple[Cells, Array]:
        """A column's cells, and a number or NaN for each of its texts."""
        cells = self.source.cells(position, self.rows)
        if cells.column.reals is not None:
            return cells, cells.column.reals[cells.used]
        whole = "".join(cells.texts)
        mark = self._decimal_mark(cells) if "," in whole or "." in whole else "."
        if "_" not in whole and not (mark == "," and "." in whole):
            with suppress(ValueError):  # the quick way, if all are plain numbers
                return cells, np.array([text.replace(mark, ".") for text in cells.texts], np.float64)
        return cells, np.array([parse_number(text, mark) for text in cells.texts], np.float64)

    def _decimal_mark(self, cells: Cells) -> str:
        """The other columns settle what `1,234` means where this one cannot."""
        # The first text that decides is enough: any that contradicts it is then reported as no number.
        for text in cells.texts:
            if ("." in text or "," in text) and (marks := marks_in([text])):
                return marks.pop()
        if not any(doubtful := [bool(EITHER_MARK.fullmatch(folded(text))) for text in cells.texts]):
            return "."
        if "," not in cells.first(doubtful)[1] and self.source.marks != {","}:
            return "."
        if "," in cells.first(doubtful)[1] and len(self.source.marks) == 1:
            return min(self.source.marks)
        advice = "Write it without a thousands separator, or with a fourth decimal."
        raise InputError(f"{cells.cite(doubtful)} could have decimals or thousands. {advice}")

    def kind_of(self, cells: Cells, numbers: Array, boolean: bool, categorical: bool) -> Feature:
        """Whether a column is a number, a bit or categories. With `boolean`, the class needs bits."""
        is_number, is_word = ~np.isnan(numbers), _words_among(cells, numbers)
        declared = "category" if categorical else cells.column.kind
        is_varied = len(np.unique(numbers[:100][is_number[:100]])) > 2
        if is_varied and not (boolean or declared == "category" or is_word.any()):
            return Feature("number")  # without sorting a million numbers
        distinct = np.unique(numbers[is_number])
        words = {cells.texts[code] for code in np.flatnonzero(is_word)}
        only_bits = len(distinct) <= 2 and set(distinct.tolist()) <= {0, 1}
        if words and only_bits and (is_number | is_word).all() and self.source.holds_answers({*map(folded, words)}):
            if folded(min(words)) in T_F and _LETTERS not in self.notices:
                self.notices.append(_LETTERS)
            return Feature("bit")
        if declared == "category":
            return Feature("bit") if only_bits and is_number.all() else self._categories(cells, numbers)
        if words:
            self._check_words(cells, is_number, is_word, distinct, boolean)
        if words or (not len(distinct) and not declared):
            return self._categories(cells, numbers)
        if only_bits and len(distinct):  # 0.0 and 1.0 are how real coordinates get written
            return Feature("number" if not boolean and any("." in text for text in cells.texts) else "bit")
        if not boolean:
            return Feature("number")
        self._require_codes(cells, numbers, distinct)
        return self._categories(cells, numbers)

    def _check_words(self, cells: Cells, is_number: Array, is_word: Array, distinct: Array, boolean: bool) -> None:
        """A stray word among numbers is a typing error, but 2, 3, 4 and `more` are categories."""
        words = {cells.texts[code] for code in np.flatnonzero(is_word)}
        number_rows, word_rows = cells.spread(is_number).sum(), cells.spread(is_word).sum()
        integers = _are_integers(distinct)
        like_codes = integers and len(distinct) <= FEW_VALUES and (boolean or word_rows > len(words))
        if cells.column.kind == "number" or (number_rows >= word_rows and not like_codes):
            refusal = _NO_NUMBER.format(cells.cite(is_word))
            raise InputError(f"{refusal} {self._how_to_declare(cells)}" if integers else refusal)
        if number_rows or all(_NUMBER_WITH_UNIT.fullmatch(folded(word)) for word in words):
            line, text = cells.first(is_word)
            self.notices.append(f"Read {cells.name} as categories, since {text} on line {line} is not a number.")

    def _require_codes(self, cells: Cells, numbers: Array, distinct: Array) -> None:
        """Numbers can become bits only as categories, and so must be a few integers."""
        refusal = f"This class needs bits, but {cells.name} has"
        advice = "Leave it out, or choose a geometric class."
        if not _are_integers(distinct):
            line, text = cells.first(~np.isnan(numbers) & (numbers != np.round(numbers)))
            raise InputError(f"{refusal} real numbers, such as {text} on line {line}. {advice}")
        if len(distinct) > FEW_VALUES:
            raise InputError(f"{refusal} {len(distinct):,} different numbers. {advice} {self._how_to_declare(cells)}")

    def _how_to_declare(self, cells: Cells) -> str:
        position = self.source.table.columns.index(cells.column)
        name = self.source.names[position]
        # A number needs no quotes in any shell.
        column = name if re.fullmatch(r"\w+", name) else str(position + 1)
        return (
            f"If the column holds codes, declare it categorical: with --categorical {column}, "
            f'with categorical=["{column}"] in Python, or under “Categorical columns” in the preview.'
        )

    def _categories(self, cells: Cells, numbers: Array) -> Feature:
        names = _category_names(cells, numbers, numeric=not _words_among(cells, numbers).any())
        if any(empty := [not text for text in cells.texts]):
            self.notices.append(
                f"Empty cells in {cells.name}, as on line {cells.first(empty)[0]}, were read as the value '?'."
            )
        # The first spelling of each category names it.
        spellings, lookalikes, told = dict[str, str](), dict[str, str](), set()
        for name in names:
            same, alike = (
                spellings.setdefault(caseless(name), name),
                lookalikes.setdefault(folded(name).rstrip("."), name),
            )
            other, how = (same, "one value") if same != name else (alike, "different values")
            if other != name and how not in told:
                told.add(how)
                line = cells.first([each == name for each in names])[0]
                self.notices.append(f"Line {line}: {shown(name)} and {shown(other)} in {cells.name} count as {how}.")
        order = dict(zip(names, np.nan_to_num(numbers, nan=np.inf, posinf=np.inf).tolist(), strict=True))
        return Feature("categories", tuple(sorted(spellings.values(), key=lambda name: (order[name], name))))

    def add(self, cells: Cells, numbers: Array, feature: Feature) -> None:
        if feature.kind == "categories":
            self.columns.append((feature, self._category_numbers(cells, numbers, feature.values)[cells.codes]))
            return
        values, is_word = numbers.copy(), _words_among(cells, numbers)
        if feature.kind == "bit":
            answers = [parse_label(cells.texts[code]) for code in np.flatnonzero(is_word)]
            values[is_word] = [-1 if answer is None else answer for answer in answers]
            if (wrong := (values != 0) & (values != 1) & ~np.isnan(values)).any():
                raise InputError(f"{cells.cite(wrong)} is not 0 or 1, nor yes or no.")
        elif is_word.any():
            raise InputError(_NO_NUMBER.format(cells.cite(is_word)))
        elif (huge := np.abs(numbers) > limits.MAGNITUDE).any():
            raise InputError(f"{cells.cite(huge)} is not within ±{rounded(limits.MAGNITUDE)}.")
        self.incomplete |= cells.spread(np.isnan(values))
        self.columns.append((feature, (values == 1 if feature.kind == "bit" else values)[cells.codes]))

    def _category_numbers(self, cells: Cells, numbers: Array, values: tuple[str, ...]) -> Array:
        if len(values) > limits.VARIABLES:
            raise InputError(
                f"The {len(values):,} different values in {cells.name} need a variable each; "
                f"the limit is {limits.VARIABLES:,}. Leave that column out."
            )
        known = {key(value): number for key in (caseless, str) for number, value in enumerate(values)}
        spelled, counted = (_category_names(cells, numbers, numeric) for numeric in (False, True))
        found = np.array(
            [known.get(a, known.get(caseless(b), -1)) for a, b in zip(spelled, counted, strict=True)], np.int16
        )
        if unseen := list(dict.fromkeys(name for name, number in zip(spelled, found, strict=True) if number < 0)):
            self.notices.append(
                f"The training examples never have {listed(unseen, 5)} in {cells.name} "
                f"({on_lines(cells.lines[cells.spread(found < 0)])}), so all its variables are 0 there."
            )
        return found

    def finish(self, y: Array, names: Names, row_name_columns: tuple[int, ...]) -> Sample:
        keep, lines = ~self.incomplete, self.source.table.lines[self.rows[self.incomplete]]
        if len(lines) and not keep.any():
            raise InputError(f"Every row lacks a number ({on_lines(lines)}). Leave out the columns with gaps.")
        if len(lines):
            self.notices.append(left_out(lines, "with a missing number"))
        bits, start = all(feature.kind != "number" for feature, _ in self.columns), 0
        limits.require_sample_size(int(keep.sum()), len(names), bits)
        X = np.empty((int(keep.sum()), len(names)), bool if bits else np.float64)
        while self.columns:
            feature, values = self.columns.pop(0)
            block = values[keep, None] if len(lines) else values[:, None]
            if feature.kind == "categories":
                block = block == np.arange(len(feature.values))
            X[:, start : start + block.shape[1]] = block
            start += block.shape[1]
        columns = [self.source.cells(position, self.rows[keep]) for position in row_name_columns]
        parts = [[unguarded(cells.texts[code]) for code in cells.codes.tolist()] for cells in columns]
        row_names = tuple(" ".join(filter(None, words)) for words in zip(*parts, strict=True)) if parts else None
        return Sample.checked(X, y[keep], names, row_names)


def _words_among(cells: Cells, numbers: Array) -> Array:
    """For each text, whether it is neither a number nor a gap."""
    is_word = np.isnan(numbers)
    is_word[is_word] = [not is_missing_number(cells.texts[code]) for code in np.flatnonzero(is_word).tolist()]
    return is_word


def _category_names(cells: Cells, numbers: Array, numeric: bool) -> list[str]:
    """The category of each text. Among numbers, 2 and 2.0 are the same one."""
    names = []
    for text, number in zip(cells.texts, numbers.tolist(), strict=True):
        if not (numeric and abs(number) < 1e15):
            names.append(composed(text) or "?")
        elif number.is_integer():
            names.append(str(int(number)))
        elif cells.column.kind == "category":  # the file lists its values, and 1.1 and 1.10 may both be there
            names.append(text)
        else:
            names.append(repr(number))
    return names
