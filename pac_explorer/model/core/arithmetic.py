"""The operations of a typed formula. Each takes a few milliseconds at most, however large its operands are.

A value is a Fraction while it is exact. After a logarithm, or once it is too long, it is a Decimal of 60 digits.
"""

import decimal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

Value: TypeAlias = Fraction | Decimal

_MOST_BITS = 40_000  # of an exact value
_MOST_FACTORIAL = 3_000
_MOST_EXPONENT = 10**20
_NOISE = Decimal("1e-50")  # relative; what rounding can leave in the last of 60 digits
_LARGEST_SETTLED = 10**40  # above it, too few decimals are left to tell whether a value is whole
_TRAPS = [decimal.Overflow, decimal.Underflow, decimal.InvalidOperation, decimal.DivisionByZero]
_CONTEXT = decimal.Context(prec=60, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=_TRAPS)
TOO_LARGE, TOO_SMALL = "Its value is far too large.", "Its value is too close to 0 to be told from it."


class NoValueError(Exception):
    """Why a formula has no value, as a sentence."""


def value_of(number: Decimal) -> Value:
    """A number that was typed or given. It is exact unless it is very long, as 1e999999 is."""
    if not number.is_finite():
        raise NoValueError("It holds a value that is not finite.")
    return Fraction(number) if abs(number.adjusted()) < _MOST_BITS / 4 else number


def as_decimal(value: Value) -> Decimal:
    return value if isinstance(value, Decimal) else _CONTEXT.divide(value.numerator, value.denominator)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _exact(value: Fraction) -> Value:
    return value if _bits(value) <= _MOST_BITS else as_decimal(value)


def _rounded(operation: Callable[..., Decimal], *operands: Value) -> Value:
    """A result that only rounding keeps from a whole number is that number, so ceil(ln(125)/ln(5)) is 3."""
    try:
        result = operation(*map(as_decimal, operands))
    except decimal.Overflow:
        raise NoValueError(TOO_LARGE) from None
    except decimal.Underflow:
        raise NoValueError(TOO_SMALL) from None
    if result.copy_abs() < _LARGEST_SETTLED:
        nearest = result.to_integral_value()
        if _is_noise(_CONTEXT.subtract(result, nearest), nearest):
            return Fraction(nearest)
    return result


def _is_noise(small: Decimal, beside: Decimal) -> bool:
    return not small or (bool(beside) and small.adjusted() - beside.adjusted() < _NOISE.adjusted())


def negative(value: Value) -> Value:
    return -value if isinstance(value, Fraction) else value.copy_negate()


def add(left: Value, right: Value) -> Value:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _exact(left + right)
    total = _rounded(_CONTEXT.add, left, right)
    return Fraction(0) if _is_noise(as_decimal(total), as_decimal(left)) else total


def multiply(left: Value, right: Value) -> Value:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _exact(left * right)
    return _rounded(_CONTEXT.multiply, left, right)


def divide(left: Value, right: Value) -> Value:
    if not right:
        raise NoValueError("It divides by 0.")
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return _exact(left / right)
    return _rounded(_CONTEXT.divide, left, right)


def power(base: Value, exponent: Value) -> Value:
    if not -_MOST_EXPONENT <= exponent <= _MOST_EXPONENT:
        raise NoValueError("An exponent in it is far too large.")
    if not exponent:
        return Fraction(1)
    if not base and exponent < 0:
        raise NoValueError("It divides by 0.")
    times = exponent.numerator if isinstance(exponent, Fraction) and exponent.denominator == 1 else None
    if times is None and base < 0:
        raise NoValueError("A negative number has only whole powers.")
    if times is not None and isinstance(base, Fraction) and (_bits(base) - 1) * abs(times) <= _MOST_BITS:
        return _exact(base**times)
    return _rounded(_CONTEXT.power, base, exponent)


def _count(value: Value, operation: str) -> int:
    if isinstance(value, Decimal) and value >= _LARGEST_SETTLED:
        raise NoValueError(TOO_LARGE)
    if isinstance(value, Decimal) or value.denominator != 1 or value < 0:
        raise NoValueError(f"{operation} is defined for whole numbers from 0 up.")
    return value.numerator


def factorial(value: Value) -> Value:
    n = _count(value, "The factorial")
    if n > _MOST_FACTORIAL:
        raise NoValueError(f"A factorial in it is far too large; the limit is {_MOST_FACTORIAL:,}!.")
    return Fraction(math.factorial(n))


def _binomial(above: Value, below: Value) -> Value:
    n, k = _count(above, "A binomial coefficient"), _count(below, "A binomial coefficient")
    if min(k, n - k) * n.bit_length() > 2 * _MOST_BITS:
        raise NoValueError("A binomial coefficient in it is far too large.")
    return _exact(Fraction(math.comb(n, k)))


def ceil(value: Value) -> Fraction:
    if isinstance(value, Fraction):
        return Fraction(math.ceil(value))
    if value.copy_abs() >= _LARGEST_SETTLED:
        raise NoValueError("Its value is too large to be known to the last digit.")
    return Fraction(value.to_integral_value(decimal.ROUND_CEILING))


def ln(value: Value) -> Value:
    if value <= 0:
        raise NoValueError("A logarithm needs a number above 0.")
    return _rounded(_CONTEXT.ln, value)


def sqrt(value: Value) -> Value:
    if value < 0:
        raise NoValueError("A negative number has no square root.")
    return _rounded(_CONTEXT.sqrt, value)


def _least(*values: Value) -> Value:
    """By subtraction, since Python takes long to compare a Decimal with a long Fraction."""
    least = values[0]
    for value in values[1:]:
        if add(value, negative(least)) < 0:
            least = value
    return least


_PI = Decimal("3.14159265358979323846264338327950288419716939937510582097494")
CONSTANTS: dict[str, Value] = {"e": _CONTEXT.exp(1), "pi": _PI, "π": _PI}
OF_ONE: dict[str, Callable[[Value], Value]] = {
    "ln": ln,
    "log2": lambda value: divide(ln(value), ln(Fraction(2))),
    "log10": lambda value: divide(ln(value), ln(Fraction(10))),
    "exp": lambda value: _rounded(_CONTEXT.exp, value),
    "sqrt": sqrt,
    "ceil": ceil,
    "floor": lambda value: negative(ceil(negative(value))),
    "abs": lambda value: negative(value) if value < 0 else value,
}
OF_SEVERAL: dict[str, Callable[..., Value]] = {
    "min": _least,
    "max": lambda *values: negative(_least(*map(negative, values))),
    "binomial": _binomial,
}
