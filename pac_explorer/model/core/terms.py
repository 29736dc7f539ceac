"""A formula in the variables of an example, such as -(x^2 + y^2), which is worked out for many examples at once."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import EXPONENT, FROM_SUPERSCRIPTS, TEXT, Notation, listed
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

DIGITS = 13
_MOST_TOKENS = 300  # which also keeps every recursion shallow
_OF_ONE: dict[str, Callable[[Array], Array]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "sin": lambda angle: _without_crumbs(np.sin(angle), np.abs(angle)),
    "cos": lambda angle: _without_crumbs(np.cos(angle), np.abs(angle)),
    "floor": lambda value: np.floor(_short(value)),
    "ceil": lambda value: np.ceil(_short(value)),
}
_OF_SEVERAL: dict[str, Callable[[Array, Array], Array]] = {"min": np.minimum, "max": np.maximum}
_OPERATORS: dict[str, Callable[[Array, Array], Array]] = {
    "+": lambda one, other: _without_crumbs(one + other, np.abs(one)),
    "-": lambda one, other: _without_crumbs(one - other, np.abs(one)),
    "*": np.multiply,
    "/": lambda one, other: np.where(other == 0, np.nan, one / other),
    "^": np.power,
}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "minus": 2, "^": 3}
_CONSTANTS = {"pi": math.pi, "π": math.pi}
RESERVED = frozenset({*_OF_ONE, *_OF_SEVERAL, *_CONSTANTS})


@dataclass(frozen=True)
class Term:
    """A number, a variable, or an operator or function with its operands."""

    kind: str  # "number", "variable", "minus", a constant, an operator or a function
    operands: tuple["Term", ...] = ()
    value: float = 0.0  # the number, or the variable's column

    def values(self, X: Array) -> Array:
        """NaN where it has none. They are rounded, so that (0.3, 0.4) and (0.5, 0) have the same x² + y²."""
        with np.errstate(all="ignore"):
            exact = self._unrounded(X)
            return _short(np.clip(exact, -limits.MAGNITUDE, limits.MAGNITUDE))

    def _unrounded(self, X: Array) -> Array:
        if self.kind == "variable":
            return X[:, int(self.value)].astype(float)
        if not self.operands:
            return np.full(len(X), _CONSTANTS.get(self.kind, self.value))
        operands = [operand._unrounded(X) for operand in self.operands]
        if self.kind == "minus":
            return -operands[0]
        if self.kind in _OF_ONE:
            return _OF_ONE[self.kind](operands[0])
        return reduce((_OPERATORS | _OF_SEVERAL)[self.kind], operands)

    def variables(self) -> frozenset[int]:
        own = {int(self.value)} if self.kind == "variable" else set()
        return frozenset(own).union(*(operand.variables() for operand in self.operands))

    def degree(self) -> int | None:
        """At least its degree, if it is written as a polynomial."""
        if not self.variables():
            return 0
        degrees = [degree for operand in self.operands if (degree := operand.degree()) is not None]
        if len(degrees) < len(self.operands):
            return None
        if self.kind in ("variable", "+", "-", "minus"):
            return max(degrees, default=1)
        if self.kind == "*" or (self.kind == "/" and not degrees[1]):
            return sum(degrees)
        last = self.operands[-1]
        is_power = self.kind == "^" and last.kind == "number" and last.value.is_integer()
        return degrees[0] * int(last.value) if is_power else None

    def write(self, names: Sequence[str], notation: Notation = TEXT) -> str:
        if self.kind == "number":
            return notation.number(self.value, 6)
        if self.kind == "variable":
            return notation.name(names[int(self.value)])
        if self.kind not in _BINDING:
            arguments = ", ".join(operand.write(names, notation) for operand in self.operands)
            return notation.word(self.kind) + (f"({arguments})" if arguments else "")

        def side(operand: Term, least: int) -> str:
            text = operand.write(names, notation)
            is_loose = _BINDING.get(operand.kind, 4) < least or (
                operand.kind == "number" and "10" in text[1:] and least > 2
            )
            return f"({text})" if is_loose else text

        binding, first, last = _BINDING[self.kind], self.operands[0], self.operands[-1]
        if self.kind == "minus":
            return notation.minus + side(first, 3)
        if self.kind == "^" and last.kind == "number" and last.value in range(2, 100):
            return notation.power(side(first, 4), int(last.value))
        if self.kind == "^":
            return notation.raised(side(first, 4), side(last, 4))
        sign = {"+": " + ", "-": f" {notation.minus} ", "*": notation.product, "/": "/"}[self.kind]
        return side(first, binding) + sign + side(last, 3 if last.kind == "minus" else binding + 1)


def _without_crumbs(result: Array, size: Array) -> Array:
    """0 where all that is left of numbers of this size is rounding."""
    return np.where(np.abs(result) < 1e-15 * size, 0.0, result)


def _short(values: Array) -> Array:
    decimals = np.clip(DIGITS - 1 - np.floor(np.log10(np.abs(values))), -300, 300)
    up, down = 10.0 ** np.maximum(decimals, 0), 10.0 ** np.maximum(-decimals, 0)
    return np.asarray(np.round(values * up / down) * down / up + 0.0)


def read_term(tokens: Tokens, names: Names) -> Term:
    """All of these tokens, as one formula."""
    limits.require_at_most(len(tokens.all), _MOST_TOKENS, "numbers, names and signs in one formula")
    term = _sum(tokens, names, 0)
    tokens.expect_end()
    return term


def _sum(tokens: Tokens, names: Names, depth: int) -> Term:
    term = _product(tokens, names, depth)
    while tokens.at("+", "-"):
        term = Term(tokens.take().text, (term, _product(tokens, names, depth)))
    return term


def _product(tokens: Tokens, names: Names, depth: int) -> Term:
    term = _signed(tokens, names, depth)
    while tokens.at("*", "/", "(") or tokens.next.kind in ("word", "quoted"):
        if term.kind == "/" and not tokens.at("*", "/"):
            raise InputError("After a divisor, write * before the next factor, as in x/2 * y.")
        sign = tokens.take().text if tokens.at("*", "/") else "*"
        term = Term(sign, (term, _signed(tokens, names, depth)))
    return term


def _signed(tokens: Tokens, names: Names, depth: int) -> Term:
    limits.require_at_most(depth, limits.NESTING // 2, "levels of brackets")
    if tokens.skip("-"):
        return Term("minus", (_signed(tokens, names, depth + 1),))
    tokens.skip("+")
    base = _atom(tokens, names, depth)
    if tokens.next.kind == "word" and re.fullmatch(EXPONENT, tokens.next.text):
        return _raised(base, tokens.take().text)
    if [token.text for token in tokens.all[tokens.taken : tokens.taken + 2]] == ["*", "*"]:
        tokens.taken += 2
    elif not tokens.skip("^"):
        return base
    return Term("^", (base, _signed(tokens, names, depth + 1)))


def _raised(base: Term, superscript: str) -> Term:
    return Term("^", (base, Term("number", value=float(superscript.translate(FROM_SUPERSCRIPTS)))))


def _atom(tokens: Tokens, names: Names, depth: int) -> Term:
    if tokens.skip("("):
        inner = _sum(tokens, names, depth + 1)
        tokens.expect(")")
        return inner
    if tokens.next.kind == "number":
        return Term("number", value=tokens.number())
    word = tokens.next.text
    if tokens.next.kind == "word" and word not in names:
        if word.lower() in _CONSTANTS:
            tokens.take()
            return Term("pi")
        plain, superscript = split_power(word)
        if plain and superscript:
            tokens.take()
            return _raised(Term("variable", value=Tokens(plain).variable(names)), superscript)
        if tokens.all[tokens.taken + 1].text == "(" and len(word) > 1 and not word[-1].isdigit():
            return _call(tokens, names, depth)
        if word.lower() in RESERVED:
            return _call(tokens, names, depth)
    return Term("variable", value=tokens.variable(names))


def split_power(word: str) -> tuple[str, str]:
    """x² as x and ²."""
    plain = re.sub(f"{EXPONENT}$", "", word)
    return plain, word[len(plain) :]


def _call(tokens: Tokens, names: Names, depth: int) -> Term:
    name = tokens.take().text.lower()
    if name in ("log", "lg"):
        raise InputError(f"Books differ on the base of {name}. Type ln, log2 or log10.")
    if name not in RESERVED:
        raise InputError(f"There is no function {name[:30]!r}; there are {listed([*_OF_ONE, *_OF_SEVERAL], 20)}.")
    tokens.expect("(")
    operands = [_sum(tokens, names, depth + 1)]
    while name in _OF_SEVERAL and tokens.skip(","):
        operands.append(_sum(tokens, names, depth + 1))
    tokens.expect(")")
    return Term(name, tuple(operands))
