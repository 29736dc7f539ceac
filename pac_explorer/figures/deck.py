"""A lesson as slides: one page for each beat, with text that can be searched."""

from collections.abc import Iterable

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.page import Size, new_pdf
from pac_explorer.figures.stage import lay_out, paint_board, stage_theme
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.board import Board

SIZE = (1280, 720)


def _paint(painter: QPainter, board: Board, theme_name: str, size: Size) -> None:
    theme = stage_theme(theme_name, *size)
    paint_board(Ink(painter, theme, page=True), lay_out(board, *size, theme), board)


def deck(boards: Iterable[Board], title: str, theme_name: str, size: Size = SIZE) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    pdf = new_pdf(buffer, size)
    pdf.setTitle(title)
    with QPainter(pdf) as painter:
        for index, board in enumerate(boards):
            heartbeat()
            if index:
                pdf.newPage()
            _paint(painter, board, theme_name, size)
    return bytes(buffer.data().data())


def board_image(board: Board, theme_name: str, size: Size = SIZE, scale: float = 1.0) -> QImage:
    image = QImage(round(scale * size[0]), round(scale * size[1]), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        _paint(painter, board, theme_name, size)
    return image
