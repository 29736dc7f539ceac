"""Axis-parallel boxes, learned by the tightest fit."""

from random import Random

import numpy as np

from pac_explorer.model.classes.rectangle.search import best_box
from pac_explorer.model.classes.rectangle.tightest_fit import TIGHTEST_FIT
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, InThePlane
from pac_explorer.model.core.notation import agree
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.labellings import by_boxes
from pac_explorer.model.solvers.minimising import fewest_errors


def _explain(witness: Sample, k: int, words: Words) -> str:
    positives = witness.positives
    return (
        f"{words.capital_rows(positives)} {agree(positives, 'is', 'are')} positive. "
        f"Every rectangle that contains {agree(positives, 'it', 'them')} also contains "
        f"{words.rows(witness.negatives)}, which is negative."
    )


def _random_target(n: int, k: int, random: Random) -> Concept:
    sides = [random.uniform(0.35, 0.7) ** min(1, 2 / n) for _ in range(n)]
    low = [round((1 - side) * random.uniform(0.15, 0.85), 2) for side in sides]
    return Box(tuple(low), tuple(round(start + side, 2) for start, side in zip(low, sides, strict=True)))


def _version_space(sample: Sample, points: Array) -> tuple[Array, Array]:
    """A consistent box can hold a point if the tightest box, stretched to it, takes in no negative."""
    negatives = sample.X[sample.negatives]
    if not len(sample.positives):
        return np.zeros(len(points), bool), ~np.isin(points @ [1, 1j], negatives @ [1, 1j])
    box = Box.around(sample.X[sample.positives])
    # How far beyond the box each coordinate lies, with a sign. A point shuts in any negative that is less far out.
    beyond = points - np.clip(points, box.low, box.high)
    blockers = negatives - np.clip(negatives, box.low, box.high)
    some = np.ones(len(points), bool)
    for corner in ([1, 1], [1, -1], [-1, 1], [-1, -1]):
        steps, ceiling = _staircase(blockers[:, 0] * corner[0], blockers[:, 1] * corner[1])
        out = np.maximum(beyond * corner, 0)
        some &= out[:, 1] < ceiling[np.searchsorted(steps, out[:, 0], side="right")]
    return box.predict(points), some


def _staircase(x: Array, y: Array) -> tuple[Array, Array]:
    """Of the points in the first quadrant: some x in order, and the least y before the first and from each one on."""
    inside = (x >= 0) & (y >= 0)
    x, y = x[inside], y[inside]
    if len(x):
        # The nearest point hides most others, and sorting a million of them would hold up the window.
        nearest = np.argmin(x + y)
        seen = (x < x[nearest]) | (y < y[nearest])
        seen[nearest] = True
        x, y = x[seen], y[seen]
    order = np.argsort(x, kind="stable")
    return x[order], np.concatenate([[np.inf], np.minimum.accumulate(y[order])])


RECTANGLE = ConceptClass(
    id="rectangle",
    name="Axis-parallel rectangles",
    noun="rectangle",
    summary="closed axis-parallel rectangles, flat ones and the empty set included",
    learners=(TIGHTEST_FIT, fewest_errors(TIGHTEST_FIT, best_box)),
    is_member=lambda concept, k: isinstance(concept, Box) or concept == NEVER,
    random_target=_random_target,
    explain=_explain,
    domains=("reals",),
    capacity=Capacity(
        vc_dimension=lambda n, k: 2 * n,
        why_no_more="With n variables, the tightest rectangle around any points touches them with its 2n sides. Label "
        "one point on each side +. Any further point lies in that rectangle, and cannot be −.",
        shattered=lambda n, k: shattered_sets.cross(n),
        labellings=by_boxes,
    ),
    family="Shapes",
    plane=InThePlane(_version_space),
    also_called=("box",),
)
