"""Running a learner to its end, and checking what it claims."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.model.core.budget import DEFAULT_SECONDS, REPLAY_WORK, Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.equal_rows import first_conflict
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Pick
from pac_explorer.model.core.notation import with_article
from pac_explorer.model.core.randomness import LearnerSeed, shuffled
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.solvers.witnesses import ever_smaller

Verdict: TypeAlias = Literal["consistent", "impossible", "undecided"]
_WORK_ON_A_WITNESS, _SECONDS_PAST_THE_LIMIT = 1_500_000, 0.3


def no_rows() -> Array:
    return np.zeros(0, np.intp)


@dataclass(frozen=True)
class Attempt:
    """All that one run of a learner depends on: the sample, the learner, the time limit and any choices."""

    sample: Sample
    spec: LearnerSpec
    seconds: float | None = DEFAULT_SECONDS  # None: searches get a budget of work, so that the run can be replayed
    order: int = 0  # the seed of a shuffle; 0 keeps the order given
    picks: tuple[Pick, ...] = ()
    seed: LearnerSeed = field(default_factory=LearnerSeed)

    @property
    def cells(self) -> int:
        return self.sample.cells

    def learner_input(self) -> tuple[LearnerInput, Words]:
        self.spec.require_domain(self.sample.bits, self.sample.n)
        sample, words = self.sample, Words.about(self.sample)
        if self.order:
            rows = shuffled(sample.m, self.order)
            sample, words = sample.take(rows), words.within(rows)
        budget = Budget(search_work=REPLAY_WORK) if self.seconds is None else Budget(self.seconds)
        return LearnerInput(sample, self.spec.k, budget, self.picks, self.seed), words


@dataclass(frozen=True)
class Report:
    """How a user's own learner did."""

    sentence: str
    right: bool | None  # None: it could not be told
    failed: bool = False  # it gave no answer at all
    line: int | None = None  # where it failed
    printed: str = ""
    proved: bool = False  # its h fits, and is known to be a member of the class


@dataclass(frozen=True, eq=False)
class Fit:
    """A run's verdict on whether the class fits the sample, with its evidence. Rows are the sample's, from 0."""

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
    report: Report | None = None

    @property
    def shown(self) -> Concept | None:
        return self.hypothesis or self.candidate


def output_of(learner: Learner, given: LearnerInput) -> LearnerOutput:
    """The end of a run, also of one that uses up its budget, with the last thing that it tried."""
    step = None
    try:
        if learner.fast_paths.output:
            return learner.fast_paths.output(given)
        run = learner.run(given)
        while True:
            step = next(run)
    except StopIteration as end:
        output: LearnerOutput = end.value
    except OutOfBudget as limit:
        remark = f"The search reached {limit} without an answer."
        output = LearnerOutput(remark=lambda w: remark)
    return replace(output, candidate=step.hypothesis()) if step and output.hypothesis is None else output


def hypothesis_of(attempt: Attempt) -> Concept | None:
    """The learner's answer alone, without the cost of checking or explaining it."""
    return output_of(attempt.spec.learner, attempt.learner_input()[0]).hypothesis


def fit(attempt: Attempt) -> Fit:
    """No learner is trusted: a verdict stands only on what is checked here."""
    sample, spec, (given, words) = attempt.sample, attempt.spec, attempt.learner_input()
    output = output_of(spec.learner, given)
    h = output.hypothesis
    result = Fit(
        "undecided",
        hypothesis=h,
        candidate=output.candidate if h is None else None,
        mistakes=no_rows() if h is None else np.flatnonzero(h.predict(sample.X) != sample.y),
        remark=output.remark(words) if output.remark else "",
        optimal=output.optimal,
        support=words.original(output.support),
        margin=output.margin,
    )
    if h is not None and not spec.output_class.is_member(h, spec.k):
        noun = spec.output_class.noun_at(spec.k)
        return replace(
            result, optimal=None, remark=f"The learner's hypothesis is not {with_article(noun)}, so it settles nothing."
        )
    if h is not None and not len(result.mistakes) and not spec.learner.outputs:
        return replace(result, verdict="consistent")
    if output.witness is None:
        return result
    rows = np.unique(np.asarray(output.witness, np.intp))
    witness = np.unique(words.original(rows[(rows >= 0) & (rows < sample.m)]))
    return _refuted(result, sample, witness, output.irreducible, spec, given.budget)


def _refuted(result: Fit, sample: Sample, witness: Array, irreducible: bool, spec: LearnerSpec, spent: Budget) -> Fit:
    """The class's own decider must find nothing that fits the witness."""
    decider = spec.deciding().learner
    seconds = max(spent.seconds_left, 0) + _SECONDS_PAST_THE_LIMIT
    checking, shrinking = Budget(seconds, _WORK_ON_A_WITNESS), Budget(seconds, _WORK_ON_A_WITNESS)
    check = output_of(decider, LearnerInput(sample.take(witness), spec.k, checking))
    if check.hypothesis is not None:
        return replace(
            result,
            optimal=None,
            remark=f"The learner says that no {spec.noun} is consistent, but its witness is false.",
        )
    own = decider in (spec.learner, spec.learner.asks)
    if check.witness is None and not own:
        return replace(
            result, remark=f"The learner says that no {spec.noun} is consistent, but that could not be checked in time."
        )
    if check.witness is not None and not (irreducible and own):
        witness, irreducible = _shrunk(sample, witness, decider, spec.k, shrinking)
    return replace(
        result, verdict="impossible", witness=witness, irreducible=irreducible, reason=_explain(sample, witness, spec)
    )


def _shrunk(sample: Sample, witness: Array, decider: Learner, k: int, budget: Budget) -> tuple[Array, bool]:
    """Leave out rows while nothing fits the rest. Also says whether it got to the end within its budget."""
    if conflict := first_conflict(sample.take(witness)):
        witness = np.sort(witness[list(conflict)])
    smaller = ever_smaller(sample, witness, decider, k, budget)
    try:
        while True:
            witness = next(smaller)
    except StopIteration as end:
        return witness, end.value
    except OutOfBudget:
        return witness, False


def _explain(sample: Sample, witness: Array, spec: LearnerSpec) -> str:
    part, words = sample.take(witness), Words.about(sample).within(witness)
    if conflict := first_conflict(part):
        return f"{words.capital_rows(conflict)} are the same example with opposite labels."
    return spec.concept_class.explain(part, spec.k, words)
