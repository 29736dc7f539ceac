"""The bounds for a class that is known only by its size or its VC dimension."""

from decimal import Decimal

from pac_explorer.model.core import arithmetic, bounds
from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import evaluate
from pac_explorer.model.core.numbers import WHOLE_MARKS, read_whole, refusing
from pac_explorer.model.core.numerals import numeral
from pac_explorer.model.experiments.learner_spec import whole_number

_MOST_EXPONENT, _MOST_DIMENSION = 10**18, 10**12
_LARGEST_COUNTED = 10**39  # above it, only the logarithm of a formula matters, and not whether it is whole


def read_log_size(text: str) -> Decimal:
    """ln|H|, from a whole number such as 973 or a formula such as 3^10 + 1, which may be far too long to write out."""
    base, power, exponent = text.replace("**", "^").partition("^")
    parts = (base, exponent) if power else (base,)
    if any(numeral(part, "|H|", WHOLE_MARKS) is None for part in parts):
        return _log_of_a_formula(text)
    times = whole_number(read_whole(exponent, "The power"), "The power", 0, _MOST_EXPONENT) if power else 1
    return times * _log_of_a_count(base)


def _log_of_a_count(text: str) -> Decimal:
    if (size := read_whole(text, "|H|")) < 1:
        raise InputError(f"|H| must be at least 1, not {size:,}.")
    return bounds.ln(size)


def _log_of_a_formula(text: str) -> Decimal:
    with refusing(text, "|H|", "a whole number"):
        size = evaluate(text, doubtful_marks=WHOLE_MARKS)
        return arithmetic.as_decimal(arithmetic.ln(size)) if size > _LARGEST_COUNTED else _log_of_a_count(text)


def read_dimension(text: str) -> int:
    return whole_number(read_whole(text, "The VC dimension"), "The VC dimension", 1, _MOST_DIMENSION)


def uniform_by_size(text: str) -> list[Bound]:
    return [bounds.hoeffding(read_log_size(text))]


def uniform_by_dimension(text: str) -> list[Bound]:
    return [bounds.uniform_vc(read_dimension(text))]


def by_size(text: str, noise: float = 0.0) -> list[Bound]:
    log_size = read_log_size(text)
    agnostic = bounds.agnostic_finite(log_size)
    return [agnostic, bounds.agnostic_finite(log_size, noise)] if noise else [bounds.finite_class(log_size), agnostic]


def by_dimension(text: str, noise: float = 0.0) -> list[Bound]:
    d = read_dimension(text)
    return [bounds.agnostic_vc(d), bounds.agnostic_vc(d, noise)] if noise else [bounds.vc(d), bounds.agnostic_vc(d)]
