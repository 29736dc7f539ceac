"""A message that lies over the picture without moving it."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import set_shown, set_state

_LEAST_SECONDS = 2.5


class Banner(QLabel):
    """A message that lies over the picture until the next edit, or until it has had time to be read."""

    def __init__(
        self, session: Session, over: QWidget, wanted: Callable[[], bool] = lambda: True, on_a_slide: bool = False
    ) -> None:
        super().__init__(over, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._session, self._over = session, over
        self._timer = QTimer(self, singleShot=True)
        self._kept_until = 0.0
        self._wanted, self._on_a_slide = wanted, on_a_slide
        self._timer.timeout.connect(self.hide)
        session.workspace.said.connect(self._say)
        self.hide()
        over.installEventFilter(self)

    @property
    def is_in_sight(self) -> bool:
        """Whether a message would be seen here. A slide shows one even if it has no picture."""
        return self._over.isVisible()

    def _say(self, message: str, alarming: bool) -> None:
        if not message:
            left = self._kept_until - time.perf_counter()
            if left > 0:
                self._timer.start(round(1_000 * left))
                return
        self._kept_until = time.perf_counter() + (_LEAST_SECONDS if message else 0)
        self.setText(message)
        if set_shown(self, message and self._wanted()):
            set_state(self, "alarming", alarming)
            self._take_place()
            self.raise_()
            self._timer.start((6_000 if alarming else 2_000) + 60 * len(message))

    def _take_place(self) -> None:
        width = min(self._over.width() - 24, self.fontMetrics().horizontalAdvance(self.text()) + 48)
        height = self.heightForWidth(width)
        if self._on_a_slide:  # its numbers and its footer are at the foot, and its title begins on the left
            self.setGeometry(self._over.width() - width - 12, 12, width, height)
        else:
            self.setGeometry((self._over.width() - width) // 2, self._over.height() - height - 26, width, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and not self.isHidden():
            self._take_place()
        return False
