"""Finite sets of points of the line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens, require_reals


@dataclass(frozen=True)
class PointSet(Concept):
    """It says + on one or more points of the line, which are in rising order."""

    points: tuple[float, ...]

    takes_reals = True
    has_short_parts = True

    @staticmethod
    def of(points: Sequence[float]) -> Concept:
        return PointSet(tuple(sorted({float(point) + 0.0 for point in points}))) if len(points) else NEVER

    def predict(self, X: Array) -> Array:
        points = np.array(self.points)
        return np.asarray(points.take(points.searchsorted(X[:, 0]), mode="clip") == X[:, 0])

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        numbers = [notation.number(point, 6) for point in self.points[:most]]
        return notation.set_of(joined(numbers, len(self.points), ", ", notation))

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not tokens.at("{"):
            return None
        if [token.text for token in tokens.all[:2]] == ["{", "}"]:
            tokens.taken = 2
            return NEVER
        points = tokens.numbers("{", "}")
        require_reals("A set of points", bits)
        if len(names) != 1:
            raise InputError("A set of points such as {1, 3} needs exactly one variable.")
        return PointSet.of(points)

    def size(self) -> tuple[int, str]:
        return len(self.points), "point"

    def variables(self) -> frozenset[int]:
        return frozenset({0})

    def boxes(self, n: int) -> Array:
        return np.repeat(self.points, 2).reshape(-1, 2, 1)
