"""The look of a table in a text, and the width that it needs. Qt shares the width out among its columns."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextFrameFormat, QTextTableCellFormat, QTextTableFormat

from pac_explorer.figures.ink import font_of
from pac_explorer.figures.text.style import TextStyle
from pac_explorer.markup.blocks import Inlines, TableBlock, Text, plain_text
from pac_explorer.markup.breaks import with_fixed_spaces

_PADDING, _MARGIN = 0.1, 0.45  # all around a cell and beside its text, in multiples of the text's size
_LINES = 3  # pixels for each column, with some to spare
_LONGEST_GUESS = 10  # letters, for a formula; a longer one breaks or shrinks


def table_format(style: TextStyle, left: float, right: float, right_to_left: bool) -> QTextTableFormat:
    made = QTextTableFormat()
    made.setBorderCollapse(True)
    made.setBorder(0)
    made.setCellSpacing(0)
    made.setCellPadding(round(_PADDING * style.face.pixels))
    made.setHeaderRowCount(1)
    made.setLeftMargin(left)
    made.setRightMargin(right)
    made.setAlignment(Qt.AlignmentFlag.AlignRight if right_to_left else Qt.AlignmentFlag.AlignLeft)
    return made


def cell_format(style: TextStyle, in_head: bool) -> QTextTableCellFormat:
    """Each cell has its own line below it, since Qt 6.8 does not paint those of the table."""
    made = QTextTableCellFormat()
    made.setBottomBorder(max(1, style.theme.px(0.7)))
    made.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
    made.setBottomBorderBrush(style.theme.colour("faint" if in_head else "line"))
    if in_head:
        made.setBackground(style.theme.colour("faint", 0.14))
    return made


def cell_margin(style: TextStyle) -> int:
    return round(_MARGIN * style.face.pixels)


def least_width(table: TableBlock, style: TextStyle) -> float:
    """The least width of a table in which no word has to be broken."""
    around = 2 * (_PADDING + _MARGIN) * style.face.pixels + _LINES
    return sum(_widest_words(table, style)) + around * len(table.head)


def column_rooms(table: TableBlock, style: TextStyle, room: float) -> list[float]:
    """The width that the text of each column can count on."""
    spare = max(0, room - least_width(table, style))
    return [width + spare / len(table.head) for width in _widest_words(table, style)]


def _widest_words(table: TableBlock, style: TextStyle) -> list[float]:
    """The width of each column's widest word; in bold, to be safe."""
    face = font_of(style.theme, style.size, bold=True)
    columns = zip(table.head, *table.rows, strict=True)
    return [max(face.pixels, *map(face.width, _words(cells))) for cells in columns]


def _words(cells: tuple[Inlines, ...]) -> set[str]:
    texts = (plain_text(Text(cell), _as_a_word) for cell in set(cells))
    return {word for text in texts for word in with_fixed_spaces(text, lambda _: True, phrases=True).split(" ")}


def _as_a_word(latex: str) -> str:
    """A formula is not typeset yet, so it counts as a word half as long as its LaTeX."""
    return "x" * min(_LONGEST_GUESS, len(latex) // 2 + 1)
