"""Continuous distributions on the plane. One measure serves them all: the mass of a convex polygon."""

import math
from abc import abstractmethod
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import ALWAYS, NEVER
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.hull import Hull
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE, Distribution
from pac_explorer.model.core.polygons import UNIT_SQUARE, Extent, clipped, rectangles, region
from pac_explorer.model.core.sample import Array

_MOST_EDGES_TRIED = 100


class Planar(Distribution):
    """A distribution with a density in the plane. Exact errors come from the masses of convex polygons."""

    @property
    def n(self) -> int:
        return 2

    @property
    def frame(self) -> Extent:
        """A box that holds all the mass, to the last digit of a float."""
        return UNIT_SQUARE

    @property
    def bulk(self) -> Extent:
        return self.frame

    @abstractmethod
    def masses(self, polygons: Array) -> Array:
        """The probability of each polygon in a batch that lies inside the frame."""

    @abstractmethod
    def density(self, x: Array, y: Array) -> Array: ...

    def errors(self, polygons: Array, c: Concept) -> Array:
        """P(h) + P(c) − 2·P(h ∩ c), for each polygon h and a concept of convex pieces."""
        own = self.masses(polygons)
        errors: Array = own + _mass(self, c) - 2 * self._shared(polygons, own, c)
        return errors

    def _shared(self, polygons: Array, own: Array, c: Concept) -> Array:
        parts = (clipped(polygons, sides) for sides in c.pieces() or ())
        return sum((own if part is polygons else self.masses(part) for part in parts), np.zeros(len(polygons)))

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        if h.pieces() is None or c.pieces() is None:
            return None
        error = _mass(self, c)
        for polygon in _regions(h, self.frame):
            own = self.masses(polygon)
            error += float((own - 2 * self._shared(polygon, own, c)).sum())
        return error

    def plain_forms(self, c: Concept) -> list[Concept]:
        errors = ((form, self.exact_disagreement(form, c)) for form in (NEVER, ALWAYS, *self._near(c)))
        return [*(form for form, error in errors if error is not None and error <= TOLERANCE), *c.alike()]

    def _near(self, c: Concept) -> list[Concept]:
        edges = [HalfSpace.of(side[:2], side[2]) for sides in c.pieces() or () for side in sides]
        regions = [polygon[0] for polygon in _regions(c, self.frame)][:1]
        return [*map(Box.around, regions), *edges[:_MOST_EDGES_TRIED], *map(Hull.of, regions)]


def _regions(concept: Concept, frame: Extent) -> list[Array]:
    """Its pieces inside the frame, in batches. Boxes are cut without rounding."""
    if (boxes := concept.boxes(2)) is not None:
        return [rectangles(*np.clip(boxes, frame.low, frame.high).transpose(1, 0, 2))] if len(boxes) else []
    return [region(sides, frame) for sides in concept.pieces() or ()]


@lru_cache(maxsize=16)
def _mass(distribution: Planar, concept: Concept) -> float:
    return math.fsum(distribution.masses(polygon).sum() for polygon in _regions(concept, distribution.frame))
