"""Events for the real window, each timed until the window has been repainted."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import prepare
from pac_explorer.ui.window import Window

LEFT, RIGHT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.NoButton


def painted(act: Callable[[], object]) -> float:
    start = time.perf_counter()
    act()
    for _ in range(3):  # an edit asks for a layout, which asks for a repaint
        QApplication.processEvents()
    return time.perf_counter() - start


def wait_until(condition: Callable[[], object]) -> None:
    while not condition():
        QApplication.processEvents()
        time.sleep(0.001)


class Hands:
    """Uses a real window with the mouse and the keys, as a person would."""

    def __init__(self, window: Window | None = None) -> None:
        if window is None:
            prepare()
            window = Window()
            window.resize(1280, 720)
            window.show()
            QTest.qWaitForWindowExposed(window)
        self.window, self.session, self.canvas = window, window.session, window.pictures.canvas

    def load(self, scene: Scene, wait: bool = True) -> None:
        self.session.document.open_scenes(Scenes.of(scene))
        wait_until(lambda: self.session.jobs.idle or not wait)
        QTest.qWait(100)

    def answered(self, act: Callable[[], object]) -> float:
        """Until the new hypothesis is on screen, even if a worker had to find it."""

        def whole() -> None:
            act()
            wait_until(lambda: self.session.jobs.idle)

        return painted(whole)

    def mouse(self, kind: QEvent.Type, x: float, y: float, button: Qt.MouseButton = LEFT) -> float:
        return self.answered(lambda: self.send(kind, x, y, button))

    def send(self, kind: QEvent.Type, x: float, y: float, button: Qt.MouseButton = LEFT) -> None:
        view, moving = self.canvas.viewport(), kind == QEvent.Type.MouseMove
        held = NONE if kind == QEvent.Type.MouseButtonRelease else button
        at = QPointF(x, y)
        event = QMouseEvent(
            kind, at, view.mapToGlobal(at), NONE if moving else button, held, Qt.KeyboardModifier.NoModifier
        )
        QApplication.sendEvent(view, event)

    def click(self, x: float, y: float, positive: bool = True) -> float:
        kinds = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease
        return sum(self.mouse(kind, x, y, LEFT if positive else RIGHT) for kind in kinds)
