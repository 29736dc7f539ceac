"""Trials on several processes. The numbers are those of one process, since each trial has its own randomness."""

import multiprocessing
import signal
import time
from collections.abc import Iterator
from functools import partial

from pac_explorer.model.trials import Counter, Experiment, Tally, blocks, run_block

_WORTH_SHARING_SECONDS = 3.0


def shared_tallies(experiment: Experiment, count: int, workers: int, alone_for: float = 1.0) -> Iterator[Tally]:
    """The growing tally. It starts in this process, and shares the rest only if that looks long."""
    counter, waiting, start = Counter(experiment, count), blocks(experiment, count)[::-1], time.monotonic()
    while waiting:
        yield (tally := counter.run(waiting.pop()))
        spent = time.monotonic() - start
        left = spent * (count - tally.count) / tally.count
        if waiting and workers > 1 and spent >= alone_for and left >= alone_for * _WORTH_SHARING_SECONDS:
            waiting.reverse()
            with multiprocessing.get_context("spawn").Pool(workers, _leave_interrupts_to_parent) as pool:
                results = pool.imap(partial(run_block, experiment, counter.setting), waiting)
                yield from map(counter.add, waiting, results)
            return


def _leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
