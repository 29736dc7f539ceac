"""Count the labellings that a class gives to some points."""

import itertools
import math

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_count,
)
from pac_explorer.lessons.problems.making import (
    labelled,
    random_rows,
    scene_of,
    table,
    variables,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.intervals import INTERVALS
from pac_explorer.model.core.notation import UNICODE, counted


def _on_the_line(level: int, luck: Luck) -> Exercise:
    m, k = (luck.whole(4, 9), 1) if level == 1 else (luck.whole(5, 9), 2)
    X = np.array(sorted(luck.some(range(1, 10), m)))[:, None] / 10
    terms = [math.comb(m + 1, 2 * runs) for runs in range(k + 1)]
    slips: list[tuple[float, str]] = [
        (
            2**m,
            f"That is the number of all labellings. Here there can be at most {counted(k, 'run')} of + in a labelling.",
        ),
        (sum(terms) - 1, "The labelling without any + counts too."),
        (terms[-1], "Labellings with fewer runs of + count too."),
        (sum(terms) - m, "A run may consist of a single point."),
    ]
    working = " + ".join(rf"\binom{{{m + 1}}}{{{2 * runs}}}" for runs in range(k + 1))
    return Exercise(
        "Count the labellings",
        f"How many labellings can {'one interval' if k == 1 else 'a union of at most two intervals'} give "
        f"to these {m} points? Their present labels do not matter.",
        hints=(
            "The positive points form runs of neighbours, with one run for each interval at most.",
            f"There are {m + 1} gaps, with the two ends. A labelling with $r$ runs changes its label in $2r$ of them.",
        ),
        solution=f"A labelling with $r$ runs of + is given by $2r$ of the {m + 1} gaps, the two ends "
        "included. Adding up "
        f"over $r$ gives ${working} = {sum(terms)}$.",
        scene=scene_of(labelled(X, np.zeros(m, bool)), INTERVALS.id, k=k),
        **a_count(sum(terms), slips),
    )


def _on_bits(luck: Luck) -> Exercise | None:
    n = luck.whole(3, 4)
    X = random_rows(luck, 4, n)
    found: dict[str, tuple[int, ...]] = {}
    for columns in (each for size in range(n + 1) for each in itertools.combinations(range(n), size)):
        found.setdefault("".join(UNICODE.sign(all(x[list(columns)])) for x in X), columns)
    if not 4 <= len(found) < 2**n:
        return None
    slips: list[tuple[float, str]] = [
        (2**n, "That is the number of hypotheses. Some of them label these rows alike."),
        (len(found) - 1, "One is missing. Remember the conjunction of no variables, which says + to every row."),
    ]
    return Exercise(
        "Count the labellings",
        "How many different labellings can monotone conjunctions give to these four rows? "
        "Their present labels do not matter.",
        hints=(
            "A conjunction of one variable labels the rows as that column does. "
            "A longer one is the AND of its columns.",
            f"Write down the labelling of each of the {2**n} conjunctions, and cross out the repeats.",
        ),
        solution="These labellings occur, and no others.\n\n"
        + table(
            ["labelling", "a conjunction that gives it"],
            *((f"`{labels}`", variables(each) or "true") for labels, each in found.items()),
        )
        + f"\n\nThat makes {len(found)}.",
        scene=scene_of(labelled(X, np.zeros(4, bool)), MONOTONE_CONJUNCTION.id),
        **a_count(len(found), slips),
    )


def pose(level: int, luck: Luck) -> Exercise | None:
    return _on_bits(luck) if level == 3 else _on_the_line(level, luck)


_PAGES = (
    ("11-growth", "One interval"),
    ("11-growth", "Counting on the line"),
    ("11-growth", "Counting labellings"),
)
KIND = Kind("count-labellings", "Count labellings", "growth", _PAGES, pose)
