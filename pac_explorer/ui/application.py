"""Starting the window, and what belongs to the whole program: faults, late imports and recovery."""

import gc
import importlib
import signal
import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from pac_explorer.files.recovery import read_copy
from pac_explorer.files.resources import resource
from pac_explorer.model.errors import InputError
from pac_explorer.scene.situation import Situation
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.recovery import orphans
from pac_explorer.ui.window import Window
from pac_explorer.ui.worker import LATE_IMPORTS


class FaultReporter:
    """An unexpected exception gets one dialog, however often it comes, and the scene stays."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def __call__(self, kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, fault, trace))
        place = f"{kind} {traceback.extract_tb(trace)[-1:]}"
        fresh = time.monotonic() - self._last_seen.get(place, -100) > 30
        self._last_seen[place] = time.monotonic()
        if fresh:
            print(report, file=sys.stderr)
            # Later, since this may be the middle of a repaint.
            QTimer.singleShot(0, lambda: self._show(report))

    def _show(self, report: str) -> None:
        if Window.open_windows:
            opening = "Something went wrong in PAC Explorer. Your scene is kept: you can go on, undo or save."
            asking.show_text(Window.open_windows[-1], "Unexpected error", report, opening)


def import_late(names: tuple[str, ...] = LATE_IMPORTS) -> None:
    """One at a time after the first paint, so that neither the start nor a later click waits for them all."""
    if names:
        importlib.import_module(names[0])
        QTimer.singleShot(0, lambda: import_late(names[1:]))


def offer_recovery(window: Window) -> None:
    """The first copy goes into this window if it is still empty, and each other one into a new window."""
    for path in orphans():
        try:
            copy = read_copy(path)
        except InputError as error:
            if (
                asking.choose(window, "Recovery", f"A recovery copy cannot be read. {error}", ["Discard", "Later"])
                == "Discard"
            ):
                path.unlink(missing_ok=True)
            continue
        name, when = (
            copy.lesson.title if copy.lesson else copy.name,
            time.strftime("%c", time.localtime(path.stat().st_mtime)),
        )
        text = f"PAC Explorer did not close properly. Recover “{name}” as it was on {when}?"
        answer = asking.choose(window, "Recovery", text, ["Recover", "Discard", "Later"])
        if answer == "Recover":
            into = window if window.session.document.untouched else Window()
            copy.restore(into.session.document)
            into.show()
            if not into.keeper.write():
                continue
        if answer != "Later":
            path.unlink(missing_ok=True)


def prepare() -> QApplication:
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else QApplication(["pac-explorer"])
    application.setApplicationName("PAC Explorer")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resource("icons") / "application.svg")))
    return application


def run(path: Path | None) -> int:
    application = prepare()
    sys.excepthook = FaultReporter()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is a kill, and the next start offers the work
    window = Window()
    window.show()
    gc.freeze()  # what exists by now lasts, so no later collection need pause for it
    gc.enable()

    def expect_long_jobs(now: Situation) -> None:
        """A worker takes a second to start, so it starts before the first trials do."""
        if now.scene.drawing or now.view.chart:
            window.session.jobs.warm_up()

    def begin() -> None:
        window.session.views.append(expect_long_jobs)
        if path:
            window.filing.open(path, preview=False)
        QTimer.singleShot(150, import_late)
        offer_recovery(window)

    QTimer.singleShot(0, window, begin)
    return application.exec()
