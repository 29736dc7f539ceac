"""Cutting a text into pieces that each fit a slide or a page. Room is counted in characters of running text."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    CodeBlock,
    DisplayMath,
    Emphasised,
    Heading,
    Inline,
    Inlines,
    ItemList,
    LineBreak,
    Link,
    Quote,
    TableBlock,
    Text,
    joined,
    plain_text,
    trimmed,
)
from pac_explorer.markup.parsing import parse
from pac_explorer.markup.writing import as_markdown

T = TypeVar("T")
_LINE = 28  # what a line takes, however little is on it
_CELL = 3  # what the margins of a table's cell take
_MOST_FORMULAS = 2  # displayed in one piece
_SENTENCE_ENDS = (". ", "? ", "! ", "؟ ", "。")
_WORD = re.compile("[^ 。]{1,100}[ 。]*|[ 。]+")


@lru_cache(maxsize=64)
def pieces_of(markdown: str, room: int) -> tuple[str, ...]:
    """A text cut into pieces of Markdown that can each stand alone. A text that fits is left as it was typed."""
    pieces = cut(parse(markdown), room)
    if len(pieces) == 1:
        return (markdown.strip("\n"),)
    return tuple(map(as_markdown, pieces))


def cut(blocks: Blocks, room: int) -> list[Blocks]:
    """Pieces that fit the room, cut between blocks where that will do, and else between sentences, items or rows."""
    pieces: list[list[Block]] = []
    for block in blocks:
        for index, part in enumerate(_parts(block, room)):
            if pieces and index == 0 and _belongs_to(pieces[-1], part, room):
                pieces[-1].append(part)
            elif pieces and len(pieces[-1]) > 1 and isinstance(pieces[-1][-1], Heading):
                pieces.append([pieces[-1].pop(), part])
            else:
                pieces.append([part])
    return list(map(tuple, pieces))


def room_for(blocks: Sequence[Block]) -> int:
    return sum(map(_size, blocks))


def _belongs_to(piece: list[Block], block: Block, room: int) -> bool:
    """A heading stays with what follows it, and a displayed formula with the words that lead up to it."""
    if len(piece) == 1 and isinstance(piece[0], Heading):
        return True
    if isinstance(block, TableBlock | ItemList | CodeBlock) and _is_lead_in(piece):
        return True
    if sum(isinstance(each, DisplayMath) for each in piece) >= _MOST_FORMULAS:
        return False
    if isinstance(block, DisplayMath) and isinstance(piece[-1], Text):
        return room_for(piece) <= room
    return room_for([*piece, block]) <= room


def _is_lead_in(piece: list[Block]) -> bool:
    """A few words, which would look lost on a slide of their own."""
    return len(piece) == 1 and isinstance(piece[0], Text) and _size(piece[0]) <= 2 * _LINE


def _size(block: Block) -> int:
    match block:
        case Text() | Heading():
            return max(_LINE, _length(block.inlines))
        case DisplayMath():
            return _LINE * (2 + block.latex.count(r"\\"))
        case CodeBlock():
            return sum(map(_line_size, block.lines))
        case Quote():
            return _item_size(block.blocks)
        case ItemList():
            return sum(map(_item_size, block.items))
        case TableBlock():
            return sum(map(_row_size, (block.head, *block.rows)))
    return _LINE


def _length(inlines: Inlines) -> int:
    # A formula is about half as long as its LaTeX.
    text = plain_text(Text(inlines), lambda latex: latex[::2])
    return len(text) + _LINE * text.count("\n")


def _line_size(line: str) -> int:
    return max(_LINE, len(line) // 2)


def _item_size(blocks: Blocks) -> int:
    return max(_LINE, room_for(blocks))


def _row_size(cells: tuple[Inlines, ...]) -> int:
    return max(_LINE, sum(_length(cell) + _CELL for cell in cells) * 2 // 3)


def _parts(block: Block, room: int) -> Sequence[Block]:
    if _size(block) <= room:
        return [block]
    match block:
        case Text():
            return [Text(inlines) for inlines in _inline_parts(block.inlines, room)]
        case CodeBlock():
            return [CodeBlock(lines) for lines in _shared_out(block.lines, _line_size, room)]
        case Quote():
            return [Quote(blocks) for blocks in cut(block.blocks, room)]
        case ItemList():
            return list(_list_parts(block, room))
        case TableBlock(rows=rows) if rows:
            return [replace(block, rows=part) for part in _shared_out(rows, _row_size, room - _row_size(block.head))]
    return [block]


def _list_parts(whole: ItemList, room: int) -> Iterator[Block]:
    """A list in parts whose numbers go on. The rest of an item that is too long follows without a marker."""
    start = whole.start
    for items in _shared_out(whole.items, _item_size, room):
        if _item_size(items[0]) <= room:
            yield ItemList(items, start)
        else:
            first, *rest = cut(items[0], room)
            yield ItemList((first,), start)
            yield from (block for blocks in rest for block in blocks)
        if start is not None:
            start += len(items)


def _inline_parts(inlines: Inlines, room: int) -> list[Inlines]:
    """Whole sentences, unless one is too long by itself."""
    runs: list[Inlines] = []
    for sentence in _sentences(inlines, room):
        runs += _shared_out(sentence, lambda word: _length((word,)), room)
    parts = (trimmed(joined(word for run in part for word in run)) for part in _shared_out(runs, _length, room))
    return list(filter(None, map(_without_last_break, parts)))


def _without_last_break(inlines: Inlines) -> Inlines:
    while inlines and isinstance(inlines[-1], LineBreak):
        inlines = inlines[:-1]
    return inlines


def _sentences(inlines: Inlines, room: int) -> Iterator[list[Inline]]:
    sentence: list[Inline] = []
    for inline in inlines:
        for word in _words(inline, room):
            sentence.append(word)
            if isinstance(word, LineBreak) or (isinstance(word, str) and word.endswith(_SENTENCE_ENDS)):
                yield sentence
                sentence = []
    yield sentence


def _words(inline: Inline, room: int) -> list[Inline]:
    """What is never cut. That includes a formula, code, and an emphasis that fits."""
    if isinstance(inline, str):
        return list(_WORD.findall(inline))
    if isinstance(inline, Emphasised | Link) and _length(inline.inlines) > room:
        return [word for part in _inline_parts(inline.inlines, room) for word in (replace(inline, inlines=part), " ")]
    return [inline]


def _shared_out(things: Sequence[T], size_of: Callable[[T], int], room: int) -> list[tuple[T, ...]]:
    """In groups that fit, and are about equally full, so that no last row is left alone."""
    sizes = list(map(size_of, things))
    count = len(_starts(sizes, room))
    limit = min(room, math.ceil(sum(sizes) / max(count, 1)))
    while len(_starts(sizes, limit)) > count:
        limit = min(room, limit + _LINE // 2)
    starts = _starts(sizes, limit)
    return [tuple(things[start:end]) for start, end in zip(starts, [*starts[1:], len(things)], strict=False)]


def _starts(sizes: list[int], room: int) -> list[int]:
    """Where each group starts, if each is filled in turn."""
    starts, used = [], math.inf
    for index, size in enumerate(sizes):
        used += size
        if used > room:
            starts.append(index)
            used = size
    return starts
