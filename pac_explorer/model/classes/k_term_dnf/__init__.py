"""ORs of at most k terms: NP-hard to fit exactly, easy through k-CNF."""

import itertools
from dataclasses import replace
from typing import Any

import numpy as np

from pac_explorer.model.classes.k_cnf import K_CNF, list_normal_forms
from pac_explorer.model.classes.k_term_dnf.search import best_terms
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.formulas import NormalForm, groups_of, random_groups
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Parameter
from pac_explorer.model.core.learner import (
    FEW_EXAMPLES,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    Term,
    all_agree,
)
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.sat import new_solver, solve

_ELIMINATION = K_CNF.learners[0]
PSEUDOCODE = (
    "h ← false; no example is required yet",
    "while h gets some example wrong",
    "    require it too",
    "    ask a SAT solver for k consistent terms",
    "    if there are none: no consistent h",
    "return h",
)


class TermSearch:
    """The search for a consistent k-term DNF, as SAT: variable uses[t, ℓ] says that term t holds literal ℓ."""

    def __init__(self, solver: Any, n: int, k: int) -> None:
        self.solver, self.n = solver, n
        self.uses = np.arange(1, 2 * n * k + 1).reshape(k, 2 * n)
        self.fresh = itertools.count(self.uses.size + 1)
        self.positives = 0

    def require(self, x: Array, label: bool) -> None:
        broken = self.uses[:, np.concatenate([~x, x])].tolist()  # for each term, the literals that are false on x
        if not label:
            self.solver.append_formula(broken)
            return
        # Terms can be renumbered, so the i-th positive may as well satisfy one of the first i.
        self.positives += 1
        satisfies = [next(self.fresh) for _ in broken[: self.positives]]
        self.solver.add_clause(satisfies)
        self.solver.append_formula([[-s, -use] for s, uses in zip(satisfies, broken, strict=False) for use in uses])

    def terms(self, model: list[int], required: Sample) -> list[Term]:
        """The model's terms, without any term or literal that the required examples do not need."""
        used = np.isin(self.uses, model)
        false = np.hstack([~required.X, required.X])
        uncovered, terms = required.y.copy(), []
        for term in used:
            if not (uncovered & ~false[:, term].any(axis=1)).any():
                continue
            # Keep the literals that reject the most negatives, since short terms hold up best on other rows.
            options, rejected, kept = np.flatnonzero(term), false[~required.y], []
            while len(rejected):
                kept.append(int(options[rejected[:, options].sum(axis=0).argmax()]))
                rejected = rejected[~rejected[:, kept[-1]]]
            uncovered &= false[:, kept].any(axis=1)
            terms.append(tuple(sorted((j + 1 if j < self.n else self.n - j - 1 for j in kept), key=abs)))
        return sorted(terms, key=lambda term: [abs(literal) for literal in term])


def search_terms(given: LearnerInput) -> Steps:
    sample, budget = given.sample, given.budget.for_search()
    h: Concept = NEVER
    required: list[int] = []
    yield Step(0, lambda w: "Start with the empty OR, which is false.", lambda: h)
    with new_solver() as solver:
        search = TermSearch(solver, sample.n, min(given.k, len(sample.positives)))
        while len(wrong := np.flatnonzero(h.predict(sample.X) != sample.y)):
            wrong = wrong[: 1 if sample.m <= FEW_EXAMPLES else 4 + len(required) // 8]
            yield Step(2, lambda w: f"h gets {w.rows(wrong)} wrong.", lambda: h, wrong)
            budget.spend(150)
            for row in wrong:
                budget.spend(search.uses.size + sample.X.size / 2_000)
                search.require(sample.X[row], sample.y[row])
                required.append(int(row))
            model = solve(solver, budget)
            if model is None:
                yield Step(
                    4, lambda w: f"No {given.k}-term DNF is consistent with {w.rows(required)}.", lambda: h, required
                )
                return LearnerOutput(witness=required)
            h = NormalForm.of(search.terms(model, sample.take(required)), is_cnf=False)
            yield Step(
                3, lambda w: f"The solver finds an h that is consistent with {w.rows(required)}.", lambda: h, required
            )
    yield all_agree(5, h)
    return LearnerOutput(h)


def via_k_cnf(given: LearnerInput) -> Steps:
    return _with_caveat((yield from _ELIMINATION.run(given)), given)


def _with_caveat(output: LearnerOutput, given: LearnerInput) -> LearnerOutput:
    if output.hypothesis is None:
        return output
    remark = f"This {given.k}-CNF is consistent, but that does not show that a {given.k}-term DNF is."
    return replace(output, remark=lambda w: remark)


def multiplied_out(concept: Concept, most_clauses: int = 2_000) -> Concept | None:
    """A DNF as a CNF: one clause for each way to take a literal from every term."""
    terms = groups_of(concept, is_cnf=False)
    if terms is None or len(terms) > 10 or np.prod([len(term) for term in terms], dtype=float) > most_clauses:
        return None
    clauses = {frozenset(choice) for choice in itertools.product(*terms)}
    shortest: list[frozenset[int]] = []
    for clause in sorted(clauses, key=lambda c: (len(c), sorted((abs(literal), literal) for literal in c))):
        subsets = (frozenset(part) for size in range(len(clause)) for part in itertools.combinations(clause, size))
        if not any(-literal in clause for literal in clause) and not any(part in clauses for part in subsets):
            shortest.append(clause)
    return NormalForm.of([tuple(sorted(clause, key=abs)) for clause in shortest], is_cnf=True)


def _is_member(concept: Concept, k: int) -> bool:
    terms = groups_of(concept, is_cnf=False)
    return terms is not None and len(terms) <= k


def _explain(witness: Sample, k: int, words: Words) -> str:
    positives, negatives = words.rows(witness.positives), words.rows(witness.negatives)
    if k == 1:
        return f"Every term that accepts the positives ({positives}) also accepts a negative ({negatives})."
    return (
        f"However the positives ({positives}) are divided among {k} terms, "
        f"some term also accepts a negative ({negatives})."
    )


SAT = Learner("sat", "Exact search (SAT)", PSEUDOCODE, search_terms, gives_up=True)

VIA_K_CNF = replace(
    _ELIMINATION,
    id="via-k-cnf",
    name="Through k-CNF",
    run=via_k_cnf,
    fast_paths=replace(_ELIMINATION.fast_paths, output=lambda given: _with_caveat(_ELIMINATION.output(given), given)),
    outputs=K_CNF.id,
)

K_TERM_DNF = ConceptClass(
    id="k-term-dnf",
    name="k-term DNF",
    noun="{k}-term DNF",
    summary="an OR of at most k terms of any length",
    learners=(
        SAT,
        VIA_K_CNF,
        fewest_errors(SAT, best_terms),
    ),
    is_member=_is_member,
    random_target=lambda n, k, random: NormalForm.of(random_groups(n, 2 if n < 8 else 3, k, random), is_cnf=False),
    explain=_explain,
    parameter=Parameter(2, "Terms"),
    capacity=Capacity(
        log_size=lambda n, k: k * ln(3**n + 1),
        counts_formulas=True,
        listing=lambda n, k: list_normal_forms(n, n, False, k) if n <= 4 or (n == 5 and k <= 2) else None,
    ),
)
