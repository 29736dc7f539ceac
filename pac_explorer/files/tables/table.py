"""Raw cells, stored by column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from pac_explorer.model.core.sample import Array

# Never part of a cell: the readers turn it into a space.
JOINT = "\0"


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds `texts()[codes[i]]`. A text may be listed more than once.

    One joined string takes a sixth of the memory of a list, and a column of bits costs a byte a row.
    """

    joined: str
    codes: Array

    def texts(self) -> list[str]:
        return self.joined.split(JOINT)

    def head(self, count: int) -> list[str]:
        codes = self.codes[:count].tolist()
        texts = self.joined.split(JOINT, max(codes, default=0) + 1)
        return [texts[code] for code in codes]


@dataclass(frozen=True)
class Declaration:
    """What the format itself says about a column."""

    kind: Literal["number", "category"] | None = None
    role: Literal["label", "meta", "ignored"] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """The cells of a file, a header included, before anything is decided about their meaning."""

    columns: tuple[Column, ...]
    lines: Array
    declarations: tuple[Declaration, ...]
    # None unless the format settles whether the first row holds names.
    header: bool | None = None
    # The number of the first feature in LIBSVM, where a file ends at the last feature that it uses.
    first_index: int | None = None
    notices: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def height(self) -> int:
        return len(self.lines)

    def head(self, count: int) -> list[list[str]]:
        return [list(row) for row in zip(*(column.head(count) for column in self.columns), strict=True)]


@dataclass(frozen=True, eq=False)
class Cells:
    """Some rows of one column. Every text is in use, so work on `texts` and spread it with `codes`."""

    name: str
    texts: list[str]
    codes: Array
    lines: Array

    @staticmethod
    def of(table: Table, position: int, rows: Array, name: str) -> "Cells":
        column = table.columns[position]
        texts, codes = column.texts(), column.codes[rows]
        used = np.bincount(codes, minlength=len(texts)) > 0
        if not used.all():
            texts = [texts[code] for code in np.flatnonzero(used).tolist()]
            codes = (np.cumsum(used) - 1)[codes]
        return Cells(name, texts, codes, table.lines[rows])

    def spread(self, flags: Sequence[bool] | Array) -> Array:
        """One flag for each row, from one for each text."""
        return np.asarray(flags, dtype=bool)[self.codes]

    def first(self, flags: Sequence[bool] | Array) -> tuple[int, str]:
        """The line and text of the first row whose text is flagged."""
        row = int(np.argmax(self.spread(flags)))
        return int(self.lines[row]), self.texts[self.codes[row]]
