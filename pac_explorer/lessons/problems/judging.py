"""Judging the kinds of answer that many problems share."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pac_explorer.lessons.numeric import in_thousands, number_in
from pac_explorer.lessons.problems.exercise import RIGHT, Feedback
from pac_explorer.lessons.problems.making import spot
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, rounded
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.scene import Scene

THREE_DIGITS = "Give three significant digits, or a formula."
_CLOSE = 0.006  # as a fraction of the truth. It allows for three digits, and for a little rounding on the way

Slips = Sequence[tuple[float, str]]  # what a usual mistake leads to, and what is said about it


def _is_close(value: float, truth: float) -> bool:
    return abs(value - truth) <= _CLOSE * abs(truth)


def _numeric(
    truth: float, slips: Slips, otherwise: Callable[[float], str], matches: Callable[[float, float], bool]
) -> dict[str, Any]:
    """A slip that leads to the truth, or to an earlier slip, cannot be told by its number, and is dropped."""
    known: list[tuple[float, str]] = []
    for value, text in slips:
        taken = (truth, *(each for each, _ in known))
        if not any(matches(value, each) or matches(each, value) for each in taken):
            known.append((value, text))

    def judge(reply: str) -> Feedback:
        value, thousands = number_in(reply), in_thousands(reply)
        if matches(value, truth) or (thousands is not None and thousands == truth):
            return RIGHT
        reason = next((text for slip, text in known if matches(value, slip)), "")
        return Feedback(False, f"Not yet: {rounded(value, 6)} is not right.", reason or otherwise(value))

    slipped = tuple(f"{value:.6g}" if value % 1 else str(int(value)) for value, _ in known)
    answer = f"{truth:.3g}" if truth % 1 else str(int(truth))
    return {"entry": "number", "judge": judge, "answer": answer, "slips": slipped}


def _by_direction(truth: float) -> Callable[[float], str]:
    return lambda value: f"It is too {'large' if value > truth else 'small'}."


def a_count(truth: int, slips: Slips, otherwise: Callable[[float], str] | None = None) -> dict[str, Any]:
    """The fields of an exercise whose answer is a whole number."""
    return _numeric(truth, slips, otherwise or _by_direction(truth), lambda value, wanted: abs(value - wanted) < 1e-9)


def a_size(exact: float, slips: Slips, otherwise: Callable[[float], str]) -> dict[str, Any]:
    """Of one whose answer is rounded up. The value before rounding counts as well."""
    rounded_down = (math.floor(exact), "You rounded down. The number must be at least the value of the formula.")
    ceilings = [(math.ceil(value), text) for value, text in slips]
    size = math.ceil(exact)
    fields = _numeric(
        size, [rounded_down, *ceilings], otherwise, lambda value, wanted: math.ceil(value - 1e-9) == wanted
    )

    def judge(reply: str) -> Feedback:
        feedback: Feedback = fields["judge"](reply)
        if feedback.right and size - 1 < number_in(reply) < size - 1e-9:
            return replace(feedback, reason=f"The number must be whole, so it is rounded up to {size:,}.")
        return feedback

    return fields | {"judge": judge}


def a_real(truth: float, slips: Slips, otherwise: Callable[[float], str] | None = None) -> dict[str, Any]:
    return _numeric(truth, slips, otherwise or _by_direction(truth), _is_close)


def picked_in(reply: str, count: int) -> list[int]:
    words = reply.split()
    if not all(word.isdecimal() and len(word) < 4 and int(word) < count for word in words):
        raise InputError("Pick among those that are offered.")
    return sorted(set(map(int, words)))


def mislabelled(h: Concept, scene: Scene, subject: str) -> Feedback:
    """Right if it is consistent, and else the first example that it gets wrong."""
    sample = scene.examples
    wrong = np.flatnonzero(h.predict(sample.X) != sample.y)
    if not len(wrong):
        return RIGHT
    row, label = int(wrong[0]), bool(sample.y[wrong[0]])
    example = f"row {row + 1}, {spot(sample.X[row])}," if sample.bits else f"the point {spot(sample.X[row])},"
    return Feedback(
        False,
        f"Not yet: it gets {len(wrong)} of the {sample.m} examples wrong.",
        f"Your {subject} says {UNICODE.sign(not label)} to {example} whose label is {UNICODE.sign(label)}.",
        None if sample.bits else scene.showing(probe=tuple(sample.X[row].tolist())),
    )


def require_same_variables(examples: Sample, given: Sample) -> None:
    if (examples.n, examples.bits) != (given.n, given.bits):
        raise InputError("Keep the variables as they were given. Reset brings them back.")
