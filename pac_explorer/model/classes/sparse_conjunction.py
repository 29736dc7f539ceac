"""Short monotone conjunctions: eliminate, then cover the negatives with few of the survivors."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.dnf import MEMORIZE
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.elimination.search import best_clauses
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core import bounds
from pac_explorer.model.core.budget import OutOfBudget
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Razor, Step, Steps, all_agree
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.listing import can_list
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.sat import new_solver, solve

_ELIMINATE = ("keep the variables true in every positive", "if their AND errs: no consistent h")
GREEDY_PSEUDOCODE = (
    *_ELIMINATE,
    "h ← true; while h accepts a negative",
    "    add the kept variable that rejects most",
    "return h",
)
EXACT_PSEUDOCODE = (
    *GREEDY_PSEUDOCODE[:4],
    "while a SAT solver finds a shorter cover",
    "    h ← that cover",
    "return h",
)


def _cover(given: LearnerInput) -> Generator[Step, None, Junction | LearnerOutput]:
    """The greedy cover, or the output that nothing fits."""
    sample, survivors = given.sample, _survivors(given)
    longest = Junction.of(survivors + 1)
    yield Step(0, lambda w: f"Elimination leaves {counted(len(survivors), 'variable')}.", lambda: longest)
    eliminated = MONOTONE_CONJUNCTION.learners[0].output(given)
    if eliminated.witness is not None:
        row = eliminated.witness[-1]
        yield Step(1, lambda w: f"{w.capital_rows(row)} satisfies their AND but is labelled −.", lambda: longest, [row])
        return eliminated

    h, accepted = Junction(()), sample.negatives
    to_reject = counted(len(accepted), "negative")
    yield Step(2, lambda w: f"Start with the empty AND, which is true, and {to_reject} to reject.", lambda: h)
    while len(accepted):
        rejects = ~sample.X[np.ix_(accepted, survivors)]
        given.budget.spend(20 + rejects.size / 200)
        best = int(rejects.sum(axis=0).argmax())
        variable = int(survivors[best])
        h = Junction.of((*h.literals, variable + 1))
        rejected, accepted = accepted[rejects[:, best]], accepted[~rejects[:, best]]
        yield Step(
            3,
            lambda w: f"{w.literals([variable + 1])} rejects the most negatives left: {w.rows(rejected)}.",
            lambda: h,
            rejected,
            lambda: [variable],
            lambda: np.setdiff1d(sample.negatives, accepted),
        )
    return h


def _survivors(given: LearnerInput) -> Array:
    return np.flatnonzero(given.sample.X[given.sample.y].all(axis=0))


def greedy_cover(given: LearnerInput) -> Steps:
    h = yield from _cover(given)
    if isinstance(h, LearnerOutput):
        return h
    yield all_agree(4, h)
    caveat = "; a greedy cover need not be the shortest" if len(h.literals) > 2 else ""
    return LearnerOutput(h, remark=lambda w: f"Length k = {len(h.literals)}{caveat}.")


def exact_cover(given: LearnerInput) -> Steps:
    from pysat.card import ITotalizer

    first = yield from _cover(given)
    if isinstance(first, LearnerOutput):
        return first
    h, variables, ending = first, _survivors(given) + 1, "proved the shortest"
    if len(h.literals) > 1:
        budget = given.budget.for_search()
        rejecters = ~given.sample.X[np.ix_(given.sample.negatives, variables - 1)]
        with new_solver() as solver, ITotalizer(variables.tolist(), len(h.literals), given.sample.n) as more_than:
            solver.append_formula(more_than.cnf.clauses)
            try:
                for row in rejecters:
                    budget.spend(len(row) / 10)
                    solver.add_clause(variables[row].tolist())
                while model := solve(solver, budget, [-more_than.rhs[len(h.literals) - 1]]):
                    h = Junction.of(np.intersect1d(variables, model))
                    yield Step(5, lambda w: f"The solver finds a cover of length {len(h.literals)}.", lambda: h)
            except OutOfBudget as limit:
                ending = f"not proved the shortest: the search reached {limit}"
    remark = f"Length k = {len(h.literals)}, {ending}."
    yield Step(6, lambda w: remark, lambda: h)
    return LearnerOutput(h, optimal=ending.startswith("proved"), remark=lambda w: remark)


_RAZOR = Razor(bounds.occam, {"Elimination": MONOTONE_CONJUNCTION.learners[0], "Memorise": MEMORIZE})
GREEDY = Learner("greedy", "Greedy cover", GREEDY_PSEUDOCODE, greedy_cover, razor=_RAZOR, proofs=("occam",))

SPARSE_CONJUNCTION = replace(
    MONOTONE_CONJUNCTION,
    id="sparse-conjunction",
    name="Sparse conjunctions",
    summary="an AND of variables, as short as can be found",
    learners=(
        GREEDY,
        Learner("exact", "Shortest (SAT)", EXACT_PSEUDOCODE, exact_cover, razor=_RAZOR, proofs=("occam",)),
        fewest_errors(
            GREEDY, best_clauses(lambda n, k: Reduction(n, negations=False)), lambda n, k: can_list(n, False)
        ),
    ),
)
