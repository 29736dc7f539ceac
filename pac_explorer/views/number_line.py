"""One real variable in the picture: its examples on a line, and its concepts as bands along it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.intervals import Intervals, spans_of
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent, rectangles
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import Region, spread

_MOST_ON_THE_LINE = 24
HANDLE_HEIGHT = 0.62
_HEIGHTS = {"target": HANDLE_HEIGHT, "guess": HANDLE_HEIGHT, "best": 0.72, "pinned": 0.44}
_USUAL_HEIGHT = 0.52


@lru_cache(maxsize=4)
def places_of(sample: Sample) -> Array:
    """Where the examples stand in the picture. On a crowded line, the + stand above it and the − below."""
    if sample.n != 1:
        return sample.X
    if sample.m <= _MOST_ON_THE_LINE:
        return at_height(sample.X)
    heights = np.where(sample.y, 1, -1) * (0.1 + 0.3 * spread(sample.m))
    return np.column_stack([sample.X[:, 0], heights])


def at_height(X: Array, height: float = 0.0) -> Array:
    """Points of the line as points of the plane. Those with more coordinates stay as they are."""
    return X if X.shape[1] != 1 else np.column_stack([X[:, 0], np.full(len(X), height)])


@dataclass(frozen=True)
class _Band(Concept):
    concept: Concept
    height: float
    numbered: int  # of a table, whose points are drawn with some width

    foreign = True  # it is only ever drawn

    def predict(self, X: Array) -> Array:
        return np.asarray(self.concept.predict(X[:, :1]) & (np.abs(X[:, 1]) <= self.height))

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return self.concept.write(names, notation, most)

    def outline(self, frame: Extent) -> list[Array]:
        spans = spans_of(self.concept, frame.low[0], frame.high[0])
        if self.numbered:
            whole_numbers = np.arange(1.0, self.numbered + 1)[:, None]
            spans = whole_numbers[self.concept.predict(whole_numbers)] + [-0.35, 0.35]
        return list(rectangles(at_height(spans[:, :1], -self.height), at_height(spans[:, 1:], self.height)))


def as_band(region: Region, numbered: int) -> Region:
    height = _HEIGHTS.get(region.role, _USUAL_HEIGHT)
    return Region(
        _Band(region.concept, height, numbered), region.role, region.against and _Band(region.against, height, numbered)
    )


def tracings_on_the_line(concept: Concept, window: Extent) -> Iterator[Concept]:
    """The intervals on which a user's function says +, found coarsely and then finely."""
    room = 0.2 * window.sides[0]
    for tries in (150, 3_000):
        spans = spans_of(concept, window.low[0] - room, window.high[0] + room, tries)
        yield Intervals.of(spans) if len(spans) else NEVER
