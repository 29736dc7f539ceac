"""The exact VC dimension of a built class, where a moment's search settles it."""

import itertools
from dataclasses import replace
from functools import cache

import numpy as np

from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Limit
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.finite_dimensions import BY_SEARCH, ever_larger_shattered
from pac_explorer.model.solvers.shattered_sets import along_the_line

_WORK, _FEW_MEMBERS, _FEW_POINTS = 200_000, 300, 4


def settled(concept_class: ConceptClass) -> ConceptClass:
    on_bits = concept_class.bits_capacity
    return replace(
        concept_class,
        capacity=_settled(concept_class, concept_class.capacity),
        bits_capacity=on_bits and _settled(concept_class, on_bits),
    )


def _settled(concept_class: ConceptClass, capacity: Capacity) -> Capacity:
    @cache
    def found(n: int, k: int) -> tuple[Limit, Array] | None:
        if capacity.vc_dimension(n, k) is not None:
            return None
        log_size = capacity.capped_log_size(n, k)
        try:
            if log_size is not None and log_size <= ln(_FEW_MEMBERS):
                return _in_the_table(capacity, n, k)
            if capacity.on_reals and n == 1 and not concept_class.variables:
                return _on_the_line(concept_class, k)
            return _at_random(concept_class, capacity.vc_limit(n, k), k)
        except OutOfBudget:
            return None

    return replace(
        capacity,
        vc_dimension=lambda n, k: known[0].value if (known := found(n, k)) else capacity.vc_dimension(n, k),
        vc_at_most=lambda n, k: known[0] if (known := found(n, k)) else capacity.vc_at_most(n, k),
        shattered=lambda n, k: known[1] if (known := found(n, k)) else capacity.shattered(n, k),
    )


def _in_the_table(capacity: Capacity, n: int, k: int) -> tuple[Limit, Array] | None:
    listing = capacity.listing(n, k)
    if listing is None or not listing.complete:
        return None
    *_, columns = ever_larger_shattered(listing.table, Budget(work=_WORK))
    return Limit(len(columns), BY_SEARCH), listing.points[columns]


def _at_random(concept_class: ConceptClass, limit: Limit | None, k: int) -> tuple[Limit, Array] | None:
    """A few features mostly lose nothing, and then nearly any points show that the inner class's dimension is met."""
    if concept_class.variables is None or limit is None or not 0 < limit.value <= _FEW_POINTS:
        return None
    (names, bits), budget = concept_class.variables, Budget(work=_WORK / 4)
    for trial in itertools.count():
        X = Dice(0, Purpose.ESTIMATE, range(trial, trial + 1), range(limit.value)).uniform(range(len(names)))[0].T
        X = X < 0.5 if bits else np.round(0.05 + 0.9 * X, 2)
        for labels in all_rows(limit.value):
            budget.spend(500)
            if concept_class.decider.output(LearnerInput(Sample(X, labels, names), k, budget)).hypothesis is None:
                break
        else:
            return limit, X
    return None


def _on_the_line(concept_class: ConceptClass, k: int) -> tuple[Limit, Array] | None:
    """There, only the order of the points matters to these classes, and a label may be repeated at no cost.

    So m points are shattered exactly when both labellings that alternate are possible.
    """
    budget = Budget(work=_WORK)
    for m, first in ((m, first) for m in itertools.count(1) for first in (True, False)):
        sample = Sample(along_the_line(m), (np.arange(m) % 2 == 0) == first, ("x1",))
        budget.spend(1_000)
        output = concept_class.decider.output(LearnerInput(sample, k, budget))
        if output.hypothesis is None:
            labels = ", ".join(["+", "−", "+", "−", "+"][not first :][: min(m, 4)]) + ", …" * (m > 4)
            reason = (
                f"Only the order of the points matters, and no member gives {m:,} points the labels {labels} "
                "from left to right."
            )
            return None if output.witness is None else (Limit(m - 1, reason), along_the_line(m - 1))
    return None
