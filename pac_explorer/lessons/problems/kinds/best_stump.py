"""Find the stump with the least weighted error."""

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.lessons.problems.making import numbered, picks, scene_of, table
from pac_explorer.lessons.problems.stumps import best_stump, on_the_line, stumps
from pac_explorer.model.classes.stump import STUMP
from pac_explorer.model.core.notation import UNICODE


def pose(level: int, luck: Luck) -> Exercise | None:
    sample = on_the_line(luck, 5 + level)
    weights = np.array([1 if level == 1 else luck.whole(1, 2 * level) for _ in range(sample.m)])
    found = best_stump(sample, weights)
    if found is None or (level == 3 and found.wrong.sum() == min(each.wrong.sum() for each in stumps(sample))):
        return None
    wrong, total = np.flatnonzero(found.wrong).tolist(), int(weights.sum())

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, sample.m)
        if picked == wrong:
            return RIGHT
        for stump in stumps(sample):
            if np.flatnonzero(stump.wrong).tolist() == picked:
                reason = f"The stump that {stump.text} has the weighted error {weights[stump.wrong].sum()}/{total}."
                return Feedback(False, "Not yet: another stump does better.", reason)
        said = " ".join(map(UNICODE.sign, sample.y ^ np.isin(np.arange(sample.m), picked)))
        reason = f"It would have to say {said} from left to right, but a stump changes its label at most once."
        return Feedback(False, "Not yet: no stump is wrong on exactly those points.", reason)

    weighing = "All points have the same weight."
    if level > 1:
        rows = table(["point", *range(1, sample.m + 1)], ["weight", *weights.tolist()])
        weighing = f"The weights are proportional to these numbers.\n\n{rows}"
    other = next(each for each in stumps(sample) if (each.wrong != found.wrong).any())
    return Exercise(
        "Find the best stump",
        "The points are numbered from the left. "
        f"{weighing}\n\nPick the points that the stump with the least weighted error gets wrong.",
        "points",
        judge,
        picks(wrong),
        (
            "A stump says + on one side of a threshold, which may be either side.",
            "Move the threshold from left to right, and keep count of the weight of the mistakes.",
        ),
        f"The best stump {found.text}. It is wrong on {numbered('point', wrong)}, so its weighted error is "
        f"{weights[found.wrong].sum()}/{total}. Every other stump has a larger one.",
        scene_of(sample, STUMP.id),
        slips=(picks(np.flatnonzero(other.wrong).tolist()),),
    )


_PAGES = (("16-boosting", "AdaBoost"),)
KIND = Kind("best-stump", "Find the best stump", "boosting", _PAGES, pose)
