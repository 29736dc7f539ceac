"""One entry of the catalog: a concept class and all that the product knows about it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words

Domain: TypeAlias = Literal["bits", "reals"]


@dataclass(frozen=True)
class Parameter:
    """The k of a class that has one."""

    default: int
    means: str
    derived_columns: Callable[[int, int], int] | None = None  # by n and k, if the class makes a column of each group


@dataclass(frozen=True, eq=False)
class Listing:
    count: int
    concept: Callable[[int], Concept]
    accepted: Callable[[Array], Array]  # for each hypothesis, the sum of the weights of the cube's rows it accepts

    def errors(self, positive: Array, negative: Array) -> Array:
        """Each hypothesis's error, given the weight of each row of the cube as a positive and as a negative."""
        return np.asarray(np.maximum(positive.sum() + self.accepted(negative - positive), 0))


@dataclass(frozen=True)
class Capacity:
    """How rich a class is, by n and k. Each part brings its bounds or its charts."""

    log_size: Callable[[int, int], Decimal] | None = None
    counts_formulas: bool = False  # several formulas can be one function, so log_size is only an upper bound
    vc_dimension: Callable[[int, int], int | None] = lambda n, k: None
    listing: Callable[[int, int], Listing | None] = lambda n, k: None
    loose_base: int | None = None  # b of the textbook bound (n/ε) ln(b/δ)

    def capped_log_size(self, n: int, k: int) -> Decimal | None:
        """No class on n bits has more than 2^(2ⁿ) members, however many formulas it has."""
        return None if self.log_size is None else min(self.log_size(n, k), 2**n * ln(2))


@dataclass(frozen=True)
class InThePlane:
    """What a class can add to the picture."""

    # For some points: masks of where all consistent hypotheses say +, and where some do.
    version_space: Callable[[Sample, Array], tuple[Array, Array]] | None = None
    hulls: bool = False  # a member fits exactly when the hulls of the + and the − are apart


def _nothing_fits(witness: Sample, k: int, words: Words) -> str:
    return f"No member of the class labels {words.rows(range(witness.m))} correctly."


@dataclass(frozen=True, eq=False)
class ConceptClass:
    """The callables take the number of variables n and the parameter k, which is 0 in a class that has none."""

    id: str
    name: str
    noun: str  # one member, as in "No rectangle fits"; may hold {k}
    summary: str
    learners: tuple[Learner, ...]  # the default first; it decides whether anything fits
    is_member: Callable[[Concept, int], bool]  # by the form of the concept, and k
    random_target: Callable[[int, int, Random], Concept]
    domains: tuple[Domain, ...] = ("bits",)
    parameter: Parameter | None = None
    capacity: Capacity = Capacity()
    plane: InThePlane = InThePlane()
    explain: Callable[[Sample, int, Words], str] = _nothing_fits  # why nothing fits a witness

    @property
    def default_k(self) -> int:
        return self.parameter.default if self.parameter else 0

    def learner(self, learner_id: str | None) -> Learner:
        for learner in self.learners:
            if learner_id in (learner.id, None):
                return learner
        known = ", ".join(learner.id for learner in self.learners)
        raise InputError(f"The class {self.id} has no learner {learner_id!r}. It has: {known}.")

    def takes(self, bits: bool) -> bool:
        return ("bits" if bits else "reals") in self.domains
