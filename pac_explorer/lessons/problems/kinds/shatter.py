"""Add points to some given ones, so that a class shatters them all."""

import itertools

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    require_same_variables,
)
from pac_explorer.lessons.problems.making import (
    fit_of,
    labelled,
    random_points,
    scene_of,
    spot,
    unveiled,
)
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, listed
from pac_explorer.model.core.sample import Array, Sample


def _missing(sample: Sample, class_id: str) -> list[Sample]:
    labellings = (sample.relabelled(np.array(y)) for y in itertools.product((True, False), repeat=sample.m))
    return [each for each in labellings if fit_of(each, class_id).hypothesis is None]


def _shattered_points(level: int, luck: Luck) -> Array | None:
    if level == 1:
        X = random_points(luck, 3)
        (a, b), (c, d) = X[1:] - X[0]
        return X if abs(a * d - b * c) > 0.05 else None
    across, up = (sorted(luck.some(range(1, 10), 4)) for _ in range(2))
    inner_x, inner_y = luck.shuffled(across[1:3]), luck.shuffled(up[1:3])
    diamond = [(across[0], inner_y[0]), (across[3], inner_y[1]), (inner_x[0], up[0]), (inner_x[1], up[3])]
    return np.divide(luck.shuffled(diamond), 10)


def pose(level: int, luck: Luck) -> Exercise | None:
    class_id, members = (HALF_SPACE.id, "half-planes") if level == 1 else (RECTANGLE.id, "axis-parallel rectangles")
    X = _shattered_points(level, luck)
    if X is None:
        return None
    whole = labelled(X, np.ones(len(X), bool))
    given = whole.first((1, 1, 3)[level - 1])  # the more are given, the less room is left for the rest
    scene = scene_of(given, class_id, "editing")

    def judge(examples: Sample) -> Feedback:
        require_same_variables(examples, given)
        if not set(map(tuple, given.X.tolist())) <= set(map(tuple, examples.X.tolist())):
            raise InputError("Keep the given points where they are. Reset brings them back.")
        if examples.m != whole.m:
            raise InputError(
                f"There must be {whole.m} points in all, and there {'is' if examples.m == 1 else 'are'} {examples.m}."
            )
        missing = _missing(examples, class_id)
        if not missing:
            return Feedback(True, RIGHT.headline, f"All {2**whole.m} labellings are possible.")
        labels = " ".join(map(UNICODE.sign, missing[0].y))
        return Feedback(
            False,
            f"Not yet: {2**whole.m - len(missing)} of the {2**whole.m} labellings are possible.",
            f"The labelling {labels} is impossible. {fit_of(missing[0], class_id).reason}",
            unveiled(scene, missing[0]),
        )

    hint = (
        "No point may lie between the other two."
        if level == 1
        else "Each point must lie outside the rectangle around the other three."
    )
    why = (
        "A line can cut off any corner of their triangle."
        if level == 1
        else (
            "Each is further out than the others in one direction, so the rectangle around any of them "
            "leaves out the rest."
        )
    )
    return Exercise(
        f"Shatter {'three' if level == 1 else 'four'} points",
        f"Keep {listed([spot(x) for x in given.X])}, and add to {'it' if given.m == 1 else 'them'} until there are "
        f"{whole.m} points that {members} shatter. Their labels do not matter.",
        "examples",
        judge,
        whole,
        (hint, "Make a triangle." if level == 1 else "Make a diamond, with one point furthest out in each direction."),
        f"One answer is to add {listed([spot(x) for x in X[given.m :]])}. {why}",
        scene,
        slips=(labelled(np.vstack([X[:-1], X[:2].mean(axis=0).round(2)]), whole.y),),
    )


_PAGES = (
    ("10-shattering", "Three points"),
    ("10-shattering", "Rectangles"),
    ("10-shattering", "Rectangles"),
)
KIND = Kind("shatter", "Shatter a set", "shattering", _PAGES, pose)
