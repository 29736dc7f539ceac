"""The unions, or the intersections, of at most so many members of a class. That of no members is one of them."""

import itertools
import math
from decimal import Decimal
from functools import partial
from random import Random

import numpy as np

from pac_explorer.model.classes.built import parts
from pac_explorer.model.classes.built.form import MOST_JOINED
from pac_explorer.model.classes.built.grouping import Cover
from pac_explorer.model.classes.built.tabulation import listing_of_members
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.concepts.combined import Complement, Joined, negated
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.intervals import Intervals
from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import ln, most_shattered
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import K_IN_A_NOUN, Capacity, ConceptClass, Limit, Parameter
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.notation import UNICODE, counted, with_article
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.shattered_sets import on_a_circle

HOW_MANY = Parameter(4, "Members", most=MOST_JOINED, most_compared=5)
_MOST_COMBINED = 3_000_000
_BY_CONVEX_POSITION = (
    "If one of 2k + 2 points lies in the convex hull of the others, no convex set holds all but that one. Otherwise "
    "label them +, −, +, … around their hull: one side can then cut off only one of the k + 1 negatives."
)


def joined(part: ConceptClass, count: int | None, label: bool) -> ConceptClass:
    """Unions if `label` is +, and else intersections. Without a count, that is the class's k."""
    if count is None and part.parameter not in (None, HOW_MANY):
        part = parts.with_k(part, part.default_k)
    cover = Cover(part, count, label)
    whole, members = cover.words[0], parts.plural(part)
    single = partial(_of_one, whole)
    nouns = parts.nouns(single, part)
    if count != 1:
        nouns = {
            "noun": f"{whole} of {count or K_IN_A_NOUN} {members}",
            "noun_at_one": "" if count else nouns["noun_at_one"],
        }
    return parts.built(
        [part],
        partial(_capacity, cover),
        name=f"{whole.capitalize()}s of {count or 'k'} {members}",
        summary=f"the {whole} of at most {count or 'k'} {members}",
        learners=cover.learners(),
        is_member=partial(_is_member, cover),
        member_like=partial(_member_like, cover),
        explain=partial(_explain, cover),
        parameter=part.parameter if count else HOW_MANY,
        endless=part.endless,
        **nouns,
        **parts.random_members(partial(_random_member, cover), [part]),
    )


def _of_one(whole: str, noun: str) -> str:
    return f"{whole} of at most one {noun}"


def _explain(cover: Cover, witness: Sample, k: int, words: Words) -> str:
    _, grouped, other = cover.words
    own, others = np.flatnonzero(witness.y == cover.label), np.flatnonzero(witness.y != cover.label)
    if len(own) == 1 or cover.most(k) == 1:
        reason = parts.reason_of(cover.part, witness, k, words)
        if cover.most(k) == 1:
            return reason
        return f"One of the {parts.plural(cover.part)} alone would have to separate these examples. {reason}"
    return (
        f"However the {grouped}s ({words.rows(own)}) are split into {counted(cover.most(k), 'group')}, "
        f"some group cannot be separated from the {other}s ({words.rows(others)}) "
        f"by {with_article(cover.part.noun_at(k))}."
    )


def _is_member(cover: Cover, concept: Concept, k: int) -> bool:
    if concept == cover.kind.of(()) or cover.part.is_member(concept, k):
        return True
    if not isinstance(concept, cover.kind):
        return False
    return len(concept.parts) <= cover.most(k) and all(cover.part.is_member(part, k) for part in concept.parts)


def _member_like(cover: Cover, concept: Concept, n: int, k: int) -> Concept | None:
    """It is taken apart, and each member of the inner class takes as many of the pieces as it can."""
    if whole := parts.member_like(cover.part, concept, n, k):
        return whole
    pieces, members = _taken_apart(concept, cover.label, n), list[Concept]()
    while pieces and len(members) < cover.most(k):
        for size in range(min(len(pieces), MOST_JOINED), 0, -1):
            if member := parts.member_like(cover.part, cover.kind.of(pieces[:size]), n, k):
                break
        else:
            return None
        pieces, members = pieces[size:], [*members, member]
    return None if pieces else cover.kind.of(members)


def _taken_apart(concept: Concept, by_or: bool, n: int) -> list[Concept]:
    """Concepts whose union it is, or whose intersection, up to their edges."""
    if isinstance(concept, Complement):
        return [negated(each) for each in _taken_apart(concept.parts[0], not by_or, n)]
    if isinstance(concept, Joined) and concept.deciding == by_or:
        return [each for part in concept.parts for each in _taken_apart(part, by_or, n)]
    if isinstance(concept, Intervals) and by_or:
        return [Intervals((ends,)) for ends in concept.ends]
    pieces = concept.pieces() if n == 2 and concept.takes_reals and not by_or else None
    if pieces and len(pieces) == 1:
        return [HalfSpace.of(side[:2], side[2]) for side in pieces[0]]
    return [concept]


def _random_member(cover: Cover, n: int, k: int, random: Random, bits: bool) -> Concept:
    """Independent members would mostly hide one another, so on real numbers each is learned for a place of its own."""
    part, count = cover.part, cover.most(k)
    members = [part.random_member(n, k, random, bits) for _ in range(count)]
    if bits or part.capacity.log_size:
        return cover.kind.of(members)
    turned = (np.arange(count) + [random.uniform(-0.12, 0.12) for _ in range(count)]) / count
    places = np.full((count, n), 0.5)
    if n == 1:
        places[:, 0] = turned + 0.5 / count
    else:
        angles = math.tau * (turned + random.random())
        places[:, :2] += (0.27 if cover.label else 0.34) * np.column_stack([np.cos(angles), np.sin(angles)])
    spread = 0.3 / count if n == 1 else min(0.19, 0.5 / count)
    for index, place in enumerate(places):
        scatter = np.array([[random.uniform(-1, 1) for _ in range(n)] for _ in range(4 * n + 2)])
        if cover.label:
            plus, minus = place + spread * scatter, np.delete(places, index, axis=0)
        else:
            plus, minus = 0.5 + min(0.08, spread / 2) * scatter, place[None]
        # Half-planes that only keep out one another's places would together cover everything.
        with_the_centre = np.vstack([minus, np.full(n, 0.5)]) if cover.label and n > 1 else minus
        fits = (parts.learned(part, k, plus.round(2), each.round(2)) for each in (with_the_centre, minus))
        members[index] = next(filter(None, fits), members[index])
    return cover.kind.of(members)


def _capacity(cover: Cover, bits: bool) -> Capacity:
    part, inner = cover.part, cover.part.capacity_on(bits)

    def are_polygons(n: int) -> bool:
        return part is HALF_SPACE and n == 2 and not bits

    def log_size(n: int, k: int) -> Decimal:
        """With fewer members as repeats. Only with one member, or one to choose from, does the empty one add any."""
        one = inner.capped_log_size(n, k)
        assert one is not None
        return cover.most(k) * one if cover.most(k) > 1 and one > 0 else one + ln(1 + (-min(one, Decimal(200))).exp())

    def at_most(n: int, k: int) -> Limit | None:
        if are_polygons(n):
            duality = "Their complements, the convex polygons of k sides, shatter the same sets. " * cover.label
            return Limit(2 * cover.most(k) + 1, duality + _BY_CONVEX_POSITION)
        return _by_changes_of_label(cover, bits, n, k) or _by_counting(cover, bits, n, k)

    def listing(n: int, k: int) -> Listing | None:
        members = parts.members_of(part, bits, n, k)
        sizes = range(cover.most(k) + 1)
        if members is None or sum(math.comb(len(members), size) for size in sizes) > limits.MEMBERS:
            return None
        every = [cover.kind.of(some) for size in sizes for some in itertools.combinations(members, size)]
        return listing_of_members(every, n, bits, part.numbered)

    return Capacity(
        log_size=log_size if inner.log_size else None,
        counts_formulas=True,
        vc_dimension=lambda n, k: 2 * cover.most(k) + 1 if are_polygons(n) else None,
        vc_at_most=at_most,
        shattered=lambda n, k: on_a_circle(2 * cover.most(k) + 1) if are_polygons(n) else inner.shattered(n, k),
        worth_trying=lambda n, k: _side_by_side(cover, bits, n, k),
        listing=listing,
        labellings=lambda X, k: _labellings(cover, inner.labellings(X, k), len(X), k),
        shatters=inner.shatters,
    )


def _by_changes_of_label(cover: Cover, bits: bool, n: int, k: int) -> Limit | None:
    """On the line, only the order of the points matters to a class that does not name its variables."""
    inner = cover.part.capacity_on(bits).vc_limit(n, k)
    if bits or n > 1 or cover.part.variables or inner is None:
        return None
    changes = cover.most(k) * inner.value
    reason = (
        f"From left to right, one member changes its label at most {inner.value:,} times, or it would shatter more "
        f"points. So {cover.most(k)} of them together change it at most {changes:,} times."
    )
    return Limit(changes + 1, reason)


def _by_counting(cover: Cover, bits: bool, n: int, k: int) -> Limit | None:
    """The argument of Blumer, Ehrenfeucht, Haussler and Warmuth, whose 2dk·log₂(3k) is this solved loosely."""
    log_of_one, count = parts.log_labellings(cover.part, bits, n, k), cover.most(k)
    inner = cover.part.capacity_on(bits).vc_limit(n, k)
    if log_of_one is None or inner is None:
        return None
    most = most_shattered(lambda m: float(np.logaddexp(count * log_of_one(m), 0)))
    reason = (
        f"One member has VC dimension at most d = {inner.value:,}, so Sauer's lemma limits the number Π(m) of its "
        f"labellings of m points. {cover.words[0].capitalize()}s of {count} give at most "
        f"{UNICODE.power('Π(m)', count)} + 1 labellings, which at m = {most + 1:,} is less than 2ᵐ."
    )
    return Limit(most, reason)


def _side_by_side(cover: Cover, bits: bool, n: int, k: int) -> list[Array]:
    """Small copies of what one member shatters, along the diagonal."""
    found, count = parts.candidates_of(cover.part, bits, n, k), cover.most(k)
    if bits or cover.part.variables:
        return found
    return [np.vstack([(X + place) / count for place in range(count)]).round(4) for X in found[:2]] + found


def _labellings(cover: Cover, of_one: set[int] | None, m: int, k: int) -> set[int] | None:
    if of_one is None:
        return None
    flip = 0 if cover.label else 2**m - 1
    single, found, newest = {mask ^ flip for mask in of_one}, {0}, {0}
    for _ in range(cover.most(k)):
        if len(newest) * len(single) > _MOST_COMBINED:
            return None
        grown: set[int] = set()
        for mask in single:
            heartbeat()
            grown.update([mask | other for other in newest])
        newest = grown - found
        found |= newest
    return {mask ^ flip for mask in found}
