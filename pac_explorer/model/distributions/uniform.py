"""The uniform distribution on the unit square, or the unit cube."""

import math
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.intervals import Intervals, spans_of
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent, areas
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.planar import Planar


@dataclass(frozen=True)
class Uniform(Planar):
    """The uniform distribution on [0, 1]ⁿ, which is the unit square by default."""

    dimension: int = 2

    @property
    def n(self) -> int:
        return self.dimension

    @property
    def bulk(self) -> Extent:
        return Extent((0.0,) * self.n, (1.0,) * self.n)

    def draw(self, dice: Dice) -> Array:
        return dice.uniform(range(self.n))

    def write(self) -> str:
        return "uniform"

    def masses(self, polygons: Array) -> Array:
        return areas(polygons)

    def density(self, x: Array, y: Array) -> Array:
        inside: Array = (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)
        return inside.astype(float)

    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        a, b = h.boxes(self.n), c.boxes(self.n)
        if a is not None and b is not None and a.size * len(b) <= limits.CELLS:
            shared = _volume(np.maximum(a[:, None, 0], b[:, 0]), np.minimum(a[:, None, 1], b[:, 1]))
            return _volume(a[:, 0], a[:, 1]) + _volume(b[:, 0], b[:, 1]) - 2 * shared
        if self.n != 2:
            return None
        for one, other in ((h, c), (c, h)):
            if (area := one.area_apart(other, self.frame)) is not None:
                return area
        return super().exact_disagreement(h, c)

    def _near(self, c: Concept) -> list[Concept]:
        if (ends := c.as_box(self.n)) is None:
            spans = spans_of(c, 0, 1) if self.n == 1 and c.boxes(1) is not None else ()
            return super()._near(c) if self.n == 2 else [Intervals.of(np.array(spans))] if len(spans) else []
        box, axes = Box.around(np.clip(ends.ends, 0, 1)), np.eye(self.n)
        faces = [HalfSpace.of(axes[j], low) for j, low in enumerate(box.low) if low > 0]
        faces += [HalfSpace.of(-axes[j], -high) for j, high in enumerate(box.high) if high < 1]
        return [box, *faces[:1], *(form for face in faces[:1] for form in face.alike())]


def _volume(low: Array, high: Array) -> float:
    """Of some boxes together, inside the unit cube."""
    return math.fsum(np.maximum(np.minimum(high, 1) - np.maximum(low, 0), 0).prod(axis=-1).ravel())
