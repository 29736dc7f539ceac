"""Thresholds on the line: x ≥ a."""

from random import Random

import numpy as np

from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.core import bounds
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass
from pac_explorer.model.core.learner import (
    FastPaths,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    all_agree,
    check_negatives,
    first_mistake,
)
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "h ← always −",
    "for each positive example x",
    "    if h says − to x: h ← “at least x”",
    "for each negative example x",
    "    if h says + to x: no consistent h",
    "return h",
)


def least_positive(given: LearnerInput) -> Steps:
    sample = given.sample
    h: Concept = NEVER
    yield Step(0, lambda w: "Start with the hypothesis that says − everywhere.", lambda: h)
    for row in sample.positives:
        if moves := not h.predict(sample.X[[row]])[0]:
            h = Cut(0, float(sample.X[row, 0]) + 0.0)
        effect = "moves the threshold down to it" if moves else "h agrees"
        yield Step(2, lambda w: f"{w.capital_rows(row)} is positive, and {effect}.", lambda: h, [row])
    if (intruder := (yield from check_negatives(sample, h, 4, "is not below the threshold"))) is not None:
        return LearnerOutput(witness=[*_lowest(sample), intruder])
    yield all_agree(5, h)
    return LearnerOutput(h)


def _lowest(sample: Sample) -> Array:
    """One row, or none."""
    return sample.positives[[sample.X[sample.positives, 0].argmin()]] if sample.y.any() else sample.positives


def _threshold(sample: Sample) -> Concept:
    return Cut(0, float(sample.X[_lowest(sample)[0], 0]) + 0.0) if sample.y.any() else NEVER


def _at_once(given: LearnerInput) -> LearnerOutput:
    intruder = first_mistake(given.sample, h := _threshold(given.sample))
    return (
        LearnerOutput(witness=[*_lowest(given.sample), *intruder], candidate=h) if len(intruder) else LearnerOutput(h)
    )


def _eventful(given: LearnerInput) -> Array:
    sample = given.sample
    so_far = np.minimum.accumulate(sample.X[sample.positives, 0])
    lowering = sample.positives[np.diff(so_far, prepend=np.inf) < 0]
    return np.union1d(lowering, first_mistake(sample, _threshold(sample)))


def _search(problem: Problem) -> Members:
    yield NEVER
    order = np.argsort(-problem.sample.X[:, 0], kind="stable")
    yield Cut(0, float(problem.sample.X[order[problem.gains[order].cumsum().argmax()], 0]) + 0.0)
    return None


def _explain(witness: Sample, k: int, words: Words) -> str:
    plus, minus = words.rows(witness.positives), words.capital_rows(witness.negatives)
    return f"{minus} is negative, but lies to the right of {plus}, which is positive."


def _random_target(n: int, k: int, random: Random) -> Concept:
    return Cut(0, round(random.uniform(0.25, 0.75), 2))


LEAST_POSITIVE = Learner(
    "least-positive",
    "Least positive",
    PSEUDOCODE,
    least_positive,
    FastPaths(_at_once, _eventful),
    own_bounds=lambda n, k: [bounds.sharp(1), bounds.one_strip()],
)
THRESHOLD = ConceptClass(
    id="threshold",
    name="Thresholds",
    noun="threshold",
    summary="x ≥ a on the line; always + and always − included",
    learners=(LEAST_POSITIVE, fewest_errors(LEAST_POSITIVE, _search, lambda n, k: True)),
    is_member=lambda concept, k: isinstance(concept, Constant) or (isinstance(concept, Cut) and concept.above),
    random_target=_random_target,
    domains=("reals",),
    capacity=Capacity(
        vc_dimension=lambda n, k: 1,
        why_no_more="Of two points, no threshold says + to the lower one and − to the higher one.",
        shattered=lambda n, k: shattered_sets.along_the_line(1),
        runs=lambda k: (False, True),
    ),
    explain=_explain,
    family="On the line",
    dimension=1,
)
