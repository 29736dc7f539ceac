"""Small pictures of the members of a class."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import HAIRLINE, PAPER, Ink
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import named
from pac_explorer.views.class_preview import MEMBERS_SHOWN, Thumbnail

_SIDE, _GAP = 92, 8


def paint_thumbnail(picture: Thumbnail, ink: Ink, rect: QRectF) -> None:
    height, width = picture.plus.shape
    pixels = np.where(picture.plus, ink.theme.colour("green", 0.5).rgba(), 0).astype(np.uint32)
    image = QImage(pixels.tobytes(), width, height, QImage.Format.Format_ARGB32).copy()
    ink.box(rect, PAPER)
    ink.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not picture.has_cells)
    if height == 1:
        ink.line(rect.left(), rect.center().y(), rect.right(), rect.center().y(), HAIRLINE)
    inset = 0.35 * rect.height() if height == 1 else 0
    area = rect.adjusted(0, inset, 0, -inset)
    ink.painter.drawImage(area, image)
    if picture.has_cells:
        for x in np.linspace(area.left(), area.right(), width + 1)[1:-1].tolist():
            ink.line(x, area.top(), x, area.bottom(), HAIRLINE)
        for y in np.linspace(area.top(), area.bottom(), height + 1)[1:-1].tolist():
            ink.line(area.left(), y, area.right(), y, HAIRLINE)
    ink.box(rect.adjusted(0.5, 0.5, -0.5, -0.5), HAIRLINE)


class Thumbnails(QWidget):
    """A row of them, with where each says + in green."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        named(self, "Random members", "Each picture is one member of the class. It says + in the green part.")
        self._session = session
        self.pictures: Sequence[Thumbnail] = ()
        self.setFixedHeight(session.theme.px(_SIDE))

    def display(self, pictures: Sequence[Thumbnail]) -> None:
        self.pictures = pictures
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        gap = self._session.theme.px(_GAP)
        side = min(self.height(), (self.width() + gap) // MEMBERS_SHOWN - gap)
        with QPainter(self) as painter:
            ink = Ink(painter, self._session.theme)
            for place, picture in enumerate(self.pictures):
                paint_thumbnail(picture, ink, QRectF(place * (side + gap), 0, side, side))
