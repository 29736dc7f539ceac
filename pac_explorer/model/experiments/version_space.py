"""Where all the consistent hypotheses of any class agree.

A point is in dispute as soon as some consistent hypothesis gives it the other label than the first one does. Each such
hypothesis settles every point at which it differs, so only the rest need a search of their own.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.budget import Budget, OutOfBudget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import listing_of

_LINES, _MARGIN = {1: 2_049, 2: 257}, 0.3  # of the grid, by n; and how far it reaches beyond the window
_STRIDES = (16, 8, 4, 2)
_WORK, _WORK_ON_A_POINT, _MOST_GAPS = 6_000_000, 200_000, 200


@dataclass(frozen=True, eq=False)
class Agreement:
    """What the consistent hypotheses say about some points."""

    first: Array  # what one of them says
    disputed: Array
    undecided: Array  # a search could not tell
    exact: bool  # else only some points were searched, and a thin disputed part may be missed
    axes: tuple[Array, ...] = ()  # the lines of the grid that the points form, if they do

    @property
    def areas(self) -> list[Array]:
        """Where all say +, where they disagree, and where all say −."""
        agreed = ~self.disputed & ~self.undecided
        return [agreed & self.first, self.disputed, agreed & ~self.first]

    def areas_at(self, X: Array) -> list[Array]:
        """By the nearest point of the grid. None of them reaches beyond it."""
        index, inside = np.zeros(len(X), int), np.ones(len(X), bool)
        for column, lines in zip(X.T, self.axes, strict=False):
            index = index * len(lines) + np.searchsorted((lines[1:] + lines[:-1]) / 2, column)
            reach = np.diff(lines).max() / 2 if len(lines) > 1 else 0.5
            inside &= (lines[0] - reach <= column) & (column <= lines[-1] + reach)
        return [area[index] & inside for area in self.areas]


class _Survey:
    def __init__(self, sample: Sample, spec: LearnerSpec, h: Concept, X: Array) -> None:
        self._sample, self._spec, self._X = sample, spec, X
        self.first = h.predict(X)
        self.disputed, self.undecided, self.tried = (np.zeros(len(X), bool) for _ in range(3))

    def admit(self, h: Concept) -> None:
        heartbeat()
        agreed = np.flatnonzero(~self.disputed)
        self.disputed[agreed] = h.predict(self._X[agreed]) != self.first[agreed]

    def admit_a_list(self) -> bool:
        """Whether the class has one."""
        listing = listing_of(self._spec, self._sample.n, bits=False)
        if listing is None:
            return False
        for index in np.flatnonzero(listing.mistakes(self._sample) == 0).tolist():
            self.admit(listing.concept(index))
        return True

    def search(self, wanted: Array, budget: Budget) -> None:
        sample = self._sample
        for point in np.flatnonzero(wanted & ~self.tried).tolist():
            if not self.disputed[point]:
                longer = Sample(
                    np.vstack([sample.X, self._X[point]]), np.append(sample.y, ~self.first[point]), sample.names
                )
                given = LearnerInput(longer, self._spec.k, Budget(work=_WORK_ON_A_POINT))
                output = output_of(self._spec.learner, given)
                if output.hypothesis is not None:
                    self.admit(output.hypothesis)
                self.tried[point] = True
                self.undecided[point] = output.hypothesis is None and output.witness is None
                budget.spend(400 + sample.cells / 20 + given.budget.spent)

    def fill_in(self, shape: list[int], stride: int, anchors: Array) -> None:
        """A cell of the coarser grid is taken as disputed if its corners are, unless it holds an anchor."""
        lines = [np.arange(count) for count in shape]
        lows = [each // stride * stride for each in lines]
        ends = [(low, np.minimum(-(-each // stride) * stride, low[-1])) for each, low in zip(lines, lows, strict=True)]
        disputed = self.disputed.reshape(shape)
        surrounded = np.all([disputed[np.ix_(*corner)] for corner in itertools.product(*ends)], axis=0)
        cells = np.ravel_multi_index(np.ix_(*lows), shape).ravel()
        blocked = np.isin(cells, cells[anchors | (self.tried & ~self.disputed)])
        self.disputed |= surrounded.ravel() & ~blocked

    def so_far(self, exact: bool, axes: tuple[Array, ...] = ()) -> Agreement:
        return Agreement(self.first, self.disputed.copy(), self.undecided & ~self.disputed, exact, axes)


def _survey(sample: Sample, spec: LearnerSpec, X: Array) -> _Survey | None:
    h = hypothesis_of(Attempt(sample, spec, None))
    return None if h is None else _Survey(sample, spec, h, X)


def agreement_at(sample: Sample, spec: LearnerSpec, X: Array) -> Agreement | None:
    """Each of a few points has its own search. None if no consistent hypothesis is found."""
    survey = _survey(sample, spec.deciding(), X)
    if survey is None:
        return None
    try:
        survey.search(np.ones(len(X), bool), Budget(work=_WORK))
    except OutOfBudget:
        survey.undecided |= ~survey.tried
    return survey.so_far(exact=True)


def agreement_on(sample: Sample, spec: LearnerSpec, spot: tuple[float, ...]) -> Agreement | None:
    return agreement_at(sample, spec, np.array([spot], sample.X.dtype))


def agreement_on_the_cube(sample: Sample, spec: LearnerSpec) -> Agreement | None:
    return agreement_at(sample, spec, all_rows(sample.n))


def agreements(sample: Sample, spec: LearnerSpec, window: Extent) -> Iterator[Agreement]:
    """On a grid over the plane or the line, ever finer. It is searched more closely only where the answer changes."""
    from scipy.ndimage import maximum_filter, minimum_filter

    axes, in_gaps = _axes(sample, window, spec.concept_class.numbered)
    shape = [len(lines) for lines in axes]
    survey = _survey(
        sample, spec.deciding(), np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, sample.n)
    )
    if survey is None:
        return
    if survey.admit_a_list():
        yield survey.so_far(True, axes)
        return
    budget, places = Budget(work=_WORK), np.indices(shape).reshape(sample.n, -1)
    # A small area of agreement lies next to some example.
    nearest = [np.searchsorted(lines, column) for lines, column in zip(axes, sample.X.T, strict=True)]
    at_examples = np.zeros(len(survey.first), bool)
    at_examples[np.ravel_multi_index(nearest, shape, mode="clip")] = True
    doubtful = np.ones(len(survey.first), bool)
    try:
        for stride in _STRIDES:
            if stride < _STRIDES[0]:
                area = np.where(survey.disputed, 2, survey.first).reshape(shape)
                doubtful = (maximum_filter(area, 2 * stride + 1) != minimum_filter(area, 2 * stride + 1)).ravel()
            survey.search(doubtful & ~(places % stride).any(axis=0) | in_gaps, budget)
            survey.fill_in(shape, stride, at_examples & (stride > _STRIDES[-1]))
            yield survey.so_far(False, axes)
    except OutOfBudget:
        survey.undecided |= doubtful & ~survey.tried  # what was not reached must not pass for agreement
        yield survey.so_far(False, axes)


def _axes(sample: Sample, window: Extent, numbered: int) -> tuple[tuple[Array, ...], Array]:
    """The lines of the grid, and the points that are always searched: on the line, one between each two examples."""
    if numbered:
        return (np.arange(1.0, numbered + 1),), np.ones(numbered, bool)
    steps = np.linspace(-_MARGIN, 1 + _MARGIN, _LINES[sample.n])
    axes = tuple(window.low[j] + window.sides[j] * steps for j in range(sample.n))
    if sample.n == 2:
        return axes, np.zeros(1, bool)
    x = np.unique(sample.X)
    gaps = (x[1:] + x[:-1])[: _MOST_GAPS * (len(x) <= _MOST_GAPS)] / 2
    lines = np.union1d(axes[0], gaps[(axes[0][0] < gaps) & (gaps < axes[0][-1])])
    return (lines,), np.isin(lines, gaps)
