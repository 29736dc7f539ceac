"""Full screen with large type, and back."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from pac_explorer.ui.panels.stage import Pictures
from pac_explorer.ui.session import Session


class Presenter:
    def __init__(self, window: QMainWindow, session: Session, pictures: Pictures) -> None:
        self._window, self._session, self._pictures = window, session, pictures
        self._windowed = Qt.WindowState.WindowNoState

    def present(self, on: bool) -> None:
        if on == self._session.presenting:
            return
        if on:
            self._windowed = self._window.windowState()
        else:
            self._pictures.pen.use(False)
        self._window.menuBar().setVisible(not on)
        self._window.statusBar().setVisible(not on)
        self._window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._windowed)
        size = self._window.screen().size()
        largest = max(
            1.15, self._session.preferences.text_size, round(min(size.width() / 1_040, size.height() / 590), 2)
        )
        self.present_at(largest if on else 0)
        self._pictures.current.setFocus()

    def present_at(self, scale: float) -> None:
        self._session.presenting_scale = scale
        self._session.restyled.emit()
