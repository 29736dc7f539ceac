"""Closed convex sets in the plane. They shatter any number of points, so no number of draws is enough."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np

from pac_explorer.model.classes.disc import Disc
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.hull import Hull, turns
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass
from pac_explorer.model.core.equal_rows import row_keys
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
from pac_explorer.model.core.polygons import centred
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.hitting_sets import within_reason
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "h ← the empty set",
    "for each positive example x",
    "    h ← the convex hull of h and x",
    "for each negative example x",
    "    if x is in h: no consistent h",
    "return h",
)
_DIRECTIONS = 24


def hull_of_the_positives(given: LearnerInput) -> Steps:
    sample = given.sample
    h: Concept = NEVER
    yield Step(0, lambda w: "Start with the empty set, which says − everywhere.", lambda: h)
    for row in sample.positives:
        given.budget.spend(300 + 10 * h.size()[0])
        if grows := not h.predict(sample.X[[row]])[0]:
            h = Hull.of(np.vstack([*(h.corners if isinstance(h, Hull) else ()), sample.X[row]]))
        effect = "becomes a corner of the hull" if grows else "already lies in the hull"
        yield Step(2, lambda w: f"{w.capital_rows(row)} is positive and {effect}.", lambda: h, [row])
    if (intruder := (yield from check_negatives(sample, h, 4, "lies in h"))) is not None:
        return LearnerOutput(witness=_witness(sample, h, intruder))
    yield all_agree(5, h)
    return LearnerOutput(h)


def _hull(points: Array) -> Concept:
    return Hull.of(points) if len(points) else NEVER


def _rows_at(corners: Array, sample: Sample) -> Array:
    keys, first = np.unique(row_keys(sample.X[sample.positives]), return_index=True)
    return sample.positives.take(first[np.searchsorted(keys, row_keys(corners))])


def _witness(sample: Sample, h: Concept, intruder: int) -> Array:
    """The negative, and a triangle of corners that holds it."""
    assert isinstance(h, Hull)
    corners = np.array(h.corners)
    if len(corners) > 3:
        first, point = (np.tile(each, (len(corners) - 2, 1)) for each in (corners[0], sample.X[intruder]))
        last = 2 + int((turns(first, corners[2:], point) <= 0).argmax())
        corners = corners[[0, last - 1, last]]
    return np.append(_rows_at(corners, sample), intruder)


def _at_once(given: LearnerInput) -> LearnerOutput:
    sample = given.sample
    given.budget.afford(300 + sample.m / 2)
    intruder = first_mistake(sample, h := _hull(sample.X[sample.positives]))
    return LearnerOutput(witness=_witness(sample, h, intruder[0]), candidate=h) if len(intruder) else LearnerOutput(h)


def _eventful(given: LearnerInput) -> Array:
    """Only the corners of the last hull, since it may grow at every one of very many examples."""
    sample = given.sample
    h = _hull(sample.X[sample.positives])
    corners = _rows_at(np.array(h.corners), sample) if isinstance(h, Hull) else sample.positives
    return np.union1d(corners, first_mistake(sample, h))


def _search(problem: Problem) -> Members:
    yield NEVER
    yield from _shaved(problem.thinned(20_000))
    return (yield from within_reason(problem))


def _shaved(problem: Problem) -> Iterator[Concept]:
    """A guess: give one side of a polygon at a time its best place."""
    sample, angles = problem.sample, np.arange(_DIRECTIONS) * 7 * math.tau / _DIRECTIONS
    heights = np.column_stack([np.cos(angles), np.sin(angles)]) @ centred(sample.X, per_column=True)[0].T
    orders, outside = np.argsort(heights.round(12), axis=1, kind="stable"), np.zeros(heights.shape, bool)
    # While the polygon is far too large, the positives in it would be outweighed on every side.
    balance = max(1, len(sample.negatives) // max(1, len(sample.positives)))
    for boost in (2 * balance, balance, 1, 1, 1):
        gains = np.where(sample.y, boost, -1) * problem.weights
        for side, order in enumerate(orders):
            problem.budget.spend(30 + sample.m / 20)
            outside[side] = False
            kept = int(np.concatenate([[0], (gains * ~outside.any(axis=0))[order].cumsum()]).argmax())
            outside[side, order[kept:]] = True
        yield _hull(sample.X[sample.y & ~outside.any(axis=0)])


def _explain(witness: Sample, k: int, words: Words) -> str:
    where = "between" if len(witness.positives) == 2 else "in the triangle of"
    return (
        f"{words.capital_rows(witness.negatives)} is negative, but lies {where} {words.rows(witness.positives)}. "
        "Every convex set that contains them contains it too."
    )


def _on_a_circle(turned: Array, radii: Array | float) -> Array:
    return np.asarray(0.5 + np.column_stack([np.sin(math.tau * turned), np.cos(math.tau * turned)]) * radii)


def _random_target(n: int, k: int, random: Random) -> Concept:
    turned = (np.arange(5) + [random.uniform(-0.3, 0.3) for _ in range(5)]) / 5 + random.random()
    return Polygon(
        Hull.of(_on_a_circle(turned, np.array([[random.uniform(0.3, 0.45)] for _ in turned])).round(2)).corners
    )


HULL = Learner("hull", "Hull of the positives", PSEUDOCODE, hull_of_the_positives, FastPaths(_at_once, _eventful))
CONVEX_SET = ConceptClass(
    id="convex-set",
    name="Convex sets",
    noun="convex set",
    summary="closed convex sets in the plane",
    learners=(HULL, fewest_errors(HULL, _search)),
    is_member=lambda concept, k: isinstance(concept, Hull | Polygon | Box | Disc | Cut | Constant),
    random_target=_random_target,
    domains=("reals",),
    capacity=Capacity(shatters=lambda X: Hull.of(X).size()[0] == len(X)),
    explain=_explain,
    family="Shapes",
    dimension=2,
    endless=lambda count: _on_a_circle(np.arange(count) / count, 0.4).round(4),
)
