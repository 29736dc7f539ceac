"""Trials on several processes. The numbers are those of one process, since each trial has its own randomness."""

import multiprocessing
import signal
import time
from collections.abc import Iterator

from pac_explorer.model.sample import Array
from pac_explorer.model.setting import Setting
from pac_explorer.model.trials import Counter, Experiment, Tally, blocks, run_block

_WORTH_SHARING_SECONDS = 3.0
# Sent to a worker once, and not with each block: a population can be a million points.
_job: tuple[Experiment, Setting]


def shared_tallies(experiment: Experiment, count: int, workers: int, alone_for: float = 1.0) -> Iterator[Tally]:
    """The growing tally. It starts in this process, and shares the rest only if that looks long."""
    counter, waiting, start = Counter(experiment, count), blocks(experiment, count)[::-1], time.monotonic()
    while waiting:
        yield (tally := counter.run(waiting.pop()))
        spent = time.monotonic() - start
        left = spent * (count - tally.count) / tally.count
        if waiting and workers > 1 and spent >= alone_for and left >= alone_for * _WORTH_SHARING_SECONDS:
            waiting.reverse()
            with multiprocessing.get_context("spawn").Pool(workers, _start, (experiment, counter.setting)) as pool:
                yield from map(counter.add, waiting, pool.imap(_run, waiting))
            return


def _start(experiment: Experiment, setting: Setting) -> None:
    global _job
    _job = experiment, setting
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C, and ends the workers


def _run(block: range) -> tuple[Array, Array]:
    return run_block(*_job, block)
