"""Littlestone's Winnow, for monotone disjunctions."""

import math
from contextlib import suppress

import numpy as np

from pac_explorer.model.concepts.at_least import AtLeast
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words

_WORK_ON_R = 150_000
_FORMULA = "2 + 3r(1 + log₂ n)"

PSEUDOCODE = (
    "give each variable the weight 1",
    "for each example x",
    "    say + if w·x ≥ n",
    "    if wrong, change the weights of x's 1s:",
    "        double for a +, halve for a −",
)


def winnow(sample: Sample, k: int) -> Beliefs:
    n, weights, x, label = sample.n, np.ones(sample.n), np.zeros(sample.n, bool), True
    while True:
        h = AtLeast.of(weights, n)
        x, label = yield Belief(h, weights, news=lambda w: _scaling(w, x, label))
        if h.predict(x[None])[0] != label:
            weights = weights * np.where(x, 2 if label else 0.5, 1)


def _scaling(words: Words, x: Array, label: bool) -> str:
    names = words.literals(np.flatnonzero(x) + 1)
    return f"It {'doubles' if label else 'halves'} {names}." if names else "No variable is 1, so no weight moves."


def _bound(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound | None:
    """Any disjunction that fits gives a bound, and the shortest the best."""
    if fitting is None:
        return None
    r, fewest = _fewest_variables(sample, fitting.size()[0])
    remark = (
        f"r = {r:,} is the number of variables in the "
        f"{'shortest consistent OR' if fewest else 'shortest consistent OR that was found'}."
    )
    return MistakeBound(bound_for(r, sample.n), _FORMULA, {"r": r}, remark)


def bound_for(r: int, n: int) -> float:
    return 2 + 3 * r * (1 + math.log2(n))


def _fewest_variables(sample: Sample, fewest: int) -> tuple[int, bool]:
    """A least cover of the positives by variables that are 0 in every negative, and whether it is proved least."""
    budget, waiting = Budget(work=_WORK_ON_R), [(0, sample.X[sample.y][:, ~sample.X[~sample.y].any(axis=0)])]
    with suppress(OutOfBudget):
        while waiting:
            taken, uncovered = waiting.pop()
            if not len(uncovered):
                fewest = min(fewest, taken)
            elif taken + 1 < fewest:
                wanted = np.flatnonzero(uncovered[uncovered.sum(axis=1).argmin()])
                wanted = wanted[uncovered[:, wanted].sum(axis=0).argsort(kind="stable")]
                budget.spend(30 + len(wanted) * uncovered.size / 1_000)
                waiting += [(taken + 1, uncovered[~uncovered[:, j]]) for j in wanted]
        return fewest, True
    return fewest, False


def _for_target(sample: Sample, k: int, target: Concept) -> MistakeBound:
    return MistakeBound(bound_for(len(target.columns(sample.n)), sample.n), _FORMULA)


WINNOW = OnlineLearner("winnow", "Winnow", PSEUDOCODE, winnow, _bound, for_target=_for_target, keeps="weights")
