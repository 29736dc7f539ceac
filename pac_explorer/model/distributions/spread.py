"""Evenly over the region that a class is about, where that is not the unit square."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.combined import atoms_of
from pac_explorer.model.concepts.measuring import cuts_of, grid_of
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class Spread(Distribution):
    """The uniform distribution on a box."""

    box: Extent

    @property
    def n(self) -> int:
        return len(self.box.low)

    def draw(self, dice: Dice) -> Array:
        return np.asarray(self.box.ends[0][:, None] + self.box.sides[:, None] * dice.uniform(range(self.n)))

    def write(self) -> str:
        return "uniform"

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        cuts = cuts_of([*atoms_of(h), *atoms_of(c)], self.n)
        if cuts is None:
            return None
        ends = zip(cuts, self.box.low, self.box.high, strict=True)
        lines = [np.unique([low, *np.clip(each, low, high), high]) for each, low, high in ends]
        middles = grid_of([(each[1:] + each[:-1]) / 2 for each in lines])
        volumes = grid_of([np.diff(each) for each in lines]).prod(axis=1)
        return float(volumes[h.predict(middles) != c.predict(middles)].sum() / volumes.sum())
