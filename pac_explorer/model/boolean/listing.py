"""All the distinct hypotheses of a small class."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pac_explorer.model.boolean.cube import truth_table
from pac_explorer.model.boolean.formulas import Junction
from pac_explorer.model.budget import heartbeat
from pac_explorer.model.concept import Concept
from pac_explorer.model.duplicates import row_keys
from pac_explorer.model.learner import Term
from pac_explorer.model.sample import Array

MOST_LISTED = 110_000
Recipe = TypeVar("Recipe")


@dataclass(frozen=True, eq=False)
class Listing:
    count: int
    concept: Callable[[int], Concept]
    accepted: Callable[[Array], Array]  # for each hypothesis, the sum of the weights of the cube's rows it accepts

    def errors(self, positive: Array, negative: Array) -> Array:
        """Each hypothesis's error, given the weight of each row of the cube as a positive and as a negative."""
        return np.asarray(np.maximum(positive.sum() + self.accepted(negative - positive), 0))


def from_tables(tables: Array, concept: Callable[[int], Concept]) -> Listing:
    first = np.sort(np.unique(row_keys(tables), return_index=True)[1])
    distinct = tables[first]
    return Listing(len(first), lambda index: concept(int(first[index])), lambda weights: distinct @ weights)


def mask_of(literals: Term, is_and: bool, n: int) -> int:
    """A truth table as an integer, with row i as bit i."""
    table = truth_table(Junction(literals, is_and), range(n))
    return int.from_bytes(np.packbits(table, bitorder="little").tobytes(), "little")


def by_growing(
    n: int,
    seeds: dict[int, Recipe],
    grow: Callable[[int, Recipe], Iterable[tuple[int, Recipe]]],
    concept: Callable[[Recipe], Concept],
) -> Listing | None:
    """Everything that can be grown from some truth tables, each with its shortest recipe."""
    found, queue = dict(seeds), list(seeds.items())
    for mask, recipe in queue:
        heartbeat()
        for grown, longer in grow(mask, recipe):
            if grown not in found:
                found[grown] = longer
                queue.append((grown, longer))
        if len(found) > MOST_LISTED:
            return None
    size = max(1, 2**n // 8)
    raw = np.frombuffer(b"".join(mask.to_bytes(size, "little") for mask in found), np.uint8).reshape(-1, size)
    tables = np.unpackbits(raw, axis=1, count=2**n, bitorder="little").view(bool)
    return from_tables(tables, lambda index: concept(queue[index][1]))


def subcube_sums(weights: Array, base: int = 3) -> Array:
    """For each term, the weight of the cube's rows that it accepts, in one pass per variable.

    A term's index has a digit for each variable: 0 if it is absent, 1 if plain and, in base 3, 2 if negated.
    """
    sums = weights.reshape(-1, 1)
    while len(sums) > 1:
        zero, one = sums[0::2], sums[1::2]
        sums = np.concatenate([zero + one, one, zero][:base], axis=1)
    return sums.ravel()


def subcube_term(index: int, n: int, base: int = 3) -> Term:
    literals = ((0, j, -j)[index // base ** (n - j) % base] for j in range(1, n + 1))
    return tuple(filter(None, literals))


def can_list(n: int, negations: bool) -> bool:
    return bool((3 if negations else 2) ** n <= MOST_LISTED)


def of_junctions(n: int, negations: bool, is_and: bool) -> Listing | None:
    """Each variable is absent, plain or negated."""
    if not can_list(n, negations):
        return None
    base = 3 if negations else 2

    def accepted(weights: Array) -> Array:
        # An OR rejects what the AND of the same literals accepts on the flipped row.
        sums = np.append(subcube_sums(weights if is_and else weights[::-1], base), [0.0] * negations)
        result: Array = sums if is_and else weights.sum() - sums
        return result

    def concept(index: int) -> Concept:
        if index == base**n:
            return Junction((1, -1), is_and)
        return Junction(subcube_term(index, n, base), is_and)

    return Listing(base**n + negations, concept, accepted)
