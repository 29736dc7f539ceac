"""The complements of the members of a class."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.classes.built.parts import built, member_like, members_of, nouns, plural, random_members
from pac_explorer.model.classes.built.tabulation import listing_of_members
from pac_explorer.model.classes.built.translated import Translation, carried_over
from pac_explorer.model.concepts.combined import negated
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, InThePlane, Limit
from pac_explorer.model.core.listing import CubeListing, Listing
from pac_explorer.model.core.notation import with_article
from pac_explorer.model.core.sample import Array, Sample

_SAME_DIMENSION = "A class and its complements shatter the same sets."


def _flipped(sample: Sample) -> Sample:
    return sample.relabelled(~sample.y)


_FLIP = Translation(
    lambda sample: (_flipped(sample), np.arange(sample.m)),
    negated,
    lines=("flip every label", "answer with the complement of that"),
    sentences=(
        "Flip every label, and learn a member of the inner class.",
        "The answer is the complement of what the inner learner returns.",
    ),
    aside="(Labels flipped.) ",
)


def complement(part: ConceptClass) -> ConceptClass:
    def like(concept: Concept, n: int, k: int) -> Concept | None:
        inner = member_like(part, negated(concept), n, k)
        return inner and negated(inner)

    def version_space(sample: Sample, points: Array) -> tuple[Array, Array]:
        assert part.plane.version_space
        every, some = part.plane.version_space(_flipped(sample), points)
        return ~some, ~every

    return built(
        [part],
        lambda bits: _capacity(part, bits),
        name=f"Complements of {plural(part)}",
        summary=f"everything outside {with_article(part.noun.replace('{k}', 'k'))}",
        learners=carried_over(part, _FLIP),
        is_member=lambda concept, k: part.is_member(negated(concept), k),
        member_like=like,
        explain=lambda witness, k, words: f"Imagine every label flipped. {part.explain(_flipped(witness), k, words)}",
        plane=InThePlane(version_space if part.plane.version_space else None),
        endless=part.endless,
        **nouns(lambda noun: f"complement of {with_article(noun)}", part),
        **random_members(lambda n, k, random, bits: negated(part.random_member(n, k, random, bits)), [part]),
    )


def _capacity(part: ConceptClass, bits: bool) -> Capacity:
    inner = part.capacity_on(bits)

    def at_most(n: int, k: int) -> Limit | None:
        is_known = inner.vc_dimension(n, k) is not None or inner.vc_at_most(n, k) is not None
        limit = inner.vc_limit(n, k) if is_known else None
        return limit and Limit(limit.value, f"{_SAME_DIMENSION} {limit.reason}")

    def labellings(X: Array, k: int) -> set[int] | None:
        masks = inner.labellings(X, k)
        return None if masks is None else {mask ^ (2 ** len(X) - 1) for mask in masks}

    def listing(n: int, k: int) -> Listing | None:
        found = inner.listing(n, k)
        if isinstance(found, CubeListing):
            return _of_complements(found)
        members = members_of(part, bits, n, k)
        return None if members is None else listing_of_members([*map(negated, members)], n, bits, part.numbered)

    return replace(inner, vc_at_most=at_most, labellings=labellings, listing=listing, runs=None, loose_base=None)


def _of_complements(listing: CubeListing) -> CubeListing:
    return CubeListing(
        listing.n,
        listing.count,
        lambda index: negated(listing.concept(index)),
        lambda weights: weights.sum() - listing.accepted(weights),
        lambda weights: weights.sum() - listing.accepting(weights),
    )
