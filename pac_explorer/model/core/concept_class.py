"""One entry of the catalog: a concept class and all that the product knows about it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner
from pac_explorer.model.core.online import OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words

Domain: TypeAlias = Literal["bits", "reals"]


@dataclass(frozen=True)
class Parameter:
    """The k of a class that has one."""

    default: int
    means: str
    derived_columns: Callable[[int, int], int] | None = None  # by n and k, if the class makes a column of each group
    most: int = limits.VARIABLES
    most_compared: int = 3  # when k is chosen from the data


@dataclass(frozen=True, eq=False)
class Listing:
    """The hypotheses of a small class on bits, numbered from 0, with quick sums over them and over the cube."""

    count: int
    concept: Callable[[int], Concept]
    accepted: Callable[[Array], Array]  # for each hypothesis, the sum of the weights of the cube's rows it accepts
    accepting: Callable[[Array], Array]  # for each row, the sum of the weights of the hypotheses that accept it

    def says(self, row: int, n: int) -> Array:
        return np.asarray(self.accepted(1.0 * (np.arange(2**n) == row)) > 0.5)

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
    # For few points and k: every labelling as a mask with bit i for point i, or None for too many points.
    labellings: Callable[[Array, int], set[int] | None] = lambda X, k: None
    shatters: Callable[[Array], bool] = lambda X: False  # where that is seen at a glance
    # On the line, if a labelling is possible exactly when it keeps this pattern of runs, each of which may be empty.
    runs: Callable[[int], tuple[bool, ...]] | None = None
    loose_base: int | None = None  # b of the textbook bound (n/ε) ln(b/δ)

    def capped_log_size(self, n: int, k: int) -> Decimal | None:
        """No class on n bits has more than 2^(2ⁿ) members, however many formulas it has."""
        return None if self.log_size is None else min(self.log_size(n, k), 2**n * ln(2))


@dataclass(frozen=True)
class InThePlane:
    """What a concept class can add to the picture of the plane: its version space, or the examples' hulls."""

    # For some points: masks of where all consistent hypotheses say +, and where some do.
    version_space: Callable[[Sample, Array], tuple[Array, Array]] | None = None
    hulls: bool = False  # a member fits exactly when the hulls of the + and the − are apart


def _nothing_fits(witness: Sample, k: int, words: Words) -> str:
    return f"No hypothesis in the class is consistent with {words.rows(range(witness.m))}."


@dataclass(frozen=True, eq=False)
class ConceptClass:
    """A concept class H as the catalog lists it: its names, its learners, and all that is known of its richness.

    The callables take the number of variables n and the parameter k, which is 0 in a class that has none.
    """

    id: str
    name: str
    noun: str  # one member, as in "No rectangle fits"; may hold {k}
    summary: str
    learners: tuple[Learner, ...]  # the default first
    is_member: Callable[[Concept, int], bool]  # by the form of the concept, and k
    random_target: Callable[[int, int, Random], Concept]
    domains: tuple[Domain, ...] = ("bits",)
    parameter: Parameter | None = None
    capacity: Capacity = Capacity()
    plane: InThePlane = InThePlane()
    explain: Callable[[Sample, int, Words], str] = _nothing_fits  # why nothing fits a witness
    family: str = "Formulas"  # its heading in the chooser
    dimension: int | None = None  # if it has only one number of variables
    bits_capacity: Capacity | None = None  # if it is not as rich on bits as on real numbers
    random_on_bits: Callable[[int, int, Random], Concept] | None = None  # if its targets have another form there
    lifted: Callable[[Sample, int], Sample] | None = None  # the derived columns that its learner parts by a plane
    shattered: Callable[[int], Array] | None = None  # any number of points that it shatters
    also_called: tuple[str, ...] = ()  # other names for one member, by which a search finds the class
    noun_at_one: str = ""  # for k = 1, where that reads better
    online: tuple[OnlineLearner, ...] = ()  # beyond those that suit any class
    chart: str = ""  # the one that shows its hypotheses best

    @property
    def decider(self) -> Learner:
        """The learner that settles whether anything fits."""
        return next(learner for learner in self.learners if not learner.heuristic)

    def noun_at(self, k: int) -> str:
        return self.noun_at_one if k == 1 and self.noun_at_one else self.noun.format(k=k)

    def random_member(self, n: int, k: int, random: Random, bits: bool) -> Concept:
        return (self.random_on_bits if bits and self.random_on_bits else self.random_target)(n, k, random)

    def capacity_on(self, bits: bool) -> Capacity:
        return self.bits_capacity if bits and self.bits_capacity else self.capacity

    @property
    def default_k(self) -> int:
        return self.parameter.default if self.parameter else 0

    def learner(self, learner_id: str | None) -> Learner:
        for learner in self.learners:
            if learner_id in (learner.id, None):
                return learner
        known = ", ".join(learner.id for learner in self.learners)
        raise InputError(f"The class {self.id} has no learner {learner_id!r}. It has: {known}.")

    def takes(self, bits: bool, n: int | None = None) -> bool:
        return ("bits" if bits else "reals") in self.domains and (n is None or self.dimension in (None, n))
