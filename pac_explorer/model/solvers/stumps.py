"""Every stump of a sample, sorted once so that any weights can be swept."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.cut import Cut, between
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array, Sample


def stump(column: int, low: float, high: float, above: bool, bits: bool) -> Concept:
    """It parts two neighbouring values of one variable."""
    if bits:
        return Junction((column + 1 if above else -column - 1,))
    return Cut(column, between(low, high) if above else 0.0 - between(-high, -low), above)


@dataclass(frozen=True, eq=False)
class SortedStumps:
    """Every stump of a sample, sorted once, so that the best under any weights is found in one pass.

    A gap (j, i) lies before the i-th lowest example of variable j. The gap (0, 0) stands for the constants.
    """

    sample: Sample
    order: Array  # n × m
    gaps: Array  # as places in an array of n × m

    @staticmethod
    def of(sample: Sample, budget: Budget) -> "SortedStumps":
        order, apart = np.empty((sample.n, sample.m), np.intp), np.zeros((sample.n, sample.m), bool)
        for j, column in enumerate(sample.X.T):
            budget.afford(10 + sample.m / 10)
            order[j] = np.argsort(column, kind="stable")
            apart[j, 1:] = np.diff(column[order[j]]) != 0
        apart[0, :1] = True
        return SortedStumps(sample, order, np.flatnonzero(apart))

    def errors(self, weights: Array) -> Array:
        """For each gap, the weight that is wrong if all above it is called +. The other way round it is the rest."""
        signed = np.where(self.sample.y, weights, -weights)[self.order]
        below = (signed.cumsum(axis=1) - signed).ravel()[self.gaps]
        return np.asarray(weights[~self.sample.y].sum() + below)

    def best(self, weights: Array, rounding: float = 0) -> tuple[int, bool]:
        """The first gap whose stump is within `rounding` of the least error, and whether that says + above it."""
        errors = self.errors(weights)
        least = np.minimum(errors, weights.sum() - errors)
        gap = int((least <= least.min() + rounding).argmax())
        return gap, bool(errors[gap] <= least[gap])

    def rivals(self, weights: Array, count: int) -> list[Concept]:
        """The best of the stumps that beat their neighbours, so that they differ by more than an example."""
        errors = self.errors(weights) / weights.sum()
        least, columns = np.minimum(errors, 1 - errors), self.gaps // self.sample.m
        rises, apart = np.diff(least), np.diff(columns) > 0
        dips = np.flatnonzero(np.append(True, (rises < 0) | apart) & np.append((rises >= 0) | apart, True))
        return [self.stump(gap, bool(errors[gap] <= 0.5)) for gap in dips[least[dips].argsort(kind="stable")][:count]]

    def stump(self, gap: int, above: bool) -> Concept:
        column, place = divmod(int(self.gaps[gap]), self.sample.m)
        if not place:
            return Constant(above)
        low, high = self.sample.X[self.order[column, place - 1 : place + 1], column].tolist()
        return stump(column, low, high, above, self.sample.bits)
