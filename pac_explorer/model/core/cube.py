"""Truth tables. Row i of the cube is the binary form of i, with the first variable as its highest bit."""

from functools import lru_cache

import numpy as np

from pac_explorer.model.core.sample import Array

MOST_VARIABLES = 20


@lru_cache(maxsize=4)
def all_rows(n: int) -> Array:
    rows = np.zeros((n, 2**n), bool)
    for j in range(n):
        rows[j].reshape(2**j, 2, -1)[:, 1] = True
    rows.flags.writeable = False
    return rows.T


def row_numbers(X: Array) -> Array:
    numbers: Array = X @ (1 << np.arange(X.shape[1])[::-1])
    return numbers


def row_chances(ones: Array) -> Array:
    """The probability of each row when bit j is 1 with chance ones[j]."""
    chances = np.ones(1)
    for p in ones[::-1]:
        chances = np.concatenate([chances * (1 - p), chances * p])
    return chances
