"""Making a witness irreducible, and putting it into words."""

import numpy as np

from pac_explorer.model.budget import Budget, OutOfBudget
from pac_explorer.model.duplicates import first_conflict
from pac_explorer.model.learner import Task, finish
from pac_explorer.model.method import Method
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words

SHRINKING_WORK = 1_500_000
_WORK_PER_RUN = 300


def shrink(sample: Sample, witness: Array, method: Method) -> tuple[Array, bool]:
    """Leave out rows while nothing fits the rest. Also says whether it got to the end within its budget."""
    if conflict := first_conflict(sample.take(witness)):
        pair = witness[list(conflict)]
        witness = np.sort(pair)
    decide, budget = method.deciding().learner, Budget(work=SHRINKING_WORK)
    needed: set[int] = set()
    chunk = len(witness) // 8 or 1
    try:
        while doubtful := [row for row in witness.tolist() if row not in needed]:
            budget.spend(_WORK_PER_RUN + len(witness))
            rest = np.setdiff1d(witness, doubtful[-chunk:])
            outcome = finish(decide.run(Task(sample.take(rest), method.k, budget)))
            if outcome.witness is not None:
                witness = np.unique(rest[np.asarray(outcome.witness)])
            elif outcome.hypothesis is None:
                return witness, False
            elif chunk > 1:
                chunk //= 2
            else:
                needed.add(doubtful[-1])
    except OutOfBudget:
        return witness, False
    return witness, True


def explain(sample: Sample, witness: Array, method: Method) -> str:
    part, words = sample.take(witness), Words.about(sample).within(witness)
    if conflict := first_conflict(part):
        return f"{words.Rows(conflict)} are the same example with opposite labels."
    return method.concept_class.explain(part, method.k, words)
