"""What a hypothesis or a target is. Only `predict` and `write` are required; a kind that says more is served better."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar

import numpy as np

from pac_explorer.model.core.arrangement import Edges
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent, region, sides_of
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

_CELLS_AT_ONCE = 4_000_000
_MARKING_CUTS = Notation(dots="\0")  # no written name holds a control character


class Concept(ABC):
    """An immutable, hashable rule that labels points."""

    relation: ClassVar[str] = " ="  # what stands between h and the formula
    takes_reals: ClassVar[bool] = False  # even if it was learned on bits
    foreign: ClassVar[bool] = False  # it runs a user's code, so the window asks it through jobs, and no file holds it

    @abstractmethod
    def predict(self, X: Array) -> Array:
        """True for each row of X that the concept calls +."""

    @abstractmethod
    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        """The formula, cut short after `most` parts if that is given."""

    def is_cut_short(self, names: Sequence[str], most: int | None) -> bool:
        """Whether `write` leaves out any part. Its dots cannot tell, since a variable's name may have some."""
        return most is not None and _MARKING_CUTS.dots in self.write(names, _MARKING_CUTS, most)

    # Syntax. Without it, a concept is saved as its fields and cannot be typed.

    readable: ClassVar[bool] = False  # its text parses back
    example: ClassVar[str] = ""  # for the message when text on reals is of no kind

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> "Concept | None":
        """The inverse of `write`. None for text that is not meant as this kind, and InputError for a slip in it."""
        return None

    def reordered(self, order: Sequence[int]) -> "Concept | None":
        """The same rule for X[:, order]. A kind whose text names its variables needs none: it is read back."""
        return None

    def __init_subclass__(cls) -> None:
        cls.readable = cls.readable or "read" in vars(cls)

    # Description.

    has_short_parts: ClassVar[bool] = False  # each is a single literal, so more of them fit on a line

    def size(self) -> tuple[int, str]:
        """How many parts the concept has, and what a part is called."""
        return 1, "part"

    def variables(self) -> frozenset[int] | None:
        """The columns that it depends on, if it can tell."""
        return None

    def columns(self, n: int) -> frozenset[int]:
        """Those that it may depend on."""
        known = self.variables()
        return frozenset(range(n)) if known is None else known

    def negated_variables(self) -> frozenset[int]:
        """Those that it mentions only under a negation."""
        return frozenset()

    def resembles(self, other: "Concept") -> bool:
        """Equal, up to rounding."""
        return self == other

    def change_from(self, before: "Concept", names: Names) -> str:
        """What the example that led here did, such as "strikes out z₂", if that is simply said."""
        return ""

    def as_box(self, n: int) -> Extent | None:
        """The axis-parallel box that it accepts, if it is one. Its ends may be infinite."""
        return None

    def branches(self, names: Names) -> "tuple[str, Concept, Concept] | None":
        """If it is a tree: its first test in words, and what it does when that holds and when not."""
        return None

    def alike(self) -> Sequence["Concept"]:
        """Concepts of other kinds that differ from it only on its edge."""
        return ()

    def scores(self, X: Array) -> tuple[str, Array] | None:
        """A quantity that is above 0 where it says +: its name, and its value for each row."""
        return None

    def boundary(self) -> tuple[Array, float] | None:
        """w and b, if it says + exactly where w·x > b."""
        return None

    # Measure. Without it, the true error is an estimate, except on few enough bits to try them all.

    def boxes(self, n: int) -> Array | None:
        """Its region as boxes that share at most their sides: count × (low, high) × n. Ends may be infinite."""
        box = self.as_box(n)
        return None if box is None else box.ends[None][: int((np.array(box.low) <= box.high).all())]

    def pieces(self) -> list[Array] | None:
        """Its region of the plane as convex pieces that do not overlap, each as rows (w₁, w₂, b) that keep w·x ≥ b."""
        return None if (boxes := self.boxes(2)) is None else [sides_of(box) for box in boxes]

    def edges(self) -> Edges | None:
        """Lines and circles of the plane that hold all of its edge."""
        return None if (pieces := self.pieces()) is None else Edges.together(map(Edges, pieces))

    def on_circle(self, centre: Array, radius: float) -> "Concept":
        """A concept that agrees with it on all of a circle but single points, and whose edge does not run along it."""
        return self

    def crossings(self, centre: Array, radius: float) -> Array | None:
        """Angles of a circle, among them all at which its answer changes."""
        if (pieces := self.pieces()) is None:
            return None
        sides = np.vstack([np.zeros((0, 3)), *pieces])
        cosines = (sides[:, 2] - sides[:, :2] @ centre) / radius / np.hypot(sides[:, 0], sides[:, 1])
        facing, spread = np.arctan2(sides[:, 1], sides[:, 0]), np.arccos(np.clip(cosines, -1, 1))
        return np.concatenate([facing - spread, facing + spread])

    def area_apart(self, other: "Concept", frame: Extent) -> float | None:
        """For a curved region: the area of the frame on which the two disagree."""
        return None

    def chance_apart(self, other: "Concept", ones: Sequence[float]) -> float | None:
        """Pr[self ≠ other] on independent bits, where there is a formula for it."""
        return None

    def truth_table(self, variables: Sequence[int], n: int) -> Array:
        """Its labels for every setting of some of the n bits, in rising order, that include all of its columns."""
        settings, step = all_rows(len(variables)), max(1, _CELLS_AT_ONCE // n)
        parts = []
        for start in range(0, len(settings), step):
            X = np.zeros((min(step, len(settings) - start), n), bool)
            X[:, list(variables)] = settings[start : start + step]
            parts.append(self.predict(X))
        return np.concatenate(parts)

    def nudges(self, bulk: Extent) -> "tuple[int, Callable[[Array], Concept]] | None":
        """For a local search in the plane: how many numbers move it, and what it becomes when they are near 0."""
        return None

    # Outline and handles. Without an outline, `predict` is contoured.

    shape_name: ClassVar[str] = ""  # of a kind that the mouse can draw
    drawn_in: ClassVar[tuple[int, ...]] = (2,)  # with so many variables

    def outline(self, frame: Extent) -> list[Array] | None:
        """Closed rings, right at least inside the frame. A point inside an odd number of them is +."""
        pieces = self.pieces()
        return None if pieces is None or len(pieces) > 1 else [region(sides, frame)[0] for sides in pieces]

    def handles(self, window: Extent) -> Array:
        return np.zeros((0, 2))

    def pulled(self, window: Extent, handle: int, to: Array) -> "Concept | None":
        """None, here and below, where the result would be no shape."""
        return None

    def is_gripped_at(self, x: Array) -> bool:
        """Whether a drag that starts here moves it."""
        return bool(self.predict(x[None])[0])

    def moved(self, by: Array) -> "Concept | None":
        return None

    @classmethod
    def dragged(cls, start: Array, end: Array) -> "Concept | None":
        """The shape that a drag from one point to another makes."""
        return None

    def with_drag(self, start: Array, end: Array) -> "Concept | None":
        """What a drag that starts outside it makes of it."""
        return self.dragged(start, end)

    @classmethod
    def first_guess(cls, n: int) -> "Concept | None":
        return cls.dragged(np.full(n, 0.4), np.full(n, 0.6))


def joined(parts: Sequence[str], total: int, glue: str, notation: Notation) -> str:
    """Join the first parts of a formula that has `total` of them."""
    return glue.join([*parts, notation.dots] if len(parts) < total else parts)
