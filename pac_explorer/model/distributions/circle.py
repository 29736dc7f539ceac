"""Evenly on the edge of a circle. Any of its draws are in convex position."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class Circle(Distribution):
    """The uniform distribution on the edge of a circle."""

    cx: float
    cy: float
    radius: float

    def __post_init__(self) -> None:
        if not 1e-50 < self.radius < 1e50:
            raise InputError("A circle's radius must be above 0 (from 10⁻⁵⁰ to 10⁵⁰).")
        if max(abs(self.cx), abs(self.cy)) > 1e4 * self.radius:
            raise InputError("A circle that small, so far out, is bent by the rounding of its centre.")

    @property
    def n(self) -> int:
        return 2

    @property
    def centre(self) -> Array:
        return np.array([self.cx, self.cy])

    @property
    def bulk(self) -> Extent:
        return Extent.around(self.centre + 1.15 * self.radius * np.array([[-1, -1], [1, 1]]))

    def at(self, angles: Array) -> Array:
        """With the two coordinates as the second axis."""
        return np.stack([self.cx + self.radius * np.cos(angles), self.cy + self.radius * np.sin(angles)], axis=1)

    def draw(self, dice: Dice) -> Array:
        return self.at(math.tau * dice.uniform(range(1))[:, 0])

    def write(self) -> str:
        return f"circle({', '.join(map(TEXT.number, (self.cx, self.cy, self.radius)))})"

    def as_drawn(self, concept: Concept) -> Concept:
        return _on_circle(concept, self)

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        """Between two crossings of an edge neither answer changes, so one point tells for the whole arc."""
        h, c = self.as_drawn(h), self.as_drawn(c)
        one, other = (each.crossings(self.centre, self.radius) for each in (h, c))
        if one is None or other is None:
            return None
        cuts = np.unique([0, 1, *np.concatenate([one, other]) / math.tau % 1])
        arcs = np.diff(cuts)
        tried = self.at(math.tau * (cuts[:-1] + arcs / math.e))  # not the middle, where a typed corner may lie
        apart = h.predict(tried) != c.predict(tried)
        return 1.0 if apart.all() else math.fsum(arcs[apart])

    def plain_forms(self, c: Concept) -> list[Concept]:
        drawn = self.as_drawn(c)
        return [drawn, *drawn.alike()]


@lru_cache(maxsize=8)
def _on_circle(concept: Concept, circle: Circle) -> Concept:
    return concept.on_circle(circle.centre, circle.radius)
