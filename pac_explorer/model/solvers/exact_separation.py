"""Deciding in exact arithmetic whether two small sets of points can be separated.

Coordinates count as the decimals that they print as, because that is what the user typed.
"""

import math
from dataclasses import dataclass
from decimal import MAX_PREC, Decimal, localcontext

import numpy as np

from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.decimals import as_decimals
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True, eq=False)
class Separation:
    """Either an irreducible set of rows whose hulls meet, or the normal of a separating plane."""

    meeting: Array | None = None
    normal: Array | None = None
    whole_normal: Array | None = None  # the same direction in integers, before rounding


def separate_exactly(X: Array, y: Array, budget: Budget) -> Separation:
    """Phase one of the simplex method, in integers, on Σ αᵢsᵢ(xᵢ, 1) = 0, Σ αᵢ = 1, α ≥ 0."""
    count, n = X.shape
    budget.afford(3 * X.size)
    columns, scales = zip(*(as_integers(column) for column in X.T), strict=True)
    signs = np.where(y, 1, -1).astype(object)
    equations = np.array([*(signs * column for column in columns), signs, signs * signs], dtype=object)
    identity = np.eye(n + 2, dtype=int).astype(object)
    tableau = np.hstack([equations, identity, identity[:, -1:]])
    tableau = np.vstack([tableau, tableau.sum(axis=0)])  # the last row is the sum of the artificial variables
    basis, divisor = list(range(count, count + n + 2)), 1

    while tableau[-1, -1] and tableau[-1, entering := int(tableau[-1, :count].argmax())] > 0:
        budget.afford(tableau.size * (0.2 + (divisor.bit_length() / 600) ** 2))
        leaving = _leaving_row(tableau[:-1], entering)
        pivot_row = tableau[leaving].copy()
        tableau = (tableau * pivot_row[entering] - np.outer(tableau[:, entering], pivot_row)) // divisor
        tableau[leaving], basis[leaving], divisor = pivot_row, entering, pivot_row[entering]

    if not tableau[-1, -1]:
        return Separation(meeting=np.array([j for i, j in enumerate(basis) if j < count and tableau[i, -1]]))
    normal = [-price * scale for price, scale in zip(tableau[-1, count : count + n], scales, strict=True)]
    longest = max(map(abs, normal)) or 1
    return Separation(normal=np.array([weight / longest for weight in normal]), whole_normal=np.array(normal, object))


def _leaving_row(rows: Array, entering: int) -> int:
    """The ratio test. Nearly every pivot is degenerate, and breaking ties lexicographically rules out cycles."""
    tied, column = [i for i in range(len(rows)) if rows[i, entering] > 0], -1
    while len(tied) > 1:
        least = tied[0]
        for i in tied:
            if rows[i, column] * rows[least, entering] < rows[least, column] * rows[i, entering]:
                least = i
        tied = [i for i in tied if rows[i, column] * rows[least, entering] == rows[least, column] * rows[i, entering]]
        column -= 1
    return tied[0]


def more_rows(kept: Array, m: int) -> Array:
    """As many again of the other rows. A few rows can be separable by rounding alone where more are not."""
    return np.setdiff1d(np.arange(m), kept)[: len(kept)]


def exact_scores(X: Array, whole_normal: Array, budget: Budget) -> Array:
    """w·x for each row, without rounding."""
    scores, weights = [], [Decimal(weight) for weight in whole_normal]
    for block in np.array_split(X, X.size // 10_000 + 1):
        budget.spend(3 * block.size)
        with localcontext(prec=MAX_PREC):
            rows = block.astype(float).tolist()
            scores += [sum(w * Decimal(repr(value)) for w, value in zip(weights, row, strict=True)) for row in rows]
    return np.array(scores, object)


def as_integers(column: Array) -> tuple[Array, int]:
    """The decimals, shifted to start at 0, times the least factor that makes them whole; and that factor."""
    decimals = column if column.dtype == object else as_decimals(column)
    ratios = [value.as_integer_ratio() for value in decimals]
    scale = math.lcm(*{denominator for _, denominator in ratios})
    whole = np.array([numerator * (scale // denominator) for numerator, denominator in ratios], dtype=object)
    return whole - whole[0], scale
