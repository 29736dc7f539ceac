"""A weighted sum against a threshold, with the tie on the + side, as online learners have it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class AtLeast(Concept):
    """The closed half-space w·x ≥ b, with w not zero."""

    w: tuple[float, ...]
    b: float
    relation = ":"
    takes_reals = True

    @staticmethod
    def of(w: Array, b: float) -> Concept:
        return AtLeast(tuple((w + 0.0).tolist()), float(b) + 0.0) if w.any() else Constant(bool(b <= 0))

    @property
    def _interior(self) -> HalfSpace:
        return HalfSpace(self.w, self.b)

    def predict(self, X: Array) -> Array:
        return ~HalfSpace.of(-np.array(self.w), -self.b).predict(X)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        total, _, threshold = self._interior.write(names, notation, most).rpartition(" > ")
        return f"{total} {notation.at_least} {threshold}"

    def size(self) -> tuple[int, str]:
        return self._interior.size()

    def variables(self) -> frozenset[int]:
        return self._interior.variables()

    def as_box(self, n: int) -> Extent | None:
        return self._interior.as_box(n)

    def boundary(self) -> tuple[Array, float]:
        return self._interior.boundary()

    def pieces(self) -> list[Array]:
        return self._interior.pieces()
