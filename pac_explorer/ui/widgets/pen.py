"""Drawing over the picture, by mouse or by keys."""

import math

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import LOOKS
from pac_explorer.ui.platform import ARROWS
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import set_shown

_RING_PARTS = 32


class Pen(QWidget):
    """A layer for drawing over the picture. Its strokes are no part of the scene, and go when the page is turned."""

    def __init__(self, session: Session, over: QWidget) -> None:
        super().__init__(over)
        self._session, self._over = session, over
        self.strokes: list[list[QPointF]] = []
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("Pen")
        self.setAccessibleDescription("Arrows move its tip, and draw with Shift. Enter draws a ring.")
        self.active = False
        self._tip: QPointF | None = None  # once keys have moved it
        self._keys_were_in: QWidget | None = None
        over.installEventFilter(self)
        self.hide()

    def use(self, active: bool) -> None:
        if active and not self.active:
            self._keys_were_in = self.window().focusWidget()
        elif self.hasFocus() and self._keys_were_in:
            self._keys_were_in.setFocus()
        self.active, self._tip = active, None
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not active)
        self.setGeometry(self._over.rect())
        set_shown(self, active or self.strokes)
        self.raise_()
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if active else Qt.FocusPolicy.NoFocus)
        if active:
            self.setFocus()
        self._session.refresh()

    def wipe(self) -> None:
        self.strokes.clear()
        set_shown(self, self.active)
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._over.rect())
        return False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append([event.position(), event.position() + QPointF(1, 1)])
            self.update()
        else:
            self.wipe()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes:
            self.strokes[-1].append(event.position())
            self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        tip = self._tip if self._tip is not None else QRectF(self.rect()).center()
        step = self._session.theme.px(8)
        if key in ARROWS:
            x, y = tip.x() + step * ARROWS[key][0], tip.y() - step * ARROWS[key][1]
            self._tip = QPointF(min(max(x, 0), self.width()), min(max(y, 0), self.height()))
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                if not self.strokes or self.strokes[-1][-1] != tip:
                    self.strokes.append([tip])
                self.strokes[-1].append(self._tip)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._tip = tip
            turns = [math.tau * part / _RING_PARTS for part in range(_RING_PARTS + 1)]
            self.strokes.append([tip + QPointF(math.cos(turn), math.sin(turn)) * 3 * step for turn in turns])
        elif key == Qt.Key.Key_Escape:
            self.use(False)
        else:
            event.ignore()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            Ink(painter, self._session.theme).use(LOOKS["pen"])
            for stroke in self.strokes:
                painter.drawPolyline(stroke)
            if self._tip is not None:
                painter.drawEllipse(self._tip, 3, 3)
