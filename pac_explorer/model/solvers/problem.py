"""What a search for the fewest errors works on."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.equal_rows import group_equal_rows
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput
from pac_explorer.model.core.sample import Array, Sample

# A search yields members of the class. It returns None if no member beats them all, or else why it cannot tell.
Members: TypeAlias = Generator[Concept, None, str | None]
Search: TypeAlias = Callable[["Problem"], Members]

TOO_CLOSE = "some examples lie closer than floating-point numbers can tell"


@dataclass(eq=False)
class Problem:
    """What a search for the fewest errors works on: distinct rows, each weighted by the lead of its majority label.

    A hypothesis costs the weight of the rows that it gets wrong. Its errors are that plus `unavoidable`.
    """

    sample: Sample
    weights: Array
    unavoidable: int
    k: int
    budget: Budget
    decider: Learner
    # The best member so far and its cost. They are brought up to date after each member that a search yields.
    best: Concept | None = None
    to_beat: float = np.inf

    @staticmethod
    def of(given: LearnerInput, decider: Learner) -> "Problem":
        sample = given.sample
        first, group = group_equal_rows(sample.X)
        plus, minus = (np.bincount(group[rows], minlength=len(first)) for rows in (sample.y, ~sample.y))
        lead, untied = plus - minus, plus != minus
        distinct = Sample(sample.X[first[untied]], lead[untied] > 0, sample.names)
        return Problem(
            distinct, np.abs(lead[untied]), int(np.minimum(plus, minus).sum()), given.k, given.budget, decider
        )

    @property
    def gains(self) -> Array:
        """What it saves to say + on each row."""
        return np.where(self.sample.y, self.weights, -self.weights)

    def cost(self, h: Concept) -> int:
        return int(self.weights[h.predict(self.sample.X) != self.sample.y].sum())

    def decide(self, sample: Sample) -> LearnerOutput:
        self.budget.spend(300 + sample.X.size / 100)
        return self.decider.output(LearnerInput(sample, self.k, self.budget))

    def thinned(self, most: int) -> "Problem":
        """At most so many rows, evenly spaced, for a guess that need not see them all."""
        rows = evenly(self.sample.m, most)
        return replace(self, sample=self.sample.take(rows), weights=self.weights[rows])


def evenly(count: int, most: int) -> Array:
    kept = min(count, most)
    return np.arange(kept) * count // max(kept, 1)
