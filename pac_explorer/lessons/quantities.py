"""The numbers that a question or a task can ask for, each worked out from a scene."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache, partial

from pac_explorer.model.core import bounds, limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.boosting import Rounds, product_bounds, rounds_of
from pac_explorer.model.experiments.growth import ALWAYS_COUNTED, Growth, Points, growth
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.rademacher import exact_rademacher
from pac_explorer.model.experiments.selection import Selection, errors_by_k
from pac_explorer.model.experiments.trials import Experiment, Tally, tally
from pac_explorer.scene.scene import Scene, View
from pac_explorer.views.situation import Situation

_QUICK_TRIALS, _SLOW_TRIALS = 5_000, 1_000
_MOST_CELLS_IN_A_RUN = 100_000


def _learned(scene: Scene) -> Situation:
    """On a budget of work and not of time, so that student and teacher get the same answer."""
    now = Situation(scene)
    now.attempt = replace(scene.attempt, seconds=None)
    if now.answer is None:
        raise InputError(now.fitting.refusal or "The learner has no hypothesis here.")
    return now


def _true_error(scene: Scene) -> float:
    if (error := _learned(scene).true_error) is None:
        raise InputError("A true error needs random draws.")
    return error.value


def runs_of(scene: Scene) -> Tally:
    if not scene.draws_on:
        raise InputError("A failure rate needs random draws.")
    limits.require_at_most(scene.cells, _MOST_CELLS_IN_A_RUN, "numbers drawn in a run that is checked")
    return _runs(scene.experiment)


@lru_cache(maxsize=4)
def _runs(experiment: Experiment) -> Tally:
    return tally(experiment, _QUICK_TRIALS if experiment.batched or experiment.bits_twin else _SLOW_TRIALS)


def _draws(bound_id: str | None, scene: Scene) -> float:
    """None is the learner's own proof, which comes first."""
    for bound in bounds_for(scene.method, scene.n, scene.noise, bits=scene.bits):
        if bound_id in (None, bound.id):
            return min(bound.m_for(scene.epsilon, scene.delta), 1e300)
    raise InputError("This learner has no such bound.")


def _growth(scene: Scene) -> Growth:
    if scene.sample.m > ALWAYS_COUNTED:
        raise InputError(f"Use at most {ALWAYS_COUNTED} examples.")
    if not (found := growth(Points.of(scene.sample), scene.method.deciding())).exact:
        raise InputError("The search could not settle every labelling.")
    return found


def realised(scene: Scene) -> int:
    return _growth(scene).count


def _sauer(scene: Scene) -> float:
    """A thousand terms of the sum already pass the cap."""
    return min(bounds.sauer(min(vc_dimension(scene), 1_000), scene.sample.m), 1e300)


def _rademacher(scene: Scene) -> float:
    return exact_rademacher(Points.of(scene.sample), scene.method, _growth(scene)) or 0.0


def _chosen_k(way: str, scene: Scene) -> float:
    if not (scene.draws_on and scene.m and scene.method.k) or scene.method.own:
        raise InputError("Choosing k needs random draws, and a class with a k.")
    *_, found = errors_by_k(Selection.of(scene.source, scene.method, scene.m, View.test_size, scene.delta), scene.trial)
    if (k := found.choice(way)) is None:
        raise InputError("No bound is offered for this class, so it has no penalty.")
    return k


def played(scene: Scene) -> Situation:
    now = Situation(scene)
    if now.record is None:
        raise InputError(now.rounds.refusal or "This needs an online learner.")
    return now


def most_mistakes(now: Situation) -> int:
    if (bound := now.mistake_bound) is None:
        raise InputError("There is no mistake bound here.")
    return math.floor(bound.value)


def _boosted(scene: Scene) -> Rounds:
    if not scene.method.learner.boosts or not (rounds := rounds_of(scene.attempt)) or not rounds[-1].error:
        raise InputError("This needs a round of AdaBoost whose stump makes an error.")
    return rounds


def _columns(scene: Scene) -> float:
    if scene.reduction is None:
        raise InputError("Only elimination has derived columns.")
    return scene.reduction.count


def vc_dimension(scene: Scene) -> int:
    if not (dimension := scene.method.concept_class.capacity_on(scene.bits).vc_dimension(scene.n, scene.method.k)):
        raise InputError("The VC dimension of this class is not known.")
    return dimension


class Precision(Enum):
    """How exactly a student can know a number."""

    COUNT = auto()
    SAMPLE_SIZE = auto()  # a count that is rounded up from a formula
    ROUNDED = auto()
    SIMULATED = auto()


# The fields of a scene on which a number depends.
_CLASS = frozenset({"method"})
_BOUND = _CLASS | {"epsilon", "delta", "noise"}
_SAMPLE = frozenset({"examples", "mode", "m", "seed", "trial", "target", "distribution", "test_distribution", "noise"})
_RUN = _CLASS | _SAMPLE | {"order", "picks", "online"}
# The controls that lead to every chart, step and proof.
_ANALYSES = frozenset({"look", "charts", "panels"})


@dataclass(frozen=True)
class Quantity:
    """A number that follows from a scene, and that a question or a task can ask for."""

    name: str
    compute: Callable[[Scene], float]
    precision: Precision
    inputs: frozenset[str]
    shown_by: frozenset[str]  # the controls that would give it away


def _sample_size(name: str, bound_id: str | None) -> Quantity:
    shown_by = _ANALYSES | {"promise", "transport"}  # the transport bar has To the bound
    return Quantity(name, partial(_draws, bound_id), Precision.SAMPLE_SIZE, _BOUND, shown_by)


def _of_the_run(name: str, compute: Callable[[Scene], float], precision: Precision, *shown_by: str) -> Quantity:
    return Quantity(name, compute, precision, _RUN, _ANALYSES | set(shown_by))


def _choice_of_k(name: str, way: str, *shown_by: str) -> Quantity:
    """The student reads it off the chart, and may move k to do so."""
    return Quantity(name, partial(_chosen_k, way), Precision.COUNT, _SAMPLE | {"delta"}, frozenset(shown_by))


QUANTITIES: dict[str, Quantity] = {
    "training-error": _of_the_run(
        "The training error",
        lambda scene: _learned(scene).training_error or 0.0,
        Precision.ROUNDED,
        "training",
        "verdict",
    ),
    "true-error": _of_the_run("The true error", _true_error, Precision.ROUNDED, "true", "best"),
    "failure-rate": Quantity(
        "The share of runs that fail",
        lambda scene: runs_of(scene).failure_rate,
        Precision.SIMULATED,
        _RUN | {"epsilon"},
        _ANALYSES,
    ),
    "draws-by-proof": _sample_size("Draws, by the learner's own proof", None),
    "draws-finite": _sample_size("Draws, by the finite-class bound", "finite"),
    "draws-sharp": _sample_size("Draws, by the sharp bound", "sharp"),
    "draws-vc": _sample_size("Draws, by the VC bound", "vc"),
    "draws-agnostic": _sample_size("Draws, by the agnostic finite-class bound", "agnostic-finite"),
    "labellings": _of_the_run("The labellings that the class gives", realised, Precision.COUNT),
    "sauer": _of_the_run("Sauer's bound", _sauer, Precision.COUNT),
    "rademacher": _of_the_run("The Rademacher complexity", _rademacher, Precision.ROUNDED),
    "k-validation": _choice_of_k("The k that validation on 200 draws picks", "validation", "validation"),
    "k-penalty": _choice_of_k("The k that the penalty picks", "penalty", "penalty"),
    "k-best": _choice_of_k("The k with the least true error", "true", "hide"),
    "mistakes": _of_the_run(
        "The online learner's mistakes", lambda scene: len(played(scene).mistakes), Precision.COUNT, "verdict"
    ),
    "mistake-bound": _of_the_run(
        "The most mistakes that its bound allows",
        lambda scene: most_mistakes(played(scene)),
        Precision.COUNT,
        "promise",
    ),
    "stump-error": _of_the_run(
        "The weighted error of AdaBoost's last stump",
        lambda scene: _boosted(scene)[-1].error,
        Precision.ROUNDED,
        "verdict",
    ),
    "stump-vote": _of_the_run(
        "The vote of AdaBoost's last stump", lambda scene: _boosted(scene)[-1].alpha, Precision.ROUNDED, "verdict"
    ),
    "boosting-bound": _of_the_run(
        "AdaBoost's bound on the training error",
        lambda scene: product_bounds(_boosted(scene))[-1],
        Precision.ROUNDED,
        "verdict",
    ),
    "columns": Quantity(
        "The columns that elimination sees", _columns, Precision.COUNT, _CLASS, _ANALYSES | {"class", "learner"}
    ),
    "vc-dimension": Quantity("The VC dimension", vc_dimension, Precision.COUNT, _CLASS, _ANALYSES | {"promise"}),
}
SHARES = ("training-error", "true-error", "failure-rate")


def computed(quantity: str, scene: Scene) -> float:
    return QUANTITIES[quantity].compute(replace(scene, view=View()))
