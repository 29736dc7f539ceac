"""Use Sauer's lemma, in either direction."""

import math

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    a_count,
)
from pac_explorer.model.core.bounds import sauer

_LEMMA = r"A class of VC dimension $d$ gives $\m$ points at most $\sum_{i=0}^{d} \binom{\m}{i}$ labellings."


def _terms(d: int, m: int) -> str:
    return " + ".join(str(math.comb(m, i)) for i in range(d + 1))


def _backwards(luck: Luck) -> Exercise:
    d, m = luck.whole(2, 5), luck.whole(7, 10)
    count = luck.whole(sauer(d - 1, m) + 1, sauer(d, m))

    def allowed(guess: float) -> str:
        if guess not in range(m + 1):
            return f"Give a whole number from 0 to {m}."
        most = sauer(int(guess), m)
        return f"That dimension allows {most:,} labellings, " + (
            "which is too few." if most < count else "but a smaller one allows enough too."
        )

    slips: list[tuple[float, str]] = [
        (
            math.floor(math.log2(count)),
            "The logarithm of the count is an upper bound for these points, and not a lower bound.",
        )
    ]
    return Exercise(
        "Use Sauer's lemma",
        f"A class gives some {m} points {count} different labellings. "
        "By Sauer's lemma, its VC dimension is at least what?",
        hints=(_LEMMA, f"Add up binomial coefficients of {m} until the sum reaches {count}."),
        solution=f"Dimension {d - 1} allows only {_terms(d - 1, m)} = {sauer(d - 1, m)} labellings, and "
        f"dimension {d} allows "
        f"{sauer(d, m)}. So the VC dimension is at least {d}.",
        **a_count(d, slips, allowed),
    )


def pose(level: int, luck: Luck) -> Exercise | None:
    if level == 2:
        return _backwards(luck)
    d, m = luck.whole(1, 2) + (level == 1), luck.whole(5, 12) + 10 * (level == 3)
    one = sauer(d, m)
    slips: list[tuple[float, str]] = [(2**m, "That is the number of all labellings, which would shatter the points.")]
    if level == 1:
        slips += [(math.comb(m, d), "That is only the last term of the sum."), (one - 1, "The sum starts at i = 0.")]
        return Exercise(
            "Use Sauer's lemma",
            f"A class has VC dimension {d}. By Sauer's lemma, at most how many labellings does it give to {m} points? "
            "Use the sum of binomial coefficients.",
            hints=(f"Count the subsets of at most {d} of the {m} points.", _LEMMA),
            solution=f"{_LEMMA} Here that is {_terms(d, m)} = {one}.",
            **a_count(one, slips),
        )
    if one**2 >= 2**m:  # the bound would say nothing
        return None
    slips += [
        (one, "That is the bound for a single member."),
        (2 * one, "The two members are chosen independently, so the counts multiply."),
    ]
    return Exercise(
        "Use Sauer's lemma",
        f"A class has VC dimension {d}. Consider the intersections of two of its hypotheses. "
        f"Bound the number of labellings that they give to {m} points. "
        "Use the sum in Sauer's lemma, and count ordered pairs.",
        hints=("The labelling of an intersection follows from the labellings of its two members.", _LEMMA),
        solution=f"Each member gives one of at most {_terms(d, m)} = {one} labellings. "
        "The pair decides the labelling of "
        f"the intersection, so there are at most ${one}^2 = {one**2}$.",
        **a_count(one**2, slips),
    )


_PAGES = (("11-growth", "Sauer's lemma"),)
KIND = Kind("sauer", "Use Sauer's lemma", "growth", _PAGES, pose)
