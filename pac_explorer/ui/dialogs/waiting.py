"""Long work that cannot go to a worker, such as saving or painting, with progress and Cancel."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QEventLoop, QObject, Qt
from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from pac_explorer.jobs.background import Jobs
from pac_explorer.jobs.work import Job
from pac_explorer.model.core.budget import heartbeat, watched
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named
from pac_explorer.ui.workspace import Cancelled
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for

_SECONDS_UNANNOUNCED, _SECONDS_BETWEEN_TURNS = 0.3, 0.02


class _Progress(Dialog):
    def __init__(self, parent: QWidget, session: Session, text: str) -> None:
        super().__init__(parent, "PAC Explorer")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.bar = named(QProgressBar(textVisible=False, maximum=0), "Progress")
        self.fill(label(text, ""), self.bar, buttons=[button("Cancel", "", self.reject)], width=session.theme.px(320))
        self.addAction(session.actions["quit"])
        self.rejected.connect(session.workspace.stop_waiting)


@contextmanager
def with_progress(parent: QWidget, session: Session, text: str) -> Iterator[None]:
    """At each heartbeat the window repaints, but takes no input. Cancel and Close raise Cancelled there."""
    start = due = time.perf_counter()
    dialog: _Progress | None = None

    def watch(progress: float | None) -> None:
        nonlocal dialog, due
        if time.perf_counter() < due + _SECONDS_BETWEEN_TURNS:
            return
        late = time.perf_counter() > start + _SECONDS_UNANNOUNCED
        if dialog and progress is not None:
            dialog.bar.setMaximum(1_000)
            dialog.bar.setValue(round(1_000 * min(progress, 1)))
        # Input waits for work that ends soon. After that the session drops it, except for Quit and Close.
        flags = QEventLoop.ProcessEventsFlag
        with watched(lambda progress: None):
            QApplication.processEvents(flags.AllEvents if late else flags.ExcludeUserInputEvents)
        due = time.perf_counter()
        if not session.workspace.waiting:
            raise Cancelled
        if late and dialog is None:
            dialog = _Progress(parent, session, text)
            dialog.show()

    session.workspace.waiting = True
    try:
        with watched(watch):
            yield
    finally:
        session.workspace.waiting = False
        if dialog:
            dialog.accept()
            dialog.deleteLater()


class _Awaited(Jobs):
    """Jobs that are finished when they are handed back. What the window has done or is doing is not done again."""

    def __init__(self, owner: QObject, session: Session) -> None:
        super().__init__(owner, lambda: None)
        self._window_jobs, self.own_code = session.jobs, session.jobs.own_code

    def _job(self, lane: str, function: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Job[Any]:
        shown = self._window_jobs.find(Job(lane, function, arguments))
        if shown:
            _wait_for(shown)
            if shown.finished or self._window_jobs.find(shown) is shown:  # or else the window has dropped it
                return shown
        with self.round():
            job = super()._job(lane, function, arguments, patience)
        _wait_for(job)
        return job


def _wait_for(job: Job[Any]) -> None:
    heartbeat()
    while job.running:
        heartbeat(job.progress)
        time.sleep(0.005)


@contextmanager
def completed(parent: QWidget, session: Session, text: str) -> Iterator[Run]:
    """The scene on show, with nothing left pending."""
    owner = QObject(parent)
    jobs = _Awaited(owner, session)
    try:
        with with_progress(parent, session, text):
            yield run_for(session.scene, jobs, symbols=session.document.symbols)
    finally:
        jobs.close()
        owner.deleteLater()
