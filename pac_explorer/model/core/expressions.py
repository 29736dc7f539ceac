"""The parser of a typed formula, such as 3^10 + 1 or 40*ln(80). Nothing that is typed is ever executed."""

import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import NoReturn

from pac_explorer.model.core import arithmetic
from pac_explorer.model.core.arithmetic import CONSTANTS, OF_ONE, OF_SEVERAL, NoValueError, Value
from pac_explorer.model.core.notation import listed
from pac_explorer.model.core.numerals import could_be_thousands, in_ascii, numeral, two_readings

NAMES = (*OF_ONE, *OF_SEVERAL, *CONSTANTS)
_MOST_CHARACTERS, _MOST_NESTING = 500, 40
_SYNONYMS = {"**": "^", "×": "*", "·": "*", "⋅": "*", "÷": "/", "log₂": "log2", "log₁₀": "log10"}
_FROM_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_WORD = re.compile(r"@?[^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹][^\W⁰¹²³⁴⁵⁶⁷⁸⁹]*")
_NUMERAL = r"(?:[0-9]|[{marks}][0-9])(?:[0-9{marks}]|[ '](?=[0-9]{{3}}))*(?:[eE][-+]?[0-9]+)?"
_WITH_COMMAS, _WITHOUT_COMMAS = (re.compile(_NUMERAL.format(marks=marks)) for marks in (".,", "."))
_COMMA_IN_A_NUMBER = re.compile(r"(?<![0-9.])[0-9]+,(?:[0-9]+(?![0-9.])|[0-9]{3}\.[0-9]*)")


def evaluate(
    text: str, values: Mapping[str, float | Decimal] | None = None, doubtful_marks: str = ",", percentages: bool = False
) -> Value:
    """Raises NoValueError with the cause. Each of `values` is written by its name, with or without @ before it."""
    if len(text) > _MOST_CHARACTERS:
        raise NoValueError(f"A formula may have {_MOST_CHARACTERS} characters at most.")
    if re.search(r"\d[–—]\d", text):
        raise NoValueError("That dash could mean a range. To subtract, type - or put spaces around it.")
    plain = in_ascii(text)
    for spelling, sign in _SYNONYMS.items():
        plain = plain.replace(spelling, sign)
    return _Parser(plain, values or {}, doubtful_marks, percentages).whole()


def outside_parentheses(text: str) -> str:
    """The text with a _ for each character within parentheses. It ends at a ) that closes none."""
    depth, kept = 0, []
    for sign in text:
        depth -= sign == ")"
        if depth < 0:
            break
        kept.append("_" if depth else sign)
        depth += sign == "("
    return "".join(kept)


class _Parser:
    """Recursive descent, with a method for each level of precedence. Each returns the value of what it has read."""

    def __init__(
        self, text: str, values: Mapping[str, float | Decimal], doubtful_marks: str, percentages: bool
    ) -> None:
        self._rest = text
        self._values = {name.removeprefix("@"): value for name, value in values.items()}
        self._doubtful_marks, self._percentages = doubtful_marks, percentages
        self._numeral = _WITH_COMMAS
        self._depth = 0
        self._last = ""  # what was taken last

    def whole(self) -> Value:
        value = self._sum()
        if self._rest:
            self._fail_after_a_value()
        return value

    def _take(self, text: str) -> str:
        self._rest, self._last = self._rest[len(text) :].lstrip(), text
        return text

    def _skip(self, *signs: str) -> str:
        return self._take(self._rest[0]) if self._rest.startswith(signs) else ""

    def _fail_after_a_value(self) -> NoReturn:
        if not self._rest:
            raise NoValueError("A ( is never closed.")
        if self._rest[0] == ")":
            raise NoValueError("A ) has no ( before it.")
        if self._rest[0].isalnum() or self._rest[0] in "(√@":
            raise NoValueError(f"An operator such as * is missing before “{self._rest[:12]}”.")
        raise NoValueError(f"“{self._rest[0]}” cannot follow “{self._last[:12]}”.")

    def _sum(self) -> Value:
        value = self._product()
        while sign := self._skip("+", "-"):
            term = self._product()
            value = arithmetic.add(value, term if sign == "+" else arithmetic.negative(term))
        return value

    def _product(self) -> Value:
        value = self._signed()
        while sign := self._skip("*", "/"):
            if sign == "*":
                value = arithmetic.multiply(value, self._signed())
            else:
                value = arithmetic.divide(value, self._divisor_or_exponent())
        return value

    def _divisor_or_exponent(self) -> Value:
        value = self._signed()
        if self._last == "%":
            raise NoValueError("The % could belong to the last number or to all before it. Add parentheses.")
        return value

    def _signed(self) -> Value:
        """Every recursion passes through here, so this is where its depth is counted."""
        self._depth += 1
        if self._depth > _MOST_NESTING:
            raise NoValueError(f"It is nested more than {_MOST_NESTING} deep.")
        if self._skip("-"):
            value = arithmetic.negative(self._signed())
        elif self._skip("+"):
            value = self._signed()
        elif self._skip("√"):
            value = arithmetic.sqrt(self._signed())
        else:
            value = self._power()
        self._depth -= 1
        return value

    def _power(self) -> Value:
        value = self._atom()
        if self._skip("!"):
            value = arithmetic.factorial(value)
        if raised := _SUPERSCRIPT.match(self._rest):
            return arithmetic.power(value, Fraction(self._take(raised[0]).translate(_FROM_SUPERSCRIPTS)))
        if self._skip("^"):
            return arithmetic.power(value, self._divisor_or_exponent())
        if self._percentages and self._skip("%"):
            return arithmetic.divide(value, Fraction(100))
        return value

    def _atom(self) -> Value:
        if self._skip("("):
            return self._arguments(several=False)[0]
        if found := self._numeral.match(self._rest):
            return self._number(self._take(found[0]))
        # The longest first, since a name may hold a hyphen.
        for name in sorted(self._values, key=len, reverse=True):
            if found := re.match(rf"@?{re.escape(name)}(?![^\W⁰¹²³⁴⁵⁶⁷⁸⁹]|\()", self._rest):
                self._take(found[0])
                return arithmetic.value_of(Decimal(str(self._values[name])))  # 0.1 means a tenth
        if found := _WORD.match(self._rest):
            return self._named(self._take(found[0]))
        if not self._rest:
            raise NoValueError(f"A number is missing after “{self._last}”." if self._last else "")
        raise NoValueError(f"A number is missing before “{self._rest[:12]}”.")

    def _number(self, text: str) -> Value:
        if could_be_thousands(text, self._doubtful_marks):
            small, large = two_readings(text)
            raise NoValueError(f"{text} could mean {small} or {large}. Type one of those.")
        number = None if text.endswith(",") else numeral(text, "", doubtful_marks="")
        if number is None:
            raise NoValueError(f"“{text[:30]}” is not one number.")
        return arithmetic.value_of(number)

    def _named(self, word: str) -> Value:
        name = word.lower()
        if name in CONSTANTS:
            return CONSTANTS[name]
        if name in ("log", "lg"):
            raise NoValueError(f"Books differ on the base of {name}. Type ln, log2 or log10.")
        if name not in NAMES:
            known = [*(f"@{each}" for each in self._values), *NAMES[:-1]]
            raise NoValueError(f"“{word[:30]}” is unknown. A formula may use {listed(known, 30)}.")
        if not self._skip("("):
            raise NoValueError(f"{name} needs parentheses, as in {name}({'8' if name in OF_ONE else '8, 3'}).")
        if name in OF_ONE:
            return OF_ONE[name](self._arguments(several=False)[0])
        arguments = self._arguments(several=True)
        if len(arguments) < 2 or (name == "binomial" and len(arguments) > 2):
            raise NoValueError(f"{name} needs two numbers, as in {name}(8, 3).")
        return OF_SEVERAL[name](*arguments)

    def _arguments(self, several: bool) -> list[Value]:
        """What stands between a ( that has been taken and its )."""
        separator = self._separator() if several else None
        outer = self._numeral
        self._numeral = _WITHOUT_COMMAS if separator == "," else _WITH_COMMAS
        arguments = [self._sum()]
        while separator and self._skip(separator):
            arguments.append(self._sum())
        if not self._skip(")"):
            self._fail_after_a_value()
        self._numeral = outer
        return arguments

    def _separator(self) -> str:
        """Semicolons leave the comma to the numbers. A lone comma must separate, or there would be one argument."""
        listing = outside_parentheses(self._rest)
        if ";" in listing:
            return ";"
        doubt = _COMMA_IN_A_NUMBER.search(listing)
        if doubt and (listing.count(",") > 1 or re.search(",0[0-9]", doubt[0])):
            raise NoValueError(
                f"{doubt[0]} could be one number or two. Type a space after each comma that separates, "
                "and a point for decimals; or separate with semicolons."
            )
        return ","
