"""The lesson's title above its page, with a dot for each page."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.figures.ink import SMALL, Ink, font_of
from pac_explorer.figures.theme import Look
from pac_explorer.lessons.answering import Standing, standing_of
from pac_explorer.ui.session import Session

_STEP = 19
_LEGEND = "A tick is a right answer, a cross a wrong one, and a dash a question that was skipped."


def _paint_dot(ink: Ink, dot: QRectF, standing: Standing) -> None:
    left, top, right, bottom, middle = dot.left(), dot.top(), dot.right(), dot.bottom(), dot.center()
    if standing is Standing.RIGHT:
        ink.line(left + 0.5, middle.y(), middle.x() - 1, bottom - 1.5, Look("green", 2))
        ink.line(middle.x() - 1, bottom - 1.5, right - 0.5, top + 1, Look("green", 2))
    elif standing is Standing.WRONG:
        ink.line(left + 1.5, top + 1.5, right - 1.5, bottom - 1.5, Look("orange", 2))
        ink.line(left + 1.5, bottom - 1.5, right - 1.5, top + 1.5, Look("orange", 2))
    elif standing is Standing.SKIPPED:
        ink.line(left + 1, middle.y(), right - 1, middle.y(), Look("muted", 2))
    else:
        ink.box(dot, Look("faint", 0, 1) if standing is Standing.DONE else Look("faint", 1), dot.width() / 2)


class LessonHeading(QWidget):
    """The lesson's title with a dot for each page: it tells right, wrong and skipped apart, by shape too."""

    def __init__(self, session: Session) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.NoFocus)
        self._session, self._document = session, session.document
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._title = ""
        self._done: list[Standing] = []
        self._index = 0

    def display(self, width: int) -> None:
        document, theme = self._document, self._session.theme
        assert document.lesson
        count = len(document.pages)
        title = f"{document.lesson.title} · page {document.index + 1} of {count}"
        has_room = count * theme.px(_STEP) <= width
        work = self._session.run.work
        done = [standing_of(document, index, work) for index in range(count)] if count > 1 and has_room else []
        if (title, done, document.index) != (self._title, self._done, self._index):
            self._title, self._done, self._index = title, done, document.index
            self.setAccessibleName(f"{document.lesson.title}, page {document.index + 1} of {count}")
            said = [f"Page {number} {each.value}." for number, each in enumerate(done, 1)]
            self.setAccessibleDescription(" ".join(said))
            self.setToolTip(_LEGEND if done else "")
            self.updateGeometry()
            self.update()

    def _dot(self, index: int) -> QRectF:
        step = self._session.theme.px(_STEP)
        return QRectF(index * step, self.height() - step, step, step)

    def sizeHint(self) -> QSize:
        return QSize(1, self._session.theme.px(_STEP) * (2 if self._done else 1))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(painter, self._session.theme)
            px = ink.theme.px
            face = font_of(ink.theme, SMALL)
            middle = px(_STEP) / 2 if self._done else self.height() / 2
            ink.text(px(4), middle, face.elided(self._title, self.width() - px(4)), face, "muted")
            for index, done in enumerate(self._done):
                dot = self._dot(index).adjusted(px(5), px(5), -px(5), -px(5))
                _paint_dot(ink, dot, done)
                if index == self._index:
                    ring = dot.adjusted(-px(3), -px(3), px(3), px(3))
                    ink.box(ring, Look("ink", 1.5), ring.width() / 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for index in range(len(self._done)):
            if self._dot(index).contains(event.position()):
                self._document.turn_to(index)
