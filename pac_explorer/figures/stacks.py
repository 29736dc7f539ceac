"""Examples that lie on one spot: finding them, and writing how many there are."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pac_explorer.figures.ink import SMALL, VEIL, Ink, font_of
from pac_explorer.model.core.sample import Array

_MOST_COUNTED = 200
_FEW = 12  # so few are always counted, even over another mark


@dataclass(frozen=True, eq=False)
class Spots:
    """The distinct places at which examples lie, in pixels, with how many of each label lie there."""

    places: Array
    counts: Array  # for each place, how many − and how many + lie there

    @staticmethod
    def of(X: Array, y: Array, places: Array) -> "Spots":
        order = np.argsort(X[:, 0], kind="stable")
        if np.diff(X[order, 0]).all():  # as with random draws: no two share a place, and this is much faster
            return Spots(places[order], np.column_stack([~y[order], y[order]]).astype(int))
        keys = np.ascontiguousarray(X, float).view(complex).ravel()
        _, first, spot = np.unique(keys, return_index=True, return_inverse=True)
        return Spots(places[first], np.bincount(2 * spot + y, minlength=2 * len(first)).reshape(-1, 2))

    @property
    def mixed(self) -> Array:
        return np.asarray(self.counts.all(axis=1))


def paint_counts(ink: Ink, rect: QRectF, spots: Spots, radius: float) -> None:
    """In a crowd a count is written only where it hides nothing: first for both labels, then for the largest."""
    totals = spots.counts.sum(axis=1)
    stacks = np.flatnonzero(totals > 1)
    if not len(stacks):
        return
    stacks = stacks[np.lexsort((-totals[stacks], ~spots.mixed[stacks]))][:_MOST_COUNTED]
    face, gap, line = font_of(ink.theme, SMALL, True), ink.theme.px(5), ink.theme.px(14)
    xs, ys = np.ascontiguousarray(spots.places.T)
    taken: list[QRectF] = []

    def is_free(box: QRectF) -> bool:
        if not rect.contains(box) or any(map(box.intersects, taken)):
            return False
        near = box.adjusted(-radius, -radius, radius, radius)
        column = ys[(xs > near.left()) & (xs < near.right())].tolist()
        top, bottom = near.top(), near.bottom()
        return not any(top < y < bottom for y in column)

    for (x, y), (minus, plus) in zip(spots.places[stacks].tolist(), spots.counts[stacks].tolist(), strict=True):
        parts = [(f"×{count:,}", colour) for count, colour in ((plus, "blue"), (minus, "orange")) if count]
        widths = [face.width(text) + gap for text, _ in parts]
        tall = sum(widths) > 4 * line  # long counts go one above the other, clear of their neighbours'
        width, height = (max(widths), len(parts) * line) if tall else (sum(widths), line)
        reach = 2 * radius  # clear of a ring around the mark
        below = QRectF(x - width / 2, y + reach, width, height)
        beside = QRectF(x + reach, y - height / 2, width, height)
        boxes = below, below.translated(0, -2 * reach - height), beside, beside.translated(-2 * reach - width, 0)
        last_resort = below if len(stacks) <= _FEW else None
        box = next(filter(is_free, boxes), last_resort)
        if box is None:
            continue
        taken.append(box)
        ink.box(box, VEIL, 3)
        for index, (text, colour) in enumerate(parts):
            across, down = (width / 2, index * line) if tall else (sum(widths[:index]) + widths[index] / 2, 0)
            ink.text(box.left() + across, box.top() + down + line / 2, text, face, colour, 0.5)
