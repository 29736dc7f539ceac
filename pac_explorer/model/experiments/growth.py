"""How many labellings a class gives to some points. A labelling is a mask with bit i for point i."""

import math
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.bounds import sauer
from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.equal_rows import group_equal_rows
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.sample import Array, Names, Sample
from pac_explorer.model.experiments.fit import Attempt, Fit, fit, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec

MOST_SHOWN = 8  # points, whose labellings are listed one by one
ALWAYS_COUNTED = 12
MOST_POINTS = 2_000
_WORK_PAST_THAT, _WORK_ON_ONE, _WORK_FOR_A_CALL = 3_000_000, 1_000_000, 400


@dataclass(frozen=True)
class Points:
    """Examples without their labels. They compare by value, so that a new label starts no new count."""

    data: bytes
    names: Names
    bits: bool

    @staticmethod
    def of(sample: Sample) -> "Points":
        return Points(sample.X[:MOST_POINTS].tobytes(), sample.names, sample.bits)

    @property
    def X(self) -> Array:
        return np.frombuffer(self.data, bool if self.bits else float).reshape(-1, len(self.names))

    def labelled(self, labels: Array) -> Sample:
        """As many of the first as there are labels."""
        return Sample(self.X[: len(labels)], labels, self.names)


@dataclass(frozen=True, eq=False)
class Growth:
    """How many labellings a class gives to some points, counted as the points are added one by one."""

    counts: tuple[int, ...]  # for no point, the first, the first two, and so on
    exact_up_to: int  # past so many points, a count is a lower bound
    missing: Array | None  # labels that no member gives
    masks: set[int] | None = None  # all the labellings, if they were listed

    @property
    def count(self) -> int:
        return self.counts[-1]

    @property
    def exact(self) -> bool:
        return self.exact_up_to == len(self.counts) - 1

    @property
    def shattered(self) -> bool | None:
        return True if self.count == 2 ** (len(self.counts) - 1) else None if self.missing is None else False


def labels_in(mask: int, m: int) -> Array:
    return np.array([mask >> i & 1 for i in range(m)], bool)


def _mask_of(labels: Array) -> int:
    return int.from_bytes(np.packbits(labels, bitorder="little").tobytes(), "little")


def growth(points: Points, spec: LearnerSpec) -> Growth:
    X, capacity = points.X, spec.concept_class.capacity_on(points.bits)
    spec.require_domain(points.bits, X.shape[1])
    if capacity.runs and len(X):
        return _on_the_line(X, len(capacity.runs(spec.k)) - 1)
    if len(X) and (masks := capacity.labellings(X, spec.k)) is not None:
        levels = _prefixes(masks, len(X))
        return Growth(tuple(map(len, levels)), len(X), _first_missing(levels), masks)
    if len(X) and capacity.shatters(X):
        return Growth(tuple(2**size for size in range(len(X) + 1)), len(X), None)
    return _point_by_point(points, spec.deciding())


def _on_the_line(X: Array, changes: int) -> Growth:
    """A labelling is the choice of the points at which the label changes. That is Sauer's sum."""
    distinct = np.bincount(group_equal_rows(X)[0], minlength=len(X)).cumsum().tolist()
    counts, alternating = [1], np.empty(len(X), bool)
    for before, run in zip([0, *distinct], distinct, strict=False):
        counts.append(counts[-1] if run == before else 2 * counts[-1] - math.comb(before, changes))
    alternating[np.argsort(X[:, 0], kind="stable")] = np.arange(len(X)) % 2 == 0
    return Growth(tuple(counts), len(X), None if counts[-1] == 2 ** len(X) else alternating)


def _prefixes(masks: set[int], m: int) -> list[set[int]]:
    levels = [masks]
    for size in range(m - 1, -1, -1):
        heartbeat()
        kept = (1 << size) - 1
        levels.append({mask & kept for mask in levels[-1]})
    return levels[::-1]


def _first_missing(levels: list[set[int]]) -> Array | None:
    size = next((size for size, level in enumerate(levels) if len(level) < 2**size), None)
    return None if size is None else labels_in(min(set(range(2**size)) - levels[size]), len(levels) - 1)


def _point_by_point(points: Points, decider: LearnerSpec) -> Growth:
    """Each labelling so far has a hypothesis, which gives the next point one label. Only the other needs a search."""
    X, spent, missing = points.X, 0.0, None
    m, first = (
        len(X),
        output_of(decider.learner, LearnerInput(points.labelled(np.zeros(0, bool)), decider.k)).hypothesis,
    )
    assert first is not None
    found, exact_up_to = {_mask_of(first.predict(X))}, m
    for size in range(m):
        kept, known = (2 << size) - 1, list(found)
        given = {mask & kept for mask in known}
        for wanted in sorted({mask ^ 1 << size for mask in given} - given):
            heartbeat(min(1, spent / _WORK_PAST_THAT) if size >= ALWAYS_COUNTED else size / m)
            if size >= ALWAYS_COUNTED and spent > _WORK_PAST_THAT:
                return Growth(tuple(map(len, _prefixes(found, m))), min(size, exact_up_to), missing)
            labelled = LearnerInput(points.labelled(labels_in(wanted, size + 1)), decider.k, Budget(work=_WORK_ON_ONE))
            output = output_of(decider.learner, labelled)
            spent += _WORK_FOR_A_CALL + labelled.budget.spent + X.size / 20
            if output.hypothesis is not None:
                found.add(_mask_of(output.hypothesis.predict(X)))
            elif output.witness is None:
                exact_up_to = min(exact_up_to, size)
            elif missing is None:
                missing = labels_in(wanted, m)
    return Growth(tuple(map(len, _prefixes(found, m))), exact_up_to, missing, found if exact_up_to == m else None)


def sauer_bound(spec: LearnerSpec, sample: Sample) -> int | None:
    dimension = spec.concept_class.capacity_on(sample.bits).dimension_for_bounds(sample.n, spec.k)
    return None if dimension is None or min(dimension, sample.m) > MOST_POINTS else sauer(dimension, sample.m)


def every_labelling(points: Points, spec: LearnerSpec) -> list[tuple[Array, Fit]]:
    """Of a few points, each with its hypothesis or its witness."""
    found = []
    for index, labels in enumerate(rows := all_rows(len(points.X)).copy()):
        heartbeat(index / len(rows))
        found.append((labels, fit(Attempt(points.labelled(labels), spec.deciding(), None))))
    return found
