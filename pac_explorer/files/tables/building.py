"""Packs rows into columns a block at a time, so that no more than a block is ever held as separate strings."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from pac_explorer.files.tables.table import JOINT, Column, Declaration, Row, Table
from pac_explorer.files.tables.words import PADDING
from pac_explorer.model.core import limits
from pac_explorer.model.core.sample import Array

# The limits count examples and variables. A file also has a header, labels and row names.
SPARE_ROWS = 100
SPARE_COLUMNS = 16
SPARE_CELLS = 500_000
_BLOCK_CELLS = 200_000
_BLOCK_ROWS = 2_000


def require_room(height: int, width: int) -> None:
    if width > limits.VARIABLES + SPARE_COLUMNS:
        limits.require_at_most(width - 1, limits.VARIABLES, "variables")
    if height > limits.POINTS + SPARE_ROWS:
        limits.require_at_most(height, limits.POINTS, "rows or more")
    if height * width > limits.CELLS + SPARE_CELLS:
        limits.require_at_most(height * width, limits.CELLS, "cells or more")


def build_table(rows: Iterator[Row], width: int) -> Table:
    """Every row must have `width` cells."""
    require_room(0, width)
    builders = [_ColumnBuilder() for _ in range(width)]
    lines: list[Array] = []
    height = 0
    while block := list(islice(rows, min(_BLOCK_ROWS, _BLOCK_CELLS // width))):
        height += len(block)
        require_room(height, width)
        numbers, cells = zip(*block, strict=True)
        lines.append(np.array(numbers, dtype=np.int32))
        for builder, column in zip(builders, zip(*cells, strict=True), strict=True):
            builder.add(column)
    # Popping frees each builder as soon as its column is made.
    columns = tuple(builders.pop(0).finish() for _ in range(width))
    return Table(columns, np.concatenate(lines), (Declaration(),) * width)


class _ColumnBuilder:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.codes: list[Array] = []
        self.count = 0
        self.known: dict[str, int] = {}

    def add(self, cells: Sequence[str]) -> None:
        try:
            codes = self._coded(cells)
        except KeyError:
            fresh = [cell for cell in dict.fromkeys(cells) if cell not in self.known]
            self.known.update(zip(fresh, range(self.count, self.count + len(fresh)), strict=True))
            self.count += len(fresh)
            self.pieces.append(JOINT.join([cell.strip(PADDING) for cell in fresh]))
            codes = self._coded(cells)
        self.codes.append(codes)
        # Real numbers hardly ever repeat, so remembering them would only take memory.
        if len(self.known) > 256:
            self.known.clear()

    def _coded(self, cells: Sequence[str]) -> Array:
        return np.fromiter(map(self.known.__getitem__, cells), np.min_scalar_type(self.count), len(cells))

    def finish(self) -> Column:
        return Column(JOINT.join(self.pieces), np.concatenate(self.codes))
