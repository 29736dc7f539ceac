"""Coordinates mean the decimals that they print as, because that is what the user typed."""

import decimal
from fractions import Fraction

import numpy as np

from pac_explorer.model.core.sample import Array

EXACT = decimal.Context(prec=decimal.MAX_PREC)
as_decimals = np.frompyfunc(lambda value: decimal.Decimal(repr(float(value))), 1, 1)


def as_fraction(value: float) -> Fraction:
    return Fraction(repr(float(value)))


def shifted(points: Array, by: Array) -> Array:
    """A few points stay the short decimals that they were typed as; none loses a digit that it had."""
    if len(points) > 1_000:
        return np.asarray(points + by)
    return np.asarray(as_decimals(points) + as_decimals(by), float)


def tidy(values: Array) -> Array:
    """Without the crumbs that sums of decimals leave."""
    return np.array([float(f"{value:.14g}") for value in np.ravel(values)]).reshape(np.shape(values))
