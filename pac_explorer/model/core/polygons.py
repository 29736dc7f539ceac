"""Ranges of coordinates, and convex polygons of the plane, many at a time.

A batch of polygons is an array of count × corners × 2, counter-clockwise, padded by repeating a corner.
A side is (w₁, w₂, b) and keeps w·x ≥ b.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from pac_explorer.model.core.sample import Array

ROUNDING = float(np.finfo(float).eps)


@dataclass(frozen=True)
class Extent:
    """A closed range of each coordinate: the part of the plane on show, or the part that holds a distribution."""

    low: tuple[float, ...]
    high: tuple[float, ...]

    @classmethod
    def around(cls, X: Array) -> Self:
        return cls(tuple(float(column.min()) for column in X.T), tuple(float(column.max()) for column in X.T))

    @property
    def ends(self) -> Array:
        return np.array([self.low, self.high], float)

    @property
    def sides(self) -> Array:
        return np.subtract(self.high, self.low)

    @property
    def centre(self) -> Array:
        return np.asarray(np.add(self.low, self.high) / 2)

    def holds(self, X: Array) -> Array:
        """Points of the line are held to its first range alone."""
        inside = np.ones(len(X), bool)
        for column, low, high in zip(X.T, self.low, self.high, strict=False):
            inside &= (low <= column) & (column <= high)
        return inside


UNIT_SQUARE = Extent((0.0, 0.0), (1.0, 1.0))


def rectangles(low: Array, high: Array) -> Array:
    both = np.stack([low, high], axis=1)
    return np.stack([both[:, [0, 1, 1, 0], 0], both[:, [0, 0, 1, 1], 1]], axis=2)


def corners_of(box: Extent) -> Array:
    return rectangles(np.array([box.low], float), np.array([box.high], float))


def sides_of(box: Array) -> Array:
    """Of a box of the plane given as its low and high corner. An infinite end has no side."""
    (left, bottom), (right, top) = box
    sides = np.array([[1, 0, left], [-1, 0, -right], [0, 1, bottom], [0, -1, -top]], float)
    return sides.compress(np.isfinite(sides[:, 2]), axis=0)


def outline_of_boxes(boxes: Array, frame: Extent) -> list[Array]:
    """Rings around their union inside the frame, without the sides that two of them share."""
    boxes = np.clip(boxes, frame.low, frame.high)
    x, y = (np.unique(boxes[..., j]) for j in range(2))
    inside = np.zeros((len(x) + 1, len(y) + 1), np.int8)  # of each cell, with a border
    places = zip(np.searchsorted(x, boxes[..., 0]).tolist(), np.searchsorted(y, boxes[..., 1]).tolist(), strict=True)
    for (left, right), (bottom, top) in places:
        inside[left + 1 : right + 1, bottom + 1 : top + 1] = 1
    # Each side of a cell that has the region on its left, from corner to corner.
    ahead: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for axis in range(2):
        change = np.diff(inside, axis=axis)
        for i, j in np.argwhere(change).tolist():
            one, other = ((i, j), (i, j - 1)) if axis == 0 else ((i - 1, j), (i, j))
            start, end = (one, other) if change[i, j] > 0 else (other, one)
            ahead.setdefault(start, []).append(end)
    rings = []
    for start, ends in ahead.items():
        while ends:
            ring = [ends.pop()]
            while ring[-1] != start:
                ring.append(ahead[ring[-1]].pop())
            corners = np.array(ring)
            turns = (np.roll(corners, 1, axis=0) != np.roll(corners, -1, axis=0)).all(axis=1)
            rings.append(np.column_stack([x[corners[turns, 0]], y[corners[turns, 1]]]))
    return rings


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


def areas(polygons: Array) -> Array:
    corners = polygons - polygons[:, :1]
    ahead = following(corners)
    twice: Array = (corners[..., 0] * ahead[..., 1] - corners[..., 1] * ahead[..., 0]).sum(axis=1)
    return twice / 2


def region(sides: Array, frame: Extent) -> Array:
    """The part of the frame that these sides keep, as a batch of one."""
    return clipped(corners_of(frame), sides)


def centred(X: Array, per_column: bool = False) -> tuple[Array, Array]:
    """X moved to the origin and scaled into [−1, 1], and the scale of each column."""
    Z = np.array(X, dtype=float, order="F")
    low, high = Z.min(axis=0), Z.max(axis=0)
    scale = (high - low) / 2 if per_column else np.full(len(low), (high - low).max() / 2)
    scale = np.where(scale > 1e-300, scale, 1.0)
    Z -= (low + high) / 2
    Z /= scale
    return Z, scale


def convex_hull(points: Array) -> Array:
    """The corners of the convex hull of points in the plane, counter-clockwise; the two ends if it is flat."""
    from scipy.spatial import ConvexHull, QhullError

    if len(points) > 5_000:
        points = _without_core(points)
    if len(points) < 3:
        return points
    try:
        corners: Array = points[ConvexHull(centred(points, per_column=True)[0]).vertices]
    except QhullError:
        corners = points[np.lexsort(points.T)[[0, -1]]]
    return corners


def _without_core(points: Array) -> Array:
    """Drop the points that lie strictly inside an octagon of far points, picked from a few thousand."""
    few = points[:: len(points) // 4_000]
    corners = few[(few @ np.array([[1, 1, 0, -1, -1, -1, 0, 1], [0, 1, 1, 1, 0, -1, -1, -1]])).argmax(axis=0)]
    along = np.roll(corners, -1, axis=0) - corners
    inward = np.column_stack([-along[:, 1], along[:, 0]])[along.any(axis=1)]
    if len(inward) < 3:
        return points
    depths = (inward * (corners[along.any(axis=1)] - corners[0])).sum(axis=1)[:, None]
    blocks = np.array_split(points, len(points) // 10_000 + 1)  # that stay in the processor's cache
    return np.concatenate(
        [corners, *(block[(inward @ (block - corners[0]).T <= depths).any(axis=0)] for block in blocks)]
    )


def with_middles(corners: Array) -> Array:
    """The corners, and then the middles of the sides."""
    return np.vstack([corners, (corners + np.roll(corners, -1, axis=0)) / 2])


def line_in(window: Extent, w: Array, b: float) -> tuple[Array, Array]:
    """The point of w·x = b that looks nearest to the middle of the window, and one window's length along the line."""
    across = w * window.sides / np.abs(w * window.sides).max()
    towards = across * window.sides
    foot = window.centre + towards * (b - w @ window.centre) / (w @ towards)
    return foot, np.array([across[1], -across[0]]) / math.hypot(*across) * window.sides
