"""Blocks as Markdown again, for a part of a text that is kept or edited as a text of its own."""

import re
import textwrap

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Code,
    CodeBlock,
    DisplayMath,
    Emphasised,
    Heading,
    Inline,
    Inlines,
    ItemList,
    Link,
    Math,
    Quote,
    TableBlock,
    Text,
)

_MARKS = {"strong": "**", "em": "*", "s": "~~"}
_RULERS = {"": "---", "left": ":--", "center": ":-:", "right": "--:"}
_SPECIAL = re.compile(r"[\\`*_$~\[\]]|<(?=\S)|&(?=#?\w+;)|!$")
# The place for a backslash in a line that would begin a block.
_OPENING = re.compile(r"^(?=[-+#>=|:])|^[0-9]+(?=[.)](?: |$))", re.MULTILINE)


def as_markdown(blocks: Blocks) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Text():
            return _OPENING.sub(r"\g<0>\\", _inlines(block.inlines))
        case Heading():
            return f"{'#' * block.level} {_inlines(block.inlines)} #"
        case DisplayMath():
            return f"$${block.latex or ' '}$$"
        case CodeBlock():
            code = "\n".join(block.lines)
            fence = "``" + _backticks_around(code)
            return f"{fence}\n{code}\n{fence}"
        case Quote():
            return "\n".join(f"> {line}" for line in as_markdown(block.blocks).split("\n"))
        case ItemList():
            return "\n".join(_item(block, index) for index in range(len(block.items)))
        case TableBlock():
            ruler = tuple((_RULERS[alignment],) for alignment in block.alignments)
            return "\n".join(map(_row, (block.head, ruler, *block.rows)))
    return "___"


def _item(items: ItemList, index: int) -> str:
    # With a bracket, since a lone "13." would be read as the start of a sentence.
    marker = "- " if items.start is None else f"{items.start + index}) "
    indented = textwrap.indent(as_markdown(items.items[index]), " " * len(marker))
    return marker + indented[len(marker) :]


def _row(cells: tuple[Inlines, ...]) -> str:
    written = " | ".join(_inlines(cell, bar=r"\|") for cell in cells)
    return f"| {written} |"


def _inlines(inlines: Inlines, bar: str = "|") -> str:
    return "".join(_inline(each, bar) for each in inlines)


def _inline(inline: Inline, bar: str) -> str:
    match inline:
        case str():
            return _SPECIAL.sub(r"\\\g<0>", inline).replace("|", bar).replace("\n", " ")
        case Code():
            ticks = _backticks_around(inline.text)
            space = " " if inline.text.strip() and inline.text.strip("` ") != inline.text else ""
            return ticks + space + inline.text.replace("|", bar) + space + ticks
        case Math():
            return f"${inline.latex}$"
        case Emphasised():
            return _MARKS[inline.emphasis] + _inlines(inline.inlines, bar) + _MARKS[inline.emphasis]
        case Link():
            return f"[{_inlines(inline.inlines, bar)}](<{inline.target}>)"
    return "\\\n"


def _backticks_around(code: str) -> str:
    return "`" + max(re.findall("`+", code), key=len, default="")
