"""A chart on screen. What can be clicked in it can also be reached with the arrow keys."""

import math

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import least_height, paint_figure
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.theme import Look
from pac_explorer.scene.drawing import Figure
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import plain_tip

_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class FigureView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setObjectName("chart")
        self._session = session
        self.figure: Figure | None = None
        self.spots: Spots = []
        self._current: int | None = None
        self._stale = False

    def display(self, figure: Figure | None, stale: bool = False) -> None:
        """A stale figure is dimmed, and cannot be clicked."""
        self.figure, self._stale = figure, stale
        self._measure()
        self.update()

    def _measure(self) -> None:
        self.setMinimumHeight(math.ceil(least_height(self.figure, self.width(), self._session.theme)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(painter, self._session.theme)
            self.spots = paint_figure(ink, QRectF(self.rect()), self.figure) if self.figure else []
            if self._stale:
                self.spots = []
                ink.box(QRectF(self.rect()), Look("paper", 0, 0.45))
            if self._current is not None and self._current < len(self.spots):
                ink.box(self.spots[self._current][0], Look("blue", float(self.hasFocus()), 0.10), 2)

    def _point_at(self, index: int | None) -> None:
        if index != self._current:
            self._current = index
            text = "" if index is None else self.spots[index][1].text
            self.setToolTip(plain_tip(text))
            self.setAccessibleDescription(text)
            self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)
            self.update()

    def _spot_at(self, point: QPointF) -> int | None:
        return next((index for index, (rect, _) in enumerate(self.spots) if rect.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._spot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._spot_at(event.position())) is not None:
            self._session.accept(self.spots[index][1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _ARROWS and self.spots:
            self._point_at(0 if self._current is None else (self._current + _ARROWS[key]) % len(self.spots))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._current is not None and self.spots[self._current :]:
            self._session.accept(self.spots[self._current][1])
        else:
            super().keyPressEvent(event)
