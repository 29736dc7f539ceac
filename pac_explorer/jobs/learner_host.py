"""The process in which a user's learner runs. It keeps their bugs from the window, and is no sandbox.

A request is ("load", …), ("learn", …) or ("predict", …), with a time limit. The host answers with any number of
"printed" and "limit" messages, and then "done" or "fault".
"""

import builtins
import faulthandler
import io
import multiprocessing
import os
import pickle
import queue
import sys
import threading
import time
from collections.abc import Sequence
from functools import lru_cache
from types import ModuleType
from typing import IO, Any, NoReturn

from pac_explorer.jobs.copying import copied
from pac_explorer.jobs.learner_module import LearnerModule
from pac_explorer.jobs.worker import listen, private_pipes, send
from pac_explorer.model.core.own import LearnerFault, OwnCode, Predictor, filename_of
from pac_explorer.model.core.sample import Array
from pac_explorer.model.core.seeding import seed_generators

MOST_PRINTED = 20_000  # characters for one request


class _Printer(io.TextIOBase):
    """Stands in for a learner's output stream. It sends each piece at once, so that a crash loses none."""

    encoding = "utf-8"

    def __init__(self, outbox: IO[bytes]) -> None:
        self._outbox, self.room, self.lock = outbox, 0, threading.Lock()

    def write(self, text: str) -> int:
        with self.lock:
            if self.room > 0:
                cut = text[: self.room] + ("\n… and more" if len(text) >= self.room else "")
                self.room -= len(text)
                send(self._outbox, ("printed", cut.encode(errors="replace").decode()))
        return len(text)

    def send(self, message: object) -> None:
        """Any other message goes this way too, or a thread that prints could break into it."""
        with self.lock:
            send(self._outbox, message)


class _Clock:
    """Ends the process at the time limit. An import has a limit of its own, since a large library is slow to load."""

    def __init__(self, printer: _Printer, last_words: IO[str]) -> None:
        self._printer, self._last_words = printer, last_words
        self._deadline: float | None = None  # None while it is not the user's code that is being timed
        self._seconds_to_import = 0.0
        self._imported: set[tuple[object, ...]] = set()
        self._thread = os.getpid(), threading.get_ident()
        self._plain_import = builtins.__import__
        builtins.__import__ = self._import

    def start(self, request: str, seconds: float) -> None:
        if request == "load":
            self._seconds_to_import = seconds
        else:
            self._deadline = time.perf_counter() + seconds
        self._end_after(seconds)

    def stop(self) -> None:
        self._deadline = None
        faulthandler.cancel_dump_traceback_later()

    def _end_after(self, seconds: float) -> None:
        # This timer needs no turn of the interpreter, so it ends any loop, and says at which line.
        faulthandler.dump_traceback_later(min(max(seconds, 0.001), 1e6), file=self._last_words, exit=True)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Sequence[str] | None = (), level: int = 0
    ) -> ModuleType:
        deadline, statement = self._deadline, (name, level, *(fromlist or ()))
        # An import inside an endless loop must not stop the clock again and again. A forked process has no clock.
        if deadline is None or statement in self._imported or (os.getpid(), threading.get_ident()) != self._thread:
            return self._plain_import(name, globals, locals, fromlist, level)
        self._imported.add(statement)
        left, self._deadline = deadline - time.perf_counter(), None
        self._set_limit(self._seconds_to_import, importing=True)
        try:
            return self._plain_import(name, globals, locals, fromlist, level)
        finally:
            self._deadline = time.perf_counter() + left
            self._set_limit(left, importing=False)

    def _set_limit(self, seconds: float, importing: bool) -> None:
        self._end_after(seconds)
        self._printer.send(("limit", (seconds, importing)))


def _no_input(prompt: object = "") -> NoReturn:
    raise LearnerFault("calls input(), but nobody can type here. All that it gets is X and y.")


class _Host:
    def load(self, filename: str, source: str, folders: tuple[str, ...], pickled: bytes) -> None:
        sys.path[:0] = folders
        sys.dont_write_bytecode = True
        sys.argv = [filename]
        self._code = OwnCode(filename)
        seed_generators(0)  # what it draws while loading must be the same in every host
        with self._code.faults_named():
            module = LearnerModule(filename, "" if pickled else source).load()
            if pickled:
                self._learn = pickle.loads(pickled)
                self._code = OwnCode(filename_of(self._learn))
            else:
                self._learn = getattr(module, "learn", None)
        if not callable(self._learn):
            raise LearnerFault(f"{os.path.basename(filename)} has no function learn(X, y).")

    def learn(self, X: Array, y: Array, seed: int) -> tuple[bytes | str | None, str]:
        """A function goes back as bytes, so that any host can be asked about the very same h."""
        seed_generators(seed, self._learn)
        found, remark = self._code.learned(self._learn, X, y)
        if not callable(found):
            return None if found is None else str(found), remark
        try:
            return copied(found), remark
        except Exception as error:
            raise LearnerFault(f"Your h uses something that cannot be copied, such as an open file: {error}.") from None

    def predict(self, h: bytes, Z: Array, seed: int | None) -> Array:
        """Without a seed, these rows go on from the last ones."""
        with self._code.faults_named():
            function = _function(h)
        if seed is not None:
            seed_generators(seed, function)
        return self._code.labels(function, Z)


@lru_cache(maxsize=2)
def _function(h: bytes) -> Predictor:
    function: Predictor = pickle.loads(h)
    return function


def _end_children() -> None:
    for child in multiprocessing.active_children():
        child.kill()


def main() -> None:
    last_words = os.fdopen(os.dup(2), "w")
    requests, outbox = private_pipes()
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if hasattr(os, "nice"):
        os.nice(5)
    faulthandler.enable(last_words, all_threads=False)
    inbox: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(requests, inbox, _end_children), daemon=True).start()
    host, printer, builtins.input = _Host(), _Printer(outbox), _no_input
    clock = _Clock(printer, last_words)
    while True:
        name, seconds, *arguments = pickle.loads(inbox.get())
        sys.stdout = sys.stderr = printer
        printer.room = MOST_PRINTED
        clock.start(name, seconds)
        try:
            reply: tuple[str, Any] = "done", getattr(host, name)(*arguments)
        except LearnerFault as fault:
            reply = "fault", (str(fault), fault.line)
        clock.stop()
        with printer.lock:
            printer.room = 0
            send(outbox, reply)
