"""Pick a few examples with which no hypothesis is consistent."""

from dataclasses import replace

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.lessons.problems.making import (
    fit_of,
    labelled,
    noun_in,
    numbered,
    picks,
    random_rows,
    scattered_points,
    scene_of,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.core.notation import UNICODE

_CLASSES = (
    (
        MONOTONE_CONJUNCTION.id,
        "Run elimination, and find a negative row that its hypothesis accepts. "
        "Which positive rows removed the variables in which that row is 0?",
    ),
    (
        RECTANGLE.id,
        "Find a negative point in the tightest fit, and the fewest positive points whose rectangle contains it.",
    ),
    (HALF_SPACE.id, "Look for a point among points of the other label, or for a + segment that crosses a − segment."),
)


def pose(level: int, luck: Luck) -> Exercise | None:
    class_id, hint = _CLASSES[level - 1]
    X = random_rows(luck, 7, 5) if level == 1 else scattered_points(luck, 7)
    if level == 1:
        y = np.asarray(X[:, luck.some(range(5), 2)].all(axis=1))
    else:
        y = np.asarray(X.sum(axis=1) > 1.05 if level == 3 else (np.abs(X - 0.5) < 0.35).all(axis=1))
    y[luck.whole(0, len(y) - 1)] ^= True
    sample = labelled(X, y)
    found = fit_of(sample, class_id)
    witness, scene = found.witness.tolist(), scene_of(sample, class_id)
    if not 3 <= len(witness) <= 4 or not 2 <= y.sum() <= 5:
        return None
    noun, example = noun_in(scene), "row" if level == 1 else "point"

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, sample.m)
        h = fit_of(sample.take(np.array(picked, int)), class_id).hypothesis
        if h is not None:
            reason = f"The {noun} {h.write(sample.names, UNICODE)} labels all of them correctly."
            shown = None if sample.bits else replace(scene, pinned=h)
            return Feedback(False, "Not yet: some hypothesis is consistent with these.", reason, shown)
        if len(picked) > len(witness):
            return Feedback(False, "Nearly: these are a witness, but they are too many.", f"{len(witness)} are enough.")
        return RIGHT

    return Exercise(
        "Find a witness",
        f"No {noun} is consistent with this sample. Pick at most {len(witness)} examples that alone prove it.",
        "points",
        judge,
        picks(witness),
        ("No hypothesis may be consistent with your examples, even if all the others are ignored.", hint),
        f"One witness consists of {numbered(example, witness)}. {found.reason}",
        scene,
        slips=(picks(witness[1:]), picks(range(sample.m))),
    )


_PAGES = (
    ("02-conjunctions", "One more row"),
    ("04-rectangles-and-half-spaces", "One more negative"),
    ("04-rectangles-and-half-spaces", "XOR"),
)
KIND = Kind("witness", "Find a witness", "consistency", _PAGES, pose)
