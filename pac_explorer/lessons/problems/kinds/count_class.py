"""Count the different hypotheses of a class."""

import math
from typing import NamedTuple

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_count,
)


class _Counting(NamedTuple):
    members: str
    size: int
    idea: str
    working: str
    slips: list[tuple[float, str]]


def _conjunctions(luck: Luck) -> _Counting:
    n = luck.whole(3, 8)
    if luck.chance(0.4):
        slips: list[tuple[float, str]] = [
            (3**n + 1, "Without negations, a variable has only two possibilities."),
            (2**n - 1, "The conjunction of no variables, which always says +, counts too."),
        ]
        return _Counting(
            f"monotone conjunctions of {n} variables", 2**n, "Each variable is in or out.", f"2^{n}", slips
        )
    slips = [
        (2**n, "That counts only the monotone ones. A variable can also be negated."),
        (3**n, "One concept is missing: the conjunction of a variable with its negation, which is always false."),
        (4**n, "That counts formulas. All that contain a variable and its negation are the same concept."),
    ]
    idea = "Each variable is plain, negated or absent, and one more concept is always false."
    return _Counting(f"conjunctions of {n} variables", 3**n + 1, idea, f"3^{n} + 1", slips)


def _short_conjunctions(luck: Luck) -> _Counting:
    n, k = luck.whole(5, 12), luck.whole(2, 3)
    slips: list[tuple[float, str]] = [
        (math.comb(n, k), "Each of the chosen variables can also be negated."),
        (math.perm(n, k) * 2**k, "The order of the literals does not matter."),
        (math.comb(2 * n, k), "That also counts conjunctions with a variable and its negation."),
        ((2 * n) ** k, "That is only an upper bound: it counts every order, and repeated variables."),
    ]
    members = f"conjunctions of literals of exactly {k} different variables, out of {n} variables,"
    idea = "Choose the variables, and then a sign for each."
    return _Counting(members, math.comb(n, k) * 2**k, idea, rf"\binom{{{n}}}{{{k}}} \cdot 2^{k}", slips)


def _rectangles(luck: Luck) -> _Counting:
    wide, high = luck.whole(3, 9), luck.whole(2, 6)
    count = math.comb(wide + 1, 2) * math.comb(high + 1, 2)
    slips: list[tuple[float, str]] = [
        (count, "The rectangle that contains no point is missing."),
        (
            math.comb(wide, 2) * math.comb(high, 2) + 1,
            "A rectangle may be flat, with both of its ends in one row or column.",
        ),
        ((wide * high) ** 2, "That counts ordered pairs of corners, and many of those give the same rectangle."),
    ]
    members = f"sets of points can an axis-parallel rectangle pick out of a grid of {wide} by {high} points"
    idea = "Choose a run of columns and a run of rows. The empty set counts too."
    return _Counting(members, count + 1, idea, rf"\binom{{{wide + 1}}}{{2}} \binom{{{high + 1}}}{{2}} + 1", slips)


def pose(level: int, luck: Luck) -> Exercise | None:
    found = (_conjunctions, _short_conjunctions, _rectangles)[level - 1](luck)
    return Exercise(
        "Count a class",
        f"How many different {found.members}{' are there' * (level < 3)}? "
        "Two hypotheses are the same if they label every point alike.",
        hints=("Split the choice of a hypothesis into independent choices, and multiply.", found.idea),
        solution=f"{found.idea} That gives ${found.working} = {found.size}$.",
        **a_count(found.size, found.slips),
    )


_PAGES = (("07-counting-hypotheses", "Counting conjunctions"),)
KIND = Kind("count-class", "Count a class", "counting", _PAGES, pose)
