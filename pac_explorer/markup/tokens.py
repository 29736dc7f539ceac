"""markdown-it's flat tokens as a tree of blocks."""

from collections.abc import Iterator, Sequence
from typing import cast

from markdown_it.token import Token

from pac_explorer.markup.blocks import (
    Alignment,
    Block,
    Blocks,
    Code,
    CodeBlock,
    DisplayMath,
    Emphasis,
    Emphasised,
    Heading,
    Image,
    Inline,
    Inlines,
    ItemList,
    LineBreak,
    Link,
    Math,
    Quote,
    Rule,
    TableBlock,
    Text,
    joined,
    opening_with,
    trimmed,
)

_DEEPEST_EMPHASIS = 10
_BOXES = {False: "☐ ", True: "☑ "}


class BlockReader:
    """Reads the tokens of one text, from first to last."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self._tokens = iter(tokens)
        self._has_numbered_list = False

    def blocks(self) -> Blocks:
        return tuple(block for token in self._children() for block in self._blocks_at(token))

    def _children(self) -> Iterator[Token]:
        """The first token of each, up to the one that closes their parent. The caller reads the rest of each."""
        for token in self._tokens:
            if token.nesting < 0:
                return
            yield token

    def _blocks_at(self, token: Token) -> Sequence[Block]:
        match token.type:
            case "paragraph_open":
                return _paragraph(self._inline_tokens())
            case "heading_open":
                return [Heading(int(token.tag[1]), _inlines(self._inline_tokens()))]
            case "math_block":
                return [DisplayMath(token.content.strip())]
            case "fence" | "code_block":
                return [CodeBlock(tuple(token.content.removesuffix("\n").expandtabs(4).split("\n")))]
            case "blockquote_open":
                return [Quote(self.blocks())]
            case "bullet_list_open":
                return [ItemList(self._items())]
            case "ordered_list_open":
                return self._numbered_list(token)
            case "table_open":
                return [self._table()]
        return [Rule()]

    def _inline_tokens(self) -> list[Token]:
        return [child for token in self._children() for child in token.children or ()]

    def _items(self) -> tuple[Blocks, ...]:
        items = []
        for token in self._children():
            item = self.blocks()
            if "checked" in token.meta:
                item = opening_with((_BOXES[token.meta["checked"]],), item)
            items.append(item)
        return tuple(items)

    def _numbered_list(self, token: Token) -> Blocks:
        """An answer such as "530. That is…" begins with a number, and is no list."""
        start, items = int(token.attrs.get("start", 1)), self._items()
        if start != 1 and len(items) == 1 and token.markup == "." and not self._has_numbered_list:
            return opening_with((f"{start}. ",), items[0])
        self._has_numbered_list = True
        return (ItemList(items, start),)

    def _table(self) -> TableBlock:
        rows = [self._row() for _section in self._children() for _row in self._children()]
        head, *body = (tuple(cell for cell, _ in row) for row in rows)
        return TableBlock(head, tuple(body), tuple(alignment for _, alignment in rows[0]))

    def _row(self) -> list[tuple[Inlines, Alignment]]:
        cells = []
        for token in self._children():
            alignment = str(token.attrs.get("style", "")).removeprefix("text-align:")
            cells.append((_inlines(self._inline_tokens()), cast(Alignment, alignment)))
        return cells


def _paragraph(tokens: list[Token]) -> list[Block]:
    """An image, or a formula between $$ signs, stands on its own line even in the middle of a sentence."""
    blocks: list[Block] = []
    start = 0
    for index, token in enumerate(tokens):
        if token.type in ("math_inline_double", "lesson_image") and token.level == 0:
            blocks += [Text(_inlines(tokens[start:index])), _displayed(token)]
            start = index + 1
    blocks.append(Text(_inlines(tokens[start:])))
    return [block for block in blocks if block != Text(())]


def _displayed(token: Token) -> Block:
    if token.type == "lesson_image":
        return Image(token.meta["source"], token.content, token.meta["share"])
    return DisplayMath(token.content.strip())


def _inlines(tokens: list[Token]) -> Inlines:
    if len(tokens) == 1 and not tokens[0].meta:  # as in most cells of a table
        return trimmed((_leaf(tokens[0]),))
    return trimmed(_nested(token for token in tokens if not (token.nesting and token.level >= _DEEPEST_EMPHASIS)))


def _nested(tokens: Iterator[Token]) -> Inlines:
    """Up to the token that closes them."""
    inlines: list[Inline] = []
    for token in tokens:
        if token.nesting < 0:
            break
        if token.type == "link_open":
            inlines.append(Link(str(token.attrs["href"]), _nested(tokens)))
        elif "inline" in token.meta:
            inlines.append(token.meta["inline"])
        elif token.nesting > 0:
            inlines.append(Emphasised(cast(Emphasis, token.tag), _nested(tokens)))
        else:
            inlines.append(_leaf(token))
    return joined(inlines)


def _leaf(token: Token) -> Inline:
    match token.type:
        case "code_inline":
            return Code(token.content)
        case "math_inline" | "math_inline_double":
            return Math(token.content.strip())
        case "hardbreak":
            return LineBreak()
        case "softbreak":
            return " "
    return token.content  # of an image, that is its description
