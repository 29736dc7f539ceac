"""A ring around whatever Tab has come to, since a picture or a pressed button has no border to change."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget


class FocusRing(QWidget):
    """A ring around the widget that Tab has come to. It deletes itself when the keyboard moves on."""

    def __init__(self, focused: QWidget) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAttribute(Qt.WidgetAttribute.WA_NoChildEventsForParent)
        self.setParent(focused)
        self.resize(focused.size())
        focused.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rings: list[tuple[float, QBrush]] = []
            if isinstance(self.parent(), QAbstractButton):  # it may be dark, so a pale ring lies inside
                rings.append((2.5, self.palette().base()))
            rings.append((1, self.palette().highlight()))
            for inset, brush in rings:
                painter.setPen(QPen(brush, 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(inset, inset, -inset, -inset), 5, 5)
