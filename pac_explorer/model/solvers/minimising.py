"""The learner `fewest-errors`: one loop for every class, around a search that suits the class."""

from collections.abc import Callable, Generator
from dataclasses import replace

import numpy as np

from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.problem import Problem, Search, evenly

MOST_SEARCHED = 100_000
_TIDYING_WORK, _TIDYING_SECONDS = 200_000, 0.2

PSEUDOCODE = (
    "if some h is consistent: return it",
    "search the class; for each h it finds",
    "    if h makes fewer errors: keep h",
    "until no h can do better, or time is up",
    "return the h that was kept",
)


def fewest_errors(
    decider: Learner, search: Search = by_hitting_sets, exhaustive: Callable[[int, int], bool] = lambda n, k: False
) -> Learner:
    """The learner for the class whose default learner is `decider`. Where something fits, it answers as that does."""
    return Learner(
        "fewest-errors",
        "Empirical risk minimization (ERM)",
        PSEUDOCODE,
        lambda given: _minimise(given, decider, search),
        gives_up=decider.gives_up,
        asks=decider,
        proves_minimum=exhaustive,
        own_bounds=decider.own_bounds,
    )


def _minimise(given: LearnerInput, decider: Learner, search: Search) -> Steps:
    sample, searching = given.sample, replace(given, budget=given.budget.for_search())
    # A hard decision must leave the search time to find something.
    decided = _try(decider, replace(given, budget=(searching if decider.gives_up else given).budget.half()))
    if decided.hypothesis is not None:
        yield all_agree(0, decided.hypothesis)
        return replace(decided, optimal=True)
    witness = decided.witness
    if witness is None:
        yield Step(0, lambda w: "It is undecided whether any h is consistent, so the search begins.")
    else:
        rows = np.unique(witness)
        yield Step(0, lambda w: f"No h is consistent with {w.rows(rows)}, so every h makes an error.", rows=rows)

    h, doubt = yield from _improve(searching, decider, search, least=int(witness is not None))
    h = _tidied(h, given, decider)
    wrong = _mistakes(h, sample)
    errors = f"{counted(len(wrong), 'error')} on {counted(sample.m, 'example')}"
    if doubt is None:
        remark = f"h makes {errors}, which is proved to be the minimum."
    else:
        remark = f"h makes {errors}. That is the best found, but not a proved minimum, as {doubt}."
    yield Step(4, lambda w: remark, lambda: h, wrong)
    if witness is None and doubt is None and len(wrong):
        witness = np.arange(sample.m)
    return LearnerOutput(h, witness, decided.irreducible, optimal=doubt is None, remark=lambda w: remark)


def _improve(
    given: LearnerInput, decider: Learner, search: Search, least: int
) -> Generator[Step, None, tuple[Concept, str | None]]:
    """The best member that the search turns up, and why it may not be the best of all."""
    sample, fewest = given.sample, given.sample.m + 1
    searched = sample if sample.m <= MOST_SEARCHED else sample.take(evenly(sample.m, MOST_SEARCHED))
    problem = Problem.of(replace(given, sample=searched), decider)
    members = search(problem)
    try:
        while problem.sample.m and fewest > max(least, problem.unavoidable):
            h = next(members)
            wrong = _mistakes(h, sample)
            if len(wrong) < fewest:
                fewest, problem.best, problem.to_beat = len(wrong), h, problem.cost(h)
                yield Step(2, lambda w: f"The best h so far makes {counted(len(wrong), 'error')}.", lambda: h, wrong)
            given.budget.spend(100 + sample.X.size / 100)
        doubt = None
    except StopIteration as end:
        doubt = end.value
    except OutOfBudget as limit:
        doubt = f"the search reached {limit}"
    finally:
        members.close()
    if searched is not sample and fewest > max(least, problem.unavoidable):
        doubt = f"the search looks at no more than {MOST_SEARCHED:,} examples"
    return problem.best or _any_member(given, decider), doubt


def _any_member(given: LearnerInput, decider: Learner) -> Concept:
    h = decider.output(LearnerInput(given.sample.first(0), given.k)).hypothesis
    assert h is not None, "a class has a member, and every member is consistent with the empty sample"
    return h


def _tidied(h: Concept, given: LearnerInput, decider: Learner) -> Concept:
    """What the default learner makes of the examples that h gets right: no worse, and tight, wide or short."""
    right = given.sample.take(np.flatnonzero(h.predict(given.sample.X) == given.sample.y))
    refit = _try(
        decider,
        LearnerInput(right, given.k, Budget(max(given.budget.seconds_left, 0) + _TIDYING_SECONDS, _TIDYING_WORK)),
    ).hypothesis
    return h if refit is None or refit.size()[0] > h.size()[0] else refit


def _try(learner: Learner, given: LearnerInput) -> LearnerOutput:
    try:
        return learner.output(given)
    except OutOfBudget:
        return LearnerOutput()


def _mistakes(h: Concept, sample: Sample) -> Array:
    return np.flatnonzero(h.predict(sample.X) != sample.y)
