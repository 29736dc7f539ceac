"""Choosing k from the data: by validation, or by structural risk minimisation."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.core import bounds
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import Attempt, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle

WAYS = {
    "training": "Training error",
    "validation": "Validation",
    "penalty": "Penalty (SRM)",
    "true": "The best k",
}


@dataclass(frozen=True)
class Selection:
    """The task of choosing a class's k from m draws, with `held_out` further draws for validation."""

    oracle: ExampleOracle
    spec: LearnerSpec  # at k = 1, with a learner that always returns an h
    m: int
    held_out: int
    delta: float

    @staticmethod
    def of(oracle: ExampleOracle, spec: LearnerSpec, m: int, held_out: int, delta: float) -> "Selection":
        lenient = spec.always_answering()
        assert lenient
        return Selection(replace(oracle, test_distribution=None), replace(lenient, k=1), m, held_out, delta)

    @property
    def cells(self) -> int:
        return (self.m + self.held_out) * self.oracle.n

    @property
    def most_k(self) -> int:
        assert self.spec.concept_class.parameter
        return self.spec.concept_class.parameter.most_compared

    def penalty(self, k: int) -> float:
        """With k's share of δ. NaN where no bound is offered."""
        capacity, delta = self.spec.output_class.capacity_on(self.oracle.bits), self.delta / (k * (k + 1))
        dimension, log_size = (
            capacity.dimension_for_bounds(self.oracle.n, k),
            capacity.capped_log_size(self.oracle.n, k),
        )
        if log_size is not None:
            return math.sqrt((float(log_size) - math.log(delta)) / (2 * self.m))
        return bounds.vc_gap(dimension, self.m, delta) if dimension else math.nan


@dataclass(frozen=True, eq=False)
class Errors:
    """The training, validation and true errors of one run's hypotheses, for each k from 1."""

    training: Array
    validation: Array
    true: Array
    penalty: Array  # the training error with its penalty
    exact: bool
    proved: bool  # each training error is the least of its class
    finished: bool

    def choice(self, way: str) -> int | None:
        """A tie goes to the smaller k."""
        values = getattr(self, way)
        return None if np.isnan(values).any() else 1 + int((values <= values.min() + TOLERANCE).argmax())


def errors_by_k(selection: Selection, trial: int) -> Iterator[Errors]:
    oracle = selection.oracle
    sample, held_out = oracle.draws(selection.m, trial).sample, oracle.test_draws(selection.held_out, trial).sample
    rows: list[list[float]] = []
    exact = proved = True

    def so_far(finished: bool) -> Errors:
        training, validation, true, penalty = np.array(rows).T
        return Errors(training, validation, true, training + penalty, exact, proved, finished)

    for k in range(1, selection.most_k + 1):
        heartbeat()
        try:
            output = output_of(
                selection.spec.learner, Attempt(sample, replace(selection.spec, k=k), None).learner_input()[0]
            )
        except InputError:  # too many columns from this k on
            if not rows:
                raise
            break
        if (h := output.hypothesis) is None:
            raise InputError(f"The learner has no hypothesis at k = {k}.")
        true = oracle.target_error(h).with_noise(oracle.noise)
        training, validation = (float(np.mean(h.predict(each.X) != each.y)) for each in (sample, held_out))
        rows.append([training, validation, true.value, selection.penalty(k)])
        exact, proved = exact and true.exact, proved and (bool(output.optimal) or not training)
        yield so_far(False)
    yield so_far(True)


@dataclass(frozen=True, eq=False)
class Contest:
    """The ways of choosing k compared over many runs: the k that each chose, and the true error of that h."""

    ks: dict[str, Array]
    errors: dict[str, Array]
    winning_validation: float  # the mean validation error of what validation picks
    exact: bool


def contests(selection: Selection, runs: int) -> Iterator[Contest]:
    ks, errors = ({way: np.zeros(runs) for way in WAYS} for _ in range(2))
    winning, exact = 0.0, True
    for trial in range(runs):
        *_, found = errors_by_k(selection, trial)
        chosen = {way: k for way in WAYS if (k := found.choice(way))}
        for way, k in chosen.items():
            ks[way][trial], errors[way][trial] = k, found.true[k - 1]
        winning, exact, count = winning + found.validation.min(), exact and found.exact, trial + 1
        yield Contest(
            {w: ks[w][:count] for w in chosen}, {w: errors[w][:count] for w in chosen}, winning / count, exact
        )
