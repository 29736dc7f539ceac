"""The uniform distribution on the unit square, or the unit cube."""

import math
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.geometry.planar import Planar
from pac_explorer.model.geometry.regions import areas
from pac_explorer.model.geometry.shapes import Box, HalfSpace
from pac_explorer.model.randomness import Dice
from pac_explorer.model.sample import Array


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
        a, b = self._as_box(h), self._as_box(c)
        if a and b:
            shared = Box(tuple(map(max, a.low, b.low)), tuple(map(min, a.high, b.high)))
            return _volume(a) + _volume(b) - 2 * _volume(shared)
        return super().exact_disagreement(h, c) if self.n == 2 else None

    def _near(self, c: Concept) -> list[Concept]:
        if self.n == 2:
            return super()._near(c)
        if (box := self._as_box(c)) is None:
            return []
        box, axes = Box.around(np.clip([box.low, box.high], 0, 1)), np.eye(self.n)
        faces = [HalfSpace.of(axes[j], low) for j, low in enumerate(box.low) if low > 0]
        faces += [HalfSpace.of(-axes[j], -high) for j, high in enumerate(box.high) if high < 1]
        return [box, Constant(False), Constant(True), *faces[:1]]

    def _as_box(self, concept: Concept) -> Box | None:
        if isinstance(concept, Constant):
            return Box((0.0,) * self.n, (float(concept.value),) * self.n)
        if isinstance(concept, HalfSpace) and len(concept.variables()) == 1:
            (j,), ends = concept.variables(), np.repeat([[-math.inf], [math.inf]], self.n, axis=1)
            ends[int(concept.w[j] < 0), j] = concept.b / concept.w[j]
            return Box(*map(tuple, ends.tolist()))
        return concept if isinstance(concept, Box) else None


def _volume(box: Box) -> float:
    return math.prod(max(0.0, min(high, 1.0) - max(low, 0.0)) for low, high in zip(box.low, box.high, strict=True))
