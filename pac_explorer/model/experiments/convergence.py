"""Training against true error, for every hypothesis of a class or for many that are fixed beforehand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Measure, noisy
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.realizability import listing_of, true_errors

MANY = 300


@dataclass(frozen=True, eq=False)
class Gaps:
    """The training error and the true error of each of many hypotheses, on one sample."""

    training: Array
    true: Array  # against the noisy labels, as the training errors are
    whole_class: bool
    exact: bool
    picked: Concept  # the first with the least training error

    @property
    def pick(self) -> int:
        return int(self.training.argmin())


@lru_cache(maxsize=4)
def _many(oracle: ExampleOracle, class_spec: LearnerSpec) -> dict[Concept, Measure]:
    random, found = Random(0), dict[Concept, Measure]()
    for index in range(MANY):
        heartbeat(index / MANY)
        h = class_spec.concept_class.random_member(oracle.n, class_spec.k, random, oracle.bits)
        found[h] = oracle.target_error(h)
    return found


def gaps(oracle: ExampleOracle, spec: LearnerSpec, sample: Sample) -> Gaps:
    concept: Callable[[int], Concept]
    listing = listing_of(spec, oracle.n, oracle.bits)
    if listing:
        (true, exact), concept = true_errors(listing, oracle), listing.concept
        wrong = 1.0 * listing.mistakes(sample)
    else:
        many = _many(oracle.as_trained(), spec.of_output_class())
        true, concept = np.array([error.value for error in many.values()]), list(many).__getitem__
        wrong, exact = np.zeros(len(many)), all(error.exact for error in many.values())
        for index, h in enumerate(many):
            heartbeat()
            wrong[index] = np.count_nonzero(h.predict(sample.X) != sample.y)
    return Gaps(wrong / sample.m, noisy(true, oracle.noise), bool(listing), exact, concept(int(wrong.argmin())))
