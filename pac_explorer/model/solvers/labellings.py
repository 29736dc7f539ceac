"""Every labelling that simple shapes give to some points, in exact arithmetic. A labelling has bit i for point i."""

import itertools
from collections.abc import Sequence

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.exact_separation import as_integers

_MOST_FOR_STUMPS, _MOST_FOR_BOXES, _MOST_FOR_HALF_PLANES, _MOST_FOR_DISCS = 1_000, 50, 100, 40
_MOST_TRIED = 3_000_000

Spots = dict[tuple[int, int], int]  # the points that lie on each spot


def _from_below(values: Sequence[object], masks: Sequence[int]) -> list[int]:
    """Nothing, then those with the least value, and so on up to all."""
    groups: dict[object, int] = {}
    for value, mask in sorted(zip(values, masks, strict=True)):
        groups[value] = groups.get(value, 0) | mask
    return list(itertools.accumulate(groups.values(), int.__or__, initial=0))


def _along(column: Array) -> list[int]:
    return _from_below(column.tolist(), [1 << i for i in range(len(column))])


def by_stumps(X: Array, k: int) -> set[int] | None:
    if len(X) > _MOST_FOR_STUMPS or X.size > _MOST_TRIED / 10:
        return None
    lower = {mask for column in X.T for mask in _along(column)}
    return lower | {mask ^ (2 ** len(X) - 1) for mask in lower}


def by_boxes(X: Array, k: int) -> set[int] | None:
    if len(X) > _MOST_FOR_BOXES:
        return None
    found = {2 ** len(X) - 1, 0}
    for column in X.T:
        slabs = {high ^ low for low, high in itertools.combinations(_along(column), 2)}
        if len(found) * len(slabs) > _MOST_TRIED:
            return None
        before, found = found, {0}
        for slab in slabs:
            heartbeat()
            found.update(mask & slab for mask in before)
    return found


def _spots(X: Array) -> Spots:
    (x, x_scale), (y, y_scale) = (as_integers(column) for column in X.T)
    spots: Spots = {}
    for i, spot in enumerate(zip(x * y_scale, y * x_scale, strict=True)):  # one unit for both, so that discs stay round
        spots[spot] = spots.get(spot, 0) | 1 << i
    return spots


def by_half_planes(X: Array, k: int) -> set[int] | None:
    if X.shape[1] == 1:
        return by_stumps(X, k)
    return _half_planes(_spots(X)) if X.shape[1] == 2 and 0 < len(X) <= _MOST_FOR_HALF_PLANES else None


def _half_planes(spots: Spots) -> set[int]:
    """A line can be moved until it runs through two points. Tilted a little, it takes those on it up to any one."""
    everything, found = sum(spots.values()), {0}
    for (ax, ay), (bx, by) in itertools.combinations(spots, 2):
        heartbeat()
        left, on_it = 0, {}
        for (x, y), mask in spots.items():
            if (side := (bx - ax) * (y - ay) - (by - ay) * (x - ax)) > 0:
                left |= mask
            elif not side:
                on_it[x, y] = mask
        parts = _from_below(list(on_it), list(on_it.values()))
        found.update(left | each for part in parts for each in (part, parts[-1] ^ part))
    return found | {everything ^ mask for mask in found}


def by_discs(X: Array, k: int) -> set[int] | None:
    """A circle can be moved until it runs through three points. Of those on it, it takes any that a line cuts off."""
    if X.shape[1] == 1:
        return by_boxes(X, k)
    if X.shape[1] != 2 or not 0 < len(X) <= _MOST_FOR_DISCS:
        return None
    spots, found = _spots(X), {0}
    for (ax, ay), b, c in itertools.combinations(spots, 3):
        (bx, by), (cx, cy) = ((x - ax, y - ay) for x, y in (b, c))
        if not (turn := bx * cy - by * cx):
            continue
        # From a, the centre is (u, v) / 2·turn.
        u, v = (bx**2 + by**2) * cy - (cx**2 + cy**2) * by, (cx**2 + cy**2) * bx - (bx**2 + by**2) * cx
        inside, on_it = 0, {}
        for (x, y), mask in spots.items():
            if (depth := (u * (x - ax) + v * (y - ay) - turn * ((x - ax) ** 2 + (y - ay) ** 2)) * turn) > 0:
                inside |= mask
            elif not depth:
                on_it[x, y] = mask
        found.update(inside | part for part in _half_planes(on_it))
    if len(found) > 1:
        return found
    in_a_line = _from_below(list(spots), list(spots.values()))
    return {0, *(high ^ low for low, high in itertools.combinations(in_a_line, 2))}
