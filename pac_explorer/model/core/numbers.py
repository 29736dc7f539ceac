"""The one reader of a typed number or formula, for every field of the window and every flag of the command line."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from pac_explorer.model.core import arithmetic
from pac_explorer.model.core.arithmetic import NoValueError, Value, as_decimal
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import evaluate
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.core.numerals import numeral

_MOST_DIGITS = 400
WHOLE_MARKS = ",."  # where a whole number is wanted, 2.500 may be 2500 too


def read_number(text: str, name: str, values: Mapping[str, float] | None = None, percentages: bool = False) -> float:
    """A number or a formula, which may use `values`. The caller checks the range, which NaN is never in."""
    exact = numeral(text, name)
    if exact is None:
        with refusing(text, name, "a number"):
            exact = as_decimal(evaluate(text, values, percentages=percentages))
            if math.isinf(float(exact)):
                raise NoValueError(arithmetic.TOO_LARGE)
    if exact and not float(exact):
        raise InputError(f"{name} is too close to 0 to be told from it: {text.strip()[:30]}.")
    return float(exact)


def read_plain_number(text: str, name: str) -> float:
    """For data, where 1-2 or 1/2/2020 is not arithmetic."""
    if numeral(text, name) is None:
        raise InputError(f"{name} must be a number, not {text[:30]!r}.")
    return read_number(text, name)


def read_whole(text: str, name: str, round_up: bool = False, values: Mapping[str, float] | None = None) -> int:
    """With `round_up`, a formula need not come to a whole number. A number that is typed must still be one."""
    exact = numeral(text, name, WHOLE_MARKS)
    if exact is None:
        return _whole_of_a_formula(text, name, round_up, values)
    if not exact.is_finite() or exact != exact.to_integral_value():
        raise InputError(f"{name} must be a whole number, not {text[:30]!r}.")
    _require_few_digits(exact, text, name)
    return int(exact)


def _whole_of_a_formula(text: str, name: str, round_up: bool, values: Mapping[str, float] | None) -> int:
    with refusing(text, name, "a whole number"):
        value = evaluate(text, values, WHOLE_MARKS)
        _require_few_digits(as_decimal(value), text, name)
        above = arithmetic.ceil(value)
    if not round_up and (isinstance(value, Decimal) or value != above):
        raise InputError(f"{name} must be a whole number, but {text.strip()[:30]} comes to {value_text(value)}.")
    return int(above)


def _require_few_digits(number: Decimal, text: str, name: str) -> None:
    if number.adjusted() > _MOST_DIGITS:
        raise InputError(f"{name} is far too large: {text.strip()[:30]}.")


@contextmanager
def refusing(text: str, name: str, kind: str) -> Iterator[None]:
    """Turns the reason why a formula has no value into a message about its field."""
    try:
        yield
    except NoValueError as cause:
        raise InputError(f"{name} must be {kind}, not {text[:30]!r}. {cause}".strip()) from None


def value_text(value: Value | float) -> str:
    """What a formula came to, in five digits, or in as many more as show that it is not whole."""
    number = as_decimal(value) if isinstance(value, Fraction | Decimal) else Decimal(str(value))
    if number == number.to_integral_value():
        text = rounded(float(number), 15)
    else:
        texts = (f"{number:.{digits}g}" for digits in range(max(5, min(number.adjusted() + 3, 60)), 61))
        text = next((each for each in texts if Decimal(each) != Decimal(each).to_integral_value()), str(number))
        if "e" not in text:
            text = text.rstrip("0")
    return text.replace("-", "−")
