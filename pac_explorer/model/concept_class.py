"""One entry of the catalog: a concept class and all that the product knows about it."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import TYPE_CHECKING

from pac_explorer.model.bounds import ln
from pac_explorer.model.concept import Concept
from pac_explorer.model.errors import InputError
from pac_explorer.model.learner import Learner
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words

if TYPE_CHECKING:
    from pac_explorer.model.boolean.listing import Listing


def _no_part_to_spare(witness: Sample, k: int, words: Words) -> str:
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
    on_bits: bool = True
    on_reals: bool = False
    shows_hulls: bool = False  # a member fits exactly when the hulls of the + and the − are apart
    default_k: int = 0
    k_means: str = ""
    derived_columns: Callable[[int, int], int] | None = None  # for a class that makes a column of each group
    explain: Callable[[Sample, int, Words], str] = _no_part_to_spare  # why nothing fits a witness
    log_size: Callable[[int, int], Decimal] | None = None
    counts_formulas: bool = False  # several formulas can be one function, so log_size is only an upper bound
    vc_dimension: Callable[[int, int], int | None] = lambda n, k: None
    loose_base: int | None = None  # b of the textbook bound (n/ε) ln(b/δ)
    listing: "Callable[[int, int], Listing | None]" = lambda n, k: None
    # For points of the plane: masks of where all consistent hypotheses say +, and where some do.
    version_space: Callable[[Sample, Array], tuple[Array, Array]] | None = None

    def learner(self, learner_id: str | None) -> Learner:
        for learner in self.learners:
            if learner_id in (learner.id, None):
                return learner
        known = ", ".join(learner.id for learner in self.learners)
        raise InputError(f"The class {self.id} has no learner {learner_id!r}. It has: {known}.")

    def capped_log_size(self, n: int, k: int) -> Decimal | None:
        """No class on n bits has more than 2^(2ⁿ) members, however many formulas it has."""
        return None if self.log_size is None else min(self.log_size(n, k), 2**n * ln(2))

    def takes(self, bits: bool) -> bool:
        return self.on_bits if bits else self.on_reals
