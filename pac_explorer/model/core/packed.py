"""Columns of bits, 64 rows to a word.

A literal is +(j + 1) for column j and −(j + 1) for its negation. A group is a clause or a term: a row of
literals, padded with 0.
"""

import itertools
import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.sample import Array, Sample

_BLOCK_WORDS = 1 << 18


def pack(bits: Array) -> Array:
    """Pack the last axis into words, padding with 0."""
    words = np.zeros((*bits.shape[:-1], -(-bits.shape[-1] // 64) * 8), np.uint8)
    packed = np.packbits(bits, axis=-1, bitorder="little")
    words[..., : packed.shape[-1]] = packed
    return words.view("<u8")


def unpack(words: Array, count: int) -> Array:
    return np.unpackbits(words.view(np.uint8), axis=-1, count=count, bitorder="little").view(bool)


def literal_table(X: Array) -> Array:
    """Row `literal` holds the examples that make it true; negations index from the end, and row 0 is empty."""
    columns = pack(np.ascontiguousarray(X.T))
    return np.vstack([np.zeros_like(columns[:1]), columns, ~columns[::-1]])


def clause_values(table: Array, clauses: Array, budget: Budget | None = None) -> Iterator[Array]:
    """The examples that satisfy each clause, a block of clauses at a time. Padding bits are arbitrary."""
    block = max(1, _BLOCK_WORDS // max(1, table.shape[1]))
    for start in range(0, len(clauses), block):
        literals = clauses[start : start + block]
        values = table[literals[:, 0]]
        for position in range(1, literals.shape[1]):
            values |= table[literals[:, position]]
        if budget:
            budget.spend(10 + values.size / 100)
        yield values


def coverage(sample: Sample, tests: Array, budget: Budget) -> tuple[Array, Array]:
    """How many positives, and how many negatives, each test is true on."""
    labels = [pack(sample.y), pack(~sample.y)]
    # A term is true where the clause of its negated literals is false.
    blocks = [
        [np.bitwise_count(~values & rows).sum(axis=1, dtype=np.int64) for rows in labels]
        for values in clause_values(literal_table(sample.X), -tests, budget)
    ]
    positives, negatives = np.hstack(blocks)
    return positives, negatives


def group_count(n: int, k: int) -> int:
    """How many clauses, or terms, have from 1 to k literals over different variables."""
    return sum(math.comb(n, size) << size for size in range(1, min(n, k) + 1))


@lru_cache(maxsize=4)
def all_groups(n: int, k: int) -> Array:
    """Those groups, shorter ones first."""
    limits.require_at_most(group_count(n, k), limits.DERIVED_COLUMNS, "derived columns")
    width, blocks = min(n, k), []
    for size in range(1, width + 1):
        variables = np.fromiter(itertools.chain.from_iterable(itertools.combinations(range(1, n + 1), size)), np.int16)
        signs = np.array(list(itertools.product([1, -1], repeat=size)), np.int16)
        groups = (variables.reshape(-1, 1, size) * signs).reshape(-1, size)
        blocks.append(np.pad(groups, ((0, 0), (0, width - size))))
    result = np.vstack(blocks)
    result.flags.writeable = False
    return result


def without_subsumed(groups: Array) -> Array:
    """Drop each group that holds a shorter one. Every superset of a group given must be given too."""
    width = groups.shape[1]
    if width == 1 or not len(groups):
        return groups
    # Under the limit on derived columns, these keys fit in 63 bits.
    base = 2 * int(np.abs(groups).max()) + 1
    digits, places = groups.astype(np.int64) % base, base ** np.arange(width, dtype=np.int64)
    keys = np.sort(digits @ places)
    subsumed = np.zeros(len(groups), bool)
    for position in range(width):
        shorter = np.delete(digits, position, axis=1) @ places[:-1]
        present = keys[np.minimum(np.searchsorted(keys, shorter), len(keys) - 1)] == shorter
        subsumed |= present & (groups[:, position] != 0)
    return groups[~subsumed]
