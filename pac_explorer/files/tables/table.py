"""Raw cells, stored by column."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from pac_explorer.files.tables.words import PADDING, shown
from pac_explorer.model.core import limits
from pac_explorer.model.core.sample import Array

JOINT = "\0"
ONE_CELL = "Line {} has only one cell. Each row needs at least one value and a label."
# The limits count examples and variables. A file also has a header, labels and row names.
_SPARE_ROWS, _SPARE_COLUMNS, _SPARE_CELLS = 100, 16, 500_000


class Row(NamedTuple):
    """The cells of one row of a file, with the number of its line."""

    line: int
    cells: list[str]


@dataclass(frozen=True, eq=False)
class Column:
    """The cells of one column of a table, packed: row i holds `texts()[codes[i]]`.

    Joined, the texts take a sixth of the memory, and a bit costs a byte.
    """

    joined: str
    codes: Array
    # What the format itself declares.
    kind: Literal["number", "category"] | None = None
    role: Literal["label", "meta", "ignored"] | None = None
    reals: Array | None = None  # every row as numpy has read it; then `joined` holds only the first rows

    def texts(self, most: int | None = None) -> list[str]:
        texts = self.joined.split(JOINT, most or -1)
        return texts if self.reals is None else texts + list(map(repr, self.reals[len(texts) : most].tolist()))

    def head(self, count: int) -> list[str]:
        codes = self.codes[:count].tolist()
        texts = self.texts(max(codes, default=0) + 1)
        return [texts[code] for code in codes]


class Doubt(str):
    """A notice about a guess that the user should look over before going on."""


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of a file, a header included, before anything is decided about their meaning."""

    columns: tuple[Column, ...]
    lines: Array
    header: bool | None = None  # unless the format settles whether the first row holds names
    first_index: int | None = None  # in LIBSVM, where a file ends at the last feature that it uses
    unlabelled: bool = False  # each row is a single cell, so only a test can use it
    notices: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None

    @property
    def width(self) -> int:
        return len(self.columns)

    def head(self, count: int) -> list[list[str]]:
        return [list(row) for row in zip(*(column.head(count) for column in self.columns), strict=True)]


class Cells:
    """Some rows of one column. Every text is in use, so work on `texts` and spread it with `codes`."""

    def __init__(self, table: Table, position: int, rows: Array, name: str = "") -> None:
        self.column, self.name = table.columns[position], name
        self._table, self._rows = table, rows
        if self.column.reals is not None:  # every row has a text of its own
            self.used, self.codes = rows, np.arange(len(rows), dtype=np.int32)
        else:
            codes = self.column.codes[rows]
            used = np.bincount(codes) > 0
            self.used, self.codes = np.flatnonzero(used), (np.cumsum(used) - 1)[codes]

    @cached_property
    def lines(self) -> Array:
        return self._table.lines[self._rows]

    @cached_property
    def texts(self) -> list[str]:
        return list(map(self.column.texts().__getitem__, self.used.tolist()))

    def spread(self, flags: Sequence[bool] | Array) -> Array:
        """One flag for each row, from one for each text."""
        return np.asarray(flags, dtype=bool).take(self.codes)

    def first(self, flags: Sequence[bool] | Array) -> tuple[int, str]:
        """The line and the quoted text of the first row whose text is flagged."""
        row = int(np.argmax(self.spread(flags)))
        return int(self.lines[row]), shown(self.texts[self.codes[row]])

    def cite(self, flags: Sequence[bool] | Array) -> str:
        return "Line {}: {} in {}".format(*self.first(flags), self.name)


def require_room(height: int, width: int) -> None:
    if width > limits.VARIABLES + _SPARE_COLUMNS:
        limits.require_at_most(width - 1, limits.VARIABLES, "variables")
    if height > limits.POINTS + _SPARE_ROWS:
        limits.require_at_most(height, limits.POINTS, "rows or more")
    if height * width > limits.CELLS + _SPARE_CELLS:
        limits.require_at_most(height * width, limits.CELLS, "cells or more")


def build_table(rows: Iterator[Row], width: int) -> Table:
    """A block at a time, so that no more than a block is ever held as separate strings."""
    require_room(0, width)
    builders, lines = [ColumnBuilder() for _ in range(width)], list[int]()
    while block := list(islice(rows, min(2_000, 200_000 // width))):
        lines += [row.line for row in block]
        require_room(len(lines), width)
        for builder, cells in zip(builders, zip(*(row.cells for row in block), strict=True), strict=True):
            builder.add(cells)
    return Table(tuple(builders.pop(0).finish() for _ in range(width)), np.array(lines, np.int32))


@dataclass
class ColumnBuilder:
    """Collects the cells of one column while a file is read, and packs them into a `Column`."""

    pieces: list[str] = field(default_factory=list)
    codes: list[Array] = field(default_factory=list)
    known: dict[str, int] = field(default_factory=dict)
    count: int = 0

    def add(self, cells: Sequence[str]) -> "ColumnBuilder":
        if fresh := [cell for cell in dict.fromkeys(cells) if cell not in self.known]:
            self.known.update(zip(fresh, range(self.count, self.count + len(fresh)), strict=True))
            self.count += len(fresh)
            self.pieces.append(joined(fresh))
        self.codes.append(np.fromiter(map(self.known.__getitem__, cells), np.min_scalar_type(self.count), len(cells)))
        if len(self.known) > 256:  # real numbers hardly ever repeat
            self.known.clear()
        return self

    def finish(self) -> Column:
        return Column(JOINT.join(self.pieces), np.concatenate(self.codes))


def joined(cells: Iterable[str]) -> str:
    return JOINT.join([cell.strip(PADDING).replace(JOINT, " ") for cell in cells])
