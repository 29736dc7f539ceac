"""Any DNF, learned by memorising."""

import numpy as np

from pac_explorer.model.concepts.formulas import NormalForm, random_groups
from pac_explorer.model.concepts.memory import Memory
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.equal_rows import first_conflict, row_keys
from pac_explorer.model.core.learner import (
    FastPaths,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    all_agree,
    check_negatives,
)
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.listing import from_tables
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem


def by_majority(problem: Problem) -> Members:
    yield Memory(problem.sample.X[problem.sample.y])
    return None


PSEUDOCODE = (
    "h ← false",
    "for each positive example x",
    "    OR into h the term that only x satisfies",
    "for each negative example x",
    "    if h(x) = + : no consistent h",
    "return h",
)


def memorize(given: LearnerInput) -> Steps:
    sample = given.sample
    known: dict[bytes, int] = {}  # each distinct positive, and its first row

    def h() -> Concept:
        return Memory(sample.X[list(known.values())])

    yield Step(0, lambda w: "Start with the empty OR, which is false.", h)
    for row in sample.positives:
        is_new = known.setdefault(sample.X[row].tobytes(), row) == row
        news = "gets a term of its own" if is_new else "already known"
        yield Step(2, lambda w: f"{w.capital_rows(row)} is positive and {news}.", h, [row])
    fast_path = yield from check_negatives(sample, h(), 4, "equals a positive")
    if fast_path is not None:
        return LearnerOutput(witness=[known[sample.X[fast_path].tobytes()], fast_path], irreducible=True)
    yield all_agree(5, h())
    return LearnerOutput(h(), remark=_says_minus)


def _says_minus(words: Words) -> str:
    return "h has one term for each positive, so it says − on every row that it has not seen."


def _distinct_positives(sample: Sample) -> Array:
    return np.sort(sample.positives[np.unique(row_keys(sample.X[sample.positives]), return_index=True)[1]])


def _at_once(given: LearnerInput) -> LearnerOutput:
    h, conflict = Memory(given.sample.X[_distinct_positives(given.sample)]), first_conflict(given.sample)
    return (
        LearnerOutput(witness=conflict, irreducible=True, candidate=h)
        if conflict
        else LearnerOutput(h, remark=_says_minus)
    )


def _eventful(given: LearnerInput) -> Array:
    return np.union1d(_distinct_positives(given.sample), np.array(first_conflict(given.sample) or (), np.intp))


def _listing(n: int, k: int) -> CubeListing | None:
    if n > 4:
        return None
    tables = all_rows(2**n)
    return from_tables(tables, lambda index: Memory(all_rows(n)[tables[index]]))


MEMORIZE = Learner("memorize", "Memorise", PSEUDOCODE, memorize, FastPaths(_at_once, _eventful))

DNF = ConceptClass(
    id="dnf",
    name="Any DNF",
    noun="DNF",
    summary="an OR of any number of terms, so any function of the bits",
    learners=(MEMORIZE, fewest_errors(MEMORIZE, by_majority, exhaustive=lambda n, k: True)),
    is_member=lambda concept, k: True,
    random_target=lambda n, k, random: NormalForm.of(random_groups(n, 3, 4, random), is_cnf=False),
    capacity=Capacity(
        log_size=lambda n, k: 2**n * ln(2),
        size=lambda n, k: 2**2**n if n <= 12 else None,
        vc_dimension=lambda n, k: 1 << n,
        why_no_more="There are only 2ⁿ strings of n bits.",
        shattered=lambda n, k: shattered_sets.first_rows(n),
        littlestone=lambda n, k: 1 << n,
        listing=_listing,
    ),
)
