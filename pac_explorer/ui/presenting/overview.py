"""All the pages of a lecture at a glance, to jump to any of them."""

from PySide6.QtCore import QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from pac_explorer.figures.deck import SIZE, slide_image
from pac_explorer.lessons.lecture import glimpse_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import named

_COLUMNS = 4
_OWN_KEYS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space)


class Overview(QListWidget):
    """A tile for each page. Those in sight get their pictures one at a time, so that it opens at once."""

    chosen = Signal(int)

    def __init__(self, session: Session, over: QWidget) -> None:
        super().__init__(over)
        named(self, "The pages").setToolTip("")
        self.setObjectName("overview")
        self._session = session
        self._drawn: set[int] = set()
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setUniformItemSizes(True)
        self.itemActivated.connect(lambda item: self.chosen.emit(self.row(item)))
        self.itemClicked.connect(lambda item: self.chosen.emit(self.row(item)))
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._draw_one)
        self.verticalScrollBar().valueChanged.connect(lambda: self._later.start())
        self.hide()

    def open(self, over: QWidget) -> None:
        document = self._session.document
        assert document.lesson
        self.setGeometry(over.rect())
        cell = (over.width() - 24) // _COLUMNS
        self.setStyleSheet(f"font-size: {max(11, over.height() // 40)}px")
        self.setIconSize(QSize(cell - 24, (cell - 24) * SIZE[1] // SIZE[0]))
        self.setGridSize(QSize(cell, self.iconSize().height() + over.height() // 13))
        blank = QPixmap(self.iconSize())
        blank.fill(self._session.theme.colour("paper"))
        self.clear()
        self._drawn = set()
        for number, page in enumerate(document.lesson.pages, 1):
            QListWidgetItem(QIcon(blank), f"{number}  {page.title}", self).setSizeHint(self.gridSize() - QSize(8, 8))
        self.show()
        self.raise_()
        self.setCurrentRow(document.index)
        self.setFocus()
        self._later.start()

    def _draw_one(self) -> None:
        session, lesson = self._session, self._session.document.lesson
        in_sight = (
            row for row in range(self.count()) if self.viewport().rect().intersects(self.visualItemRect(self.item(row)))
        )
        row = next((row for row in in_sight if row not in self._drawn), None)
        if row is None or self.isHidden() or lesson is None or row >= len(lesson.pages):
            return
        with session.jobs.ahead() as work:
            slide = glimpse_of(lesson.pages[row], work, session.document.symbols)
        image = slide_image(
            slide, session.theme.name, scale=self.devicePixelRatioF() * self.iconSize().width() / SIZE[0]
        )
        icon = QIcon(QPixmap.fromImage(image))
        icon.addPixmap(QPixmap.fromImage(image), QIcon.Mode.Selected)
        self.item(row).setIcon(icon)
        self._drawn.add(row)
        self._later.start()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self.currentRow())
        else:
            super().keyPressEvent(event)
