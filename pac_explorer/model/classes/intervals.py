"""Unions of at most k closed intervals on the line."""

from random import Random

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.intervals import Intervals
from pac_explorer.model.core import bounds
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Parameter
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "sort the examples; h ← no interval",
    "for each block of adjacent positives",
    "    if h has k intervals: no consistent h",
    "    add the interval that spans the block",
    "if h holds a negative: no consistent h",
    "return h",
)


def span_the_runs(given: LearnerInput) -> Steps:
    sample, spans = given.sample, list[Array]()
    x, order = sample.X[:, 0], np.lexsort((sample.y, sample.X[:, 0]))  # on one spot the − come first
    runs = np.flatnonzero(np.diff(sample.y[order], prepend=False, append=False)).reshape(-1, 2)

    def h() -> Concept:
        return Intervals.of(np.array(spans)) if spans else NEVER

    yield Step(0, lambda w: "Go from left to right, with no interval yet.", h)
    for start, stop in runs[: given.k + 1]:
        run = order[start:stop]
        if start and x[order[start - 1]] == x[run[0]]:
            pair = order[start - 1 : start + 1]
            yield Step(4, lambda w: f"{w.capital_rows(pair)} are the same point with opposite labels.", h, pair)
            return LearnerOutput(witness=pair, irreducible=True)
        if len(spans) == given.k:
            witness = order[[*runs[: given.k + 1, 0], *runs[: given.k, 1]]]
            yield Step(2, lambda w: f"{w.capital_rows(run[0])} starts one block of positives too many.", h, run[:1])
            return LearnerOutput(witness=witness, irreducible=True)
        spans.append(x[run[[0, -1]]])
        yield Step(3, lambda w: f"Interval {len(spans)} spans {w.rows(run)}.", h, run)
    yield all_agree(5, h())
    return LearnerOutput(h())


def _search(problem: Problem) -> Members:
    """Dynamic programming: after j rounds, best[i] is the most that j intervals gain among the first i points."""
    order = np.argsort(problem.sample.X[:, 0], kind="stable")
    x, sums = problem.sample.X[order, 0], np.concatenate([[0], problem.gains[order].cumsum()])
    rounds = [np.zeros(len(sums), np.int32)]
    while len(rounds) <= problem.k:
        problem.budget.spend(20 + len(sums) / 100)
        best = np.maximum.accumulate(sums + np.maximum.accumulate(rounds[-1] - sums))
        if best[-1] == rounds[-1][-1]:  # the gains shrink, so no later interval helps either
            break
        rounds.append(best.astype(np.int32))
    spans, end = [], len(x)
    for best, before in zip(rounds[:0:-1], rounds[-2::-1], strict=True):
        stop = int(best[: end + 1].argmax())
        end = stop - int((before - sums)[stop::-1].argmax())
        spans += [(x[end], x[stop - 1])] if end < stop else []
    yield Intervals.of(np.array(spans)) if spans else NEVER
    return None


def _is_member(concept: Concept, k: int) -> bool:
    return concept == NEVER or (isinstance(concept, Intervals | Box) and concept.size()[0] <= k)


def _explain(witness: Sample, k: int, words: Words) -> str:
    between = "them" if len(witness.positives) == 2 else "each two"
    return (
        f"{words.capital_rows(witness.positives)} are positive, with a negative between {between}. "
        f"That takes {counted(len(witness.positives), 'interval')}."
    )


def _random_target(n: int, k: int, random: Random) -> Concept:
    steps = np.cumsum([random.uniform(0.5, 1.5) for _ in range(2 * k + 1)])
    return Intervals.of(np.round(steps[:-1] / steps[-1], 2 + len(str(k // 5)) * (k >= 5)).reshape(-1, 2))


def _own_bounds(n: int, k: int) -> list[bounds.Bound]:
    """One interval is a box on the line, and spanning the positives is its tightest fit."""
    return [bounds.strips(1), bounds.sharp(2)] if k == 1 else []


SPAN_THE_RUNS = Learner("runs", "Span the positives", PSEUDOCODE, span_the_runs, own_bounds=_own_bounds)
INTERVALS = ConceptClass(
    id="intervals",
    name="Unions of intervals",
    noun="union of {k} intervals",
    noun_at_one="single interval",
    summary="at most k closed intervals on the line",
    learners=(SPAN_THE_RUNS, fewest_errors(SPAN_THE_RUNS, _search, lambda n, k: True)),
    is_member=_is_member,
    random_target=_random_target,
    domains=("reals",),
    parameter=Parameter(1, "Intervals", most_compared=20),
    capacity=Capacity(
        vc_dimension=lambda n, k: 2 * k,
        why_no_more="Label 2k + 1 points +, −, +, … from left to right. That takes k + 1 intervals.",
        shattered=lambda n, k: shattered_sets.along_the_line(2 * k),
        runs=lambda k: (False, *(True, False) * k),
    ),
    explain=_explain,
    family="On the line",
    dimension=1,
)
