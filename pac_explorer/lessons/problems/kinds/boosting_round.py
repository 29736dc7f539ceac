"""Do the arithmetic of AdaBoost's rounds."""

import math

import numpy as np

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import THREE_DIGITS, a_real
from pac_explorer.lessons.problems.making import numbered, scene_of
from pac_explorer.lessons.problems.stumps import best_stump, on_the_line
from pac_explorer.model.classes.stump import STUMP
from pac_explorer.model.core.notation import counted, rounded


def pose(level: int, luck: Luck) -> Exercise | None:
    sample = on_the_line(luck, luck.whole(6, 12))
    m, first = sample.m, best_stump(sample, np.ones(sample.m, int))
    if first is None:
        return None
    count = int(first.wrong.sum())
    weights = np.where(first.wrong, m - count, count)  # in proportion, so that the mistakes have half of the total
    second, total = best_stump(sample, weights), int(weights.sum())
    if second is None:
        return None
    odds = (m - count) / count
    working = f"The best stump {first.text}. It is wrong on {count} of the {m} points."
    reweighing = (
        f" Afterwards its mistakes share half of the weight, so each has 1/{2 * count}, and each other point "
        f"has 1/{2 * (m - count)}."
    )
    hint = "After a round, the mistakes of its stump have half of all the weight."
    if level == 1:
        question, truth = r"What is the vote $\alpha_1$ of the first stump?", math.log(odds) / 2
        hint = (
            r"With the weighted error $\varepsilon_1$, the vote is $\frac12 \ln \frac{1 - "
            r"\varepsilon_1}{\varepsilon_1}$."
        )
        working += rf" So $\alpha_1 = \frac12 \ln \frac{{{m - count}}}{{{count}}} = {rounded(truth)}$."
        slips = [
            (2 * truth, "The factor ½ is missing."),
            (math.log10(odds) / 2, "You used the logarithm to base 10. The vote has the natural one."),
            (-truth, "The fraction is upside down. A stump that beats guessing has a positive vote."),
            (count / m, "That is the stump's weighted error. Its vote is worked out from that."),
        ]
    elif level == 2:
        point = luck.whole(0, m - 1)
        question, truth = (
            f"What is the weight of the point at {point + 1} after the first round?",
            weights[point] / total,
        )
        working += f"{reweighing} The point at {point + 1} has {rounded(truth)}."
        slips = [
            (
                (m - weights[point]) / total,
                f"The first stump gets this point {'wrong' if first.wrong[point] else 'right'}.",
            ),
            (odds ** (0.5 if first.wrong[point] else -0.5) / m, "The weights must still be divided by their sum."),
            (1 / m, "That was its weight before the round."),
        ]
    else:
        question, truth = "What is the weighted error of the second stump?", weights[second.wrong].sum() / total
        wrong = numbered("point", np.flatnonzero(second.wrong).tolist())
        working += (
            f"{reweighing} Now the best stump {second.text}. It is wrong on {wrong}, of total weight {rounded(truth)}."
        )
        slips = [
            (0.5, "That is the new error of the first stump. Another stump now does better."),
            (count / m, "That is the weighted error of the first stump, under the first weights."),
            (second.wrong.mean(), "The points no longer have equal weights."),
        ]
    return Exercise(
        "AdaBoost by hand",
        f"AdaBoost runs on these {m} points, which lie at 1 to {m}. "
        "In each round it takes the stump with the least weighted "
        f"error. {question} {THREE_DIGITS}",
        hints=(f"The first stump is wrong on {counted(count, 'point')}.", hint),
        solution=working,
        scene=scene_of(sample, STUMP.id),
        **a_real(float(truth), slips),
    )


_PAGES = (("16-boosting", "Why not the same stump again?"),)
KIND = Kind("boosting-round", "Do a round of AdaBoost", "boosting", _PAGES, pose)
