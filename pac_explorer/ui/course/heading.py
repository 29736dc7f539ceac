"""The lesson's title in the toolbar, with a dot for each page."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import BODY, Ink, font_of
from pac_explorer.figures.theme import Look
from pac_explorer.ui.session import Session

_MOST_DOTS, _STEP, _WIDEST_TITLE = 20, 19, 330


class LessonHeading(QWidget):
    """The lesson's title with a dot for each page: filled once it is done, and ringed while it is on show."""

    def __init__(self, session: Session) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.NoFocus)
        self._session, self._document = session, session.document
        self._title = ""
        self._done: list[bool] = []
        self._index = 0

    def display(self) -> None:
        document, theme = self._document, self._session.theme
        assert document.lesson
        count = len(document.pages)
        title = font_of(theme, BODY, True).elided(document.lesson.title, theme.px(_WIDEST_TITLE))
        if count > _MOST_DOTS:
            title += f"   {document.index + 1}/{count}"
        done = [document.is_done(index) for index in range(count)] if 1 < count <= _MOST_DOTS else []
        if (title, done, document.index) != (self._title, self._done, self._index):
            self._title, self._done, self._index = title, done, document.index
            self.setAccessibleName(f"{document.lesson.title}, page {document.index + 1} of {count}")
            self.updateGeometry()
            self.update()

    def _dot(self, index: int) -> QRectF:
        px = self._session.theme.px
        left = font_of(self._session.theme, BODY, True).width(self._title) + px(20) + index * px(_STEP)
        return QRectF(left, (self.height() - px(_STEP)) / 2, px(_STEP), px(_STEP))

    def sizeHint(self) -> QSize:
        return QSize(round(self._dot(len(self._done)).left()), self._session.theme.px(28))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(painter, self._session.theme)
            px = ink.theme.px
            ink.text(px(8), self.height() / 2, self._title, font_of(ink.theme, BODY, True))
            for index, done in enumerate(self._done):
                dot = self._dot(index).adjusted(px(5), px(5), -px(5), -px(5))
                ink.box(dot, Look("green", 0, 1) if done else Look("faint", 1), dot.width() / 2)
                if index == self._index:
                    ring = dot.adjusted(-px(3), -px(3), px(3), px(3))
                    ink.box(ring, Look("ink", 1.5), ring.width() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in range(len(self._done)):
            if self._dot(index).contains(event.position()):
                self._document.turn_to(index)
