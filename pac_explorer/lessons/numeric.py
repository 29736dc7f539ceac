"""A number as a student types it, and how far from the truth it may lie."""

import math
from dataclasses import dataclass

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number, value_text
from pac_explorer.model.core.numerals import could_be_thousands, in_ascii, numeral, require_clear
from pac_explorer.views.facts.fact import Precision

_RELATIVE_ROUNDING_ERROR = 0.005  # three significant digits are always within it
_SIMULATION_ERROR = 0.02
_LARGEST_ROUNDING_ERROR = 0.05  # of a teacher's own number, which keeps its first decimal
_FLOAT_ERROR = 1e-12


@dataclass(frozen=True)
class Accepted:
    """The right number, and the ends of the range of replies that count as right."""

    truth: float
    low: float
    high: float

    @staticmethod
    def around(truth: float, tolerance: float, precision: Precision | None) -> "Accepted":
        """Without a precision, the truth is a number that the teacher has typed."""
        if precision is None:
            allowed = tolerance or _rounding_error(truth)
        else:
            allowed = max(tolerance, _least_tolerance(truth, precision))
        slack = _FLOAT_ERROR * abs(truth)
        if precision is Precision.SAMPLE_SIZE and allowed <= 1:
            # m ≥ 175.28 says the same as m ≥ 176, but rounding down to 175 breaks the guarantee.
            return Accepted(truth, min(truth - 1 + slack, truth - slack), truth + allowed + slack)
        return Accepted(truth, truth - allowed - slack, truth + allowed + slack)

    def __contains__(self, number: float) -> bool:
        return self.low <= number <= self.high


def _least_tolerance(truth: float, precision: Precision) -> float:
    """How far off a correct answer may be, however strict the teacher's tolerance is."""
    if precision is Precision.SIMULATED:
        return _SIMULATION_ERROR
    if precision is Precision.ROUNDED:
        return _RELATIVE_ROUNDING_ERROR * abs(truth)
    return 0.0


def _rounding_error(truth: float) -> float:
    """Half a unit of the third significant digit. A whole number needs no rounding."""
    if truth == round(truth):
        return 0.0
    third_digit = 10.0 ** (math.floor(math.log10(abs(truth))) - 2)
    return min(third_digit / 2, _LARGEST_ROUNDING_ERROR)


def number_in(reply: str) -> float:
    """As it would be written on paper: 0.25, 25%, 1/4 or a formula."""
    number = read_number(reply, "The answer", percentages=True) if is_formula(reply) else _fraction_in(reply)
    if not math.isfinite(number):
        raise InputError(f"The answer must be a finite number, not {reply[:30]!r}.")
    return number


def is_formula(reply: str) -> bool:
    """Whether it is more than a number or a fraction, each perhaps in per cent."""
    parts = in_ascii(reply).removesuffix("%").split("/", 1)
    return any(numeral(part, "The answer", doubtful_marks="") is None for part in parts)


def _fraction_in(reply: str) -> float:
    """Here the % belongs to the whole, so 1/4% is a quarter of one per cent."""
    text = in_ascii(reply)
    above, bar, below = text.removesuffix("%").partition("/")
    divisor = read_number(below, "The answer") if bar else 1.0
    if text.endswith("%"):
        divisor *= 100
    return read_number(above, "The answer") / divisor if divisor else math.nan


def with_its_value(reply: str) -> str:
    """A reply that can be read, and what it comes to if it is a formula."""
    return f"{reply} = {value_text(number_in(reply))}" if is_formula(reply) else reply


def require_one_reading(reply: str, name: str = "The answer") -> None:
    """Much of the world writes ten thousand as 10.000. Other digits after the point are taken as decimals."""
    text = in_ascii(reply)
    if text.endswith(".000"):
        require_clear(text, name, doubtful_marks=".")


def in_thousands(reply: str) -> float | None:
    """What the reply means if its point parts the thousands, as in 1.124; None if it cannot."""
    text = in_ascii(reply)
    return float(text.replace(".", "")) if could_be_thousands(text, marks=".") else None
