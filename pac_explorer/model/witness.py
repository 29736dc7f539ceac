"""Making a witness irreducible, and putting it into words."""

from collections.abc import Generator
from typing import TYPE_CHECKING

import numpy as np

from pac_explorer.model.budget import Budget, OutOfBudget
from pac_explorer.model.duplicates import first_conflict
from pac_explorer.model.learner import Learner, Task, finish
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words

if TYPE_CHECKING:
    from pac_explorer.model.method import Method

SHRINKING_WORK = 1_500_000
_WORK_PER_RUN = 300


def shrink(sample: Sample, witness: Array, method: "Method", seconds: float) -> tuple[Array, bool]:
    """Leave out rows while nothing fits the rest. Also says whether it got to the end within its budget."""
    if conflict := first_conflict(sample.take(witness)):
        witness = np.sort(witness[list(conflict)])
    smaller = ever_smaller(sample, witness, method.deciding().learner, method.k, Budget(seconds, SHRINKING_WORK))
    try:
        while True:
            witness = next(smaller)
    except StopIteration as end:
        return witness, end.value
    except OutOfBudget:
        return witness, False


def ever_smaller(
    sample: Sample, witness: Array, decider: Learner, k: int, budget: Budget
) -> Generator[Array, None, bool]:
    """The witness, and then smaller ones inside it. Returns whether the last is known to be irreducible."""
    yield witness
    needed: set[int] = set()
    chunk = len(witness) // 8 or 1
    while doubtful := [row for row in witness.tolist() if row not in needed]:
        budget.spend(_WORK_PER_RUN + len(witness) + max(0, sample.n - 20) * (30 + len(witness) / 100))
        rest = np.setdiff1d(witness, doubtful[-chunk:])
        outcome = finish(decider.run(Task(sample.take(rest), k, budget)))
        if outcome.witness is not None:
            witness = np.unique(rest[np.asarray(outcome.witness)])
            yield witness
        elif outcome.hypothesis is None:
            return False
        elif chunk > 1:
            chunk //= 2
        else:
            needed.add(doubtful[-1])
    return True


def explain(sample: Sample, witness: Array, method: "Method") -> str:
    part, words = sample.take(witness), Words.about(sample).within(witness)
    if conflict := first_conflict(part):
        return f"{words.Rows(conflict)} are the same example with opposite labels."
    return method.concept_class.explain(part, method.k, words)
