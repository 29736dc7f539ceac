"""The cells into which some lines and circles cut the plane."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.polygons import Extent, sides_of
from pac_explorer.model.core.sample import Array

_INSIDE = 1 / math.e  # of a slab's width. Not its middle, where two typed shapes tend to touch
_TOUCHING = 1e-12


def _none() -> Array:
    return np.zeros((0, 3))


@dataclass(frozen=True, eq=False)
class Edges:
    """Lines, as rows (w₁, w₂, b) of w·x = b, and circles, as rows of a centre and a radius."""

    lines: Array = field(default_factory=_none)
    circles: Array = field(default_factory=_none)

    @staticmethod
    def together(several: Iterable["Edges | None"]) -> "Edges | None":
        """Each curve once. None if any of them is not known."""
        lines, circles = [_none()], [_none()]
        for edges in several:
            if edges is None:
                return None
            lines.append(edges.lines)
            circles.append(edges.circles)
        return Edges(_distinct(_normalised(np.vstack(lines))), _distinct(np.vstack(circles)))

    @property
    def count(self) -> int:
        return len(self.lines) + 2 * len(self.circles)


def _normalised(lines: Array) -> Array:
    lines = lines[lines[:, :2].any(axis=1)]
    sign = np.sign(np.where(lines[:, 1] != 0, lines[:, 1], lines[:, 0]))
    return np.asarray(lines / (sign * np.hypot(lines[:, 0], lines[:, 1]))[:, None])


def _distinct(rows: Array) -> Array:
    scale = np.maximum(np.abs(rows).max(axis=1, keepdims=True, initial=0), 1)
    keys = np.column_stack([np.round(rows / scale, 14), np.round(np.log(scale), 14)]) + 0.0
    return np.asarray(rows[np.unique(keys, axis=0, return_index=True)[1]])


def curve_of(quadratic: Array) -> Edges | None:
    """Where a polynomial with these weights of 1, x, y, x², y² and xy is 0, if that is a line or a circle."""
    constant, x, y, xx, yy, xy = quadratic.tolist()
    crumb = 1e-12 * np.abs(quadratic).max()
    if abs(xy) > crumb or abs(xx - yy) > crumb:
        return None
    if abs(xx) <= crumb:
        return Edges(lines=np.array([[x, y, -constant]]))
    centre = -x / (2 * xx), -y / (2 * xx)
    squared = centre[0] ** 2 + centre[1] ** 2 - constant / xx
    return Edges(circles=np.array([[*centre, math.sqrt(max(squared, 0))]]))


def meetings(edges: Edges) -> Array:
    """The points at which two curves meet, once for each pair. A point at which two only touch comes twice."""
    lines, circles = edges.lines, edges.circles
    one, other = (lines[each] for each in np.triu_indices(len(lines), 1))
    crossed = np.cross(one, other)
    crossed = crossed[np.abs(crossed[:, 2]) > _TOUCHING]
    found = [-crossed[:, :2] / crossed[:, 2:]]
    found.append(_on_circles(np.repeat(lines, len(circles), axis=0), np.tile(circles, (len(lines), 1))))

    # Two circles meet where one of them meets the line that is left when one equation is taken from the other.
    one, other = (circles[each] for each in np.triu_indices(len(circles), 1))
    towards = other[:, :2] - one[:, :2]
    apart = np.hypot(*towards.T)
    one, other, towards, apart = (each[apart > 0] for each in (one, other, towards, apart))
    normal = towards / apart[:, None]
    offset = (apart**2 + one[:, 2] ** 2 - other[:, 2] ** 2) / (2 * apart)
    found.append(_on_circles(np.column_stack([normal, offset + (normal * one[:, :2]).sum(axis=1)]), one))
    return np.vstack(found)


def _on_circles(lines: Array, circles: Array) -> Array:
    """Where each line meets the circle in the same row."""
    offset = lines[:, 2] - (lines[:, :2] * circles[:, :2]).sum(axis=1)
    squared = circles[:, 2] ** 2 - offset**2
    slack = _TOUCHING * circles[:, 2] ** 2
    foot = circles[:, :2] + offset[:, None] * lines[:, :2]
    along = np.sqrt(np.where(squared > slack, squared, 0))[:, None] * lines[:, 1::-1] * [1, -1]
    meets = squared >= -slack
    return np.vstack([(foot + along)[meets], (foot - along)[meets]])


def slab_ends(edges: Edges) -> Array:
    """The values of x between which no curve starts, ends or meets another."""
    upright = edges.lines[edges.lines[:, 1] == 0]
    centres, radii = edges.circles[:, 0], edges.circles[:, 2]
    return np.unique([*meetings(edges)[:, 0], *(upright[:, 2] / upright[:, 0]), *(centres - radii), *(centres + radii)])


def heights(edges: Edges, x: float) -> tuple[Array, Array, Array]:
    """The y at which each curve passes x; and the lines and circles that do. Lower arcs come before upper ones."""
    lines = edges.lines[edges.lines[:, 1] != 0]
    circles = edges.circles[np.abs(x - edges.circles[:, 0]) <= edges.circles[:, 2]]
    rise = np.sqrt(circles[:, 2] ** 2 - (x - circles[:, 0]) ** 2)
    on_lines = (lines[:, 2] - lines[:, 0] * x) / lines[:, 1]
    return np.concatenate([on_lines, circles[:, 1] - rise, circles[:, 1] + rise]), lines, circles


def cells_in(edges: Edges, frame: Extent) -> tuple[Array, Array]:
    """A point of each cell inside the frame, and its area. A cell may come in several parts."""
    framed = Edges.together([edges, Edges(sides_of(frame.ends))])
    assert framed
    ends = np.unique(np.clip(slab_ends(framed), frame.low[0], frame.high[0]))
    points, areas = zip(*_slabs(framed, ends), strict=True)
    inside = frame.holds(np.vstack(points))
    return np.vstack(points)[inside], np.concatenate(areas)[inside]


def _slabs(edges: Edges, ends: Array) -> Iterator[tuple[Array, Array]]:
    """Within a slab the curves keep their order, so a cell's area is the difference of two integrals."""
    for left, right in zip(ends[:-1].tolist(), ends[1:].tolist(), strict=True):
        heartbeat()
        x = left + _INSIDE * (right - left)
        y, lines, circles = heights(edges, x)
        under_lines = (right - left) * (lines[:, 2] - lines[:, 0] * (left + right) / 2) / lines[:, 1]
        bulge = _under_arcs(circles, right) - _under_arcs(circles, left)
        under_centres = (right - left) * circles[:, 1]
        order = np.argsort(y, kind="stable")
        under = np.concatenate([under_lines, under_centres - bulge, under_centres + bulge])[order]
        between = (y[order][:-1] + y[order][1:]) / 2
        yield np.column_stack([np.full(len(between), x), between]), np.diff(under)


def _under_arcs(circles: Array, x: float) -> Array:
    """The area between each circle's upper arc and its diameter, from its centre up to x."""
    radii = circles[:, 2]
    across = np.clip(x - circles[:, 0], -radii, radii)
    rise = np.sqrt((radii - across) * (radii + across))
    return np.asarray((across * rise + radii**2 * np.arctan2(across, rise)) / 2)
