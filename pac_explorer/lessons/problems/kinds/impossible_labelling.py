"""Show that a set is not shattered, by a labelling that no hypothesis gives."""

import itertools
from collections.abc import Sequence

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    picked_in,
)
from pac_explorer.lessons.problems.making import (
    fit_of,
    labelled,
    noun_in,
    numbered,
    picks,
    scattered_points,
    scene_of,
    unveiled,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array, Sample

_CLASSES = (
    (HALF_SPACE.id, "Either one point lies among the others, or the four form a quadrilateral whose diagonals cross."),
    (
        RECTANGLE.id,
        "Find a point that is not the only one furthest out in any direction, and give + to all the others.",
    ),
    (
        MONOTONE_CONJUNCTION.id,
        "Find a row each of whose zeros is also a zero of another row, and give + to those others.",
    ),
)


def _rows(luck: Luck) -> Array:
    """Three rows each have a 0 of their own. The fourth shares each of its zeros with another row."""
    zeros = [{0}, {1}, {2}, {0, 3}, {1, 3}, set(luck.some(range(4), 2))]
    columns = luck.shuffled(zeros)
    return np.array([[row not in each for each in columns] for row in luck.shuffled(range(4))])


def pose(level: int, luck: Luck) -> Exercise | None:
    class_id, hint = _CLASSES[level - 1]
    X = _rows(luck) if level == 3 else scattered_points(luck, 3 + level)
    blank = labelled(X, np.zeros(len(X), bool))
    scene, example = scene_of(blank, class_id), "row" if level == 3 else "point"

    def giving(positives: Sequence[int]) -> Sample:
        return blank.relabelled(np.isin(np.arange(blank.m), positives))

    subsets = [each for size in range(blank.m) for each in itertools.combinations(range(blank.m), size)]
    impossible = [each for each in subsets if fit_of(giving(each), class_id).hypothesis is None]
    if not impossible or len(impossible[0]) < 1 or len(impossible) > len(subsets) / 3:
        return None

    def judge(reply: str) -> Feedback:
        sample = giving(picked_in(reply, blank.m))
        found = fit_of(sample, class_id)
        if found.hypothesis is None:
            return Feedback(True, RIGHT.headline, found.reason, unveiled(scene, sample))
        reason = f"The {noun_in(scene)} {found.hypothesis.write(sample.names, UNICODE)} gives exactly those labels."
        return Feedback(False, "Not yet: that labelling is possible.", reason, unveiled(scene, sample))

    return Exercise(
        "Find an impossible labelling",
        f"This set is not shattered. Pick the {example}s that get + in a labelling that no {noun_in(scene)} gives. "
        "All the others get −.",
        "points",
        judge,
        picks(impossible[-1]),
        ("Look for some that force the label + on another one, and give that one −.", hint),
        f"Give + to {numbered(example, impossible[-1])}. {fit_of(giving(impossible[-1]), class_id).reason}",
        scene,
        slips=(picks(range(blank.m)),),
    )


_PAGES = (
    ("10-shattering", "Radon's theorem"),
    ("10-shattering", "The VC dimension of rectangles"),
    ("10-shattering", "The VC dimension"),
)
KIND = Kind("impossible-labelling", "Find an impossible labelling", "shattering", _PAGES, pose)
