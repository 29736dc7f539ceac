"""The rings that a region is painted from."""

from functools import lru_cache

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.model.core.tracing import traced

_LINES_ACROSS = 121
_HALVINGS = 6


@lru_cache(maxsize=32)
def rings_of(concept: Concept, frame: Extent) -> list[Array]:
    rings = concept.outline(frame)
    if rings is None:
        x, y = np.linspace(frame.low, frame.high, _LINES_ACROSS).T
        rings = traced(concept, x, y, _HALVINGS).rings
    return [ring for ring in rings if (ring != ring[0]).any()]
