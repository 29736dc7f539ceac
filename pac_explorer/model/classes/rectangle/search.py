"""The fewest errors among axis-parallel boxes."""

from collections.abc import Iterator

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.covers import MOST_CELLS, by_covers
from pac_explorer.model.solvers.problem import Members, Problem, evenly

MOST_SIDES = 12_000_000  # pairs of a bottom and a top that the sweep keeps track of
_QUICKLY_SWEPT = 1_200
_BANDS = 320


def best_box(problem: Problem) -> Members:
    sample = problem.sample
    yield NEVER
    if not sample.y.any():
        return None
    if sample.n == 1:
        yield _around(problem, _heaviest_interval(_ranks(sample.X[:, 0]), problem.gains))
        return None
    if sample.n > 2:
        yield from _climb(problem.thinned(2_000_000 // sample.n), None)
        return (yield from _by_cuts(problem))
    bottoms, tops = _edges(sample.X[:, 1], sample.y)
    if sample.m > _QUICKLY_SWEPT:
        few = problem.thinned(_QUICKLY_SWEPT)
        yield (guess := _sweep(few, *_edges(few.sample.X[:, 1], few.sample.y)))
        yield from _climb(problem, guess if isinstance(guess, Box) else None)
        bottoms, tops = _promising(problem, bottoms, tops)
    if len(bottoms) * len(tops) > MOST_SIDES:
        return f"the exact sweep takes at most {MOST_SIDES:,} pairs of a bottom and a top"
    yield _sweep(problem, bottoms, tops)
    return None


def _promising(problem: Problem, bottoms: Array, tops: Array) -> tuple[Array, Array]:
    """Those that may beat the best so far. On a coarse grid, a box gains at most the positives of every cell that it
    touches, less the negatives of the cells that it covers.
    """
    sample, weights = problem.sample, problem.weights
    problem.budget.spend(sample.m / 2)
    limits = [np.unique(np.sort(column)[evenly(sample.m, _BANDS)]) for column in sample.X.T]
    x, y = (np.searchsorted(each, column, "right") - 1 for each, column in zip(limits, sample.X.T, strict=True))
    across, up = map(len, limits)
    plus, minus = (
        np.bincount(x * (up + 1) + y + 1, weights * rows, across * (up + 1))
        .astype(np.int32)
        .reshape(across, -1)
        .cumsum(1, np.int32)
        for rows in (sample.y, ~sample.y)
    )
    # By the band of the bottom and the band of the top.
    ending_here, most = np.zeros((2, up, up), np.int32)
    for positives, negatives in zip(plus, minus, strict=True):
        problem.budget.spend(20 + up * up / 250)
        touched = positives[1:] - positives[:-1, None]
        ending_here += touched
        np.maximum(most, ending_here, out=most)
        ending_here -= np.maximum(negatives[:-1] - negatives[1:, None], 0)
        np.maximum(ending_here, touched, out=ending_here)
    hopeful = np.triu(most > weights[sample.y].sum() - problem.to_beat)
    low, high = (np.searchsorted(limits[1], sides, "right") - 1 for sides in (bottoms, tops))
    return bottoms[hopeful.any(axis=1)[low]], tops[hopeful.any(axis=0)[high]]


def _ranks(values: Array) -> Array:
    return np.unique(values, return_inverse=True)[1]


def _around(problem: Problem, inside: Array) -> Concept:
    held = problem.sample.X[inside & problem.sample.y]
    return Box.around(held) if len(held) else NEVER


def _heaviest_interval(ranks: Array, gains: Array) -> Array:
    """Marks the rows in the interval of ranks that has the greatest sum of gains."""
    sums = np.concatenate([[0], np.bincount(ranks, gains).cumsum()])
    end = int((sums - np.minimum.accumulate(sums)).argmax())
    inside: Array = (sums[: end + 1].argmin() <= ranks) & (ranks < end)
    return inside


def _edges(values: Array, y: Array) -> tuple[Array, Array]:
    """Where the sides of a best box can be: on a positive, with a negative or nothing next beyond it."""
    levels, ranks = np.unique(values, return_inverse=True)
    has_plus, has_minus = (np.bincount(ranks[rows], minlength=len(levels)) > 0 for rows in (y, ~y))
    return levels[has_plus & np.append(True, has_minus[:-1])], levels[has_plus & np.append(has_minus[1:], True)]


def _sweep(problem: Problem, bottoms: Array, tops: Array) -> Concept:
    """Sweep from left to right, keeping for every bottom and top the best gain of a box that ends here (Kadane)."""
    if not (len(bottoms) and len(tops)):
        return NEVER
    (x, y), gains = problem.sample.X.T, problem.gains
    ending_here = np.zeros((len(bottoms), len(tops)), np.int16 if problem.weights.sum() < 2**15 else np.int32)
    zeros = np.zeros_like(ending_here[0])
    order = np.argsort(x, kind="stable")
    below, above = np.searchsorted(bottoms, y[order], "right"), np.searchsorted(tops, y[order])
    ends_column = np.append(np.diff(x[order]) > 0, True)

    most, bottom, top = 0, bottoms[0], tops[0]
    rows, columns, rose, fell = 0, len(tops), False, False
    for row, column, gain, ends in zip(*(a.tolist() for a in (below, above, gains[order], ends_column)), strict=True):
        problem.budget.spend(8 + row * (len(tops) - column) / 2_500)
        ending_here[:row, column:] += gain
        rows, columns, rose, fell = max(rows, row), min(columns, column), rose or gain > 0, fell or gain < 0
        # A side cannot part points with the same x.
        if ends:
            changed = ending_here[:rows, columns:]
            if fell:
                np.maximum(changed, zeros[columns:], out=changed)
            if rose and changed.size and changed.max() > most:
                i = int(changed.max(axis=1).argmax())
                j = int(changed[i].argmax())
                most, bottom, top = changed[i, j], bottoms[i], tops[columns + j]
            rows, columns, rose, fell = 0, len(tops), False, False
    slab = (bottom <= y) & (y <= top)
    return _around(problem, slab & _heaviest_interval(_ranks(x), gains * slab))


def _climb(problem: Problem, start: Box | None) -> Iterator[Concept]:
    """Give one variable at a time its best interval."""
    X, y, weights = problem.sample.X, problem.sample.y, problem.weights
    ranks = []
    for column in X.T:
        problem.budget.spend(20 + len(X) / 8)
        ranks.append(_ranks(column))
    outside = np.zeros(X.T.shape, bool) if start is None else ((start.low > X) | (start.high < X)).T.copy()
    misses = outside.sum(axis=0)
    # While the box is far too large, the positives in it would be outweighed on any interval.
    balance = max(1, int(weights[~y].sum()) // max(1, int(weights[y].sum())))
    for boost in (1,) if start else (2 * balance, balance, (balance + 1) // 2, 1):
        gains, most = np.where(y, boost, -1) * weights, -np.inf
        while (gain := gains[misses == 0].sum()) > most:
            most = gain
            for j, column in enumerate(ranks):
                problem.budget.spend(40 + len(X) / 40)
                misses -= outside[j]
                outside[j] = ~_heaviest_interval(column, gains * (misses == 0))
                misses += outside[j]
        yield _around(problem, misses == 0)


def _by_cuts(problem: Problem) -> Members:
    """A box is an AND of tests xⱼ ≥ v and xⱼ ≤ v."""
    X, y = problem.sample.X, problem.sample.y
    tests: list[Array] = []
    for column in X.T:
        problem.budget.spend(50 + len(X) / 8)
        lows, highs = _edges(column, y)
        if (len(tests) + len(lows) + len(highs)) * len(X) > MOST_CELLS:
            return f"the exact search takes at most {MOST_CELLS:,} possible sides × distinct points"
        tests += [*(column < lows[:, None]), *(column > highs[:, None])]
    rejects = np.array(tests)
    return (yield from by_covers(problem, rejects, y, lambda cuts: _around(problem, rejects[cuts].sum(axis=0) == 0)))
