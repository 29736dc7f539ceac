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


class Jobs(Work):
    def __init__(self, owner: QObject, on_news: Callable[[], None]) -> None:
        super().__init__()
        self._workers = [Worker(owner, self._hear) for _ in range(_WORKERS)]
        self._asked: set[str] = set()
        self._early: list[Job[Any]] = []
        self._news = QTimer(owner, singleShot=True, interval=0)
        self._news.timeout.connect(on_news)

    @property
    def idle(self) -> bool:
        return not self._news.isActive() and not any(job.running for job in self.jobs.values())

    @property
    def at_rest(self) -> bool:
        """Idle, and no worker is still stopping."""
        return self.idle and not any(worker.busy for worker in self._workers)

    @contextmanager
    def round(self) -> Iterator[None]:
        """A running job that is not asked for again in here is no longer on show, and is stopped."""
        self._asked.clear()
        try:
            yield
        finally:
            self.jobs = {lane: job for lane, job in self.jobs.items() if lane in self._asked or not job.running}
            self._dispatch()

    @contextmanager
    def ahead(self) -> Iterator[Work]:
        """What is asked for in here goes on, in workers that nothing on show needs, until this is next used."""
        early = _Early(lambda job, patience: _alike(job, self.jobs.values()) or self._new(job, patience))
        early.own_code = self.own_code
        yield early
        self._early = early.found
        self._dispatch()

    def warm_up(self) -> None:
        self._workers[0].start()

    def cancel(self, job: Job[Any]) -> None:
        job.running, job.cancelled = False, True
        self._dispatch()
        self._news.start()

    def restart(self, job: Job[Any]) -> None:
        self.jobs.pop(job.lane, None)
        self._early = [each for each in self._early if each is not job]
        self._news.start()

    def close(self) -> None:
        self.jobs.clear()
        self._early.clear()
        for worker in self._workers:
            worker.close()
        self._news.stop()

    def _job(self, lane: str, function: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Job[Any]:
        self._asked.add(lane)
        return super()._job(lane, function, arguments, patience)

    def _new(self, job: Job[Any], patience: float) -> Job[Any]:
        return _alike(job, (each for each in self._early if each.lane == job.lane)) or super()._new(job, patience)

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
        wanted = [job for job in self.jobs.values() if job.running]
        early = [job for job in dict.fromkeys(self._early) if job.running and job not in wanted]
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
        # The round that follows hands out whatever is waiting.
        if job is None or not job.running or job in self.jobs.values():
            self._news.start()
        if kind == "failed":
            raise RuntimeError(f"A background job failed.\n{content}")
