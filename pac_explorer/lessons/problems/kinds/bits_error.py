"""Work out the true error of a conjunction that has variables too many."""

import math

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import THREE_DIGITS, a_real
from pac_explorer.lessons.problems.making import table, variable, variables
from pac_explorer.model.core.notation import rounded


def pose(level: int, luck: Luck) -> Exercise | None:
    count, extra = luck.whole(1, 5 if level < 3 else 2), 1 if level == 1 else luck.whole(2, 3)
    columns = luck.some(range(8), count + extra)
    ones = {j: luck.pick((0.5, 0.6, 0.8, 0.9)) if level == 3 else 0.5 for j in columns}
    needed, needless = columns[:count], columns[count:]
    positive, passing = (math.prod(ones[j] for j in each) for each in (needed, needless))
    spread = "Each is 1 with probability ½."
    if level == 3:
        spread = "They are 1 with these probabilities.\n\n"
        spread += table([variable(j) for j in sorted(ones)], [ones[j] for j in sorted(ones)])
    error = positive * (1 - passing)
    slips = [
        (
            1 - passing,
            "That is the probability of an error among the positive examples. A test example can be negative.",
        ),
        (positive * passing, "That is the probability that the hypothesis says +. It is right on those examples."),
        (positive, "That is the probability of a positive example. The hypothesis gets some of those right."),
        (positive * sum(1 - ones[j] for j in needless), "That sum counts an example twice if it has two zeros."),
    ]
    return Exercise(
        "The true error of a conjunction",
        f"The target is {variables(needed)}, and the hypothesis is {variables(columns)}. The bits are independent. "
        f"{spread}\n\nWhat is the true error? {THREE_DIGITS}",
        hints=(
            "Whatever the hypothesis accepts is positive. So it errs only on positive examples that it rejects.",
            "Multiply the probability of a positive example by the probability that some extra variable is 0.",
        ),
        solution=f"An example is positive with probability {rounded(positive, 4)}. Independently of that, "
        f"{variables(needless)} is false with probability {rounded(1 - passing, 4)}. The true error is the product, "
        f"{rounded(error)}.",
        **a_real(error, slips),
    )


_PAGES = (("07-counting-hypotheses", "Proof: the bad columns"),)
KIND = Kind("bits-error", "The true error of a conjunction", "true-error", _PAGES, pose)
