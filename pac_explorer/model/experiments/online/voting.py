"""Halving and Weighted Majority: every hypothesis of a listed class has a say."""

import math
from functools import partial

import numpy as np

from pac_explorer.model.concepts.majority import Majority, Poll, Rule
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.listing import CubeListing, Listing
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import listing_of

_BITS_AT_ONCE = 30


def listing_for(spec: LearnerSpec, sample: Sample) -> Listing | None:
    return listing_of(spec.deciding(), sample.n, sample.bits)


def can_be_listed(spec: LearnerSpec, bits: bool) -> bool:
    """On such variables, if there are few enough."""
    concept_class = spec.concept_class
    if concept_class.variables:
        return concept_class.capacity_on(bits).log_size is not None
    return bits and listing_of(spec.deciding(), 1, bits) is not None


def listed(spec: LearnerSpec, sample: Sample) -> Listing:
    if listing := listing_for(spec, sample):
        return listing
    why = "the class has no such list" if sample.bits else "on real numbers the class is infinite"
    if can_be_listed(spec, sample.bits):
        why = f"on {counted(sample.n, 'variable')} that list is too long to make. Try fewer variables"
    if can_be_listed(spec, sample.bits) and spec.concept_class.is_built:
        why = f"that list is too long to make: the limit for a built class is {limits.MEMBERS:,} hypotheses"
    raise InputError(f"This learner needs a list of every {spec.noun}, but {why}.")


def voting(listing: Listing, rule: Rule, who: str) -> Concept:
    """On the cube the vote is taken once for every row. Elsewhere it is taken when a point is asked about."""
    if isinstance(listing, CubeListing):
        return Majority(rule(listing).tobytes(), who)
    return Poll(listing, rule, who)


def _most_of(alive: Array, listing: Listing) -> Array:
    return np.asarray(2 * listing.accepting(alive) >= alive.sum())


def survivors_belief(listing: Listing, faults: Array, before: int, rule: Rule, who: str) -> Belief:
    """`before` is how many had survived until the last example."""
    alive = faults == 0
    count = int(alive.sum())
    h = voting(listing, rule, who if count else "+ everywhere, as in a tie")
    news = f"Now {count:,} of {before:,} survive{'s' * (count == 1)}." if count < before else ""
    return Belief(listing.concept(int(alive.argmax())) if count == 1 else h, faults=faults, news=lambda w: news)


def halving(listing: Listing) -> Beliefs:
    faults, before = np.zeros(listing.count, int), listing.count
    while True:
        alive = faults == 0
        count = int(alive.sum())
        x, label = yield survivors_belief(
            listing, faults, before, partial(_most_of, alive), f"the majority of {count:,}"
        )
        faults, before = faults + (listing.says(x) != label), count


def weighted_majority(listing: Listing) -> Beliefs:
    faults, wrong = np.zeros(listing.count, int), np.zeros(0, bool)
    while True:
        h = voting(listing, partial(_most_weight, faults), f"the weighted majority of {listing.count:,}")
        x, label = yield Belief(h, faults=faults, news=lambda w: f"It halves {counted(int(wrong.sum()), 'weight')}.")
        wrong = listing.says(x) != label
        faults = faults + wrong


def _most_weight(faults: Array, listing: Listing) -> Array:
    """For each point, whether the weight for + is at least that for −.

    The weights are summed a few bits at a time, since very light ones break ties that floats would not see.
    """
    tiers, places = np.divmod(faults - faults.min(), _BITS_AT_ONCE)
    lead = np.zeros(1)
    for tier in range(tiers.max() + 1):
        weights = np.where(tiers == tier, 2.0 ** (_BITS_AT_ONCE - places), 0)
        lead = np.clip(lead, -2 * listing.count, 2 * listing.count) * 2.0**_BITS_AT_ONCE
        lead = lead + 2 * listing.accepting(weights) - weights.sum()
        if (np.abs(lead) > listing.count).all():
            break
    return lead >= 0


def voters(spec: LearnerSpec) -> tuple[OnlineLearner, OnlineLearner]:
    def by_halving(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        size = listed(spec, sample).count
        return MistakeBound(math.log2(size), "log₂|H|", remark=f"|H| = {size:,}.")

    def by_weights(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        listing = listed(spec, sample)
        best = int(listing.mistakes(sample).min())
        remark = f"|H| = {listing.count:,}, and its best member has made M* = {counted(best, 'mistake')}."
        return MistakeBound(
            (best + math.log2(listing.count)) / math.log2(4 / 3), "(M* + log₂|H|)/log₂(4/3)", remark=remark
        )

    loop = "for each example x"
    return (
        OnlineLearner(
            "halving",
            "Halving",
            ("survivors ← all of H", loop, "    say what most survivors say", "    eliminate those that were wrong"),
            lambda sample, k: halving(listed(spec, sample)),
            by_halving,
            conservative=False,
            lists=True,
            keeps="survivors",
        ),
        OnlineLearner(
            "weighted-majority",
            "Weighted Majority",
            ("give each h in H the weight 1", loop, "    say what most weight says", "    halve those that were wrong"),
            lambda sample, k: weighted_majority(listed(spec, sample)),
            by_weights,
            conservative=False,
            agnostic=True,
            lists=True,
            keeps="weights",
        ),
    )
