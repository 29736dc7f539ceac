"""A user's learner held against the class's own decider. The verdict stays the decider's."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.core import cube
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.own import LearnerFault, Overdue, OwnFunction
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.distributions.numbered import Numbered
from pac_explorer.model.experiments.fit import Attempt, Fit, Report, fit, no_rows, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.own_learner import asked, not_chosen
from pac_explorer.model.solvers.problem import evenly

_MOST_BITS_TRIED, _PROBES, _MOST_EXAMPLES_PROBED = 10, 100, 200
_WORK_ON_MEMBERSHIP = 300_000


def class_attempt(attempt: Attempt) -> Attempt:
    return replace(attempt, spec=attempt.spec.deciding())


def fit_or_refuse(attempt: Attempt) -> Fit:
    """For a caller that has no place for a verdict beside a learner that failed."""
    return _judged(attempt, fit(class_attempt(attempt))) if attempt.spec.own else fit(attempt)


def judged(attempt: Attempt, ours: Fit) -> Fit:
    """Our verdict and witness, with their hypothesis and mistakes."""
    try:
        return _judged(attempt, ours)
    except LearnerFault as fault:
        return replace(_verdict_alone(ours), report=Report(str(fault), False, True, fault.line, fault.printed))


def with_verdict(fault: Overdue, ours: Fit, spec: LearnerSpec) -> Overdue:
    """A loop that runs until every example is right never ends if nothing fits, so the user is told when that is so."""
    if ours.verdict != "impossible":
        return fault
    sentence, newline, place = str(fault).partition("\n")
    verdict = f"No {spec.noun} is consistent with this sample, so it should stop and return None."
    return Overdue(f"{sentence} {verdict}{newline}{place}", fault.line, fault.printed)


def _verdict_alone(ours: Fit) -> Fit:
    return Fit(ours.verdict, witness=ours.witness, irreducible=ours.irreducible, reason=ours.reason)


def _judged(attempt: Attempt, ours: Fit) -> Fit:
    sample, spec, result = attempt.sample, attempt.spec, _verdict_alone(ours)
    if spec.code is None:
        raise not_chosen(spec.learner_id)
    try:
        h, answer = asked(spec.code, sample, attempt.seconds, attempt.seed)
    except Overdue as fault:
        raise with_verdict(fault, ours, spec) from None
    if h is None:
        report = _NOTHING_RETURNED[ours.verdict]
        return replace(result, candidate=ours.hypothesis, report=replace(report, printed=answer.printed))
    try:
        mistakes = np.flatnonzero(h.predict(sample.X) != sample.y) if sample.m else no_rows()
        printed = answer.printed + (h.printed if isinstance(h, OwnFunction) else "")
        member = _is_member(h, sample, spec)
    except LearnerFault as fault:
        fault.printed = answer.printed + fault.printed
        raise
    report = _report(Words.about(sample), mistakes, member, ours, spec.noun)
    return replace(
        result,
        verdict="consistent" if report.proved else ours.verdict,
        hypothesis=h,
        mistakes=mistakes,
        remark=answer.remark,
        report=replace(report, printed=printed),
    )


_NOTHING_RETURNED = {
    "consistent": Report("Your learner says that no hypothesis is consistent, but this one is.", False),
    "impossible": Report("Your learner rightly says that no hypothesis is consistent.", True),
    "undecided": Report("Your learner says that no hypothesis is consistent. That could not be checked.", None),
}


def _report(words: Words, mistakes: Array, member: bool | None, ours: Fit, noun: str) -> Report:
    if len(mistakes) and ours.verdict == "impossible":
        wrong = f"Your learner returns a hypothesis that gets {words.rows(mistakes)} wrong."
        return Report(f"{wrong} No {noun} is consistent, so it should return None.", False)
    if len(mistakes):
        return Report(f"Your learner gets {words.rows(mistakes)} wrong.", False)
    if member is False or ours.verdict == "impossible":
        return Report(
            f"Your learner gets every example right, but its h is outside the class: no {noun} equals it.", False
        )
    return Report("Your learner gets every example right.", True, proved=bool(member))


def _is_member(h: Concept, sample: Sample, spec: LearnerSpec) -> bool | None:
    """False if no member labels some points as h does. None if one does, but there are other points too."""
    if not h.foreign and spec.concept_class.is_member(h, spec.k):
        return True
    domain = _whole_domain(sample, spec.concept_class.numbered)
    X = _probes(sample) if domain is None else domain
    given = LearnerInput(Sample(X, h.predict(X), sample.names), spec.k, Budget(work=_WORK_ON_MEMBERSHIP))
    output = output_of(spec.deciding().learner, given)
    if output.hypothesis is None:
        return None if output.witness is None else False
    return None if domain is None else True


def _whole_domain(sample: Sample, numbered: int) -> Array | None:
    if numbered:
        return Numbered(numbered).atoms
    return cube.all_rows(sample.n) if sample.bits and sample.n <= _MOST_BITS_TRIED else None


def _probes(sample: Sample) -> Array:
    """The examples, and random points between, around and far from them. None is on an edge, where rounding decides."""
    X = sample.X[evenly(sample.m, _MOST_EXAMPLES_PROBED)]
    between, around, far, picks = Dice(0, Purpose.ESTIMATE, range(4), range(_PROBES)).uniform(range(max(sample.n, 2)))
    between, around, far = (each[: sample.n].T for each in (between, around, far))
    known = X if len(X) else np.zeros((1, sample.n), X.dtype)
    one, other = known[(picks[:2] * len(known)).astype(int)]
    if sample.bits:
        return np.vstack([X, np.where(between < 0.5, one, other), one ^ (around < 2 / sample.n), far < 0.5])
    box = Extent.around(known)
    sides = np.where(box.sides > 0, box.sides, 1.0)
    mixed = (one + between * (other - one))[(one != other).sum(axis=1) >= min(2, sample.n)]
    return np.vstack([X, mixed, box.centre + (around - 0.5) * 1.5 * sides, box.centre + (far - 0.5) * 20 * sides])
