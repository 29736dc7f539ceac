"""Decision trees of depth at most k."""

import math
from decimal import Decimal
from random import Random

import numpy as np

from pac_explorer.model.classes.decision_tree.exact import EXACT, best_tree
from pac_explorer.model.classes.decision_tree.greedy import GREEDY
from pac_explorer.model.classes.stump import is_stump
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.formulas import DecisionList, Junction
from pac_explorer.model.concepts.tree import Tree
from pac_explorer.model.core.bounds import ln, most_shattered
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Limit, Parameter
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.minimising import fewest_errors

_MOST_DEPTH, _MOST_DEPTH_OF_A_TARGET = 40, 3


def _is_member(concept: Concept, k: int) -> bool:
    if isinstance(concept, Tree):
        return concept.depth <= k
    if isinstance(concept, Junction) or (isinstance(concept, DecisionList) and concept.width() <= 1):
        return concept.size()[0] <= k
    return 2 * concept.size()[0] <= k if isinstance(concept, Box) else is_stump(concept)


def _log_size(n: int, k: int) -> Decimal:
    """Each of at most 2ᵏ − 1 tests is a variable, and comes with one more leaf and its label."""
    return int(2**k - 1) * ln(2 * n) + ln(2)


def _random_target(n: int, k: int, random: Random) -> Concept:
    def grown(box: Array, depth: int, label: bool) -> Concept:
        if not depth or (depth < min(k, _MOST_DEPTH_OF_A_TARGET) and not label and random.random() < 0.4):
            return Constant(label)
        column = max(range(n), key=lambda j: np.ptp(box[:, j]) * random.uniform(0.7, 1))
        at = round(float(box[0, column] + np.ptp(box[:, column]) * random.uniform(0.3, 0.7)), 2)
        above, below, label = box.copy(), box.copy(), random.random() < 0.5
        above[0, column] = below[1, column] = at
        return Tree(column, at, grown(above, depth - 1, label), grown(below, depth - 1, not label))

    return grown(np.array([[0.0] * n, [1.0] * n]), min(k, _MOST_DEPTH_OF_A_TARGET), True)


def _random_on_bits(n: int, k: int, random: Random) -> Concept:
    def grown(free: list[int], depth: int, label: bool) -> Concept:
        if not depth or not free:
            return Constant(label)
        column, *rest = random.sample(free, len(free))
        label = random.random() < 0.5
        return Tree(
            column,
            None,
            grown(rest, depth - 1, label),
            grown(rest, depth - 1 - random.randrange(2) * (depth > 1), not label),
        )

    return grown(list(range(n)), min(k, _MOST_DEPTH_OF_A_TARGET), True)


def _explain(witness: Sample, k: int, words: Words) -> str:
    rest = f"more than depth {k - 1}" if k > 1 else "a further test"
    return f"Whichever test comes first, one side of {words.rows(range(witness.m))} needs {rest}."


def _at_most(n: int, k: int) -> Limit:
    leaves = 2**k
    most = most_shattered(lambda m: (leaves - 1) * math.log(n * m) + leaves * math.log(2))
    reason = (
        "On m points, each of the 2ᵏ − 1 tests is one of nm, and each of the 2ᵏ leaves has one of two labels. "
        f"At m = {most + 1:,}, that gives fewer than 2ᵐ labellings."
    )
    return Limit(most, reason)


DECISION_TREE = ConceptClass(
    id="decision-tree",
    name="Decision trees",
    noun="depth-{k} tree",
    summary="trees of depth at most k that test one variable at a time, on real numbers or bits",
    learners=(GREEDY, EXACT, fewest_errors(EXACT, best_tree)),
    is_member=_is_member,
    random_target=_random_target,
    random_on_bits=_random_on_bits,
    domains=("bits", "reals"),
    parameter=Parameter(3, "Depth", most=_MOST_DEPTH, most_compared=12),
    capacity=Capacity(vc_at_most=_at_most),
    bits_capacity=Capacity(log_size=_log_size, counts_formulas=True),
    explain=_explain,
    family="Trees and votes",
    chart="tree",
)
