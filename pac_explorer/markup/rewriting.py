"""Going through all the blocks and inlines of a text, to make another text of them."""

from collections.abc import Iterable

from msgspec.structs import replace

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Boxed,
    Chain,
    Conditional,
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
    joined,
)


class TextRewriter:
    """Changes nothing. A subclass overrides `formula`, `inline` or `block`, and leaves the rest to these."""

    def formula(self, latex: str) -> str:
        return latex

    def blocks(self, blocks: Blocks) -> Blocks:
        return tuple(new for block in blocks for new in self.block(block))

    def block(self, block: Block) -> Iterable[Block]:
        match block:
            case Text() | Heading():
                return [replace(block, inlines=self.inlines(block.inlines))]
            case DisplayMath():
                latex = self.formula(block.latex)
                return [DisplayMath(latex)] if latex.strip() else []
            case Quote() | Boxed() | Conditional():
                return [replace(block, blocks=self.blocks(block.blocks))]
            case ItemList():
                return [replace(block, items=tuple(map(self.blocks, block.items)))]
            case TableBlock():
                head, *rows = (tuple(map(self.inlines, row)) for row in (block.head, *block.rows))
                return [replace(block, head=head, rows=tuple(rows))]
            case Chain():
                return [
                    replace(block, rows=tuple((self.formula(left), self.formula(right)) for left, right in block.rows))
                ]
        return [block]

    def inlines(self, inlines: Inlines) -> Inlines:
        return joined(new for inline in inlines for new in self.inline(inline))

    def inline(self, inline: Inline) -> Iterable[Inline]:
        match inline:
            case Math():
                return [Math(self.formula(inline.latex))]
            case Emphasised() | Link():
                return [replace(inline, inlines=self.inlines(inline.inlines))]
        return [inline]
