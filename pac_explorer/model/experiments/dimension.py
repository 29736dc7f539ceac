"""Finding a class's VC dimension: a shattered set from below, and a theorem or a full search from above."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import BY_COUNTING, Limit
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.sample import Array, Sample, Variables
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import listing_of
from pac_explorer.model.experiments.shattering import ever_larger_sets
from pac_explorer.model.solvers.finite_dimensions import (
    BY_SEARCH,
    GrowthFunction,
    MistakeGame,
    ever_larger_shattered,
    growth_function,
)

MOST_CELLS = 20_000_000  # of a table that is searched
_SHOWN_OF_ENDLESS, _MOST_GROWTH = 8, 24


@dataclass(frozen=True, eq=False)
class Dimension:
    """What is known so far of how rich a class is."""

    shattered: Array  # points that prove the lower bound
    at_most: Limit | None = None
    infinite: bool = False
    size: int | None = None  # |H|, if it is known exactly
    littlestone: int | None = None
    growth: GrowthFunction | None = None
    finite: bool = False
    finished: bool = False

    @property
    def at_least(self) -> int:
        return len(self.shattered)

    @property
    def known(self) -> int | None:
        """The VC dimension, if the two bounds meet."""
        return self.at_least if self.at_most and self.at_most.value == self.at_least else None


def searches(
    spec: LearnerSpec, variables: Variables, seconds: float | None, work: float | None, with_growth: bool = True
) -> Iterator[Dimension]:
    """Ever more of it, within a limit of time or of work."""
    spec, budget = spec.on(variables).deciding(), Budget(seconds, work)
    found = _by_theorems(spec, variables)
    yield found
    listing = listing_of(spec, len(variables.names), variables.bits)
    if listing is not None:
        found = _with_size(found, listing)
    searchable = listing is not None and listing.count * len(listing.points) <= MOST_CELLS
    with suppress(OutOfBudget):
        if listing is not None and searchable:
            for found in _in_the_table(found, listing, budget, with_growth):  # noqa: B020
                yield found
        elif found.known is None and not found.infinite:
            most = found.at_most.value if found.at_most else math.inf
            for points in ever_larger_sets(spec, variables, found.shattered, most, budget):
                found = replace(found, shattered=points)
                yield found
    yield replace(found, finished=True)


def _by_theorems(spec: LearnerSpec, variables: Variables) -> Dimension:
    concept_class, n = spec.concept_class, len(variables.names)
    if concept_class.endless:
        return Dimension(concept_class.endless(_SHOWN_OF_ENDLESS), infinite=True)
    capacity = concept_class.capacity_on(variables.bits)
    proved = capacity.shattered(n, spec.k)
    return Dimension(
        Sample.empty(n, variables.bits).X if proved is None else proved,
        capacity.vc_limit(n, spec.k),
        size=capacity.size(n, spec.k),
        littlestone=capacity.littlestone(n, spec.k),
        finite=variables.bits or capacity.log_size is not None,
    )


def _with_size(found: Dimension, listing: Listing) -> Dimension:
    limit = min(
        filter(None, [found.at_most, Limit(listing.count.bit_length() - 1, BY_COUNTING)]), key=lambda each: each.value
    )
    return replace(found, at_most=limit, size=listing.count if listing.is_distinct else None)


def _in_the_table(found: Dimension, listing: Listing, budget: Budget, with_growth: bool) -> Iterator[Dimension]:
    """Each of the three searches leaves the next some of the budget."""
    table = listing.distinct_table
    with suppress(OutOfBudget):
        for columns in ever_larger_shattered(table, budget.half()) if found.known is None else ():
            if len(columns) > found.at_least:
                found = replace(found, shattered=listing.points[columns])
                yield found
            if found.known is not None:
                break
        if listing.complete and found.known is None:
            found = replace(found, at_most=Limit(found.at_least, BY_SEARCH))
    yield found
    if found.littlestone is None:
        with suppress(OutOfBudget):
            game = MistakeGame(table, budget.half())
            depth = game.dimension(game.every_row)
            if listing.complete or depth == listing.count.bit_length() - 1:
                found = replace(found, littlestone=depth)
                yield found
    if with_growth and listing.complete and found.known is not None:
        yield replace(found, growth=growth_function(table, found.known, _MOST_GROWTH, budget))


def mistake_game(listing: Listing, budget: Budget) -> MistakeGame:
    limits.require_at_most(listing.count * len(listing.points), MOST_CELLS, "cells for the table of the class")
    if not listing.complete:
        raise InputError(
            "This needs a point of each kind that the hypotheses can tell apart, and for these shapes, or so many, "
            "they cannot all be found."
        )
    return MistakeGame(listing.table, budget)


@dataclass(frozen=True, eq=False)
class MistakeTree:
    """An adversary's plan. It asks about a point, and whichever label it gives, the plan goes on to the same depth."""

    depth: int
    hypothesis: Concept  # one that agrees with the labels on the way here
    point: Array | None = None  # None at a leaf, and below the levels that were asked for
    branches: tuple["MistakeTree", ...] = ()  # after −, and after +


def mistake_tree(spec: LearnerSpec, variables: Variables, levels: int, seconds: float) -> MistakeTree | None:
    """A deepest one, or None if the class has no list. Raises InputError if the search runs out."""
    listing = listing_of(spec.deciding(), len(variables.names), variables.bits)
    if listing is None:
        return None
    game = mistake_game(listing, Budget(seconds))

    def grown(rows: int, depth: int, levels: int) -> MistakeTree:
        member = listing.concept((rows & -rows).bit_length() - 1)
        column = game.opening(rows, depth) if depth and levels else None
        if column is None:
            return MistakeTree(depth, member)
        halves = rows & ~game.plus[column], rows & game.plus[column]
        branches = tuple(grown(half, depth - 1, levels - 1) for half in halves)
        return MistakeTree(depth, member, listing.points[column], branches)

    try:
        proved = spec.concept_class.capacity_on(variables.bits).littlestone(len(variables.names), spec.k)
        return grown(game.every_row, game.dimension(game.every_row) if proved is None else proved, levels)
    except OutOfBudget as limit:
        raise InputError(f"The Littlestone dimension is undecided: the search reached {limit}.") from None
