"""Something to be entered, for a page's question or as a part of a task, and how a reply compares with the truth."""

import math
import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answers import computed
from pac_explorer.lessons.attachments import attachment_in
from pac_explorer.lessons.numeric import Accepted, in_thousands, number_in, with_its_value
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, heading, listed, percent, rounded
from pac_explorer.model.core.numerals import in_ascii
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import hypothesis_of
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.prediction import MOST_TO_PICK_FROM, AskKind, Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts.catalog import ASKABLE
from pac_explorer.views.facts.fact import Precision
from pac_explorer.views.text import words_of

Size = Annotated[float, Meta(ge=0, le=limits.MAGNITUDE)]
WORKING = "Working it out…"
PROBLEM = "problem"  # the id of the ask that a generated problem adds to its task
_FLOAT_NOISE = 1e-12
CLOSE_OVERLAP = {"box": 0.7, "line": 0.85}  # of what either shape holds, the share that both do


class Ask(Struct, frozen=True, omit_defaults=True, tag_field="type", tag="answer"):
    """Something that a student is asked to enter, such as a number or a choice, with the right reply if it is known."""

    kind: AskKind = "words"
    prompt: str = ""  # in a task; a page has its own question
    options: tuple[str, ...] = ()  # Markdown, like the prompt
    option_ids: tuple[int, ...] = ()  # what a reply holds for each option; without them, its place
    right: tuple[int, ...] | None = None  # the places, from 0, of the option, the columns or the examples
    value: Annotated[float, Meta(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)] | None = None
    quantity: str = ""  # the id of a fact, in place of a value
    formula: str = ""  # of live numbers, in place of either
    tolerance: Size = 0.0
    points: Size = 0.0  # of its own, beside those of its task
    id: str = ""  # ties a reply to it, wherever it is moved in its task
    problem: str = ""  # the ticket of the generated problem that judges a reply

    @property
    def has_an_answer(self) -> bool:
        is_computed = self.quantity or self.formula or self.kind in ("box", "line")
        return bool(is_computed or self.right is not None or self.value is not None)

    def require_sense(self) -> None:
        if self.quantity and self.quantity not in ASKABLE:
            raise InputError(f"There is no quantity {self.quantity!r}. There are: {', '.join(ASKABLE)}.")
        if self.kind == "choice" and not all(0 <= place < len(self.options) for place in self.right or ()):
            raise InputError("The right choice is none of the options, which count from 0.")
        if len(set(self.option_keys)) != len(self.options) or len(self.option_keys) != len(self.options):
            raise InputError("“option_ids” must give each of the options a number of its own.")

    @property
    def by_hand(self) -> bool:
        """Whether, in a task, the teacher scores it."""
        return self.kind in ("words", "file") and self.id != PROBLEM

    @property
    def is_share(self) -> bool:
        return bool(self.quantity) and ASKABLE[self.quantity].is_share

    @property
    def is_sample_size(self) -> bool:
        return bool(self.quantity) and ASKABLE[self.quantity].precision is Precision.SAMPLE_SIZE

    @property
    def is_simulated(self) -> bool:
        return bool(self.quantity) and ASKABLE[self.quantity].precision is Precision.SIMULATED

    @property
    def knows_truth(self) -> bool:
        if self.id == PROBLEM:
            return bool(self.problem)
        if self.kind == "number":
            return bool(self.quantity or self.formula) or self.value is not None
        if self.kind in ("box", "line"):
            return True  # it is the learner's h
        return not self.by_hand and self.right is not None

    def without_truth(self) -> "Ask":
        return Ask(self.kind, self.prompt, self.options, self.option_ids, points=self.points, id=self.id)

    @property
    def option_keys(self) -> tuple[int, ...]:
        return self.option_ids or tuple(range(len(self.options)))

    def key_at(self, place: int) -> int:
        """What a reply holds when the option, column or example at this place is picked."""
        return self.option_keys[place] if self.kind == "choice" else place

    def places_in(self, reply: str) -> frozenset[int]:
        """The places of what a reply has picked. An option that has been removed since has none."""
        picked = Prediction(self.kind, reply).picked
        if self.kind != "choice":
            return picked
        return frozenset(place for place, key in enumerate(self.option_keys) if key in picked)

    def choices(self, scene: Scene) -> list[str]:
        """The names of what can be picked."""
        if self.kind == "columns":
            return [heading(name) for name in scene.names[:MOST_TO_PICK_FROM]]
        if self.kind == "points":
            count = min(scene.sample.m, MOST_TO_PICK_FROM)
            names = scene.sample.row_names or ("",) * count
            return [names[row] or str(row + 1) for row in range(count)]
        return [words_of(option) for option in self.options] if self.kind == "choice" else []


@dataclass(frozen=True)
class Comparison:
    """A reply beside the truth, both as text, and whether the reply is right."""

    guess: str = ""
    truth: str = ""
    right: bool | None = None  # None where there is no reply, or nothing to hold it to
    remark: str = ""


def is_answered(ask: Ask, reply: str) -> bool:
    if ask.kind == "choice":
        return bool(ask.places_in(reply))
    if ask.kind != "number":
        return bool(reply.strip())
    try:
        number_in(reply)
    except InputError:
        return False
    return True


def compared(ask: Ask, reply: str, scene: Scene, work: Work, lane: str = "ask") -> Comparison:
    """Compares a reply with the truth in the page's own scene, whatever has been done to it since."""
    if ask.id == PROBLEM:
        return _judged_by_its_problem(ask, reply, scene)
    if ask.kind == "number":
        return _numbers_compared(ask, reply, scene, work, lane)
    if ask.kind in ("box", "line"):
        h = work.result(lane, hypothesis_of, scene.attempt).value
        return _shapes_compared(ask, Prediction(ask.kind, reply).shape, h, scene)
    if ask.kind == "file":
        file = attachment_in(reply)
        return Comparison(f"Attached: {file.title}" if file else "")
    if ask.kind == "words":
        return Comparison(reply.strip())

    return _picks_compared(ask, reply, scene)


def _judged_by_its_problem(ask: Ask, reply: str, scene: Scene) -> Comparison:
    from pac_explorer.lessons.problems.catalog import Ticket  # the first screen has no problem

    def in_words(text: str) -> str:
        is_picked = ask.kind in ("choice", "columns", "points")
        return _picks_compared(ask, text, scene).guess if is_picked else text.strip()

    if not ask.problem:
        return Comparison(in_words(reply))
    ticket = Ticket.read(ask.problem)
    truth = in_words(str(ticket.exercise.answer))
    if not reply.strip():
        return Comparison("", truth)
    feedback = ticket.judged(reply)
    return Comparison(in_words(reply), truth, feedback.right, feedback.in_the_end)


def _picks_compared(ask: Ask, reply: str, scene: Scene) -> Comparison:
    def named(places: frozenset[int]) -> str:
        return listed([name for place, name in enumerate(ask.choices(scene)) if place in places] or ["none"])

    picked = ask.places_in(reply)
    guess = named(picked) if reply else ""
    if ask.kind == "choice" and reply and not picked:
        guess = "an option that is no longer offered"
    if ask.right is None:
        return Comparison(guess)
    right = frozenset(ask.right)
    return Comparison(guess, named(right), picked == right if reply else None)


def value_of_formula(formula: str, scene: Scene, work: Work) -> tuple[float | None, str]:
    """Or else why it has none yet."""
    from pac_explorer.views.live import values  # the first screen has no live number

    value = values.computed(formula, values.values_of_scene(scene, work))
    if value is None or value.number is None or abs(value.number) > limits.MAGNITUDE:
        return None, WORKING if value == values.PENDING else "The answer cannot be worked out in this scene."
    return float(value.number), ""


def _rounds_up(formula: str) -> bool:
    """Whether all of it stands in one ceil."""
    inside = re.fullmatch(r"\s*ceil\((.*)\)\s*", formula)
    return inside is not None and min(accumulate((sign == "(") - (sign == ")") for sign in f" {inside[1]}")) == 0


def number_wanted(ask: Ask, scene: Scene, work: Work, lane: str = "ask") -> tuple[Accepted | None, str]:
    """The replies that are right; or else why that is not known yet."""
    if ask.formula:
        value, remark = value_of_formula(ask.formula, scene, work)
        if value is None:
            return None, remark
        if _rounds_up(ask.formula):
            return Accepted.around(value, ask.tolerance, Precision.SAMPLE_SIZE), ""
        if abs(value - round(value)) <= _FLOAT_NOISE * abs(value):
            return Accepted.around(round(value), ask.tolerance, Precision.COUNT), ""
        return Accepted.around(value, ask.tolerance, Precision.ROUNDED), ""
    if not ask.quantity:
        accepted = None if ask.value is None else Accepted.around(ask.value, ask.tolerance, None)
        return accepted, ""
    job = work.result(lane, computed, ask.quantity, scene)
    if job.value is None:
        return None, job.refusal or WORKING
    return Accepted.around(job.value, ask.tolerance, ASKABLE[ask.quantity].precision), ""


def _numbers_compared(ask: Ask, reply: str, scene: Scene, work: Work, lane: str) -> Comparison:
    guess = reply.strip()
    accepted, remark = number_wanted(ask, scene, work, lane)
    if accepted is None:
        return Comparison(guess, remark=remark)
    text = _truth_text(accepted.truth, ask.quantity)
    if not guess:
        return Comparison(guess, text)
    try:
        number = number_in(guess)
    except InputError as error:
        return Comparison(guess, text, False, str(error))
    thousands = in_thousands(guess)
    guess = with_its_value(guess)
    if ask.is_share and number > 1 and "%" not in in_ascii(guess):  # it can only mean per cent
        number, guess = number / 100, f"{guess}%"
    elif thousands is not None and thousands in accepted:
        number, guess = thousands, f"{guess}, read as {thousands:.0f}"
    elif thousands is not None and accepted.truth == round(accepted.truth):
        guess = f"{guess}, read as {number:g}" if number in accepted else f"{guess}, as {number:g} or {thousands:.0f}"
    elif ask.is_sample_size and number in accepted and math.ceil(number) == accepted.truth != number:
        guess = f"{guess}, rounded up to {text}"
    return Comparison(guess, text, number in accepted)


def _truth_text(truth: float, quantity: str) -> str:
    if truth == round(truth) and abs(truth) < 1e12:
        return f"{truth:.0f}"
    if quantity == "failure-rate":  # a chart beside it may count other runs
        return f"about {rounded(100 * truth, 2)}%" if truth < 0.995 else "about 100%"
    return rounded(truth, 3 if quantity else 6)


def grid_over(scene: Scene, count: int) -> Array:
    """So many points along each side of the picture, row by row from the bottom."""
    window, steps = window_of(scene), (np.arange(count) + 0.5) / count
    return np.asarray(window.low + window.sides * np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2))


def _shapes_compared(ask: Ask, guess: Concept | None, h: Concept | None, scene: Scene) -> Comparison:
    if guess is None or h is None:
        return Comparison()
    grid = grid_over(scene, 200)
    yours, theirs = guess.predict(grid), h.predict(grid)
    overlap = (yours & theirs).sum() / max(1, (yours | theirs).sum())
    wrong = int((guess.predict(scene.sample.X) != scene.sample.y).sum())
    fits = f"gets {counted(wrong, 'example')} wrong" if wrong else "is consistent with every example"
    remark = f"The guess {fits}. Its + region and h's overlap by about {percent(round(overlap, 2))}."
    return Comparison(right=bool(overlap >= CLOSE_OVERLAP[ask.kind]), remark=remark)
