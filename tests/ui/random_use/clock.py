"""Time that passes only when the walk lets it, and the timers that go by it."""

import importlib
import pkgutil
import sys
import time
from contextlib import contextmanager
from types import SimpleNamespace

from PySide6.QtCore import QAbstractAnimation, QTimer, QVariantAnimation
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import Shiboken

from pac_explorer import model, ui, views
from pac_explorer.jobs import background, learner_process, worker
from pac_explorer.model.core.budget import Budget

MILLISECOND, SECOND = 1_000, 1_000_000
_READING = 200  # what a look at the clock costs, so that a loop which counts no work still comes to its limit


class Clock:
    """It counts microseconds. A unit of a budget's work takes one, however long it really took."""

    def __init__(self):
        self.now = 0
        self.lag = 0  # what the window loses at each look at the clock, as it would on a busy machine
        self._due = {}  # the running timers, in the order in which they were started
        self._animations = {}  # with the moment at which each began
        self._process_events = QApplication.processEvents

    def install(self, monkeypatch):
        """Before the window is made, since it starts timers at once."""
        self._take_over_time(monkeypatch)
        self._take_over_work(monkeypatch)
        self._take_over_timers(monkeypatch)
        self._take_over_animations(monkeypatch)
        monkeypatch.setattr(QApplication, "processEvents", self.turn)
        monkeypatch.setattr(QDialog, "exec", lambda dialog: self._run_modal(dialog))

    def turn(self, *flags):
        """One turn of the event loop: the timers that are due, and then Qt's own events."""
        self._fire_due_timers()
        self._move_animations()
        self._process_events(*flags)

    def wait(self, microseconds):
        """Each timer fires at its moment. The window is painted only at the end, since painting is slow."""
        end = self.now + microseconds
        while self.now < end:
            self._fire_due_timers()
            soonest = min([end, *self._due.values()])
            self.now = max(soonest, self.now + MILLISECOND)
        self.turn()

    def wait_until(self, condition):
        deadline = self.now + 600 * SECOND
        while not condition():
            assert self.now < deadline, "it never happened"
            self.wait(10 * MILLISECOND)

    @contextmanager
    def aside(self):
        """For work that takes none of the window's time."""
        before = self.now
        try:
            yield
        finally:
            self.now = before

    def _read(self, lag):
        self.now += _READING + lag
        return self.now / SECOND

    def _time_module(self, read):
        def sleep(seconds):
            self.now += round(seconds * SECOND)

        return SimpleNamespace(perf_counter=read, monotonic=read, thread_time=read, sleep=sleep)

    def _take_over_time(self, monkeypatch):
        # Searches never lag, so that a verdict can be checked by searching again.
        steady = self._time_module(lambda: self._read(0))
        for module in _readers_of_time(model, views):
            monkeypatch.setattr(module, "time", steady)
        monkeypatch.setattr(worker, "time", steady)

        lagging = self._time_module(lambda: self._read(self.lag))
        for module in _readers_of_time(ui):
            monkeypatch.setattr(module, "time", lagging)
        monkeypatch.setattr(background, "time", lagging)

    def _take_over_work(self, monkeypatch):
        spend = Budget.spend

        def spend_time_too(budget, work):
            self.now += round(work)
            spend(budget, work)

        monkeypatch.setattr(Budget, "spend", spend_time_too)
        # An import earns a job more patience, and what is left to import depends on the other tests.
        without_imports = SimpleNamespace(modules={}, excepthook=lambda *fault: sys.excepthook(*fault))
        monkeypatch.setattr(background, "sys", without_imports)
        # A user's learner runs in a real process. The clock stands still until that answers.
        monkeypatch.setattr(learner_process, "patience_left", lambda: float("inf"))
        monkeypatch.setattr(learner_process, "heartbeat", lambda: None)

    def _take_over_timers(self, monkeypatch):
        def start(timer, milliseconds=None):
            if milliseconds is not None:
                timer.setInterval(milliseconds)
            stop(timer)
            self._due[timer] = self.now + timer.interval() * MILLISECOND

        def stop(timer):
            self._due.pop(timer, None)

        def single_shot(milliseconds, *owner_and_slot):
            *owner, slot = owner_and_slot
            timer = QTimer(*owner, singleShot=True)
            timer.timeout.connect(slot)
            timer.timeout.connect(timer.deleteLater)
            start(timer, milliseconds)

        monkeypatch.setattr(QTimer, "start", start)
        monkeypatch.setattr(QTimer, "stop", stop)
        monkeypatch.setattr(QTimer, "isActive", lambda timer: timer in self._due)
        monkeypatch.setattr(QTimer, "singleShot", staticmethod(single_shot))

    def _fire_due_timers(self):
        due = [(timer, moment) for timer, moment in self._due.items() if moment <= self.now]
        for timer, moment in sorted(due, key=lambda pair: pair[1]):
            if self._due.get(timer) == moment:  # an earlier one may have stopped it
                self._fire(timer)

    def _fire(self, timer):
        del self._due[timer]
        if not Shiboken.isValid(timer):
            return
        if not timer.isSingleShot():
            timer.start()
        timer.timeout.emit()

    def _take_over_animations(self, monkeypatch):
        def start(animation):
            QAbstractAnimation.start(animation)
            animation.pause()
            self._animations[animation] = self.now

        monkeypatch.setattr(QVariantAnimation, "start", start)

    def _move_animations(self):
        for animation, began in list(self._animations.items()):
            if Shiboken.isValid(animation) and animation.state() == QAbstractAnimation.State.Paused:
                animation.setCurrentTime((self.now - began) // MILLISECOND)
            else:
                del self._animations[animation]

    def _run_modal(self, dialog):
        """In Qt's own loop no timer would ever fire."""
        dialog.setModal(True)
        dialog.show()
        self.wait_until(dialog.isHidden)
        return dialog.result()


def _readers_of_time(*packages):
    """Those too that the program imports only when it needs them."""
    for package in packages:
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            module = importlib.import_module(found.name)
            if getattr(module, "time", None) is time:
                yield module
