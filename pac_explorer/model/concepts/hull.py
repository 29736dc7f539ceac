"""The convex hull of some points of the plane, which may be a segment or a point."""

import decimal
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.decimals import EXACT, as_decimals
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import ROUNDING, Extent, clipped, convex_hull, sides_of
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens, require_reals


@dataclass(frozen=True)
class Hull(Concept):
    """The closed convex hull of some points of the plane.

    Its corners run counter-clockwise from the leftmost. Numbers mean the decimals that they print as.
    """

    corners: tuple[tuple[float, float], ...]

    takes_reals = True

    @staticmethod
    def of(points: Array) -> "Hull":
        """Floats find nearly all corners, and those that they have missed are added."""
        hull = Hull(_corners(convex_hull(points) if len(points) > 12 else points))
        while len(missed := points[~hull.predict(points)]):
            hull = Hull(_corners(np.vstack([hull.corners, missed])))
        return hull

    def predict(self, X: Array) -> Array:
        """A point must lie left of the side below it, and of the side above it."""
        corners = np.array(self.corners)
        keys, turn = X[:, 0] + 1j * X[:, 1], self.corners.index(max(self.corners))
        inside: Array = (keys >= complex(*corners[0])) & (keys <= complex(*corners[turn]))
        lower, upper = corners[: turn + 1], np.vstack([corners[:1], corners[: turn - 1 : -1]])
        for chain, sign in ((lower, 1), (upper, -1)) if turn else ():
            heartbeat()
            rows = np.flatnonzero(inside)
            side = np.clip(np.searchsorted(chain[:, 0] + 1j * chain[:, 1], keys[rows]), 1, len(chain) - 1)
            inside[rows] = sign * turns(chain[side - 1], chain[side], X[rows]) >= 0
        return inside

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        corners = [f"({notation.number(x)}, {notation.number(y)})" for x, y in self.corners[:most]]
        return f"{notation.word('hull')}({joined(corners, len(self.corners), ', ', notation)})"

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if [token.text.lower() for token in tokens.all[:2]] != ["hull", "("] or not tokens.skip_word("hull"):
            return None
        tokens.expect("(")
        points = [tokens.numbers("(", ")", 2)]
        while tokens.skip(","):
            points.append(tokens.numbers("(", ")", 2))
        tokens.expect(")")
        require_reals("A hull", bits)
        if len(names) != 2:
            raise InputError("A hull needs exactly two variables.")
        return Hull.of(np.array(points))

    def reordered(self, order: Sequence[int]) -> "Hull":
        return Hull.of(np.array(self.corners).take(order, axis=1))

    def size(self) -> tuple[int, str]:
        return len(self.corners), "corner"

    def variables(self) -> frozenset[int]:
        return frozenset({0, 1})

    def change_from(self, before: Concept, names: Names) -> str:
        return "becomes a corner of the hull"

    def pieces(self) -> list[Array]:
        start = np.array(self.corners)
        normal = (np.roll(start, -1, axis=0) - start)[:, ::-1] * [-1, 1]
        return [np.column_stack([normal, (normal * start).sum(axis=1)])] if len(start) > 2 else []

    def crossings(self, centre: Array, radius: float) -> Array | None:
        """With no corner beyond the circle it touches it in single points, which no draw hits again."""
        reach = np.hypot(*(np.array(self.corners) - centre).T).max()
        within = reach <= radius + 8 * ROUNDING * (radius + np.abs(centre).max())
        return np.zeros(0) if within else super().crossings(centre, radius)

    def outline(self, frame: Extent) -> list[Array]:
        return [clipped(np.array([self.corners]), sides_of(frame.ends))[0]]


def turns(a: Array, b: Array, c: Array) -> Array:
    """For each row, 1 if c lies left of the way from a to b, −1 if right, and 0 if in line."""
    cross = _cross(a.T, b.T, c.T)
    size = np.maximum(np.maximum(np.abs(a), np.abs(b)), np.abs(c)).max(axis=1, initial=0)
    doubt = np.abs(cross) <= 8 * ROUNDING * size * (np.abs(b - a) + np.abs(c - a)).sum(axis=1) + 1e-290
    signs: Array = np.sign(cross)
    if len(rows := np.flatnonzero(doubt & (c != a).any(axis=1) & (c != b).any(axis=1))):
        with decimal.localcontext(EXACT):
            exact = _cross(*(as_decimals(each[rows]).T for each in (a, b, c)))
            signs[rows] = (exact > 0).astype(int) - (exact < 0)
    return signs


def _cross(a: Array, b: Array, c: Array) -> Array:
    return np.asarray((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]))


def _corners(points: Array) -> tuple[tuple[float, float], ...]:
    """Andrew's monotone chain, in exact arithmetic."""
    distinct = sorted({(x + 0.0, y + 0.0) for x, y in points.tolist()})
    exact, ring = as_decimals(np.array(distinct)).tolist(), list[int]()
    with decimal.localcontext(EXACT):
        for way in (range(len(distinct)), range(len(distinct) - 1, -1, -1)):
            chain: list[int] = []
            for place in way:
                if place % 5_000 == 4_999:
                    heartbeat()
                while len(chain) > 1 and _cross(exact[chain[-2]], exact[chain[-1]], exact[place]) <= 0:
                    chain.pop()
                chain.append(place)
            ring += chain[:-1]
    return tuple(distinct[place] for place in ring or [0])
