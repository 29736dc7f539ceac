"""Weighted votes of at most k stumps."""

import math
from random import Random

from pac_explorer.model.classes.boosted_stumps.adaboost import ADABOOST
from pac_explorer.model.classes.boosted_stumps.programme import SOLVE_FOR_VOTES, fits_with_any_number
from pac_explorer.model.classes.stump import is_stump, random_stump
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.formulas import Junction, random_group
from pac_explorer.model.concepts.vote import Vote
from pac_explorer.model.core.bounds import log_sauer, most_shattered
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Limit, Parameter
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.core.words import Words

# A round can halve a weight, and floats end at 2⁻¹⁰⁷⁴.
_MOST_ROUNDS = 1_000


def _is_member(concept: Concept, k: int) -> bool:
    """An AND needs a constant to outvote all but the whole of its parts."""
    parts = concept.size()[0]
    if isinstance(concept, Vote):
        return parts <= k
    return is_stump(concept) or (isinstance(concept, Junction | Box) and parts * (1 + isinstance(concept, Box)) < k)


def _random_target(n: int, k: int, random: Random) -> Concept:
    """The majority of three."""
    if k < 3:
        return random_stump(n, k, random)
    low, high, across = (round(random.uniform(start, start + 0.2), 2) for start in (0.2, 0.6, 0.4))
    one, other = random.sample(range(n), 2) if n > 1 else (0, 0)
    side = random.random() < 0.5
    return Vote((Cut(one, low, side), Cut(one, high, not side), Cut(other, across, random.random() < 0.5)), (1.0,) * 3)


def _random_on_bits(n: int, k: int, random: Random) -> Concept:
    literals = random_group(n, 3 if min(n, k) >= 3 else 1, random, True)
    return Vote.of((Junction((literal,)), 1.0) for literal in literals)


def _explain(witness: Sample, k: int, words: Words) -> str:
    rows = words.rows(range(witness.m))
    if fits_with_any_number(witness):
        return f"A vote needs more than {counted(k, 'stump')} for {rows}."
    return (
        f"A vote of stumps adds up one function of each variable, and no such sum separates the + of {rows} from the "
        "−, however many stumps it has."
    )


def _at_most(n: int, k: int) -> Limit:
    most = most_shattered(lambda m: k * math.log(2 * n * m) + float(log_sauer(k, m)))
    reason = (
        "On m points, each of the k stumps is one of 2nm, and their vote is a half-space through the origin, whose "
        f"labellings Sauer's lemma counts. At m = {most + 1:,}, that gives fewer than 2ᵐ labellings."
    )
    return Limit(most, reason)


BOOSTED_STUMPS = ConceptClass(
    id="boosted-stumps",
    name="Boosted stumps",
    noun="{k}-stump vote",
    summary="a weighted vote of at most k stumps",
    learners=(ADABOOST, SOLVE_FOR_VOTES),
    is_member=_is_member,
    random_target=_random_target,
    random_on_bits=_random_on_bits,
    domains=("bits", "reals"),
    parameter=Parameter(20, "Rounds", most=_MOST_ROUNDS, most_compared=40),
    capacity=Capacity(vc_at_most=_at_most),
    explain=_explain,
    family="Trees and votes",
)
