"""All the distinct hypotheses of a small class."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import numpy as np

from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import row_numbers
from pac_explorer.model.core.equal_rows import row_keys
from pac_explorer.model.core.learner import Term
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.problem import Members, Problem

MOST_LISTED = 110_000
Recipe = TypeVar("Recipe")


def from_tables(tables: Array, concept: Callable[[int], Concept]) -> CubeListing:
    first = np.sort(np.unique(row_keys(tables), return_index=True)[1])
    distinct = tables[first]
    return CubeListing(
        tables.shape[1].bit_length() - 1,
        len(first),
        lambda index: concept(int(first[index])),
        lambda weights: distinct @ weights,
        lambda weights: 1.0 * weights @ distinct,
    )


def mask_of(literals: Term, is_and: bool, n: int) -> int:
    """A truth table as an integer, with row i as bit i."""
    table = Junction(literals, is_and).truth_table(range(n), n)
    return int.from_bytes(np.packbits(table, bitorder="little").tobytes(), "little")


def by_growing(
    n: int,
    seeds: dict[int, Recipe],
    grow: Callable[[int, Recipe], Iterable[tuple[int, Recipe]]],
    concept: Callable[[Recipe], Concept],
) -> CubeListing | None:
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


def _term_sums(weights: Array, n: int, base: int) -> Array:
    """The other way round: for each row of the cube, the weight of the terms that accept it."""
    sums = weights.reshape((base,) * n).astype(float)
    for axis in range(n):
        absent, plain, *negated = np.moveaxis(sums, axis, 0)
        sums = np.stack([absent + sum(negated), absent + plain], axis)
    return sums.ravel()


def subcube_term(index: int, n: int, base: int = 3) -> Term:
    literals = ((0, j, -j)[index // base ** (n - j) % base] for j in range(1, n + 1))
    return tuple(filter(None, literals))


def can_list(n: int, negations: bool) -> bool:
    return bool((3 if negations else 2) ** n <= MOST_LISTED)


def of_junctions(n: int, negations: bool, is_and: bool) -> CubeListing | None:
    """Each variable is absent, plain or negated."""
    if not can_list(n, negations):
        return None
    base = 3 if negations else 2

    def accepted(weights: Array) -> Array:
        # An OR rejects what the AND of the same literals accepts on the flipped row.
        sums = np.append(subcube_sums(weights if is_and else weights[::-1], base), [0.0] if negations else [])
        result: Array = sums if is_and else weights.sum() - sums
        return result

    def accepting(weights: Array) -> Array:
        sums = _term_sums(weights[: base**n], n, base)
        return sums if is_and else np.asarray(weights.sum() - sums[::-1])

    def concept(index: int) -> Concept:
        if index == base**n:
            return Junction((1, -1), is_and)
        return Junction(subcube_term(index, n, base), is_and)

    return CubeListing(n, base**n + negations, concept, accepted, accepting)


def gains_on_cube(problem: Problem) -> Array:
    # Single precision is exact for the counts of any table, and twice as fast.
    gains = np.zeros(2**problem.sample.n, np.float32)
    gains[row_numbers(problem.sample.X)] = problem.gains
    return gains


def by_listing(problem: Problem, listing: CubeListing) -> Members:
    yield listing.concept(int(listing.accepted(gains_on_cube(problem)).argmax()))
    return None
