"""The search that works for any class. Every hypothesis errs somewhere in each witness.

So the lightest set of rows that hits all the witnesses seen is a lower bound, and it is met once the other rows fit.
"""

from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np

from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.max_sat import Hitter
from pac_explorer.model.solvers.problem import TOO_CLOSE, Members, Problem
from pac_explorer.model.solvers.witnesses import ever_smaller

_FEW_ROWS, _FEW_ERRORS, _WORK_ON_DRAWS = 16, 5, 60_000


def by_hitting_sets(problem: Problem) -> Members:
    sample = problem.sample
    for rows in (sample.positives[:1], sample.negatives[:1]):
        if h := problem.decide(sample.take(rows)).hypothesis:
            yield h
    blame = np.zeros(sample.m)
    with ExitStack() as resources:
        hitter = Hitter(problem.weights, problem.budget, resources)
        # With more errors than this there are too few right rows to go round.
        if problem.best and problem.to_beat < problem.weights.sum() / 4:
            yield from _justify(problem, problem.best, hitter)
        while (left_out := hitter.lightest(below=problem.to_beat)) is not None:
            # Going on until something fits gathers many witnesses for each costly hitting set.
            kept = np.flatnonzero(~left_out)
            while isinstance(found := _member_or_witness(problem, kept), np.ndarray):
                hitter.add(found)
                blame[found] += 1 / problem.weights[found]
                kept = kept[kept != found[blame[found].argmax()]]
            if found is None:
                return TOO_CLOSE
            yield found
    return None


def _justify(problem: Problem, h: Concept, hitter: Hitter) -> Iterator[Concept]:
    """Seek for each mistake of h a witness of its own. Witnesses that share no weight prove h best at once."""
    right, unclaimed = h.predict(problem.sample.X) == problem.sample.y, problem.weights.copy()
    for mistake in np.flatnonzero(~right):
        while unclaimed[mistake]:
            found = _member_or_witness(problem, np.append(mistake, np.flatnonzero(right & (unclaimed > 0))))
            if not isinstance(found, np.ndarray):
                yield from filter(None, [found])
                break
            hitter.add(found)
            unclaimed[found] -= unclaimed[found].min()


def _member_or_witness(problem: Problem, rows: Array) -> Concept | Array | None:
    output = problem.decide(problem.sample.take(rows))
    if output.witness is None:
        return output.hypothesis
    witness: Array = rows[np.unique(output.witness)]
    if not output.irreducible:
        *_, witness = ever_smaller(problem.sample, witness, problem.decider, problem.k, problem.budget)
    return witness


def within_reason(problem: Problem) -> Members:
    """For a class whose witnesses are costly. On draws, of which there are many runs, a proof gets little work."""
    if problem.budget.seconds is not None or problem.sample.m <= _FEW_ROWS:
        return (yield from by_hitting_sets(problem))
    if problem.to_beat > _FEW_ERRORS:
        return f"on a random sample, only a minimum of at most {_FEW_ERRORS} errors is proved"
    whole, problem.budget = problem.budget, Budget(work=_WORK_ON_DRAWS)
    try:
        return (yield from by_hitting_sets(problem))
    finally:
        problem.budget = whole
