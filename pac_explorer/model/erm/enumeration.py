"""Scoring every member of a small class on bits at once."""

import numpy as np

from pac_explorer.model.boolean.cube import row_numbers
from pac_explorer.model.boolean.listing import Listing
from pac_explorer.model.erm.problem import Members, Problem
from pac_explorer.model.sample import Array


def gains_on_cube(problem: Problem) -> Array:
    # Single precision is exact for the counts of any table, and twice as fast.
    gains = np.zeros(2**problem.sample.n, np.float32)
    gains[row_numbers(problem.sample.X)] = problem.gains
    return gains


def by_listing(problem: Problem, listing: Listing) -> Members:
    yield listing.concept(int(listing.accepted(gains_on_cube(problem)).argmax()))
    return None
