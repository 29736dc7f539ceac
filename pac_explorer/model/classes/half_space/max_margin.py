"""The half-space with the widest margin."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core import bounds
from pac_explorer.model.core.learner import FastPaths, Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import agree, rounded
from pac_explorer.model.core.polygons import Extent, centred, clipped, corners_of
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.separation import fitting, halfway, nearest_points, settle

_MOST_ROUNDS = 30
PSEUDOCODE = (
    "keep one positive and one negative",
    "repeat",
    "    find the nearest points of their hulls",
    "    if the hulls meet: no consistent h",
    "    h ← the plane halfway between them",
    "    keep the examples deepest in its margin",
    "until the margin is empty; return h",
)


def one_label(sample: Sample, line: int) -> Steps:
    h = Constant(bool(len(sample.positives)))
    reason = f"No example is {'negative' if h.value else 'positive'}, so h says {'+' if h.value else '−'} everywhere."
    yield Step(line, lambda w: reason, lambda: h)
    return LearnerOutput(h, remark=lambda w: reason)


def max_margin(given: LearnerInput) -> Steps:
    sample = given.sample
    if not (len(sample.positives) and len(sample.negatives)):
        return (yield from one_label(sample, 6))
    first = [sample.positives[0], sample.negatives[0]]
    yield Step(0, lambda w: f"Start with {w.rows(first)}.", rows=first)

    last = None

    def so_far() -> HalfSpace | None:
        return None if last is None or last.w is None else halfway(sample.take(last.support), last.w)

    for found in nearest_points(centred(sample.X)[0], sample, given.budget):
        if found.w is None:
            break
        last = found
        yield Step(4, lambda w: f"h has the widest margin for {w.rows(found.support)}.", so_far, found.support)
        if len(found.intruders):
            yield Step(5, lambda w: _intrusion(w, found.intruders), so_far, found.intruders)

    if found.w is not None and (h := fitting(sample, found.w)):
        yield all_agree(6, h)
        return _with_margin(sample, h)
    output = settle(sample, found.support, given.budget)
    yield conclusion(output, 3, 6, so_far())
    if output.hypothesis is None:
        return output
    return replace(
        output, remark=lambda w: "h is consistent, but the margin is too thin for floating point to find the widest."
    )


def _intrusion(words: Words, rows: Array) -> str:
    return f"{words.capital_rows(rows)} {agree(rows, 'lies', 'lie')} in the margin or on the wrong side."


def conclusion(output: LearnerOutput, refuted_line: int, return_line: int, candidate: HalfSpace | None) -> Step:
    if output.hypothesis is not None:
        return all_agree(return_line, output.hypothesis)
    rows = () if output.witness is None else output.witness
    say = output.remark or (lambda w: f"Among {w.rows(rows)}, the hull of the + meets the hull of the −.")
    return Step(refuted_line, say, lambda: candidate, rows)


def _with_margin(sample: Sample, h: HalfSpace) -> LearnerOutput:
    distances = np.abs(sample.X @ np.array(h.w) - h.b)
    margin = float(distances.min())
    support = np.flatnonzero(distances <= margin * (1 + 1e-7) + 4 * np.spacing(abs(h.b)))
    return LearnerOutput(
        h,
        support=support,
        margin=margin,
        remark=lambda w: f"The margin is {rounded(margin)}, set by {w.rows(support)}.",
    )


def _many_trials(X: Array, y: Array, frame: Extent, separable: bool) -> tuple[Array, Array]:
    """Keep the segment of (positive − negative) differences that is nearest to the origin, and improve it."""
    count = len(X)
    sides, sure = np.zeros((count, 3)), np.zeros(count, bool)
    one_label = y.all(axis=1) | ~y.any(axis=1)
    sides[one_label, 2], sure[one_label] = np.where(y[one_label, 0], -1, 1), True

    open_ = np.flatnonzero(~one_label)
    X, y = X[open_], y[open_]
    only_positives, only_negatives = np.where(y, 0.0, np.inf), np.where(y, -np.inf, 0.0)
    rows = np.arange(len(X))
    a = b = w = X[rows, :, y.argmax(axis=1)] - X[rows, :, y.argmin(axis=1)]
    for _ in range(_MOST_ROUNDS):
        if not len(rows):
            break
        scores = (w[:, None] @ X)[:, 0]
        lowest, highest = (scores + only_positives).argmin(axis=1), (scores + only_negatives).argmax(axis=1)
        above, below = scores[rows, lowest], scores[rows, highest]
        goal = (w * a).sum(axis=1)
        done = (above - below >= goal * (1 - 1e-11)) & (goal > 1e-9 * (np.abs(above) + np.abs(below)))
        sides[open_[done]], sure[open_[done]] = np.column_stack([w, (above + below) / 2])[done], True

        c = X[rows, :, lowest] - X[rows, :, highest]
        (a1, w1), (a2, w2) = _nearest_on_segment(a, c), _nearest_on_segment(b, c)
        first = ((w1 * w1).sum(axis=1) <= (w2 * w2).sum(axis=1))[:, None]
        closer = np.where(first, w1, w2)
        going = ~done & ((closer * closer).sum(axis=1) < (w * w).sum(axis=1))
        a, b, w = np.where(first, a1, a2)[going], c[going], closer[going]
        if not going.all():
            open_, X, rows = open_[going], X[going], rows[: going.sum()]
            only_positives, only_negatives = only_positives[going], only_negatives[going]
    return clipped(np.repeat(corners_of(frame), count, axis=0), sides[None]), sure


def _nearest_on_segment(a: Array, c: Array) -> tuple[Array, Array]:
    """The far end that is still needed (c itself if none is), and the point nearest to the origin."""
    along = a - c
    squared = np.maximum((along * along).sum(axis=1, keepdims=True), 1e-300)
    share = -(c * along).sum(axis=1, keepdims=True) / squared
    # The foot of the perpendicular, written so that its direction is exact however short it is.
    normal = along[:, ::-1] * [1, -1]
    foot = normal * ((c * normal).sum(axis=1, keepdims=True) / squared)
    return np.where(share <= 0, c, a), np.where(share <= 0, c, np.where(share >= 1, a, foot))


MAX_MARGIN = Learner(
    "max-margin",
    "Maximum margin",
    PSEUDOCODE,
    max_margin,
    FastPaths(in_the_plane=_many_trials),
    own_bounds=lambda n, k: [bounds.sharp(n + 1)],
    deciding_draws=lambda n: n + 1,
    proofs=("compression",),
)
