"""The process that does long jobs, since a busy Python thread would starve the repaint. It imports no Qt.

Each message is a length and a pickle. The window sends a job, or None to stop the one in hand. The worker answers
with any number of "progress" and "value" messages, and then "done", "refused", "failed" or "stopped".
"""

import importlib
import os
import pickle
import queue
import signal
import struct
import sys
import threading
import time
import traceback
from typing import Any, BinaryIO

from pac_explorer.model.budget import watched
from pac_explorer.model.errors import InputError
from pac_explorer.scene.work import Job

LATE_IMPORTS = ("scipy.special", "scipy.linalg", "scipy.sparse", "scipy.spatial", "scipy.optimize")
HEADER = struct.Struct("<Q")
_SECONDS_BETWEEN_NEWS = 0.1


class _Stopped(BaseException):
    pass


def packed(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return HEADER.pack(len(data)) + data


def _listen(inbox: queue.Queue[bytes]) -> None:
    while len(header := sys.stdin.buffer.read(HEADER.size)) == HEADER.size:
        inbox.put(sys.stdin.buffer.read(HEADER.unpack(header)[0]))
    os._exit(0)  # the window has gone, perhaps by a kill


def _run(job: Job[Any], inbox: queue.Queue[bytes], outbox: BinaryIO) -> None:
    due = dict.fromkeys(("progress", "value"), 0.0)

    def send(kind: str, content: object = None) -> None:
        if time.monotonic() >= due.get(kind, 0):
            outbox.write(packed((kind, content)))
            outbox.flush()
            due[kind] = time.monotonic() + _SECONDS_BETWEEN_NEWS * (kind in ("progress", "value"))

    def watch(progress: float | None) -> None:
        if not inbox.empty():
            raise _Stopped
        if progress is not None:
            send("progress", progress)

    try:
        with watched(watch):
            for value in job.values():
                job.value = value
                if job.streams:
                    send("value", job.value)
                    watch(None)
        send("done", job.value)
    except _Stopped:
        send("stopped")
    except InputError as error:
        send("refused", str(error))
    except MemoryError:
        send("refused", "There is not enough memory for this.")
    except Exception:
        send("failed", traceback.format_exc())


def main() -> None:
    # Whatever a library prints must not get among the messages.
    outbox = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    inbox: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
    for name in ("pac_explorer.scene.charts", *LATE_IMPORTS):
        if inbox.empty():
            importlib.import_module(name)
    while True:
        if (request := pickle.loads(inbox.get())) is not None:
            _run(Job("", *request), inbox, outbox)


if __name__ == "__main__":
    main()
