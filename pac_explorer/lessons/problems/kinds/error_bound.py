"""Read a bound the other way: from the sample size to the error."""

import math

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    THREE_DIGITS,
    a_real,
)
from pac_explorer.model.core.notation import rounded


def pose(level: int, luck: Luck) -> Exercise | None:
    m, delta, n = 100 * luck.whole(4, 30), luck.pick((0.01, 0.02, 0.05, 0.1)), luck.whole(10, 40)
    setting = f"A monotone conjunction of {n} variables is consistent with {m:,} i.i.d. examples."
    question = "does the finite-class theorem give for its true error"
    count, written, formula = float(2**n), f"2^{{{n}}}", r"\frac{1}{\m} \ln \frac{|\mathcal H|}{\delta}"
    if level == 2:
        setting = (
            f"The class consists of the monotone conjunctions of {n} variables, and there are {m:,} i.i.d. examples."
        )
        question = "does uniform convergence give for every gap between training error and true error"
        count, formula = 2 * count, r"\sqrt{\frac{1}{2\m} \ln \frac{2|\mathcal H|}{\delta}}"
    if level == 3:
        k = luck.whole(2, 4)
        setting = f"A monotone conjunction of {k} out of {n} variables is consistent with {m:,} i.i.d. examples."
        question = (
            r"does Occam's theorem give for its true error, if $\mathcal H_k$ holds those of exactly $k$ variables"
        )
        count, written = math.comb(n, k) * k * (k + 1), rf"\binom{{{n}}}{{{k}}}"
        formula = r"\frac{1}{\m} \ln \frac{|\mathcal H_k| \, k(k + 1)}{\delta}"

    def bound(logarithm: float) -> float:
        return math.sqrt(logarithm / (2 * m)) if level == 2 else logarithm / m

    truth = bound(math.log(count / delta))
    slips = [
        (bound(math.log(count)), "You have left out δ."),
        (bound(math.log10(count / delta)), "You used the logarithm to base 10. The bound has the natural one."),
        (bound(math.log2(count / delta)), "You used the logarithm to base 2. The bound has the natural one."),
        (math.log(2**n / delta) / m, "That is the bound for a consistent hypothesis from the whole class."),
        (math.log(count / delta) / (2 * m), "Check the last step of the formula: a square root, or a factor of 2."),
    ]
    if level == 2:
        slips.insert(0, (bound(math.log(2**n / delta)), "A gap can be on either side, so the logarithm has 2|H|."))
    return Exercise(
        "Bound the error",
        rf"{setting} At $\delta = {delta}$, what bound {question}? {THREE_DIGITS}",
        hints=(f"The number of hypotheses to count is ${written}$.", f"The bound is ${formula}$."),
        solution=f"There are ${written}$ hypotheses to count, so the logarithm in ${formula}$ is "
        rf"{math.log(count / delta):.3f}. The bound is {rounded(truth)}. "
        r"It holds with probability at least $1 - \delta$.",
        **a_real(truth, slips),
    )


_PAGES = (
    ("07-counting-hypotheses", "The finite-class theorem"),
    ("13-uniform-convergence", "Proof of uniform convergence"),
    ("08-occam", "Occam's theorem"),
)
KIND = Kind("error-bound", "Bound the error", "sample-size", _PAGES, pose)
