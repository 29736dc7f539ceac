"""The fewest errors among half-spaces: a good guess first, then the exact search that suits the dimension."""

from collections.abc import Iterator
from random import Random

import numpy as np

from pac_explorer.model.classes.half_space.turning_lines import by_turning_lines
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import centred
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.problem import Members, Problem

_QUICKLY_SWEPT = 1_200


def best_half_space(problem: Problem) -> Members:
    sample = problem.sample
    yield Constant(bool(problem.gains.sum() > 0))
    if sample.n == 1:
        yield from _thresholds(problem)
        return None
    guessed = guesses(problem.thinned(min(50_000, 500_000 // sample.n)))
    if guess_first := sample.n > 2 or sample.m > _QUICKLY_SWEPT:
        yield from guessed
    doubt = yield from (by_turning_lines if sample.planar else by_hitting_sets)(problem)
    if doubt and not guess_first:
        yield from guessed
    return doubt


def _thresholds(problem: Problem) -> Iterator[Concept]:
    order = np.argsort(problem.sample.X[:, 0], kind="stable")
    values, gains = problem.sample.X[order, 0], problem.gains[order]
    for sign in (1, -1):
        # The best x > b: every row past the one at b is +.
        last_negative = int(gains[::sign].cumsum().argmin())
        yield HalfSpace((float(sign),), float(sign * values[::sign][last_negative]) + 0.0)


def guesses(problem: Problem) -> Iterator[Concept]:
    """Fit a smooth loss, sharpen it toward the count of errors, and end with exact steps along single lines."""
    sample = problem.sample
    Z, scale = centred(sample.X, per_column=True)
    middle, spread = np.median(Z, axis=0), Z.std(axis=0)
    spread[spread == 0] = 1
    signed = np.column_stack([(Z - middle) / spread, np.ones(sample.m)]) * np.where(sample.y, 1.0, -1.0)[:, None]

    def concept(v: Array) -> Concept:
        return _half_space(sample, v[:-1] / spread / (scale / scale.min()), signed @ v)

    v = best = np.zeros(sample.n + 1)
    for sharpness in (0, 1, 1.5, 2, 3, 4, 6, 9, 14):
        v = _descend(problem, signed, v, sharpness)
        if _cost(problem, signed @ v) < _cost(problem, signed @ best):
            best = v
            yield concept(best)
    for v in _walk(problem, signed, best):
        yield concept(v)


def _cost(problem: Problem, margins: Array) -> int:
    return int(problem.weights[margins <= 0].sum())


def _half_space(sample: Sample, w: Array, margins: Array) -> Concept:
    """The half-space with normal w that says + where the margins do."""
    accepted = (margins > 0) == sample.y
    if accepted.all() or not accepted.any() or not w.any():
        return Constant(bool(accepted[0]))
    w = w / np.abs(w).max()
    w /= np.linalg.norm(w)
    scores = sample.X @ w
    return HalfSpace.of(w, (scores[accepted].min() + scores[~accepted].max()) / 2)


def _descend(problem: Problem, signed: Array, v: Array, sharpness: float) -> Array:
    """Newton steps on the logistic loss. With a sharpness, rows far on the wrong side count for ever less."""
    ridge = np.eye(len(v)) * 0.05 / (1 + sharpness) ** 2
    for _ in range(5):
        problem.budget.spend(80 + len(signed) / 20 + signed.size * (1 / 200 + len(v) / 10_000) + len(v) ** 3 / 30_000)
        margins = np.clip(signed @ v, -30, 30)
        right = 1 / (1 + np.exp(-margins))
        trust = problem.weights * (right / (right + 0.02 * sharpness) if sharpness else 1)
        curvature = (signed.T * (trust * right * (1 - right))) @ signed + ridge
        step = np.linalg.solve(curvature, (trust * (1 - right)) @ signed - ridge @ v)
        v = v + step / max(1, np.linalg.norm(step) / (1 + np.linalg.norm(v)))
    return v


def _walk(problem: Problem, signed: Array, v: Array) -> Iterator[Array]:
    """Move v to the best place on one seeded line after another, and yield it whenever that gains."""
    random, least = Random(0), _cost(problem, signed @ v)
    for _ in range(min(150 * len(v), 5 * len(signed), 4_000_000 // len(signed))):
        problem.budget.spend(60 + len(signed) / 15 + signed.size / 1_000 + len(v) / 5)
        direction = np.array([random.random() - 0.5 for _ in v])
        margins, rates = signed @ v, signed @ direction
        rates[rates == 0] = 1e-200
        crossings = -margins / rates
        order = np.argsort(crossings, kind="stable")
        best = int((np.sign(rates) * problem.weights)[order].cumsum()[:-1].argmax()) if len(order) > 1 else 0
        moved = v + direction * crossings[order[best : best + 2]].mean()
        if (cost := _cost(problem, signed @ moved)) <= least and 0 < np.abs(moved).max() < 1e100:
            v = moved / np.abs(moved).max()
            if cost < least:
                least = cost
                yield v
