"""Starting the window, and what belongs to the whole program: faults, late imports and recovery."""

import gc
import importlib
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from pac_explorer.files.atomic import remove_drafts
from pac_explorer.files.recovery import read_copy
from pac_explorer.jobs.worker import LATE_IMPORTS
from pac_explorer.model.core.errors import InputError
from pac_explorer.resources import resource
from pac_explorer.scene.history import Scenes
from pac_explorer.ui import platform
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.own_learner import use_learner
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.recovery import orphans
from pac_explorer.ui.window import Window
from pac_explorer.ui.workspace import Cancelled
from pac_explorer.views.run import Run

# The first screen needs none of these, so whatever uses one imports it inside a function.
LATE_PARTS = tuple(
    f"pac_explorer.{name}"
    for name in (
        "views.charts.catalog",
        "views.proofs.catalog",
        "views.mathml.pieces",
        "views.mathml.speech",
        "figures.formula_paths",
        "markup.dialect",
        "markup.tokens",
        "markup.lesson_dialect",
        "files.lesson_file",
        "files.authoring",
        "ui.dialogs.mistakes",
        "ui.authoring.copying",
        "ui.course.page",
        "ui.presenting.screen",
        "ui.presenting.notes",
        "ui.data_commands",
        "ui.dialogs.exporting",
        "ui.panels.analysis_body",
        "ui.panels.class_chooser",
        "ui.places.learn",
        "ui.places.teach",
        "ui.practice.panel",
        "ui.search",
        "ui.authoring.editor",
        "ui.homework.handing",
        "ui.homework.marking",
    )
)


class FaultReporter:
    """The hook for unexpected exceptions. Each gets one dialog, however often it comes, and the scene stays."""

    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def __call__(self, kind: type[BaseException], fault: BaseException, trace: TracebackType | None) -> None:
        report = "".join(traceback.format_exception(kind, fault, trace))
        place = f"{kind} {traceback.extract_tb(trace)[-1:]}"
        fresh = time.perf_counter() - self._last_seen.get(place, -100) > 30
        self._last_seen[place] = time.perf_counter()
        if fresh:
            print(report, file=sys.stderr)
            # Later, since this may be the middle of a repaint.
            QTimer.singleShot(0, lambda: self._show(report))

    def _show(self, report: str) -> None:
        if Window.open_windows:
            opening = "Something went wrong in PAC Explorer. Your scene is kept: you can go on, undo or save."
            asking.show_text(Window.open_windows[-1], "Unexpected error", report, opening)


def import_late(names: tuple[str, ...] = (*LATE_IMPORTS, *LATE_PARTS)) -> None:
    """One at a time after the first paint, so that neither the start nor a later click waits for them all."""
    if names:
        importlib.import_module(names[0])
        QTimer.singleShot(0, lambda: import_late(names[1:]))
    else:
        from pac_explorer.ui.search import reading_steps

        _read_for_the_search(reading_steps())


def _read_for_the_search(steps: Sequence[Callable[[], object]]) -> None:
    if steps:
        steps[0]()
        QTimer.singleShot(0, lambda: _read_for_the_search(steps[1:]))
    else:
        gc.freeze()  # or a collection would walk through all of scipy, between two slides


def offer_recovery(window: Window) -> None:
    """The first copy goes into this window if it is still empty, and each other one into a new window."""
    for path in orphans():
        with suppress(Cancelled, OSError):
            if _dealt_with(window, path):
                path.unlink()


def _dealt_with(window: Window, path: Path) -> bool:
    """Whether the copy is needed no more."""
    try:
        with with_progress(window, window.session, "Reading a recovery copy…"):
            copy = read_copy(path)
    except InputError as error:
        text = f"A recovery copy in {path.parent} cannot be read. {error}"
        return bool(asking.choose(window, "Recovery", text, {None: "Later", True: "Discard"}))
    for file in filter(None, copy.files):
        remove_drafts(file)
    when = platform.date_and_time(path.stat().st_mtime)
    whose = f"the work of {copy.student.full_name} on " if copy.student and copy.student.name else ""
    text = f"PAC Explorer did not close properly. Recover {whose}“{copy.name}” as it was on {when}?"
    wanted = asking.choose(window, "Recovery", text, {True: "Recover", False: "Discard", None: "Later"})
    if not wanted:
        return wanted is not None
    into = _free_window(window)
    copy.restore(into.session.document)
    into.files.keeper.keep()
    with with_progress(into, into.session, "Recovering…"):
        return into.recovery.write()


def _free_window(window: Window | None) -> Window:
    """This window if nothing has been done in it, or else a new one."""
    if window is None or window.session.workspace.waiting or not window.session.document.untouched:
        window = Window()
    window.show()
    return window


class FileOpener(QObject):
    """Opens a file that is double-clicked on a Mac, where it comes as an event and not as an argument."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        path = Path(event.file())

        def open_file() -> None:
            first = Window.open_windows[0] if Window.open_windows else None
            _free_window(first).files.open(path, preview=False)

        QTimer.singleShot(0, open_file)
        return True


def prepare() -> QApplication:
    existing = QApplication.instance()
    application = existing if isinstance(existing, QApplication) else QApplication(["pac-explorer"])
    application.setApplicationName("PAC Explorer")
    application.setStyle("Fusion")
    if platform.on_mac() and not application.findChild(FileOpener):  # it slows every event
        application.installEventFilter(FileOpener(application))
    application.setWindowIcon(QIcon(str(resource("icons") / "application.svg")))
    return application


def take_over(window: Window, handed_over: bytes) -> None:
    """A scene from show() in Python, with the learner that its caller gave."""
    scene, code = pickle.loads(handed_over)
    window.session.document.open_scenes(Scenes.of(scene), name="From Python")
    if code:
        use_learner(window.session, code)


def run_window(path: Path | None, handed_over: bytes = b"") -> int:
    application = prepare()
    sys.excepthook = FaultReporter()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is a kill, and the next start offers the work
    window = Window()
    window.show()
    gc.freeze()  # what exists by now lasts, so no later collection need pause for it
    gc.enable()

    def expect_long_jobs(run: Run) -> None:
        """A worker takes a second to start, so it starts before the first trials do."""
        if run.scene.draws_on or run.view.chart:
            window.session.jobs.warm_up()

    def begin() -> None:
        window.session.displays.append(expect_long_jobs)
        if path:
            window.files.open(path, preview=False)
        if handed_over:
            take_over(window, handed_over)
        QTimer.singleShot(150, import_late)
        offer_recovery(window)

    QTimer.singleShot(0, window, begin)
    return application.exec()
