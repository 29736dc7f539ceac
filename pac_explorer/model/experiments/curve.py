"""The learning curve of one run."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.own import LearnerFault
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle

_SIZES = 100


@dataclass(frozen=True, eq=False)
class Curve:
    """A learning curve: one run's training and true errors against m, NaN where the learner had no hypothesis."""

    sizes: Array
    training: Array
    true: Array
    exact: bool


def curves(oracle: ExampleOracle, spec: LearnerSpec, trial: int, span: int) -> Iterator[Curve]:
    """The curve up to `span` draws, as it grows. Small sizes lie closer, since most happens there."""
    sizes = np.unique(np.rint(span * np.linspace(0, 1, _SIZES + 1) ** 1.5).astype(int))
    everything, seed = oracle.draws(span, trial).sample, LearnerSeed(oracle.seed, trial)
    training, true, exact = np.full(len(sizes), np.nan), np.full(len(sizes), np.nan), True
    for index, m in enumerate(sizes):
        heartbeat(index / len(sizes))
        sample = everything.first(m)
        try:
            if (h := hypothesis_of(Attempt(sample, spec, seconds=None, seed=seed))) is not None:
                error = oracle.target_error(h).with_noise(oracle.noise)
                training[index] = np.count_nonzero(h.predict(sample.X) != sample.y) / max(m, 1)
                true[index], exact = error.value, exact and error.exact
        except LearnerFault as fault:  # one that needs a few examples leaves a gap
            if fault.fatal:
                raise
        yield Curve(sizes[: index + 1], training[: index + 1], true[: index + 1], exact)
