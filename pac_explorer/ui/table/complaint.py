"""Why the table refused something, said right beside it."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QLabel


class Complaint(QLabel):
    """A label that says why the table refused something, right beside it, until the next key or click."""

    def __init__(self, table: QAbstractScrollArea) -> None:
        super().__init__(table, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("complaint")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._table = table
        self.hide()

    def say(self, message: str, beside: QRectF) -> None:
        self.setText(message)
        self.show()
        self.raise_()
        self.move_beside(beside)

    def move_beside(self, box: QRectF) -> None:
        """Goes below the box, or above it where there is no room."""
        room = self._table.viewport().rect()
        width = min(room.width() - 8, self.fontMetrics().horizontalAdvance(self.text()) + 36)
        height = self.heightForWidth(width)
        top = box.bottom() + 1 if box.bottom() + 1 + height <= room.height() else box.top() - 1 - height
        left = max(4, min(round(box.left()), room.width() - width - 4))
        self.setGeometry(left, max(0, min(round(top), room.height() - height)), width, height)
