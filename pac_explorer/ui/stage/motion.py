"""The last beat giving way to the next."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

_MILLISECONDS, _TRAVEL = 200, 0.04


class Motion(QWidget):
    """A picture of the last beat that fades and drifts away over the stage, where the next is already live."""

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._over = over
        self._old = QPixmap()
        self._moving = QRectF()
        self._way = QPointF()
        self._clock = QVariantAnimation(self)
        self._clock.setStartValue(0.15)
        self._clock.setEndValue(1.0)
        self._clock.setDuration(_MILLISECONDS)
        self._clock.setEasingCurve(QEasingCurve.Type.OutQuad)
        self._clock.valueChanged.connect(lambda: self.update())
        self._clock.finished.connect(self.hide)
        self.hide()

    def remember(self) -> None:
        self._clock.stop()
        self.hide()
        self._old = self._over.grab()

    def play(self, moving: QRectF, across: int, down: int) -> None:
        """One part of the old beat drifts off in this direction."""
        self._moving, self._way = moving, QPointF(across, down) * _TRAVEL * self._over.height()
        self.setGeometry(self._over.rect())
        self.show()
        self.raise_()
        self._clock.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        gone = float(self._clock.currentValue())
        with QPainter(self) as painter:
            painter.setOpacity(1 - gone)
            painter.setClipRegion(event.region().subtracted(self._moving.toRect()))
            painter.drawPixmap(0, 0, self._old)
            painter.setClipRect(self._moving.toRect())
            painter.drawPixmap(self._way * gone, self._old)
