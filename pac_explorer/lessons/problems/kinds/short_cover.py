"""Find a shortest monotone conjunction that is consistent with a table."""

import itertools

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    mislabelled,
    picked_in,
)
from pac_explorer.lessons.problems.making import (
    labelled,
    numbered,
    picks,
    random_rows,
    scene_of,
    variable,
    variables,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.notation import counted


def pose(level: int, luck: Luck) -> Exercise | None:
    n, length = 5 + level, (1, 2, 3)[level - 1]
    survivors = sorted(luck.some(range(n), length + 3))
    X = random_rows(luck, 5 + level, n, 0.65)
    X[:2, survivors] = True
    y = np.arange(len(X)) < 2
    covers = (each for size in range(1, n) for each in itertools.combinations(survivors, size))
    best = next((each for each in covers if not X[2:][:, each].all(axis=1).any()), ())
    if len(best) != length or X[:2].all(axis=0).sum() > len(survivors) or len(np.unique(X, axis=0)) < len(X):
        return None
    order = luck.shuffled(range(len(X)))
    sample = labelled(X[order], y[order])
    scene = scene_of(sample, MONOTONE_CONJUNCTION.id)

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, n)
        h = parse_concept(" & ".join(f"z{j + 1}" for j in picked) or "true", sample.names, bits=True)
        found = mislabelled(h, scene, scene.spec.noun)
        if found.right and len(picked) > length:
            return Feedback(False, "Nearly: it is consistent, but too long.", f"It can be done with {length}.")
        return found

    rejections = [f"{variable(j)} rejects {numbered('row', np.flatnonzero(~sample.X[:, j]).tolist())}" for j in best]
    return Exercise(
        "Find a short conjunction",
        f"Find a monotone conjunction of at most {counted(length, 'variable')} that is consistent with this table.",
        "columns",
        judge,
        picks(best),
        (
            "Only a variable that is 1 in every positive row can be used.",
            "Each negative row must have a 0 in at least one of your variables.",
        ),
        f"Elimination leaves {variables(survivors)}. Of these, {'; '.join(rejections)}. "
        "That covers every negative row, "
        f"so {variables(best)} is consistent.",
        scene,
        slips=(picks(survivors), picks([min(set(range(n)) - set(survivors))])),
    )


_PAGES = (("08-occam", "Sparse conjunctions"),)
KIND = Kind("short-cover", "Find a short conjunction", "consistency", _PAGES, pose)
