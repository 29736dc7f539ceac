"""Stumps on a few points of the line, as a student tries them by hand."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.lessons.problems.exercise import Luck
from pac_explorer.lessons.problems.making import labelled
from pac_explorer.model.core.sample import Array, Sample


@dataclass(frozen=True, eq=False)
class Stump:
    """What a stump does, as the end of a sentence, and which points it gets wrong."""

    text: str
    wrong: Array


def on_the_line(luck: Luck, m: int) -> Sample:
    return labelled(np.arange(1.0, m + 1)[:, None], [luck.chance(0.5) for _ in range(m)])


def stumps(sample: Sample) -> list[Stump]:
    found = [Stump("says + everywhere", ~sample.y), Stump("says − everywhere", sample.y)]
    for cut in range(1, sample.m):
        left = np.arange(sample.m) < cut
        found.append(Stump(f"says + to the left of {cut + 0.5}", left != sample.y))
        found.append(Stump(f"says + to the right of {cut + 0.5}", left == sample.y))
    return found


def best_stump(sample: Sample, weights: Array) -> Stump | None:
    """None if it is perfect, constant, or tied with another, which would make a poor problem."""
    best, second, *_ = sorted(stumps(sample), key=lambda stump: weights[stump.wrong].sum())
    is_plain = 0 < weights[best.wrong].sum() < weights[second.wrong].sum() and "everywhere" not in best.text
    return best if is_plain else None
