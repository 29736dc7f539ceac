"""All the distinct hypotheses of a finite class, numbered from 0, in two forms that answer the same questions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import all_rows, row_numbers
from pac_explorer.model.core.equal_rows import group_equal_rows
from pac_explorer.model.core.sample import Array, Sample

_ROWS_AT_ONCE = 2_000


@dataclass(frozen=True, eq=False)
class CubeListing:
    """A class on n bits, with quick sums over its hypotheses and over the cube."""

    n: int
    count: int
    concept: Callable[[int], Concept]
    accepted: Callable[[Array], Array]  # for each hypothesis, the sum of the weights of the cube's rows it accepts
    accepting: Callable[[Array], Array]  # for each row, the sum of the weights of the hypotheses that accept it

    complete = is_distinct = True

    @property
    def points(self) -> Array:
        return all_rows(self.n)

    @cached_property
    def table(self) -> Array:
        return np.array([self.says(x) for x in self.points]).T

    @property
    def distinct_table(self) -> Array:
        return self.table

    def says(self, x: Array) -> Array:
        heartbeat()
        return np.asarray(self.accepted(1.0 * (np.arange(2**self.n) == row_numbers(x[None]))) > 0.5)

    def errors(self, positive: Array, negative: Array) -> Array:
        """Each hypothesis's error, given the weight of each row of the cube as a positive and as a negative."""
        return np.asarray(np.maximum(positive.sum() + self.accepted(negative - positive), 0))

    def mistakes(self, sample: Sample) -> Array:
        return self.errors(*cube_counts(sample)).round().astype(int)


@dataclass(frozen=True, eq=False)
class MemberListing:
    """A class on any domain, as its members and their labels on some points."""

    members: Sequence[Concept]
    points: Array
    table: Array  # a row for each member, and a column for each point
    complete: bool  # every point of the domain is labelled like one of `points`, by all members at once

    @property
    def count(self) -> int:
        return len(self.members)

    @cached_property
    def distinct_table(self) -> Array:
        return np.asarray(self.table[np.sort(group_equal_rows(self.table)[0])])

    @property
    def is_distinct(self) -> bool:
        """Whether it is known that no two members are the same function."""
        return len(self.distinct_table) == self.count

    def concept(self, index: int) -> Concept:
        return self.members[index]

    def accepting(self, weights: Array) -> Array:
        return np.asarray(1.0 * weights @ self.table)

    def says(self, x: Array) -> Array:
        return labels_by(self.members, x[None])[:, 0]

    def mistakes(self, sample: Sample) -> Array:
        return mistakes_of(self.members, sample)


Listing: TypeAlias = CubeListing | MemberListing


def cube_counts(sample: Sample) -> tuple[Array, Array]:
    """How often each row of the cube is among the positives, and among the negatives."""
    rows = row_numbers(sample.X)
    return np.bincount(rows, sample.y, 2**sample.n), np.bincount(rows, ~sample.y, 2**sample.n)


def labels_by(members: Sequence[Concept], X: Array) -> Array:
    """A row for each member, and a column for each point."""
    table = np.zeros((len(members), len(X)), bool)
    for place, member in enumerate(members):
        heartbeat()
        table[place] = member.predict(X)
    return table


def mistakes_of(members: Sequence[Concept], sample: Sample) -> Array:
    counts = np.zeros(len(members), int)
    for start in range(0, sample.m, _ROWS_AT_ONCE):
        rows = slice(start, start + _ROWS_AT_ONCE)
        counts += (labels_by(members, sample.X[rows]) != sample.y[rows]).sum(axis=1)
    return counts


def as_masks(table: Array) -> list[int]:
    """Each column as a set of rows: a whole number with bit i for row i."""
    packed = np.packbits(table.T, axis=1, bitorder="little")
    return [int.from_bytes(column.tobytes(), "little") for column in packed]
