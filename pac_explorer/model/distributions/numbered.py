"""Evenly on the points 1, 2, …, N of the line, which are the domain of a class that is given as a table."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class Numbered(Distribution):
    """The uniform distribution on the whole numbers from 1 to `count`."""

    count: int

    @property
    def n(self) -> int:
        return 1

    @property
    def atoms(self) -> Array:
        return np.arange(1.0, self.count + 1)[:, None]

    def draw(self, dice: Dice) -> Array:
        return np.asarray(np.floor(dice.uniform(range(1)) * self.count) + 1)

    def write(self) -> str:
        return "uniform"

    def exact_disagreement(self, h: Concept, c: Concept) -> float:
        return float(np.mean(h.predict(self.atoms) != c.predict(self.atoms)))
