"""Run elimination by hand."""

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.lessons.problems.making import labelled, picks, random_rows, scene_of, variable, variables
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION, MONOTONE_DISJUNCTION
from pac_explorer.model.core.notation import listed


def pose(level: int, luck: Luck) -> Exercise | None:
    n, is_or = (5, 7, 8)[level - 1], level == 3
    X = random_rows(luck, 7, n, 0.72)
    y = np.asarray(X[:, luck.some(range(n), 2)].all(axis=1))
    kept = np.flatnonzero(X[y].all(axis=0)).tolist()
    if not (2 <= y.sum() <= 4 and 2 <= len(kept) <= n - 2):
        return None
    # By De Morgan's law, the flipped table is one for a disjunction of the same variables.
    sample = labelled(~X, ~y) if is_or else labelled(X, y)
    label, bit = ("negative", 1) if is_or else ("positive", 0)
    scene = scene_of(sample, MONOTONE_DISJUNCTION.id if is_or else MONOTONE_CONJUNCTION.id)
    removers = {j: int(np.flatnonzero(y & ~X[:, j])[0]) for j in range(n) if j not in kept}

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, n)
        for j in picked:
            if j in removers:
                reason = f"Row {removers[j] + 1} is {label} and has a {bit} in {variable(j)}, so it removes that."
                return Feedback(False, f"Not yet: {variable(j)} does not survive.", reason)
        for j in kept:
            if j not in picked:
                reason = f"No {label} row has a {bit} there. Elimination keeps a variable even if it is not needed."
                return Feedback(False, f"Not yet: nothing removes {variable(j)}.", reason)
        return RIGHT

    removals = [f"row {row + 1} removes {variable(j)}" for j, row in removers.items()]
    return Exercise(
        "Run elimination",
        f"Run elimination for {scene.spec.noun}s on this table. Pick the variables that survive.",
        "columns",
        judge,
        picks(kept),
        (f"Only the {label} rows remove variables.", f"Cross out each column that has a {bit} in some {label} row."),
        f"Among the {label} rows, {listed(removals, 9)}. What is left is {variables(kept, '∨' if is_or else '∧')}.",
        scene,
        slips=(picks(kept[1:]), picks([*kept, min(removers)])),
    )


_PAGES = (
    ("02-conjunctions", "The elimination algorithm"),
    ("02-conjunctions", "The elimination algorithm"),
    ("02-conjunctions", "Learning an OR"),
)
KIND = Kind("eliminate", "Run elimination by hand", "consistency", _PAGES, pose)
