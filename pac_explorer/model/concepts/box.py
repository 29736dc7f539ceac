"""Axis-parallel boxes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.decimals import shifted
from pac_explorer.model.core.errors import EmptyShapeError, InputError
from pac_explorer.model.core.notation import TEXT, Notation, agree, counted, digits_to_tell_apart, heading, listed
from pac_explorer.model.core.polygons import Extent, corners_of, sides_of, with_middles
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens, require_reals

_SIDES_OF_HANDLES = ("lb", "rb", "rt", "lt", "b", "r", "t", "l")


@dataclass(frozen=True)
class Box(Extent, Concept):
    """A closed axis-parallel box, which in the plane is a rectangle. It may be flat."""

    takes_reals = True
    example = "a rectangle such as [0, 1] x [0, 1]"
    shape_name = "rectangle"

    def predict(self, X: Array) -> Array:
        return self.holds(X)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        intervals = []
        for low, high in zip(self.low[:most], self.high[:most], strict=True):
            digits = digits_to_tell_apart(low, high)
            intervals.append(f"[{notation.number(low, digits)}, {notation.number(high, digits)}]")
        return joined(intervals, len(self.low), notation.times, notation)

    def size(self) -> tuple[int, str]:
        return len(self.low), "interval"

    def variables(self) -> frozenset[int]:
        return frozenset(range(len(self.low)))

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not tokens.at("["):
            return None
        require_reals("A rectangle", bits)
        intervals = [tokens.numbers("[", "]", 2)]
        while tokens.skip("*") or tokens.skip_word("x"):
            intervals.append(tokens.numbers("[", "]", 2))
        if len(intervals) != len(names):
            raise InputError(
                f"The rectangle has {counted(len(intervals), 'interval')} for {counted(len(names), 'variable')}."
            )
        for low, high in intervals:
            if low > high:
                raise EmptyShapeError(f"The interval [{low:g}, {high:g}] ends before it starts.")
        return Box(*zip(*intervals, strict=True))

    def reordered(self, order: Sequence[int]) -> "Box":
        return Box(tuple(self.low[j] for j in order), tuple(self.high[j] for j in order))

    def stretched_to(self, x: Array) -> "Box":
        return Box(tuple(np.minimum(self.low, x).tolist()), tuple(np.maximum(self.high, x).tolist()))

    def change_from(self, before: Concept, names: Names) -> str:
        if not isinstance(before, Box):
            return "becomes the whole rectangle" if self.low == self.high else ""
        if not self.holds(before.ends).all():
            return ""
        moved = [_side_name(j, False, names) for j in range(len(names)) if self.low[j] < before.low[j]]
        moved += [_side_name(j, True, names) for j in range(len(names)) if self.high[j] > before.high[j]]
        return (
            f"moves the {listed(moved)} {agree(moved, 'edge', 'edges')} out"
            if moved
            else "already lies in the rectangle"
        )

    def as_box(self, n: int) -> Extent:
        return self

    def pieces(self) -> list[Array]:
        return [sides_of(self.ends)]

    def nudges(self, bulk: Extent) -> tuple[int, Callable[[Array], Concept]]:
        return 4, lambda by: Box.around(self.ends + by.reshape(2, 2) * bulk.sides)

    def outline(self, frame: Extent) -> list[Array]:
        return [corners_of(Extent.around(np.clip(self.ends, frame.low, frame.high)))[0]]

    def handles(self, window: Extent) -> Array:
        return with_middles(corners_of(self)[0])

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept:
        ends = self.ends
        for side in _SIDES_OF_HANDLES[handle]:
            ends[int(side in "rt"), int(side in "bt")] = to[int(side in "bt")]
        return Box.around(ends)

    def moved(self, by: Array) -> Concept:
        return Box.around(shifted(self.ends, by))

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept:
        return Box.around(np.array([start, end]))


def _side_name(column: int, upper: bool, names: Names) -> str:
    if len(names) == 2:
        return (("left", "right"), ("bottom", "top"))[column][upper]
    return f"{'upper' if upper else 'lower'} {heading(names[column])}"
