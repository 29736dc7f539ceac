"""Concepts made of others by not, and, or."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np

from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.measuring import area_between, boxes_by_cells
from pac_explorer.model.core.arrangement import Edges
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent, corners_of, outline_of_boxes
from pac_explorer.model.core.sample import Array

_MOST_PIECES = 200
Pieces = list[Array] | None


class Combined(Concept):
    """A Boolean function of some concepts, its `parts`. `model/classes/syntax.py` reads it."""

    parts: tuple[Concept, ...]
    relation = ":"
    readable = True

    @abstractmethod
    def of_parts(self, parts: Sequence[Concept]) -> Concept:
        """The same function of other concepts."""

    @property
    def takes_reals(self) -> bool:  # type: ignore[override]
        return all(part.takes_reals for part in self.parts)

    def _with_each(self, change: Callable[[Concept], Concept | None]) -> Concept | None:
        changed = [each for part in self.parts if (each := change(part)) is not None]
        return self.of_parts(changed) if len(changed) == len(self.parts) else None

    def variables(self) -> frozenset[int] | None:
        known = [each for part in self.parts if (each := part.variables()) is not None]
        return frozenset[int]().union(*known) if len(known) == len(self.parts) else None

    def resembles(self, other: Concept) -> bool:
        if type(other) is not type(self) or len(other.parts) != len(self.parts):
            return False
        return all(own.resembles(theirs) for own, theirs in zip(self.parts, other.parts, strict=True))

    def reordered(self, order: Sequence[int]) -> Concept | None:
        return self._with_each(lambda part: part.reordered(order))

    def boxes(self, n: int) -> Array | None:
        return _boxes(self, n)

    def pieces(self) -> Pieces:
        return _pieces(self, inside=True)

    def edges(self) -> Edges | None:
        return Edges.together(part.edges() for part in self.parts)

    def area_apart(self, other: Concept, frame: Extent) -> float | None:
        if self.pieces() is not None and other.pieces() is not None:
            return None  # polygons are measured faster
        return area_between(self, other, frame)

    def on_circle(self, centre: Array, radius: float) -> Concept:
        return self.of_parts([part.on_circle(centre, radius) for part in self.parts])

    def crossings(self, centre: Array, radius: float) -> Array | None:
        known = [each for part in self.parts if (each := part.crossings(centre, radius)) is not None]
        return np.concatenate(known) if len(known) == len(self.parts) else None

    def handles(self, window: Extent) -> Array:
        return np.vstack([np.zeros((0, 2)), *(part.handles(window) for part in self.parts)])

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept | None:
        for place, part in enumerate(self.parts):
            count = len(part.handles(window))
            if handle < count:
                pulled = part.pulled(window, handle, to)
                return pulled and self.of_parts([*self.parts[:place], pulled, *self.parts[place + 1 :]])
            handle -= count
        return None

    def moved(self, by: Array) -> Concept | None:
        return self._with_each(lambda part: part.moved(by))


@dataclass(frozen=True)
class Complement(Combined):
    """It says + where its one part says −."""

    parts: tuple[Concept]

    def of_parts(self, parts: Sequence[Concept]) -> Concept:
        return negated(parts[0])

    def predict(self, X: Array) -> Array:
        return ~self.parts[0].predict(X)

    def is_gripped_at(self, x: Array) -> bool:
        return True  # the hole is what one sees of it

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return f"{notation.not_}({self.parts[0].write(names, notation, most)})"

    def size(self) -> tuple[int, str]:
        return self.parts[0].size()

    def alike(self) -> list[Concept]:
        (part,) = self.parts
        if boundary := part.boundary():
            opposite = HalfSpace.of(-boundary[0], -boundary[1])
            return [opposite, *opposite.alike()]
        return [negated(each) for each in part.alike()]

    def chance_apart(self, other: Concept, ones: Sequence[float]) -> float | None:
        if isinstance(other, Complement | Constant):
            return self.parts[0].chance_apart(negated(other), ones)
        chance = self.parts[0].chance_apart(other, ones)
        return None if chance is None else 1 - chance

    def outline(self, frame: Extent) -> list[Array] | None:
        rings = self.parts[0].outline(frame)
        return None if rings is None else [corners_of(frame)[0], *rings]


@dataclass(frozen=True)
class Joined(Combined):
    """A union or an intersection of two or more parts."""

    parts: tuple[Concept, ...]
    deciding: ClassVar[bool]  # the label that one part alone can give to the whole

    @classmethod
    def of(cls, parts: Iterable[Concept]) -> Concept:
        """Without the parts that change nothing."""
        neutral = Constant(not cls.deciding)
        kept = tuple(dict.fromkeys(part for part in parts if part != neutral))
        if len(kept) > 1:
            return cls(kept)
        return kept[0] if kept else neutral

    def of_parts(self, parts: Sequence[Concept]) -> Concept:
        return self.of(parts)

    def predict(self, X: Array) -> Array:
        said = [part.predict(X) for part in self.parts]
        return np.asarray(np.any(said, axis=0) if self.deciding else np.all(said, axis=0))

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        texts = [f"({part.write(names, notation, most)})" for part in self.parts[:most]]
        return joined(texts, len(self.parts), notation.or_ if self.deciding else notation.and_, notation)

    def size(self) -> tuple[int, str]:
        return len(self.parts), "part"

    def outline(self, frame: Extent) -> list[Array] | None:
        boxes = self.boxes(2)
        if boxes is not None:
            flat = [part for part in self.parts if self.deciding and _is_flat(part)]
            return [*outline_of_boxes(boxes, frame), *(ring for part in flat for ring in part.outline(frame) or ())]
        outside = _pieces(self, inside=False)
        if outside is not None and len(outside) == 1:
            return [corners_of(frame)[0], *(Concept.outline(Complement((self,)), frame) or ())]
        return super().outline(frame)


class Union(Joined):
    """It says + where any of its parts does."""

    deciding = True


class Intersection(Joined):
    """It says + where all of its parts do."""

    deciding = False


def negated(concept: Concept) -> Concept:
    if isinstance(concept, Constant):
        return Constant(not concept.value)
    return concept.parts[0] if isinstance(concept, Complement) else Complement((concept,))


def atoms_of(concept: Concept) -> list[Concept]:
    """The concepts that it is made of, and that are not combined themselves."""
    return [atom for part in concept.parts for atom in atoms_of(part)] if isinstance(concept, Combined) else [concept]


def _is_flat(concept: Concept) -> bool:
    box = concept.as_box(2)
    return box is not None and concept != NEVER and not box.sides.all()


@lru_cache(maxsize=64)
def _boxes(concept: Combined, n: int) -> Array | None:
    return boxes_by_cells(concept, atoms_of(concept), n)


@lru_cache(maxsize=256)
def _pieces(concept: Concept, inside: bool) -> Pieces:
    """The convex pieces of where it says +, or of where it says −. Some may be empty."""
    if isinstance(concept, Complement):
        return _pieces(concept.parts[0], not inside)
    if not isinstance(concept, Joined):
        pieces = concept.pieces()
        return pieces if inside or pieces is None else _common(map(_outside_of, pieces))
    if inside != concept.deciding:
        return _common(_pieces(part, inside) for part in concept.parts)
    # Each part brings what none before it has.
    found: list[Array] = []
    for place, part in enumerate(concept.parts):
        new = _common([_pieces(part, inside), *(_pieces(earlier, not inside) for earlier in concept.parts[:place])])
        if new is None or len(found) + len(new) > _MOST_PIECES:
            return None
        found += new
    return found


def _outside_of(sides: Array) -> list[Array]:
    """By the first side that a point is beyond."""
    return [np.vstack([sides[:place], -sides[place]]) for place in range(len(sides))]


def _common(regions: Iterable[Pieces]) -> Pieces:
    shared = [np.zeros((0, 3))]
    for pieces in regions:
        if pieces is None or len(shared) * len(pieces) > _MOST_PIECES:
            return None
        shared = [np.vstack([one, other]) for one in shared for other in pieces]
    return shared
