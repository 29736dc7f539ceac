"""Putting blocks into a document: paragraphs, headings, lists, quotes, code and tables."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCursor, QTextTable

from pac_explorer.figures.text.document import Decoration, FormulaPart, TextDocument
from pac_explorer.figures.text.images import SizedImage
from pac_explorer.figures.text.inlines import DISPLAYED, IN_A_CHAIN, InlineWriter, as_code, formula_width
from pac_explorer.figures.text.style import TextStyle, char_format
from pac_explorer.figures.text.tables import cell_format, cell_margin, column_rooms, least_width, table_format
from pac_explorer.figures.theme import BOX_COLOURS
from pac_explorer.markup.blocks import (
    Alignment,
    Block,
    Blocks,
    Boxed,
    Chain,
    CodeBlock,
    DisplayMath,
    Heading,
    Image,
    ItemList,
    Quote,
    TableBlock,
    Text,
    reads_right_to_left,
)
from pac_explorer.markup.breaks import NO_BREAK_SPACE
from pac_explorer.markup.cutting import IMAGE_LINES

# In multiples of the text's size.
_GAP, _ITEM_GAP, _HEADING_GAP, _CODE_PADDING, _QUOTE_INDENT = 0.5, 0.2, 0.9, 0.4, 0.9
_HEADING_SIZES = {1: 1.35, 2: 1.2, 3: 1.08}
_BOX_PADDING, _LEAST_CHAIN_SCALE = 0.45, 0.78
_COLOURS_OF_TEXT = {"muted": "muted", "good": "green", "bad": "orange"}
_BULLETS = "•◦▪"
_LEAST_ROOM = 6  # that indentation leaves a line
_LEAST_TABLE_SCALE, _LEAST_SCROLLING_SCALE = 0.3, 0.8
_ALIGNMENTS = {
    "": Qt.AlignmentFlag.AlignLeading,
    "left": Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute,
    "center": Qt.AlignmentFlag.AlignHCenter,
    "right": Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute,
}


class Lines(Struct, frozen=True):
    """How the lines of one of Qt's blocks are set. Lengths are in pixels."""

    height: int
    right_to_left: bool = False
    alignment: Alignment = ""
    above: float = 0.0
    left: float = 0.0
    right: float = 0.0
    hanging: float = 0.0  # how far the first line starts before the others
    heading: int = 0


@lru_cache(maxsize=256)
def block_format(lines: Lines) -> QTextBlockFormat:
    # A fixed height is the same on every system, whichever fonts stand in for missing signs.
    made = QTextBlockFormat()
    made.setLineHeight(lines.height, QTextBlockFormat.LineHeightTypes.FixedHeight.value)
    made.setLayoutDirection(Qt.LayoutDirection.RightToLeft if lines.right_to_left else Qt.LayoutDirection.LeftToRight)
    made.setAlignment(_ALIGNMENTS[lines.alignment])
    made.setTopMargin(lines.above)
    made.setLeftMargin(lines.left)
    made.setRightMargin(lines.right)
    made.setTextIndent(-lines.hanging)
    made.setHeadingLevel(lines.heading)
    return made


class _Column(Struct, frozen=True):
    """The part of the width that lists and quotes leave to the blocks inside them."""

    style: TextStyle
    room: float
    left: float = 0.0
    right: float = 0.0
    right_to_left: bool | None = None  # None: each block has its own direction
    depth: int = 0  # of lists

    @property
    def em(self) -> int:
        return self.style.face.pixels

    def indented(self, by: float, right_to_left: bool) -> "_Column":
        by = max(0.0, min(by, self.room - _LEAST_ROOM * self.em))
        inner = replace(self, room=self.room - by, right_to_left=right_to_left)
        if right_to_left:
            return replace(inner, right=self.right + by)
        return replace(inner, left=self.left + by)

    def reads_right_to_left(self, block: Block) -> bool:
        return reads_right_to_left(block) if self.right_to_left is None else self.right_to_left

    def lines(self, block: Block) -> Lines:
        direction = self.reads_right_to_left(block)
        return Lines(self.style.line_height, direction, left=self.left, right=self.right)


class BlockWriter(InlineWriter):
    """Fills an empty document with blocks. Links are plain text unless `links` is set.

    A table that is too wide shrinks. In a view that `scrolls` it shrinks only a little, and then sticks out.
    """

    def __init__(self, document: TextDocument, links: bool = False, scrolls: bool = False) -> None:
        super().__init__(document, links)
        self._scrolls = scrolls
        self._unused = True  # the cursor is in an empty block, as at the start and after a table
        self._last_table: QTextTable | None = None
        self._gap = 0.0  # that the next block leaves above itself

    def write(self, blocks: Blocks, style: TextStyle, width: float) -> None:
        """After those that it has written before."""
        self.cursor.movePosition(QTextCursor.MoveOperation.End)
        self._blocks(blocks, _Column(style, max(width, 1)), _GAP)
        self._document.make_room_for_decorations()

    def _blocks(self, blocks: Blocks, column: _Column, gap: float) -> None:
        for block in blocks:
            self._block(block, column)
            self._gap = max(self._gap, gap * column.em)

    def _block(self, block: Block, column: _Column) -> None:  # noqa: C901
        match block:
            case Text():
                self._text(block, column)
            case Heading():
                self._heading(block, column)
            case DisplayMath():
                self._begin(replace(column.lines(block), alignment="center", right_to_left=False), column.style)
                self.formula(block.latex, column.style, column.room, DISPLAYED)
            case CodeBlock():
                self._code(block, column)
            case Quote():
                self._quote(block, column)
            case ItemList():
                self._list(block, column)
            case TableBlock():
                self._table(block, column)
            case Boxed():
                self._boxed(block, column)
            case Chain():
                self._chain(block, column)
            case Image():
                self._image(block, column)
            case _:
                number = self._begin(column.lines(block), column.style)
                self.verbatim(" ", column.style)  # Qt hides an empty block beside a table
                self._document.decorations.append(Decoration("rule", number, number, column.left, column.right))

    def _begin(self, lines: Lines, style: TextStyle) -> int:
        """Starts one of Qt's blocks, and returns its number."""
        made = block_format(replace(lines, above=round(self._gap)))
        if self._unused:
            self._leave_gap_after_table()
            self.cursor.setBlockFormat(made)
            self.cursor.setBlockCharFormat(char_format(style))
        else:
            self.cursor.insertBlock(made, char_format(style))
        self._unused, self._gap = False, 0.0
        return self.cursor.blockNumber()

    def _leave_gap_after_table(self) -> None:
        """Qt ignores the margin of the block that follows one."""
        if self._last_table:
            frame = self._last_table.format()
            frame.setBottomMargin(self._gap)
            self._last_table.setFormat(frame)

    def _text(self, text: Text, column: _Column, marker: str = "") -> None:
        """A list's marker is text too, since Qt's own would not stand on the baseline of a tall formula."""
        lines = column.lines(text)
        self._begin(replace(lines, hanging=column.style.face.width(marker)), column.style)
        self.verbatim(marker, column.style)
        self.inlines(text.inlines, column.style, column.room, lines.right_to_left)

    def _heading(self, heading: Heading, column: _Column) -> None:
        style = replace(column.style, size=column.style.size * _HEADING_SIZES.get(heading.level, 1))
        style = replace(style, bold=True, set_off=True)
        lines = replace(column.lines(heading), height=style.line_height, heading=heading.level)
        if self._gap:
            self._gap = _HEADING_GAP * column.em
        self._begin(lines, style)
        self.inlines(heading.inlines, style, column.room, lines.right_to_left)

    def _code(self, code: CodeBlock, column: _Column) -> None:
        """A line that wraps stays inside its own indentation."""
        style = replace(as_code(column.style), bold=False)
        padding, numbers = round(_CODE_PADDING * column.em), []
        self._gap += padding
        for line in code.lines:
            hanging = min(hanging_indent(line, style), column.room / 2)
            left = column.left + padding + hanging
            lines = Lines(style.line_height, left=left, right=column.right + padding, hanging=hanging)
            numbers.append(self._begin(lines, style))
            self.code(line or " ", style)
        shade = Decoration("shade", numbers[0], self.cursor.blockNumber(), column.left, column.right, padding)
        self._document.decorations.append(shade)
        self._gap = padding + _GAP * column.em

    def _quote(self, quote: Quote, column: _Column) -> None:
        right_to_left = column.reads_right_to_left(quote)
        inner = column.indented(_QUOTE_INDENT * column.em, right_to_left)
        first = self.cursor.blockNumber() + (0 if self._unused else 1)
        self._blocks(quote.blocks or (Text(()),), inner, _GAP)
        last = self.cursor.blockNumber()
        bar = Decoration("right bar" if right_to_left else "left bar", first, last, column.left, column.right)
        self._document.decorations.append(bar)

    def _boxed(self, boxed: Boxed, column: _Column) -> None:
        if boxed.kind in _COLOURS_OF_TEXT:
            style = replace(column.style, colour=_COLOURS_OF_TEXT[boxed.kind])
            self._blocks(boxed.blocks, replace(column, style=style), _GAP)
            return
        padding, side = round(_BOX_PADDING * column.em), round(_QUOTE_INDENT * 0.8 * column.em)
        inner = replace(
            column, room=max(column.room - 1.7 * side, 1), left=column.left + side, right=column.right + 0.7 * side
        )
        first = self.cursor.blockNumber() + (0 if self._unused else 1)
        self._gap += padding
        self._blocks(boxed.blocks or (Text(()),), inner, _GAP)
        colour = BOX_COLOURS.get(boxed.kind, "blue")
        last = self.cursor.blockNumber()
        self._document.decorations.append(Decoration("box", first, last, column.left, column.right, padding, colour))
        self._gap = padding + _GAP * column.em

    def _chain(self, chain: Chain, column: _Column) -> None:
        """All its rows shrink together, and what is still too wide breaks."""
        style = column.style
        rows = [(left, f"{{}}{right}") for left, right in chain.rows]  # or a relation would lose the space before it
        if chain.rows[0][0] and not chain.rows[0][1]:
            rows[:1] = [("", chain.rows[0][0])]
        lefts, rights = ([formula_width(row[side], style, IN_A_CHAIN) for row in rows] for side in (0, 1))
        needed = max(lefts) + max(rights) + 2
        scale = 1.0 if self.fits(needed, column.room) else 0.97 * column.room / needed
        stacked = scale < _LEAST_CHAIN_SCALE  # the first left side then has a line of its own
        indent = column.em if stacked else max(lefts)
        if stacked:
            scale = min(1.0, max(_LEAST_CHAIN_SCALE, 0.97 * column.room / (indent + max(rights))))
        setting = replace(IN_A_CHAIN, size=IN_A_CHAIN.size * scale)
        if not stacked:
            lefts = [formula_width(left, style, setting) for left, _ in rows]
            indent = max(lefts)
        start = max(0.0, (column.room - indent - scale * max(rights)) / 2)
        lines = Lines(style.line_height, right=column.right)
        for place in range(chain.start, chain.end):
            left, right = rows[place]
            if left:
                self._begin(replace(lines, left=column.left + start + (0 if stacked else indent - lefts[place])), style)
                self.formula(left, style, column.room, setting)
            if stacked or not left:
                self._begin(replace(lines, left=column.left + start + indent), style)
            is_lit = chain.lights_last and place == chain.end - 1
            self.formula(
                right, replace(style, colour="orange") if is_lit else style, column.room - start - indent + 2, setting
            )
            self._gap = 1.5 * _ITEM_GAP * column.em

    def _image(self, image: Image, column: _Column) -> None:
        style, file = column.style, image.file
        if file is None:
            self._text(
                Text((f"[{image.description or image.source}]",)), replace(column, style=replace(style, colour="muted"))
            )
            return
        lines = IMAGE_LINES - 0.5 if style.theme.stage else 2 * IMAGE_LINES
        widest = min(column.room - 2, lines * style.line_height * file.width / file.height)
        width = image.share * column.room if image.share else file.width * style.theme.scale
        self.fits(width, column.room - 2)
        self._begin(replace(column.lines(image), alignment="center", right_to_left=False), style)
        self._document.insert_part(self.cursor, FormulaPart(SizedImage(file, max(1, min(width, widest))), style))

    def _list(self, items: ItemList, column: _Column) -> None:
        markers = [_marker(items, index, column.depth) for index in range(len(items.items))]
        indent = max(map(column.style.face.width, markers))
        inner = replace(column.indented(indent, column.reads_right_to_left(items)), depth=column.depth + 1)
        for marker, blocks in zip(markers, items.items, strict=True):
            if blocks and isinstance(blocks[0], Text):
                self._text(blocks[0], inner, marker)
                blocks = blocks[1:]
            else:
                self._text(Text(()), inner, marker)
            self._gap = _ITEM_GAP * column.em
            self._blocks(blocks, inner, _ITEM_GAP)

    def _table(self, table: TableBlock, column: _Column) -> None:
        right_to_left = column.reads_right_to_left(table)
        style = column.style
        needed = least_width(table, style)
        if not self.fits(needed, column.room):
            least = _LEAST_SCROLLING_SCALE if self._scrolls else _LEAST_TABLE_SCALE
            style = replace(style, size=style.size * max(least, 0.95 * column.room / needed))
            needed = least_width(table, style)
        frame = table_format(style, column.left, column.right, right_to_left)
        frame.setTopMargin(self._gap)
        if self._scrolls and needed > column.room:
            frame.setWidth(needed + column.left + column.right)
            frame.setAlignment(Qt.AlignmentFlag.AlignLeft)
        if self._unused:  # Qt keeps an empty block before a table, which is to take no room
            self.cursor.setBlockFormat(block_format(Lines(0)))
        grid = self.cursor.insertTable(1 + len(table.rows), len(table.head), frame)
        self._fill(grid, table, _Column(style, column.room, right_to_left=right_to_left))
        self.cursor.movePosition(QTextCursor.MoveOperation.End)
        self._last_table, self._unused, self._gap = grid, True, _GAP * column.em

    def _fill(self, grid: QTextTable, table: TableBlock, whole: _Column) -> None:
        rooms, margin = column_rooms(table, whole.style, whole.room), cell_margin(whole.style)
        lines = Lines(whole.style.line_height, bool(whole.right_to_left), left=margin, right=margin)
        formats = [block_format(replace(lines, alignment=alignment)) for alignment in table.alignments]
        places = list(range(len(table.head)))
        if lines.right_to_left:  # Qt does not mirror a table
            places.reverse()
        for row, cells in enumerate((table.head, *table.rows)):
            style = whole.style if row else replace(whole.style, bold=True)
            look = cell_format(style, in_head=row == 0)
            for across, place in enumerate(places):
                cell = grid.cellAt(row, across)
                cell.setFormat(look)
                self.cursor.setPosition(cell.firstPosition())
                self.cursor.setBlockFormat(formats[place])
                self.inlines(cells[place], style, rooms[place], lines.right_to_left)


def hanging_indent(code: str, style: TextStyle) -> float:
    return style.face.width(" " * (len(code) - len(code.lstrip()) + 2))


def _marker(items: ItemList, index: int, depth: int) -> str:
    sign = _BULLETS[depth % len(_BULLETS)] if items.start is None else f"{items.start + index}."
    return sign + 2 * NO_BREAK_SPACE
