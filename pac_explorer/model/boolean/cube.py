"""Truth tables. Row i of the cube is the binary form of i, with the first variable as its highest bit."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pac_explorer.model.boolean.formulas import Formula, Memory
from pac_explorer.model.boolean.packed import literal_table, unpack
from pac_explorer.model.concept import Concept
from pac_explorer.model.geometry.shapes import HalfSpace
from pac_explorer.model.sample import Array

MOST_VARIABLES = 20


@lru_cache(maxsize=4)
def all_rows(n: int) -> Array:
    rows = np.zeros((n, 2**n), bool)
    for j in range(n):
        rows[j].reshape(2**j, 2, -1)[:, 1] = True
    rows.flags.writeable = False
    return rows.T


@lru_cache(maxsize=32)
def _literals(n: int) -> Array:
    return literal_table(all_rows(n))


def row_numbers(X: Array) -> Array:
    numbers: Array = X @ (1 << np.arange(X.shape[1])[::-1])
    return numbers


def truth_table(concept: Concept, variables: Sequence[int]) -> Array:
    """The concept on every setting of some variables, in rising order, that include all it mentions."""
    count = len(variables)
    if isinstance(concept, Formula) and count:
        # Rows of variables that are not mentioned are never read, so their memory is never taken.
        table = np.zeros((2 * variables[-1] + 3, _literals(count).shape[1]), np.uint64)
        for place, variable in enumerate(variables, 1):
            table[[variable + 1, -variable - 1]] = _literals(count)[[place, -place]]
        return unpack(concept.evaluate(table), 2**count)
    if isinstance(concept, HalfSpace):
        return HalfSpace(tuple(concept.w[j] for j in variables), concept.b).predict(all_rows(count))
    if isinstance(concept, Memory):
        return np.bincount(row_numbers(concept.rows), minlength=2**count) > 0
    return concept.predict(all_rows(count) if count else np.zeros((1, 1), bool))


def row_chances(ones: Array) -> Array:
    """The probability of each row when bit j is 1 with chance ones[j]."""
    chances = np.ones(1)
    for p in ones[::-1]:
        chances = np.concatenate([chances * (1 - p), chances * p])
    return chances
