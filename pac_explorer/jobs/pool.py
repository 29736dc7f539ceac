"""Trials on several processes. The numbers are those of one process, since each trial has its own randomness."""

import os
import pickle
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress

from pac_explorer.jobs import worker
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.realizability import Realizability
from pac_explorer.model.experiments.trials import Counter, Experiment, Tally, blocks, run_block

_WORTH_SHARING_SECONDS = 3.0


def shared_tallies(experiment: Experiment, count: int, workers: int, alone_for: float = 1.0) -> Iterator[Tally]:
    """The growing tally. It starts in this process, and shares the rest only if that looks long."""
    counter, everything, start = Counter(experiment, count), blocks(experiment, count), time.perf_counter()
    for done, block in enumerate(everything, 1):
        yield (tally := counter.run(block))
        spent = time.perf_counter() - start
        left = spent * (count - tally.count) / tally.count
        if workers > 1 and spent >= alone_for and left > alone_for * _WORTH_SHARING_SECONDS:
            yield from _share(counter, everything[done:], workers)
            return


def _share(counter: Counter, waiting: Sequence[range], workers: int) -> Iterator[Tally]:
    """The blocks are dealt out in turn. Those of a worker that dies or fails are done here."""
    with ExitStack() as running:
        processes = [_start(running) for _ in range(workers)]
        for first, process in enumerate(processes):
            assert process.stdin
            job = counter.experiment, counter.realizability, waiting[first::workers]
            with suppress(OSError):
                worker.send(process.stdin, (_run_blocks, job, True))
        for index, block in enumerate(waiting):
            results = _next_results(processes[index % workers])
            yield counter.add(block, results) if results else counter.run(block)


def _start(running: ExitStack) -> subprocess.Popen[bytes]:
    process = subprocess.Popen(
        worker.command(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | worker.variables(),
        start_new_session=True,
    )
    running.enter_context(suppress(OSError))  # from closing the pipe to a dead worker
    running.enter_context(process)
    running.callback(process.kill)
    return process


def _next_results(process: subprocess.Popen[bytes]) -> tuple[Array, Array] | None:
    assert process.stdout
    kind = "progress"
    with suppress(EOFError):
        while kind == "progress":
            kind, content = pickle.loads(worker.receive(process.stdout))
    if kind != "value":
        process.kill()
        return None
    errors, unsure = content
    return errors, unsure


def _run_blocks(
    experiment: Experiment, realizability: Realizability, waiting: Sequence[range]
) -> Iterator[tuple[Array, Array]]:
    for block in waiting:
        yield run_block(experiment, realizability, block)
