"""The user's own examples as a distribution: each is equally likely, and keeps its label."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array, Sample


@dataclass(frozen=True)
class OwnExamples:
    """Stands in a scene for the population of whatever examples the scene has."""

    def write(self) -> str:
        return "examples"


@dataclass(frozen=True)
class Population(Distribution):
    """The uniform distribution on some labelled examples. A draw keeps the label of its example."""

    members: Sample

    def __post_init__(self) -> None:
        if not self.members.m:
            raise InputError("There are no examples of your own to sample from. Add some first.")

    @property
    def n(self) -> int:
        return self.members.n

    def picks(self, dice: Dice) -> Array:
        return (dice.uniform(range(1))[:, 0] * self.members.m).astype(np.intp)

    def draw(self, dice: Dice) -> Array:
        return self.members.X[self.picks(dice)].transpose(0, 2, 1)

    def write(self) -> str:
        return OwnExamples().write()

    def exact_disagreement(self, h: Concept, c: Concept) -> float:
        return float(np.mean(h.predict(self.members.X) != c.predict(self.members.X)))

    def error(self, h: Concept) -> float:
        return float(np.mean(h.predict(self.members.X) != self.members.y))
