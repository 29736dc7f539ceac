"""AdaBoost on stumps, after Freund and Schapire."""

import math

import numpy as np

from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.concepts.vote import Vote, says, written
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import (
    Boost,
    Choice,
    Learner,
    LearnerInput,
    LearnerOutput,
    Pick,
    Step,
    Steps,
    all_agree,
)
from pac_explorer.model.core.notation import UNICODE, counted, rounded
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.stumps import SortedStumps

_ROUNDING = 1e-12  # weighted errors this close are equal
_MOST_CHOICES = 8

PSEUDOCODE = (
    "give every example the same weight",
    "repeat k times",
    "    take the stump of least weighted error e",
    "    if e = 0: return it; if e = ½: stop",
    "    give it the vote α = ½ ln((1 − e)/e)",
    "    weights × exp(±α), + where it errs",
    "return the weighted vote",
)


def adaboost(given: LearnerInput) -> Steps:
    sample, voters = given.sample, list[tuple[Concept, float]]()
    if not sample.m:
        yield all_agree(6, NEVER)
        return LearnerOutput(NEVER)
    sweep, weights = SortedStumps.of(sample, given.budget), np.full(sample.m, 1 / sample.m)

    def h() -> Concept:
        return Vote.of(voters)

    def choices() -> list[Choice]:
        return _choices(sweep, weights, tuple(stump for stump, _ in voters)) if len(voters) < given.k else []

    start = f"Each of the {counted(sample.m, 'example')} has the weight 1/{sample.m:,}."
    yield Step(0, lambda w: start, choices=choices, boost=Boost(weights))
    for turn in range(given.k):
        given.budget.spend(60 + sample.cells / 60)
        picked = _picked(given.picks[turn:], sample, weights)
        stump = picked or sweep.stump(*sweep.best(weights, _ROUNDING))
        wrong = says(stump, sample.X) != sample.y
        error = float(weights[wrong].sum())
        if not wrong.any():
            perfect = Boost(weights, stump, 0.0, math.inf)
            yield Step(3, lambda w: _perfect(w, stump), lambda: stump, boost=perfect)
            return LearnerOutput(stump, remark=lambda w: _perfect(w, stump))
        if error >= 0.5 - _ROUNDING and not picked:
            yield Step(3, lambda w: _stuck(len(voters)), h, boost=Boost(weights))
            return LearnerOutput(h(), remark=lambda w: _stuck(len(voters)))
        alpha = math.log((1 - error) / error) / 2 if error < 0.5 - _ROUNDING else 0.0
        voters.append((stump, alpha))
        weights = weights * np.where(wrong, math.exp(alpha), math.exp(-alpha))
        weights /= weights.sum()
        done = Boost(weights, stump, error, alpha)
        yield Step(5, lambda w: _round(w, len(voters), done), h, np.flatnonzero(wrong), choices=choices, boost=done)
    ending = _ending(sample, h(), given.k)
    yield Step(6, lambda w: ending, h)
    return LearnerOutput(h(), remark=lambda w: ending)


def _error(stump: Concept, sample: Sample, weights: Array) -> float:
    return float(weights[says(stump, sample.X) != sample.y].sum())


def _picked(picks: tuple[Pick, ...], sample: Sample, weights: Array) -> Concept | None:
    """The user's stump for this round, if it is no worse than a coin."""
    stump = picks[0] if picks else None
    if isinstance(stump, Constant | Cut) or (isinstance(stump, Junction) and len(stump.literals) == 1):
        return stump if _error(stump, sample, weights) <= 0.5 + _ROUNDING else None
    return None


def _choices(sweep: SortedStumps, weights: Array, earlier: tuple[Concept, ...]) -> list[Choice]:
    """The best few, and the last one again."""
    best = [sweep.stump(*sweep.best(weights, _ROUNDING)), *sweep.rivals(weights, _MOST_CHOICES)]
    stumps = dict.fromkeys([*list(dict.fromkeys(best))[: _MOST_CHOICES - 1], *earlier[-1:]])
    return [Choice(stump, (*earlier, stump), error=_error(stump, sweep.sample, weights)) for stump in stumps]


def _named(words: Words, stump: Concept) -> str:
    return f"“{written(stump, words.names, UNICODE)}”"


def _round(words: Words, turn: int, done: Boost) -> str:
    assert done.stump
    opening = f"Round {turn:,}: {_named(words, done.stump)} has weighted error e = {rounded(done.error)}"
    if not done.alpha:
        return f"{opening}, like random guessing. Its vote is 0, and no weight changes."
    return f"{opening}, and gets the vote α = {rounded(done.alpha)}. Its mistakes now hold half of all weight."


def _perfect(words: Words, stump: Concept) -> str:
    return f"The stump {_named(words, stump)} makes no error. Its vote would be infinite, so it is the answer alone."


def _stuck(rounds: int) -> str:
    when = f"After {counted(rounds, 'round')}, every" if rounds else "Every"
    ending = "" if rounds else " An empty vote is a tie, which says +."
    return f"{when} stump has weighted error ½, so none earns a vote, and AdaBoost stops.{ending}"


def _ending(sample: Sample, h: Concept, rounds: int) -> str:
    if wrong := np.count_nonzero(h.predict(sample.X) != sample.y):
        errs = f"After {counted(rounds, 'round')} the vote gets {counted(int(wrong), 'example')} wrong"
        return f"{errs}, which does not show that no vote is consistent."
    merged = " A stump that was chosen more than once has its votes added up." * (h.size()[0] < rounds)
    return f"The vote of {counted(rounds, 'round')} gets every example right.{merged}"


ADABOOST = Learner(
    "adaboost", "AdaBoost", PSEUDOCODE, adaboost, offers_choices=True, heuristic=True, boosts=True, proofs=("boosting",)
)
