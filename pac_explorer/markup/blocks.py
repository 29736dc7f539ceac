"""Parsed text: blocks that stand one below the other, and the inlines that fill their lines."""

import unicodedata
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Literal, TypeAlias

from msgspec import Struct  # far quicker to define than a dataclass, and the first screen waits for these

Alignment: TypeAlias = Literal["", "left", "center", "right"]
Emphasis: TypeAlias = Literal["strong", "em", "s"]  # bold, italic and struck out, named as in HTML


class Code(Struct, frozen=True):
    """Code inside a line."""

    text: str


class Math(Struct, frozen=True):
    """A formula inside a line."""

    latex: str


class LineBreak(Struct, frozen=True):
    """The end of a line that the author asked for."""


class Emphasised(Struct, frozen=True):
    """Inlines that are bold, italic or struck out."""

    emphasis: Emphasis
    inlines: "Inlines"


class Link(Struct, frozen=True):
    """Inlines that name a target. They are plain text, except in a view that follows such targets."""

    target: str
    inlines: "Inlines"


class Live(Struct, frozen=True):
    """A number from the scene, such as @m, or a formula of such numbers. It is filled in whenever it is shown."""

    formula: str


class Reference(Struct, frozen=True):
    """A mention of a numbered block, an equation or a page by its id. If it is `bare`, only the number is written."""

    target: str
    bare: bool = False


class Footnote(Struct, frozen=True):
    """The mark of a footnote, whose text stands elsewhere under this label, or else is given here."""

    label: str
    text: str = ""


Inline: TypeAlias = str | Code | Math | LineBreak | Emphasised | Link | Live | Reference | Footnote
Inlines: TypeAlias = tuple[Inline, ...]


class Text(Struct, frozen=True):
    """A paragraph of running text."""

    inlines: Inlines


class Heading(Struct, frozen=True):
    """A heading, from level 1, the largest, to 6."""

    level: int
    inlines: Inlines


class DisplayMath(Struct, frozen=True):
    """A formula on a line of its own."""

    latex: str


class CodeBlock(Struct, frozen=True):
    """Lines of code, which keep their spaces."""

    lines: tuple[str, ...]


class Quote(Struct, frozen=True):
    """Blocks that are set off as a quotation."""

    blocks: "Blocks"


class ItemList(Struct, frozen=True):
    """A list, each of whose items holds blocks. It is numbered from `start`, or has bullets if that is None."""

    items: "tuple[Blocks, ...]"
    start: int | None = None


class TableBlock(Struct, frozen=True):
    """A row of headings, and rows with as many cells. A column without an alignment follows the text's direction."""

    head: tuple[Inlines, ...]
    rows: tuple[tuple[Inlines, ...], ...]
    alignments: tuple[Alignment, ...]


class Rule(Struct, frozen=True):
    """A line across the text."""


class ImageFile(Struct, frozen=True):
    """A PNG, JPEG or SVG, with its size in pixels."""

    data: bytes
    media_type: str
    width: float
    height: float


class Image(Struct, frozen=True):
    """A picture on a line of its own. Without a file, its description stands in its place."""

    source: str
    description: str
    share: float | None = None  # of the text's width
    file: ImageFile | None = None


class Boxed(Struct, frozen=True):
    """Blocks that are set off together. The kind, such as "theorem" or "muted", decides how."""

    kind: str
    blocks: "Blocks"


class Chain(Struct, frozen=True):
    """Rows of a derivation, aligned at their relations. Each is the LaTeX before its relation, and from there on.

    Only the rows from `start` to before `end` are shown. The others count for the alignment, so no row ever moves.
    """

    rows: tuple[tuple[str, str], ...]
    start: int
    end: int
    lights_last: bool = False

    @property
    def shown(self) -> tuple[tuple[str, str], ...]:
        return self.rows[self.start : self.end]


class Conditional(Struct, frozen=True):
    """Blocks that are shown only if the scene has all their live numbers, and meets the condition if there is one."""

    condition: str
    blocks: "Blocks"


class Conclusion(Struct, frozen=True):
    """A sentence that compares a bound on the probability of failure, given as a formula, with the scene's δ."""

    bound: str
    is_about_excess: bool = False


Block: TypeAlias = (
    Text
    | Heading
    | DisplayMath
    | CodeBlock
    | Quote
    | ItemList
    | TableBlock
    | Rule
    | Image
    | Boxed
    | Chain
    | Conditional
    | Conclusion
)
Blocks: TypeAlias = tuple[Block, ...]


def joined(inlines: Iterable[Inline]) -> Inlines:
    """With neighbouring strings as one."""
    result: list[Inline] = []
    for is_text, run in groupby(inlines, lambda inline: isinstance(inline, str)):
        if is_text:
            result.append("".join(map(str, run)))
        else:
            result.extend(run)
    return tuple(filter(None, result))


def trimmed(inlines: Inlines) -> Inlines:
    """Without spaces at either end."""
    result = list(inlines)
    if result and isinstance(result[0], str):
        result[0] = result[0].lstrip(" ")
    if result and isinstance(result[-1], str):
        result[-1] = result[-1].rstrip(" ")
    return tuple(filter(None, result))


def opening_with(opening: Inlines, blocks: Blocks) -> Blocks:
    """The inlines begin the first paragraph, or stand above any other first block."""
    if blocks and isinstance(blocks[0], Text):
        return (Text(joined([*opening, *blocks[0].inlines])), *blocks[1:])
    return (Text(trimmed(opening)), *blocks)


def plain_text(node: Block | Inline, spoken: Callable[[str], str]) -> str:  # noqa: C901
    """Its words without any markup. `spoken` puts a formula's LaTeX into words."""

    def texts(separator: str, nodes: Iterable[Block | Inline]) -> str:
        return separator.join(plain_text(each, spoken) for each in nodes)

    match node:
        case str():
            return node
        case Code():
            return node.text
        case Math() | DisplayMath():
            return spoken(node.latex)
        case Text() | Heading() | Emphasised() | Link():
            return texts("", node.inlines)
        case CodeBlock():
            return "\n".join(node.lines)
        case Quote() | Boxed() | Conditional():
            return texts("\n", node.blocks)
        case Live():
            return node.formula[:6]  # about as long as its value will be
        case Reference() | Footnote() | Conclusion():
            return "…"
        case Image():
            return node.description
        case Chain():
            return "\n".join(spoken(f"{left} {right}") for left, right in node.shown)
        case ItemList():
            return "\n".join(texts("\n", item) for item in node.items)
        case TableBlock():
            return "\n".join(", ".join(texts("", cell) for cell in row) for row in (node.head, *node.rows))
    return "\n"


def reads_right_to_left(node: Block | Inline) -> bool:
    """Its first letter decides, formulas aside. Code always reads from the left."""
    if isinstance(node, CodeBlock):
        return False
    for letter in plain_text(node, lambda latex: ""):
        direction = unicodedata.bidirectional(letter)
        if direction in ("L", "R", "AL"):
            return direction != "L"
    return False


def holds_right_to_left(inlines: Inlines) -> bool:
    """Whether any of their letters reads from the right."""
    text = "".join(plain_text(inline, lambda latex: "") for inline in inlines)
    return not text.isascii() and any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)


def as_typed(latex: str, inline: bool) -> str:
    """A formula between its dollar signs."""
    return f"${latex}$" if inline else f"$${latex}$$"
