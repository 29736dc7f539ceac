"""Growing a tree by information gain."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.cut import between
from pac_explorer.model.concepts.tree import Tree, branching
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps
from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.stumps import SortedStumps

PSEUDOCODE = (
    "start with one leaf",
    "for each mixed leaf above depth k",
    "    take the test that gains most information",
    "    split the leaf by it",
    "each leaf says what most of its examples do",
)


@dataclass(eq=False)
class _Node:
    order: Array  # its examples, sorted by each variable
    label: bool
    depth: int = 0
    split: "tuple[int, float | None, _Node, _Node] | None" = None

    def concept(self, tidied: bool = False) -> Concept:
        if self.split is None:
            return Constant(self.label)
        column, at, yes, no = self.split
        return (branching if tidied else Tree)(column, at, yes.concept(tidied), no.concept(tidied))


def grow(given: LearnerInput) -> Steps:
    sample = given.sample
    counts = np.arange(sample.m + 1)
    n_log_n = counts * np.log2(np.maximum(counts, 1))

    def leaf(order: Array, depth: int) -> _Node:
        plus = np.count_nonzero(sample.y[order[0]])
        node = _Node(order, 2 * int(plus) > order.shape[1], depth)
        if 0 < plus < order.shape[1] and depth < given.k:
            mixed.append(node)
        return node

    mixed: deque[_Node] = deque()
    root = leaf(SortedStumps.of(sample, given.budget).order, 0)
    yield Step(0, lambda w: "One leaf holds every example, and predicts their majority label.", root.concept)
    passes = np.zeros(sample.m, bool)
    while mixed:
        node = mixed.popleft()
        order, node.order = node.order, node.order[:0]
        given.budget.spend(60 + order.size / 30)
        if (found := _best_test(sample, order, n_log_n)) is None:
            continue
        column, place, gain = found
        passes[order[column, :place]], passes[order[column, place:]] = False, True
        yes, no = (leaf(order[side].reshape(sample.n, -1), node.depth + 1) for side in (passes[order], ~passes[order]))
        at = None if sample.bits else between(*sample.X[order[column, place - 1 : place + 1], column].tolist())
        node.split = column, at, yes, no
        yield Step(3, lambda w: _told(w, node, order.shape[1], gain), root.concept, order[0], lambda: [column])
    h = root.concept(tidied=True)
    wrong = np.flatnonzero(h.predict(sample.X) != sample.y)
    remark = f"The tree gets {counted(len(wrong), 'example')} wrong. Another tree of this depth may do better."
    yield Step(
        4,
        lambda w: remark if len(wrong) else "Every leaf is pure, so h is consistent with the sample.",
        lambda: h,
        wrong,
    )
    return LearnerOutput(h, remark=(lambda w: remark) if len(wrong) else None)


def _best_test(sample: Sample, order: Array, n_log_n: Array) -> tuple[int, int, float] | None:
    """Its variable, how many examples fail it, and its gain in bits. None if the examples are all one point."""

    def entropy(count: Array | int, plus: Array | int) -> Array:
        """Times the count."""
        return np.asarray(n_log_n[count] - n_log_n[plus] - n_log_n[np.subtract(count, plus)])

    values, total = np.take_along_axis(sample.X.T, order, axis=1), order.shape[1]
    columns, places = np.nonzero(values[:, 1:] != values[:, :-1])
    if not len(places):
        return None
    pluses = sample.y[order].cumsum(axis=1)
    plus, below = int(pluses[0, -1]), pluses[columns, places]
    left = entropy(places + 1, below) + entropy(total - places - 1, plus - below)
    best = int((left <= left.min() + 1e-9).argmax())  # a tie goes to the first, whatever the rounding
    return int(columns[best]), int(places[best]) + 1, round(float(entropy(total, plus) - left[best]) / total, 12) + 0.0


def _told(words: Words, node: _Node, count: int, gain: float) -> str:
    tree = node.concept()
    assert isinstance(tree, Tree)
    gained = f"gains {rounded(gain, 2)} bits" if gain > 0 else "gains nothing yet"
    return f"Split the leaf of {counted(count, 'example')} by {words.concept(tree.test)}, which {gained}."


GREEDY = Learner("greedy", "Greedy, by information gain", PSEUDOCODE, grow, gives_up=True, heuristic=True)
