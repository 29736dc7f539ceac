"""The fewest errors among ORs of at most k terms."""

from collections.abc import Iterator

import numpy as np

from pac_explorer.model.concepts.formulas import Junction, NormalForm
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Term
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.listing import gains_on_cube, subcube_sums, subcube_term
from pac_explorer.model.solvers.problem import Members, Problem

MOST_VARIABLES = 12  # for scoring all 3ⁿ terms
_BEAM = 8


def best_terms(problem: Problem) -> Members:
    yield _dnf([])
    yield from _guesses(problem.thinned(1_000_000 // problem.sample.n))
    if problem.sample.n > MOST_VARIABLES:
        return (yield from by_hitting_sets(problem))
    yield from _extend(problem, [], gains_on_cube(problem), 0)
    return None


def _dnf(terms: list[Term]) -> Concept:
    return NormalForm.of(sorted(terms, key=lambda term: [abs(literal) for literal in term]), is_cnf=False)


def _extend(problem: Problem, terms: list[Term], gains: Array, lost: float) -> Iterator[Concept]:
    """Every promising way to add terms. `gains` is 0 on the rows accepted so far, whose negatives weigh `lost`."""
    n, to_add = problem.sample.n, problem.k - len(terms)
    problem.budget.spend(100 + 3**n / 400)
    savings, missed = subcube_sums(gains), np.maximum(gains, 0).sum()
    if lost + missed - savings[best := int(savings.argmax())] < problem.to_beat:
        yield _dnf([*terms, subcube_term(best, n)])
    if to_add == 1:
        return
    problem.budget.spend(200 + 3**n / 40)
    # Take next the term that accepts most positives: then no later one accepts more.
    wins = subcube_sums(np.maximum(gains, 0))
    losses = wins - savings
    bounds = lost + losses + np.maximum(missed - to_add * wins, 0)
    hopeful = _tight(np.flatnonzero((bounds < problem.to_beat) & (wins > 0)), wins, n)
    for index in hopeful[np.argsort(-savings[hopeful], kind="stable")]:
        if bounds[index] < problem.to_beat:
            term, rest = subcube_term(int(index), n), gains.reshape((2,) * n).copy()
            rest[tuple(1 if j in term else 0 if -j in term else slice(None) for j in range(1, n + 1))] = 0
            yield from _extend(problem, [*terms, term], rest.ravel(), lost + losses[index])


def _tight(terms: Array, wins: Array, n: int) -> Array:
    """The terms to which no literal can be added without losing a positive. The others are never better."""
    for place in 3 ** np.arange(n):
        step = place * (terms // place % 3 == 0)
        terms = terms[(step == 0) | (np.maximum(wins[terms + step], wins[terms + 2 * step]) < wins[terms])]
    return terms


def _guesses(problem: Problem) -> Iterator[Concept]:
    """Replace one term at a time by a good one for the rows that the others leave."""
    X = problem.sample.X
    literals = np.hstack([X, ~X]).astype(np.float32)
    # A first round that shuns negatives keeps one loose term from standing in for several.
    for caution in (1, 3):
        terms: dict[int, Term] = {}
        for penalty in (caution, 1, 1):
            gains = np.where(problem.sample.y, 1, -penalty) * problem.weights
            for slot in range(problem.k):
                old = terms.pop(slot, None)
                left = (gains * ~_dnf(list(terms.values())).predict(X)).astype(np.float32)
                term, saving = _good_term(problem, literals, left)
                if old is not None and (old_saving := left[Junction(old).predict(X)].sum()) >= saving:
                    term, saving = old, old_saving
                if saving > 0:
                    terms[slot] = term
                elif old is None:
                    break
            yield _dnf(list(terms.values()))


def _good_term(problem: Problem, literals: Array, gains: Array) -> tuple[Term, float]:
    """A beam search that grows the terms whose share of positives is most above that of all rows."""
    n = problem.sample.n
    lift = gains - np.abs(gains) * (gains.sum() / max(np.abs(gains).sum(), 1))
    beam: list[frozenset[int]] = [frozenset()]
    accepted, best, most = np.ones((1, len(gains)), np.float32), beam[0], gains.sum()
    while beam and (accepted @ np.maximum(gains, 0)).max() > most:
        problem.budget.spend(100 + literals.size / 500)
        savings, lifts = (accepted * gains) @ literals, (accepted * lift) @ literals
        parent, column = np.unravel_index(savings.argmax(), savings.shape)
        if savings[parent, column] > most:
            best, most = beam[parent] | {int(column)}, savings[parent, column]
        grown: dict[frozenset[int], Array] = {}
        # Rounded, so that the order of a sum cannot change the choice.
        for flat in np.argsort(-np.round(lifts + np.maximum(savings, 0), 1).ravel(), kind="stable").tolist():
            row, literal = divmod(flat, 2 * n)
            if not beam[row] & {literal % n, literal % n + n}:
                grown[beam[row] | {literal}] = accepted[row] * literals[:, literal]
                if len(grown) == _BEAM:
                    break
        beam, accepted = list(grown), np.array(list(grown.values()))
    return Junction.of(j + 1 if j < n else n - j - 1 for j in best).literals, float(most)
