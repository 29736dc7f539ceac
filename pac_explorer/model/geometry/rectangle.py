"""Axis-parallel boxes, learned by the tightest fit."""

from random import Random

import numpy as np

from pac_explorer.model import bounds
from pac_explorer.model.concept import Concept, Constant
from pac_explorer.model.concept_class import ConceptClass
from pac_explorer.model.erm.boxes import best_box
from pac_explorer.model.erm.learner import fewest_errors
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.learner import Learner, Outcome, Run, Step, Task, all_agree, check_negatives, stops
from pac_explorer.model.notation import heading, listed
from pac_explorer.model.sample import Array, Names, Sample
from pac_explorer.model.words import Words, agree

PSEUDOCODE = (
    "h ← the empty box",
    "for each positive example x",
    "    stretch h just enough to hold x",
    "for each negative example x",
    "    if x is in h: nothing fits",
    "return h",
)


def tightest_fit(task: Task) -> Run:
    sample = task.sample
    positives = sample.positives
    inside = sample.X.take(positives, axis=0)

    def box(before: int) -> Concept:
        seen = inside[: np.searchsorted(positives, before)]
        return Box.around(seen) if len(seen) else Constant(False)

    yield Step(0, lambda w: "Start with the empty box, which says − everywhere.", lambda: Constant(False))
    for row in stops(sample, positives, positives[_records(inside)]):
        yield Step(
            2,
            lambda w: f"{w.Rows(row)} is positive and {stretching(box(row), box(row + 1), w.names)}.",
            lambda: box(row + 1),
            [row],
        )
    h = box(sample.m)
    intruder = yield from check_negatives(sample, h, 4, "lies in h")
    if intruder is not None:
        return Outcome(witness=[*positives[inside.argmin(axis=0)], *positives[inside.argmax(axis=0)], intruder])
    yield all_agree(5, h)
    return Outcome(h)


def _records(X: Array) -> Array:
    """The rows that lie outside the box of those before them."""
    found, start = [np.arange(min(1, len(X)))], 1
    while start < len(X):
        # Few rows of a block lie outside the box of the earlier blocks, and only those need a closer look.
        before = Box.around(X[np.concatenate(found)])
        outside = start + np.flatnonzero(~before.predict(X[start : 32 * start + 1_024]))
        rows = np.vstack([before.low, before.high, X[outside]])
        grown = np.diff(np.minimum.accumulate(rows), axis=0) - np.diff(np.maximum.accumulate(rows), axis=0)
        found.append(outside[grown[1:].any(axis=1)])
        start = 32 * start + 1_024
    return np.concatenate(found)


def side_name(column: int, upper: bool, names: Names) -> str:
    if len(names) == 2:
        return (("left", "right"), ("bottom", "top"))[column][upper]
    return f"{'upper' if upper else 'lower'} {heading(names[column])}"


def stretching(old: Concept, new: Concept, names: Names) -> str:
    if not (isinstance(old, Box) and isinstance(new, Box)):
        return "becomes the whole box"
    moved = [side_name(j, False, names) for j in range(len(names)) if new.low[j] < old.low[j]]
    moved += [side_name(j, True, names) for j in range(len(names)) if new.high[j] > old.high[j]]
    return f"moves the {listed(moved)} edge{'s' * (len(moved) > 1)} out" if moved else "already lies in the box"


def _explain(witness: Sample, k: int, words: Words) -> str:
    positives = witness.positives
    return (
        f"{words.Rows(positives)} {agree(positives, 'is', 'are')} positive. Every box that holds "
        f"{agree(positives, 'it', 'them')} also holds {words.rows(witness.negatives)}, which is negative."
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
        near = blockers * corner
        near = near[(near >= 0).all(axis=1)]
        near = near[np.argsort(near[:, 0], kind="stable")]
        ceiling = np.concatenate([[np.inf], np.minimum.accumulate(near[:, 1])])
        out = np.maximum(beyond * corner, 0)
        some &= out[:, 1] < ceiling[np.searchsorted(near[:, 0], out[:, 0], side="right")]
    return box.predict(points), some


TIGHTEST_FIT = Learner(
    "tightest-fit",
    "Tightest fit",
    PSEUDOCODE,
    tightest_fit,
    own_bounds=lambda n, k: [bounds.strips(n), bounds.sharp(2 * n)],
    deciding_draws=lambda n: 2 * n,
    proofs=("strips", "compression", "bounding-box"),
)

RECTANGLE = ConceptClass(
    id="rectangle",
    name="Axis-parallel rectangles",
    noun="rectangle",
    summary="closed axis-parallel boxes, flat ones and the empty set included",
    learners=(TIGHTEST_FIT, fewest_errors(TIGHTEST_FIT, best_box)),
    is_member=lambda concept, k: isinstance(concept, Box) or concept == Constant(False),
    random_target=_random_target,
    on_bits=False,
    on_reals=True,
    explain=_explain,
    vc_dimension=lambda n, k: 2 * n,
    version_space=_version_space,
)
