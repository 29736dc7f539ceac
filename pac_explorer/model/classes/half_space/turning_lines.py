"""The fewest errors among half-planes, exactly.

A best line can be tilted off every pair of points, and then slid until it meets a point of a chosen label. So it is
enough to turn a line about each such point. Floats bound what each pivot can give; integers settle the best ones.
"""

import numpy as np

from pac_explorer.model.core.polygons import ROUNDING, centred
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.exact_separation import as_integers
from pac_explorer.model.solvers.problem import TOO_CLOSE, Members, Problem

MOST_SWEPT = 150_000_000  # pivots × points
_QUICKLY_SWEPT = 1_200
_DIRECTIONS, _STRIPS = 720, 2_048
_BLOCK_CELLS = 40_000
_MOST_FAILURES = 10  # best sides that no line with floating-point weights can cut off


def by_turning_lines(problem: Problem) -> Members:
    """Both constants must have been tried. Each pivot sees the points in order of height, then of x."""
    order = np.lexsort(problem.sample.X.T)
    sample = problem.sample.take(order)
    label = len(sample.positives) <= len(sample.negatives)  # the rarer one gives fewer pivots
    gains = problem.gains[order] * (1 if label else -1)
    pivots, all_missed = np.flatnonzero(gains > 0), gains[gains > 0].sum()
    if sample.m > _QUICKLY_SWEPT and len(pivots):
        pivots = pivots[all_missed - _rough_gain(problem, sample.X, gains, pivots) < problem.to_beat]
    if not len(pivots):
        return None
    if len(pivots) * sample.m > MOST_SWEPT:
        return f"the exact sweep takes at most {MOST_SWEPT:,} pairs of points"
    problem.budget.spend(100 + 6 * sample.m)
    x, y = (as_integers(column)[0] for column in sample.X.T)
    rough_x, rough_y = ((column / (np.abs(column).max() or 1)).astype(float) for column in (x, y))

    bounds = np.empty(len(pivots))
    for start in range(0, len(pivots), step := max(1, _BLOCK_CELLS // sample.m)):
        block = pivots[start : start + step]
        problem.budget.spend(100 + len(block) * sample.m / 16)
        bounds[start : start + step] = all_missed - _most_gain(rough_x, rough_y, gains, block)

    least, too_close = np.inf, 0
    for place in np.argsort(bounds, kind="stable"):
        if bounds[place] >= problem.to_beat or too_close == _MOST_FAILURES:
            break
        problem.budget.spend(100 + 1.5 * sample.m)
        side = _best_side(x, y, gains, int(pivots[place]))
        if (cost := all_missed - gains[side].sum()) < problem.to_beat:
            least = min(least, cost)
            if h := problem.decide(sample.take(np.flatnonzero(side == (gains > 0)))).hypothesis:
                yield h
            too_close += problem.to_beat > cost
    return TOO_CLOSE if least < problem.to_beat or too_close == _MOST_FAILURES else None


def _rough_gain(problem: Problem, X: Array, gains: Array, pivots: Array) -> Array:
    """For each pivot, at least the greatest gain of a side of a line through it, found for a fan of directions at once.

    Within a fan, a point's height moves by at most its slack. Each point is given the height that helps most.
    """
    Z, scale = centred(X, per_column=True)
    slack = np.hypot(*Z.T) * np.pi / (2 * _DIRECTIONS) + 64 * ROUNDING * (1 + (np.abs(X).max(axis=0) / scale).max())
    helpful, most, weights = np.sign(gains) * slack, np.full(len(pivots), -np.inf), gains.astype(float)

    def strips(heights: Array) -> Array:
        return np.asarray(np.clip((heights + 1.5) * (_STRIPS / 3), 0, _STRIPS - 1).astype(np.intp))

    for angle in np.arange(_DIRECTIONS) * np.pi / _DIRECTIONS:
        problem.budget.spend(60 + len(X) / 30)
        along = Z @ [np.cos(angle), np.sin(angle)]
        for heights in (along, -along):
            places = strips(heights + helpful)
            # From each strip up: the positives, and the negatives.
            plus, minus = (
                np.bincount(places, part, _STRIPS + 1)[::-1].cumsum()[::-1]
                for part in (np.maximum(weights, 0), np.minimum(weights, 0))
            )
            own, its_slack = heights[pivots], slack[pivots]
            most = np.maximum(most, plus[strips(own - its_slack)] + minus[strips(own + its_slack) + 1])
    return most


def _most_gain(x: Array, y: Array, gains: Array, pivots: Array) -> Array:
    """For each pivot, at least the greatest gain of a side of a line through it, the pivot included."""
    later = np.sign(np.arange(len(x)) - pivots[:, None]).astype(np.int32)
    dx, dy = (x - x[pivots, None]) * later, np.abs(y - y[pivots, None])
    distance = np.maximum(np.abs(dx) + dy, 1e-300)
    distance[np.arange(len(pivots)), pivots] = 1
    angle = -dx / distance  # not the angle itself, but in the same order
    order = np.argsort(angle, axis=1, kind="stable")
    # The later points start on the left. Each point changes sides as the line passes it.
    changes = np.take_along_axis(-later * gains.astype(np.int32), order, axis=1)
    others = gains.sum() - gains[pivots]
    lead = (2 * (gains.sum() - gains.cumsum()[pivots]) - others)[:, None] + 2 * changes.cumsum(axis=1)
    best_lead = np.abs(lead)

    blur = 32 * ROUNDING * (1 + 1 / distance.min(axis=1, keepdims=True))
    unsure = np.diff(np.take_along_axis(angle, order, axis=1), axis=1, prepend=-np.inf) <= blur
    if unsure.any():
        # Points whose order is in doubt may come in the most helpful one.
        first = np.maximum.accumulate(np.where(unsure, 0, np.arange(len(x))), axis=1)
        for sign in (1, -1):
            helpful = 2 * np.maximum(sign * changes, 0)
            total = helpful.cumsum(axis=1)
            before = np.take_along_axis(sign * (lead - 2 * changes) - (total - helpful), first, axis=1)
            best_lead = np.maximum(best_lead, before + total)
    most: Array = gains[pivots] + (others + best_lead.max(axis=1)) // 2
    return most


def _best_side(x: Array, y: Array, gains: Array, pivot: int) -> Array:
    """Marks the best side of a line through the pivot and no other point, the pivot included."""
    later = np.sign(np.arange(len(x)) - pivot)
    dx, dy = (x - x[pivot]) * later.astype(object), np.abs(y - y[pivot])
    distance = np.abs(dx) + dy
    distance[pivot] = 1
    # With this many binary places, different fractions stay different.
    angle = (-dx << 2 * int(distance.max()).bit_length()) // distance
    order = np.array(sorted(range(len(x)), key=angle.tolist().__getitem__))
    stops = np.flatnonzero(np.append(angle[order[1:]] != angle[order[:-1]], True))
    lead = (later * gains).sum() - 2 * (later * gains)[order].cumsum()[stops]
    best = int(np.abs(lead).argmax())
    later[order[: stops[best] + 1]] *= -1
    side: Array = later * (1 if lead[best] > 0 else -1) >= 0
    return side
