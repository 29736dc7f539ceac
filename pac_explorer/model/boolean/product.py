"""Independent bits, each with its own chance of being 1."""

import itertools
import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.boolean import cube
from pac_explorer.model.boolean.formulas import Junction, Memory
from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.distribution import Distribution
from pac_explorer.model.errors import InputError
from pac_explorer.model.notation import TEXT
from pac_explorer.model.randomness import Dice
from pac_explorer.model.sample import Array


@dataclass(frozen=True)
class Bits(Distribution):
    ones: tuple[float, ...]

    def __post_init__(self) -> None:
        for p in self.ones:
            if not 0 <= p <= 1:
                raise InputError(f"The probability of a bit must lie from 0 to 1, not {p:g}.")

    @property
    def n(self) -> int:
        return len(self.ones)

    def draw(self, dice: Dice) -> Array:
        return dice.uniform(range(self.n)) < np.array(self.ones)[:, None]

    def write(self) -> str:
        return "uniform" if set(self.ones) == {0.5} else f"bits({self.write_chances()})"

    def write_chances(self) -> str:
        runs = [(TEXT.number(p), len(list(run))) for p, run in itertools.groupby(self.ones)]
        if len(runs) == 1:
            return runs[0][0]
        return ", ".join(f"{p} * {count}" if count > 3 else ", ".join([p] * count) for p, count in runs)

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        h, c = (Junction((), f.value) if isinstance(f, Constant) else f for f in (h, c))
        if isinstance(h, Junction) and isinstance(c, Junction):
            return self._between_junctions(h, c)
        if isinstance(h, Memory) and not isinstance(c, Memory):
            return self._of_memory(h, c)
        variables = tuple(sorted(h.variables() | c.variables()))
        if len(variables) > cube.MOST_VARIABLES:
            return None
        chances, labels = _weighted_table(self, c, variables)
        return float(chances[cube.truth_table(h, variables) != labels].sum())

    def _all_true(self, literals: set[int]) -> float:
        if any(-literal in literals for literal in literals):
            return 0.0
        return math.prod(self.ones[j - 1] if j > 0 else 1 - self.ones[-j - 1] for j in literals)

    def _between_junctions(self, h: Junction, c: Junction) -> float:
        # An OR is the complement of the AND of its negated literals.
        a, b = ({literal if f.is_and else -literal for literal in f.literals} for f in (h, c))
        differ = self._all_true(a) + self._all_true(b) - 2 * self._all_true(a | b)
        return differ if h.is_and == c.is_and else 1 - differ

    def _of_memory(self, h: Memory, c: Concept) -> float | None:
        """Start from the error of saying − everywhere, and correct it on each remembered row."""
        positive = self.exact_disagreement(Constant(False), c)
        if positive is None:
            return None
        ones = np.array(self.ones)
        chances = np.ones(len(h.rows))
        for column, p in zip(h.rows.T, ones, strict=True):
            chances *= np.where(column, p, 1 - p)
        return positive + float(chances @ np.where(c.predict(h.rows), -1, 1))


@lru_cache(maxsize=8)
def _weighted_table(bits: Bits, c: Concept, variables: tuple[int, ...]) -> tuple[Array, Array]:
    return cube.row_chances(np.array(bits.ones)[list(variables)]), cube.truth_table(c, variables)
