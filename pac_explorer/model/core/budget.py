"""Limits on time and work, and the heartbeat through which a long computation can be stopped."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# A unit of work is about a microsecond, but it is counted and not timed, so it is the same on every machine.
REPLAY_WORK = 3_000_000
DEFAULT_SECONDS = 10.0
_OVERRUN_SECONDS = 0.5
_WORK_FOR_A_HEARTBEAT = 60

_watcher: ContextVar[Callable[[float | None], None] | None] = ContextVar("watcher", default=None)
_longest_piece: ContextVar[float] = ContextVar("longest piece", default=math.inf)
_watched_since: ContextVar[float] = ContextVar("watched since", default=0.0)


class OutOfBudget(Exception):
    """A search used up its time or its work."""


class TooLong(BaseException):
    """Interrupts a computation that has proved too slow to be waited for where it was started."""


class _Spent(BaseException):
    """Carries the end of an outer budget past the searches that would take it for their own."""


class Budget:
    """What a search may spend: a limit of seconds, of work, or neither.

    `search_work` limits only what asks for it, through `for_search`.
    """

    def __init__(
        self, seconds: float | None = None, work: float | None = None, search_work: float | None = None
    ) -> None:
        self.seconds, self.work, self.search_work = seconds, work, search_work
        self.spent = 0.0
        self._start = time.perf_counter()

    @property
    def seconds_left(self) -> float:
        return self.seconds - (time.perf_counter() - self._start) if self.seconds else math.inf

    def for_search(self) -> "Budget":
        """For work that may never end. The rest always finishes on draws, so that its bounds hold for every run."""
        return Budget(work=self.search_work) if self.search_work else self

    def half(self) -> "Budget":
        return _Half(self)

    def afford(self, work: float) -> None:
        """Call before a piece of work that cannot be interrupted, which is not begun if it would end far too late."""
        self.spend(work)
        if work / 1e6 > _longest_piece.get():
            raise TooLong
        if work / 1e6 > self.seconds_left + _OVERRUN_SECONDS:
            raise OutOfBudget(f"a step too long for the time limit of {self.seconds:g} s")

    def spend(self, work: float) -> None:
        """Call between pieces of work, at least every 50 ms."""
        self.spent += work
        by_work = self.spent / self.work if self.work else 0.0
        by_time = (time.perf_counter() - self._start) / self.seconds if self.seconds else 0.0
        heartbeat(max(by_work, by_time) or None)
        if by_time > 1:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s")
        if by_work > 1:
            raise OutOfBudget("its budget of work")


class _Half(Budget):
    """Spends from another budget, and stops at half of it."""

    def __init__(self, whole: Budget) -> None:
        super().__init__(whole.seconds and whole.seconds / 2, whole.work and whole.work / 2, whole.search_work)
        self._whole = whole

    def spend(self, work: float) -> None:
        self._whole.spend(work)
        self.spent += work
        if self.seconds_left < 0 or self.spent > (self.work or math.inf):
            raise OutOfBudget("its part of the budget")


def heartbeat(progress: float | None = None) -> None:
    """Tell the watcher, if any, that work goes on. The watcher may raise to end it."""
    if watcher := _watcher.get():
        watcher(progress)


def patience_left() -> float:
    """For how many more seconds the watcher will wait for another process, which takes none of this one's time."""
    return _longest_piece.get() - (time.perf_counter() - _watched_since.get())


@contextmanager
def watched(watcher: Callable[[float | None], None], longest_piece: float = math.inf) -> Iterator[None]:
    tokens = _watcher.set(watcher), _longest_piece.set(longest_piece), _watched_since.set(time.perf_counter())
    try:
        yield
    finally:
        _watcher.reset(tokens[0])
        _longest_piece.reset(tokens[1])
        _watched_since.reset(tokens[2])


@contextmanager
def spending(budget: Budget) -> Iterator[None]:
    """For work that has budgets of its own: each of its heartbeats is also charged to this one."""
    outer = _watcher.get()

    def watch(_: float | None) -> None:
        token = _watcher.set(outer)
        try:
            budget.spend(_WORK_FOR_A_HEARTBEAT)
        except OutOfBudget as limit:
            raise _Spent(*limit.args) from None
        finally:
            _watcher.reset(token)

    token = _watcher.set(watch)
    try:
        yield
    except _Spent as limit:
        raise OutOfBudget(*limit.args) from None
    finally:
        _watcher.reset(token)


@contextmanager
def time_limited(seconds: float, progress: float) -> Iterator[None]:
    """For one part of a long job: a heartbeat past the limit raises TimeoutError, and the job's watcher still hears."""
    deadline, outer = time.perf_counter() + seconds, _watcher.get()

    def watch(_: float | None) -> None:
        if time.perf_counter() > deadline:
            raise TimeoutError
        if outer:
            outer(progress)

    with watched(watch):
        heartbeat()
        yield
