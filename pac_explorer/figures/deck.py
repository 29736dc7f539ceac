"""A lesson as slides: one page for each beat, with text that can be searched."""

from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.page import Size, new_pdf
from pac_explorer.figures.stage import lay_out, paint_slide, stage_theme
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.slide import Slide

SIZE = (1280, 720)


def _paint(painter: QPainter, slide: Slide, theme_name: str, size: Size) -> None:
    layout = lay_out(slide, *size, stage_theme(theme_name, *size))
    paint_slide(Ink(painter, layout.theme, page=True), layout, slide)


def deck(slides: Iterable[Slide], title: str, theme_name: str, size: Size = SIZE) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = new_pdf(buffer, size)
    pdf.setTitle(title)
    with QPainter(pdf) as painter:
        for index, slide in enumerate(slides):
            heartbeat()
            if index:
                pdf.newPage()
            _paint(painter, slide, theme_name, size)
    return bytes(buffer.data().data())


def slide_image(slide: Slide, theme_name: str, size: Size = SIZE, scale: float = 1.0) -> QImage:
    image = QImage(round(scale * size[0]), round(scale * size[1]), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint(painter, slide, theme_name, size)
    return image
