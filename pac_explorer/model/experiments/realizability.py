"""Whether the target lies in H, and how good the best member of H is."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from pac_explorer.model.core import cube, limits
from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE, Measure, noisy
from pac_explorer.model.core.listing import CubeListing, Listing, MemberListing, cube_counts
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.distributions.population import Population
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of, output_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle

_MOST_VARIABLES_TABULATED = 12
_SEARCH_DRAWS = 1_500
_FEW_DRAWS = 100
_WORK_TO_REFUTE = 20_000  # it only sharpens a sentence, for which no slide should wait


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


def realizability_of(oracle: ExampleOracle, spec: LearnerSpec) -> Realizability:
    clean, of_class = oracle.as_tested(), spec.of_output_class()
    member = _perfect_member(clean, of_class)
    return Realizability(
        member is not None, oracle.noise, Best(member, 0.0, True) if member else _best(clean, of_class)
    )


def perfect_member(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    """A concept that is known to lie in H and labels every training draw correctly, before noise."""
    return _perfect_member(oracle.as_trained(), spec.of_output_class())


@lru_cache(maxsize=16)
def _perfect_member(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    if isinstance(oracle.distribution, Population):
        return hypothesis_of(Attempt(oracle.distribution.members, spec, None))
    target, concept_class = oracle.target, spec.concept_class
    if concept_class.is_member(target, spec.k):
        return target
    # A target in another form may still be a member.
    if (atoms := _atoms_labelled(oracle)) is not None:
        return hypothesis_of(Attempt(atoms, spec, None))
    if not oracle.bits:
        return _in_another_form(oracle, spec)
    if concept_class.variables:
        return _by_its_table(oracle, spec)
    # The variables that it ignores cannot matter.
    variables = sorted(target.columns(oracle.n) or {0})
    if len(variables) > _MOST_VARIABLES_TABULATED:
        return None
    table = Sample(
        cube.all_rows(len(variables)), target.truth_table(variables, oracle.n), default_names(len(variables), True)
    )
    return target if hypothesis_of(Attempt(table, spec, None)) else None


def is_refuted(oracle: ExampleOracle, spec: LearnerSpec) -> bool:
    """Whether H has a witness among examples that can be drawn, before noise. False settles nothing."""
    return _is_refuted(oracle.as_trained(), spec.of_output_class())


@lru_cache(maxsize=16)
def _is_refuted(oracle: ExampleOracle, spec: LearnerSpec) -> bool:
    for sample in _possible_samples(oracle):
        given, _ = Attempt(sample, spec, None).learner_input()
        output = output_of(spec.learner, replace(given, budget=Budget(work=_WORK_TO_REFUTE)))
        if output.hypothesis is None:  # without a witness the search ran out, and more examples would not help
            return output.witness is not None
    return False


def _possible_samples(oracle: ExampleOracle) -> Iterator[Sample]:
    """The cheapest first. An example of probability 0 is in none, since it could not spoil realizability."""
    distribution, most = oracle.distribution, limits.most_examples(oracle.n, oracle.bits)
    if isinstance(distribution, Population):
        yield distribution.members
        return
    yield oracle.draws(min(_FEW_DRAWS, most)).sample
    if isinstance(distribution, Bits):
        ones = np.array(distribution.ones)
        free = [column for column in sorted(oracle.target.columns(oracle.n)) if 0 < ones[column] < 1]
        if 0 < len(free) <= _MOST_VARIABLES_TABULATED and 2 ** len(free) <= most:
            X = np.tile(ones > 0.5, (2 ** len(free), 1))
            X[:, free] = cube.all_rows(len(free))
            yield Sample(X, oracle.target.predict(X), oracle.names)
    yield oracle.draws(min(_SEARCH_DRAWS, most)).sample


def _atoms_labelled(oracle: ExampleOracle) -> Sample | None:
    X = oracle.distribution.atoms
    return None if X is None else Sample(X, oracle.target.predict(X), oracle.names)


def _in_another_form(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    concept_class, forms = spec.concept_class, oracle.distribution.plain_forms(oracle.target)
    if plain := next((form for form in forms if concept_class.is_member(form, spec.k)), None):
        return plain
    members = (concept_class.member_like(form, oracle.n, spec.k) for form in (oracle.target, *forms))
    # Draws from a circle can all lie on an edge.
    return next((each for each in members if each and oracle.target_error(each).value < 1e-9), None)


def _by_its_table(oracle: ExampleOracle, spec: LearnerSpec) -> Concept | None:
    """For a class on bits whose members name their variables, so that none can be left out."""
    if listing := listing_of(spec, oracle.n, bits=True):
        errors, exact = true_errors(listing, oracle)
        return listing.concept(int(errors.argmin())) if exact and errors.min() <= TOLERANCE else None
    if oracle.n > _MOST_VARIABLES_TABULATED:
        return None
    X = cube.all_rows(oracle.n)
    return hypothesis_of(Attempt(Sample(X, oracle.target.predict(X), oracle.names), spec, None))


def listing_of(spec: LearnerSpec, n: int, bits: bool) -> Listing | None:
    """Of H. A class of the catalog has one only on bits."""
    return _listing(spec.of_output_class(), n, bits)


@lru_cache(maxsize=8)
def _listing(spec: LearnerSpec, n: int, bits: bool) -> Listing | None:
    return spec.concept_class.capacity_on(bits).listing(n, spec.k)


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


def true_errors(listing: Listing, oracle: ExampleOracle) -> tuple[Array, bool]:
    """Each hypothesis's error against the clean labels of the training draws, and whether all of these are exact."""
    if isinstance(listing, CubeListing):
        return np.clip(listing.errors(*cube_weights(oracle)), 0, 1), True
    return _errors_of_members(listing, oracle.as_trained())


@lru_cache(maxsize=4)
def _errors_of_members(listing: MemberListing, oracle: ExampleOracle) -> tuple[Array, bool]:
    errors: list[Measure] = []
    for member in listing.members:
        heartbeat(len(errors) / listing.count)
        errors.append(oracle.target_error(member))
    return np.array([error.value for error in errors]), all(error.exact for error in errors)


@lru_cache(maxsize=16)
def _best(oracle: ExampleOracle, spec: LearnerSpec) -> Best | None:
    if listing := listing_of(spec, oracle.n, oracle.bits):
        errors, exact = true_errors(listing, oracle)
        h = listing.concept(int(errors.argmin()))
        return Best(h, oracle.target_error(h).value, exact)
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
    if not spec.concept_class.is_member(h, spec.k):  # a nudge can leave a list of shapes
        h = output.hypothesis
    return Best(h, oracle.target_error(h).value, bool(whole and output.optimal))


def _whole_domain(oracle: ExampleOracle) -> Sample | None:
    """Every example once, where all are equally likely: there the fewest errors are the least true error."""
    if isinstance(oracle.distribution, Population):
        return oracle.distribution.members
    if oracle.distribution == Bits((0.5,) * oracle.n) and oracle.n <= _MOST_VARIABLES_TABULATED:
        return Sample(cube.all_rows(oracle.n), oracle.target.truth_table(range(oracle.n), oracle.n), oracle.names)
    return _atoms_labelled(oracle)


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
