"""Continuous distributions on the plane. One measure serves them all: the mass of a convex polygon."""

from abc import abstractmethod
from functools import lru_cache

from pac_explorer.model.concept import Concept
from pac_explorer.model.distribution import Distribution
from pac_explorer.model.geometry.regions import clipped, region, sides_of
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.sample import Array

UNIT_SQUARE = Box((0.0, 0.0), (1.0, 1.0))


class Planar(Distribution):
    @property
    def n(self) -> int:
        return 2

    @property
    def frame(self) -> Box:
        """A box that holds all the mass, to the last digit of a float."""
        return UNIT_SQUARE

    @property
    def bulk(self) -> Box:
        """A box worth looking at."""
        return self.frame

    @abstractmethod
    def masses(self, polygons: Array) -> Array:
        """The probability of each polygon in a batch that lies inside the frame."""

    @abstractmethod
    def density(self, x: Array, y: Array) -> Array: ...

    def errors(self, polygons: Array, c: Concept) -> Array:
        """P(h) + P(c) − 2·P(h ∩ c) for each polygon h."""
        shared = clipped(polygons, sides_of(c))
        own = self.masses(polygons)
        errors: Array = own + _mass(self, c) - 2 * (own if shared is polygons else self.masses(shared))
        return errors

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        return float(self.errors(region(h, self.frame), c)[0])


@lru_cache(maxsize=16)
def _mass(distribution: Planar, concept: Concept) -> float:
    return float(distribution.masses(region(concept, distribution.frame))[0])
