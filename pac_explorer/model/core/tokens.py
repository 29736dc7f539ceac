"""Splitting text into tokens, and walking through them."""

import itertools
import json
import re
from dataclasses import dataclass
from typing import NoReturn

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import (
    EXPONENT,
    FROM_SUBSCRIPTS,
    FROM_SUPERSCRIPTS,
    KEYWORDS,
    PLAIN_WORD,
    TEXT,
    listed,
    rounded,
)
from pac_explorer.model.core.sample import Names

_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
# As the window writes a number, so that a formula can be copied from it. A divisor stands in brackets.
_POWER_OF_TEN = rf"(?:{_DECIMAL} × )?10{EXPONENT}"
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>{_POWER_OF_TEN}|(?<=/)\({_POWER_OF_TEN}\)|{_DECIMAL}(?:[eE][-+−]?[0-9]+)?)"
    rf'|(?P<word>{PLAIN_WORD})|(?P<quoted>"(?:[^"\\]|\\.)*")|(?P<sign>&&|\|\||[<>]=|\S))'
)
_SYNONYMS = {"∧": "&", "&&": "&", "and": "&", "∨": "|", "||": "|", "or": "|", "¬": "!", "~": "!", "not": "!"}
_SYNONYMS |= {"−": "-", "–": "-", "·": "*", "×": "*", "≥": ">=", "≤": "<=", "∅": "false", "⊥": "false", "⊤": "true"}
_SYNONYMS |= {"⊕": "^", "∪": "|", "∩": "&"}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")


@dataclass(frozen=True, slots=True)
class Token:
    """One number, word or sign of a typed concept or distribution, with its place in the text."""

    kind: str  # number, word, quoted, sign or end; keywords count as signs
    text: str
    place: int


def _token(match: re.Match[str]) -> Token:
    kind = match.lastgroup or "sign"
    text, place = match[kind], match.start(kind) + 1
    if kind == "quoted":
        try:
            return Token(kind, json.loads(text, strict=False), place)
        except ValueError:
            raise InputError(f"The quoted name at character {place} has a stray backslash; write it as \\\\.") from None
    if kind == "sign" or text.lower() in KEYWORDS:
        return Token("sign", _SYNONYMS.get(text.lower(), text.lower()), place)
    return Token(kind, text, place)


def _value(number: str) -> float:
    power = re.search(rf"(?:({_DECIMAL}) × )?10({EXPONENT})", number)
    if power:
        return float(f"{power[1] or 1}e{power[2].translate(FROM_SUPERSCRIPTS)}")
    return float(number.replace("−", "-"))


class Tokens:
    """A text split into tokens, with the place that a parser has reached in it."""

    def __init__(self, text: str) -> None:
        self.all = [*map(_token, _TOKEN.finditer(text.rstrip())), Token("end", "", len(text) + 1)]
        self.taken = 0

    def part(self, start: int, stop: int) -> "Tokens":
        """Some of them as a text of their own. They keep their places, for messages."""
        part = Tokens("")
        part.all = [*self.all[start:stop], Token("end", "", self.all[stop].place)]
        return part

    def outermost(self, *texts: str) -> list[int]:
        """The places of these signs or words, outside all brackets."""
        depth, found = 0, []
        for index, token in enumerate(self.all):
            if token.kind == "sign":
                depth += (token.text in _OPENING) - (token.text in _CLOSING)
            if not depth and token.kind != "quoted" and token.text in texts:
                found.append(index)
        return found

    def split(self, *texts: str) -> list["Tokens"]:
        """At each of these signs or words that stands outside all brackets."""
        ends = [-1, *self.outermost(*texts), len(self.all) - 1]
        return [self.part(start + 1, stop) for start, stop in itertools.pairwise(ends)]

    @property
    def next(self) -> Token:
        return self.all[self.taken]

    def take(self) -> Token:
        self.taken += 1
        return self.all[self.taken - 1]

    def at(self, *signs: str) -> bool:
        return self.next.kind == "sign" and self.next.text in signs

    def holds(self, *signs: str) -> bool:
        return any(token.kind == "sign" and token.text in signs for token in self.all)

    def skip(self, sign: str) -> bool:
        return self.at(sign) and bool(self.take())

    def skip_word(self, word: str) -> bool:
        return self.next.kind == "word" and self.next.text.lower() == word and bool(self.take())

    def expect(self, sign: str) -> None:
        if not self.skip(sign):
            self.fail(f"“{sign}”")

    def expect_end(self) -> None:
        if self.next.kind != "end":
            self.fail("the end")

    def fail(self, wanted: str) -> NoReturn:
        if self.next.kind == "end":
            raise InputError(f"Expected {wanted}, but the text ends.")
        raise InputError(f"Expected {wanted} at character {self.next.place}, but found “{self.next.text[:30]}”.")

    def variable(self, names: Names) -> int:
        if self.next.kind not in ("word", "quoted"):
            self.fail("a variable")
        name = self.take().text
        for spelling in (name, name.translate(FROM_SUBSCRIPTS)):
            if spelling in names:
                return names.index(spelling)
        if (name, names) == ("x", ("x1",)):
            return 0
        raise InputError(f"There is no variable {name[:30]!r}; there are {listed([*map(TEXT.name, names)])}.")

    def number(self) -> float:
        negative = self.skip("-")
        if not negative:
            self.skip("+")
        if self.next.kind != "number":
            self.fail("a number")
        text = self.take().text
        value = _value(text)
        if value > limits.MAGNITUDE:
            raise InputError(f"The number {text[:30]} is too large; the limit is {rounded(limits.MAGNITUDE)}.")
        return -value if negative else value

    def numbers(self, opening: str, closing: str, count: int | None = None) -> list[float]:
        self.expect(opening)
        values = [self.number()]
        while len(values) != count and (count or self.at(",")):
            self.expect(",")
            values.append(self.number())
        self.expect(closing)
        return values


def require_reals(shape: str, bits: bool) -> None:
    if bits:
        raise InputError(f"{shape} needs real variables. On bits, write a formula such as z1 & !z2.")
