"""The numbers that a question or a task can ask for, each worked out from a scene."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.shattering import MOST_EXAMPLES, labellings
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
    for bound in bounds_for(scene.method, scene.n, scene.noise):
        if bound_id in (None, bound.id):
            return min(bound.m_for(scene.epsilon, scene.delta), 1e300)
    raise InputError("This learner has no such bound.")


def realised(scene: Scene) -> int:
    if scene.sample.m > MOST_EXAMPLES:
        raise InputError(f"Use at most {MOST_EXAMPLES} examples.")
    return sum(each.hypothesis is not None for each in labellings(scene.sample, scene.method))


def _columns(scene: Scene) -> float:
    if scene.reduction is None:
        raise InputError("Only elimination has derived columns.")
    return scene.reduction.count


def vc_dimension(scene: Scene) -> int:
    if not (dimension := scene.method.concept_class.capacity.vc_dimension(scene.n, scene.method.k)):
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
    "columns": ("The columns that elimination sees", _columns),
    "vc-dimension": ("The VC dimension", vc_dimension),
}
SHARES = ("training-error", "true-error", "failure-rate")


def computed(quantity: str, scene: Scene) -> float:
    return QUANTITIES[quantity][1](replace(scene, view=View()))
