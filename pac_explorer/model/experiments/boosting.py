"""What happens from round to round of a boosting learner."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.concepts.vote import TIE, Vote, says
from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt
from pac_explorer.model.experiments.oracle import ExampleOracle

_MOST_MEASURED = 60


@dataclass(frozen=True)
class BoostingRound:
    """One round of boosting: the stump that was chosen, its weighted error, and its vote α."""

    stump: Concept
    error: float
    alpha: float  # infinite for a stump without error
    training_errors: int  # of the vote so far


Rounds = tuple[BoostingRound, ...]


def rounds_of(attempt: Attempt) -> Rounds:
    given, rounds = replace(attempt.learner_input()[0], budget=Budget()), []
    total, votes = np.zeros(given.sample.m), 0.0
    for step in attempt.spec.learner.run(given):
        if (done := step.boost) and done.stump:
            vote = done.alpha if done.error else 1.0
            total, votes = total + vote * says(done.stump, given.sample.X), votes + vote
            wrong = np.count_nonzero((2 * total - votes >= -TIE * votes) != given.sample.y)
            rounds.append(BoostingRound(done.stump, done.error, done.alpha, int(wrong)))
    return tuple(rounds)


def vote_of(rounds: Rounds) -> Concept:
    return Vote.of((each.stump, each.alpha if each.error else 1.0) for each in rounds)


def product_bounds(rounds: Rounds) -> Array:
    """On the training error after each round."""
    return np.cumprod([2 * math.sqrt(each.error * (1 - each.error)) for each in rounds])


def margins(rounds: Rounds, sample: Sample) -> Array:
    scores = vote_of(rounds).scores(sample.X)
    return np.zeros(sample.m) if scores is None else scores[1] * np.where(sample.y, 1, -1)


def true_errors(oracle: ExampleOracle, rounds: Rounds) -> Iterator[dict[int, Measure]]:
    """By the number of rounds: each of the first, and then more and more sparsely."""
    counts = {*range(1, min(len(rounds), 20) + 1), *np.geomspace(1, len(rounds), _MOST_MEASURED).round().astype(int)}
    found = {}
    for count in sorted(counts):
        heartbeat()
        found[int(count)] = oracle.target_error(vote_of(rounds[:count])).with_noise(oracle.noise)
        yield dict(found)
