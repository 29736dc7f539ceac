"""A student's written answer, or a marker's comment, as it is typeset."""

import re
from collections.abc import Iterable

from pac_explorer.markup.blocks import Block, Blocks, Emphasised, Heading, Inline, Link, Text, plain_text
from pac_explorer.markup.outline import MATH_ENVIRONMENTS
from pac_explorer.markup.parsing import parse
from pac_explorer.markup.rewriting import TextRewriter

_ENVIRONMENT = rf"\\begin\{{(?P<name>(?:{'|'.join(MATH_ENVIRONMENTS)})\*?)\}}.{{0,5000}}?\\end\{{(?P=name)\}}"
_SIGNS = re.compile(
    r"(?P<kept>\$\$.{1,5000}?\$\$|\$[^$\n]{1,1000}\$|```.{0,20000}?```|`[^`\n]{1,1000}`)"
    r"|\\\((?P<inline>.{1,1000}?)\\\)|\\\[(?P<display>.{1,5000}?)\\\]"
    rf"|(?P<environment>{_ENVIRONMENT})"
    r"|(?P<sign>(?<=[\w)])\*(?=[\w(])|\\(?![$*_`]))|\n(?P<rule>(?= *(?:--+|==+) *(?:\n|\Z)))?",
    re.DOTALL,
)


def _in_markdown(found: re.Match[str]) -> str:
    """LaTeX's own brackets count, 2*3*4 is a product, a backslash stays, and a new line stays one."""
    if found["inline"]:
        return f"${found['inline'].strip()}$"
    if found["display"] or found["environment"]:
        return f"$${found['display'] or found['environment']}$$"
    if found["sign"]:
        return f"\\{found['sign']}"
    if found["rule"] is not None:  # or the lines above it would become a heading
        return "\n\n"
    padded = re.fullmatch(r"\$ +([^$]*?) +\$", found["kept"] or "")
    return f"${padded[1]}$" if padded else found["kept"] or "  \n"


class _OnlyText(TextRewriter):
    """Nothing leads anywhere, and nothing looks like a heading of the page around it."""

    def block(self, block: Block) -> Iterable[Block]:
        if isinstance(block, Heading):
            return [Text((Emphasised("strong", self.inlines(block.inlines)),))]
        return super().block(block)

    def inline(self, inline: Inline) -> Iterable[Inline]:
        if isinstance(inline, Link):
            is_its_address = plain_text(Text(inline.inlines), str) == inline.target
            return [*self.inlines(inline.inlines), "" if is_its_address else f" ({inline.target})"]
        return super().inline(inline)


def typeset(text: str) -> Blocks:
    """It is Markdown with LaTeX. It has no live numbers, references or images, so it reads nothing of the lesson's."""
    return _OnlyText().blocks(parse(_SIGNS.sub(_in_markdown, text)))
