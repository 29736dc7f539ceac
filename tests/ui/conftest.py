import threading

import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QApplication, QFileDialog

from pac_explorer.ui.application import prepare
from pac_explorer.ui.window import Window
from tests.ui.driver import Driver, wait_until


@pytest.fixture
def app(qtbot, monkeypatch):
    """A window in use. When it has closed, no widget, thread or process of its may be left."""
    monkeypatch.setattr(QProcess, "startDetached", lambda *_: True)  # or a test would open the user's editor
    prepare()
    widgets, threads = set(QApplication.allWidgets()), set(threading.enumerate())
    window = Window()
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
    yield Driver(window)
    for each in list(Window.open_windows):
        each.shut()
        assert all(process.state() == QProcess.ProcessState.NotRunning for process in each.findChildren(QProcess))
        each.deleteLater()
    for _ in range(3):
        wait_until(lambda: True)
    # Older versions of Qt make one widget for the desktop, and keep it.
    assert {each.windowType().name for each in set(QApplication.allWidgets()) - widgets} <= {"Desktop"}
    assert set(threading.enumerate()) <= threads


@pytest.fixture
def browse(monkeypatch):
    """The system's file dialogs answer with the path that this was last called with."""
    chosen = [""]
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(chosen[-1]), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(chosen[-1])] if chosen[-1] else [], ""))
    return chosen.append
