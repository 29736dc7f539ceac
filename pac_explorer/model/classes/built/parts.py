"""What every construction needs of the classes that it is made of."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

import numpy as np

from pac_explorer.model.classes.built.translated import Translation, carried_over
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.intervals import to_drag_on_the_line
from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import log_sauer
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import K_IN_A_NOUN, OWN, Capacity, ConceptClass, Domain, Parameter
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.witnesses import ever_smaller

T = TypeVar("T")
_MOST_DIMENSION, _WORK_ON_ONE = 10**6, 100_000


def built(parts: Sequence[ConceptClass], capacity_on: Callable[[bool], Capacity], **fields: Any) -> ConceptClass:
    """A class on the domain that its parts share, with their parameter. `building.py` gives it its id."""
    domains: tuple[Domain, ...] = tuple(each for each in parts[0].domains if all(each in p.domains for p in parts))
    dimensions = {part.dimension for part in parts} - {None}
    if not domains or len(dimensions) > 1:
        raise InputError("These classes have no domain in common: they need different variables.")
    shared: dict[str, Any] = {
        "id": "",
        "family": OWN,
        "domains": domains,
        "dimension": min(dimensions, default=None),  # type: ignore[type-var]
        "parameter": next(filter(None, (part.parameter for part in parts)), None),
        "variables": next(filter(None, (part.variables for part in parts)), None),
        "scope": next(filter(None, (part.scope for part in parts)), None),
        "numbered": max(part.numbered for part in parts) if all(part.numbered for part in parts) else 0,
    }
    shared |= fields
    kinds = [kind == "bits" for kind in sorted(shared["domains"], reverse=True)]
    capacities = [replace(capacity_on(bits), on_reals=not bits, bounds_by_limit=True) for bits in kinds]
    return ConceptClass(capacity=capacities[0], bits_capacity=capacities[1] if capacities[1:] else None, **shared)


def random_members(
    member: Callable[[int, int, Random, bool], Concept], parts: Sequence[ConceptClass]
) -> dict[str, Any]:
    """The two fields of a class that make its random members, from one function of n, k and whether on bits."""
    only_bits = not all(part.takes(bits=False) for part in parts)
    return {
        "random_target": lambda n, k, random: member(n, k, random, only_bits),
        "random_on_bits": lambda n, k, random: member(n, k, random, True),
    }


def with_k(part: ConceptClass, k: int) -> ConceptClass:
    """The class with its parameter settled, so that it has none."""

    def at_k(function: Callable[[Any, int], T]) -> Callable[[Any, int], T]:
        return lambda first, _: function(first, k)

    def capacity_on(bits: bool) -> Capacity:
        inner = part.capacity_on(bits)
        by_k = (
            "size",
            "vc_dimension",
            "vc_at_most",
            "shattered",
            "worth_trying",
            "littlestone",
            "listing",
            "labellings",
        )
        changed: dict[str, Any] = {name: at_k(getattr(inner, name)) for name in by_k}
        return replace(inner, log_size=inner.log_size and at_k(inner.log_size), runs=None, **changed)

    return built(
        [part],
        capacity_on,
        name=f"{part.name} with k = {k}",
        noun=part.noun_at(k),
        summary=f"{part.summary.partition(';')[0]}, with k = {k}",
        learners=carried_over(part, Translation(sizes=lambda n, _: (n, k))),
        is_member=at_k(part.is_member),
        member_like=lambda concept, n, _: part.member_like(concept, n, k),
        explain=lambda witness, _, words: part.explain(witness, k, words),
        parameter=None,
        **random_members(lambda n, _, random, bits: part.random_member(n, k, random, bits), [part]),
    )


def sharing_k(parts: Sequence[ConceptClass], preferred: Parameter) -> list[ConceptClass]:
    """A class has one k. Parts whose k would mean something else take their default."""
    parameters = [part.parameter for part in parts if part.parameter]
    kept = preferred if preferred in parameters else next(iter(parameters), None)
    return [with_k(part, part.default_k) if part.parameter not in (None, kept) else part for part in parts]


def plural(part: ConceptClass) -> str:
    return part.name[0].lower() + part.name[1:] if part.name[1].islower() else part.name


def nouns(noun: Callable[..., str], *parts: ConceptClass) -> dict[str, str]:
    """The two fields of a class that name one member, from those of its parts."""
    at_one = (part.noun_at_one or part.noun.replace(K_IN_A_NOUN, "1") for part in parts)
    return {"noun": noun(*(part.noun for part in parts)), "noun_at_one": noun(*at_one)}


def member_like(part: ConceptClass, concept: Concept, n: int, k: int) -> Concept | None:
    """A member that differs from the concept at most on its edge."""
    found = next((form for form in _forms(concept, n) if part.is_member(form, k)), None)
    return found or part.member_like(concept, n, k)


def _forms(concept: Concept, n: int) -> Iterator[Concept]:
    yield concept
    yield from concept.alike()
    if n == 1 and (plain := to_drag_on_the_line(concept)):
        yield (concept := plain)
    box = concept.as_box(n)
    if box is not None and np.isfinite(box.ends).all():
        yield Box.around(box.ends)
    if isinstance(concept, Cut):
        sign = 1 if concept.above else -1
        yield HalfSpace.of(sign * np.eye(n)[concept.column], sign * concept.at)


def log_labellings(part: ConceptClass, bits: bool, n: int, k: int) -> Callable[[int], float] | None:
    """By m, at least ln of the number of labellings that it gives to m points."""
    capacity = part.capacity_on(bits)
    limit, log_size = capacity.vc_limit(n, k), capacity.capped_log_size(n, k)
    if limit is None or limit.value > _MOST_DIMENSION:
        return None
    return lambda m: min(float(log_sauer(limit.value, m)), math.inf if log_size is None else float(log_size))


def candidates_of(part: ConceptClass, bits: bool, n: int, k: int) -> list[Array]:
    """Sets of points that it shatters, or may shatter."""
    capacity = part.capacity_on(bits)
    proved = capacity.shattered(n, k)
    return [*([] if proved is None else [proved]), *capacity.worth_trying(n, k)]


def members_of(part: ConceptClass, bits: bool, n: int, k: int) -> list[Concept] | None:
    listing = part.capacity_on(bits).listing(n, k)
    if listing is None or listing.count > limits.MEMBERS:
        return None
    return [listing.concept(index) for index in range(listing.count)]


def least_witness(part: ConceptClass, sample: Sample, rows: Sequence[int] | Array, k: int, budget: Budget) -> Array:
    *_, witness = ever_smaller(sample, np.unique(np.asarray(rows, np.intp)), part.decider, k, budget)
    return witness


def reason_of(part: ConceptClass, sample: Sample, k: int, words: Words) -> str:
    """Why no member of one part fits some examples, of which it may need only a few."""
    budget = Budget(work=_WORK_ON_ONE)
    try:
        rows = part.decider.output(LearnerInput(sample, k, budget)).witness
        if rows is not None:
            rows = least_witness(part, sample, rows, k, budget)
            return part.explain(sample.take(rows), k, words.within(rows))
    except OutOfBudget:
        pass
    return f"No {part.noun_at(k)} is consistent with {words.rows(range(sample.m))}."


def learned(part: ConceptClass, k: int, plus: Array, minus: Array) -> Concept | None:
    """A member that fits these real points, with the few digits that the window shows."""
    X, names = np.vstack([plus, minus]), default_names(plus.shape[1], bits=False)
    given = LearnerInput(Sample(X, np.arange(len(X)) < len(plus), names), k, Budget(work=_WORK_ON_ONE))
    with suppress(OutOfBudget, InputError):
        h = part.decider.output(given).hypothesis
        short = h and parse_concept(h.write(names, UNICODE), names, bits=False)
        return short if short and part.is_member(short, k) else h
    return None
