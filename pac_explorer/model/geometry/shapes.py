"""Concepts on real vectors: boxes, half-spaces and convex polygons."""

import decimal
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concept import Concept, joined
from pac_explorer.model.errors import InputError
from pac_explorer.model.notation import TEXT, Style, digits_to_tell_apart
from pac_explorer.model.sample import Array

ROUNDING = float(np.finfo(float).eps)
_EXACT = decimal.Context(prec=decimal.MAX_PREC)
_as_decimals = np.frompyfunc(lambda value: decimal.Decimal(repr(float(value))), 1, 1)


@dataclass(frozen=True)
class Box(Concept):
    """Closed, and possibly flat."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    @staticmethod
    def around(X: Array) -> "Box":
        return Box(tuple(float(column.min()) for column in X.T), tuple(float(column.max()) for column in X.T))

    def predict(self, X: Array) -> Array:
        inside = np.ones(len(X), bool)
        for column, low, high in zip(X.T, self.low, self.high, strict=True):
            inside &= (low <= column) & (column <= high)
        return inside

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        intervals = []
        for low, high in zip(self.low[:most], self.high[:most], strict=True):
            digits = digits_to_tell_apart(low, high)
            intervals.append(f"[{style.number(low, digits)}, {style.number(high, digits)}]")
        return joined(intervals, len(self.low), style.times, style)

    def size(self) -> tuple[int, str]:
        return len(self.low), "interval"

    def variables(self) -> frozenset[int]:
        return frozenset(range(len(self.low)))


@dataclass(frozen=True)
class HalfSpace(Concept):
    """w·x > b, with w not zero. Numbers mean their decimals: (0.1, 0.2) is on the line x + y = 0.3, not above it."""

    w: tuple[float, ...]
    b: float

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
            with decimal.localcontext(_EXACT):
                above[close] = (_as_decimals(rows) @ _as_decimals(w[w != 0]) > _as_decimals(self.b))[which.ravel()]
        return above

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        used = [(weight, name) for weight, name in zip(self.w, names, strict=True) if weight]
        # Far from the origin, a normal cut to three digits would name quite another line.
        digits = 3 + int(np.log10(min(1e14, max(1.0, abs(self.b) / max(map(abs, self.w))))))
        text = ""
        for weight, name in used[:most]:
            factor, variable = style.number(abs(weight), digits), style.name(name)
            space = "" if len(name) == 1 and name not in "eE" else " "
            text += f" {style.sign(weight > 0)} " if text else style.minus * (weight < 0)
            text += variable if factor == "1" else factor + space + variable
        if most is not None and len(used) > most:
            text += f" + {style.dots}"
        return f"{text} > {style.number(self.b, digits)}"

    def size(self) -> tuple[int, str]:
        return len(self.variables()), "weight"

    def variables(self) -> frozenset[int]:
        return frozenset(j for j, weight in enumerate(self.w) if weight)


@dataclass(frozen=True)
class Polygon(Concept):
    """Closed and convex, with its corners counter-clockwise."""

    corners: tuple[tuple[float, float], ...]

    @staticmethod
    def through(corners: Sequence[tuple[float, float]]) -> "Polygon":
        """The corners may run either way round."""
        if not 3 <= len(corners) <= 100:
            raise InputError("A polygon needs from 3 to 100 corners.")
        if len(set(corners)) == len(corners):
            for order in (tuple(corners), tuple(reversed(corners))):
                depth = Polygon(order)._depths(np.array(order))
                if depth.max() > 0 and depth.min() >= -1e-12 * depth.max():
                    return Polygon(order)
        raise InputError("The polygon must be convex and not flat, with its corners in order.")

    def sides(self) -> Array:
        """Rows (w₁, w₂, b): the polygon is where w·x ≥ b for every row."""
        start = np.array(self.corners)
        along = np.roll(start, -1, axis=0) - start
        normal = np.column_stack([-along[:, 1], along[:, 0]])
        return np.column_stack([normal, (normal * start).sum(axis=1)])

    def _depths(self, X: Array) -> Array:
        ends = zip(self.corners, self.corners[1:] + self.corners[:1], strict=True)
        return np.array([(x1 - x0) * (X[:, 1] - y0) - (y1 - y0) * (X[:, 0] - x0) for (x0, y0), (x1, y1) in ends])

    def predict(self, X: Array) -> Array:
        blocks = np.array_split(X, len(X) // 50_000 + 1)
        return np.concatenate([(self._depths(block) >= 0).all(axis=0) for block in blocks])

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        corners = [f"({style.number(x)}, {style.number(y)})" for x, y in self.corners[:most]]
        return f"{style.word('polygon')}({joined(corners, len(self.corners), ', ', style)})"

    def size(self) -> tuple[int, str]:
        return len(self.corners), "corner"

    def variables(self) -> frozenset[int]:
        return frozenset({0, 1})
