"""Uses the installed program's window, and writes report.txt. A .pth file imports it as the program starts."""

import importlib
import os
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from driver import Driver, wait_until
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImageReader
from PySide6.QtWidgets import QApplication, QFileDialog

import pac_explorer
from pac_explorer.files.scene_file import save_scenes
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.window import Window

WORK = Path(os.environ["PAC_EXPLORER_TRIAL_FOLDER"])


def browse(name: str) -> None:
    """The system's file dialogs answer with this."""
    QFileDialog.getOpenFileName = QFileDialog.getSaveFileName = lambda *_: (str(WORK / name), "")


def photograph(app: Driver, name: str) -> None:
    app.settle()
    app.window.grab().save(str(WORK / f"{name}.png"))


def use(app: Driver) -> Iterator[str]:
    app.settle()
    assert not app.window.windowIcon().pixmap(32).isNull()
    assert sys.platform != "win32" or (sys.stderr is None and sys.executable.endswith("pythonw.exe")), sys.stderr
    yield f"Opened: {app.window.windowTitle()}, on the platform {QApplication.platformName()}"
    if not app.document.lesson:
        return
    photograph(app, "lesson")
    app.session.actions["start-course"].trigger()
    app.document.turn_to(2)
    app.settle()
    app.session.actions["close-lesson"].trigger()

    app.load(setup_edits.for_trials(None, m=72).showing(chart="trials", trials=100_000))
    assert "5,022 of 100,000" in app.text, app.text
    photograph(app, "trials")
    yield "100,000 trials, of which 5,022 fail, as in a checkout"

    browse("figure.pdf")
    with app.dialogs("Save…"):
        app.push("Export")
    wait_until((WORK / "figure.pdf").exists)
    yield "Exported a PDF"

    app.load(setup_edits.for_trials(None, m=30))
    save_scenes(WORK / "Szene ü.pac", Scenes.of(app.scene))
    for name in ("nearest_neighbour", "sklearn_tree"):
        browse(f"{name}.py")
        with app.dialogs("Open a file…"):
            app.session.actions["own-learner"].trigger()
        wait_until(lambda: app.session.jobs.idle, 200)
        assert app.session.run.spec.code.name == f"{name}.py" and "gets every example right" in app.text, app.text
        photograph(app, name)
        yield f"Ran the learner {name}.py"

    modules = [each.name for each in pkgutil.walk_packages(pac_explorer.__path__, "pac_explorer.")]
    for name in (*modules, "python_calamine", "chardet", "contourpy", "PIL.GifImagePlugin", "scipy.stats"):
        importlib.import_module(name)
    assert b"jpeg" in QImageReader.supportedImageFormats()  # for the pictures in a notebook that is handed in
    yield "Every module loads"
    assert not hasattr(importlib.import_module("pysolvers"), "lingeling_new")


def report() -> None:
    if Window.open_windows[0].session.workspace.waiting:  # for the file that was clicked
        QTimer.singleShot(500, report)
        return
    lines, app = [], Driver(Window.open_windows[0])
    sys.excepthook = lambda _, fault, __: lines.extend(["Fault:", *traceback.format_exception(fault)])
    try:
        for line in use(app):
            lines.append(line)
        app.document.scratch.mark_saved()
        app.window.close()
    except Exception:
        lines += ["Fault:", traceback.format_exc()]
    lines += [] if "Fault:" in lines else ["Done"]
    (WORK / "draft.txt").write_text("\n".join(lines) + "\n", "utf-8")
    (WORK / "draft.txt").replace(WORK / "report.txt")
    if "Fault:" in lines:
        os._exit(1)


def run_with_report(*_: object) -> int:
    QTimer.singleShot(500, report)
    return run_events()


run_events, QApplication.exec = QApplication.exec, run_with_report
