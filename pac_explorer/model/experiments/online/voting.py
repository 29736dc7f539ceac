"""Halving and Weighted Majority: every hypothesis of a listed class has a say."""

import math

import numpy as np

from pac_explorer.model.concepts.majority import Majority
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Listing
from pac_explorer.model.core.cube import row_numbers
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import cube_counts, listing_of

_BITS_AT_ONCE = 30


def listing_for(spec: LearnerSpec, sample: Sample) -> Listing | None:
    return listing_of(spec.deciding(), sample.n) if sample.bits else None


def _listed(spec: LearnerSpec, sample: Sample) -> Listing:
    if listing := listing_for(spec, sample):
        return listing
    why = "on real numbers the class is infinite"
    if sample.bits:
        limit = f"on {counted(sample.n, 'variable')} that list is too long to make. Try fewer variables"
        why = limit if listing_of(spec.deciding(), 1) else "the class has no such list"
    raise InputError(f"This learner needs a list of every {spec.noun}, but {why}.")


def _wrong(listing: Listing, x: Array, label: bool) -> Array:
    return np.asarray(listing.says(int(row_numbers(x[None])[0]), len(x)) != label)


def halving(listing: Listing) -> Beliefs:
    faults, before = np.zeros(listing.count, int), listing.count
    while True:
        alive = faults == 0
        count = int(alive.sum())
        who = f"the majority of {count:,}" if count else "+ everywhere, as in a tie"
        h = Majority((2 * listing.accepting(alive) >= count).tobytes(), who)
        news = f"{count:,} of {before:,} survive." if count < before else ""
        x, label = yield Belief(
            listing.concept(int(alive.argmax())) if count == 1 else h, faults=faults, news=lambda w: news
        )
        faults, before = faults + _wrong(listing, x, label), count


def weighted_majority(listing: Listing) -> Beliefs:
    faults, wrong = np.zeros(listing.count, int), np.zeros(0, bool)
    while True:
        h = Majority((_lead(listing, faults) >= 0).tobytes(), f"the weighted majority of {listing.count:,}")
        x, label = yield Belief(h, faults=faults, news=lambda w: f"It halves {counted(int(wrong.sum()), 'weight')}.")
        wrong = _wrong(listing, x, label)
        faults = faults + wrong


def _lead(listing: Listing, faults: Array) -> Array:
    """For each row of the cube, a number with the sign of the weight for + less that for −.

    The weights are summed a few bits at a time, since very light ones break ties that floats would not see.
    """
    tiers, places = np.divmod(faults - faults.min(), _BITS_AT_ONCE)
    lead = np.zeros(1)
    for tier in range(tiers.max() + 1):
        weights = np.where(tiers == tier, 2.0 ** (_BITS_AT_ONCE - places), 0)
        lead = np.clip(lead, -2 * listing.count, 2 * listing.count) * 2.0**_BITS_AT_ONCE
        lead = lead + 2 * listing.accepting(weights) - weights.sum()
        if np.abs(lead).min() > listing.count:
            break
    return lead


def voters(spec: LearnerSpec) -> tuple[OnlineLearner, OnlineLearner]:
    def by_halving(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        size = _listed(spec, sample).count
        return MistakeBound(math.log2(size), "log₂|H|", remark=f"|H| = {size:,}.")

    def by_weights(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        listing = _listed(spec, sample)
        best = round(listing.errors(*cube_counts(sample)).min())
        remark = f"|H| = {listing.count:,}, and its best member has made m* = {counted(best, 'mistake')}."
        return MistakeBound(
            (best + math.log2(listing.count)) / math.log2(4 / 3), "(m* + log₂|H|)/log₂(4/3)", remark=remark
        )

    loop = "for each example x"
    return (
        OnlineLearner(
            "halving",
            "Halving",
            ("survivors ← all of H", loop, "    say what most survivors say", "    eliminate those that were wrong"),
            lambda sample, k: halving(_listed(spec, sample)),
            by_halving,
            conservative=False,
            lists=True,
            keeps="survivors",
        ),
        OnlineLearner(
            "weighted-majority",
            "Weighted Majority",
            ("give each h in H the weight 1", loop, "    say what most weight says", "    halve those that were wrong"),
            lambda sample, k: weighted_majority(_listed(spec, sample)),
            by_weights,
            conservative=False,
            agnostic=True,
            lists=True,
            keeps="weights",
        ),
    )
