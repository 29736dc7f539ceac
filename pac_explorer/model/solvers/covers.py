"""The best AND of some tests, by branch and bound.

Each test rejects some rows. It costs the positives that it rejects, and a negative costs unless some test rejects it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.problem import Members, Problem

MOST_CELLS = 8_000_000  # tests × rows


def by_covers(problem: Problem, rejects: Array, y: Array, concept: Callable[[list[int]], Concept]) -> Members:
    """`rejects` is tests × rows, `y` marks the rows to accept, and `concept` is the AND of some tests."""
    weights = problem.weights.astype(np.float32)
    yield concept(_climb(problem, rejects.astype(np.float32), np.where(y, -weights, weights)))
    root = _Node([], 0, np.arange(len(rejects)), rejects[:, y], weights[y], rejects[:, ~y], weights[~y])
    stack = [iter([root])]
    while stack:
        if (node := next(stack[-1], None)) is None:
            stack.pop()
            continue
        problem.budget.spend(70 + (node.positives.size + node.negatives.size) / 250)
        losses = node.take_free_tests()
        if node.lost + node.negative_weights.sum() < problem.to_beat:
            yield concept(node.chosen)
        stack.append(node.children(losses, problem))
    return None


def _climb(problem: Problem, rejects: Array, gains: Array) -> list[int]:
    """Add, drop or swap one test at a time while that helps. `gains` is what it saves to reject each row."""
    chosen: list[int] = []
    times_rejected = np.zeros(len(gains), np.float32)
    while True:
        for dropped in (None, *chosen):
            problem.budget.spend(30 + rejects.size / 2_000)
            without = times_rejected if dropped is None else times_rejected - rejects[dropped]
            savings = rejects @ (gains * (without == 0))
            added, given_up = int(savings.argmax()), 0 if dropped is None else savings[dropped]
            if max(savings[added], 0) > given_up:
                break
        else:
            return chosen
        chosen, times_rejected = [test for test in chosen if test != dropped], without
        if savings[added] > 0:
            chosen, times_rejected = [*chosen, added], without + rejects[added]


@dataclass(slots=True)
class _Node:
    """The tests taken and the weight of positives lost to them; then the tests left, on the rows still accepted."""

    chosen: list[int]
    lost: float
    tests: Array
    positives: Array
    positive_weights: Array
    negatives: Array
    negative_weights: Array

    def take_free_tests(self) -> Array:
        """A test that rejects no positive can only help. Returns what each test would lose."""
        losses: Array = self.positives @ self.positive_weights
        free = (losses == 0) & self.negatives.any(axis=1)
        if free.any():
            accepted = ~self.negatives[free].any(axis=0)
            self.chosen = self.chosen + self.tests[free].tolist()
            self.negatives, self.negative_weights = self.negatives[:, accepted], self.negative_weights[accepted]
        return losses

    def children(self, losses: Array, problem: Problem) -> Iterator["_Node"]:
        """Branch on the costliest test still to be taken: what neither it nor a cheaper one rejects stays wrong."""
        wins = self.negatives @ self.negative_weights
        useful = np.flatnonzero((wins > 0) & (self.lost + losses < problem.to_beat))
        order = useful[np.argsort(losses[useful], kind="stable")]
        out_of_reach = ~np.logical_or.accumulate(self.negatives[order]) @ self.negative_weights
        bounds = self.lost + losses[order] + out_of_reach
        hopeful = np.flatnonzero(bounds < problem.to_beat)
        for place in hopeful[np.argsort((losses - wins)[order[hopeful]], kind="stable")]:
            if bounds[place] < problem.to_beat:
                test, cheaper = order[place], order[:place]
                kept, accepted = ~self.positives[test], ~self.negatives[test]
                yield _Node(
                    [*self.chosen, int(self.tests[test])],
                    self.lost + losses[test],
                    self.tests[cheaper],
                    self.positives[cheaper].compress(kept, axis=1),
                    self.positive_weights[kept],
                    self.negatives[cheaper].compress(accepted, axis=1),
                    self.negative_weights[accepted],
                )
