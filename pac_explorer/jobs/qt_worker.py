"""The window's end of a worker process."""

import pickle
import traceback
from collections import deque
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, QTimer

from pac_explorer.jobs import worker
from pac_explorer.jobs.work import Job

# A job that has not stopped by then is in code without a heartbeat, and its process is killed.
_GRACE_MS = 1_500
_BYTES_AT_ONCE = 4_000_000


class Worker(QObject):
    """The window's handle on one worker process: it sends it a job, and takes in the progress and the results."""

    def __init__(self, parent: QObject, report: Callable[[Job[Any] | None, str, Any], None]) -> None:
        super().__init__(parent)
        self.job: Job[Any] | None = None
        self.busy = False  # with the job, or with stopping it
        self._report, self._received = report, bytearray()
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._process = QProcess(self)
        self._grace.timeout.connect(self._end)
        self._unsent: deque[memoryview] = deque()
        environment = QProcessEnvironment.systemEnvironment()
        for name, value in worker.variables().items():
            environment.insert(name, value)
        self._process.setProcessEnvironment(environment)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.bytesWritten.connect(self._feed)
        self._process.stateChanged.connect(self._changed)

    def start(self) -> None:
        if self._process.state() == QProcess.ProcessState.NotRunning:
            self._received.clear()
            self._unsent.clear()
            program, *arguments = worker.command("pac_explorer.views.charts", *worker.LATE_IMPORTS)
            self._process.start(program, arguments)

    def take(self, job: Job[Any]) -> None:
        try:
            request = worker.packed((job.function, job.arguments, False))
        except Exception:  # no worker will ever answer it, so it must end here
            self._report(job, "failed", traceback.format_exc())
            return
        self.job, self.busy = job, True
        self.start()
        self._send(request)

    def drop(self) -> None:
        self.job = None
        self._send(worker.packed(None))
        self._grace.start()

    def close(self) -> None:
        self.job, self.busy = None, False
        self._end()

    def _send(self, pieces: list[memoryview]) -> None:
        self._unsent += pieces
        self._feed()

    def _feed(self) -> None:
        """A little at a time, since copying a large sample at once would hold the window."""
        while self._unsent and self._process.bytesToWrite() < _BYTES_AT_ONCE:
            piece = self._unsent.popleft()
            if len(piece) > _BYTES_AT_ONCE:
                self._unsent.appendleft(piece[_BYTES_AT_ONCE:])
            self._process.write(bytes(piece[:_BYTES_AT_ONCE]))

    def _end(self) -> None:
        self._process.kill()
        self._process.waitForFinished(1_000)  # so that no job is handed to a dying process

    def _read(self) -> None:
        self._received += self._process.readAllStandardOutput().data()
        while len(self._received) >= (start := worker.HEADER.size):
            end = start + worker.HEADER.unpack_from(self._received)[0]
            if len(self._received) < end:
                return
            kind, content = pickle.loads(memoryview(self._received)[start:end])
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
