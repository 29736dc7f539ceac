"""Cutting a text into pieces that each fit a slide or a printed page.

Heights are estimated in lines, from the number of letters, so a lesson has the same slides on every computer.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Boxed,
    Chain,
    CodeBlock,
    Conclusion,
    Conditional,
    DisplayMath,
    Emphasised,
    Heading,
    Image,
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

T = TypeVar("T")
GAP = 0.4  # between two blocks
IMAGE_LINES = 10  # the most that an image takes
_ITEM_GAP, _BOX_PADDING, _TABLE_ROW, _INDENT = 0.15, 0.9, 1.2, 3
_SENTENCE_ENDS = (". ", "? ", "! ", "؟ ", "。")
_WORD = re.compile("[^ 。]{1,100}[ 。]*|[ 。]+")
_TALL = re.compile(r"\\(?:d?frac|binom|sum|prod|int|underbrace|overbrace)")
_UNSEEN = re.compile(
    r"\\(?:text\w*|math\w+|operatorname|left|right|[bB]ig+[lr]?|begin\{\w+\*?\}|end\{\w+\*?\})|[{}^_&]"
)


@dataclass(frozen=True)
class Column:
    """Room for text: how many letters fit on a line, and how many lines there are."""

    letters: int
    lines: float

    def narrower(self, letters: int, lines: float = 0.0) -> "Column":
        return Column(max(self.letters - letters, 10), max(self.lines - lines, 2))

    def height(self, blocks: Sequence[Block]) -> float:
        return sum(map(self._height, blocks)) + GAP * max(len(blocks) - 1, 0)

    def holds(self, blocks: Sequence[Block]) -> bool:
        return self.height(blocks) <= self.lines

    def _height(self, block: Block) -> float:
        match block:
            case Text():
                return self._text_height(block.inlines)
            case Heading():
                return 1.2 * self._text_height(block.inlines) + GAP
            case DisplayMath():
                return sum(self._row_height(row, 1.3) for row in block.latex.split(r"\\"))
            case Chain():
                return sum(self._row_height(left + right, 1.25, tall=0.35) for left, right in block.shown)
            case CodeBlock():
                return sum(map(self._code_height, block.lines)) + 2 * GAP
            case Quote() | Conditional():
                return self.narrower(_INDENT).height(block.blocks)
            case Boxed():
                return self.narrower(_INDENT).height(block.blocks) + _BOX_PADDING * (block.kind != "muted")
            case ItemList():
                return sum(map(self._item_height, block.items))
            case TableBlock():
                return sum(map(self._cells_height, (block.head, *block.rows)))
        return {Image: IMAGE_LINES, Conclusion: 2}.get(type(block), 1)

    def _text_height(self, inlines: Inlines) -> float:
        lines = plain_text(Text(inlines), _as_wide_as).split("\n")
        return sum(max(1, math.ceil(len(line) / self.letters)) for line in lines)

    def _row_height(self, latex: str, usual: float, tall: float = 1.1) -> float:
        """A formula shrinks a little before it breaks."""
        return (usual + tall * bool(_TALL.search(latex))) * max(
            1, math.ceil(len(_as_wide_as(latex)) / 1.2 / self.letters)
        )

    def _code_height(self, line: str) -> float:
        return max(1, math.ceil(len(line) / self.letters))

    def _item_height(self, blocks: Blocks) -> float:
        return max(1, self.narrower(_INDENT).height(blocks)) + _ITEM_GAP

    def _cells_height(self, cells: tuple[Inlines, ...]) -> float:
        letters = sum(_length(cell) + _INDENT for cell in cells)
        return _TABLE_ROW if letters <= self.letters else _TABLE_ROW + math.ceil(letters / self.letters) - 1

    def cut(self, blocks: Blocks) -> list[Blocks]:
        """Pieces that fit, cut between blocks where that will do, and else between sentences, items or rows."""
        parts = [part for block in blocks for part in self.parts(block)]
        starts = self.starts(parts)
        return [tuple(parts[start:end]) for start, end in zip(starts, [*starts[1:], len(parts)], strict=False)]

    def starts(self, blocks: Sequence[Block]) -> list[int]:
        """Where each piece begins. The pieces are about equally full, so no line is left alone."""
        groups: list[list[Block]] = []
        for block in blocks:
            if groups and self._belongs_to(groups[-1], block):
                groups[-1].append(block)
            else:
                groups.append([block])
        starts, count = [], 0
        for piece in _shared_out(groups, lambda group: self.height(group) + GAP, self.lines + GAP):
            starts.append(count)
            count += sum(map(len, piece))
        return starts

    def _belongs_to(self, group: list[Block], block: Block) -> bool:
        """A heading stays with what follows it, and a formula, list or table with the words that lead up to it."""
        last = group[-1]
        if isinstance(last, Heading) or (len(group) == 1 and self.height(group) <= 1):
            return self.height([*group, block]) <= self.lines + 2
        leads_up = isinstance(last, Text) and (isinstance(block, DisplayMath) or self._height(last) <= 2)
        return leads_up and not isinstance(block, Text | Heading) and self.holds([*group, block])

    def parts(self, block: Block) -> Sequence[Block]:
        """The block itself, or if it is too long its parts."""
        if self._height(block) <= self.lines:
            return [block]
        room = self.lines - 1.5  # for a heading or a line that leads up to it
        match block:
            case Text():
                return [Text(inlines) for inlines in _inline_parts(block.inlines, max(1, int(room)) * self.letters)]
            case CodeBlock():
                return [CodeBlock(lines) for lines in _shared_out(block.lines, self._code_height, room - 2 * GAP)]
            case Quote() | Boxed():
                return [replace(block, blocks=blocks) for blocks in self.narrower(_INDENT, 1).cut(block.blocks)]
            case ItemList():
                return list(self._list_parts(block, room))
            case TableBlock(rows=rows) if rows:
                room -= self._cells_height(block.head)
                return [replace(block, rows=part) for part in _shared_out(rows, self._cells_height, room)]
        return [block]

    def _list_parts(self, whole: ItemList, room: float) -> Iterator[Block]:
        """A list in parts whose numbers go on. The rest of an item that is too long follows without a marker."""
        start = whole.start
        for items in _shared_out(whole.items, self._item_height, room):
            if self._item_height(items[0]) <= self.lines:
                yield ItemList(items, start)
            else:
                first, *rest = self.narrower(_INDENT, 1).cut(items[0])
                yield ItemList((first,), start)
                yield from (block for blocks in rest for block in blocks)
            if start is not None:
                start += len(items)


def _as_wide_as(latex: str) -> str:
    """Letters that take about as much room as the formula."""
    return re.sub(r"\\[a-zA-Z]+ ?|\\.|@[\w-]+", "xx", _UNSEEN.sub("", latex)).replace("\n", " ")


def _length(inlines: Inlines) -> int:
    return len(plain_text(Text(inlines), _as_wide_as))


def _inline_parts(inlines: Inlines, room: int) -> list[Inlines]:
    """Whole sentences, unless one is too long by itself. The room is in letters."""
    line = math.sqrt(3 * room)  # about what a line holds, for one that the author has ended early

    def size(run: Inlines) -> float:
        return _length(run) + line * run.count(LineBreak())

    runs: list[Inlines] = []
    for sentence in _sentences(inlines, room):
        runs += _shared_out(sentence, lambda word: _length((word,)), room)
    parts = (trimmed(joined(word for run in part for word in run)) for part in _shared_out(runs, size, room))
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


def _shared_out(things: Sequence[T], size_of: Callable[[T], float], room: float) -> list[tuple[T, ...]]:
    """In groups that fit, and are about equally full, so that no last row is left alone."""
    sizes, room = list(map(size_of, things)), max(room, 1)
    count = len(_starts(sizes, room))
    limit = min(room, sum(sizes) / max(count, 1))
    while len(_starts(sizes, limit)) > count:
        limit = min(room, limit + room / 30)
    starts = _starts(sizes, limit)
    return [tuple(things[start:end]) for start, end in zip(starts, [*starts[1:], len(things)], strict=False)]


def _starts(sizes: list[float], room: float) -> list[int]:
    """Where each group starts, if each is filled in turn."""
    starts, used = [], math.inf
    for index, size in enumerate(sizes):
        used += size
        if used > room:
            starts.append(index)
            used = size
    return starts
