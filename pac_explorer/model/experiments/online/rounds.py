"""An online learner on some examples, in their order."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.online import Belief, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.experiments.fit import Attempt, Fit, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.optimal import standard_optimal
from pac_explorer.model.experiments.online.refitting import refitter
from pac_explorer.model.experiments.online.voting import can_be_listed, voters

_FIRST_LOOK, _FURTHEST_LOOK = 8, 4_096


@lru_cache(maxsize=32)
def learners_of(spec: LearnerSpec) -> dict[str, OnlineLearner]:
    """By id, the default first. Those that need a list of the class refuse when they are run."""
    own, (halving, weighted), refitting = spec.concept_class.online, voters(spec), refitter(spec)
    return {each.id: each for each in (*own, refitting, halving, standard_optimal(spec), weighted)}


def offered_ids(spec: LearnerSpec, bits: bool) -> list[str]:
    """Without those that could never run on such variables, however few."""
    listed = can_be_listed(spec, bits)
    return [each.id for each in learners_of(spec.deciding()).values() if listed or not each.lists]


def learner_of(spec: LearnerSpec, learner_id: str | None) -> OnlineLearner:
    known = learners_of(spec.deciding())
    if learner_id is not None and learner_id not in known:
        raise InputError(
            f"The class {spec.concept_class.short_id} has no online learner {learner_id!r}. It has: {', '.join(known)}."
        )
    return known[learner_id or next(iter(known))]


@dataclass(frozen=True)
class Match:
    """What an online run depends on: the examples in the order of their rounds, the class and the learner."""

    sample: Sample
    spec: LearnerSpec  # its class and k
    learner_id: str

    @property
    def cells(self) -> int:
        return self.sample.cells

    @property
    def learner(self) -> OnlineLearner:
        return learner_of(self.spec, self.learner_id)


@dataclass(frozen=True, eq=False)
class OnlineResult:
    """How an online run went: the learner's predictions, its mistakes, and its state at the end."""

    said: Array  # the prediction in each round
    mistakes: Array  # the rounds, from 0
    belief: Belief  # after the last
    news: str = ""


def play(match: Match) -> OnlineResult:
    sample, learner = match.sample, match.learner
    match.spec.require_domain(sample.bits, sample.n)
    beliefs, said = learner.run(sample, match.spec.k), np.zeros(sample.m, bool)
    belief, turn, look, told_last = next(beliefs), 0, _FIRST_LOOK, False
    while turn < sample.m:
        heartbeat(turn / sample.m)
        # One that changes only on a mistake is asked about many examples at once, up to its next.
        rows = slice(turn, turn + (look if learner.conservative else 1))
        said[rows] = belief.h.predict(sample.X[rows])
        wrong = np.flatnonzero(said[rows] != sample.y[rows])
        end = turn + int(wrong[0]) + 1 if len(wrong) else min(rows.stop, sample.m)
        told = range(turn if learner.remembers else end - bool(len(wrong) or not learner.conservative), end)
        for row in told:
            belief = beliefs.send((sample.X[row], bool(sample.y[row])))
        turn, look, told_last = end, _FIRST_LOOK if len(wrong) else min(2 * look, _FURTHEST_LOOK), bool(told)
    news = belief.news(Words.about(sample)) if told_last and belief.news else ""
    return OnlineResult(said, np.flatnonzero(said != sample.y), Belief(belief.h, belief.weights, belief.faults), news)


@dataclass(frozen=True)
class BoundStatus:
    """Whether the labels so far are those of some member of the class, and what follows for the learner."""

    fit: Fit
    bound: MistakeBound | None
    withdrawn: bool = False  # it had one, for labels that fit

    @property
    def contradicted(self) -> bool:
        return self.fit.verdict == "impossible"


def bound_status(match: Match) -> BoundStatus:
    sample, spec, learner = match.sample, match.spec, match.learner
    found = fit(Attempt(sample, spec.deciding(), None))
    if found.verdict != "consistent" and not learner.agnostic:
        had_one = learner.bound(sample.first(0), spec.k, NEVER) is not None
        return BoundStatus(found, None, had_one and found.verdict == "impossible")
    return BoundStatus(found, learner.bound(sample, spec.k, found.hypothesis))
