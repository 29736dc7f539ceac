"""Run elimination or Winnow by hand, and find the rounds in which it errs."""

from collections.abc import Iterator

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.lessons.problems.making import labelled, numbered, picks, random_rows, scene_of, variables
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION, MONOTONE_DISJUNCTION
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array


def _elimination(X: Array, y: Array) -> Iterator[tuple[bool, str]]:
    """Each round's prediction, and the state that it comes from."""
    kept = np.ones(X.shape[1], bool)
    for x, label in zip(X, y, strict=True):
        yield bool(x[kept].all()), f"the hypothesis is {variables(np.flatnonzero(kept).tolist())}"
        kept &= x | ~label


def _winnow(X: Array, y: Array) -> Iterator[tuple[bool, str]]:
    weights = np.ones(X.shape[1])
    for x, label in zip(X, y, strict=True):
        said = bool(weights @ x >= len(x))
        yield said, f"the weights are ({', '.join(f'{each:g}' for each in weights)}), and w·x = {weights @ x:g}"
        if said != label:
            weights[x] *= 2 if label else 0.5


def pose(level: int, luck: Luck) -> Exercise | None:
    n, m = ((5, 6), (4, 6), (6, 8))[level - 1]
    X = random_rows(luck, m, n, 0.8 if level == 1 else 0.5)
    relevant = X[:, luck.some(range(n), 2 if level != 2 else 1)]
    y = np.asarray(relevant.all(axis=1) if level == 1 else relevant.any(axis=1))
    rounds = list((_elimination if level == 1 else _winnow)(X, y))
    wrong = [row for row, (said, _) in enumerate(rounds) if said != y[row]]
    if not 2 <= len(wrong) <= m - 3 or (level == 3 and y[wrong].all()):
        return None

    def account(row: int) -> str:
        said, state = rounds[row]
        return (
            f"Before row {row + 1}, {state}. "
            f"So it predicts {UNICODE.sign(said)}, and the label is {UNICODE.sign(y[row])}."
        )

    def judge(reply: str) -> Feedback:
        differing = set(picked_in(reply, m)) ^ set(wrong)
        if not differing:
            return RIGHT
        row = min(differing)
        return Feedback(False, f"Not yet: row {row + 1} is {'a' if row in wrong else 'no'} mistake.", account(row))

    learner = "Elimination starts with the AND of all variables."
    rule = "After a positive row, remove each variable that is 0 in it."
    if level > 1:
        learner = rf"Winnow starts with all weights 1, and predicts + if $w \cdot x \ge {n}$."
        rule = (
            "After a mistake, change the weights of the variables that are 1: double them if the label is +, "
            "and halve them if it is −."
        )
    return Exercise(
        f"Run {'elimination' if level == 1 else 'Winnow'} online",
        f"{learner} It meets these rows from the top. Pick the rows on which it makes a mistake.",
        "points",
        judge,
        picks(wrong),
        ("Predict first, and only then look at the label and update.", rule),
        "\n".join(f"- {account(row)}" for row in range(m)) + f"\n\nSo it errs on {numbered('row', wrong)}.",
        scene_of(labelled(X, y), MONOTONE_CONJUNCTION.id if level == 1 else MONOTONE_DISJUNCTION.id),
        slips=(picks(wrong[1:]), picks(range(m))),
    )


_PAGES = (
    ("15-mistake-bounds", "The bound for elimination"),
    ("15-mistake-bounds", "Winnow"),
    ("15-mistake-bounds", "Winnow"),
)
KIND = Kind("online-mistakes", "Run an online learner", "mistakes", _PAGES, pose)
