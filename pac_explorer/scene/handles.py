"""Dragging a target or a guess in the plane."""

import math
from decimal import Decimal

import numpy as np

from pac_explorer.model.concept import Concept
from pac_explorer.model.errors import InputError
from pac_explorer.model.geometry.regions import corners_of
from pac_explorer.model.geometry.separation import outline
from pac_explorer.model.geometry.shapes import Box, HalfSpace, Polygon
from pac_explorer.model.sample import Array

SHAPES = ("rectangle", "half-plane", "polygon")


def handles(concept: Concept, window: Box) -> Array:
    """The corners and then the middles of the sides; for a half-plane, two points on its edge."""
    if isinstance(concept, HalfSpace):
        w, centre = np.array(concept.w), np.add(window.low, window.high) / 2
        foot = centre + w * (concept.b - w @ centre) / (w @ w)
        along = np.array([w[1], -w[0]]) / math.hypot(*w) * 0.3 * np.subtract(window.high, window.low).min()
        return np.array([foot - along, foot + along])
    if not isinstance(concept, Box | Polygon):
        return np.zeros((0, 2))
    corners = corners_of(concept)[0] if isinstance(concept, Box) else np.array(concept.corners)
    return np.vstack([corners, (corners + np.roll(corners, -1, axis=0)) / 2])


def pulled(concept: Concept, window: Box, handle: int, to: Array) -> Concept | None:
    """None where the result would be no shape. Pulling the middle of a polygon's side gives it a new corner."""
    places = handles(concept, window)
    if isinstance(concept, HalfSpace):
        places[handle] = to
        return _left_of(places[0], places[1])
    if isinstance(concept, Box):
        ends = np.array([concept.low, concept.high])
        sides = ("lb", "rb", "rt", "lt", "b", "r", "t", "l")[handle]
        for side in sides:
            ends[int(side in "rt"), int(side in "bt")] = to[int(side in "bt")]
        return Box.around(ends)
    corners = places[: len(places) // 2]
    return _hull(np.vstack([np.delete(corners, handle, axis=0) if handle < len(corners) else corners, to]))


def moved(concept: Concept, by: Array) -> Concept | None:
    if isinstance(concept, HalfSpace):
        return HalfSpace(concept.w, float(_tidy(concept.b + by @ concept.w)))
    if isinstance(concept, Box):
        return Box.around(shifted(np.array([concept.low, concept.high]), by))
    return _hull(shifted(np.array(concept.corners), by)) if isinstance(concept, Polygon) else None


def shifted(points: Array, by: Array) -> Array:
    """A few points stay the short decimals that they were typed as; none loses a digit that it had."""
    if len(points) > 1_000:
        return np.asarray(points + by)
    steps = [Decimal(repr(step)) for step in by.tolist()]
    return np.array(
        [[float(Decimal(repr(v)) + step) for v, step in zip(row, steps, strict=True)] for row in points.tolist()]
    )


def shape_of(concept: Concept) -> str:
    return SHAPES[1] if isinstance(concept, HalfSpace) else SHAPES[2] if isinstance(concept, Polygon) else SHAPES[0]


def drawn(shape: str, start: Array, end: Array) -> Concept | None:
    """The shape that a drag from one point to another makes."""
    if shape == "half-plane":
        return _left_of(start, end)
    box = Box.around(np.array([start, end]))
    if shape == "rectangle":
        return box
    pentagon = np.array([[0.2, 0], [0.8, 0], [1, 0.6], [0.5, 1], [0, 0.6]])
    return _hull(_tidy(box.low + pentagon * np.subtract(box.high, box.low)))


def first_shape(shape: str, window: Box) -> Concept | None:
    low, size = np.array(window.low), np.subtract(window.high, window.low)
    return drawn(shape, _tidy(low + 0.2 * size), _tidy(low + 0.8 * size))


def _left_of(start: Array, end: Array) -> Concept | None:
    w = np.array([start[1] - end[1], end[0] - start[0]])
    if not w.any():
        return None
    w = np.round(w / math.hypot(*w), 4)
    return HalfSpace.of(w, float(_tidy(w @ start)))


def _hull(corners: Array) -> Concept | None:
    try:
        return Polygon.through([(x, y) for x, y in outline(corners).tolist()])
    except InputError:
        return None


def _tidy(values: Array) -> Array:
    """Without the crumbs that sums of decimals leave."""
    return np.array([float(f"{value:.14g}") for value in np.ravel(values)]).reshape(np.shape(values))
