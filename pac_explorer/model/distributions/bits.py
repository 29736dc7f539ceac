"""Independent bits, each with its own chance of being 1."""

import itertools
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution, exact_chance_apart
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class Bits(Distribution):
    """A product distribution on bit strings: bit j is 1 with chance `ones[j]`, independently of the others."""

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
        return exact_chance_apart(h, c, self.ones)
