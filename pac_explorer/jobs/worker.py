"""The process that does long jobs, since a busy Python thread would starve the repaint. It imports no Qt.

Each message is a length and a pickle. Its owner sends a job, or None to stop the one in hand. The worker answers with
any number of "progress" and "value" messages, and then "done", "refused", "failed" or "stopped".
"""

import importlib
import os
import pickle
import queue
import struct
import sys
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.budget import watched
from pac_explorer.model.core.errors import InputError

LATE_IMPORTS = ("scipy.special", "scipy.linalg", "scipy.sparse", "scipy.spatial", "scipy.optimize")
HEADER = struct.Struct("<Q")
_SECONDS_BETWEEN_NEWS = 0.1


class _Stopped(BaseException):
    pass


def program(*arguments: str) -> list[str]:
    """Starts this program once more. An installer's Python ignores PYTHONPATH and its like, and so must its workers."""
    script = Path(__file__).with_name("start.py")
    return [sys.executable, "-I" if sys.flags.isolated else "-P", str(script), *arguments]


def command(*imports: str) -> list[str]:
    """Starts a worker, which imports these modules while it waits."""
    return program("--worker", *imports)


def variables() -> dict[str, str]:
    """What a worker's environment gains."""
    return {"OPENBLAS_NUM_THREADS": "1"}


def packed(message: object) -> list[memoryview]:
    """In pieces, among which a large array stands uncopied."""
    pieces: list[memoryview] = []
    pickle.dump(message, SimpleNamespace(write=lambda data: pieces.append(pickle.PickleBuffer(data).raw())), 5)
    return [memoryview(HEADER.pack(sum(map(len, pieces)))), *pieces]


def send(pipe: IO[bytes], message: object) -> None:
    pipe.writelines(packed(message))
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """One pickle. Raises EOFError if the other process has gone."""
    if len(header := pipe.read(HEADER.size)) == HEADER.size:
        (size,) = HEADER.unpack(header)
        if len(data := pipe.read(size)) == size:
            return data
    raise EOFError


def listen(pipe: IO[bytes], inbox: queue.Queue[bytes], tidy_up: Callable[[], None] = lambda: None) -> None:
    try:
        while True:
            inbox.put(receive(pipe))
    finally:  # its owner has gone, perhaps by a kill
        try:
            tidy_up()
        finally:
            os._exit(0)


class _Reporter:
    """Tells the owner how one job is going, no more often than it can use, and stops the job if it asks."""

    def __init__(self, every_value: bool, inbox: queue.Queue[bytes], outbox: IO[bytes]) -> None:
        self._inbox, self._outbox = inbox, outbox
        self._due = dict.fromkeys(["progress"] if every_value else ["progress", "value"], 0.0)

    def tell(self, kind: str, content: object = None) -> None:
        if time.perf_counter() >= self._due.get(kind, 0):
            try:
                send(self._outbox, (kind, content))
            except OSError:
                os._exit(0)
            if kind in self._due:
                self._due[kind] = time.perf_counter() + _SECONDS_BETWEEN_NEWS

    def watch(self, progress: float | None) -> None:
        if not self._inbox.empty():
            raise _Stopped
        if progress is not None:
            self.tell("progress", progress)


def _run(job: Job[Any], reporter: _Reporter) -> None:
    try:
        with watched(reporter.watch):
            for value in job.values():
                job.value = value
                if job.streams:
                    reporter.tell("value", job.value)
                    reporter.watch(None)
        reporter.tell("done", job.value)
    except _Stopped:
        reporter.tell("stopped")
    except InputError as error:
        reporter.tell("refused", str(error))
    except MemoryError:
        reporter.tell("refused", "There is not enough memory for this.")
    except Exception:
        reporter.tell("failed", traceback.format_exc())


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Whatever a library prints must not get among the messages. And on Windows, scipy's DLLs do not load while
    a thread waits on descriptor 0 (numpy#24290).
    """
    requests, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)
    return requests, outbox


def main(imports: Sequence[str]) -> None:
    requests, outbox = private_pipes()
    if hasattr(os, "nice"):
        os.nice(10)
    inbox: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(requests, inbox), daemon=True).start()
    for name in imports:
        if inbox.empty():
            importlib.import_module(name)
    while True:
        request = pickle.loads(inbox.get())
        if request is not None:
            function, arguments, every_value = request
            _run(Job("", function, arguments), _Reporter(every_value, inbox, outbox))
