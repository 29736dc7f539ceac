"""The facts that take work of their own. Each is worked out from a scene alone, and refused with the cause."""

from functools import lru_cache

from pac_explorer.model.core import bounds, limits
from pac_explorer.model.core.budget import REPLAY_WORK
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Variables
from pac_explorer.model.experiments.boosting import Rounds, product_bounds, rounds_of
from pac_explorer.model.experiments.dimension import Dimension, searches
from pac_explorer.model.experiments.growth import ALWAYS_COUNTED, Growth, Points, growth
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.rademacher import exact_rademacher
from pac_explorer.model.experiments.selection import Selection, errors_by_k
from pac_explorer.model.experiments.trials import Experiment, Tally, tally
from pac_explorer.scene.scene import RunKind, Scene, View

_QUICK_TRIALS, _SLOW_TRIALS = 5_000, 1_000
_MOST_CELLS_IN_A_RUN = 100_000


def runs_of(scene: Scene) -> Tally:
    if not scene.draws_on:
        raise InputError("A failure rate needs random samples from a distribution.")
    limits.require_at_most(scene.cells, _MOST_CELLS_IN_A_RUN, "random numbers in a trial that is checked")
    return _runs(scene.experiment)


@lru_cache(maxsize=4)
def _runs(experiment: Experiment) -> Tally:
    return tally(experiment, _QUICK_TRIALS if experiment.batched or experiment.bits_path else _SLOW_TRIALS)


def failure_rate(scene: Scene) -> float:
    return runs_of(scene).failure_rate


def sample_size(bound_id: str | None, scene: Scene) -> float:
    """The draws that a bound asks for. Without an id it is the first bound, that of the learner's own proof."""
    for bound in bounds_for(scene.spec, scene.n, scene.noise, bits=scene.bits):
        if bound_id in (None, bound.id):
            return min(bound.m_for(scene.epsilon, scene.delta), 1e300)
    raise InputError("This learner has no such bound.")


def exact_growth(scene: Scene) -> Growth:
    if scene.sample.m > ALWAYS_COUNTED:
        raise InputError(f"Use at most {ALWAYS_COUNTED} examples.")
    found = growth(Points.of(scene.sample), scene.spec.deciding())
    if not found.exact:
        raise InputError("The search could not decide every labelling.")
    return found


def sauer(scene: Scene) -> float:
    """Sauer's bound, capped to fit a float. A thousand terms of the sum already pass the cap."""
    return min(bounds.sauer(min(vc_dimension(scene), 1_000), scene.sample.m), 1e300)


def rademacher(scene: Scene) -> float:
    return exact_rademacher(Points.of(scene.sample), scene.spec, exact_growth(scene)) or 0.0


def chosen_k(way: str, scene: Scene) -> float:
    if not (scene.draws_on and scene.m and scene.spec.k) or scene.run_kind is RunKind.OWN_LEARNER:
        raise InputError("Choosing k needs a random sample, and a class with a parameter k.")
    *_, found = errors_by_k(Selection.of(scene.oracle, scene.spec, scene.m, View.test_size, scene.delta), scene.trial)
    k = found.choice(way)
    if k is None:
        raise InputError("No bound is available for this class, so it has no penalty.")
    return k


def _boosted(scene: Scene) -> Rounds:
    rounds = rounds_of(scene.attempt) if scene.spec.learner.boosts else None
    if not rounds or not rounds[-1].error:
        raise InputError("This needs a round of AdaBoost whose stump makes an error.")
    return rounds


def stump_error(scene: Scene) -> float:
    return _boosted(scene)[-1].error


def stump_vote(scene: Scene) -> float:
    return _boosted(scene)[-1].alpha


def boosting_bound(scene: Scene) -> float:
    return float(product_bounds(_boosted(scene))[-1])


def derived_columns(scene: Scene) -> float:
    if scene.reduction is None:
        raise InputError("Only elimination has derived columns.")
    return scene.reduction.count


def vc_dimension(scene: Scene) -> int:
    known = scene.spec.concept_class.capacity_on(scene.bits).vc_dimension(scene.n, scene.spec.k)
    if known is None and scene.spec.concept_class.is_built:
        known = _searched(scene.spec.deciding(), scene.examples.variables).known
    if known is None:
        raise InputError("The VC dimension of this class is not known.")
    return known


def littlestone_dimension(scene: Scene) -> int:
    known = _searched(scene.spec.deciding(), scene.examples.variables).littlestone
    if known is None:
        raise InputError("The Littlestone dimension is worked out only for a small finite class.")
    return known


@lru_cache(maxsize=16)
def _searched(spec: LearnerSpec, variables: Variables) -> Dimension:
    """Within a budget of work, so that every computer gives the same answer."""
    *_, found = searches(spec, variables, None, REPLAY_WORK, with_growth=False)
    return found
