"""The facts that a run has at hand."""

import math

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.notation import whole
from pac_explorer.model.experiments.growth import MOST_POINTS
from pac_explorer.views.facts.fact import Certainty, Reading
from pac_explorer.views.run import Run
from pac_explorer.views.text import bound_text, error_text, formula, verdict_text

PENDING = Reading(None, "…")


def count(number: int | None) -> Reading | None:
    return None if number is None else Reading(number, f"{number:,}")


def sentence(text: str) -> Reading | None:
    return Reading(text, text) if text else None


def _error(value: float, exact: bool, interval: tuple[float, float] | None = None) -> Reading:
    return Reading(value, error_text(value), Certainty.EXACT if exact else Certainty.ESTIMATE, interval)


def _without_hypothesis(run: Run) -> Reading:
    if run.job.running:
        return PENDING
    return Reading(None, "no h", reason=run.job.refusal or "The learner has no hypothesis here.")


def training_error(run: Run) -> Reading | None:
    if run.offers_examples:
        return None
    return _without_hypothesis(run) if run.training_error is None else _error(run.training_error, exact=True)


def true_error(run: Run) -> Reading | None:
    if not (run.scene.draws_on or run.target):
        return None
    if run.hypothesis is None:
        return _without_hypothesis(run)
    error = run.true_error
    return _error(error.value, error.exact, error.interval) if error else PENDING


def least_error(run: Run) -> Reading | None:
    found = run.realizability
    return _error(found.least_error, found.best.exact) if found and found.best else None


def excess_error(run: Run) -> Reading | None:
    found, error = run.realizability, run.true_error
    if not (found and found.best and error):
        return None
    excess = error.value - found.least_error
    return _error(excess if excess > TOLERANCE else 0.0, found.best.exact and error.exact)


def labellings(run: Run) -> Reading | None:
    if not run.sample.m:
        return None
    found = run.growth.value
    if found is None:
        return Reading(None, "…", reason=run.growth.refusal)
    exact = found.exact and run.sample.m <= MOST_POINTS
    return Reading(found.count, whole(found.count), Certainty.EXACT if exact else Certainty.LOWER_BOUND)


def survivors(run: Run) -> Reading | None:
    learner = run.scene.online_learner
    if run.record is None or run.record.belief.faults is None or not (learner and learner.keeps == "survivors"):
        return None
    return count(int((run.record.belief.faults == 0).sum()))


def mistake_bound_formula(run: Run) -> Reading | None:
    if run.record is None:
        return None
    if run.mistake_bound is None:
        return Reading(None, "none", reason="There is no mistake bound here.")
    return Reading(run.mistake_bound.value, bound_text(run.mistake_bound))


def most_mistakes(run: Run) -> Reading | None:
    bound = mistake_bound_formula(run)
    return count(math.floor(bound.number)) if bound and bound.number is not None else bound


def verdict(run: Run) -> Reading | None:
    if run.fit is None:
        return None
    return Reading(run.fit.verdict, verdict_text(run.fit, run.scene.spec, run.sample.m))


def concept(run: Run, found: Concept | None, symbol: str) -> Reading | None:
    """A concept as a formula. None for a user's function, which has no formula."""
    if found is None or found.foreign:
        return None
    return Reading(found, formula(found, run.scene.names, symbol), names=run.scene.names)
