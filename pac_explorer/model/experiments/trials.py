"""Running a scene many times. Trial t depends on the seed and t alone, so any one can be replayed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.distribution import TOLERANCE, Measure, clopper_pearson, noisy
from pac_explorer.model.core.learner import BitsPath
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.own import LearnerFault, Overdue
from pac_explorer.model.core.randomness import Dice, LearnerSeed, Purpose
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.experiments.fit import Attempt, fit, hypothesis_of
from pac_explorer.model.experiments.judging import class_attempt, with_verdict
from pac_explorer.model.experiments.learner_spec import LearnerSpec, whole_number
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.realizability import Realizability, realizability_of

_DRAWS_PER_BATCH = 30_000  # small enough for the processor's cache
_BATCHES_PER_BLOCK = 12
_CELLS_PER_BATCH = 100_000


@dataclass(frozen=True)
class Experiment:
    """What each trial does: it takes m draws from the oracle, runs the learner, and is held to ε."""

    oracle: ExampleOracle
    spec: LearnerSpec
    m: int
    epsilon: float

    def attempt(self, trial: int) -> Attempt:
        sample = self.oracle.draws(self.m, trial).sample
        return Attempt(sample, self.spec, seconds=None, seed=LearnerSeed(self.oracle.seed, trial))

    @property
    def cells(self) -> int:
        return self.m * self.oracle.n

    @property
    def batched(self) -> bool:
        """Whether the learner's fast path in the plane can serve."""
        planar = all(isinstance(d, Planar) and d.n == 2 for d in (self.oracle.distribution, self.oracle.tested_on))
        return (
            planar
            and self.m > 0
            and bool(self.spec.learner.fast_paths.in_the_plane)
            and self.oracle.target.pieces() is not None
        )

    @property
    def bits_path(self) -> BitsPath | None:
        """The learner's fast path, on a table so small that overhead would take most of the time."""
        build = self.spec.learner.fast_paths.on_bits
        if build is None or not isinstance(self.oracle.distribution, Bits):
            return None
        fast_path = build(self.oracle.n, self.spec.k)
        return fast_path if 0 < fast_path.count * self.m <= 5 * _CELLS_PER_BATCH else None


@dataclass(frozen=True, eq=False)
class Tally:
    """The results of an experiment's trials so far: the error of each, and so the share that failed."""

    experiment: Experiment
    realizability: Realizability
    target_errors: Array  # NaN where a run ended without a hypothesis
    unsure: Array  # True where the error is an estimate whose interval holds ε

    @property
    def count(self) -> int:
        return len(self.target_errors)

    @property
    def true_errors(self) -> Array:
        return noisy(self.target_errors, self.realizability.noise)

    @cached_property
    def scores(self) -> Array:
        return self.realizability.score(self.target_errors)

    @cached_property
    def failed(self) -> Array:
        return ~(self.scores <= self.experiment.epsilon + TOLERANCE)

    @property
    def failures(self) -> int:
        return int(self.failed.sum())

    @property
    def failure_rate(self) -> float:
        return self.failures / self.count

    @property
    def interval(self) -> tuple[float, float]:
        return clopper_pearson(self.failures, self.count)

    @property
    def unanswered(self) -> Array:
        return np.flatnonzero(np.isnan(self.target_errors))

    @property
    def mean_error(self) -> float | None:
        """The mean true error of the runs that have a hypothesis."""
        if len(self.unanswered) == self.count:
            return None
        return float(np.nanmean(self.true_errors))

    @property
    def worst(self) -> int:
        return int(np.nan_to_num(self.scores, nan=-1).argmax())


def run_block(experiment: Experiment, realizability: Realizability, trials: range) -> tuple[Array, Array]:
    """The error against clean labels of each trial, and whether it is too close to call."""
    errors, unsure = np.full(len(trials), np.nan), np.zeros(len(trials), bool)
    if experiment.batched:
        errors, left = _run_batched(experiment, trials)
        measured = _one_by_one(experiment, trials, np.flatnonzero(left).tolist())
    elif fast_path := experiment.bits_path:
        measured = _on_bits(experiment, trials, fast_path)
    else:
        measured = _one_by_one(experiment, trials, range(len(trials)))
    for index, error in measured:
        errors[index] = error.value
        if error.interval:
            low, high = realizability.score(np.array(error.interval))
            unsure[index] = low <= experiment.epsilon < high
    return errors, unsure


def _one_by_one(experiment: Experiment, trials: range, indices: Sequence[int]) -> Iterator[tuple[int, Measure]]:
    for index in indices:
        heartbeat()
        attempt = experiment.attempt(trials[index])
        try:
            h = hypothesis_of(attempt)
            if h is not None:
                yield index, experiment.oracle.target_error(h)
        except LearnerFault as fault:
            if isinstance(fault, Overdue):
                fault = with_verdict(fault, fit(class_attempt(attempt)), experiment.spec)
            raise LearnerFault(
                f"In trial {trials[index] + 1:,}, with {counted(experiment.m, 'example')}: {fault}"
            ) from fault


def _batches(oracle: ExampleOracle, m: int, trials: range, size: int) -> Iterator[tuple[int, Array, Array]]:
    """Where each batch starts among the trials, its points (trials × n × m) and its labels (trials × m)."""
    for start in range(0, len(trials), size):
        heartbeat()
        dice = Dice(oracle.seed, Purpose.TRAINING, trials[start : start + size], range(m))
        X = oracle.distribution.draw(dice)
        y = oracle.target.predict(X.transpose(1, 0, 2).reshape(oracle.n, -1).T).reshape(-1, m)
        yield start, X, (y ^ oracle.flips(replace(dice, purpose=Purpose.NOISE)) if oracle.noise else y)


def _on_bits(experiment: Experiment, trials: range, fast_path: BitsPath) -> Iterator[tuple[int, Measure]]:
    oracle, m = experiment.oracle, experiment.m
    known: dict[bytes, Measure] = {}  # most runs end in one of a few hypotheses
    size = max(1, _CELLS_PER_BATCH // max(oracle.n * m, fast_path.count))
    for start, X, y in _batches(oracle, m, trials, size):
        kept, fits = fast_path.fit_many(X, y)
        for index in np.flatnonzero(fits).tolist():
            if (key := kept[index].tobytes()) not in known:
                heartbeat()
                known[key] = oracle.target_error(fast_path.concept(kept[index]))
            yield start + index, known[key]


def _run_batched(experiment: Experiment, trials: range) -> tuple[Array, Array]:
    oracle, spec, m = experiment.oracle, experiment.spec, experiment.m
    tested = oracle.tested_on
    assert isinstance(tested, Planar)
    separable = not oracle.noise and spec.concept_class.is_member(oracle.target, spec.k)
    fast_path, frame, size = spec.learner.fast_paths.in_the_plane, tested.frame, max(1, _DRAWS_PER_BATCH // m)
    assert fast_path
    fits = [fast_path(X, y, frame, separable) for _, X, y in _batches(oracle, m, trials, size)]
    corners = max(polygons.shape[1] for polygons, _ in fits)
    padded = np.concatenate([p[:, np.minimum(np.arange(corners), p.shape[1] - 1)] for p, _ in fits])
    sure = np.concatenate([sure for _, sure in fits])
    return np.where(sure, np.clip(tested.errors(padded, oracle.target), 0, 1), np.nan), ~sure


def blocks(experiment: Experiment, count: int) -> list[range]:
    """Stretches of trials that each take a moment."""
    size = 5 if experiment.spec.own else 25
    if experiment.batched:
        size = min(2_000, _BATCHES_PER_BLOCK * max(1, _DRAWS_PER_BATCH // experiment.m))
    elif (fast_path := experiment.bits_path) and fast_path.count <= 2 * experiment.oracle.n:
        size = 250
    return [range(start, min(start + size, count)) for start in range(0, count, size)]


class Counter:
    """Collects blocks of trials, in order."""

    def __init__(self, experiment: Experiment, count: int, realizability: Realizability | None = None) -> None:
        whole_number(count, "The number of trials", 1, limits.TRIALS)
        limits.require_sample_size(experiment.m, experiment.oracle.n, experiment.oracle.bits)
        experiment.spec.require_domain(experiment.oracle.bits, experiment.oracle.n)
        self.experiment, self.realizability = (
            experiment,
            realizability or realizability_of(experiment.oracle, experiment.spec),
        )
        self._errors, self._unsure = np.empty(count), np.empty(count, bool)

    def add(self, block: range, results: tuple[Array, Array]) -> Tally:
        self._errors[block.start : block.stop], self._unsure[block.start : block.stop] = results
        return Tally(self.experiment, self.realizability, self._errors[: block.stop], self._unsure[: block.stop])

    def run(self, block: range) -> Tally:
        return self.add(block, run_block(self.experiment, self.realizability, block))


def tallies(experiment: Experiment, count: int, rivals: Sequence[LearnerSpec] = ()) -> Iterator[tuple[Tally, ...]]:
    """The growing tally, then that of each rival on the same draws and by the same measure."""
    own = Counter(experiment, count)
    counters = [own, *(Counter(replace(experiment, spec=rival), count, own.realizability) for rival in rivals)]
    for block in max((blocks(counter.experiment, count) for counter in counters), key=len):
        yield tuple(counter.run(block) for counter in counters)


def tally(experiment: Experiment, count: int) -> Tally:
    counter = Counter(experiment, count)
    for block in blocks(experiment, count):
        heartbeat(block.start / count)
        result = counter.run(block)
    return result
