"""The failure rate against m, and the m that really suffices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.distribution import clopper_pearson
from pac_explorer.model.experiments.realizability import realizability_of
from pac_explorer.model.experiments.trials import Experiment, Tally, tallies, tally

MOST_DRAWS = 16_384
LEAST_TRIALS_TO_SETTLE = 1_000  # fewer are a quick look
_CHANCE_OF_MISJUDGING = 1e-5


@dataclass(frozen=True)
class Rate:
    """The share of some runs with m draws each that failed, with its 95% interval."""

    m: int
    value: float
    interval: tuple[float, float]
    runs: int

    @staticmethod
    def of(result: Tally) -> "Rate":
        return Rate(result.experiment.m, result.failure_rate, result.interval, result.count)

    @property
    def sure_interval(self) -> tuple[float, float]:
        return clopper_pearson(round(self.value * self.runs), self.runs, _CHANCE_OF_MISJUDGING)

    def side_of(self, delta: float) -> int:
        """1 if the true rate is surely above δ, −1 if it is surely below, and 0 if these runs cannot tell."""
        low, high = self.sure_interval
        return 1 if low > delta else -1 if high < delta else 0


@lru_cache(maxsize=64)
def _settled_rate(experiment: Experiment, delta: float) -> Rate:
    """From as many runs as it takes to tell the rate from δ, up to a few seconds' worth."""
    quick = experiment.batched or experiment.bits_path
    most = max(10_000, min(400_000, 60_000_000 // (experiment.m * experiment.oracle.n))) if quick else 10_000
    due = LEAST_TRIALS_TO_SETTLE
    for (result,) in tallies(experiment, most):
        if result.count >= due:
            due *= 2
            if Rate.of(result).side_of(delta):
                break
    return Rate.of(result)


@dataclass(frozen=True)
class Judgement:
    """Whether m is the least number of draws at which at most δ of the runs fail."""

    rate: Rate
    verdict: Literal["too few", "too many", "least"]
    close: bool = False  # a neighbour of m cannot be ruled out


def judge(experiment: Experiment, delta: float) -> Judgement:
    """The sweep and the homework both ask this, and it ignores the seed, so they always agree."""
    experiment = replace(experiment, oracle=replace(experiment.oracle, seed=0))
    rate = _settled_rate(experiment, delta)
    if rate.side_of(delta) > 0:
        return Judgement(rate, "too few")
    fewer = _settled_rate(replace(experiment, m=experiment.m - 1), delta) if experiment.m > 1 else None
    if fewer and fewer.side_of(delta) < 0:
        return Judgement(rate, "too many")
    return Judgement(rate, "least", not all(each.side_of(delta) for each in (rate, fewer) if each))


@dataclass(frozen=True)
class Sweep:
    """The failure rates at the values of m tried so far, in the search for the least m that suffices."""

    trials: int
    event: Event
    rates: tuple[Rate, ...]
    suffices: int | None = None  # where the observed rate crosses δ
    finished: bool = False
    judgement: Judgement | None = None  # of that m, once more runs have settled it


def sweeps(experiment: Experiment, delta: float, trials: int) -> Iterator[Sweep]:
    """Double m until few enough runs fail, bisect, then fill in the curve and settle the crossing."""
    oracle = experiment.oracle
    event = realizability_of(oracle, experiment.spec).event
    most = min(MOST_DRAWS, limits.most_examples(oracle.n, oracle.bits))
    rates: dict[int, Rate] = {}

    def measure(m: int, suffices: int | None = None) -> Sweep:
        if m not in rates:
            rates[m] = Rate.of(tally(replace(experiment, m=m), trials))
        return Sweep(trials, event, tuple(rates[size] for size in sorted(rates)), suffices)

    too_few, enough = 0, 1
    while True:
        sweep = measure(enough)
        yield sweep
        if rates[enough].value <= delta:
            break
        if 2 * enough > most:
            yield replace(sweep, finished=True)
            return
        too_few, enough = enough, 2 * enough
    while enough - too_few > max(1, enough // 200):
        middle = (too_few + enough) // 2
        yield measure(middle)
        if rates[middle].value <= delta:
            enough = middle
        else:
            too_few = middle
    for tenths in (3, 6, 8, 12, 15, 20):
        yield measure(min(most, max(1, enough * tenths // 10)), enough)
    if trials < LEAST_TRIALS_TO_SETTLE:
        yield replace(measure(enough, enough), finished=True)
        return
    m, judgement = _settled(experiment, delta, enough, most)
    suffices = m if judgement else None
    yield replace(measure(m, suffices), finished=True, judgement=judgement)


def _settled(experiment: Experiment, delta: float, estimate: int, most: int) -> tuple[int, Judgement | None]:
    """The least m that suffices, with its judgement; or, if none is found, the last m that was too few.

    It strides away from the estimate until the answer is passed, and then bisects.
    """
    m, too_few, too_many = estimate, 0, most + 1
    stride = max(1, estimate // 30)
    while True:
        found = judge(replace(experiment, m=m), delta)
        if found.verdict == "least":
            return _at_the_crossing(experiment, delta, found, most)
        if found.verdict == "too few":
            too_few, ahead = m, m + stride
        else:
            too_many, ahead = m, m - stride
        if too_many - too_few <= 1:
            return too_few, None
        m = ahead if too_few < ahead < too_many else (too_few + too_many) // 2
        stride *= 2


def _at_the_crossing(experiment: Experiment, delta: float, found: Judgement, most: int) -> tuple[int, Judgement]:
    """If several values of m cannot be ruled out, the best guess is where the measured rate falls to δ."""
    stride = max(1, found.rate.m // 30)
    while found.close and found.rate.value > delta and found.rate.m + stride <= most:
        larger = judge(replace(experiment, m=found.rate.m + stride), delta)
        if larger.verdict != "least":
            break
        found = larger
    while found.close and found.rate.value <= delta and found.rate.m > stride:
        smaller = judge(replace(experiment, m=found.rate.m - stride), delta)
        if smaller.verdict != "least" or smaller.rate.value > delta:
            break
        found = smaller
    return found.rate.m, found
