"""The window's end of a worker process."""

import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer

from pac_explorer.scene.work import Job
from pac_explorer.ui import worker

# A job that has not stopped by then is in code without a heartbeat, and its process is killed.
_GRACE_MS = 1_500


class Worker(QObject):
    def __init__(self, parent: QObject, report: Callable[[Job[Any] | None, str, Any], None]) -> None:
        super().__init__(parent)
        self.job: Job[Any] | None = None
        self.busy = False  # with the job, or with stopping it
        self._report, self._received = report, bytearray()
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._process = QProcess(self)
        self._grace.timeout.connect(self._end)
        environment = QProcessEnvironment.systemEnvironment()
        paths = [str(Path(worker.__file__).parents[2]), os.environ.get("PYTHONPATH")]
        environment.insert("PYTHONPATH", os.pathsep.join(filter(None, paths)))
        environment.insert("OPENBLAS_NUM_THREADS", "1")
        self._process.setProcessEnvironment(environment)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.stateChanged.connect(self._changed)

    def start(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            self._received.clear()
            self._process.start(sys.executable, ["-P", "-m", worker.__name__])

    def take(self, job: Job[Any]) -> None:
        self.job, self.busy = job, True
        self.start()
        self._process.write(worker.packed((job.function, job.arguments)))

    def drop(self) -> None:
        self.job = None
        self._process.write(worker.packed(None))
        self._grace.start()

    def close(self) -> None:
        self.job, self.busy = None, False
        self._end()

    def _end(self) -> None:
        self._process.kill()
        self._process.waitForFinished(1_000)  # so that no job is handed to a dying process

    def _read(self) -> None:
        self._received += self._process.readAllStandardOutput().data()
        while len(self._received) >= (start := worker.HEADER.size):
            end = start + worker.HEADER.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            kind, content = pickle.loads(self._received[start:end])
            del self._received[:end]
            self._tell(kind, content)

    def _changed(self, state: QProcess.ProcessState) -> None:
        if state == QProcess.ProcessState.NotRunning and self.busy:
            self._tell("died", "The background process ended without an answer, perhaps for lack of memory.")

    def _tell(self, kind: str, content: object) -> None:
        job = self.job
        if kind not in ("progress", "value"):
            self.job, self.busy = None, False
            self._grace.stop()
        self._report(job, kind, content)
