"""Work out the most mistakes that a theorem allows."""

import math
from typing import NamedTuple

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_count,
)
from pac_explorer.model.core.notation import rounded


class _Case(NamedTuple):
    setting: str
    formula: str
    exact: float
    slips: list[tuple[float, str]]


def _halving(luck: Luck) -> _Case:
    n = luck.whole(5, 30)
    slips = [
        (
            float(n),
            "That would be right for monotone conjunctions. With negations, a variable has three possibilities.",
        ),
        (math.log(3**n + 1), "You used the natural logarithm. Halving's bound has base 2."),
    ]
    setting = f"Halving learns a conjunction of {n} variables, which may be negated."
    return _Case(setting, rf"\log_2 |\mathcal H| = \log_2(3^{{{n}}} + 1)", math.log2(3**n + 1), slips)


def _winnow(luck: Luck) -> _Case:
    r, power = luck.whole(2, 6), luck.whole(5, 12)
    slips = [
        (2 + 3 * r * (1 + math.log(2**power)), "You used the natural logarithm. Doubling gives base 2."),
        (2.0 + 3 * r * power, "A weight can be doubled 1 + log₂ n times, and not only log₂ n times."),
        (r * (1.0 + power), "That bounds only the mistakes on positive examples."),
    ]
    setting = f"Winnow learns an OR of {r} out of {2**power:,} variables."
    return _Case(
        setting, rf"2 + 3r(1 + \log_2 n) = 2 + 3 \cdot {r} \cdot (1 + {power})", 2 + 3 * r * (1 + power), slips
    )


def _weighted_majority(luck: Luck) -> _Case:
    best, power, rate = luck.whole(2, 30), luck.whole(3, 10), math.log2(4 / 3)
    slips = [
        (power / rate, "You have left out the mistakes of the best hypothesis."),
        (float(best + power), "A mistake removes only a quarter of the weight, so a factor is missing."),
        ((best + power) / math.log(4 / 3), "All the logarithms in this bound have base 2."),
    ]
    setting = f"Weighted Majority has {2**power:,} hypotheses, the best of which makes {best} mistakes."
    formula = rf"(M^* + \log_2 |\mathcal H|)/\log_2 \tfrac43 = ({best} + {power})/\log_2 \tfrac43"
    return _Case(setting, formula, (best + power) / rate, slips)


def pose(level: int, luck: Luck) -> Exercise | None:
    case = (_halving, _winnow, _weighted_majority)[level - 1](luck)
    most = math.floor(case.exact)
    slips: list[tuple[float, str]] = [(math.floor(value), text) for value, text in case.slips]
    slips.append((math.ceil(case.exact), "The number of mistakes is whole and at most the bound, so round down."))

    def remark(value: float) -> str:
        if abs(value - case.exact) < 0.06:
            return "That is the bound. A number of mistakes is whole, so round it down."
        return f"It is too {'large' if value > most else 'small'}."

    return Exercise(
        "Work out a mistake bound",
        f"{case.setting} What is the largest whole number of mistakes that its bound allows?",
        hints=("The bound has a logarithm to base 2.", f"The bound is ${case.formula.partition(' = ')[0]}$."),
        solution=f"The bound is ${case.formula} = {rounded(case.exact, 4)}$. So it allows {most} mistakes.",
        **a_count(most, slips, remark),
    )


_PAGES = (
    ("15-mistake-bounds", "The bound for Halving"),
    ("15-mistake-bounds", "The bound for Winnow"),
    ("15-mistake-bounds", "The bound for Weighted Majority"),
)
KIND = Kind("mistake-bound", "Work out a mistake bound", "mistakes", _PAGES, pose)
