"""Select a model from a table, by validation or by a penalty."""

import math

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import a_count
from pac_explorer.lessons.problems.making import table

_CLASSES = 6  # more columns would not fit a slide


def _in_hundredths(values: list[int]) -> list[object]:
    return [f"{each / 100:.2f}" for each in values]


def pose(level: int, luck: Luck) -> Exercise | None:
    knee, m = luck.whole(2, _CLASSES - 1), luck.pick((100, 400, 900))
    training = [luck.whole(70, 78)]  # in hundredths, like all that follows
    for k in range(2, _CLASSES + 1):
        training.append(training[-1] - (luck.whole(5, 10) if k <= knee else luck.whole(1, 2)))
    training = [each - 25 for each in training]
    ks = range(1, _CLASSES + 1)
    if level == 1:
        second = [each + 2 + 3 * max(0, k - knee) + luck.whole(0, 2) for k, each in zip(ks, training, strict=True)]
        scores, name, method = [float(each) for each in second], "validation error", "validation"
    else:
        second = [round(300 * math.sqrt(k / m)) for k in ks]
        extra = second if level == 2 else [300 * math.sqrt(k / m) for k in ks]
        scores = [one + other for one, other in zip(training, extra, strict=True)]
        name, method = "penalty", "structural risk minimization"
    least, next_least = sorted(scores)[:2]
    best = 1 + scores.index(least)
    if training[-1] < 0 or next_least - least < 0.5 or best in (1, _CLASSES):
        return None
    lines: list[list[object]] = [
        ["$k$", *ks],
        [r"$\trainerr$", *_in_hundredths(training)],
        [name, *_in_hundredths(second)],
    ]
    rows = table(*lines[: 2 if level == 3 else 3])
    formula = rf" The penalty of class $k$ is $3\sqrt{{k/\m}}$, and $\m = {m}$." * (level == 3)
    judged_by = "validation error" if level == 1 else "sum of training error and penalty"

    def score_of(k: float) -> str:
        if k not in ks:
            return f"Give one of the values of k, from 1 to {_CLASSES}."
        return f"Its {judged_by} is {scores[int(k) - 1] / 100:.3f}, and another class has a smaller one."

    slips = [(_CLASSES, "That class has the least training error, but the richest class always has.")]
    return Exercise(
        "Choose a class",
        f"ERM has been run in each of {_CLASSES} ever richer classes, and $\\trainerr$ is its training error."
        f"{formula}\n\n{rows}\n\nWhich $k$ does {method} choose?",
        hints=("The training error alone always favours the richest class.", f"Look for the least {judged_by}."),
        solution=f"For $k$ from 1 upwards, the {judged_by} is {', '.join(f'{each / 100:.3f}' for each in scores)}. The "
        f"least is at $k = {best}$.",
        **a_count(best, slips, score_of),
    )


_PAGES = (
    ("14-choosing-k", "Validation"),
    ("14-choosing-k", "A penalty for richness"),
    ("14-choosing-k", "A penalty for richness"),
)
KIND = Kind("choose-k", "Choose a class", "sample-size", _PAGES, pose)
