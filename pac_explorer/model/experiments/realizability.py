"""Whether the target lies in H, and how good the best member of H is."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.core import cube
from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Listing
from pac_explorer.model.core.distribution import noisy
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.distributions.population import Population
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle

_MOST_VARIABLES_TABULATED = 12
_SEARCH_DRAWS = 1_500


@dataclass(frozen=True)
class Best:
    """The best member of H, with its error against clean labels. Unless that is exact, the least may be lower."""

    hypothesis: Concept
    error: float
    exact: bool


@dataclass(frozen=True)
class Realizability:
    """Whether a setting is realizable or agnostic: if the target is in H, the noise, and the best in H."""

    in_class: bool
    noise: float
    best: Best | None

    @property
    def agnostic(self) -> bool:
        return self.noise > 0 or not self.in_class

    @property
    def event(self) -> Event:
        return event_of(self.in_class, self.noise)

    @property
    def least_error(self) -> float:
        """The true error of the best in H, noise included."""
        return noisy(self.best.error if self.best else 0.0, self.noise)

    def score(self, target_error: Array) -> Array:
        """The quantity that must not exceed ε."""
        if self.in_class or self.best is None:
            return target_error
        return np.asarray(np.maximum((1 - 2 * self.noise) * (target_error - self.best.error), 0))


def event_of(in_class: bool, noise: float) -> Event:
    return "excess" if not in_class else "target error" if noise else "error"


def _of_output_class(spec: LearnerSpec) -> LearnerSpec:
    return LearnerSpec.of(spec.output_class.id, None, spec.k).deciding()


def realizability_of(oracle: ExampleOracle, spec: LearnerSpec) -> Realizability:
    clean, of_class = oracle.as_tested(), _of_output_class(spec)
    member = _perfect_member(clean, of_class)
    return Realizability(
        member is not None, oracle.noise, Best(member, 0.0, True) if member else _best(clean, of_class)
    )


def perfect_member(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    """A concept that is known to lie in H and labels every training draw correctly, before noise."""
    return _perfect_member(oracle.as_trained(), _of_output_class(spec))


@lru_cache(maxsize=16)
def _perfect_member(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    if isinstance(oracle.distribution, Population):
        return hypothesis_of(Attempt(oracle.distribution.members, spec, None))
    target = oracle.target
    if spec.concept_class.is_member(target, spec.k):
        return target
    # A target in another form may still be a member.
    if not oracle.bits:
        forms = oracle.distribution.plain_forms(target)
        return next((form for form in forms if spec.concept_class.is_member(form, spec.k)), None)
    # The variables that it ignores cannot matter.
    variables = sorted(target.columns(oracle.n) or {0})
    if len(variables) > _MOST_VARIABLES_TABULATED:
        return None
    table = Sample(
        cube.all_rows(len(variables)), target.truth_table(variables, oracle.n), default_names(len(variables), True)
    )
    return target if hypothesis_of(Attempt(table, spec, None)) else None


@lru_cache(maxsize=4)
def listing_of(spec: LearnerSpec, n: int) -> Listing | None:
    return spec.output_class.capacity_on(bits=True).listing(n, spec.k)


def cube_weights(oracle: ExampleOracle) -> tuple[Array, Array]:
    """The probability of each row of the cube as a clean positive, and as a clean negative."""
    distribution = oracle.distribution
    if isinstance(distribution, Population):
        positive, negative = cube_counts(distribution.members)
        return positive / distribution.members.m, negative / distribution.members.m
    assert isinstance(distribution, Bits)
    chances, labels = (
        cube.row_chances(np.array(distribution.ones)),
        oracle.target.truth_table(range(oracle.n), oracle.n),
    )
    return chances * labels, chances * ~labels


def cube_counts(sample: Sample) -> tuple[Array, Array]:
    rows = cube.row_numbers(sample.X)
    return np.bincount(rows, sample.y, 2**sample.n), np.bincount(rows, ~sample.y, 2**sample.n)


@lru_cache(maxsize=16)
def _best(oracle: ExampleOracle, spec: LearnerSpec) -> Best | None:
    if oracle.bits and (listing := listing_of(spec, oracle.n)):
        h = listing.concept(int(listing.errors(*cube_weights(oracle)).argmin()))
        return Best(h, oracle.target_error(h).value, True)
    lenient = spec.allowing_errors()
    if lenient is None:
        return None
    whole = _whole_domain(oracle)
    output = output_of(
        lenient.learner, Attempt(whole or oracle.draws(_SEARCH_DRAWS).sample, lenient, None).learner_input()[0]
    )
    if output.hypothesis is None:
        return None
    h = _polished(output.hypothesis, oracle)
    return Best(h, oracle.target_error(h).value, bool(whole and output.optimal))


def _whole_domain(oracle: ExampleOracle) -> Sample | None:
    """Every example once, where all are equally likely: there the fewest errors are the least true error."""
    if isinstance(oracle.distribution, Population):
        return oracle.distribution.members
    if oracle.distribution == Bits((0.5,) * oracle.n) and oracle.n <= _MOST_VARIABLES_TABULATED:
        return Sample(cube.all_rows(oracle.n), oracle.target.truth_table(range(oracle.n), oracle.n), oracle.names)
    return None


def _polished(h: Concept, oracle: ExampleOracle) -> Concept:
    """In the plane the error is known exactly, so a local search can improve on a fit to draws."""
    from scipy.optimize import minimize

    planar = oracle.distribution if isinstance(oracle.distribution, Planar) and oracle.n == 2 else None
    if planar is None or (nudges := h.nudges(planar.bulk)) is None or not oracle.target_error(h).exact:
        return h
    size, moved = nudges

    def error(by: Array) -> float:
        heartbeat()
        return oracle.target_error(moved(by)).value

    simplex = np.vstack([np.zeros(size), 0.03 * np.eye(size)])
    options = {"initial_simplex": simplex, "maxfev": 400, "xatol": 1e-5, "fatol": 1e-8}
    return moved(minimize(error, simplex[0], method="Nelder-Mead", options=options).x)
