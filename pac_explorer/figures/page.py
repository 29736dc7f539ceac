"""A figure with its text, as PDF, SVG or an image."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPointF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from pac_explorer.figures.ink import PAPER, Ink
from pac_explorer.figures.paint import least_height, needed_size, paint_figure
from pac_explorer.figures.prose import paint_prose, prose_height
from pac_explorer.figures.table import TableLayout
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.views.captions import CaptionedFigure
from pac_explorer.views.graphics import ExampleTable, Plane

Size = tuple[int, int]
DEFAULT_SIZE = (1600, 900)
LEAST_SIDE, MOST_SIDE = 100, 8_000
_UNITS = (800, 450)  # the least that a page has to lay out in
_MARGIN, _SIDE_TEXT, _LEAST_CAPTION = 14, 250, 420
_SHRINKINGS, _SHRINKINGS_OF_A_TABLE = 13, 8
_MOST_ROWS = 25  # of a table that is shrunk to show them all


def parse_size(text: str) -> Size:
    """Each side may be a formula, which multiplies with *, since × stands between the sides."""
    sides = re.split(r"[xX×](?![pP(])|(?<![aAeE])[xX×]", text)  # but not the x of max or exp
    form = f"A size is written like 1920x1080, each side from {LEAST_SIDE} to {MOST_SIDE}; not {text[:60]!r}."
    if len(sides) != 2 or not all(side.strip() for side in sides):
        raise InputError(form)
    width, height = read_whole(sides[0], "The width"), read_whole(sides[1], "The height")
    if not all(LEAST_SIDE <= side <= MOST_SIDE for side in (width, height)):
        raise InputError(form)
    return width, height


@dataclass(frozen=True)
class _Plan:
    figure: QRectF
    text: QRectF
    fits: bool
    whole_table: bool
    tight: bool = False


def _plan(captioned: CaptionedFigure, theme: Theme, width: float, height: float, caption_height: float) -> _Plan:
    inner = QRectF(0, 0, width, height).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    if captioned.text_beside and captioned.text:
        figure = inner.adjusted(0, 0, -_SIDE_TEXT - _MARGIN, 0)
        text = inner.adjusted(inner.width() - _SIDE_TEXT, 0, 0, 0)
    else:
        needed = max(prose_height(captioned.text, inner.width(), theme), caption_height)
        figure = inner.adjusted(0, 0, 0, -needed - (_MARGIN / 2 if needed else 0))
        text = inner.adjusted(0, inner.height() - needed, 0, 0)
    fits = prose_height(captioned.text, text.width(), theme) <= text.height() + 1
    fits &= least_height(captioned.figure, figure.width(), theme) <= figure.height()
    table = captioned.figure
    if not isinstance(table, ExampleTable):
        return _Plan(figure, text, fits, True)
    layout = TableLayout(table.sample, figure.adjusted(0, 0, 0, -44), theme, bool(table.probe))
    all_rows = layout.page >= table.sample.m or table.sample.m > _MOST_ROWS
    return _Plan(figure, text, fits, all_rows and layout.whole, layout.tight)


@dataclass(frozen=True)
class _Page:
    size: Size
    scale: float
    figure: QRectF
    text: QRectF


def _page(captioned: CaptionedFigure, theme: Theme, size: Size | None, caption_height: float = 0) -> _Page:
    """What does not fit is drawn smaller. A table that could then not be read is cut short instead."""
    width, height = size or DEFAULT_SIZE
    scales = [min(width / _UNITS[0], height / _UNITS[1]) / 1.1**step for step in range(_SHRINKINGS)]
    plans = [(scale, _plan(captioned, theme, width / scale, height / scale, caption_height)) for scale in scales]
    whole = [pair for pair in plans[:_SHRINKINGS_OF_A_TABLE] if pair[1].fits and pair[1].whole_table]
    whole.sort(key=lambda pair: pair[1].tight)  # smaller type all over reads better than squeezed columns
    fitting = whole or [pair for pair in plans if pair[1].fits]
    scale, plan = fitting[0] if fitting else plans[-1]
    return _Page(size, scale, plan.figure, plan.text) if size else _cropped(captioned, theme, scale, plan)


def _cropped(captioned: CaptionedFigure, theme: Theme, scale: float, plan: _Plan) -> _Page:
    filled = QRectF(plan.figure.topLeft(), needed_size(captioned.figure, plan.figure, theme))
    if captioned.text_beside:
        text = QRectF(filled.right() + _MARGIN, filled.top(), plan.text.width(), 0)
    else:
        text = QRectF(filled.left(), filled.bottom() + _MARGIN / 2, max(filled.width(), _LEAST_CAPTION), 0)
    text.setHeight(prose_height(captioned.text, text.width(), theme))
    corner = ((filled | text if captioned.text else filled).bottomRight() + QPointF(_MARGIN, _MARGIN)) * scale
    # A table or thumbnails would spread otherwise in less room.
    figure = filled if isinstance(captioned.figure, Plane) else plan.figure
    return _Page((math.ceil(corner.x()), math.ceil(corner.y())), scale, figure, text)


def _paint(device: QPaintDevice, captioned: CaptionedFigure, theme: Theme, page: _Page) -> None:
    with QPainter(device) as painter:
        ink = Ink(painter, theme, page=True, outlines=True)
        ink.box(QRectF(0, 0, *page.size), PAPER)
        painter.scale(page.scale, page.scale)
        paint_figure(ink, page.figure, captioned.figure)
        paint_prose(ink, page.text.left(), page.text.top(), page.text.width(), captioned.text)


def as_image(
    captioned: CaptionedFigure, theme: Theme, size: Size | None, others: Sequence[CaptionedFigure] = ()
) -> QImage:
    """Without a size, it is cropped to its content. The frames of an animation pass each other, to share one layout."""
    heights = [prose_height(other.text, _UNITS[0] - 2 * _MARGIN, theme) for other in others]
    page = _page(captioned, theme, size, max(heights, default=0))
    image = QImage(*page.size, QImage.Format.Format_RGB32)
    _paint(image, captioned, theme, page)
    return image


def new_pdf(buffer: QBuffer, size: Size) -> QPdfWriter:
    pdf = QPdfWriter(buffer)
    pdf.setCreator("PAC Explorer")
    pdf.setResolution(144)
    points = QSizeF(size[0] / 2, size[1] / 2)
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, matchPolicy=QPageSize.SizeMatchPolicy.ExactMatch))
    pdf.setPageMargins(QMarginsF())
    return pdf


def as_bytes(captioned: CaptionedFigure, theme: Theme, size: Size | None, suffix: str) -> bytes:
    page = _page(captioned, theme, size)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if suffix == ".pdf":
        _paint(new_pdf(buffer, page.size), captioned, theme, page)
    elif suffix == ".svg":
        svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # the default, Tiny, cannot clip
        svg.setOutputDevice(buffer)
        svg.setSize(QSize(*page.size))
        svg.setViewBox(QRect(0, 0, *page.size))
        svg.setResolution(96)
        svg.setTitle("PAC Explorer")
        svg.setDescription("".join(filter(str.isprintable, captioned.description)))
        _paint(svg, captioned, theme, page)
    else:
        as_image(captioned, theme, size).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
