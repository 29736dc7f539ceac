"""Limits on time and work, and the heartbeat through which a long computation can be stopped."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A unit of work is about a microsecond, but it is counted and not timed, so it is the same on every machine.
REPLAY_WORK = 3_000_000
DEFAULT_SECONDS = 10.0

_watcher: ContextVar[Callable[[float | None], None] | None] = ContextVar("watcher", default=None)


class OutOfBudget(Exception):
    """A search used up its time or its work."""


class Budget:
    def __init__(self, seconds: float | None = None, work: float | None = None) -> None:
        self.seconds, self.work = seconds, work
        self.spent = 0.0
        self._start = time.monotonic()

    def spend(self, work: float) -> None:
        """Call between pieces of work, at least every 50 ms."""
        self.spent += work
        by_work = self.spent / self.work if self.work else 0.0
        by_time = (time.monotonic() - self._start) / self.seconds if self.seconds else 0.0
        heartbeat(max(by_work, by_time) or None)
        if by_time > 1:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s")
        if by_work > 1:
            raise OutOfBudget("its budget of work")


def heartbeat(progress: float | None = None) -> None:
    """Tell the watcher, if any, that work goes on. The watcher may raise to end it."""
    if watcher := _watcher.get():
        watcher(progress)


@contextmanager
def watched(watcher: Callable[[float | None], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
