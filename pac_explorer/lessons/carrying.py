"""A student's work on a task, carried over to the scene with which the teacher has corrected that task."""

from collections import Counter
from dataclasses import replace

import numpy as np

from pac_explorer.lessons.tasks import FIELDS, Task
from pac_explorer.model.core import limits
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import sources
from pac_explorer.scene.scene import Scene

Row = tuple[float, ...]


def carried_over(task: Task, own: Scene, old: Scene, new: Scene) -> Scene:
    """`own` is what the student made of `old`. The same changes are made to `new`, as far as the task allows them."""
    if not (_same_variables(own, new) and _same_variables(old, new)):
        return new
    own = sources.back_from_a_visit(own, old)
    changes = {}
    for part in task.free:
        for field in FIELDS.get(part, ()):
            if getattr(own, field) != getattr(old, field):
                changes[field] = getattr(own, field)
    if "examples" in task.free and not new.draws_on:
        changes["examples"] = _examples_carried_over(own.examples, old.examples, new.examples)
    return replace(new, **changes)


def _same_variables(one: Scene, other: Scene) -> bool:
    return (one.n, one.bits) == (other.n, other.bits)


def _examples_carried_over(own: Sample, old: Sample, new: Sample) -> Sample:
    added = Counter(_rows(own)) - Counter(_rows(old))
    removed = Counter(_rows(old)) - Counter(_rows(own))
    if not added and not removed:
        return new
    given = new.take(np.flatnonzero(~_among(new, removed)))
    theirs = own.take(np.flatnonzero(_among(own, added)))
    both = Sample(np.concatenate([given.X, theirs.X]), np.concatenate([given.y, theirs.y]), new.names)
    if given.row_names:
        both = replace(both, row_names=given.row_names + (theirs.row_names or ("",) * theirs.m))
    return both.first(min(both.m, limits.most_examples(new.n, new.bits)))


def _rows(sample: Sample) -> list[Row]:
    return [(*x, y) for x, y in zip(sample.X.tolist(), sample.y.tolist(), strict=True)]


def _among(sample: Sample, rows: Counter[Row]) -> np.ndarray:
    """Marks as many copies of each row as are counted."""
    left = rows.copy()
    marked = np.zeros(sample.m, bool)
    for place, row in enumerate(_rows(sample)):
        if left[row] > 0:
            left[row] -= 1
            marked[place] = True
    return marked
