"""A row of widgets that wraps when it is too narrow, so that nothing is ever clipped."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QSizePolicy, QWidget


class Flow(QWidget):
    """A row of widgets that wraps when it is too narrow, so that nothing is ever clipped."""

    def __init__(self, *items: QWidget, gap: int = 4) -> None:
        super().__init__()
        self.items: list[QWidget] = []
        self._gap = gap
        for item in items:
            self.add(item)

    def add(self, item: QWidget) -> None:
        item.setParent(self)
        if self.isVisible():  # otherwise it is shown with this row, and styled only then
            item.show()
        self.items.append(item)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize, QEvent.Type.Show):
            self.arrange()
        return super().event(event)

    def arrange(self) -> None:
        lines: list[list[tuple[QWidget, QSize]]] = []
        used = self.width() + 1
        for item in self.items:
            if not item.isHidden():
                size = item.sizeHint().expandedTo(item.minimumSize()).boundedTo(QSize(self.width(), 10_000))
                if used + size.width() > self.width():
                    lines.append([])
                    used = 0
                lines[-1].append((item, size))
                used += size.width() + self._gap
        y = 0
        for line in lines:
            height = max(size.height() for _, size in line)
            x = 0
            growing = [item for item, _ in line if item.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Expanding]
            spare = self.width() + self._gap - sum(size.width() + self._gap for _, size in line)
            for item, size in line:
                width = size.width() + (spare // len(growing) if item in growing else 0)
                item.setGeometry(x, y, width, height)
                x += width + self._gap
            y += height + self._gap
        self.setFixedHeight(max(0, y - self._gap))
