"""Sizes past which work is refused, before the memory is taken."""

from pac_explorer.model.core.errors import InputError

POINTS = 1_000_000
TABLE_ROWS = 100_000
VARIABLES = 1_024
CELLS = 20_000_000
DERIVED_COLUMNS = 2_000_000
MEMBERS = 10_000  # of a class that a user lists
TRIALS = 1_000_000
DATA_FILE_BYTES = 200_000_000
SAVED_FILE_BYTES = 1_000_000_000  # room for the most cells in base64, with row names as long as a data file
NESTING = 100
# Squares and products of coordinates must stay finite.
MAGNITUDE = 1e100


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        shown = f"{count:,}" if count < 10**15 else "more than 10¹⁵"
        raise InputError(f"That needs {shown} {what}; the limit is {limit:,}.")


def most_examples(n: int, bits: bool) -> int:
    """Points of the plane have the higher limit; anything else is a table."""
    return POINTS if n == 2 and not bits else min(TABLE_ROWS, CELLS // max(n, 1))


def require_sample_size(m: int, n: int, bits: bool) -> None:
    require_at_most(n, VARIABLES, "variables")
    if n == 2 and not bits:
        require_at_most(m, POINTS, "points")
    else:
        require_at_most(m, TABLE_ROWS, "rows")
        require_at_most(m * n, CELLS, "cells")
