"""A user's learner from a file: the owner's end of the process that hosts it, with limits on time and memory.

Each process of ours has at most one host, for one version of one file.
"""

import atexit
import os
import pickle
import queue
import re
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from pac_explorer.jobs import worker
from pac_explorer.model.core.budget import TooLong, heartbeat, patience_left
from pac_explorer.model.core.own import (
    LearnerFault,
    Overdue,
    OwnFunction,
    OwnLearner,
    OwnOutput,
    fault_at,
    rows_at_once,
)
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.seeding import seed_for_rows

MOST_BYTES = 2_000_000_000
SECONDS_TO_LOAD = 180.0  # the first import of a large library can take minutes while a virus scanner reads it
_GUARD_SECONDS, _SECONDS_OVERDUE = 0.05, 2.0
_FIRST_ROWS, _SECONDS_FOR_SOME_ROWS = 400, 0.1
_SECONDS_OF_A_QUICK_REQUEST = 0.03
_WHY_SO_LONG = "Is there an endless loop?"
_WHY_SO_LONG_TO_LOAD = "A large library is slowest the first time: save the file to try again."


@dataclass(frozen=True)
class LearnerFile(OwnLearner):
    """A user's learner that is the text of a Python file. It runs in a process of its own, within limits."""

    name: str
    source: str = field(repr=False)
    path: str
    folders: tuple[str, ...]  # which it may import from
    stamp: tuple[int, ...] = ()  # a save is a new start, even of the same text
    pickled: bytes = field(default=b"", repr=False)  # a function from a notebook, in place of running the source

    def learn(self, sample: Sample, seconds: float, seed: int) -> OwnOutput:
        host = _host_for(self)
        (found, remark), printed = host.ask("learn", seconds, sample.X, sample.y, seed)
        if isinstance(found, bytes):
            found = _HostedFunction(self, found, seconds, rows_at_once(sample.cells), seed)
        return OwnOutput(found, host.printed_at_start + printed, remark)

    def require_loading(self) -> None:
        _host_for(self)


@dataclass(frozen=True)
class _HostedFunction(OwnFunction):
    file: LearnerFile
    pickled: bytes = field(repr=False)  # only a host opens it
    seconds: float
    most_rows: int
    seed: int
    _printed: list[str] = field(default_factory=list, compare=False, repr=False)

    @property
    def printed(self) -> str:
        return "".join(self._printed)

    def predict(self, X: Array) -> Array:
        """A moment's worth of rows at a time, so that the time limit ends only a loop, and never a slow h."""
        said, done = np.zeros(len(X), bool), 0
        self._printed.clear()
        while done < len(X):
            host = _host_for(self.file)
            start, rows = time.perf_counter(), X[done : done + min(host.rows_at_once, self.most_rows)]
            # Only once, since where the rows are cut depends on the computer's speed.
            seed = None if done else seed_for_rows(self.seed, X)
            said[done : done + len(rows)], printed = host.ask("predict", self.seconds, self.pickled, rows, seed)
            self._printed[:] = self._printed or [printed]
            pace = len(rows) * _SECONDS_FOR_SOME_ROWS / (time.perf_counter() - start)
            if pace < len(rows) or pace > host.rows_at_once:
                host.rows_at_once = max(1, int(min(pace, 100_000)))
            done += len(rows)
        return said


class _Host:
    def __init__(self, file: LearnerFile) -> None:
        self.file, self.rows_at_once, self.printed_at_start = file, _FIRST_ROWS, ""
        self.loaded, self.ended = False, threading.Event()
        self.refusal: LearnerFault | None = None  # why the file does not load
        self._inbox: queue.Queue[tuple[str, Any]] = queue.Queue()
        self._printed: list[str] = []
        self._busy, self._asked_at, self._seconds, self._seconds_to_start = False, 0.0, 0.0, 0.0
        self._working = False  # no answer has come yet. It stays busy until that is taken too
        self._deadline, self._importing = 0.0, False
        self._cause = ""
        self._members: set[Any] = set()  # its process and those that it started, which may outlive it
        self._process = subprocess.Popen(
            worker.program("--learner-host"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=next(filter(os.path.isdir, file.folders), None),
            env=os.environ | worker.variables() | {"MPLBACKEND": "Agg"},  # a plot must not wait to be closed
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._threads = [threading.Thread(target=each, daemon=True) for each in (self._read, self._guard)]
        self._send("load", SECONDS_TO_LOAD, file.path, file.source, file.folders, file.pickled)
        for thread in self._threads:
            thread.start()

    def ready(self) -> bool:
        """False if it has ended, or is still at a request that nobody waits for, when a new start is quicker."""
        if not self.loaded and self.refusal is None:
            try:
                self.printed_at_start = self._reply(stale=True)[1]
                self.loaded, self._seconds_to_start = True, time.perf_counter() - self._asked_at
            except LearnerFault as fault:
                self.refusal = fault
        if self.refusal:
            raise LearnerFault(str(self.refusal), self.refusal.line, True, self.refusal.printed)
        if self._busy:
            with suppress(LearnerFault, TimeoutError):
                self._reply(stale=True, until=self._asked_at + self._seconds_to_start)
        return not (self._busy or self.ended.is_set())

    def ask(self, name: str, seconds: float, *arguments: object) -> tuple[Any, str]:
        if patience_left() <= 0:
            raise TooLong
        self._send(name, seconds, *arguments)
        return self._reply()

    def _send(self, name: str, seconds: float, *arguments: object) -> None:
        assert self._process.stdin
        self._asked_at, self._seconds, self._printed, self._busy = time.perf_counter(), seconds, [], True
        self._deadline = self._asked_at + seconds
        self._working = True
        with suppress(OSError):  # the reader will tell of its end
            worker.send(self._process.stdin, (name, seconds, *arguments))

    def _reply(self, stale: bool = False, until: float = np.inf) -> tuple[Any, str]:
        while True:
            patience = patience_left()
            if stale and patience < np.inf:  # the window waits only once for what has proved slow
                patience = min(patience, self._asked_at + _SECONDS_OF_A_QUICK_REQUEST - time.perf_counter())
            try:
                kind, content = self._inbox.get(timeout=min(max(patience, 0), 0.02))
            except queue.Empty:
                if patience <= 0:
                    raise TooLong from None
                if time.perf_counter() > until:
                    raise TimeoutError from None
                heartbeat()
                continue
            if kind == "printed":
                self._printed.append(content)
                continue
            self._busy, printed = False, "".join(self._printed)
            if kind == "done":
                return content, printed
            fault = LearnerFault(*content) if kind == "fault" else self._obituary(content)
            fault.printed = self.printed_at_start + printed
            raise fault

    def _obituary(self, last_words: str) -> LearnerFault:
        """From what faulthandler wrote, which spells a name outside ASCII its own way."""
        name = re.escape(os.path.basename(self.file.path).encode("ascii", "backslashreplace").decode())
        found = re.search(rf'{name}", line (\d+)', last_words)
        line, lines = int(found[1]) if found else None, self.file.source.split("\n")
        text = lines[line - 1] if line and line <= len(lines) else ""
        out_of_time = "Timeout (" in last_words or self._cause == "time"
        if out_of_time and self.loaded and not self._importing:
            what = f"is still running after {self._seconds:g} s, and is stopped. {_WHY_SO_LONG}"
            return Overdue(str(fault_at(what, line, text)), line)
        if out_of_time:
            what = f"is still loading after {SECONDS_TO_LOAD:g} s, and is stopped. {_WHY_SO_LONG_TO_LOAD}"
            if not self.loaded:
                what += " Long work belongs inside learn."
        elif self._cause == "memory":
            what = "takes too much memory, and is stopped"
        else:
            what = "ends its process, by a crash or by os._exit()"
        return fault_at(what, line, text, fatal=True)

    def _read(self) -> None:
        assert self._process.stdout and self._process.stderr
        with suppress(Exception):  # whatever else comes down the pipe means the end too
            while True:
                kind, content = pickle.loads(worker.receive(self._process.stdout))
                if kind == "limit":
                    seconds, self._importing = content
                    self._deadline = time.perf_counter() + seconds
                else:
                    self._working &= kind == "printed"
                    self._inbox.put((kind, content))
        self._kill()
        last_words = self._process.stderr.read().decode(errors="replace")
        self.ended.set()
        self._inbox.put(("ended", last_words))

    def _guard(self) -> None:
        """It watches even when nobody waits for the answer."""
        import psutil

        most = min(MOST_BYTES, psutil.virtual_memory().total // 4)
        while not self.ended.wait(_GUARD_SECONDS):
            spent = time.perf_counter() - self._asked_at
            with suppress(psutil.Error):
                if self._working and time.perf_counter() > self._deadline + _SECONDS_OVERDUE:
                    self._kill("time")
                    self._inbox.put(("ended", ""))  # a process that it started may hold the pipe open
                    self.ended.set()
                elif (
                    self._working and spent > _GUARD_SECONDS and sum(p.memory_info().rss for p in self._family()) > most
                ):
                    self._kill("memory")

    def _family(self) -> list[Any]:
        """On Windows, the Python of a virtual environment starts the real one as its child."""
        import psutil

        members = set(self._members)
        with suppress(psutil.Error):
            if self._process.poll() is None:
                process = psutil.Process(self._process.pid)
                members |= {process, *process.children(recursive=True)}
        self._members = {each for each in members if each.is_running()}
        return list(self._members)

    def _kill(self, cause: str = "") -> None:
        import psutil

        self._cause = self._cause or cause
        for process in self._family():
            with suppress(psutil.Error):
                process.kill()

    def close(self) -> None:
        self._kill()
        self._process.wait()
        self.ended.set()
        for thread in self._threads:
            thread.join(1)
        if not self._threads[0].is_alive():
            with suppress(OSError):
                self._process.__exit__(None, None, None)


_hosts: list[_Host] = []


def _host_for(file: LearnerFile) -> _Host:
    while not (_hosts and _hosts[0].file == file and _hosts[0].ready()):
        close_host()
        _hosts.append(_Host(file))
    return _hosts[0]


@atexit.register
def close_host() -> None:
    while _hosts:
        _hosts.pop().close()
