"""What every benchmark shares: a row of the report, and the ways to measure."""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass
class Row:
    """One line of a benchmark's table: a piece of work, its cost here and in a baseline, and the goal for it."""

    work: str
    ours: str
    baseline: str
    result: str
    goal: str
    met: bool | None  # None where there is no goal


def seconds_of(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def best_of(work: Callable[[], object], repeats: int = 5) -> float:
    """The least time, which a busy machine and cold caches disturb least."""
    return min(seconds_of(work) for _ in range(repeats))


def median_of(work: Callable[[], object], repeats: int = 21) -> float:
    return statistics.median(seconds_of(work) for _ in range(repeats))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def peak_megabytes() -> float:
    """The most that this process has held in memory, interpreter and libraries included. NaN on Windows."""
    if sys.platform == "linux":
        # getrusage would count the parent's memory too, from before the exec.
        return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return float("nan")


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    """Call a module's function where no earlier work has raised the peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()
