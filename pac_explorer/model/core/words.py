"""Naming examples and formulas inside sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE, listed
from pac_explorer.model.core.sample import Array, Names, Sample

Rows = int | np.integer | Sequence[int] | Array


@dataclass(frozen=True, eq=False)
class Words:
    """Names examples and formulas inside a learner's sentences, as the user knows them.

    A learner may see a shuffled or partial sample; `origin` says which of the user's rows each one is.
    """

    names: Names
    noun: str
    origin: Array | None = None

    @staticmethod
    def about(sample: Sample) -> "Words":
        return Words(sample.names, "point" if sample.as_points else "row")

    def within(self, rows: Array) -> "Words":
        return replace(self, origin=self.original(rows))

    def original(self, rows: Rows) -> Array:
        index = np.atleast_1d(np.asarray(rows, dtype=np.intp))
        return index if self.origin is None else self.origin[index]

    def rows(self, rows: Rows) -> str:
        index = np.sort(self.original(rows))
        numbers = listed([str(i + 1) for i in index[:8]], total=len(index))
        return f"{self.noun}{'' if len(index) == 1 else 's'} {numbers}"

    def capital_rows(self, rows: Rows) -> str:
        """`rows`, to start a sentence."""
        return self.rows(rows).capitalize()

    def concept(self, concept: Concept) -> str:
        return concept.write(self.names, UNICODE, most=8)

    def literals(self, literals: Sequence[int] | Array) -> str:
        return listed([UNICODE.literal(int(literal), self.names) for literal in literals[:8]], total=len(literals))
