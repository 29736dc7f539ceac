"""Paragraphs and blocks as HTML. Every text is escaped here, a teacher's Markdown and formulas too."""

import base64
from collections.abc import Sequence
from html import escape

from pac_explorer.figures.latex import FormulaError, mathml
from pac_explorer.figures.theme import BOX_COLOURS
from pac_explorer.markup.blocks import (
    Alignment,
    Block,
    Blocks,
    Boxed,
    Chain,
    Code,
    CodeBlock,
    DisplayMath,
    Emphasised,
    Heading,
    Image,
    Inline,
    Inlines,
    ItemList,
    Link,
    Math,
    Quote,
    TableBlock,
    Text,
    as_typed,
    reads_right_to_left,
)
from pac_explorer.markup.breaks import with_fixed_spaces
from pac_explorer.views.text import MATHS, Paragraph

_LEVELS_ABOVE = 2  # the page's title and the beat's
_NARROWEST_LINE = 32  # letters, on a phone


def paragraphs_html(paragraphs: Sequence[Paragraph]) -> str:
    return "".join(map(_paragraph, paragraphs))


def blocks_html(blocks: Blocks) -> str:
    return (
        f'<div class="markdown">{"".join(_block(block, _direction(block)) for block in blocks)}</div>' if blocks else ""
    )


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "markdown" or paragraph.blocks:
        return blocks_html(paragraph.content)
    if paragraph.kind == "rule":
        return "<hr>"
    inside = _contents(paragraph)
    if paragraph.aside:
        inside += f' <span class="aside {paragraph.aside.kind}">{_contents(paragraph.aside)}</span>'
    direction = "" if paragraph.kind in MATHS else _direction(paragraph.text)
    return f'<p class="{paragraph.kind}"{direction}>{inside}</p>'


def _contents(paragraph: Paragraph) -> str:
    if paragraph.kind in MATHS:
        return _formula(paragraph.text, inline=False)
    return _words(paragraph.text, phrases=False)


def _direction(node: Block | str) -> str:
    return ' dir="rtl"' if reads_right_to_left(node) else ""


def _blocks(blocks: Blocks) -> str:
    """Those inside another, whose direction they share."""
    return "".join(_block(block, "") for block in blocks)


def _block(block: Block, direction: str) -> str:  # noqa: C901
    match block:
        case Text():
            return f"<p{direction}>{inlines_html(block.inlines)}</p>"
        case Heading():
            tag = f"h{min(block.level + _LEVELS_ABOVE, 6)}"
            return f"<{tag}{direction}>{inlines_html(block.inlines)}</{tag}>"
        case DisplayMath():
            return f'<p class="displayed" dir="ltr">{_formula(block.latex, inline=False)}</p>'
        case CodeBlock():
            code = escape("\n".join(block.lines))
            return f'<pre dir="ltr"><code>{code}</code></pre>'
        case Quote():
            return f"<blockquote{direction}>{_blocks(block.blocks)}</blockquote>"
        case ItemList():
            return _list(block, direction)
        case TableBlock():
            head = _row("th", block.head, block.alignments)
            rows = "".join(_row("td", cells, block.alignments) for cells in block.rows)
            return f'<div class="table"{direction}><table><thead>{head}</thead><tbody>{rows}</tbody></table></div>'
        case Boxed():
            colour = BOX_COLOURS.get(block.kind, "blue")
            opening = f'class="box" style="--card:var(--{colour})"'
            if block.kind in ("muted", "good", "bad"):
                opening = f'class="{block.kind}"'
            return f"<div {opening}{direction}>{_blocks(block.blocks)}</div>"
        case Chain():
            return _chain(block)
        case Image():
            return _image(block)
    return "<hr>"


def _chain(chain: Chain) -> str:
    cells = []
    for place, (left, right) in enumerate(chain.shown, chain.start + 1):
        lit = ' class="newest"' if chain.lights_last and place == chain.end else ""
        cells.append(
            f"<span>{left and _formula(left, True)}</span><span{lit}>{right and _formula('{}' + right, True)}</span>"
        )
    return f'<div class="chain" dir="ltr">{"".join(cells)}</div>'


def _image(image: Image) -> str:
    """As an img, in which an SVG can neither run a script nor load anything."""
    if image.file is None:
        return f'<p class="note">[{escape(image.description or image.source)}]</p>'
    source = f"data:{image.file.media_type};base64,{base64.b64encode(image.file.data).decode()}"
    width = f' style="width:{image.share:.0%}"' if image.share else ""
    return f'<img src="{source}" alt="{escape(image.description)}"{width}>'


def _list(items: ItemList, direction: str) -> str:
    inside = "".join(f"<li>{_blocks(item)}</li>" for item in items.items)
    if items.start is None:
        return f"<ul{direction}>{inside}</ul>"
    return f'<ol start="{items.start}"{direction}>{inside}</ol>'


def _row(tag: str, cells: tuple[Inlines, ...], alignments: tuple[Alignment, ...]) -> str:
    written = []
    for cell, alignment in zip(cells, alignments, strict=True):
        style = f' style="text-align:{alignment}"' if alignment else ""
        written.append(f"<{tag}{style}>{inlines_html(cell)}</{tag}>")
    return f"<tr>{''.join(written)}</tr>"


def inlines_html(inlines: Inlines) -> str:
    return "".join(map(_inline, inlines))


def _inline(inline: Inline) -> str:
    match inline:
        case str():
            return _words(inline, phrases=True)
        case Code():
            return f'<code dir="ltr">{escape(inline.text)}</code>'
        case Math():
            return _formula(inline.latex, inline=True)
        case Emphasised():
            return f"<{inline.emphasis}>{inlines_html(inline.inlines)}</{inline.emphasis}>"
        case Link():
            return _link(inline)
    return "<br>"


def _link(link: Link) -> str:
    """Only the targets that `links.py` makes lead anywhere."""
    kind, _, name = link.target.partition(" ")
    inside = inlines_html(link.inlines)
    if kind == "page":
        return f'<a href="#{escape(name)}">{inside}</a>'
    if kind in ("note", "light"):
        return f'<a href="#" role="button" data-{kind}="{escape(name)}">{inside}</a>'
    return inside


def _words(text: str, phrases: bool) -> str:
    return escape(with_fixed_spaces(text, lambda together: len(together) <= _NARROWEST_LINE, phrases))


def _formula(latex: str, inline: bool) -> str:
    try:
        return mathml(latex, inline)
    except FormulaError as error:
        source = as_typed(latex, inline)
        return f'<span dir="ltr"><code>{escape(source)}</code> <span class="cause">({escape(str(error))})</span></span>'
