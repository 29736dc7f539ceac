"""A student's written answer, or a marker's comment, as it is typeset."""

import re
from collections.abc import Iterable
from contextlib import suppress

from pac_explorer.lessons.lesson import Page
from pac_explorer.markup.blocks import Block, Blocks, Emphasised, Heading, Inline, Link, Text, plain_text
from pac_explorer.markup.outline import MATH_ENVIRONMENTS
from pac_explorer.markup.parsing import parse
from pac_explorer.markup.rewriting import TextRewriter
from pac_explorer.views.live.composing import with_macros
from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.symbols import USUAL, Symbols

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


def in_notation(latex: str, page: Page | None, symbols: Symbols) -> str:
    """With the lesson's macros and symbols written out."""
    with suppress(FormulaError):  # it is then shown as typed
        latex = with_macros(latex, page.around.context.macros if page else ())
    return symbols.in_latex(latex)


class _OnlyText(TextRewriter):
    """Nothing leads anywhere, and nothing looks like a heading of the page around it."""

    def __init__(self, page: Page | None, symbols: Symbols) -> None:
        self._page, self._symbols = page, symbols

    def formula(self, latex: str) -> str:
        return in_notation(latex, self._page, self._symbols)

    def block(self, block: Block) -> Iterable[Block]:
        if isinstance(block, Heading):
            return [Text((Emphasised("strong", self.inlines(block.inlines)),))]
        return super().block(block)

    def inline(self, inline: Inline) -> Iterable[Inline]:
        if isinstance(inline, Link):
            is_its_address = plain_text(Text(inline.inlines), str) == inline.target
            return [*self.inlines(inline.inlines), "" if is_its_address else f" ({inline.target})"]
        return super().inline(inline)


def typeset(text: str, page: Page | None = None, symbols: Symbols = USUAL) -> Blocks:
    """Markdown with LaTeX. Of the lesson it reads only the notation: it has no live numbers, references or images."""
    return _OnlyText(page, symbols).blocks(parse(_SIGNS.sub(_in_markdown, text)))
