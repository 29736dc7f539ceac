"""Which bounds hold for a learner, and what they promise."""

from dataclasses import dataclass
from decimal import ROUND_CEILING, Decimal
from functools import lru_cache

from pac_explorer.model import bounds
from pac_explorer.model.bounds import Bound, Event
from pac_explorer.model.fit import Fit
from pac_explorer.model.method import Method
from pac_explorer.model.notation import counted, rounded, whole
from pac_explorer.model.setting import event_of, perfect_member
from pac_explorer.model.source import Source

EVENT_NAMES: dict[Event, str] = {
    "error": "true error",
    "target error": "error against the target",
    "excess": "excess over the best in H",
}


@lru_cache(maxsize=32)
def bounds_for(method: Method, n: int, noise: float = 0.0, length: int | None = None) -> tuple[Bound, ...]:
    """The learner's own proof first. `length` is that of a sparse hypothesis, for Occam's razor."""
    learner, hypotheses = method.learner, method.output_class
    log_size = hypotheses.log_size(n, method.k) if hypotheses.log_size else None
    dimension = hypotheses.vc_dimension(n, method.k)
    found: list[Bound] = []
    if not noise:
        found += learner.own_bounds(n, method.k)
        if log_size is not None:
            found.append(bounds.finite_class(log_size))
        if hypotheses.loose_base and n >= 2:
            found.append(bounds.loose_finite_class(n, hypotheses.loose_base))
        if dimension:
            found.append(bounds.vc(dimension))
        if length is not None and "occam" in learner.proofs:
            found.append(bounds.occam(n, length))
    if learner.minimises_errors:
        if log_size is not None:
            found.append(bounds.agnostic_finite(log_size))
        if dimension:
            found.append(bounds.agnostic_vc(dimension))
        if noise and log_size is not None:
            found.append(bounds.agnostic_finite(log_size, noise))
        elif noise and dimension:
            found.append(bounds.agnostic_vc(dimension, noise))
    return tuple(found)


@lru_cache(maxsize=32)
def demands(
    method: Method, n: int, noise: float, event: Event, epsilon: float, delta: float
) -> list[tuple[Bound, int]]:
    """The bounds on this event, each with the draws that it asks for."""
    return [(b, b.m_for(epsilon, delta)) for b in bounds_for(method, n, noise) if b.event == event]


@dataclass(frozen=True)
class Guarantee:
    headline: str
    details: tuple[str, ...]
    holds: bool = False
    withdrawn: bool = False
    milestones: tuple[int, ...] = ()  # the m of the sharpest bound, and of the learner's own proof


def _withdrawn(*reasons: str) -> Guarantee:
    return Guarantee("No promise", reasons, withdrawn=True)


BY_HAND = _withdrawn("These examples were placed or edited by hand. A bound speaks only of independent draws.")


def guarantee(source: Source | None, method: Method, m: int, epsilon: float, delta: float, fit: Fit) -> Guarantee:
    if source is None:
        return BY_HAND
    in_class = perfect_member(source, method) is not None
    if reasons := _broken_assumptions(source, method, in_class, fit):
        return _withdrawn(*reasons)
    event = event_of(in_class, source.noise)
    asked = demands(method, source.n, source.noise, event, epsilon, delta)
    if not asked:
        return _withdrawn("No bound is known for this class and learner.")
    (proof, by_proof), least = asked[0], min(need for _, need in asked)
    milestones = tuple(sorted({least, by_proof}))
    goal, quantity = f"ε = {rounded(epsilon)}, δ = {rounded(delta)}", EVENT_NAMES[event]
    asks = f"{proof.name}: {whole(by_proof)} draws." + f" Sharpest: {whole(least)}." * (least < by_proof)
    assumes = (
        "Assumes independent draws"
        + {
            "error": ", a target in H, and a fit in every run.",
            "target error": ", a target in H, and the true minimum in every run.",
            "excess": " and the true minimum in every run.",
        }[event]
    )

    def promise(error: float) -> str:
        runs = f"{_share_kept(delta)} of all runs of {counted(m, 'draw')}"
        return f"In at least {runs}, the {quantity} is at most {error:g}."

    if m >= least:
        details = (promise(epsilon) + " This run may be one of the others.", asks, assumes)
        return Guarantee(f"Promised for {goal}", details, holds=True, milestones=milestones)
    reached = min(bound.epsilon_for(m, delta) for bound, _ in asked) if m else 1.0
    # Rounded up, so that the sentence stays true.
    so_far = promise(-(-reached // 0.001) * 0.001) if reached < 0.999 else "At this m every bound is vacuous."
    return Guarantee(f"No promise yet for {goal}", (asks, so_far, assumes), milestones=milestones)


def _share_kept(delta: float) -> str:
    """1 − δ in percent, rounded down so that "at least" stays true."""
    lost = 100 * Decimal(repr(max(delta, 1e-14)))
    lost = lost.quantize(Decimal(1).scaleb(lost.adjusted() - 3), ROUND_CEILING)
    return f"{(100 - lost).normalize():f}%"


def _broken_assumptions(source: Source, method: Method, in_class: bool, fit: Fit) -> list[str]:
    reasons = []
    if source.shifted:
        reasons.append("The test distribution differs from the one that the draws come from.")
    if method.learner.minimises_errors:
        if not fit.optimal:
            reasons.append("The learner did not prove that its training error is the least.")
        return reasons
    if source.noise:
        reasons.append("The labels are noisy, and this learner's bounds assume that none is wrong.")
    if not in_class:
        reasons.append("The target is not known to lie in H.")
    if fit.hypothesis is None:
        reasons.append("No consistent hypothesis was found.")
    return reasons
