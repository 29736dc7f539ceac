"""Asking for results that may take long. Each is named by a lane, and a new request in a lane replaces the old."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, TypeVarTuple

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.own import OwnLearner

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# How long a caller would rather wait than see "working".
PATIENCE = 0.02


@dataclass(eq=False)
class Job(Generic[T]):
    """One call of a function that may take long, with its state: its progress, and its value or why there is none."""

    lane: str
    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    value: T | None = None  # the latest, for a job that streams
    running: bool = True
    cancelled: bool = False
    progress: float | None = None
    refusal: str = ""

    @property
    def finished(self) -> bool:
        return not (self.running or self.cancelled or self.refusal)

    @property
    def streams(self) -> bool:
        return inspect.isgeneratorfunction(self.function)

    def cancel(self) -> None:
        self.running, self.cancelled = False, True

    def values(self) -> Iterator[T]:
        result = self.function(*self.arguments)
        return result if self.streams else iter([result])


class Work:
    """Where results that may take long are asked for.

    This class does each job at once, to its end. The window has a subclass that does long ones in the background.
    """

    def __init__(self) -> None:
        self.jobs: dict[str, Job[Any]] = {}
        self.own_code: OwnLearner | None = None  # what the user has chosen to run as their own learner

    def result(
        self, lane: str, function: Callable[[*Arguments], T], *arguments: *Arguments, patience: float = PATIENCE
    ) -> Job[T]:
        return self._job(lane, function, arguments, patience)

    def stream(self, lane: str, function: Callable[[*Arguments], Iterator[T]], *arguments: *Arguments) -> Job[T]:
        return self._job(lane, function, arguments, PATIENCE)

    def _job(self, lane: str, function: Callable[..., Any], arguments: tuple[Any, ...], patience: float) -> Job[Any]:
        job = self.jobs.get(lane)
        if job is None or (job.function, job.arguments) != (function, arguments):
            job = self.jobs[lane] = self._new(Job(lane, function, arguments), patience)
        return job

    def _new(self, job: Job[Any], patience: float) -> Job[Any]:
        self._start(job, patience)
        return job

    def _start(self, job: Job[Any], patience: float) -> None:
        try:
            (job.value,) = deque(job.values(), maxlen=1)
        except InputError as error:
            job.refusal = str(error)
        job.running = False
