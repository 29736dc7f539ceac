"""From Markdown to blocks. Nothing else reads Markdown."""

from functools import lru_cache

from pac_explorer.markup.blocks import Blocks, Emphasised, Text

MOST_CHARACTERS = 200_000
_CUT_SHORT = Text((Emphasised("em", (f"Only the first {MOST_CHARACTERS:,} characters of this text are shown.",)),))


@lru_cache(maxsize=256)
def parse(markdown: str) -> Blocks:
    # The first screen has no Markdown, and is not to wait for the parser.
    from pac_explorer.markup.dialect import parser
    from pac_explorer.markup.tokens import BlockReader

    blocks = BlockReader(parser().parse(markdown[:MOST_CHARACTERS])).blocks()
    if len(markdown) > MOST_CHARACTERS:
        return (*blocks, _CUT_SHORT)
    return blocks
