"""A user's file as a module, in its host and in the processes that it starts with multiprocessing.

A spawned process finds a function by importing its module, but no import finds this one. So each new process is
sent the text of the file.
"""

import linecache
import pickle
import sys
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from pac_explorer.jobs.copying import copied

_NAME = "own_learner"


class LearnerModule:
    """Runs the text of a user's file, and tells multiprocessing how to send what the file defines."""

    def __init__(self, filename: str, source: str) -> None:
        self._filename, self._source = filename, source
        self._loading = False
        self._starts_processes_on_loading = False

    def load(self) -> ModuleType:
        filename, source = self._filename, self._source
        linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
        module = ModuleType(_NAME)
        module.__file__ = filename
        # Registered, since dataclasses look their module up; by value, since no other process can import it.
        sys.modules[_NAME] = module
        cloudpickle.register_pickle_by_value(module)
        ForkingPickler.reducer_override = self._reduced  # type: ignore[method-assign, assignment]
        self._loading = True
        exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
        self._loading = False
        return module

    def _reduced(self, value: object) -> Any:
        # Each new process would run such a file, and so start more of them. It gets copies of the functions instead.
        self._starts_processes_on_loading |= self._loading
        if isinstance(value, BaseProcess) and not self._starts_processes_on_loading:
            return _new_process, (self._filename, self._source, pickle.dumps(type(value))), vars(value)
        if isinstance(value, FunctionType | type):
            from_a_notebook = value.__module__ == "__main__"
            if from_a_notebook or (value.__module__ == _NAME and self._starts_processes_on_loading):
                return pickle.loads, (copied(value),)
        return NotImplemented


def _new_process(filename: str, source: str, pickled_class: bytes) -> object:
    """Called in the new process before it reads its work, all of which may come from the file."""
    LearnerModule(filename, source).load()
    return object.__new__(pickle.loads(pickled_class))
