"""What the hypotheses of a listed class say when they vote."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from pac_explorer.model.concepts.combined import atoms_of
from pac_explorer.model.concepts.measuring import boxes_by_cells
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import row_numbers
from pac_explorer.model.core.listing import Listing, MemberListing, labels_by
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.sample import Array

Rule: TypeAlias = Callable[[Listing], Array]  # the outcome of a vote at each point of a listing
_CELLS_AT_ONCE = 2_000_000


@dataclass(frozen=True)
class Majority(Concept):
    """The vote of many hypotheses on a few bits, kept as its truth table. `of` is how it is written."""

    table: bytes  # a label for each row of the cube
    of: str

    def predict(self, X: Array) -> Array:
        return np.asarray(np.frombuffer(self.table, bool)[row_numbers(X)])

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word(self.of)


@dataclass(frozen=True, eq=False)
class Poll(Concept):
    """The vote of the members of a list, which is taken at whichever points are asked about."""

    listing: MemberListing
    rule: Rule
    of: str

    def predict(self, X: Array) -> Array:
        members = self.listing.members
        blocks = np.array_split(X, 1 + len(X) * len(members) // _CELLS_AT_ONCE)
        return np.concatenate(
            [self.rule(MemberListing(members, each, labels_by(members, each), False)) for each in blocks]
        )

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word(self.of)

    @cached_property
    def _atoms(self) -> list[Concept]:
        return [atom for member in self.listing.members for atom in atoms_of(member)]

    def variables(self) -> frozenset[int]:
        return frozenset[int]().union(*(atom.columns(self.listing.points.shape[1]) for atom in self._atoms))

    def boxes(self, n: int) -> Array | None:
        return boxes_by_cells(self, self._atoms, n)
