"""Fills the matrix of a sample, a column of the table at a time."""

from functools import cache

import numpy as np

from pac_explorer.files.tables.features import Encoding, category_names, not_a_number, words_among
from pac_explorer.files.tables.guard import unguarded
from pac_explorer.files.tables.messages import left_out, listed, on_lines, shown
from pac_explorer.files.tables.numerals import Mark, marks_in, parse_numbers
from pac_explorer.files.tables.roles import NamedTable
from pac_explorer.files.tables.table import Cells
from pac_explorer.files.tables.words import is_missing_number, parse_label
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, Names, Sample


class SampleBuilder:
    """Holds one value or category number for each cell, and makes the matrix only once its size is known to fit."""

    def __init__(self, source: NamedTable, rows: Array, notices: list[str]) -> None:
        self.source, self.rows, self.notices = source, rows, notices
        self.columns: list[tuple[Encoding, Array]] = []
        self.incomplete = np.zeros(len(rows), bool)
        self.marks = cache(self._marks)

    def read(self, position: int) -> tuple[Cells, Array]:
        """A column's cells, and a number or NaN for each of its texts."""
        cells = self.source.cells(position, self.rows)
        return cells, parse_numbers(cells, self.marks)

    def add(self, cells: Cells, numbers: Array, encoding: Encoding) -> None:
        if encoding.kind == "categories":
            values = self._category_numbers(cells, numbers, encoding.values)
        else:
            values = _bits(cells, numbers) if encoding.kind == "bit" else _coordinates(cells, numbers)
            self.incomplete |= cells.spread(np.isnan(values))
            values = values == 1 if encoding.kind == "bit" else values
        self.columns.append((encoding, values[cells.codes]))

    def add_zeros(self, encoding: Encoding) -> None:
        self.add(
            Cells("a feature that the file omits", ["0"], np.zeros(len(self.rows), np.uint8), self.rows),
            np.zeros(1),
            encoding,
        )

    def finish(self, y: Array, names: Names, row_name_columns: tuple[int, ...]) -> Sample:
        keep = ~self.incomplete
        if self.incomplete.any():
            lines = self.source.table.lines[self.rows[self.incomplete]]
            if self.incomplete.all():
                raise InputError(f"Every row lacks a number ({on_lines(lines)}). Leave out the columns with gaps.")
            self.notices.append(left_out(lines, "with a missing number"))
        bits = all(encoding.kind != "number" for encoding, _ in self.columns)
        limits.require_sample_size(int(keep.sum()), len(names), bits)
        X = np.empty((int(keep.sum()), len(names)), bool if bits else np.float64)
        start = 0
        while self.columns:
            encoding, values = self.columns.pop(0)
            block = values[keep, None]
            if encoding.kind == "categories":
                block = block == np.arange(len(encoding.values))
            X[:, start : start + block.shape[1]] = block
            start += block.shape[1]
        return Sample.checked(X, y[keep], names, self._row_names(row_name_columns, self.rows[keep]))

    def _marks(self) -> set[Mark]:
        return marks_in(cell for row in self.source.table.head(200)[self.source.header :] for cell in row)

    def _category_numbers(self, cells: Cells, numbers: Array, values: tuple[str, ...]) -> Array:
        if len(values) > limits.VARIABLES:
            raise InputError(
                f"The {len(values):,} different values in {cells.name} need a variable each; "
                f"the limit is {limits.VARIABLES:,}. Leave that column out."
            )
        known = {value: number for number, value in enumerate(values)}
        spelled, counted = (category_names(cells, numbers, numeric) for numeric in (False, True))
        found = np.array([known.get(a, known.get(b, -1)) for a, b in zip(spelled, counted, strict=True)], np.int16)
        if (found < 0).any():
            unseen = list(dict.fromkeys(name for name, number in zip(spelled, found, strict=True) if number < 0))
            self.notices.append(
                f"The training examples never have {listed(unseen, 5)} in {cells.name} "
                f"({on_lines(cells.lines[cells.spread(found < 0)])}), so all its variables are 0 there."
            )
        return found

    def _row_names(self, positions: tuple[int, ...], rows: Array) -> Names | None:
        parts = []
        for position in positions:
            cells = self.source.cells(position, rows)
            texts = [unguarded(text) for text in cells.texts]
            parts.append([texts[code] for code in cells.codes.tolist()])
        return tuple(" ".join(filter(None, names)) for names in zip(*parts, strict=True)) if parts else None


def _coordinates(cells: Cells, numbers: Array) -> Array:
    if (is_word := words_among(cells, numbers)).any():
        raise not_a_number(cells, is_word)
    if (huge := np.abs(numbers) > limits.MAGNITUDE).any():
        line, text = cells.first(huge)
        raise InputError(f"Line {line}: {shown(text)} in {cells.name} is not within ±{limits.MAGNITUDE:g}.")
    return numbers


def _bits(cells: Cells, numbers: Array) -> Array:
    values = numbers.copy()
    for code in np.flatnonzero(np.isnan(numbers)).tolist():
        if not is_missing_number(cells.texts[code]):
            answer = parse_label(cells.texts[code])
            values[code] = -1 if answer is None else answer
    if (wrong := (values != 0) & (values != 1) & ~np.isnan(values)).any():
        line, text = cells.first(wrong)
        raise InputError(f"Line {line}: {shown(text)} in {cells.name} is not 0 or 1, nor yes or no.")
    return values
