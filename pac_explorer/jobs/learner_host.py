"""The process in which a user's learner runs. It keeps their bugs from the window, and is no sandbox.

A request is ("load", …), ("learn", …) or ("predict", …), with a time limit. The host answers with any number of
"printed" messages, and then "done" or "fault".
"""

import builtins
import faulthandler
import io
import linecache
import os
import pickle
import queue
import random
import sys
import threading
from functools import lru_cache
from types import ModuleType
from typing import IO, Any, NoReturn

import cloudpickle
import numpy as np

from pac_explorer.jobs.copying import copied
from pac_explorer.jobs.worker import listen, private_pipes, send
from pac_explorer.model.core.own import Code, LearnerFault, Predictor, filename_of
from pac_explorer.model.core.sample import Array

MOST_PRINTED = 20_000  # characters for one request


class _Printer(io.TextIOBase):
    """Sends each piece at once, so that a crash loses none."""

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


def _no_input(prompt: object = "") -> NoReturn:
    raise LearnerFault("calls input(), but nobody can type here. All that it gets is X and y.")


class _Host:
    def load(self, filename: str, source: str, folders: tuple[str, ...], pickled: bytes) -> None:
        sys.path[:0] = folders
        sys.dont_write_bytecode = True
        sys.argv = [filename]
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        module, self._code = ModuleType("own_learner"), Code(filename)
        module.__file__ = filename
        # Registered, since dataclasses look their module up; by value, since no other process can import it.
        sys.modules[module.__name__] = module
        cloudpickle.register_pickle_by_value(module)
        with self._code.faults_named():
            if pickled:
                self._learn = pickle.loads(pickled)
                self._code = Code(filename_of(self._learn))
            else:
                exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
                self._learn = getattr(module, "learn", None)
        if not callable(self._learn):
            raise LearnerFault(f"{os.path.basename(filename)} has no function learn(X, y).")

    def learn(self, X: Array, y: Array) -> tuple[bytes | str | None, str]:
        """A function goes back as bytes, so that any host can be asked about the very same h."""
        random.seed(0)
        np.random.seed(0)
        found, remark = self._code.learned(self._learn, X, y)
        if not callable(found):
            return None if found is None else str(found), remark
        try:
            return copied(found), remark
        except Exception as error:
            raise LearnerFault(f"Your h uses something that cannot be copied, such as an open file: {error}.") from None

    def predict(self, h: bytes, Z: Array) -> Array:
        with self._code.faults_named():
            function = _function(h)
        return self._code.labels(function, Z)


@lru_cache(maxsize=2)
def _function(h: bytes) -> Predictor:
    function: Predictor = pickle.loads(h)
    return function


def main() -> None:
    last_words = os.fdopen(os.dup(2), "w")
    requests, outbox = private_pipes()
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if hasattr(os, "nice"):
        os.nice(5)
    faulthandler.enable(last_words, all_threads=False)
    inbox: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(requests, inbox), daemon=True).start()
    host, printer, builtins.input = _Host(), _Printer(outbox), _no_input
    while True:
        name, seconds, *arguments = pickle.loads(inbox.get())
        sys.stdout = sys.stderr = printer
        printer.room = MOST_PRINTED
        # This timer needs no turn of the interpreter, so it ends any loop, and says at which line.
        faulthandler.dump_traceback_later(min(seconds, 1e6), file=last_words, exit=True)
        try:
            reply: tuple[str, Any] = "done", getattr(host, name)(*arguments)
        except LearnerFault as fault:
            reply = "fault", (str(fault), fault.line)
        faulthandler.cancel_dump_traceback_later()
        with printer.lock:
            printer.room = 0
            send(outbox, reply)
