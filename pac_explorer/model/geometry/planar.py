"""Continuous distributions on the plane. One measure serves them all: the mass of a convex polygon."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache

from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.distribution import TOLERANCE, Distribution
from pac_explorer.model.geometry.regions import clipped, region, sides_of
from pac_explorer.model.geometry.shapes import Box, HalfSpace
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

    def same_as(self, c: Concept) -> Iterator[Concept]:
        """The constants, boxes and half-spaces that differ from c only where no draw can land."""
        for form in self._near(c):
            if (differ := self.exact_disagreement(form, c)) is not None and differ <= TOLERANCE:
                yield form

    def _near(self, c: Concept) -> list[Concept]:
        edges = [HalfSpace.of(side[:2], side[2]) for side in sides_of(c) if side[:2].any()]
        return [Box.around(region(c, self.frame)[0]), Constant(False), Constant(True), *edges]

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        return float(self.errors(region(h, self.frame), c)[0])


@lru_cache(maxsize=16)
def _mass(distribution: Planar, concept: Concept) -> float:
    return float(distribution.masses(region(concept, distribution.frame))[0])
