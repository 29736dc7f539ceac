"""The least box around the positives."""

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core import bounds
from pac_explorer.model.core.concept import Concept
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
from pac_explorer.model.core.polygons import Extent, rectangles
from pac_explorer.model.core.sample import Array, Sample

PSEUDOCODE = (
    "h ← the empty rectangle",
    "for each positive example x",
    "    stretch h just enough to contain x",
    "for each negative example x",
    "    if x is in h: no consistent h",
    "return h",
)


def tightest_fit(given: LearnerInput) -> Steps:
    sample = given.sample
    h: Concept = NEVER
    yield Step(0, lambda w: "Start with the empty rectangle, which says − everywhere.", lambda: h)
    for row in sample.positives:
        before, h = h, h.stretched_to(sample.X[row]) if isinstance(h, Box) else Box.around(sample.X[[row]])
        yield Step(
            2, lambda w: f"{w.capital_rows(row)} is positive and {h.change_from(before, w.names)}.", lambda: h, [row]
        )
    intruder = yield from check_negatives(sample, h, 4, "lies in h")
    if intruder is not None:
        return LearnerOutput(witness=[*outermost(sample), intruder])
    yield all_agree(5, h)
    return LearnerOutput(h)


def outermost(sample: Sample) -> Array:
    """The positives that the sides of h touch."""
    inside = sample.X.take(sample.positives, axis=0)
    return (
        np.unique(sample.positives[[inside.argmin(axis=0), inside.argmax(axis=0)]]) if len(inside) else sample.positives
    )


def _bounding_box(sample: Sample) -> Concept:
    return Box.around(sample.X.take(sample.positives, axis=0)) if len(sample.positives) else NEVER


def _at_once(given: LearnerInput) -> LearnerOutput:
    h = _bounding_box(given.sample)
    intruder = first_mistake(given.sample, h)
    return (
        LearnerOutput(witness=[*outermost(given.sample), *intruder], candidate=h) if len(intruder) else LearnerOutput(h)
    )


def _eventful(given: LearnerInput) -> Array:
    sample = given.sample
    stretching = sample.positives[_records(sample.X.take(sample.positives, axis=0))]
    return np.union1d(stretching, first_mistake(sample, _bounding_box(sample)))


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


def _many_trials(X: Array, y: Array, frame: Extent, separable: bool) -> tuple[Array, Array]:
    # Dividing by the label turns the negatives' penalty into ∞, several times faster than a masked minimum.
    with np.errstate(divide="ignore"):
        penalty = (1 / y.astype(np.float32) - 1)[:, None]
    low, high = (X + penalty).min(axis=2), (X - penalty).max(axis=2)
    sure = np.ones(len(X), bool)
    if not separable:
        sure = (((low[..., None] <= X) & (high[..., None] >= X)).all(axis=1) == y).all(axis=1)
    low, high = np.clip(low, frame.low, frame.high), np.clip(high, frame.low, frame.high)
    return rectangles(np.minimum(low, high), high), sure


TIGHTEST_FIT = Learner(
    "tightest-fit",
    "Tightest fit",
    PSEUDOCODE,
    tightest_fit,
    FastPaths(_at_once, _eventful, in_the_plane=_many_trials),
    own_bounds=lambda n, k: [bounds.strips(n), bounds.sharp(2 * n)],
    deciding_draws=lambda n: 2 * n,
    proofs=("strips", "compression", "bounding-box"),
)
