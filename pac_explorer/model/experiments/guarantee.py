"""Which bounds hold for a learner, and what they promise."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Decimal
from functools import lru_cache

from pac_explorer.model.core import bounds
from pac_explorer.model.core.bounds import Bound, Event
from pac_explorer.model.core.concept_class import Capacity
from pac_explorer.model.core.notation import counted, rounded, whole
from pac_explorer.model.distributions.population import Population
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.realizability import event_of, is_refuted, perfect_member

EVENT_NAMES: dict[Event, str] = {
    "error": "true error",
    "target error": "error against the target",
    "excess": "excess over the best in H",
    "gap": "gap between training error and true error",
}
_ASSUMPTIONS: dict[Event, str] = {
    "error": "This assumes i.i.d. examples and the realizable case: the target is in the hypothesis class.",
    "target error": "This assumes i.i.d. examples, and that the target is in the hypothesis class.",
    "excess": "This assumes i.i.d. examples.",
}
_IN_DOUBT = "The target is not known to be in the hypothesis class, so the problem may not be realizable."


@lru_cache(maxsize=32)
def bounds_for(
    spec: LearnerSpec, n: int, noise: float = 0.0, length: int | None = None, bits: bool = False
) -> tuple[Bound, ...]:
    """Every bound that holds for a learner, that of its own proof first.

    `length` is that of a sparse hypothesis, for Occam's razor.
    """
    capacity = spec.output_class.capacity_on(bits)
    found: list[Bound] = []
    if not noise:
        found += _realizable_bounds(spec, capacity, n, length)
    if spec.learner.minimises_errors:
        found += _agnostic_bounds(capacity, n, spec.k, noise)
    return tuple(replace(each, condition=each.condition or proviso(spec, n, each.event)) for each in found)


def _realizable_bounds(spec: LearnerSpec, capacity: Capacity, n: int, length: int | None) -> list[Bound]:
    learner, k = spec.learner, spec.k
    found = [*learner.own_bounds(n, k), *_by_counting(bounds.finite_class, capacity, n, k)]
    if capacity.loose_base and n >= 2:
        found.append(bounds.loose_finite_class(n, capacity.loose_base))
    dimension = capacity.dimension_for_bounds(n, k)
    if dimension:
        found.append(bounds.vc(dimension))
    if length is not None and learner.razor:
        found.append(learner.razor.bound(n, length))
    return found


def _agnostic_bounds(capacity: Capacity, n: int, k: int, noise: float) -> list[Bound]:
    found = _by_counting(bounds.agnostic_finite, capacity, n, k)
    dimension = capacity.dimension_for_bounds(n, k)
    if dimension:
        found.append(bounds.agnostic_vc(dimension))
    if noise and capacity.log_size:
        found += _by_counting(lambda size: bounds.agnostic_finite(size, noise), capacity, n, k)
    elif noise and dimension:
        found.append(bounds.agnostic_vc(dimension, noise))
    return found


def uniform_bounds(capacity: Capacity, n: int, k: int) -> list[Bound]:
    """Those on uniform convergence, which are about the class and no learner."""
    log_size, dimension = capacity.capped_log_size(n, k), capacity.dimension_for_bounds(n, k)
    found = [] if log_size is None else [bounds.hoeffding(log_size)]
    return [*found, bounds.uniform_vc(dimension)] if dimension else found


def _by_counting(bound: Callable[[Decimal], Bound], capacity: Capacity, n: int, k: int) -> list[Bound]:
    """A bound by ln|H| with the textbook's count, and again with 2^(2ⁿ) where that is less."""
    capped = capacity.capped_log_size(n, k)
    if capacity.log_size is None or capped is None:
        return []
    log_size = capacity.log_size(n, k)
    return [bound(log_size), bounds.capped(bound(capped))] if capped < log_size else [bound(log_size)]


def proviso(spec: LearnerSpec, n: int, event: Event) -> str:
    """A sentence on the runs that a bound leaves out, if the learner can have any."""
    if spec.own:
        return "The bound does not cover trials in which your learner's h is inconsistent or lies outside the class."
    if event == "error" and spec.learner.heuristic:
        return "The learner can give up on a consistent h at any sample size, and the bound does not say how often."
    if event == "error":
        return "The learner can give up, and the bound does not say how often." if spec.learner.gives_up else ""
    if spec.learner.proves_minimum(n, spec.k):
        return ""
    return "The search for the least training error can stop early, and the bound does not say how often."


@lru_cache(maxsize=32)
def demands(
    spec: LearnerSpec, n: int, bits: bool, noise: float, event: Event, epsilon: float, delta: float
) -> list[tuple[Bound, int]]:
    """The bounds on this event, each with the draws that it asks for."""
    return [(b, b.m_for(epsilon, delta)) for b in bounds_for(spec, n, noise, bits=bits) if b.event == event]


@dataclass(frozen=True)
class Guarantee:
    """What the bounds promise for one sample size, in sentences."""

    headline: str
    details: tuple[str, ...]
    holds: bool = False
    partial: bool = False  # it leaves out the runs in which the learner gives up, or rests on a hidden target
    withdrawn: bool = False
    milestones: tuple[int, ...] = ()  # the m of the sharpest bound, and of the learner's own proof


def _withdrawn(*reasons: str) -> Guarantee:
    return Guarantee("No guarantee", reasons, withdrawn=True)


BY_HAND = _withdrawn(
    "These examples were placed or edited by hand. A bound applies only to examples that are drawn independently "
    "from one distribution."
)


def unchecked(fit: Fit, spec: LearnerSpec) -> Guarantee:
    """For a user's learner whose h is not known to be a member of the class that fits."""
    assumed = f"The bounds assume that h is some {spec.noun} and is consistent with the sample."
    if fit.hypothesis is None or len(fit.mistakes) or not (fit.report and fit.report.right):
        return _withdrawn(f"{assumed} Here that is not so.")
    return _withdrawn(f"{assumed} That cannot be proved of a function, but it can if h is returned as text.")


def guarantee(
    oracle: ExampleOracle | None, spec: LearnerSpec, m: int, epsilon: float, delta: float, knows_target: bool = True
) -> Guarantee:
    """It speaks of all runs, so nothing about the run on show enters. Without `knows_target`, nor does the target."""
    if oracle is None:
        return BY_HAND
    if knows_target:
        return _guarantee(oracle, spec, m, epsilon, delta, in_class=perfect_member(oracle, spec) is not None)
    if spec.learner.minimises_errors:  # its bound on the excess holds for any target
        return _guarantee(oracle, spec, m, epsilon, delta, in_class=False)
    found = _guarantee(oracle, spec, m, epsilon, delta, in_class=True)
    if not found.holds:
        return found
    return replace(found, headline=f"{found.headline}, if the hidden target is in the class", partial=True)


def _guarantee(
    oracle: ExampleOracle, spec: LearnerSpec, m: int, epsilon: float, delta: float, in_class: bool
) -> Guarantee:
    if reasons := _broken_assumptions(oracle, spec, in_class):
        return _withdrawn(*reasons)
    event = event_of(in_class, oracle.noise)
    asked = demands(spec, oracle.n, oracle.bits, oracle.noise, event, epsilon, delta)
    if not asked:
        return _withdrawn("No bound is available for this class and learner.")
    least = min(need for _, need in asked)
    milestones = tuple(sorted({least, asked[0][1]}))
    _, by_textbook = min(asked, key=lambda each: each[0].is_refinement)
    quantity = EVENT_NAMES[event]
    briefly = {"error": "error", "excess": "excess"}.get(event, quantity)
    goal = f"{briefly} ≤ {rounded(epsilon)} with probability ≥ {confidence_text(delta)}"
    left_out = proviso(spec, oracle.n, event)
    asks = f"By the usual bound for this algorithm, {whole(by_textbook)} examples suffice."
    if left_out:  # then no number of examples is sure to suffice
        asks = f"The usual bound for this algorithm requires {whole(by_textbook)} examples."
    if least < by_textbook:
        asks += f" A sharper bound brings that down to {whole(least)}."
    assumes = _ASSUMPTIONS[event]

    def promise(error: float) -> str:
        runs = f"over a sample of {counted(m, 'example')}"
        if not left_out:
            return (
                f"With probability at least {confidence_text(delta)} {runs}, "
                f"the {quantity} is at most {rounded(error, 6)}."
            )
        ending = "returns a consistent h" if event == "error" else "proves a minimum and returns an h"
        return (
            f"With probability at most {rounded(float(share_lost(delta) / 100), 4)} {runs}, "
            f"the learner {ending} whose {quantity} is above {rounded(error, 6)}. {left_out}"
        )

    if m < least:
        reached = min(bound.epsilon_for(m, delta) for bound, _ in asked) if m else 1.0
        # Rounded up, so that the sentence stays true.
        vacuous = f"At this sample size every bound is vacuous. {left_out}".strip()
        so_far = promise(-(-reached // 0.001) * 0.001) if reached < 0.999 else vacuous
        return Guarantee(f"Not yet guaranteed: {goal}", (asks, so_far, assumes), milestones=milestones)
    if left_out:
        details = (promise(epsilon), asks, assumes)
        return Guarantee(f"A weaker guarantee than {goal}", details, holds=True, partial=True, milestones=milestones)
    details = (promise(epsilon) + " This particular sample may still be an unlucky one.", asks, assumes)
    return Guarantee(f"Guaranteed: {goal}", details, holds=True, milestones=milestones)


def confidence_text(delta: float) -> str:
    """1 − δ, rounded down so that "with probability at least" stays true."""
    return f"{(1 - share_lost(delta) / 100).normalize():f}"


def share_lost(delta: float) -> Decimal:
    """δ in percent, rounded up so that "at least" and "at most" stay true."""
    lost = 100 * Decimal(repr(max(delta, 1e-14)))
    return lost.quantize(Decimal(1).scaleb(lost.adjusted() - 3), ROUND_CEILING).normalize()


def _broken_assumptions(oracle: ExampleOracle, spec: LearnerSpec, in_class: bool) -> list[str]:
    reasons = []
    if oracle.shifted:
        reasons.append("The test distribution differs from the training distribution.")
    if spec.learner.minimises_errors:
        return reasons
    if oracle.noise:
        reasons.append("The labels are noisy, and this learner's bounds assume that every label is correct.")
    if not in_class:
        reasons.append(_not_realizable(oracle) if is_refuted(oracle, spec) else _IN_DOUBT)
    return reasons


def _not_realizable(oracle: ExampleOracle) -> str:
    if isinstance(oracle.distribution, Population):  # its labels come from no target
        return "No hypothesis in the class fits all the examples that can be drawn, so the problem is not realizable."
    return "The target is not in the hypothesis class, so the problem is not realizable."


def in_view_of(found: Guarantee, fit: Fit, oracle: ExampleOracle, spec: LearnerSpec) -> Guarantee:
    """Draws without noise that nothing in H fits settle a doubt about the target."""
    if fit.verdict != "impossible" or oracle.noise or spec.learner.outputs:
        return found
    reasons = (_not_realizable(oracle) if each == _IN_DOUBT else each for each in found.details)
    return replace(found, details=tuple(reasons))
