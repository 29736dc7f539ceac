"""A class's own online learners on the same examples, as the number of variables grows."""

from collections.abc import Iterator

import numpy as np

from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Sample, default_names
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import Match, play

SIZES = (10, 25, 50, 100, 250, 500, 750, 1_000)
ROUNDS_FOR_A_VARIABLE = 4


def sparse_examples(n: int, r: int, seed: int) -> Sample:
    """The OR of the first r variables labels them. It is true of half; each other variable is 1 with chance 1/n."""
    chances = np.append(np.full(r, 1 - 0.5 ** (1 / r)), np.full(n - r, 1 / n))
    X = chances > Dice(seed, Purpose.TRAINING, range(1), range(ROUNDS_FOR_A_VARIABLE * n)).uniform(range(n))[0].T
    return Sample(np.ascontiguousarray(X), X[:, :r].any(axis=1), default_names(n, True))


def race(spec: LearnerSpec, r: int, seed: int) -> Iterator[dict[int, list[int]]]:
    """By n, the mistakes of each learner."""
    found = {}
    for n in SIZES:
        sample = sparse_examples(n, r, seed)
        found[n] = [len(play(Match(sample, spec, each.id)).mistakes) for each in spec.concept_class.online]
        yield dict(found)
