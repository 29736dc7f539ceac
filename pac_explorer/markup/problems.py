"""Mistakes in a lesson's source, each with its line."""

from collections.abc import Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal, NamedTuple

_LONGEST_QUOTED = 60


@dataclass(frozen=True, order=True)
class Problem:
    """Something in a lesson that will not show as its author meant it. Lines count from 1."""

    line: int
    message: str
    word: str = ""  # what the editor underlines; without it, the whole line
    spoils_marks: bool = False  # homework cannot be handed out or marked until it is mended

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}"


class Mention(NamedTuple):
    """Something in a text that has to be looked up or typeset, with its line from 0 in that text."""

    line: int
    kind: Literal["formula", "live", "reference", "footnote", "image", "command", "misplaced image"]
    text: str


def quoted(word: str) -> str:
    return f"“{word[:_LONGEST_QUOTED]}”"


def suggestion(word: str, known: Collection[str]) -> str:
    """A sentence, with a space before it, if one of the known words is close."""
    return "".join(f" Did you mean {quoted(each)}?" for each in get_close_matches(word[:_LONGEST_QUOTED], known, 1))


def unknown(line: int, what: str, word: str, known: Collection[str]) -> Problem:
    return Problem(line, f"The {what} {quoted(word)} is unknown.{suggestion(word, known)}", word)
