"""The numerical core of the half-space learners: nearest points of two hulls, and checked conclusions."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.learner import LearnerOutput
from pac_explorer.model.core.polygons import ROUNDING, centred
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.exact_separation import exact_scores, separate_exactly

TOO_CLOSE = "The two hulls are apart, but by less than floating-point numbers can express."


def nearest_in_hull(points: Array, budget: Budget) -> Array:
    """Weights, summing to 1, of the point of the hull that is nearest to the origin."""
    from scipy.optimize import nnls

    budget.afford(points.size * min(points.shape) / 300)
    system = np.ones((points.shape[1] + 1, len(points)))
    system[:-1] = points.T
    goal = np.zeros(len(system))
    goal[-1] = 1
    weights: Array = nnls(system, goal, maxiter=50 * sum(system.shape))[0]
    return weights / float(weights.sum())


@dataclass(frozen=True, eq=False)
class SearchRound:
    """One round of the search for a separator: the best `w` for its support, or None if the hulls seem to meet."""

    support: Array
    w: Array | None
    intruders: Array


def nearest_points(Z: Array, sample: Sample, budget: Budget) -> Iterator[SearchRound]:
    """The nearest points of two hulls are the point of their difference that is nearest to the origin.

    So keep a few (positive, negative) pairs, and add those that lie worst for the current direction.
    """
    positives, negatives = sample.positives, sample.negatives
    pairs = np.array([[positives[0], negatives[0]]])
    tried: set[bytes] = set()
    while True:
        budget.spend(100 + Z.size / 500)
        gaps = Z[pairs[:, 0]] - Z[pairs[:, 1]]
        weights = nearest_in_hull(gaps, budget)
        pairs, gaps, nearest = pairs[weights > 0], gaps[weights > 0], weights @ gaps
        support = np.array(sorted(set(pairs.ravel().tolist())))
        if len(pairs) > sample.n or np.abs(nearest).max() < 8 * ROUNDING:
            yield SearchRound(support, None, support[:0])
            return
        # Solving for w directly keeps its direction right where `nearest` is mostly rounding.
        w = np.linalg.lstsq(gaps, np.ones(len(gaps)))[0]
        scores = Z @ w
        batch = 1 if sample.n <= 3 else sample.n
        low, high = positives[least(scores[positives], batch)], negatives[least(-scores[negatives], batch)]
        worst = np.array(
            [low, high] if len(low) == len(high) == batch else [np.resize(low, batch), np.resize(high, batch)]
        ).T
        worst = worst[scores[worst[:, 0]] - scores[worst[:, 1]] < 1 - 1e-11]
        if pairs.tobytes() in tried:  # rounding has taken over
            worst = worst[:0]
        tried.add(pairs.tobytes())
        yield SearchRound(
            support, w, np.array(sorted(set(worst.ravel().tolist()).difference(support.tolist())), np.intp)
        )
        if not len(worst):
            return
        pairs = np.concatenate([pairs, worst])


def least(values: Array, count: int) -> Array:
    """The places of the lowest values, lowest first. Ties go by place, since argpartition's depend on the processor."""
    if count == 1:
        return np.array([values.argmin()])
    last = min(count, len(values)) - 1
    few = np.flatnonzero(values <= np.partition(values, last)[last])
    return few[np.argsort(values[few], kind="stable")[:count]]


def halfway(sample: Sample, direction: Array) -> HalfSpace | None:
    """The plane with this normal midway between the lowest positive and the highest negative."""
    if not np.isfinite(direction).all() or not direction.any():
        return None
    w = direction / np.abs(direction).max()
    w /= np.linalg.norm(w)
    scores = sample.X @ w
    return HalfSpace.of(w, (scores[sample.positives].min() + scores[sample.negatives].max()) / 2)


def fitting(sample: Sample, direction: Array) -> HalfSpace | None:
    """`halfway`, if it labels every example correctly; without weights that are only rounding, if it can."""
    tidy = np.where(np.abs(direction) < 1e-13 * np.abs(direction).max(), 0.0, direction)
    for w in (direction,) if np.array_equal(tidy, direction) else (tidy, direction):
        h = halfway(sample, w)
        if h is not None and np.array_equal(h.predict(sample.X), sample.y):
            return h
    return None


def settle(sample: Sample, suspects: Array, budget: Budget) -> LearnerOutput:
    """Decide a case that floats could not show to be separable, starting from rows whose hulls seem to meet."""
    if (witness := clear_meeting(sample.take(suspects), budget)) is not None:
        return LearnerOutput(witness=suspects[witness], irreducible=True)
    # A wide column can hide the gap in a narrow one, so look again with every column on its own scale.
    Z, scale = centred(sample.X, per_column=True)
    if scale.max() > 10 * scale.min():
        *_, found = nearest_points(Z, sample, budget)
        if found.w is not None and (h := fitting(sample, found.w * (scale.min() / scale))):
            return LearnerOutput(h)
        suspects = found.support
        if (witness := clear_meeting(sample.take(suspects), budget)) is not None:
            return LearnerOutput(witness=suspects[witness], irreducible=True)

    budget = budget.for_search()
    # The few rows that floats blame are quick to check, and usually enough.
    rows = suspects[np.flatnonzero(nearest_in_hull(_signed(Z[suspects], sample.y[suspects]), budget))]
    while True:
        answer = separate_exactly(sample.X[rows], sample.y[rows], budget)
        if answer.meeting is not None:
            return LearnerOutput(witness=rows[answer.meeting], irreducible=True)
        assert answer.normal is not None and answer.whole_normal is not None
        if h := fitting(sample, answer.normal):
            return LearnerOutput(h)
        budget.spend(100 + Z.size / 50)
        worst = np.setdiff1d(_out_of_order(Z @ (answer.normal * scale), sample), rows)
        if not len(worst):
            worst = _out_of_order(exact_scores(sample.X, answer.whole_normal, budget), sample)
        if not len(np.setdiff1d(worst, rows)):
            return LearnerOutput(remark=lambda w: TOO_CLOSE)
        rows = np.union1d(np.union1d(rows, suspects), worst)


def _out_of_order(scores: Array, sample: Sample) -> Array:
    """The lowest positives and the highest negatives, as far as they overlap."""
    count = sample.n // 2 + 1
    low = sample.positives[least(scores[sample.positives], count)]
    high = sample.negatives[least(-scores[sample.negatives], count)]
    return np.concatenate([low[scores[low] <= scores[high[0]]], high[scores[high] >= scores[low[0]]]])


def _signed(Z: Array, y: Array) -> Array:
    """The hulls meet exactly when the origin lies in the hull of these points."""
    signed: Array = np.column_stack([Z, np.ones(len(Z))]) * np.where(y, 1.0, -1.0)[:, None]
    return signed


def clear_meeting(sample: Sample, budget: Budget) -> Array | None:
    """n + 2 rows whose hulls overlap by more than any rounding could undo."""
    if sample.m < sample.n + 2:
        return None
    Z, scale = centred(sample.X, per_column=True)
    signed = _signed(Z, sample.y)
    rows = np.flatnonzero(nearest_in_hull(signed, budget))
    if len(rows) != sample.n + 2:
        return None
    system = np.vstack([signed[rows].T, np.ones(len(rows))])
    smallest = np.linalg.svd(system, compute_uv=False)[-1]
    wobble = 16 * len(rows) * ROUNDING * (1 + (np.abs(sample.X).max(axis=0) / scale).max())
    if smallest <= wobble:
        return None
    weights = np.linalg.solve(system, np.eye(len(rows))[-1])
    return rows if weights.min() > wobble / smallest else None
