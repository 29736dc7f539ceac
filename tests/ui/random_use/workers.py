"""Workers that answer at moments which the seed chooses."""

import pickle
from collections import Counter
from random import Random
from types import SimpleNamespace

from PySide6.QtCore import QTimer

from pac_explorer.jobs import background, worker
from pac_explorer.jobs.qt_worker import Worker
from pac_explorer.jobs.work import Job
from tests.ui.random_use.clock import MILLISECOND

_DELAYS_MS = (0, 2, 10, 40, 150)  # from sooner than the next action to several actions later
_FIRST_SHARE = 40 * MILLISECOND


class Workers:
    """Makes the window's workers, and counts how their jobs end."""

    def __init__(self, clock, seed):
        self.clock, self.random, self.seen = clock, Random(f"workers {seed}"), Counter()

    def install(self, monkeypatch):
        monkeypatch.setattr(background, "Worker", lambda parent, report: _PacedWorker(parent, report, self))

    def delay(self):
        return self.random.choice(_DELAYS_MS)


class _PacedWorker(Worker):
    """Both ends of a worker without the process between them. Requests and answers are still pickled.

    A job cannot be paused. One that outlasts its share of time tells what it has so far, and later begins again with a
    larger share. So a long job costs little unless the window goes on wanting it.
    """

    def __init__(self, parent, report, workers):
        super().__init__(parent, report)
        self._workers, self._request, self._share = workers, None, 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._answer)

    def start(self):
        pass

    def close(self):
        self._timer.stop()
        super().close()

    def _send(self, pieces):
        request = _unpacked(pieces)
        if request is not None:
            self._request, self._share = request, _FIRST_SHARE
        self._timer.start(self._workers.delay())

    def _answer(self):
        dropped = self.job is None
        if dropped and self._workers.random.random() < 0.7:
            self._workers.seen["stopped"] += 1
            self._tell("stopped", None)
            return
        *news, (kind, content) = self._run()
        for each in news:
            self._tell(*each)
        if kind == "stopped" and not dropped:
            self._workers.seen["unfinished"] += 1
            self._share *= 4
            self._timer.start(2 * self._share // MILLISECOND)
            return
        # The answer to a dropped job was already on its way.
        self._workers.seen["stale" if dropped else kind] += 1
        self._tell(kind, content)

    def _run(self):
        """The messages that a worker sends within its share of time."""
        clock, messages = self._workers.clock, []
        function, arguments, every_value = self._request
        end = clock.now + self._share
        inbox = SimpleNamespace(empty=lambda: clock.now < end)
        outbox = SimpleNamespace(writelines=lambda pieces: messages.append(_unpacked(pieces)), flush=lambda: None)
        with clock.aside():
            worker._run(Job("", function, arguments), worker._Reporter(every_value, inbox, outbox))
        return messages


def _unpacked(pieces):
    _header, *body = pieces
    return pickle.loads(b"".join(body))
