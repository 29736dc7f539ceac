"""An adversary, who picks each example and its label, but must leave some member of the class that fits them all."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from pac_explorer.model.concepts.cut import between
from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.voting import listing_for

_RANDOM_TRIES, _MOST_PAIRED, _WORK_ON_ONE = 60, 200, 200_000
_EDGES, _MOST_HALVINGS = 8, 24


def challenge(sample: Sample, spec: LearnerSpec, h: Concept | None) -> tuple[float, ...] | None:
    """An example that may have the label that h does not give it; without an h, one that may have either.

    In a listed class it leaves the most hypotheses standing, and None is a proof that there is none.
    """
    if listing := listing_for(spec, sample):
        found = _most_open(listing, sample, h)
        if found or listing.complete:
            return found
    seen = {row.tobytes() for row in sample.X}
    for x in _bit_rows(sample) if sample.bits else chain(_points(sample), _near_the_edge(sample, spec, h)):
        heartbeat()
        labels = (True, False) if h is None else (not h.predict(x[None])[0],)
        if x.tobytes() not in seen and all(allows(sample, spec, x, label) for label in labels):
            return tuple(x.astype(float).tolist())
    return None


def allows(sample: Sample, spec: LearnerSpec, x: Array, label: bool) -> bool:
    longer = Sample(np.vstack([sample.X, x]), np.append(sample.y, label), sample.names)
    return (
        output_of(spec.deciding().learner, LearnerInput(longer, spec.k, Budget(work=_WORK_ON_ONE))).hypothesis
        is not None
    )


def _most_open(listing: Listing, sample: Sample, h: Concept | None) -> tuple[float, ...] | None:
    alive, points = listing.mistakes(sample) == 0, listing.points
    plus = listing.accepting(alive)
    minus = alive.sum() - plus
    left = np.minimum(plus, minus) if h is None else np.where(h.predict(points), minus, plus)
    # Of equally good rows the last: for conjunctions, those that lack one variable are shattered.
    best = len(left) - 1 - left[::-1].argmax()
    return tuple(points[best].astype(float).tolist()) if left.max() else None


def _dice(sample: Sample) -> Array:
    tries = range(sample.m * _RANDOM_TRIES, (sample.m + 1) * _RANDOM_TRIES)
    return np.asarray(Dice(0, Purpose.TRAINING, range(1), tries).uniform(range(sample.n))[0].T)


def _bit_rows(sample: Sample) -> Iterator[Array]:
    """First those that tell of one variable only."""
    single = np.eye(sample.n, dtype=bool)
    yield from (single[0] & False, single[0] | True)
    for j in np.roll(np.arange(sample.n), -max(0, sample.m - 2)):
        yield from (single[j], ~single[j])
    yield from _dice(sample) < 0.5


def _points(sample: Sample) -> Iterator[Array]:
    """Random spots, or on the line the middles of the gaps; then halfway between a + and a − that are close."""
    if sample.n > 1:
        yield from _anywhere(sample)
    else:
        marks = np.unique(np.append(sample.X, _playground(sample).ends))
        yield from (
            np.array([_middle(*marks[gap : gap + 2])])
            for gap in np.argsort(-np.diff(marks), kind="stable")[:_MOST_PAIRED]
        )
    plus, minus = sample.X[sample.y][-_MOST_PAIRED:], sample.X[~sample.y][-_MOST_PAIRED:]
    apart = np.array([np.abs(minus - each).sum(axis=1) for each in plus])
    for place in np.argsort(apart, axis=None, kind="stable")[:_RANDOM_TRIES]:
        one, other = divmod(int(place), len(minus))
        yield np.array([_middle(*sorted(pair)) for pair in zip(plus[one], minus[other], strict=True)])


def _near_the_edge(sample: Sample, spec: LearnerSpec, h: Concept | None) -> Iterator[Array]:
    """Ever closer to where h, or else some h that fits, changes its mind."""
    if sample.n == 1 or (h := h or hypothesis_of(Attempt(sample, spec, None))) is None:
        return
    spots = np.vstack([_anywhere(sample), sample.X[-_RANDOM_TRIES:]])
    said = h.predict(spots)
    if said.all() or not said.any():
        return
    inside, outside = (np.resize(spots[side], (_EDGES, sample.n)) for side in (said, ~said))
    for halvings in range(1, _MOST_HALVINGS + 1):
        middle = np.round((inside + outside) / 2, 12)
        said = h.predict(middle)[:, None]
        inside, outside = np.where(said, middle, inside), np.where(said, outside, middle)
        if halvings % 6 == 0:
            yield from (*inside, *outside)


def _anywhere(sample: Sample) -> Array:
    box = _playground(sample)
    return np.asarray(np.round(box.low + box.sides * _dice(sample), 3))


def _playground(sample: Sample) -> Extent:
    ends = np.vstack([sample.X, np.zeros(sample.n), np.ones(sample.n)])
    return Extent.around(sample.X if sample.m > 1 and not (np.abs(sample.X - 0.5) <= 0.5).all() else ends)


def _middle(low: float, high: float) -> float:
    return between(float(low), float(high))
