"""Convex polygons. No class learns them, so they serve as targets outside the class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.hull import turns
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.decimals import shifted, tidy
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import ROUNDING, Extent, convex_hull, with_middles
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens, require_reals

_PENTAGON = np.array([[0.2, 0], [0.8, 0], [1, 0.6], [0.5, 1], [0, 0.6]])


@dataclass(frozen=True)
class Polygon(Concept):
    """A closed convex polygon, with its corners counter-clockwise. Numbers mean the decimals that they print as."""

    corners: tuple[tuple[float, float], ...]
    takes_reals = True
    example = "polygon(…)"
    shape_name = "polygon"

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

    def pieces(self) -> list[Array]:
        start = np.array(self.corners)
        along = np.roll(start, -1, axis=0) - start
        normal = np.column_stack([-along[:, 1], along[:, 0]])
        return [np.column_stack([normal, (normal * start).sum(axis=1)])]

    def _depths(self, X: Array) -> Array:
        ends = zip(self.corners, self.corners[1:] + self.corners[:1], strict=True)
        return np.array([(x1 - x0) * (X[:, 1] - y0) - (y1 - y0) * (X[:, 0] - x0) for (x0, y0), (x1, y1) in ends])

    def predict(self, X: Array) -> Array:
        blocks = np.array_split(X, len(X) // 50_000 + 1)
        depths = np.concatenate([self._depths(block).min(axis=0) for block in blocks])
        corners = np.array(self.corners)
        inside: Array = depths >= 0
        close = np.flatnonzero(np.abs(depths) <= 32 * ROUNDING * np.abs(corners).max() * np.ptp(corners, axis=0).max())
        if len(close):
            inside[close] = True
            for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
                starts, ends = np.tile(start, (len(close), 1)), np.tile(end, (len(close), 1))
                inside[close] &= turns(starts, ends, X[close]) >= 0
        return inside

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        corners = [f"({notation.number(x)}, {notation.number(y)})" for x, y in self.corners[:most]]
        return f"{notation.word('polygon')}({joined(corners, len(self.corners), ', ', notation)})"

    def size(self) -> tuple[int, str]:
        return len(self.corners), "corner"

    def variables(self) -> frozenset[int]:
        return frozenset({0, 1})

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not tokens.skip("polygon"):
            return None
        require_reals("A polygon", bits)
        if len(names) != 2:
            raise InputError("A polygon needs exactly two variables.")
        tokens.expect("(")
        corners = [tokens.numbers("(", ")", 2)]
        while tokens.skip(","):
            corners.append(tokens.numbers("(", ")", 2))
        tokens.expect(")")
        return Polygon.through([(x, y) for x, y in corners])

    def handles(self, window: Extent) -> Array:
        return with_middles(np.array(self.corners))

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept | None:
        """Pulling the middle of a side gives it a new corner."""
        kept = [corner for index, corner in enumerate(self.corners) if index != handle]
        return _around(np.vstack([kept, to]))

    def moved(self, by: Array) -> Concept | None:
        return _around(shifted(np.array(self.corners), by))

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept | None:
        box = Extent.around(np.array([start, end]))
        return _around(tidy(box.low + _PENTAGON * box.sides))


def _around(points: Array) -> Concept | None:
    try:
        return Polygon.through([(x, y) for x, y in convex_hull(points).tolist()])
    except InputError:
        return None
