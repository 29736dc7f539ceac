"""The table of a finite class: its members against one point of each kind that they can tell apart."""

import math
from collections.abc import Sequence

import numpy as np

from pac_explorer.model.concepts.combined import atoms_of
from pac_explorer.model.concepts.measuring import around, cuts_of, grid_of
from pac_explorer.model.core.arrangement import Edges, heights, meetings, slab_ends
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import MOST_VARIABLES, all_rows
from pac_explorer.model.core.equal_rows import group_equal_rows
from pac_explorer.model.core.listing import MemberListing, labels_by
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array

_MOST_CELLS, _MOST_POINTS, _MOST_CURVES = 40_000_000, 400_000, 500
_PROBES = 2_000
_DECIMALS = 9


def listing_of_members(members: Sequence[Concept], n: int, bits: bool, numbered: int = 0) -> MemberListing:
    """Members that label the whole domain alike count once, where that can be told."""
    members = list(dict.fromkeys(members))
    most = min(_MOST_POINTS, _MOST_CELLS // max(len(members), n))
    points, complete = _telling_points(members, n, bits, numbered, most)
    if not complete:
        points = np.vstack([points[:: 1 + len(points) // _PROBES], _probes(n, bits)])
    table = labels_by(members, points)
    if complete:
        distinct = np.sort(group_equal_rows(table)[0])
        members, table = [members[index] for index in distinct], table[distinct]
    if not numbered:
        kinds = np.sort(group_equal_rows(table.T)[0])
        points, table = points[kinds], table[:, kinds]
    return MemberListing(tuple(members), points, table, complete)


def _telling_points(members: list[Concept], n: int, bits: bool, numbered: int, most: int) -> tuple[Array, bool]:
    """Some points, and whether every point of the domain is of a kind with one of them."""
    if numbered:
        return np.arange(1.0, numbered + 1)[:, None], True
    atoms = list(dict.fromkeys(atom for member in members for atom in atoms_of(member)))
    if bits:
        return _every_setting(atoms, n, most)
    cuts = cuts_of(atoms, n)
    if cuts is not None:
        values = [_at_and_around(each) for each in cuts]
        if math.prod(map(len, values)) <= most:
            return grid_of(values), True
    edges = Edges.together(atom.edges() for atom in atoms) if n == 2 else None
    if edges is not None and edges.count <= _MOST_CURVES:
        points, complete = _in_every_cell(edges, most)
        is_shared = edges.count < sum(each.count for atom in atoms if (each := atom.edges()))
        if not (is_shared and len(points)):
            return points, complete
        on_curves, found_all = _exactly_on_the_curves(edges)
        return np.vstack([on_curves, points]), complete and found_all
    return np.zeros((0, n)), False


def _every_setting(atoms: list[Concept], n: int, most: int) -> tuple[Array, bool]:
    used = sorted(frozenset[int]().union(*(atom.columns(n) for atom in atoms)))
    if len(used) > MOST_VARIABLES or 2 ** len(used) > most:
        return np.zeros((0, n), bool), False
    points = np.zeros((2 ** len(used), n), bool)
    points[:, used] = all_rows(len(used))
    return points, True


def _at_and_around(cuts: Array) -> Array:
    """Those between the cuts come first, since they are the better ones to show."""
    short = np.array([float(f"{value:.14g}") for value in (*around(cuts), *cuts)])
    return np.concatenate([short, np.setdiff1d(np.append(around(cuts), cuts), short)])


def _in_every_cell(edges: Edges, most: int) -> tuple[Array, bool]:
    """A point in each cell, on each curve between two others, and at each meeting of curves."""
    ends = np.unique(slab_ends(edges).round(13))
    if 2 * (2 * len(ends) + 1) * (edges.count + 1) > most:
        return np.zeros((0, 2)), False
    inside, on_curves = [], []
    for x in np.append(around(ends), ends).tolist():
        y = np.unique(heights(edges, x)[0].round(13))
        inside.append(grid_of([np.array([x]), around(y)]))
        on_curves.append(grid_of([np.array([x]), y]))
    met = meetings(edges)
    _, first, times = np.unique(met.round(_DECIMALS) + 0.0, axis=0, return_index=True, return_counts=True)
    # Where curves touch or three meet, one point can be a kind of its own. Only a short decimal can be asked about.
    special = met[first[times > 1]]
    complete = bool(_is_short(special).all())
    cells = np.vstack(inside)
    short = cells[:: 1 + 3 * len(cells) // most].round(3)
    return np.vstack([short, cells, *on_curves, special.round(_DECIMALS)]) + 0.0, complete


def _is_short(values: Array) -> Array:
    return np.asarray(np.abs(values - values.round(_DECIMALS)) < 1e-12)


def _short_decimals(cuts: Array) -> list[float]:
    """One between each two cuts, and one beyond each end."""
    found, ends = [], [-math.inf, *cuts.tolist(), math.inf]
    for low, middle, high in zip(ends, around(cuts).tolist(), ends[1:], strict=False):
        roundings = (round(middle, digits) for digits in range(_DECIMALS))
        found.append(next((each for each in roundings if low < each < high), middle))
    return found


def _exactly_on_the_curves(edges: Edges) -> tuple[Array, bool]:
    """If two shapes share an edge, a point on it can be of its own kind. Only a short decimal stays on it."""
    ends, met = np.unique(slab_ends(edges).round(13)), meetings(edges)
    points = [met]
    for x in _short_decimals(ends):
        points.append(grid_of([np.array([x]), heights(edges, x)[0]]))
    for x, _, b in edges.lines[edges.lines[:, 1] == 0].tolist():
        crossings = np.unique(heights(edges, b / x)[0].round(13))
        points.append(grid_of([np.array([b / x]), np.array(_short_decimals(crossings))]))
    found = np.vstack(points)
    is_exact = _is_short(found).all(axis=1)
    return found[is_exact].round(_DECIMALS) + 0.0, bool(is_exact.all())


def _probes(n: int, bits: bool) -> Array:
    """Most of those that are real numbers lie in the unit cube."""
    X = Dice(0, Purpose.ESTIMATE, range(1), range(_PROBES)).uniform(range(n))[0].T
    if bits:
        return np.asarray(X < 0.5)
    widths = np.resize([1, 1, 1, 1, 1, 1, 4, 20], len(X))[:, None]
    return np.asarray(np.round(0.5 + widths * (X - 0.5), 3))
