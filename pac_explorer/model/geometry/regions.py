"""Convex regions of the plane, many at a time.

A batch of polygons is an array of count × corners × 2, counter-clockwise, padded by repeating a corner.
A side is (w₁, w₂, b) and keeps w·x ≥ b.
"""

import numpy as np

from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.geometry.shapes import Box, HalfSpace, Polygon
from pac_explorer.model.sample import Array


def sides_of(concept: Concept) -> Array:
    match concept:
        case Box((left, bottom), (right, top)):
            return np.array([[1, 0, left], [-1, 0, -right], [0, 1, bottom], [0, -1, -top]], float)
        case HalfSpace((w1, w2), b):
            return np.array([[w1, w2, b]], float)
        case Polygon():
            return concept.sides()
        case Constant(value):
            return np.array([[0.0, 0.0, -1.0 if value else 1.0]])
    raise TypeError(f"{concept!r} is no region of the plane")


def rectangles(low: Array, high: Array) -> Array:
    both = np.stack([low, high], axis=1)
    return np.stack([both[:, [0, 1, 1, 0], 0], both[:, [0, 0, 1, 1], 1]], axis=2)


def corners_of(box: Box) -> Array:
    return rectangles(np.array([box.low], float), np.array([box.high], float))


def following(polygons: Array) -> Array:
    """The next corner after each."""
    return np.concatenate([polygons[:, 1:], polygons[:, :1]], axis=1)


def clipped(polygons: Array, sides: Array) -> Array:
    """Cut by each side in turn. `sides` is sides × 3, or sides × count × 3 to give each polygon its own."""
    for side in sides:
        depth = polygons[..., 0] * side[..., 0, None] + polygons[..., 1] * side[..., 1, None] - side[..., 2, None]
        inside = depth >= 0
        if inside.all():
            continue
        crosses = inside != following(inside)
        share = np.divide(depth, depth - following(depth), out=np.zeros_like(depth), where=crosses)
        crossings = polygons + share[..., None] * (following(polygons) - polygons)
        count = len(polygons)
        points = np.stack([polygons, crossings], axis=2).reshape(count, -1, 2)
        kept = np.stack([inside, crosses], axis=2).reshape(count, -1)
        sizes = kept.sum(axis=1, keepdims=True)
        places = np.minimum(np.arange(max(1, sizes.max())), np.maximum(sizes - 1, 0))
        rows = np.arange(count)[:, None]
        polygons = points[rows, np.argsort(~kept, axis=1, kind="stable")[rows, places]]
    return polygons


def region(concept: Concept, frame: Box) -> Array:
    """The part of the frame that the concept accepts, as a batch of one."""
    if isinstance(concept, Box):
        return corners_of(Box(*(tuple(np.clip(end, frame.low, frame.high)) for end in (concept.low, concept.high))))
    return clipped(corners_of(frame), sides_of(concept))


def areas(polygons: Array) -> Array:
    corners = polygons - polygons[:, :1]
    ahead = following(corners)
    twice: Array = (corners[..., 0] * ahead[..., 1] - corners[..., 1] * ahead[..., 0]).sum(axis=1)
    return twice / 2
