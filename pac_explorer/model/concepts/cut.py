"""One real variable against a threshold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.concepts.constant import ALWAYS
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import tidy
from pac_explorer.model.core.notation import TEXT, Notation, digits_to_tell_apart
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens


@dataclass(frozen=True)
class Cut(Concept):
    """A threshold on one real variable: x ≥ a, or x ≤ a. The strict inequalities are `HalfSpace`s."""

    column: int
    at: float
    above: bool = True

    relation = ":"
    takes_reals = True
    shape_name = "threshold"
    drawn_in = (1, 2)

    def predict(self, X: Array) -> Array:
        return np.asarray(X[:, self.column] >= self.at if self.above else X[:, self.column] <= self.at)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        at = notation.number(self.at, digits_to_tell_apart(self.at, self.at))
        return f"{notation.name(names[self.column])} {notation.at_least if self.above else notation.at_most} {at}"

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        """Not before it has seen all of it, since a longer inequality is no slip in this kind."""
        kinds = [token.text if token.kind == "sign" else token.kind for token in tokens.all]
        if kinds[1:2] not in ([">="], ["<="]) or kinds[2:] not in (["number", "end"], ["-", "number", "end"]):
            return None
        return read_cut(tokens, names)

    def reordered(self, order: Sequence[int]) -> "Cut":
        return replace(self, column=list(order).index(self.column))

    def size(self) -> tuple[int, str]:
        return 1, "threshold"

    def variables(self) -> frozenset[int]:
        return frozenset({self.column})

    def change_from(self, before: Concept, names: Names) -> str:
        return "moves the threshold" if isinstance(before, Cut) and before.column == self.column else ""

    def as_box(self, n: int) -> Extent:
        ends = ALWAYS.as_box(n).ends
        ends[int(not self.above), self.column] = self.at
        return Extent.around(ends)

    def nudges(self, bulk: Extent) -> tuple[int, Callable[[Array], Concept]]:
        return 1, lambda by: replace(self, at=float(self.at + by[0] * bulk.sides[self.column]))

    def handles(self, window: Extent) -> Array:
        place = window.centre
        place[self.column] = self.at
        return place[None]

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept:
        return replace(self, at=float(to[self.column]))

    def moved(self, by: Array) -> Concept:
        return replace(self, at=float(tidy(self.at + by[self.column])))

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept:
        """It says + in the direction of the drag."""
        column = int(np.abs(end - start).argmax())
        return Cut(column, float(start[column]), bool(end[column] >= start[column]))


def read_cut(tokens: Tokens, names: Names) -> Cut:
    column = tokens.variable(names)
    if not tokens.at(">=", "<="):
        tokens.fail("“>=” or “<=”")
    above = tokens.take().text == ">="
    return Cut(column, tokens.number() + 0.0, above)


def between(low: float, high: float) -> float:
    """Near the middle, above `low` and at most `high`, and with few digits."""
    middle = low / 2 + high / 2
    shorter = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((each for each in shorter if low < each < high and abs(each - middle) <= (high - low) / 200), high)
