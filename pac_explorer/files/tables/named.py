"""A table's columns by name."""

import re
from functools import cached_property

import numpy as np

from pac_explorer.files.tables.layout import guess_header
from pac_explorer.files.tables.table import Cells, Table
from pac_explorer.files.tables.words import T_F, YES_NO, folded, listed, marks_in, shown, unguarded
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, Names


class NamedTable:
    """A table in which it is settled whether the first row is a header, so that each column has a name."""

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
