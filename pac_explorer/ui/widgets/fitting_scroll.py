"""An area that is only as tall as what it holds, and scrolls when its column has no room for that."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QScrollArea, QSizePolicy, QWidget

from pac_explorer.ui.widgets.basics import scrolling

_LEAST_HEIGHT = 70


class FittingScroll(QScrollArea):
    """It has no ground of its own, so it suits any column."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content, self._needed, self._least = content, 0, _LEAST_HEIGHT
        scrolling(content, area=self)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        for each in (content, self.viewport()):
            each.setAutoFillBackground(False)

    def sizeHint(self) -> QSize:
        return QSize(1, self._needed)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, min(self._needed, self._least))

    def claim(self, height: int) -> None:
        """However crowded its column is, it keeps so much of what it needs."""
        least = max(height, _LEAST_HEIGHT)
        if least != self._least:
            self._least = least
            self.updateGeometry()

    def event(self, event: QEvent) -> bool:
        if event.type() in (
            QEvent.Type.LayoutRequest,
            QEvent.Type.Resize,
            QEvent.Type.Show,
            QEvent.Type.ContentsRectChange,
        ):
            content = self._content
            needed = max(content.heightForWidth(self.viewport().width()), content.minimumSizeHint().height())
            needed += self.contentsMargins().top() + self.contentsMargins().bottom()  # a border from the style sheet
            if needed != self._needed:
                self._needed = needed
                self.updateGeometry()
        return super().event(event)
