"""Exact measures of a concept that is made of others, by asking it about one point in each cell of their edges."""

import math
from collections.abc import Iterable

import numpy as np

from pac_explorer.model.core.arrangement import Edges, cells_in
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array

_MOST_CURVES, _MOST_CELLS = 60, 5_000
_WIDEST_CIRCLE = 1e3  # in frames. A far centre would leave few digits of a small area


def area_between(one: Concept, other: Concept, frame: Extent) -> float | None:
    """The area of the frame on which two concepts disagree, if their edges are lines and circles."""
    edges = Edges.together([one.edges(), other.edges()])
    if edges is None or edges.count > _MOST_CURVES or (edges.circles[:, 2] > _WIDEST_CIRCLE * frame.sides.max()).any():
        return None
    points, areas = cells_in(edges, frame)
    return math.fsum(areas[one.predict(points) != other.predict(points)])


def cuts_of(concepts: Iterable[Concept], n: int) -> list[Array] | None:
    """For each variable, the values at which a side of some box of theirs lies. None unless all are boxes."""
    corners = [np.zeros((0, n))]
    for concept in concepts:
        boxes = concept.boxes(n)
        if boxes is None:
            return None
        corners.append(boxes.reshape(-1, n))
    return [np.unique(column[np.isfinite(column)]) for column in np.vstack(corners).T]


def around(cuts: Array) -> Array:
    """A value before the first cut, one between each two, and one after the last."""
    if not len(cuts):
        return np.array([0.5])
    room = 0.1 * (np.ptp(cuts) or np.abs(cuts).max() or 1)
    return np.concatenate([cuts[:1] - room, cuts[:-1] / 2 + cuts[1:] / 2, cuts[-1:] + room])


def grid_of(values: list[Array]) -> Array:
    """Every point that has one of these values for each variable."""
    points = np.zeros((1, 0))
    for column in values:
        points = np.column_stack([np.repeat(points, len(column), axis=0), np.tile(column, len(points))])
    return points


def boxes_by_cells(concept: Concept, atoms: Iterable[Concept], n: int) -> Array | None:
    """The region of a concept that changes only at the sides of its atoms' boxes."""
    cuts = cuts_of(atoms, n)
    if cuts is None or math.prod(len(each) + 1 for each in cuts) > _MOST_CELLS:
        return None
    if n == 1:
        return _spans(concept, cuts[0])
    inside = concept.predict(grid_of([around(each) for each in cuts]))
    low = grid_of([np.append(-np.inf, each) for each in cuts])
    high = grid_of([np.append(each, np.inf) for each in cuts])
    return np.stack([low[inside], high[inside]], axis=1)


def _spans(concept: Concept, cuts: Array) -> Array:
    """On the line the cuts themselves are asked about too, so that a single point is kept."""
    tried = np.insert(around(cuts), np.arange(1, len(cuts) + 1), cuts)
    ends = np.concatenate([[-np.inf], np.repeat(cuts, 2), [np.inf]])
    changes = np.flatnonzero(np.diff(concept.predict(tried[:, None]), prepend=False, append=False))
    return np.asarray(ends[changes].reshape(-1, 2, 1))
