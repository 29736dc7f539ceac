"""Find a largest shattered set of a class that is given as a table."""

import itertools
import re
from collections.abc import Sequence

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.making import (
    random_rows,
    table,
)
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, listed
from pac_explorer.model.core.sample import Array

_LETTERS = "abcde"


def _missing(rows: Array, columns: Sequence[int]) -> list[tuple[bool, ...]]:
    given = set(map(tuple, rows[:, list(columns)].tolist()))
    return [each for each in itertools.product((True, False), repeat=len(columns)) if each not in given]


def _named(columns: Sequence[int]) -> str:
    return listed([_LETTERS[each] for each in columns], 5)


def pose(level: int, luck: Luck) -> Exercise | None:
    count, n = ((5, 4), (8, 4), (11, 5))[level - 1]
    rows = random_rows(luck, count, n, 0.5)
    subsets = [each for size in range(1, n + 1) for each in itertools.combinations(range(n), size)]
    shattered = [each for each in subsets if not _missing(rows, each)]
    best = shattered[-1]
    if len(best) < 2 or sum(len(each) == len(best) for each in shattered) > (2, 3, 2)[level - 1]:
        return None
    if level == 3 and len(best) < 3:
        return None

    def judge(reply: str) -> Feedback:
        letters = re.findall(r"[^\W_]", re.sub(r"\band\b", "", reply.lower()))
        if not letters or not set(letters) <= set(_LETTERS[:n]):
            raise InputError(f"Name the points by their letters, from a to {_LETTERS[n - 1]}.")
        columns = sorted(map(_LETTERS.index, set(letters)))
        missing = _missing(rows, columns)
        if missing:
            reason = f"No hypothesis gives {_named(columns)} the labels {', '.join(map(UNICODE.sign, missing[0]))}."
            return Feedback(False, "Not yet: that set is not shattered.", reason)
        if len(columns) < len(best):
            return Feedback(False, "Nearly: that set is shattered.", "A larger one is shattered too.")
        return Feedback(True, RIGHT.headline, f"No larger set is shattered, so the VC dimension is {len(best)}.")

    larger = [each for each in subsets if len(each) == len(best) + 1]
    why = f"A set of {len(best) + 1} would need {2 ** (len(best) + 1)} hypotheses, and there are only {count}."
    if count >= 2 ** (len(best) + 1):
        gaps = (f"{_named(each)} never get {' '.join(map(UNICODE.sign, _missing(rows, each)[0]))}" for each in larger)
        why = f"No set of {len(best) + 1} is shattered: {'; '.join(gaps)}."
    body = ([f"$h_{{{place}}}$", *map(UNICODE.sign, row)] for place, row in enumerate(rows, 1))
    return Exercise(
        "The VC dimension of a table",
        f"Each row is a hypothesis, and each column is a point.\n\n{table(['', *_LETTERS[:n]], *body)}\n\n"
        "Find the VC dimension, by typing the letters of a largest shattered set.",
        "words",
        judge,
        " ".join(_LETTERS[each] for each in best),
        (
            "A set of $d$ columns is shattered if all $2^d$ patterns of signs occur in those columns.",
            f"A largest shattered set has {len(best)} points, and one such set contains {_LETTERS[best[0]]}.",
        ),
        f"The columns {_named(best)} have all {2 ** len(best)} patterns. {why} So the VC dimension is {len(best)}.",
        slips=(_LETTERS[best[0]], " ".join(_LETTERS[:n])),
    )


_PAGES = (("10-shattering", "The VC dimension"),)
KIND = Kind("table-dimension", "The VC dimension of a table", "shattering", _PAGES, pose)
