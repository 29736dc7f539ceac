"""Paragraphs and figures, one below the other, on as many A4 pages as they need."""

from collections.abc import Iterable
from itertools import islice, takewhile
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.ink import SMALL, Ink, font_of
from pac_explorer.figures.page import new_pdf
from pac_explorer.figures.paint import needed_size, paint_figure
from pac_explorer.figures.prose import paint_prose, prose_height
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.graphics import ExampleTable, Figure, Plane, Plot
from pac_explorer.views.text import Paragraph

_A4, _MARGIN, _FIGURE_HEIGHT, _GAP = (1190, 1684), 110, 420, 12
_WIDTH = _A4[0] - 2 * _MARGIN
_MOST_ON_A_PAGE = 30
_GAP_ABOVE = {"banner": 26, "headline": 8}
Row = list[Paragraph | Figure]  # one paragraph, or up to two figures side by side


class Report(NamedTuple):
    """A PDF, and how many pages it has."""

    data: bytes
    pages: int


def _rows(parts: Iterable[Paragraph | Figure]) -> list[Row]:
    rows: list[Row] = []
    for part in parts:
        heartbeat()
        if rows and isinstance(part, Plot) and len(rows[-1]) == 1 and _is_square(rows[-1][0]):
            rows[-1].append(part)
        else:
            rows.append([part])
    return rows


def _is_square(part: Paragraph | Figure) -> bool:
    return isinstance(part, Plane) and not part.is_line


def _size(row: Row, theme: Theme) -> QSizeF:
    first = row[0]
    if isinstance(first, Paragraph):
        return QSizeF(_WIDTH, prose_height([first], _WIDTH, theme) + _GAP_ABOVE.get(first.kind, 0))
    room = QRectF(0, 0, _WIDTH, _FIGURE_HEIGHT / 2 if isinstance(first, Plane) and first.is_line else _FIGURE_HEIGHT)
    return room.size() if len(row) > 1 else needed_size(first, room, theme)


def _kept_together(rows: list[Row], place: int, theme: Theme) -> float:
    """The height of a row and what must follow it: after a heading the next row, or a short text and its figure."""
    if getattr(rows[place][0], "kind", "") not in _GAP_ABOVE:
        return _size(rows[place], theme).height()
    section = takewhile(
        lambda row: getattr(row[0], "kind", "") not in ("large", *_GAP_ABOVE), rows[place + 1 : place + 9]
    )
    kept = [rows[place], *section]
    end = next((count for count, row in enumerate(kept, 1) if not isinstance(row[0], Paragraph)), 3)
    heights = [_size(row, theme).height() + _GAP for row in kept[:end]]
    return sum(heights if sum(heights) < _A4[1] / 2 else heights[:2])


def _paint_row(ink: Ink, top: float, row: Row, size: QSizeF) -> None:
    first, last = row[0], row[-1]
    if isinstance(first, Paragraph):
        paint_prose(ink, _MARGIN, top + _GAP_ABOVE.get(first.kind, 0), _WIDTH, [first])
    elif len(row) == 1:
        tall = _FIGURE_HEIGHT if isinstance(first, ExampleTable) else size.height()
        paint_figure(ink, QRectF(_MARGIN + (_WIDTH - size.width()) / 2, top, size.width() + 1, tall), first)
    elif not isinstance(last, Paragraph):
        paint_figure(ink, QRectF(_MARGIN, top, _FIGURE_HEIGHT, _FIGURE_HEIGHT), first)
        left = _FIGURE_HEIGHT + 2 * _GAP
        paint_figure(ink, QRectF(_MARGIN + left, top, _WIDTH - left, _FIGURE_HEIGHT), last)


def _begins_a_page(rows: list[Row], place: int, top: float, theme: Theme) -> bool:
    is_large = getattr(rows[place][0], "kind", "") == "large"
    return top > _MARGIN and (is_large or top + _kept_together(rows, place, theme) > _A4[1] - _MARGIN)


def first_page(parts: Iterable[Paragraph | Figure], labels: tuple[str, str]) -> QImage:
    """Of the PDF, as a preview. Only the first parts are read."""
    image, theme = QImage(*_A4, QImage.Format.Format_RGB32), Theme(scale=1.5, labels=labels)
    image.fill("white")
    rows, top = _rows(islice(parts, _MOST_ON_A_PAGE)), float(_MARGIN)
    with QPainter(image) as painter:
        ink = Ink(painter, theme, page=True)
        for place, row in enumerate(rows):
            if _begins_a_page(rows, place, top, theme):
                break
            size = _size(row, theme)
            _paint_row(ink, top, row, size)
            top += size.height() + _GAP
        _paint_number(ink, 1)
    return image


def report_pdf(parts: Iterable[Paragraph | Figure], title: str, labels: tuple[str, str] = Theme.labels) -> Report:
    """A heading stays with what follows it, and a large one begins a page."""
    buffer, theme = QBuffer(), Theme(scale=1.5, labels=labels)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = new_pdf(buffer, _A4)
    pdf.setTitle(title)
    rows = _rows(parts)
    top, pages = float(_MARGIN), 1
    with QPainter(pdf) as painter:
        ink = Ink(painter, theme, page=True)
        for place, row in enumerate(rows):
            heartbeat()
            size = _size(row, theme)
            if _begins_a_page(rows, place, top, theme):
                _paint_number(ink, pages)
                pdf.newPage()
                top, pages = _MARGIN, pages + 1
            _paint_row(ink, top, row, size)
            top += size.height() + _GAP
        _paint_number(ink, pages)
    return Report(bytes(buffer.data().data()), pages)


def _paint_number(ink: Ink, number: int) -> None:
    ink.text(_A4[0] / 2, _A4[1] - _MARGIN / 2, str(number), font_of(ink.theme, SMALL), "muted", 0.5)
