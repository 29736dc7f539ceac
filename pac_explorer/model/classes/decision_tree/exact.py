"""Whether any tree of depth k fits, and the one with the fewest errors.

Both searches use that a part of a sample is never harder than the whole, so the cuts of a variable can be bisected.
"""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from pac_explorer.model.classes.decision_tree.greedy import GREEDY
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.cut import between
from pac_explorer.model.concepts.tree import branching
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.equal_rows import first_conflict
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "if the greedy tree is consistent: return it",
    "for each variable to test first",
    "    cut as high as depth k − 1 allows below",
    "    if depth k − 1 suffices above: return it",
    "there is no consistent h",
)
_MOST_REMEMBERED = 20_000_000  # rows, over all the parts that were solved
_FEW_ROWS = (40, 200)

Answer: TypeAlias = Concept | Array  # a tree, or rows that none fits


class _Cuts:
    """The ways to part some rows by one variable."""

    def __init__(self, sample: Sample, rows: Array, column: int) -> None:
        self.sample, self.column = sample, column
        self.rows = rows[np.argsort(sample.X[rows, column], kind="stable")]
        self.places = np.flatnonzero(np.diff(sample.X[self.rows, column])) + 1

    def below(self, cut: int) -> Array:
        return np.sort(self.rows[: self.places[cut]])

    def above(self, cut: int) -> Array:
        return np.sort(self.rows[self.places[cut] :])

    def tree(self, cut: int, above: Concept, below: Concept) -> Concept:
        low, high = self.sample.X[self.rows[self.places[cut] - 1 : self.places[cut] + 1], self.column].tolist()
        return branching(self.column, None if self.sample.bits else between(low, high), above, below)


class _Fitter:
    def __init__(self, sample: Sample, budget: Budget) -> None:
        self.sample, self.budget, self.known, self.held = sample, budget, dict[tuple[int, bytes], Answer](), 0

    def fit(self, rows: Array, depth: int) -> Answer:
        y = self.sample.y[rows]
        if y.all() or not y.any():
            return Constant(bool(y.any()))
        if not depth:
            return rows.take([y.argmax(), y.argmin()])
        if (found := self.known.get(key := (depth, rows.tobytes()))) is None:
            obstacles = [rows.take([y.argmax(), y.argmin()])]
            for column in range(self.sample.n):
                if isinstance(found := self.starting_with(column, rows, depth), Concept):
                    break
                obstacles.append(found)
            else:
                found = np.unique(np.concatenate(obstacles))
            if (held := self.held + len(rows)) <= _MOST_REMEMBERED:
                self.known[key], self.held = found, held
        assert found is not None
        return found

    def starting_with(self, column: int, rows: Array, depth: int) -> Answer:
        self.budget.spend(40 + len(rows) / 10)
        cuts = _Cuts(self.sample, rows, column)
        fits, fails, below, obstacle = -1, len(cuts.places), None, rows[:0]
        while fails - fits > 1:
            self.budget.spend(15 + len(rows) / 50)
            if isinstance(found := self.fit(cuts.below(middle := (fits + fails) // 2), depth - 1), Concept):
                fits, below = middle, found
            else:
                fails, obstacle = middle, found
        if below is None:
            return obstacle
        above = self.fit(cuts.above(fits), depth - 1)
        return cuts.tree(fits, above, below) if isinstance(above, Concept) else np.concatenate([obstacle, above])


def exact(given: LearnerInput) -> Steps:
    sample, fitter = given.sample, _Fitter(given.sample, given.budget.for_search())
    h = GREEDY.output(given).hypothesis
    assert h
    if np.array_equal(h.predict(sample.X), sample.y):
        yield all_agree(0, h)
        return LearnerOutput(h)
    yield Step(0, lambda w: "The greedy tree makes an error, so the search begins.", lambda: h)
    if pair := first_conflict(sample):
        yield Step(4, lambda w: f"{w.capital_rows(pair)} are one example with both labels.", lambda: h, pair)
        return LearnerOutput(witness=pair, irreducible=True)
    obstacles = [np.array([sample.positives[0], sample.negatives[0]])]
    for column in range(sample.n):
        found = fitter.starting_with(column, np.arange(sample.m), given.k)
        if isinstance(found, Concept):
            yield all_agree(3, tree := found)
            return LearnerOutput(tree)
        obstacles.append(found)
        yield Step(
            2,
            lambda w: f"No tree that tests {heading(w.names[column])} first is consistent.",
            lambda: h,
            found,
            lambda: [column],
        )
    witness = np.unique(np.concatenate(obstacles))
    yield Step(4, lambda w: f"No first test works for {w.rows(witness)}.", lambda: h, witness)
    return LearnerOutput(witness=witness)


class _Minimiser:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.gains, self.known = problem, problem.gains, dict[tuple[int, bytes], tuple[int, Concept]]()
        self.held = 0

    def best(self, rows: Array, depth: int) -> tuple[int, Concept]:
        if (found := self.known.get(key := (depth, rows.tobytes()))) is None:
            *_, found = self.ever_better(rows, depth)
            if (held := self.held + len(rows)) <= _MOST_REMEMBERED:
                self.known[key], self.held = found, held
        return found

    def ever_better(self, rows: Array, depth: int) -> Iterator[tuple[int, Concept]]:
        gains = self.gains[rows]
        plus, minus = int(gains[gains > 0].sum()), int(-gains[gains < 0].sum())
        yield (least := min(plus, minus)), Constant(plus > minus)
        for column in range(self.problem.sample.n if depth else 0):
            if not least:
                return
            self.problem.budget.spend(40 + len(rows) / 10)
            cuts = _Cuts(self.problem.sample, rows, column)
            if depth == 1 and len(cuts.places):
                errors = minus + self.gains[cuts.rows].cumsum()[cuts.places - 1]  # with + above
                cut = int(np.minimum(errors, plus + minus - errors).argmin())
                if (cost := min(errors[cut], plus + minus - errors[cut])) < least:
                    above = bool(cost == errors[cut])
                    yield (least := int(cost)), cuts.tree(cut, Constant(above), Constant(not above))
                continue
            # Stretches of cuts, each with what the rows below all of them, and above all of them, cost at least.
            stretches = [(0, len(cuts.places), 0, 0)]
            while stretches:
                first, stop, under, over = stretches.pop()
                if first < stop and under + over < least:
                    cut = (first + stop) // 2
                    (low, below), (high, tree) = (self.best(part(cut), depth - 1) for part in (cuts.below, cuts.above))
                    if low + high < least:
                        yield (least := low + high), cuts.tree(cut, tree, below)
                    stretches += [(first, cut, under, high), (cut + 1, stop, low, over)]


def best_tree(problem: Problem) -> Members:
    guess = GREEDY.output(LearnerInput(problem.sample, problem.k, problem.budget)).hypothesis
    assert guess
    yield guess
    # The best tree for a few of the rows is a good start, and soon found.
    for size in (
        *(few for few in _FEW_ROWS if 2 * few <= problem.sample.m and not problem.sample.bits),
        problem.sample.m,
    ):
        for _, tree in _Minimiser(problem.thinned(size)).ever_better(np.arange(size), problem.k):
            yield tree
    return None


EXACT = Learner("exact", "Exact search", PSEUDOCODE, exact, gives_up=True)
