"""Build a decision list that is consistent with a table."""

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import mislabelled
from pac_explorer.lessons.problems.making import labelled, numbered, random_rows, scene_of, variable
from pac_explorer.model.classes.built.parts import member_like
from pac_explorer.model.classes.decision_list import DECISION_LIST
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array


def _has_a_list(X: Array, y: Array, rules: int) -> bool:
    if y.all() or not y.any():
        return True
    tests = [column for column in (*X.T, *~X.T) if len(set(y[column])) == 1] if rules else []
    return any(_has_a_list(X[~covered], y[~covered], rules - 1) for covered in tests)


def pose(level: int, luck: Luck) -> Exercise | None:
    n, length, first = 3 + level, 1 + level, luck.chance(0.5)
    X = random_rows(luck, 4 + 2 * level, n, 0.5)
    rules = [(j, luck.chance(0.6), first == (place % 2 == 0)) for place, j in enumerate(luck.some(range(n), length))]
    y, left, steps = np.full(len(X), not rules[-1][2]), np.ones(len(X), bool), []
    for j, value, label in rules:
        covered = left & (X[:, j] == value)
        if not covered.any():
            return None
        y[covered], left = label, left & ~covered
        rows = numbered("row", np.flatnonzero(covered).tolist())
        steps.append(f"- The literal {'¬' * (not value)}{variable(j)} gives {UNICODE.sign(label)} to {rows}.")
    if not left.any() or _has_a_list(X, y, length - 1):
        return None  # the default is not needed, or fewer rules would do
    sample = labelled(X, y)
    scene = scene_of(sample, DECISION_LIST.id)
    written = [f"if {'not ' * (not value)}z{j + 1} then {'-+'[label]}" for j, value, label in rules]
    text = " else ".join([*written, "+-"[rules[-1][2]]])

    def judge(reply: str) -> Feedback:
        h = parse_concept(reply, sample.names, bits=True)
        if member_like(DECISION_LIST, h, n, 1) is None:
            raise InputError("That is not a decision list with one literal in each test.")
        return mislabelled(h, scene, "list")

    return Exercise(
        "Build a decision list",
        "Give a decision list that is consistent with this table. Write it in the form "
        "`if z1 then + else if not z2 then - else +`.",
        "words",
        judge,
        text,
        (
            "Find a literal such that all the rows in which it is true have the same label. That is your first rule.",
            "Cross out the rows that your rule covers, and do the same with the rest. No such choice is a dead end.",
        ),
        "Take these rules in turn, each on the rows that remain.\n\n" + "\n".join(steps) + f"\n\nThis gives `{text}`.",
        scene,
        slips=(f"{written[0]} else {'+-'[first]}",),
    )


_PAGES = (("07-counting-hypotheses", "Decision lists"),)
KIND = Kind("build-list", "Build a decision list", "consistency", _PAGES, pose)
