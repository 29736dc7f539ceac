"""From Markdown to blocks. Nothing else reads Markdown."""

from functools import lru_cache
from typing import TYPE_CHECKING

from pac_explorer.markup.blocks import Blocks, Emphasised, Text
from pac_explorer.markup.problems import Mention

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_CHARACTERS = 200_000
_CUT_SHORT = Text((Emphasised("em", (f"Only the first {MOST_CHARACTERS:,} characters of this text are shown.",)),))


@lru_cache(maxsize=256)
def parse(markdown: str) -> Blocks:
    # The first screen has no Markdown, and is not to wait for the parser.
    from pac_explorer.markup.dialect import parser

    return _blocks(markdown, parser().parse(markdown[:MOST_CHARACTERS]))


@lru_cache(maxsize=2_048)
def parse_prose(markdown: str) -> Blocks:
    """A lesson's text, which may also hold LaTeX, live numbers, references, footnotes and images."""
    return _blocks(markdown, _lesson_tokens(markdown))


@lru_cache(maxsize=4_096)
def mentions_in(markdown: str) -> tuple[Mention, ...]:
    """All in a lesson's text that can be wrong."""
    from pac_explorer.markup.lesson_dialect import mentions

    return tuple(mentions(_lesson_tokens(markdown)))


@lru_cache(maxsize=16)
def _lesson_tokens(markdown: str) -> "list[Token]":
    from pac_explorer.markup.lesson_dialect import lesson_parser

    return lesson_parser().parse(markdown[:MOST_CHARACTERS])


def _blocks(markdown: str, tokens: "list[Token]") -> Blocks:
    from pac_explorer.markup.tokens import BlockReader

    blocks = BlockReader(tokens).blocks()
    if len(markdown) > MOST_CHARACTERS:
        return (*blocks, _CUT_SHORT)
    return blocks
