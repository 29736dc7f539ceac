"""Choose a bound, and work out the sample size that it gives."""

import math
from functools import partial

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_size,
)
from pac_explorer.model.core.notation import counted, rounded


def _in_a_box(luck: Luck, epsilon: float, delta: float) -> Exercise:
    n = luck.whole(1, 5)
    sides = 2 * n
    exact = sides / epsilon * math.log(sides / delta)
    slips = [
        (
            4 / epsilon * math.log(4 / delta),
            f"That is for the four sides of a rectangle in the plane. Here there are {sides}.",
        ),
        (n / epsilon * math.log(n / delta), "Each feature gives two sides, and each side needs a strip."),
        (
            sides / epsilon * math.log(1 / delta),
            "The union bound over the strips puts their number into the logarithm too.",
        ),
        *_wrong_bases(exact),
    ]
    return Exercise(
        "Work out a sample size",
        f"The target is an axis-parallel box with {counted(n, 'real feature')}, and the learner is the tightest fit. "
        rf"By the proof with strips, how many examples suffice for $\varepsilon = {epsilon}$ and $\delta = {delta}$?",
        hints=(
            "There is one strip for each side of the box.",
            r"With $s$ strips, the bound is $\frac{s}{\varepsilon} \ln \frac{s}{\delta}$.",
        ),
        solution=rf"There are {sides} strips, so the bound is $\frac{{{sides}}}{{{epsilon}}} \ln "
        rf"\frac{{{sides}}}{{{delta}}}"
        f" = {exact:.2f}$. Rounded up, that is {math.ceil(exact)}.",
        **a_size(exact, slips, partial(_risk_at, sides, epsilon / sides, delta)),
    )


def _wrong_bases(exact: float) -> list[tuple[float, str]]:
    return [
        (exact / math.log(base), f"You used the logarithm to base {base}. The bound has the natural one.")
        for base in (10, 2)
    ]


def _risk_at(count: float, rate: float, delta: float, m: float) -> str:
    """Each of these bounds is count·exp(−rate·m) ≤ δ, solved for m."""
    risk = count * math.exp(-rate * max(m, 0))
    if risk >= 1:
        return "That is too few. With so many examples, the bound on the failure probability is still above 1."
    if risk > delta:
        return (
            f"With so many examples, the bound on the failure probability is still {rounded(risk)}, which is above δ."
        )
    return f"So many are enough, but the bound reaches δ sooner. At your number it is already {rounded(risk)}."


def _in_a_finite_class(luck: Luck, epsilon: float, delta: float, is_agnostic: bool) -> Exercise:
    n, has_negations = luck.whole(5, 30), luck.chance(0.5)
    size, other = (3**n + 1, 2**n) if has_negations else (2**n, 3**n + 1)
    sides, rate = (2, epsilon**2 / 2) if is_agnostic else (1, epsilon)
    exact = math.log(sides * size / delta) / rate
    choices = "three possibilities: plain, negated or absent" if has_negations else "two possibilities: in or out"
    slips = [
        (math.log(sides * other / delta) / rate, f"You have miscounted the class. Each variable has {choices}."),
        (math.log(sides * size) / rate, "You have left out δ."),
        *_wrong_bases(exact),
    ]
    goal = (
        r"The target is in the class. "
        r"How many examples ensure that every consistent hypothesis has $\trueerr(h) \le \varepsilon$"
    )
    formula = r"\frac{1}{\varepsilon} \ln \frac{|\mathcal H|}{\delta}"
    if is_agnostic:
        goal = (
            r"Nothing is known about the labels. "
            r"How many examples bring ERM within $\varepsilon$ of the best hypothesis"
        )
        formula = r"\frac{2}{\varepsilon^2} \ln \frac{2|\mathcal H|}{\delta}"
        slips.append((math.log(size / delta) / epsilon, "That bound needs a perfect hypothesis in the class."))
        slips.append((exact / 4, "That keeps each gap within ε. For ERM, the gaps must be within ε/2."))
    written = f"3^{{{n}}} + 1" if has_negations else f"2^{{{n}}}"
    return Exercise(
        "Work out a sample size",
        f"The class consists of the {'monotone ' * (not has_negations)}conjunctions of {n} variables. {goal}, for "
        rf"$\varepsilon = {epsilon}$ and $\delta = {delta}$? Use the course's bound for a finite class.",
        hints=(f"First count the class. Each variable has {choices}.", f"The bound is ${formula}$, rounded up."),
        solution=rf"Here $|\mathcal H| = {written}$, so $\ln|\mathcal H| = {math.log(size):.3f}$. "
        rf"The bound ${formula}$ is "
        f"then {exact:.2f}. Rounded up, that is {math.ceil(exact)}.",
        **a_size(exact, slips, partial(_risk_at, sides * size, rate, delta)),
    )


def pose(level: int, luck: Luck) -> Exercise | None:
    epsilon, delta = luck.pick((0.02, 0.04, 0.05, 0.1, 0.2, 0.25)), luck.pick((0.01, 0.02, 0.05, 0.1))
    if level == 2:
        return _in_a_box(luck, epsilon, delta)
    return _in_a_finite_class(luck, epsilon, delta, is_agnostic=level == 3)


_PAGES = (
    ("07-counting-hypotheses", "Counting conjunctions"),
    ("06-pac", "Rectangles are PAC learnable"),
    ("13-uniform-convergence", "Why ERM is nearly best"),
)
KIND = Kind("sample-size", "Work out a sample size", "sample-size", _PAGES, pose)
