"""Twins of the tightest fit and the maximum margin that fit many trials in the plane at once.

Each takes X (trials × 2 × m) and y (trials × m). It returns each hypothesis as a polygon inside the frame, and
which trials it is sure of; the others go to the learner itself.
"""

from collections.abc import Callable

import numpy as np

from pac_explorer.model.geometry.max_margin import MAX_MARGIN
from pac_explorer.model.geometry.rectangle import TIGHTEST_FIT
from pac_explorer.model.geometry.regions import clipped, corners_of, rectangles
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.learner import Learner
from pac_explorer.model.sample import Array

_MOST_ROUNDS = 30


def tightest_fits(X: Array, y: Array, frame: Box, separable: bool) -> tuple[Array, Array]:
    # Dividing by the label turns the negatives' penalty into ∞, several times faster than a masked minimum.
    with np.errstate(divide="ignore"):
        penalty = (1 / y.astype(np.float32) - 1)[:, None]
    low, high = (X + penalty).min(axis=2), (X - penalty).max(axis=2)
    sure = np.ones(len(X), bool)
    if not separable:
        sure = (((low[..., None] <= X) & (high[..., None] >= X)).all(axis=1) == y).all(axis=1)
    low, high = np.clip(low, frame.low, frame.high), np.clip(high, frame.low, frame.high)
    return rectangles(np.minimum(low, high), high), sure


def widest_margins(X: Array, y: Array, frame: Box, separable: bool) -> tuple[Array, Array]:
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


TWINS: dict[Learner, Callable[[Array, Array, Box, bool], tuple[Array, Array]]] = {
    TIGHTEST_FIT: tightest_fits,
    MAX_MARGIN: widest_margins,
}
