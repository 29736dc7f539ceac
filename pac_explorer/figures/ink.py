"""A painter with a theme: the few strokes that every figure is made of."""

import math
import sys
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QFontMetricsF, QGuiApplication, QImage, QPainter, QPainterPath, QPen, QPixmap

from pac_explorer.figures.theme import Look, Theme
from pac_explorer.model.core.sample import Array

BODY, SMALL = 13.0, 11.5
_MONOSPACED = {"win32": ["Consolas", "Courier New"], "darwin": ["Menlo"]}


class MeasuredFont:
    """A font with its measures."""

    def __init__(self, pixels: int, bold: bool, monospace: bool, italic: bool) -> None:
        self.font = QFont(QGuiApplication.font())
        if monospace:
            self.font.setFamilies([*_MONOSPACED.get(sys.platform, []), "DejaVu Sans Mono", "monospace"])
            self.font.setStyleHint(QFont.StyleHint.Monospace)
        self.font.setItalic(italic)
        self.font.setPixelSize(max(pixels, 4))
        self.font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        # Unhinted widths stay right when a page is scaled.
        self.font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
        self._metrics = QFontMetricsF(self.font)
        self.pixels = pixels
        self.rise = self._metrics.capHeight() / 2
        self.width = lru_cache(maxsize=4_096)(self._width)
        # FreeType's outlines vary by 1/64 of a pixel with what it did before, and two exports of a scene should not.
        self.outline = lru_cache(maxsize=4_096)(self._outline)

    def _width(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text)

    def _outline(self, text: str) -> QPainterPath:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        path.addText(0, 0, self.font, text)
        return path

    def pixels_for_descent(self, descent: float) -> int:
        """A size at which this font reaches so far below the baseline. In whole pixels, as Qt 6.8 assumes."""
        per_pixel = max(self._metrics.descent(), 1) / self.font.pixelSize()
        least = max(1, math.ceil(descent / per_pixel))
        return min(range(least, least + 4), key=lambda pixels: abs(math.remainder(pixels * per_pixel, 1)))

    def elided(self, text: str, width: float) -> str:
        text = " ".join(text[:400].split())
        return text if self.width(text) <= width else self._metrics.elidedText(text, Qt.TextElideMode.ElideRight, width)


_types = lru_cache(maxsize=256)(MeasuredFont)


def font_of(
    theme: Theme, size: float = BODY, bold: bool = False, monospace: bool = False, italic: bool = False
) -> MeasuredFont:
    return _types(theme.px(size), bold, monospace, italic)


@lru_cache(maxsize=256)
def _tools(look: Look, filled: bool, theme: Theme) -> tuple[QPen, QBrush]:
    pen = QPen(Qt.PenStyle.NoPen)
    if look.width:
        pen = QPen(theme.colour(look.colour), look.width * theme.thickness)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin if look.dashes else Qt.PenJoinStyle.MiterJoin)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if look.dashes:
            pen.setDashPattern(look.dashes)
    return pen, QBrush(theme.colour(look.colour, look.fill)) if filled and look.fill else QBrush()


_MOST_LAYERS = 10
_layers: dict[Hashable, QPixmap] = {}  # the last used is last
_recent: deque[Hashable] = deque(maxlen=2)  # one for the window, and one for the stage


class Ink:
    """A QPainter with a theme, which draws the lines, boxes and text that figures are made of.

    On a `page`, marks stay vectors. Text as `outlines` is the same in PDF, SVG and PNG, but cannot be searched.
    """

    def __init__(self, painter: QPainter, theme: Theme, page: bool = False, outlines: bool = False) -> None:
        self.painter, self.theme, self.page, self.outlines = painter, theme, page, outlines
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)

    @property
    def density(self) -> float:
        """Pixels of the screen for each unit of the layout."""
        return self.painter.device().devicePixelRatioF()

    def use(self, look: Look, filled: bool = True) -> None:
        pen, brush = _tools(look, filled, self.theme)
        self.painter.setPen(pen)
        self.painter.setBrush(brush)

    @contextmanager
    def dimmed(self) -> Iterator[None]:
        opacity = self.painter.opacity()
        self.painter.setOpacity(0.33 * opacity)
        yield
        self.painter.setOpacity(opacity)

    def cached(self, key: Hashable, rect: QRectF, paint: Callable[["Ink"], object], opaque: bool = False) -> None:
        """What seldom changes is painted once and then copied, on screen. Equal keys must paint the same."""
        if self.page:
            paint(self)
            return
        area = rect.toAlignedRect()
        key = key, area.getRect(), self.theme, self.density
        layer = _layers.pop(key, None)
        if layer is None:
            layer = QPixmap(area.size() * self.density)
            layer.setDevicePixelRatio(self.density)
            layer.fill(Qt.GlobalColor.white if opaque else Qt.GlobalColor.transparent)
            with QPainter(layer) as painter:
                painter.translate(-area.topLeft())
                paint(Ink(painter, self.theme))
        _layers[key] = layer
        if len(_layers) > _MOST_LAYERS:
            del _layers[next(iter(_layers))]
        self.painter.drawPixmap(area.topLeft(), layer)

    def cached_if_repeated(self, key: Hashable, rect: QRectF, paint: Callable[["Ink"], object]) -> None:
        """For something opaque that a drag may change at every frame, when a layer would only cost."""
        if key in _recent:
            self.cached(key, rect, paint, opaque=True)
        else:
            _recent.append(key)
            paint(self)

    def line(self, x0: float, y0: float, x1: float, y1: float, look: Look) -> None:
        self.use(look)
        self.painter.drawLine(QPointF(x0, y0), QPointF(x1, y1))

    def box(self, rect: QRectF, look: Look, radius: float = 0) -> None:
        self.use(look)
        self.painter.drawRoundedRect(rect, radius, radius)

    def image(self, rect: QRectF, image: QImage) -> None:
        self.painter.drawImage(rect, image)

    def text(self, x: float, y: float, text: str, face: MeasuredFont, colour: str = "ink", anchor: float = 0.0) -> None:
        """y is the middle of the capitals; x is the left end for anchor 0, and the right end for anchor 1."""
        if anchor:  # measuring takes time
            x -= anchor * face.width(text)
        start = QPointF(x, y + face.rise)
        if self.outlines:
            self.painter.fillPath(face.outline(text).translated(start), self.theme.colour(colour))
        else:
            self.painter.setFont(face.font)
            self.painter.setPen(self.theme.colour(colour))
            self.painter.drawText(start, text)

    def marks(self, places: Array, look: Look, paint: "PaintMark") -> None:
        for x, y in places.tolist():
            paint(self, x, y, look)


PaintMark = Callable[[Ink, float, float, Look], None]
HAIRLINE = Look("line", 1)
PAPER = Look("paper", 0, 1)
VEIL = Look("paper", 0, 0.85)
