"""Running a learner to its end, and checking what it claims."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.model.budget import DEFAULT_SECONDS, REPLAY_WORK, Budget, OutOfBudget
from pac_explorer.model.concept import Concept
from pac_explorer.model.learner import Outcome, Run, Step, Task, Term
from pac_explorer.model.method import Method
from pac_explorer.model.randomness import shuffled
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.witness import explain, shrink
from pac_explorer.model.words import Words

Verdict: TypeAlias = Literal["consistent", "impossible", "undecided"]
_SHRINKING_SECONDS = 0.3  # past the time limit


def no_rows() -> Array:
    return np.zeros(0, np.intp)


@dataclass(frozen=True)
class Attempt:
    """Everything that a run depends on."""

    sample: Sample
    method: Method
    seconds: float | None = DEFAULT_SECONDS  # None: searches get a budget of work, so that the run can be replayed
    order: int = 0  # the seed of a shuffle; 0 keeps the order given
    picks: tuple[Term, ...] = ()

    def start(self) -> tuple[Run, Words]:
        self.method.require_domain(self.sample.bits)
        sample, words = self.sample, Words.about(self.sample)
        if self.order:
            rows = shuffled(sample.m, self.order)
            sample, words = sample.take(rows), words.within(rows)
        budget = Budget(search_work=REPLAY_WORK) if self.seconds is None else Budget(self.seconds)
        return self.method.learner.run(Task(sample, self.method.k, budget, self.picks)), words


@dataclass(frozen=True, eq=False)
class Fit:
    """The verdict on the class, with its evidence. Rows are numbered as in the attempt's sample, from 0."""

    verdict: Verdict
    hypothesis: Concept | None = None
    candidate: Concept | None = None  # the last thing tried, when there is no hypothesis
    mistakes: Array = field(default_factory=no_rows)
    witness: Array = field(default_factory=no_rows)
    irreducible: bool = False
    reason: str = ""
    remark: str = ""
    optimal: bool | None = None
    support: Array = field(default_factory=no_rows)
    margin: float | None = None

    @property
    def shown(self) -> Concept | None:
        return self.hypothesis or self.candidate


def run_out(run: Run) -> tuple[Outcome, Step | None]:
    """The outcome and the last step."""
    step = None
    try:
        while True:
            step = next(run)
    except StopIteration as end:
        return end.value, step
    except OutOfBudget as limit:
        remark = f"The search reached {limit} without an answer."
        return Outcome(remark=lambda w: remark), step


def fit(attempt: Attempt) -> Fit:
    sample, method = attempt.sample, attempt.method
    whole = Budget(attempt.seconds)
    run, words = attempt.start()
    outcome, last_step = run_out(run)
    h = outcome.hypothesis
    mistakes = no_rows() if h is None else np.flatnonzero(h.predict(sample.X) != sample.y)

    verdict: Verdict = "undecided"
    witness, irreducible, reason = no_rows(), False, ""
    if outcome.witness is not None:
        verdict = "impossible"
        witness, irreducible = np.unique(words.original(outcome.witness)), outcome.irreducible
        if not irreducible:
            witness, irreducible = shrink(sample, witness, method, max(whole.seconds_left, 0) + _SHRINKING_SECONDS)
        reason = explain(sample, witness, method)
    elif h is not None and not len(mistakes) and method.learner.outputs is None:
        verdict = "consistent"
    return Fit(
        verdict,
        hypothesis=h,
        candidate=last_step.hypothesis() if h is None and last_step else None,
        mistakes=mistakes,
        witness=witness,
        irreducible=irreducible,
        reason=reason,
        remark=outcome.remark(words) if outcome.remark else "",
        optimal=outcome.optimal,
        support=words.original(outcome.support),
        margin=outcome.margin,
    )


def hypothesis_of(attempt: Attempt) -> Concept | None:
    """The learner's answer alone, without the cost of explaining it."""
    return run_out(attempt.start()[0])[0].hypothesis
