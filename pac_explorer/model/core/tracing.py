"""The outline of a concept that has none of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample

_MOST_EXAMPLES_ON_LINES = 30
_REACH = 5  # windows beyond each side, for a screen that shows more than the window


@dataclass(frozen=True, eq=False)
class Tracing(Concept):
    """A concept as seen on a grid. It serves for drawing, and for no number."""

    lines: tuple[Array, Array]
    labels: Array
    rings: list[Array]

    foreign = True

    def predict(self, X: Array) -> Array:
        x, y = (np.searchsorted((lines[1:] + lines[:-1]) / 2, X[:, j]) for j, lines in enumerate(self.lines))
        return np.asarray(self.labels[y, x])

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word("a tracing")

    def outline(self, frame: Extent) -> list[Array]:
        return self.rings


def traced(concept: Concept, x: Array, y: Array, halvings: int) -> Tracing:
    """contourpy finds which sides of the grid's cells the edge crosses, and bisection finds where."""
    from contourpy import contour_generator

    labels = concept.predict(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)).reshape(len(y), len(x))
    # A border that says − closes every ring.
    bordered = np.pad(labels, 1)
    rings = [np.asarray(ring) for ring in contour_generator(z=bordered.astype(float)).lines(0.5)]
    if not rings:
        return Tracing((x, y), labels, [])
    places = np.round(2 * np.vstack(rings)) / 2
    first, second = np.floor(places).astype(int), np.ceil(places).astype(int)
    one, other = (
        np.column_stack([np.pad(x, 1, "edge")[end[:, 0]], np.pad(y, 1, "edge")[end[:, 1]]]) for end in (first, second)
    )
    at_one = bordered[first[:, 1], first[:, 0]]
    for _ in range(halvings):
        middle = (one + other) / 2
        same = (concept.predict(middle) == at_one)[:, None]
        one, other = np.where(same, middle, one), np.where(same, other, middle)
    return Tracing((x, y), labels, np.split((one + other) / 2, np.cumsum([len(ring) for ring in rings])[:-1]))


def tracings(concept: Concept, window: Extent, sample: Sample) -> Iterator[Concept]:
    """Coarse and then fine. Lines run through the examples, where a learned shape tends to have its corners."""
    positives = sample.X[sample.positives]
    corners = Extent.around(positives).ends if len(positives) else positives
    through = sample.X if sample.m <= _MOST_EXAMPLES_ON_LINES else corners
    for inside, beyond, halvings, marks in ((14, 3, 1, corners), (80, 20, 5, through)):
        outside = np.geomspace(1 / inside, _REACH, beyond)
        steps = np.concatenate([-outside, np.linspace(0, 1, inside + 1), 1 + outside])
        x, y = (np.union1d(window.low[j] + steps * window.sides[j], marks[:, j]) for j in range(2))
        yield traced(concept, x, y, halvings)
