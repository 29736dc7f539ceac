"""Unions of intervals, and any concept as it lies on the line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.decimals import shifted
from pac_explorer.model.core.errors import EmptyShapeError, InputError
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens, require_reals


@dataclass(frozen=True)
class Intervals(Concept):
    """A union of one or more closed intervals of the line. They are apart and in order, and each may be a point."""

    ends: tuple[tuple[float, float], ...]

    takes_reals = True
    shape_name = "interval"
    drawn_in = (1,)

    @staticmethod
    def of(ends: Array) -> "Intervals":
        """Those that meet become one."""
        merged: list[tuple[float, float]] = []
        for low, high in sorted((np.sort(ends, axis=1) + 0.0).tolist()):
            if merged and low <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(high, merged[-1][1])
            else:
                merged.append((low, high))
        return Intervals(tuple(merged))

    def predict(self, X: Array) -> Array:
        lows, highs = np.array(self.ends).T
        last = np.searchsorted(lows, X[:, 0], side="right") - 1
        return np.asarray((last >= 0) & (X[:, 0] <= highs[last]))

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        parts = [Box((low,), (high,)).write(names, notation) for low, high in self.ends[:most]]
        return joined(parts, len(self.ends), notation.union, notation)

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not (tokens.at("[") and tokens.holds("|")):
            return None
        ends = [tokens.numbers("[", "]", 2)]
        while tokens.skip("|"):
            ends.append(tokens.numbers("[", "]", 2))
        tokens.expect_end()
        require_reals("An interval", bits)
        if len(names) != 1:
            raise InputError("A union of intervals needs exactly one variable.")
        if backwards := [pair for pair in ends if pair[0] > pair[1]]:
            raise EmptyShapeError(f"The interval [{backwards[0][0]:g}, {backwards[0][1]:g}] ends before it starts.")
        return Intervals.of(np.array(ends))

    def size(self) -> tuple[int, str]:
        return len(self.ends), "interval"

    def variables(self) -> frozenset[int]:
        return frozenset({0})

    def as_box(self, n: int) -> Extent | None:
        return Extent(self.ends[0][:1], self.ends[0][1:]) if len(self.ends) == 1 else None

    def boxes(self, n: int) -> Array:
        return np.array(self.ends)[..., None]

    def handles(self, window: Extent) -> Array:
        return np.reshape(self.ends, (-1, 1))

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept:
        ends = np.array(self.ends)
        ends.flat[handle] = to[0]
        return Intervals.of(ends)

    def moved(self, by: Array) -> Concept:
        return Intervals.of(shifted(np.array(self.ends), by))

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept:
        return Intervals.of(np.array([[start[0], end[0]]]))

    def with_drag(self, start: Array, end: Array) -> Concept:
        return Intervals.of(np.array([*self.ends, (start[0], end[0])]))


def spans_of(concept: Concept, low: float, high: float, tries: int = 2_000) -> Array:
    """The stretches of this part of the line on which it says +; by trying points, if it cannot tell."""
    if (boxes := concept.boxes(1)) is not None:
        spans = boxes[..., 0]
        return np.asarray(np.clip(spans[(spans[:, 0] <= high) & (spans[:, 1] >= low)], low, high))
    x = np.linspace(low, high, tries)
    changes = np.flatnonzero(np.diff(concept.predict(x[:, None]), prepend=False, append=False)).reshape(-1, 2)
    return np.asarray(x[changes - np.arange(2)])


def to_drag_on_the_line(concept: Concept) -> Concept | None:
    """The same stretches as a kind that has handles there."""
    if (boxes := concept.boxes(1)) is None or not len(boxes):
        return None
    spans, finite = boxes[..., 0], np.isfinite(boxes[..., 0])
    if finite.all():
        return Intervals.of(spans)
    return Cut(0, float(spans[finite][0]), bool(finite[0, 0])) if len(spans) == 1 and finite.any() else None
