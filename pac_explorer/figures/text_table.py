"""A table of text. Where its elastic column would be squeezed, that goes on a second line of each row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from pac_explorer.figures.ink import HAIRLINE, Ink, MeasuredFont, font_of
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.prose import STYLES
from pac_explorer.figures.theme import LOOKS, Theme
from pac_explorer.markup.operators import cut_at_an_operator
from pac_explorer.views.graphics import TextTable
from pac_explorer.views.text import Paragraph, note

_SIZE, _GAP = 12, 12
_ROW, _ROW_OF_TWO_LINES, _LINE = 21, 32, 14
_LEAST_ELASTIC = 220
_MOST_CHARACTERS = 300


@dataclass(frozen=True)
class _Layout:
    """The columns of each row's first line with their widths, and whether a second line follows."""

    widths: dict[int, float]
    two_lines: bool
    squeeze: float = 0.0  # taken from each gap, where the columns would run over the edge

    @property
    def row_height(self) -> int:
        return _ROW_OF_TWO_LINES if self.two_lines else _ROW


def _face(theme: Theme, cell: Paragraph) -> MeasuredFont:
    return font_of(theme, _SIZE, STYLES[cell.kind].bold)


def _width(theme: Theme, cell: Paragraph) -> float:
    return _face(theme, cell).width(cell.text[:_MOST_CHARACTERS])


def _as_title(cell: Paragraph) -> Paragraph:
    """Bold, which shows where each row of two lines begins."""
    return replace(cell, kind="strong")


def _layout(theme: Theme, width: float, table: TextTable) -> _Layout:
    gap = theme.px(_GAP)
    lines = [[note(text) for text in table.headings], *(cells for cells, _ in table.rows)]
    widths = {index: gap + max(_width(theme, line[index]) for line in lines) for index in range(len(table.headings))}
    wanted = widths[table.elastic]
    spare = width - sum(widths.values()) + wanted
    if wanted == gap or spare >= min(wanted, theme.px(_LEAST_ELASTIC)):
        squeeze = min(max(-spare, 0) / max(len(widths) - 2, 1), gap / 2)
        return _Layout(widths | {table.elastic: max(spare, gap)}, two_lines=False, squeeze=squeeze)
    above = {index: each for index, each in widths.items() if index not in (table.elastic, table.elastic + 1)}
    above[0] = gap + max(_width(theme, _as_title(cells[0])) for cells, _ in table.rows)
    if sum(above.values()) > width:
        above = {index: each for index, each in above.items() if index in table.essential}
    above[0] += width - sum(above.values())
    return _Layout(above, two_lines=True)


def text_table_height(theme: Theme, width: float, table: TextTable) -> float:
    return theme.px(_ROW) + len(table.rows) * theme.px(_layout(theme, width, table).row_height)


def paint_text_table(ink: Ink, rect: QRectF, table: TextTable) -> Spots:
    px, layout = ink.theme.px, _layout(ink.theme, rect.width(), table)
    left, top, height = rect.left() + px(_GAP) / 2, rect.top() + px(_ROW), px(layout.row_height)
    _paint_line(ink, left, top - px(_ROW) / 2, [note(text) for text in table.headings], layout, table.elastic)
    ink.line(rect.left(), top, rect.right(), top, HAIRLINE)
    spots: Spots = []
    for index, (cells, action) in enumerate(table.rows):
        band = QRectF(rect.left(), top + index * height, rect.width(), height)
        if index == table.current:
            ink.box(band, LOOKS["lit"], 4)
        y = band.center().y()
        if layout.two_lines:
            ink.line(band.left(), band.bottom(), band.right(), band.bottom(), HAIRLINE)
            _paint_second_line(ink, left, y + px(_LINE) / 2, rect.width(), cells[table.elastic : table.elastic + 2])
            y -= px(_LINE) / 2
            cells = [_as_title(cells[0]), *cells[1:]]
        _paint_line(ink, left, y, cells, layout, table.elastic)
        spots.append((band, action))
    return spots


def _paint_line(ink: Ink, x: float, y: float, cells: Sequence[Paragraph], layout: _Layout, elastic: int) -> None:
    for index, width in layout.widths.items():
        _paint_cell(ink, x, y, width, cells[index], index == elastic)
        x += width - layout.squeeze


def _paint_second_line(ink: Ink, x: float, y: float, width: float, cells: Sequence[Paragraph]) -> None:
    """The elastic cell, and at the right end the cell after it, which is a remark on it."""
    for remark in cells[1:]:
        if remark.text:
            taken = _width(ink.theme, remark) + ink.theme.px(_GAP)
            width -= taken
            _paint_cell(ink, x + width, y, taken, remark)
    _paint_cell(ink, x, y, width, cells[0], elastic=True)


def _paint_cell(ink: Ink, x: float, y: float, width: float, cell: Paragraph, elastic: bool = False) -> None:
    face, room, text = _face(ink.theme, cell), width - ink.theme.px(_GAP) + 1, cell.text[:_MOST_CHARACTERS]
    if elastic and cell.kind != "note":
        text = cut_at_an_operator(text, lambda part: face.width(part) <= room)
    ink.text(x, y, face.elided(text, room), face, STYLES[cell.kind].colour)
