"""The facts that a run has at hand."""

import math

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.notation import whole
from pac_explorer.model.experiments.growth import MOST_POINTS
from pac_explorer.views.facts.fact import Certainty, Reading
from pac_explorer.views.run import Situation
from pac_explorer.views.text import bound_text, error_text, formula, verdict_text

PENDING = Reading(None, "…")


def count(number: int | None) -> Reading | None:
    return None if number is None else Reading(number, f"{number:,}")


def sentence(text: str) -> Reading | None:
    return Reading(text, text) if text else None


def _error(value: float, exact: bool, interval: tuple[float, float] | None = None) -> Reading:
    return Reading(value, error_text(value), Certainty.EXACT if exact else Certainty.ESTIMATE, interval)


def _without_hypothesis(now: Situation) -> Reading:
    if now.job.running:
        return PENDING
    return Reading(None, "no h", reason=now.job.refusal or "The learner has no hypothesis here.")


def training_error(now: Situation) -> Reading | None:
    if now.offers_examples:
        return None
    return _without_hypothesis(now) if now.training_error is None else _error(now.training_error, exact=True)


def true_error(now: Situation) -> Reading | None:
    if not (now.scene.draws_on or now.target):
        return None
    if now.hypothesis is None:
        return _without_hypothesis(now)
    error = now.true_error
    return _error(error.value, error.exact, error.interval) if error else PENDING


def least_error(now: Situation) -> Reading | None:
    found = now.realizability
    return _error(found.least_error, found.best.exact) if found and found.best else None


def excess_error(now: Situation) -> Reading | None:
    found, error = now.realizability, now.true_error
    if not (found and found.best and error):
        return None
    excess = error.value - found.least_error
    return _error(excess if excess > TOLERANCE else 0.0, found.best.exact and error.exact)


def labellings(now: Situation) -> Reading | None:
    if not now.sample.m:
        return None
    found = now.growth.value
    if found is None:
        return Reading(None, "…", reason=now.growth.refusal)
    exact = found.exact and now.sample.m <= MOST_POINTS
    return Reading(found.count, whole(found.count), Certainty.EXACT if exact else Certainty.LOWER_BOUND)


def survivors(now: Situation) -> Reading | None:
    learner = now.scene.online_learner
    if now.record is None or now.record.belief.faults is None or not (learner and learner.keeps == "survivors"):
        return None
    return count(int((now.record.belief.faults == 0).sum()))


def mistake_bound_formula(now: Situation) -> Reading | None:
    if now.record is None:
        return None
    if now.mistake_bound is None:
        return Reading(None, "none", reason="There is no mistake bound here.")
    return Reading(now.mistake_bound.value, bound_text(now.mistake_bound))


def most_mistakes(now: Situation) -> Reading | None:
    bound = mistake_bound_formula(now)
    return count(math.floor(bound.number)) if bound and bound.number is not None else bound


def verdict(now: Situation) -> Reading | None:
    if now.fit is None:
        return None
    return Reading(now.fit.verdict, verdict_text(now.fit, now.scene.spec, now.sample.m))


def concept(now: Situation, found: Concept | None, symbol: str) -> Reading | None:
    """A concept as a formula. None for a user's function, which has no formula."""
    if found is None or found.foreign:
        return None
    return Reading(found, formula(found, now.scene.names, symbol), names=now.scene.names)
