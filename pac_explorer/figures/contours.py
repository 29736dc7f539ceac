"""The outline of a concept that has none of its own."""

from functools import lru_cache

import numpy as np
import pyqtgraph as pg

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array

_CELLS_ACROSS = 120
_HALVINGS = 6


@lru_cache(maxsize=32)
def rings_of(concept: Concept, frame: Extent) -> list[Array]:
    rings = concept.outline(frame)
    return [ring for ring in (_contours(concept, frame) if rings is None else rings) if (ring != ring[0]).any()]


def _contours(concept: Concept, frame: Extent) -> list[Array]:
    """pyqtgraph finds which lines of a grid the edge crosses, and bisection finds where."""

    def says_plus(places: Array) -> Array:
        on_grid = ((places >= 0) & (places <= _CELLS_ACROSS)).all(axis=1)
        return on_grid & concept.predict(frame.low + places / _CELLS_ACROSS * frame.sides)

    # The border lies off the grid and says −, so that every ring closes.
    grid = np.indices((_CELLS_ACROSS + 3,) * 2).reshape(2, -1).T - 1.0
    labels = says_plus(grid).reshape(_CELLS_ACROSS + 3, -1).astype(float)
    rings = [np.array(ring) - 1.5 for ring in pg.isocurve(labels, 0.5, connected=True)]
    if not rings:
        return []
    one, other = np.floor(np.vstack(rings)), np.ceil(np.vstack(rings))
    at_one = says_plus(one)
    for _ in range(_HALVINGS):
        middle = (one + other) / 2
        same = (says_plus(middle) == at_one)[:, None]
        one, other = np.where(same, middle, one), np.where(same, other, middle)
    corners = frame.low + (one + other) / 2 / _CELLS_ACROSS * frame.sides
    return np.split(corners, np.cumsum([len(ring) for ring in rings])[:-1])
