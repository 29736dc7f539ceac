"""The numbers that a question or a task can ask for, each worked out from a scene."""

import math
from collections.abc import Callable
from dataclasses import replace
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


QUANTITIES: dict[str, tuple[str, Callable[[Scene], float]]] = {
    "training-error": ("The training error", lambda scene: _learned(scene).training_error or 0.0),
    "true-error": ("The true error", _true_error),
    "failure-rate": ("The share of runs that fail", lambda scene: runs_of(scene).failure_rate),
    "draws-by-proof": ("Draws, by the learner's own proof", partial(_draws, None)),
    "draws-finite": ("Draws, by the finite-class bound", partial(_draws, "finite")),
    "draws-sharp": ("Draws, by the sharp bound", partial(_draws, "sharp")),
    "draws-vc": ("Draws, by the VC bound", partial(_draws, "vc")),
    "draws-agnostic": ("Draws, by the agnostic finite-class bound", partial(_draws, "agnostic-finite")),
    "labellings": ("The labellings that the class gives", realised),
    "sauer": ("Sauer's bound", _sauer),
    "rademacher": ("The Rademacher complexity", _rademacher),
    "k-validation": ("The k that validation on 200 draws picks", partial(_chosen_k, "validation")),
    "k-penalty": ("The k that the penalty picks", partial(_chosen_k, "penalty")),
    "k-best": ("The k with the least true error", partial(_chosen_k, "true")),
    "mistakes": ("The online learner's mistakes", lambda scene: len(played(scene).mistakes)),
    "mistake-bound": ("The most mistakes that its bound allows", lambda scene: most_mistakes(played(scene))),
    "stump-error": ("The weighted error of AdaBoost's last stump", lambda scene: _boosted(scene)[-1].error),
    "stump-vote": ("The vote of AdaBoost's last stump", lambda scene: _boosted(scene)[-1].alpha),
    "boosting-bound": ("AdaBoost's bound on the training error", lambda scene: product_bounds(_boosted(scene))[-1]),
    "columns": ("The columns that elimination sees", _columns),
    "vc-dimension": ("The VC dimension", vc_dimension),
}
SHARES = ("training-error", "true-error", "failure-rate")


def computed(quantity: str, scene: Scene) -> float:
    return QUANTITIES[quantity][1](replace(scene, view=View()))
