"""Always + or always −."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens


@dataclass(frozen=True)
class Constant(Concept):
    """The concept that gives every point the same label."""

    value: bool
    takes_reals = True

    def predict(self, X: Array) -> Array:
        return np.full(len(X), self.value)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word("true" if self.value else "false")

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        return Constant(tokens.take().text == "true") if len(tokens.all) == 2 and tokens.at("true", "false") else None

    def size(self) -> tuple[int, str]:
        return 0, "variable"

    def variables(self) -> frozenset[int]:
        return frozenset()

    def as_box(self, n: int) -> Extent:
        reach = math.inf if self.value else -math.inf
        return Extent((-reach,) * n, (reach,) * n)

    def pieces(self) -> list[Array]:
        return [np.zeros((0, 3))] if self.value else []


NEVER, ALWAYS = Constant(False), Constant(True)
