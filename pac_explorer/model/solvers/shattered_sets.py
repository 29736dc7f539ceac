"""Sets of points that built-in classes are proved to shatter. Those of real numbers lie in the unit cube."""

import itertools

import numpy as np

from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.sample import Array

_MOST_BITS_VARIED = 10


def along_the_line(count: int) -> Array:
    return np.round(np.arange(1, count + 1) / (count + 1), 1 + len(str(count)))[:, None]


def on_a_circle(count: int) -> Array:
    angles = 2 * np.pi * np.arange(count) / count
    return np.asarray(np.round(0.5 + 0.4 * np.column_stack([np.sin(angles), np.cos(angles)]), 2 if count < 10 else 4))


def cross(n: int) -> Array:
    """The lowest and the highest in each variable, and in the middle in all others."""
    return np.asarray(np.round(0.5 + 0.3 * np.vstack([np.eye(n), -np.eye(n)]), 1))


def corner(n: int) -> Array:
    """The string of zeros, and its n neighbours."""
    return np.eye(n + 1, n, -1, dtype=bool)


def simplex(n: int) -> Array:
    return np.asarray(0.25 + 0.5 * corner(n))


def single_bits(n: int, value: bool, both_values: bool = False) -> Array:
    """The strings in which exactly one bit has this value. With `both_values`, one bit gives 0 and 1."""
    return all_rows(1) if both_values and n == 1 else np.asarray(np.eye(n, dtype=bool) == value)


def first_rows(n: int) -> Array:
    """Of the cube, as many as are worth showing."""
    varied = min(n, _MOST_BITS_VARIED)
    return np.pad(all_rows(varied), ((0, 0), (n - varied, 0)))


def for_stumps(n: int, d: int) -> Array:
    """d points such that each set of at most half of them is the lowest or the highest in some variable."""
    X = np.full((d, n), 0.5)
    for column, (low, high) in enumerate(_disjoint_halves(d)):
        middle = [point for point in range(d) if point not in (*low, *high)]
        X[[*_chain(low, d), *middle, *_chain(high, d)[::-1]], column] = along_the_line(d)[:, 0]
    return X


def _disjoint_halves(d: int) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """The fewest pairs of disjoint sets of ⌊d/2⌋ points among which is every such set."""
    from scipy.optimize import LinearConstraint, milp
    from scipy.sparse import coo_array

    halves = {half: place for place, half in enumerate(itertools.combinations(range(d), d // 2))}
    pairs = [
        (half, other)
        for half in halves
        for other in itertools.combinations(sorted(set(range(d)) - set(half)), d // 2)
        if half < other
    ]
    places = [halves[half] for pair in pairs for half in pair]
    holds = coo_array((np.ones(len(places)), (places, np.repeat(np.arange(len(pairs)), 2))))
    ones = np.ones(len(pairs))
    chosen = milp(ones, integrality=ones, constraints=LinearConstraint(holds, lb=1), options={"mip_rel_gap": 0}).x
    return [pair for pair, taken in zip(pairs, chosen, strict=True) if taken > 0.5]


def _chain(half: tuple[int, ...], d: int) -> list[int]:
    """An order of a set such that, over all sets, every smaller set starts one (Greene and Kleitman's brackets)."""
    unmatched, matched, waiting = [], [], 0
    for point in range(d):
        if point not in half:
            waiting += 1
        elif waiting:
            waiting -= 1
            matched.append(point)
        else:
            unmatched.append(point)
    return matched + unmatched
