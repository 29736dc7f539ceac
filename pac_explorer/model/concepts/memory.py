"""The memoriser's DNF, kept as its rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.formulas import write_groups
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import row_numbers
from pac_explorer.model.core.distribution import exact_chance_apart
from pac_explorer.model.core.equal_rows import row_keys
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True, eq=False)
class Memory(Concept):
    """A DNF with one full term for each of some distinct rows."""

    rows: Array
    readable = True  # as a DNF like any other

    def predict(self, X: Array) -> Array:
        return np.isin(row_keys(X), row_keys(self.rows))

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        variables = np.arange(1, self.rows.shape[1] + 1)
        if most is None and min(self.rows.shape) > 1:
            return self._write_all(names, notation)
        terms = (np.where(row, variables, -variables) for row in self.rows[:most])
        return write_groups(terms, len(self.rows), False, names, notation, most)

    def _write_all(self, names: Sequence[str], notation: Notation) -> str:
        """Ten times as fast, for what can be twenty million literals."""
        places = range(1, len(names) + 1)
        plain, negated = (np.array([notation.literal(sign * j, names) for j in places], object) for sign in (1, -1))
        terms = []
        for start in range(0, len(self.rows), 500):
            heartbeat(start / len(self.rows))
            rows = np.where(self.rows[start : start + 500], plain, negated).tolist()
            terms += [f"({notation.and_.join(row)})" for row in rows]
        return notation.or_.join(terms)

    def reordered(self, order: Sequence[int]) -> "Memory":
        return Memory(self.rows.take(order, axis=1))

    def size(self) -> tuple[int, str]:
        return len(self.rows), "term"

    def variables(self) -> frozenset[int]:
        return frozenset(range(self.rows.shape[1] if len(self.rows) else 0))

    def resembles(self, other: Concept) -> bool:
        return isinstance(other, Memory) and np.array_equal(self.rows, other.rows)

    def truth_table(self, variables: Sequence[int], n: int) -> Array:
        return np.bincount(row_numbers(self.rows), minlength=2 ** len(variables)) > 0

    def chance_apart(self, other: Concept, ones: Sequence[float]) -> float | None:
        """Start from the error of saying − everywhere, and correct it on each remembered row."""
        positive = 0.0 if other == NEVER else exact_chance_apart(other, NEVER, tuple(ones))
        if positive is None:
            return None
        chances = np.ones(len(self.rows))
        for column, p in zip(self.rows.T, ones, strict=True):
            chances *= np.where(column, p, 1 - p)
        return positive + float(chances @ np.where(other.predict(self.rows), -1, 1))
