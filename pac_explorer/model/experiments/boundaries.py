"""The version space by its most specific members S and its most general members G."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pac_explorer.model.classes.elimination.learner import reduction_of
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.listing import Listing, as_masks
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.attributes import Allowed, Attribute, Conjunctions, attributes_of
from pac_explorer.model.experiments.dimension import MOST_CELLS
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.voting import listed

Written: TypeAlias = tuple[str, ...]  # a hypothesis: a value for each attribute, or one formula
MOST_WRITTEN, _MOST_ORDERED = 40, 5_000


@dataclass(frozen=True)
class Boundaries:
    """A version space. It is empty if `specific` is."""

    attributes: tuple[str, ...]  # none, if the hypotheses are formulas
    specific: tuple[Written, ...]
    general: tuple[Written, ...]
    between: tuple[Written, ...] | None  # all the other members, if they are few
    size: int | None
    sure: bool = True  # else the order was found on a sample of points


def are_conjunctions(spec: LearnerSpec, n: int) -> bool:
    reduction = reduction_of(spec.concept_class.decider, n, spec.k)
    return reduction is not None and reduction.width == 1 and not reduction.flipped


def boundaries_around(sample: Sample, spec: LearnerSpec, seen: int) -> tuple[Boundaries | None, Boundaries]:
    """Before the last of the first `seen` examples, if that can be worked out, and after it."""
    after = boundaries(sample, spec, seen)
    try:
        return boundaries(sample, spec, seen - 1) if seen else None, after
    except InputError:
        return None, after


def boundaries(sample: Sample, spec: LearnerSpec, seen: int) -> Boundaries:
    if not are_conjunctions(spec, sample.n):
        return _of_a_list(sample.first(seen), listed(spec, sample))
    reduction = reduction_of(spec.concept_class.decider, sample.n, spec.k)
    assert reduction
    return _of_conjunctions(sample.first(seen), Conjunctions(attributes_of(sample), reduction.negations))


def _written(h: Allowed | None, attributes: list[Attribute]) -> Written:
    return ("∅",) * len(attributes) if h is None else tuple(map(Attribute.write, attributes, h))


def _of_conjunctions(sample: Sample, conjunctions: Conjunctions) -> Boundaries:
    attributes = conjunctions.attributes
    names = tuple(each.name for each in attributes)
    specific = conjunctions.most_specific(sample)
    general = conjunctions.most_general(sample, specific)
    if specific is not None and not general:
        return Boundaries(names, (), (), (), 0)
    members, others = conjunctions.between(specific, general), None
    if members is not None and len(members) <= MOST_WRITTEN:
        inner = sorted((h for h in members if h != specific and h not in general), key=lambda h: sum(map(len, h)))
        others = tuple(_written(h, attributes) for h in inner)
    least = (_written(specific, attributes),)
    most = tuple(_written(g, attributes) for g in general) or least
    return Boundaries(names, least, most, others, None if members is None else len(members) + (specific is None))


def _of_a_list(sample: Sample, listing: Listing) -> Boundaries:
    """One hypothesis is more general than another if it says + wherever that does."""
    limits.require_at_most(listing.count * len(listing.points), MOST_CELLS, "cells for the table of the class")
    alive = np.flatnonzero(listing.mistakes(sample) == 0).tolist()
    limits.require_at_most(len(alive), _MOST_ORDERED, "consistent hypotheses to be ordered")
    accepts = dict(zip(alive, as_masks(listing.table[alive].T), strict=True))
    rising = sorted(alive, key=lambda index: accepts[index].bit_count())
    specific = _least([(index, accepts[index]) for index in rising])
    general = _least([(index, ~accepts[index]) for index in reversed(rising)])

    def written(indices: list[int]) -> tuple[Written, ...]:
        return tuple((listing.concept(index).write(sample.names, UNICODE, 12),) for index in indices)

    inner = [index for index in rising if index not in specific + general] if len(alive) <= MOST_WRITTEN else None
    between = None if inner is None else written(inner)
    size = len(alive) if listing.is_distinct else None
    return Boundaries((), written(sorted(specific)), written(sorted(general)), between, size, listing.complete)


def _least(sets: list[tuple[int, int]]) -> list[int]:
    """The indices of those that hold no other. Each comes after all that it holds."""
    found: list[tuple[int, int]] = []
    for index, own in sets:
        heartbeat()
        if all(other & ~own or other == own for _, other in found):
            found.append((index, own))
    return [index for index, _ in found]
