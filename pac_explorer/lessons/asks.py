"""Something to be entered, for a page's question or as a part of a task, and how a reply compares with the truth."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.attachments import attachment_in
from pac_explorer.lessons.quantities import QUANTITIES, SHARES, computed
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, heading, listed, percent
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.experiments.fit import hypothesis_of
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.prediction import MOST_TO_PICK_FROM, AskKind, Prediction
from pac_explorer.scene.scene import Scene

Size = Annotated[float, Meta(ge=0, le=limits.MAGNITUDE)]
_CLOSE_OVERLAP = {"box": 0.7, "line": 0.85}  # of what either shape holds, the share that both do


class Ask(Struct, frozen=True, omit_defaults=True, tag_field="type", tag="answer"):
    kind: AskKind = "words"
    prompt: str = ""  # in a task; a page has its own question
    options: tuple[str, ...] = ()
    right: tuple[int, ...] | None = None  # the places, from 0, of the option, the columns or the examples
    value: Annotated[float, Meta(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)] | None = None
    quantity: str = ""  # one of QUANTITIES, in place of a value
    tolerance: Size = 0.0
    points: Size = 0.0  # for words or a file in a task, which the teacher scores
    id: str = ""  # ties a reply to it, wherever it is moved in its task

    def require_sense(self) -> None:
        if self.quantity and self.quantity not in QUANTITIES:
            raise InputError(f"There is no quantity {self.quantity!r}. There are: {', '.join(QUANTITIES)}.")
        if self.kind == "choice" and not all(0 <= place < len(self.options) for place in self.right or ()):
            raise InputError("The right choice is none of the options, which count from 0.")

    @property
    def by_hand(self) -> bool:
        """In a task, the teacher scores it."""
        return self.kind in ("words", "file")

    @property
    def knows_truth(self) -> bool:
        if self.kind == "number":
            return bool(self.quantity) or self.value is not None
        return self.kind in ("box", "line") or (not self.by_hand and self.right is not None)

    def without_truth(self) -> "Ask":
        return Ask(self.kind, self.prompt, self.options, points=self.points, id=self.id)

    def choices(self, scene: Scene) -> list[str]:
        """The names of what can be picked."""
        if self.kind == "columns":
            return [heading(name) for name in scene.names[:MOST_TO_PICK_FROM]]
        if self.kind == "points":
            names, count = scene.sample.row_names, min(scene.sample.m, MOST_TO_PICK_FROM)
            return [(names and names[row]) or str(row + 1) for row in range(count)]
        return list(self.options) if self.kind == "choice" else []


@dataclass(frozen=True)
class Comparison:
    guess: str = ""
    truth: str = ""
    right: bool | None = None  # None where there is no reply, or nothing to hold it to
    remark: str = ""


def number_in(reply: str) -> float:
    """As it would be written on paper: 0.25, 25% or 1/4."""
    above, bar, below = reply.strip().removesuffix("%").partition("/")
    divisor = (read_number(below, "The answer") if bar else 1) * (100 if reply.strip().endswith("%") else 1)
    number = read_number(above, "The answer") / divisor if divisor else math.nan
    if not math.isfinite(number):
        raise InputError(f"The answer must be a finite number, not {reply[:30]!r}.")
    return number


def is_answered(ask: Ask, reply: str) -> bool:
    try:
        return number_in(reply) is not None if ask.kind == "number" else bool(reply.strip())
    except InputError:
        return False


def compared(ask: Ask, reply: str, scene: Scene, work: Work, lane: str = "ask") -> Comparison:
    """With the truth in the page's own scene, whatever has been done to it since."""
    if ask.kind == "number":
        return _numbers_compared(ask, reply, scene, work, lane)
    prediction = Prediction(ask.kind, reply)
    if ask.kind in ("box", "line"):
        h = work.result(lane, hypothesis_of, scene.attempt).value
        return _shapes_compared(ask, prediction.shape, h, scene)
    if ask.kind == "file":
        return Comparison(f"Attached: {file.title}" if (file := attachment_in(reply)) else "")
    if ask.kind == "words":
        return Comparison(reply.strip())

    def named(places: frozenset[int]) -> str:
        return listed([name for place, name in enumerate(ask.choices(scene)) if place in places] or ["none"])

    guess = named(prediction.picked) if reply else ""
    if ask.right is None:
        return Comparison(guess)
    right = frozenset(ask.right)
    return Comparison(guess, named(right), prediction.picked == right if reply else None)


def number_wanted(ask: Ask, scene: Scene, work: Work, lane: str = "ask") -> tuple[tuple[float, float] | None, str]:
    """The truth, and how far off a reply may be; or else why there is none yet."""
    truth, tolerance = ask.value, ask.tolerance
    if ask.quantity:
        job = work.result(lane, computed, ask.quantity, scene)
        if (truth := job.value) is None:
            return None, job.refusal or "Working it out…"
        # Nobody can give more than three digits of a share, and a rate is itself only an estimate.
        tolerance = max(tolerance, 0.02 if ask.quantity == "failure-rate" else 0.005 * truth * (truth < 1))
    return None if truth is None else (truth, tolerance + 1e-9 * abs(truth)), ""


def _numbers_compared(ask: Ask, reply: str, scene: Scene, work: Work, lane: str) -> Comparison:
    guess, (wanted, remark) = reply.strip(), number_wanted(ask, scene, work, lane)
    if wanted is None:
        return Comparison(guess, remark=remark)
    truth, tolerance = wanted
    text = _truth_text(truth, ask.quantity)
    if not guess:
        return Comparison(guess, text)
    try:
        number = number_in(guess)
    except InputError as error:
        return Comparison(guess, text, False, str(error))
    if ask.quantity in SHARES and number > 1 and not guess.endswith("%"):  # it can only mean per cent
        number, guess = number / 100, f"{guess}%"
    return Comparison(guess, text, abs(number - truth) <= tolerance)


def _truth_text(truth: float, quantity: str) -> str:
    if truth == round(truth) and abs(truth) < 1e12:
        return f"{truth:.0f}"
    if quantity == "failure-rate":  # a chart beside it may count other runs
        return f"about {100 * truth:.2g}%" if truth < 0.995 else "about 100%"
    return f"{truth:.3g}" if quantity else f"{truth:g}"


def _shapes_compared(ask: Ask, guess: Concept | None, h: Concept | None, scene: Scene) -> Comparison:
    if guess is None or h is None:
        return Comparison()
    window, steps = window_of(scene), (np.arange(200) + 0.5) / 200
    grid = window.low + window.sides * np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    yours, theirs = guess.predict(grid), h.predict(grid)
    overlap = (yours & theirs).sum() / max(1, (yours | theirs).sum())
    wrong = int((guess.predict(scene.sample.X) != scene.sample.y).sum())
    fits = f"gets {counted(wrong, 'example')} wrong" if wrong else "fits every example"
    remark = f"The guess {fits}. Its + region and h's overlap by about {percent(round(overlap, 2))}."
    return Comparison(right=bool(overlap >= _CLOSE_OVERLAP[ask.kind]), remark=remark)
