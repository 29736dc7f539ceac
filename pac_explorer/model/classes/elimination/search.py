"""The fewest errors among conjunctions, disjunctions, k-CNF and k-DNF."""

from collections.abc import Callable

import numpy as np

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.concepts.formulas import NormalForm
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.packed import clause_values, coverage, literal_table, unpack
from pac_explorer.model.solvers.covers import MOST_CELLS, by_covers
from pac_explorer.model.solvers.listing import by_listing, of_junctions
from pac_explorer.model.solvers.problem import Members, Problem, Search


def best_clauses(reduction: Callable[[int, int], Reduction]) -> Search:
    return lambda problem: _search(problem, reduction(problem.sample.n, problem.k))


def _search(problem: Problem, reduction: Reduction) -> Members:
    is_and = not reduction.flipped
    if reduction.width == 1 and (listing := of_junctions(reduction.n, reduction.negations, is_and)):
        return (yield from by_listing(problem, listing))
    sample, clauses, doubt = reduction.inputs(problem.sample), reduction.groups(), None

    def concept(chosen: list[int]) -> Concept:
        return NormalForm.of(_without_supersets([set(filter(None, clauses[c].tolist())) for c in chosen]), is_and)

    yield concept([])
    if len(clauses) * sample.m > MOST_CELLS:
        positives, negatives = coverage(sample, -clauses, problem.budget)
        promise = (negatives + 1) / (positives + negatives + 2)
        clauses = clauses[np.sort(np.argsort(-promise, kind="stable")[: MOST_CELLS // sample.m])]
        doubt = f"the exact search takes at most {MOST_CELLS:,} {reduction.part}s × distinct rows"
    rejects = ~unpack(np.vstack(list(clause_values(literal_table(sample.X), clauses, problem.budget))), sample.m)
    yield from by_covers(problem, rejects, sample.y, concept)
    return doubt


def _without_supersets(groups: list[set[int]]) -> list[tuple[int, ...]]:
    kept: list[set[int]] = []
    for group in sorted(groups, key=lambda group: (len(group), sorted(map(abs, group)))):
        if not any(shorter <= group for shorter in kept):
            kept.append(group)
    return [tuple(sorted(group, key=abs)) for group in kept]
