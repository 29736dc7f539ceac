"""Stumps: one variable against a threshold, either way round."""

import itertools
import math
from random import Random

import numpy as np

from pac_explorer.model.concepts.constant import ALWAYS, NEVER, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import BY_COUNTING, Capacity, ConceptClass
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.labellings import by_stumps
from pac_explorer.model.solvers.listing import from_tables
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem
from pac_explorer.model.solvers.stumps import SortedStumps, stump

_MOST_BITS_LISTED = 16
PSEUDOCODE = (
    "if all labels are alike: return that label",
    "for each variable, and each way round",
    "    if every + lies beyond every −",
    "        return the cut between them",
    "there is no consistent h",
)


def sort_and_sweep(given: LearnerInput) -> Steps:
    sample, in_the_way = given.sample, list[int]()
    if not (len(sample.positives) and len(sample.negatives)):
        h: Concept = Constant(bool(sample.y.any()))
        yield all_agree(0, h)
        return LearnerOutput(h)
    for j in range(sample.n):
        given.budget.spend(30 + sample.m / 50)
        for above in (True, False):
            values = sample.X[:, j] * (1.0 if above else -1.0)
            plus, minus = _least(values, sample.positives), _least(-values, sample.negatives)
            if values[plus] > values[minus]:
                low, high = sorted(sample.X[[plus, minus], j].tolist())
                h = stump(j, low, high, above, sample.bits)
                yield Step(
                    3, lambda w: f"Cut {heading(w.names[j])} between {w.rows([plus, minus])}.", lambda: h, [plus, minus]
                )
                return LearnerOutput(h)
            in_the_way += [plus, minus]
            yield Step(2, lambda w: _obstacle(w, j, plus, minus, above), rows=[plus, minus], columns=lambda: [j])
    yield Step(4, lambda w: "No variable separates the + from the −.", rows=np.unique(in_the_way))
    return LearnerOutput(witness=in_the_way)


def _least(values: Array, rows: Array) -> int:
    return int(rows[values[rows].argmin()])


def _obstacle(words: Words, column: int, plus: int, minus: int, above: bool) -> str:
    way = "above" if above else "below"
    return f"In {heading(words.names[column])}, positive {words.rows(plus)} is not {way} negative {words.rows(minus)}."


def _search(problem: Problem) -> Members:
    sweep = SortedStumps.of(problem.sample, problem.budget)
    yield sweep.stump(*sweep.best(problem.weights))
    return None


def _listing(n: int, k: int) -> CubeListing | None:
    if n > _MOST_BITS_LISTED:
        return None
    members = [NEVER, ALWAYS, *(Junction((sign * j,)) for j in range(1, n + 1) for sign in (1, -1))]
    return from_tables(np.array([each.truth_table(range(n), n) for each in members]), members.__getitem__)


def is_stump(concept: Concept) -> bool:
    return isinstance(concept, Constant | Cut) or (isinstance(concept, HalfSpace | Junction) and concept.size()[0] <= 1)


def _explain(witness: Sample, k: int, words: Words) -> str:
    return (
        f"No cut along a single variable parts the positives from the negatives among {words.rows(range(witness.m))}."
    )


def random_stump(n: int, k: int, random: Random) -> Concept:
    return Cut(random.randrange(n), round(random.uniform(0.3, 0.7), 2), random.random() < 0.5)


def _dimension(n: int, k: int) -> int:
    """Gey's formula."""
    return next(d for d in itertools.count(1) if math.comb(d + 1, (d + 1) // 2) > 2 * n)


def _shattered_bits(n: int, k: int) -> Array:
    """A column for each labelling that says − to the first point. Their negations are the other labellings."""
    d = (n + 1).bit_length()
    columns = all_rows(d)[1 : 2 ** (d - 1)].T
    return np.pad(columns, ((0, 0), (0, n - columns.shape[1])))


SORT_AND_SWEEP = Learner("sweep", "Sort and sweep", PSEUDOCODE, sort_and_sweep)
STUMP = ConceptClass(
    id="stump",
    name="Stumps",
    noun="stump",
    summary="one variable against a threshold, either way round; always + and always − included",
    learners=(SORT_AND_SWEEP, fewest_errors(SORT_AND_SWEEP, _search, lambda n, k: True)),
    is_member=lambda concept, k: is_stump(concept),
    random_target=random_stump,
    random_on_bits=lambda n, k, random: Junction((random.randint(1, n) * random.choice([1, -1]),)),
    domains=("bits", "reals"),
    capacity=Capacity(
        vc_dimension=_dimension,
        why_no_more="A stump that says + to exactly ⌊d/2⌋ of d points takes those lowest or highest in one of the n "
        "variables. So shattering d points needs C(d, ⌊d/2⌋) ≤ 2n.",
        shattered=lambda n, k: shattered_sets.for_stumps(n, _dimension(n, k)),
        labellings=by_stumps,
    ),
    bits_capacity=Capacity(
        vc_dimension=lambda n, k: (n + 1).bit_length(),
        why_no_more=f"On n bits there are 2n + 2 stumps. {BY_COUNTING}",
        size=lambda n, k: 2 * n + 2,
        shattered=_shattered_bits,
        listing=_listing,
        labellings=by_stumps,
    ),
    explain=_explain,
    family="Trees and votes",
)
