"""Making a witness smaller."""

from collections.abc import Generator

import numpy as np

from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.learner import Learner, LearnerInput
from pac_explorer.model.core.sample import Array, Sample

_WORK_PER_RUN = 300


def ever_smaller(
    sample: Sample, witness: Array, decider: Learner, k: int, budget: Budget
) -> Generator[Array, None, bool]:
    """The witness, and then smaller ones inside it. Returns whether the last is known to be irreducible."""
    yield witness
    if decider.shrinks:
        smaller = decider.shrinks(LearnerInput(sample.take(witness), k, budget))
        try:
            while True:
                yield witness[next(smaller)]
        except StopIteration as end:
            return bool(end.value)
    needed: set[int] = set()
    chunk = len(witness) // 8 or 1
    while doubtful := [row for row in witness.tolist() if row not in needed]:
        budget.spend(_WORK_PER_RUN + len(witness) + max(0, sample.n - 20) * (30 + len(witness) / 100))
        rest = np.setdiff1d(witness, doubtful[-chunk:])
        output = decider.output(LearnerInput(sample.take(rest), k, budget))
        if output.witness is not None:
            witness = np.unique(rest[np.asarray(output.witness)])
            yield witness
        elif output.hypothesis is None:
            return False
        elif chunk > 1:
            chunk //= 2
        else:
            needed.add(doubtful[-1])
    return True
