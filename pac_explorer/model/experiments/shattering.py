"""The search for a large set of points that a class shatters, where the points cannot all be tried."""

import itertools
from collections.abc import Iterator
from random import Random

import numpy as np

from pac_explorer.model.core.budget import Budget, spending
from pac_explorer.model.core.sample import Array, Variables
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.solvers.shattered_sets import on_a_circle

MOST_POINTS = 16  # each of their labellings is checked
_MOVES_FOR_A_POINT = 25
# The ranges in which points are placed, in turn. Some features tell more apart outside the unit square.
_RANGES = ((0.05, 0.95), (0.05, 0.95), (0.05, 0.95), (-1.0, 1.0), (0.05, 0.95), (-10.0, 10.0))


def ever_larger_sets(
    spec: LearnerSpec, variables: Variables, best: Array, most: float, budget: Budget
) -> Iterator[Array]:
    """Shattered sets that are larger than `best`, up to `most` points. Raises OutOfBudget."""
    search, most = _Search(spec, variables, budget), min(most, MOST_POINTS)
    n = len(variables.names)
    for X in spec.concept_class.capacity_on(variables.bits).worth_trying(n, spec.k):
        while len(best) < min(len(X), most) and search.shatters(X[: len(best) + 1]):
            best = X[: len(best) + 1]
            yield best
    while n == 2 and not variables.bits and len(best) < most and search.shatters(on_a_circle(len(best) + 1)):
        best = on_a_circle(len(best) + 1)
        yield best
    for attempt, search.range in enumerate(itertools.cycle(_RANGES)):
        if len(best) >= most:
            return
        kept = best[:0] if attempt % 2 else best
        start = np.vstack([kept, *(search.anywhere() for _ in range(len(best) + 1 - len(kept)))])
        found = search.climbed(start)
        if found is not None:
            best = found
            yield best


class _Search:
    """Moves one point at a time, and keeps each move that loses no labelling."""

    def __init__(self, spec: LearnerSpec, variables: Variables, budget: Budget) -> None:
        self._spec, self._variables, self._budget = spec, variables, budget
        self._random = Random(0)
        self.range = _RANGES[0]

    def count(self, X: Array) -> int:
        self._budget.spend(200 + 4 * 2 ** len(X))
        with spending(self._budget):
            return growth(Points(np.ascontiguousarray(X).tobytes(), *self._variables), self._spec).count

    def shatters(self, X: Array) -> bool:
        return bool(self.count(X) == 2 ** len(X))

    def anywhere(self) -> Array:
        if self._variables.bits:
            chance = self._random.choice([0.2, 0.5, 0.8])
            return np.array([self._random.random() < chance for _ in self._variables.names])
        return np.array([round(self._random.uniform(*self.range), 2) for _ in self._variables.names])

    def _near(self, x: Array) -> Array:
        """With one or two of its variables changed."""
        moved, other = x.copy(), ~x if self._variables.bits else self.anywhere()
        for j in self._random.choices(range(len(x)), k=2):
            moved[j] = other[j] if self._variables.bits else round(x[j] + 0.3 * (other[j] - x[j]), 2)
        return moved

    def climbed(self, X: Array) -> Array | None:
        count, stale = self.count(X), 0
        while count < 2 ** len(X) and stale < _MOVES_FOR_A_POINT * len(X):
            moved, row = X.copy(), self._random.randrange(len(X))
            moved[row] = self.anywhere() if self._random.random() < 0.4 else self._near(X[row])
            new = self.count(moved)
            stale = 0 if new > count else stale + 1
            if new >= count:
                X, count = moved, new
        return X if count == 2 ** len(X) else None
