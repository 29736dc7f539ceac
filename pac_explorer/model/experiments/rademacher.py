"""Rademacher complexity: 1 − 2 × the mean least training error, when coins give the labels."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import output_of
from pac_explorer.model.experiments.growth import ALWAYS_COUNTED, Growth, Points
from pac_explorer.model.experiments.learner_spec import LearnerSpec

_MOST_POINTS_TABULATED, _MOST_STATE_STEPS = 22, 3_000_000
_WORK_ON_A_FLIP = 400_000


def exact_rademacher(points: Points, spec: LearnerSpec, counted: Growth) -> float | None:
    """Over all 2ᵐ ways for the coins to fall, where that can be done."""
    X, runs = points.X, spec.concept_class.capacity_on(points.bits).runs
    if not len(X) or counted.shattered:
        return float(len(X) > 0)
    if runs:
        errors = _along_the_line(X[:, 0], runs(min(spec.k, len(X))))
    elif counted.masks is not None and len(X) <= _MOST_POINTS_TABULATED:
        errors = _mean_distance(counted.masks, len(X))
    else:
        return None
    return None if errors is None else 1 - 2 * errors / len(X)


def _mean_distance(masks: set[int], m: int) -> float:
    """From each way for the coins to fall to the nearest labelling, one point at a time."""
    distances = np.full(2**m, m, np.int8)
    distances[list(masks)] = 0
    for point in range(m):
        heartbeat()
        pairs = distances.reshape(-1, 2, 2**point)
        np.minimum(pairs, pairs[:, ::-1] + 1, out=pairs)
    return float(distances.mean())


def _along_the_line(x: Array, runs: tuple[bool, ...]) -> float | None:
    """Go from left to right with the chance of each state: the errors of ending in each run, above the least."""
    states, mean, steps = {(0,) * len(runs): 1.0}, 0.0, 0
    for count in np.unique(x, return_counts=True)[1].tolist():
        heartbeat()
        if (steps := steps + len(states) * len(runs) * (count + 1)) > _MOST_STATE_STEPS and len(x) > ALWAYS_COUNTED:
            return None
        following: defaultdict[tuple[int, ...], float] = defaultdict(float)
        for heads in range(count + 1):
            costs, share = [count - heads if label else heads for label in runs], math.comb(count, heads) / 2**count
            for state, chance in states.items():
                errors = list(itertools.accumulate(map(int.__add__, state, costs), min))
                mean += chance * share * errors[-1]
                following[tuple(each - errors[-1] for each in errors)] += chance * share
        states = following
    return mean


def coin_labels(m: int, flip: int, seed: int = 0) -> Array:
    return np.asarray(Dice(seed, Purpose.COINS, range(flip, flip + 1), range(m)).uniform(range(1))[0, 0] < 0.5)


@dataclass(frozen=True, eq=False)
class CoinFits:
    """How well a class fits labels that coins gave, flip by flip. It estimates the Rademacher complexity."""

    errors: Array  # the least training error found, for each flip
    proved: bool  # else the errors may be too high, and the complexity too low

    @property
    def complexity(self) -> float:
        return float(1 - 2 * self.errors.mean())

    @property
    def margin(self) -> float:
        """Two standard errors."""
        return float(4 * self.errors.std(ddof=1) / math.sqrt(len(self.errors))) if len(self.errors) > 1 else 1.0


def coin_fits(points: Points, spec: LearnerSpec, flips: int) -> Iterator[CoinFits]:
    lenient, errors, proved = spec.deciding().always_answering(), np.zeros(flips), True
    assert lenient
    for flip in range(flips):
        heartbeat(flip / flips)
        sample = points.labelled(coin_labels(len(points.X), flip))
        output = output_of(lenient.learner, LearnerInput(sample, spec.k, Budget(search_work=_WORK_ON_A_FLIP)))
        assert output.hypothesis
        errors[flip], proved = (
            np.mean(output.hypothesis.predict(sample.X) != sample.y),
            proved and bool(output.optimal),
        )
        yield CoinFits(errors[: flip + 1], proved)
