"""One entry of the catalog: a concept class and all that the product knows about it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.online import OnlineLearner
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample, Variables
from pac_explorer.model.core.words import Words

Domain: TypeAlias = Literal["bits", "reals"]
OWN = "Your own classes"
K_IN_A_NOUN = "{k}"
BY_COUNTING = "To shatter d points takes 2ᵈ different hypotheses, so d is at most log₂|H|."


@dataclass(frozen=True)
class Parameter:
    """The k of a class that has one."""

    default: int
    means: str
    derived_columns: Callable[[int, int], int] | None = None  # by n and k, if the class makes a column of each group
    most: int = limits.VARIABLES
    most_compared: int = 3  # when k is chosen from the data


class Limit(NamedTuple):
    """An upper bound on a VC dimension, with sentences on why it holds."""

    value: int
    reason: str


@dataclass(frozen=True)
class Capacity:
    """How rich a class is, by n and k. Each part brings its bounds or its charts."""

    log_size: Callable[[int, int], Decimal] | None = None
    size: Callable[[int, int], int | None] = lambda n, k: None  # exactly, where a formula gives it
    counts_formulas: bool = False  # several formulas can be one function, so log_size is only an upper bound
    on_reals: bool = False  # what is counted are hypotheses of real variables
    vc_dimension: Callable[[int, int], int | None] = lambda n, k: None
    why_no_more: str = ""  # why no larger set is shattered
    vc_at_most: Callable[[int, int], Limit | None] = lambda n, k: None  # where the class's construction gives one
    bounds_by_limit: bool = False  # the bounds on the sample size use that, where the dimension is not known
    shattered: Callable[[int, int], Array | None] = lambda n, k: None  # as many points as are proved to be
    worth_trying: Callable[[int, int], list[Array]] = lambda n, k: []  # points that a search should start from
    littlestone: Callable[[int, int], int | None] = lambda n, k: None
    listing: Callable[[int, int], Listing | None] = lambda n, k: None
    # For few points and k: every labelling as a mask with bit i for point i, or None for too many points.
    labellings: Callable[[Array, int], set[int] | None] = lambda X, k: None
    shatters: Callable[[Array], bool] = lambda X: False  # where that is seen at a glance
    # On the line, if a labelling is possible exactly when it keeps this pattern of runs, each of which may be empty.
    runs: Callable[[int], tuple[bool, ...]] | None = None
    loose_base: int | None = None  # b of the textbook bound (n/ε) ln(b/δ)

    def capped_log_size(self, n: int, k: int) -> Decimal | None:
        """No class on n bits has more than 2^(2ⁿ) members, however many formulas it has."""
        if self.log_size is None:
            return None
        return self.log_size(n, k) if self.on_reals else min(self.log_size(n, k), 2**n * ln(2))

    def dimension_for_bounds(self, n: int, k: int) -> int | None:
        """The VC dimension, or else an upper bound on it, which serves as well for a bound on the sample size."""
        if (dimension := self.vc_dimension(n, k)) is not None:
            return dimension
        limit = self.vc_at_most(n, k) if self.bounds_by_limit else None
        return limit.value if limit else None

    def vc_limit(self, n: int, k: int) -> Limit | None:
        """The least upper bound on the VC dimension that a theorem gives."""
        found = [self.vc_at_most(n, k)]
        if (dimension := self.vc_dimension(n, k)) is not None:
            return found[0] or Limit(dimension, self.why_no_more)
        if (log_size := self.capped_log_size(n, k)) is not None:
            # The small addend undoes the rounding of the logarithms.
            found.append(Limit(math.floor(log_size / ln(2) * (1 + ln(2) / 10**20)), BY_COUNTING))
        return min(filter(None, found), default=None)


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
    endless: Callable[[int], Array] | None = None  # any number of points that it shatters
    also_called: tuple[str, ...] = ()  # other names for one member, by which a search finds the class
    noun_at_one: str = ""  # for k = 1, where that reads better
    online: tuple[OnlineLearner, ...] = ()  # beyond those that suit any class
    chart: str = ""  # the one that shows its hypotheses best

    # These are for a class that a user has built.
    variables: Variables | None = None  # those that its members speak of, so that no others will do
    scope: Extent | None = None  # where its members lie, if that is not the unit square
    numbered: int = 0  # of a table: its domain is the points 1 to this
    # By n and k: a member that differs from a concept only on its edge, though it is written in another way.
    member_like: Callable[[Concept, int, int], Concept | None] = lambda concept, n, k: None

    @property
    def decider(self) -> Learner:
        """The learner that settles whether anything fits."""
        return next(learner for learner in self.learners if not learner.heuristic)

    def noun_at(self, k: int) -> str:
        if not self.parameter:
            return self.noun
        return self.noun_at_one if k == 1 and self.noun_at_one else self.noun.replace(K_IN_A_NOUN, str(k))

    @property
    def is_built(self) -> bool:
        return self.family == OWN

    @property
    def short_id(self) -> str:
        """For a message, since the id of a built class is its whole text."""
        return self.id if len(self.id) <= 60 else f"{self.id[:56]} …"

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
        raise InputError(f"The class {self.short_id} has no learner {learner_id!r}. It has: {known}.")

    def takes(self, bits: bool, n: int | None = None) -> bool:
        return ("bits" if bits else "reals") in self.domains and (n is None or self.dimension in (None, n))
