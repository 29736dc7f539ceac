"""An image of a lesson, as something that stands in a line of text."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from pac_explorer.markup.blocks import ImageFile

_MOST_PIXELS_A_SIDE = 2_400


@lru_cache(maxsize=16)
def _decoded(file: ImageFile) -> QImage | QSvgRenderer:
    if file.media_type == "image/svg+xml":
        return QSvgRenderer(QByteArray(file.data))
    buffer = QBuffer()
    buffer.setData(file.data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # a photo from a phone may lie on its side
    most = QSize(_MOST_PIXELS_A_SIDE, _MOST_PIXELS_A_SIDE)
    if max(file.width, file.height) > _MOST_PIXELS_A_SIDE:
        reader.setScaledSize(reader.size().scaled(most, Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


class SizedImage:
    """An image at one size. It is measured and painted as a typeset formula is."""

    def __init__(self, file: ImageFile, width: float) -> None:
        self._file = file
        self.width, self.ascent, self.descent = width, width * file.height / file.width, 0.0

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        rect, decoded = QRectF(x, baseline - self.ascent, self.width, self.ascent), _decoded(self._file)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.fillRect(rect, Qt.GlobalColor.white)  # black lines on nothing would vanish in the dark theme
        if isinstance(decoded, QImage):
            painter.drawImage(rect, decoded)
        else:
            decoded.render(painter, rect)
        painter.restore()
