"""The uniform distribution on the unit square, or the unit cube."""

import math
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent, areas
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.planar import Planar


@dataclass(frozen=True)
class Uniform(Planar):
    dimension: int = 2

    @property
    def n(self) -> int:
        return self.dimension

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
        if (a := h.as_box(self.n)) and (b := c.as_box(self.n)):
            shared = Extent(tuple(map(max, a.low, b.low)), tuple(map(min, a.high, b.high)))
            return _volume(a) + _volume(b) - 2 * _volume(shared)
        if self.n != 2:
            return None
        for one, other in ((h, c), (c, h)):
            if (area := one.area_apart(other, self.frame)) is not None:
                return area
        return super().exact_disagreement(h, c)

    def _near(self, c: Concept) -> list[Concept]:
        if (ends := c.as_box(self.n)) is None:
            return super()._near(c) if self.n == 2 else []
        box, axes = Box.around(np.clip(ends.ends, 0, 1)), np.eye(self.n)
        faces = [HalfSpace.of(axes[j], low) for j, low in enumerate(box.low) if low > 0]
        faces += [HalfSpace.of(-axes[j], -high) for j, high in enumerate(box.high) if high < 1]
        return [box, *faces[:1]]


def _volume(box: Extent) -> float:
    return math.prod(max(0.0, min(high, 1.0) - max(low, 0.0)) for low, high in zip(box.low, box.high, strict=True))
