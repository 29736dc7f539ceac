"""Work for the window: a job is tried on the spot, and moves to a worker process if it proves long."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QObject, QTimer

from pac_explorer.jobs.qt_worker import Worker
from pac_explorer.jobs.work import Job, Work
from pac_explorer.model.core.budget import TooLong, watched
from pac_explorer.model.core.errors import InputError

_WORKERS = 3
_MOST_CELLS_HERE = 2_000_000  # one pass over more can hold the window for long, and has no heartbeat
_FAULT = "This failed, through a fault in PAC Explorer."


def _cells(argument: object) -> int:
    """Samples, and what holds or draws one, know their size."""
    return int(getattr(argument, "cells", 0))


class _Early(Work):
    """Collects what will be wanted soon. Nothing that streams is waited for."""

    def __init__(self, begun: Callable[[Job[Any], float], Job[Any]]) -> None:
        super().__init__()
        self._begun, self.found = begun, list[Job[Any]]()

    def _job(self, lane: str, function: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Job[Any]:
        job = Job[Any](lane, function, arguments)
        self.found.append(_alike(job, self.found) or self._begun(job, 0 if job.streams else patience))
        return self.found[-1]


def _alike(job: Job[Any], others: Iterable[Job[Any]]) -> Job[Any] | None:
    return next((each for each in others if (each.function, each.arguments) == (job.function, job.arguments)), None)


def _alike_in_lane(job: Job[Any], others: Iterable[Job[Any]]) -> Job[Any] | None:
    return _alike(job, (each for each in others if each.lane == job.lane))


class Jobs(Work):
    """Does long jobs in worker processes, and calls `on_news` when one has something new.

    A job that says it is running is with a worker or in line for one, wherever it was asked for. One that is no longer
    wanted is marked as cancelled, so nobody can wait for it for ever.
    """

    def __init__(self, owner: QObject, on_news: Callable[[], None]) -> None:
        super().__init__()
        self._workers = [Worker(owner, self._hear) for _ in range(_WORKERS)]
        self._running: list[Job[Any]] = []
        self._asked: list[Job[Any]] = []  # since the latest round began
        self._asked_before: list[Job[Any]] = []  # while a round lasts, those of the one before
        self._early: list[Job[Any]] = []
        self._news = QTimer(owner, singleShot=True, interval=0)
        self._news.timeout.connect(on_news)
        self._dispatching = QTimer(owner, singleShot=True, interval=0)
        self._dispatching.timeout.connect(self._dispatch)

    @property
    def idle(self) -> bool:
        return not self._news.isActive() and not any(job.running for job in self._asked)

    @property
    def at_rest(self) -> bool:
        """Idle, and no worker is still stopping."""
        return self.idle and not any(worker.busy for worker in self._workers)

    def find(self, job: Job[Any]) -> Job[Any] | None:
        """The same job, if it is on show."""
        return _alike_in_lane(job, [*self._asked, *self._asked_before])

    @contextmanager
    def round(self) -> Iterator[None]:
        """A running job that is not asked for again in here is no longer on show, and is stopped."""
        self._asked_before, self._asked = self._asked, []
        try:
            yield
        finally:
            self._asked_before = []
            self.jobs = {lane: job for lane, job in self.jobs.items() if job in self._asked or not job.running}
            self._dispatch()

    @contextmanager
    def ahead(self) -> Iterator[Work]:
        """What is asked for in here goes on, in workers that nothing on show needs, until this is next used."""
        early = _Early(self._begin_early)
        early.own_code = self.own_code
        yield early
        self._early = list(early.found)
        self._dispatch()

    def warm_up(self) -> None:
        self._workers[0].start()

    def cancel(self, job: Job[Any]) -> None:
        job.cancel()
        self._dispatch()
        self._news.start()

    def restart(self, job: Job[Any]) -> None:
        self.jobs.pop(job.lane, None)
        self._asked = [each for each in self._asked if each is not job]
        self._early = [each for each in self._early if each is not job]
        self._news.start()

    def close(self) -> None:
        self.jobs.clear()
        self._asked, self._asked_before, self._early = [], [], []
        for worker in self._workers:
            worker.close()
        self._dispatch()
        self._news.stop()

    def _job(self, lane: str, function: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Job[Any]:
        job = super()._job(lane, function, arguments, patience)
        if job not in self._asked:
            self._asked.append(job)
            self._dispatching.start()
        return job

    def _begin_early(self, job: Job[Any], patience: float) -> Job[Any]:
        begun = _alike(job, self.jobs.values()) or self._new(job, patience)
        self._early.append(begun)
        self._dispatching.start()
        return begun

    def _new(self, job: Job[Any], patience: float) -> Job[Any]:
        # Two views may want different jobs in one lane. If each replaced the other's, neither would ever end.
        if known := self.find(job) or _alike_in_lane(job, self._early):
            return known
        self._start(job, patience)
        if job.running:
            self._running.append(job)
        return job

    def _start(self, job: Job[Any], patience: float) -> None:
        if max(map(_cells, job.arguments), default=0) > _MOST_CELLS_HERE:
            return
        deadline, modules = time.thread_time() + patience, len(sys.modules)

        def watch(progress: float | None) -> None:
            nonlocal deadline, modules
            if len(sys.modules) != modules:  # an import is paid for once, and a worker would pay again
                deadline, modules = time.thread_time() + patience, len(sys.modules)
            if time.thread_time() >= deadline:
                raise TooLong

        try:
            with watched(watch, longest_piece=patience):
                watch(None)
                for value in job.values():
                    job.value = value
                    if job.streams:
                        watch(None)
        except TooLong:
            return
        except InputError as error:
            job.refusal = str(error)
        except Exception as fault:
            job.refusal = _FAULT
            sys.excepthook(type(fault), fault, fault.__traceback__)
        job.running = False

    def _dispatch(self) -> None:
        self._dispatching.stop()
        wanted = [job for job in dict.fromkeys([*self._asked, *self._asked_before]) if job.running]
        early = [job for job in dict.fromkeys(self._early) if job.running and job not in wanted]
        for job in self._running:
            if job.running and job not in wanted and job not in early:
                job.cancel()
        self._running = [*wanted, *early]
        wanted += early[: max(0, _WORKERS - 1 - len(wanted))]
        for worker in self._workers:
            if worker.job in wanted:
                wanted.remove(worker.job)
            elif worker.job:
                worker.drop()
        # A worker that is stopping will be free sooner than a new one could start.
        stopping = sum(worker.busy and worker.job is None for worker in self._workers)
        free = [worker for worker in self._workers if not worker.busy]
        for worker, job in zip(free, sorted(wanted, key=lambda job: job.lane != "fit")[stopping:], strict=False):
            worker.take(job)

    def _hear(self, job: Job[Any] | None, kind: str, content: Any) -> None:
        if job is not None:
            job.running = kind in ("progress", "value")
            if kind == "progress":
                job.progress = content
            elif kind in ("value", "done"):
                job.value = content
            else:
                job.refusal, job.cancelled = _FAULT if kind == "failed" else content, kind == "died"
        if job is None or not job.running or job in self._asked:
            self._news.start()
            self._dispatching.start()
        if kind == "failed":
            raise RuntimeError(f"A background job failed.\n{content}")
