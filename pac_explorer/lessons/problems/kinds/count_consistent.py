"""Count the monotone conjunctions that are consistent with a table."""

import itertools

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_count,
)
from pac_explorer.lessons.problems.making import (
    labelled,
    random_rows,
    scene_of,
    variable,
    variables,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.core.notation import listed


def pose(level: int, luck: Luck) -> Exercise | None:
    n = 4 + level
    X = random_rows(luck, 2 + level, n, 0.7)
    y = np.arange(len(X)) < 2
    survivors = np.flatnonzero(X[y].all(axis=0)).tolist()
    subsets = [each for size in range(len(survivors) + 1) for each in itertools.combinations(survivors, size)]
    consistent = [each for each in subsets if not X[~y][:, each].all(axis=1).any()]
    if not (2 <= len(survivors) <= 4 and 2 <= len(consistent) <= 12):
        return None
    order = luck.shuffled(range(len(X)))
    slips: list[tuple[float, str]] = [
        (len(subsets), "That many accept all the positive rows, but some of them accept a negative row too."),
        (1, "Elimination returns only one, but a shorter conjunction can be consistent too."),
        (2**n, "That is the size of the whole class."),
    ]
    return Exercise(
        "Count the version space",
        "How many monotone conjunctions are consistent with this table?",
        hints=(
            "Run elimination first. A consistent conjunction uses only variables that survive.",
            f"Go through the subsets of {listed([variable(j) for j in survivors], 9)}. "
            "Keep those that have a 0 in every negative row.",
        ),
        solution=f"Elimination leaves {variables(survivors)}, which has {len(subsets)} subsets. "
        "Those that reject every "
        f"negative row are {'; '.join(map(variables, consistent))}. That makes {len(consistent)}.",
        scene=scene_of(labelled(X[order], y[order]), MONOTONE_CONJUNCTION.id),
        **a_count(len(consistent), slips),
    )


_PAGES = (("04-rectangles-and-half-spaces", "The other consistent rectangles"),)
KIND = Kind("count-consistent", "Count the version space", "counting", _PAGES, pose)
