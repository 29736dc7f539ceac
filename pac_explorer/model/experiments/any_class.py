"""The bounds for a class that is known only by its size or its VC dimension."""

from decimal import Decimal

from pac_explorer.model.core import bounds
from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.model.experiments.learner_spec import whole_number

_MOST_EXPONENT, _MOST_DIMENSION = 10**18, 10**12


def read_log_size(text: str) -> Decimal:
    """ln|H|, from a whole number such as 973 or a power such as 2^100."""
    base, power, exponent = text.replace("**", "^").partition("^")
    if (size := read_whole(base, "|H|")) < 1:
        raise InputError(f"|H| must be at least 1, not {size:,}.")
    times = whole_number(read_whole(exponent, "The power"), "The power", 0, _MOST_EXPONENT) if power else 1
    return times * bounds.ln(size)


def by_size(text: str, noise: float = 0.0) -> list[Bound]:
    log_size = read_log_size(text)
    agnostic = bounds.agnostic_finite(log_size)
    return [agnostic, bounds.agnostic_finite(log_size, noise)] if noise else [bounds.finite_class(log_size), agnostic]


def by_dimension(text: str, noise: float = 0.0) -> list[Bound]:
    d = whole_number(read_whole(text, "The VC dimension"), "The VC dimension", 1, _MOST_DIMENSION)
    return [bounds.agnostic_vc(d), bounds.agnostic_vc(d, noise)] if noise else [bounds.vc(d), bounds.agnostic_vc(d)]
