"""Half-spaces, on real vectors and on bits."""

import decimal
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from pac_explorer.model.concepts.constant import ALWAYS, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.decimals import EXACT, as_decimals, tidy
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, Notation, rounded
from pac_explorer.model.core.polygons import ROUNDING, Extent, line_in
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

_COMPARISONS = (">", "<", ">=", "<=")


@dataclass(frozen=True)
class HalfSpace(Concept):
    """The open half-space w·x > b, with w not zero.

    Numbers mean their decimals: (0.1, 0.2) is on the line x + y = 0.3, not above it.
    """

    w: tuple[float, ...]
    b: float
    relation = ":"
    takes_reals = True
    example = "an inequality such as x + 2y > 1"
    shape_name = "half-plane"

    @staticmethod
    def of(w: Array, b: float) -> "HalfSpace":
        return HalfSpace(tuple((w + 0.0).tolist()), float(b) + 0.0)

    def predict(self, X: Array) -> Array:
        w = np.array(self.w)
        scores = X @ w - self.b
        above: Array = scores > 0
        if not len(X) or (X.dtype == bool and all(abs(v) < 1e9 and (2 * v) % 1 == 0 for v in (*self.w, self.b))):
            return above
        slack = (len(w) + 2) * ROUNDING
        largest = max(float(X.max()), -float(X.min()))
        close = np.flatnonzero(np.abs(scores) <= slack * (largest * np.abs(w).sum() + abs(self.b)))
        if len(close):
            close = close[np.abs(scores[close]) <= slack * (np.abs(X[close]) @ np.abs(w) + abs(self.b))]
            rows, which = np.unique(X[close][:, w != 0], axis=0, return_inverse=True)
            with decimal.localcontext(EXACT):
                above[close] = (as_decimals(rows) @ as_decimals(w[w != 0]) > as_decimals(self.b))[which.ravel()]
        return above

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        used = [(weight, name) for weight, name in zip(self.w, names, strict=True) if weight]
        # Far from the origin, a normal cut to three digits would name quite another line.
        digits = 3 + int(np.log10(min(1e14, max(1.0, abs(self.b) / max(map(abs, self.w))))))
        text = ""
        for weight, name in used[:most]:
            factor, variable = notation.number(abs(weight), digits), notation.name(name)
            space = "" if len(name) == 1 and name not in "eE" else " "
            text += f" {notation.sign(weight > 0)} " if text else "" if weight > 0 else notation.minus
            text += variable if factor == "1" else factor + space + variable
        if most is not None and len(used) > most:
            text += f" + {notation.dots}"
        return f"{text} > {notation.number(self.b, digits)}"

    def size(self) -> tuple[int, str]:
        return len(self.variables()), "weight"

    def variables(self) -> frozenset[int]:
        return frozenset(j for j, weight in enumerate(self.w) if weight)

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not tokens.holds(*_COMPARISONS):
            return None
        left = _linear_sum(tokens, names)
        if tokens.skip(">=") or tokens.skip("<="):
            raise InputError("A half-space leaves out its boundary: write > or <.")
        if not tokens.at(">", "<"):
            tokens.fail("“>” or “<”")
        side = 1 if tokens.take().text == ">" else -1
        *w, constant = (float(side * (a - b)) for a, b in zip(left, _linear_sum(tokens, names), strict=True))
        if max(map(abs, [*w, constant])) > limits.MAGNITUDE:
            raise InputError(f"The terms add up to too large a number; the limit is {rounded(limits.MAGNITUDE)}.")
        return HalfSpace(tuple(w), 0.0 - constant) if any(w) else Constant(constant > 0)

    def resembles(self, other: Concept) -> bool:
        return isinstance(other, HalfSpace) and np.allclose([*self.w, self.b], [*other.w, other.b], rtol=1e-9, atol=0)

    def as_box(self, n: int) -> Extent | None:
        if len(self.variables()) > 1:
            return None
        (j,), ends = self.variables(), ALWAYS.as_box(n).ends
        ends[int(self.w[j] < 0), j] = self.b / self.w[j]
        return Extent.around(ends)

    def alike(self) -> list[Concept]:
        return [Cut(j, self.b / self.w[j], self.w[j] > 0) for j in self.variables()] if self.size()[0] == 1 else []

    def scores(self, X: Array) -> tuple[str, Array]:
        return "w·x − b", X @ np.array(self.w) - self.b

    def boundary(self) -> tuple[Array, float]:
        return np.array(self.w), self.b

    def pieces(self) -> list[Array]:
        return [np.array([[*self.w, self.b]], float)]

    def truth_table(self, variables: Sequence[int], n: int) -> Array:
        return HalfSpace(tuple(self.w[j] for j in variables), self.b).predict(all_rows(len(variables)))

    def nudges(self, bulk: Extent) -> tuple[int, Callable[[Array], Concept]]:
        def nudged(by: Array) -> Concept:
            angle = math.atan2(self.w[1], self.w[0]) + by[0]
            w = np.array([math.cos(angle), math.sin(angle)])
            offset = (self.b - bulk.centre @ self.w) / math.hypot(*self.w)
            return HalfSpace.of(w, offset + bulk.centre @ w + by[1] * bulk.sides.max())

        return 2, nudged

    def handles(self, window: Extent) -> Array:
        """Two points on its edge."""
        foot, along = line_in(window, *self.boundary())
        return np.array([foot - 0.3 * along, foot + 0.3 * along])

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept | None:
        places = self.handles(window)
        places[handle] = to
        return self.dragged(*places)

    def moved(self, by: Array) -> Concept:
        return HalfSpace(self.w, float(tidy(self.b + by @ self.w)))

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept | None:
        """What lies to the left of the drag."""
        w = np.array([start[1] - end[1], end[0] - start[0]])
        if not w.any():
            return None
        w = np.array([float(f"{weight:.4g}") for weight in w / math.hypot(*w)])
        return HalfSpace.of(w, float(tidy(w @ start)))

    @classmethod
    def first_guess(cls, n: int) -> Concept:
        return HalfSpace((0.0, 1.0), 0.5)


def _linear_sum(tokens: Tokens, names: Names) -> list[Fraction]:
    """The coefficient of each variable, then the constant."""
    total = [Fraction()] * (len(names) + 1)
    while True:
        factor = Fraction(1)
        while tokens.at("+", "-"):
            factor *= -1 if tokens.take().text == "-" else 1
        has_variable = True
        if tokens.next.kind == "number":
            factor *= Fraction(repr(tokens.number()))
            has_variable = tokens.skip("*") or tokens.next.kind in ("word", "quoted")
        total[tokens.variable(names) if has_variable else -1] += factor
        if not tokens.at("+", "-"):
            return total
