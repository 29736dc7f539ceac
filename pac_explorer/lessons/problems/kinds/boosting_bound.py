"""Use the bound on AdaBoost's training error."""

import math

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    THREE_DIGITS,
    a_real,
    a_size,
)
from pac_explorer.model.core.notation import listed, rounded

_BOUND = (
    r"With the edges $\gamma_t = \frac12 - \varepsilon_t$, the training error is at most $\exp(-2 \sum_t \gamma_t^2)$."
)


def pose(level: int, luck: Luck) -> Exercise | None:
    errors = [luck.whole(2, 9) / 20 for _ in range(3)]
    if level == 1:
        squares = sum((0.5 - each) ** 2 for each in errors)
        slips = [
            (
                math.exp(-2 * sum(each**2 for each in errors)),
                "The bound uses the edges, and not the errors themselves.",
            ),
            (math.exp(-squares), "The factor 2 in the exponent is missing."),
            (math.exp(-2 * sum(0.5 - each for each in errors)), "The edges must be squared."),
        ]
        return Exercise(
            "Use AdaBoost's bound",
            f"Three rounds of AdaBoost have the weighted errors {listed([str(each) for each in errors])}. What is the "
            f"exponential bound on the training error of the combined hypothesis? {THREE_DIGITS}",
            hints=("First find each round's edge: how far its error lies below one half.", _BOUND),
            solution=(
                f"{_BOUND} The squared edges add up to {rounded(squares, 4)}, so the bound is "
                f"{rounded(math.exp(-2 * squares))}."
            ),
            **a_real(math.exp(-2 * squares), slips),
        )
    error, m = errors[0], luck.pick((50, 100, 200, 500, 1_000, 5_000))
    edge, rate = 0.5 - error, 2 * (0.5 - error) ** 2
    goal = f"brings the bound down to {1 / m:g}" if level == 2 else f"ensures consistency with {m:,} examples"
    exact = math.log(m) / rate

    def bound_at(rounds: float) -> str:
        return (
            f"After so many rounds the bound is {rounded(math.exp(-rate * max(rounds, 0)))}, against the "
            f"goal of {1 / m:g}."
        )

    wrong_ways = [
        (math.log(m) / (2 * error**2), "The bound uses the edge, and not the error itself."),
        (2 * exact, "The factor 2 in the exponent is missing."),
        (math.log10(m) / rate, "You used the logarithm to base 10. The bound needs the natural one."),
    ]
    return Exercise(
        "Use AdaBoost's bound",
        f"Every round of AdaBoost has the weighted error {error}. "
        "By the exponential bound on the training error, what is the "
        f"least number of rounds that {goal}?",
        hints=(_BOUND, r"A training error below $1/\m$ is 0." if level == 3 else "Take logarithms, and round up."),
        solution=rf"The edge is {edge:.2f}, so after $T$ rounds the bound is $e^{{-{rate:.4g} T}}$. "
        rf"That falls below {1 / m:g} "
        f"once $T > {exact:.2f}$, so {math.ceil(exact)} rounds are needed."
        + f" A training error below 1/{m} means that none of the {m} examples is wrong."
        * (level == 3),
        **a_size(exact, wrong_ways, bound_at),
    )


_PAGES = (("16-boosting", "The training error falls"),)
KIND = Kind("boosting-bound", "Use AdaBoost's bound", "boosting", _PAGES, pose)
