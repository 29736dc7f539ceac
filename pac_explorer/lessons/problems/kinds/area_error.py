"""Work out the true error of the tightest fit."""

from dataclasses import replace

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import THREE_DIGITS, a_real
from pac_explorer.lessons.problems.making import labelled, random_points, scene_of, spot, unveiled
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.core.notation import listed, rounded
from pac_explorer.model.core.sample import Array
from pac_explorer.scene.scene import Mode


def _probability(box: Array, left_half: float) -> float:
    """Of a box whose corners are in tenths, if the left half of the square has this probability."""
    (left, bottom), (right, top) = box / 10
    on_the_left = max(0.0, min(right, 0.5) - left)
    return float(2 * (top - bottom) * (left_half * on_the_left + (1 - left_half) * (right - left - on_the_left)))


def _written(box: Array) -> str:
    return " × ".join(f"[{low / 10:g}, {high / 10:g}]" for low, high in box.T)


def pose(level: int, luck: Luck) -> Exercise | None:
    outer = np.array([[luck.whole(1, 3), luck.whole(1, 3)], [luck.whole(7, 9), luck.whole(7, 9)]])
    X = random_points(luck, 9)
    target = Box.around(outer / 10)
    sample = labelled(X, target.predict(X))
    is_on_an_edge = np.isin(X[sample.y], outer / 10).any()
    if is_on_an_edge or not 2 <= sample.y.sum() <= 4:
        return None
    inner = np.round(10 * np.array([X[sample.y].min(axis=0), X[sample.y].max(axis=0)])).astype(int)
    left_half = luck.pick((0.1, 0.2, 0.3, 0.7, 0.8, 0.9)) if level == 3 else 0.5
    whole, found = _probability(outer, left_half), _probability(inner, left_half)
    if not 0 < found < whole:
        return None
    given = f"the tightest fit is $h$ = {_written(inner)}"
    if level > 1:
        given = f"the positive examples are {listed([spot(x) for x in X[sample.y]], 9)}"
    spread = "The distribution is uniform on the unit square."
    if level == 3:
        spread = (
            f"The left half of the unit square has probability {left_half}, and within each half the "
            "distribution is uniform."
        )
    slips = [
        (found, "That is the probability of the hypothesis. It is right on all of that."),
        (whole, "That is the probability of the whole target. The hypothesis is right on a part of it."),
        (
            1 - found / whole,
            "That is the fraction of the target that is missed. Test points also fall outside the target.",
        ),
        (1 - whole + found, "That is the probability that the hypothesis is right."),
        (_probability(outer, 0.5) - _probability(inner, 0.5), "That is the area, but the distribution is not uniform."),
    ]
    scene = replace(unveiled(scene_of(sample, RECTANGLE.id)), target=target, mode=Mode.EDITED_DRAWS)
    return Exercise(
        "The true error of a rectangle",
        f"The target is {_written(outer)}, and {given}. "
        f"{spread} What is the true error of the tightest fit? {THREE_DIGITS}",
        hints=(
            "The tightest fit lies inside the target, so it is wrong exactly on the frame between them.",
            "Subtract the probability of the hypothesis from that of the target."
            + " In each half, multiply the area by twice that half's probability." * (level == 3),
        ),
        solution=f"The tightest fit is {_written(inner)}, which has probability {rounded(found, 4)}. "
        "It lies inside the "
        f"target, which has probability {rounded(whole, 4)}. "
        f"The true error is the difference, {rounded(whole - found)}.",
        scene=scene,
        **a_real(whole - found, slips),
    )


_PAGES = (("06-pac", "Random examples"),)
KIND = Kind("area-error", "The true error of a rectangle", "true-error", _PAGES, pose)
