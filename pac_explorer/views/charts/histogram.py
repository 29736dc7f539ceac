"""Trials boiled down to what their chart needs, so that a million of them cost the window nothing."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import Experiment, Tally, tallies

_BARS = 40
_SECONDS_BETWEEN = 0.12


@dataclass(frozen=True, eq=False)
class Histogram:
    """One learner's trials in bars. Bar i holds the scores in (i·width, (i + 1)·width]; the first holds 0 too."""

    spec: LearnerSpec
    event: Event
    estimated_best: bool
    count: int
    failures: int
    interval: tuple[float, float]
    mean_error: float | None
    width: float
    passed: Array
    failed: Array
    unsure: Array
    runs: Array  # one run in each bar, a failed one if there is any; −1 in an empty bar
    unanswered: int
    first_unanswered: int
    worst: int

    @property
    def heights(self) -> Array:
        return np.asarray(self.passed + self.failed + self.unsure)


def histograms(experiment: Experiment, count: int, rivals: tuple[LearnerSpec, ...]) -> Iterator[tuple[Histogram, ...]]:
    due = 0.0
    for latest in tallies(experiment, count, rivals):
        if time.perf_counter() >= due or latest[0].count == count:
            yield histograms_of(latest)
            due = time.perf_counter() + _SECONDS_BETWEEN


def histograms_of(results: Sequence[Tally]) -> tuple[Histogram, ...]:
    epsilon = results[0].experiment.epsilon
    top = max(1.25 * epsilon, *(float(np.nan_to_num(tally.scores).max()) for tally in results))
    # ε is the edge of a bar.
    share = _BARS * epsilon / top
    width = epsilon / math.floor(share) if share >= 1 else top / _BARS
    return tuple(_histogram(tally, width, math.ceil(top / width)) for tally in results)


def _histogram(tally: Tally, width: float, size: int) -> Histogram:
    answered = np.flatnonzero(~np.isnan(tally.scores))
    bar = np.clip(np.ceil((tally.scores[answered] - TOLERANCE) / width) - 1, 0, size - 1).astype(np.intp)
    failed, unsure = tally.failed[answered], tally.unsure[answered]
    runs = np.full(size, -1)
    runs[bar[::-1]] = answered[::-1]
    runs[bar[failed][::-1]] = answered[failed][::-1]
    unanswered, best = tally.unanswered, tally.realizability.best
    return Histogram(
        tally.experiment.spec,
        tally.realizability.event,
        estimated_best=best is None or not best.exact,
        count=tally.count,
        failures=tally.failures,
        interval=tally.interval,
        mean_error=tally.mean_error,
        width=width,
        passed=np.bincount(bar[~failed & ~unsure], minlength=size),
        failed=np.bincount(bar[failed & ~unsure], minlength=size),
        unsure=np.bincount(bar[unsure], minlength=size),
        runs=runs,
        unanswered=len(unanswered),
        first_unanswered=int(unanswered[0]) if len(unanswered) else -1,
        worst=tally.worst,
    )
