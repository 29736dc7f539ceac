"""Paragraphs and figures, one below the other, on as many A4 pages as they need."""

from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QPainter

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.page import new_pdf
from pac_explorer.figures.paint import needed_size, paint_figure
from pac_explorer.figures.prose import paint_prose, prose_height
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.graphics import Figure
from pac_explorer.views.text import Paragraph

_A4, _MARGIN, _FIGURE_HEIGHT, _GAP = (1190, 1684), 110, 480, 12


def report_pdf(parts: Iterable[Paragraph | Figure], title: str) -> bytes:
    buffer, theme = QBuffer(), Theme(scale=1.5)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = new_pdf(buffer, _A4)
    width = _A4[0] - 2 * _MARGIN
    top = float(_MARGIN)
    pdf.setTitle(title)
    with QPainter(pdf) as painter:
        ink = Ink(painter, theme, page=True)
        for part in parts:
            heartbeat()
            if isinstance(part, Paragraph):
                wide, tall = float(width), prose_height([part], width, theme)
            else:
                size = needed_size(part, QRectF(0, 0, width, _FIGURE_HEIGHT), theme)
                wide, tall = size.width(), size.height()
            if top + tall > _A4[1] - _MARGIN:
                pdf.newPage()
                top = _MARGIN
            if isinstance(part, Paragraph):
                paint_prose(ink, _MARGIN, top, width, [part])
            else:
                paint_figure(ink, QRectF(_MARGIN, top, wide + 1, _FIGURE_HEIGHT), part)
            top += tall + _GAP
    return bytes(buffer.data().data())
