"""Whether any vote of at most k stumps fits: a linear programme, and a search where that uses too many."""

from collections.abc import Iterator

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.vote import Vote, says
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.stumps import SortedStumps

_FIRST_KEPT, _MOST_CELLS, _MOST_CELLS_SEARCHED, _MOST_SETS = 16, 150_000, 4_000, 400

PSEUDOCODE = (
    "repeat",
    "    solve for votes right on those kept",
    "    if there are none: no consistent h",
    "    if they use over k stumps: try sets of k",
    "    keep some examples that it gets wrong",
    "until it gets none wrong; return it",
)


class _TooMany(Exception):
    """There are too many examples, or too many sets of stumps, for the search to settle it."""


def solve_for_votes(given: LearnerInput) -> Steps:
    sample, budget = given.sample, given.budget.for_search()
    if not (len(sample.positives) and len(sample.negatives)):
        yield all_agree(5, constant := Constant(bool(sample.y.any())))
        return LearnerOutput(constant)
    kept, most = np.arange(min(sample.m, _FIRST_KEPT)), None
    try:
        while (h := _vote_fitting(sample.take(kept), budget, most)) is not None:
            vote, wrong = h, np.flatnonzero(h.predict(sample.X) != sample.y)
            yield Step(3 if most else 1, lambda w: f"This vote is consistent with {w.rows(kept)}.", lambda: vote, kept)
            if len(wrong):
                kept = np.append(kept, wrong[: 2 + len(kept) // 4])
            elif h.size()[0] > given.k:
                most = given.k
            else:
                yield all_agree(5, h)
                return LearnerOutput(h)
    except _TooMany:
        found = f"A vote of {counted(vote.size()[0], 'stump')} is consistent, but there" if most else "There"
        doubt = f"{found} are too many ways to choose {given.k:,} to try them all."
        yield Step(3, lambda w: doubt)
        return LearnerOutput(remark=lambda w: doubt)
    yield Step(
        2, lambda w: f"No vote{f' of {given.k:,}' if most else ''} is consistent with {w.rows(kept)}.", rows=kept
    )
    return LearnerOutput(witness=kept)


def fits_with_any_number(sample: Sample) -> bool:
    return _vote_fitting(sample, Budget()) is not None


def _vote_fitting(sample: Sample, budget: Budget, most: int | None = None) -> Concept | None:
    sweep = SortedStumps.of(sample, budget)
    if sample.m * len(sweep.gaps) > (_MOST_CELLS_SEARCHED if most else _MOST_CELLS):
        raise _TooMany
    signs = np.column_stack([2.0 * says(sweep.stump(gap, True), sample.X) - 1 for gap in range(len(sweep.gaps))])
    everything = list(range(len(sweep.gaps)))
    for tried, gaps in enumerate(_sets(signs, sample.y, [], everything, most, budget) if most else [everything]):
        if tried > _MOST_SETS:
            raise _TooMany
        # A tie is +, which can save a stump.
        if (votes := _votes(signs[:, gaps], sample.y, budget, ties=bool(most))) is not None:
            return Vote.of((sweep.stump(gap, vote > 0), abs(vote)) for gap, vote in zip(gaps, votes, strict=True))
    return None


def _votes(signs: Array, y: Array, budget: Budget, ties: bool) -> list[float] | None:
    """Of least sum, so that most are 0. A negative vote turns its stump round."""
    from scipy.optimize import linprog

    budget.afford(1_500 + 2 * signs.size)
    sides = signs * np.where(y, -1, 1)[:, None]
    found = linprog(np.ones(2 * signs.shape[1]), np.hstack([sides, -sides]), np.where(y & ties, 0.0, -1.0))
    if found.status not in (0, 2):
        raise _TooMany
    return None if found.status else np.subtract(*np.split(found.x, 2)).round(13).tolist()


def _sets(signs: Array, y: Array, taken: list[int], free: list[int], most: int, budget: Budget) -> Iterator[list[int]]:
    """Of `most` stumps, that part every + from every −."""
    budget.spend(40 + signs.size / 10)
    plus, minus = np.nonzero((signs[y][:, None, taken] == signs[~y][:, taken]).all(axis=2))
    if len(taken) == most or not free:
        yield from [] if len(plus) else [taken]
        return
    parting = signs[y][plus][:, free] != signs[~y][minus][:, free]
    wanted = np.compress(parting[parting.sum(axis=1).argmin()], free).tolist() if len(plus) else free
    for place, gap in enumerate(wanted):
        yield from _sets(signs, y, [*taken, gap], sorted(set(free) - set(wanted[: place + 1])), most, budget)


SOLVE_FOR_VOTES = Learner("lp", "Linear programme", PSEUDOCODE, solve_for_votes, gives_up=True)
