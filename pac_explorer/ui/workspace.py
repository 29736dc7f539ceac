"""What all the windows on one document share: its scenes, their undo lists, and the jobs that follow from them."""

import itertools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from pac_explorer.jobs.background import Jobs
from pac_explorer.lessons.document import Document
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.scene.scene import Mode, RunKind, Scene
from pac_explorer.ui.learner_watch import LearnerWatch
from pac_explorer.views.actions import Edit
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for


class Cancelled(BaseException):
    """Raised when the user stops waiting for long work. It ends the whole command, without a message."""


_KEPT_AS = {"by_hand": "your examples by hand", "edited": "your edited sample", "rounds": "the rounds of Online"}


def _examples_lost(before: Scene, after: Scene) -> list[str]:
    """Those that an edit has dropped or replaced out of the user's sight."""
    lost = []
    for name, sample in before.kept_examples.items():
        now = after.kept_examples.get(name)
        was_in_sight = before.holder == name and (not before.draws_on or before.distribution == OwnExamples())
        stays_in_sight = was_in_sight and after.holder == name
        is_the_same = now is not None and now.y is sample.y  # a change of the variables keeps the labels
        if not (stays_in_sight or is_the_same):
            lost.append(_KEPT_AS[name])
    return lost


def draw(display: Callable[[Run], None], run: Run) -> None:
    try:
        display(run)
    except Exception as fault:  # one broken panel must not take Undo and Save with it
        sys.excepthook(type(fault), fault, fault.__traceback__)


class Workspace(QObject):
    """An open document with its background jobs. It takes edits, and redraws every window that shows it."""

    said = Signal(str, bool)  # a message, and whether it is a complaint
    closing = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document()
        self.document.listeners.append(self.refresh)
        self.jobs = Jobs(self, self.refresh)
        self.learner = LearnerWatch(self, self.jobs, self.refresh)
        self._opened = self.document.opened
        self.run = run_for(self.scene, self.jobs)
        self.windows: list[list[Callable[[Run], None]]] = []  # the displays of each
        self.waiting = False  # for long work, during which the scene must stay as it is
        self.preview = "slides"  # or "reading" or "scene": how the editor shows the page
        self._gesture: object = None
        self._refreshing = self._stale = False
        self._listener: Callable[[str], None] | None = None

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def edit(self, change: Edit, gesture: object = None, notice: str = "") -> bool:
        """Bad input gets its message and changes nothing."""
        if self.waiting:
            return False
        try:
            scene = change(self.scene)
            self.document.require_allowed(scene)
        except InputError as error:
            self.complain(str(error))
            self.refresh()
            return False
        if gesture is None or gesture is not self._gesture:
            consequence, alarming = self._consequence(scene)
            self.said.emit(f"{consequence} {notice}".strip(), alarming)
        self._gesture = gesture
        self.document.history.edit(scene, gesture)
        return True

    def _consequence(self, scene: Scene) -> tuple[str, bool]:
        """What an edit does that the user may not have meant, and whether it replaces work."""
        before = self.document.history.scenes.in_domain(scene.domain)
        if before is not self.scene and before.kept_examples:
            return "That replaced the scene that was here. Undo brings it back.", True
        lost = _examples_lost(before, scene)
        if lost:
            return f"That replaced {listed(lost)}. Undo brings everything back.", True
        if (
            before.examples.m
            and scene.run_kind is RunKind.ADVERSARY
            and before.run_kind is RunKind.ONLINE
            and not before.draws_on
        ):
            return "The game starts without the rounds so far. Undo brings everything back.", True
        is_painting = isinstance(before.distribution, Painted) and before.distribution != Painted.wash()
        if is_painting and not isinstance(scene.distribution, Painted):
            return "That replaced your painting. Undo brings it back.", True
        if scene.source is self.scene.source and scene.mode is Mode.EDITED_DRAWS and self.scene.draws_on:
            return "This is an edited sample now, so no guarantee covers it.", False
        return "", False

    def stop_waiting(self) -> None:
        self.waiting = False

    def complain(self, message: str) -> None:
        if self._listener:
            self._listener(message)
        else:
            self.said.emit(message, True)

    @contextmanager
    def complaints_to(self, listener: Callable[[str], None]) -> Iterator[None]:
        """Sends complaints to a widget that shows them beside their cause."""
        before, self._listener = self._listener, listener
        try:
            yield
        finally:
            self._listener = before

    def tell(self, message: str) -> None:
        self.said.emit(message, False)

    def refresh(self) -> None:
        self._stale = True
        # Hiding a field ends its editing, which can be an edit in the middle of a refresh.
        while self._stale and not self._refreshing:
            self._stale, self._refreshing = False, True
            try:
                self._draw_all()
            finally:
                self._refreshing = False

    def close(self) -> None:
        self.closing.emit()
        self.learner.forget()
        self.jobs.close()

    def _draw_all(self) -> None:
        if self._opened is not self.document.opened:  # opening something never runs code
            self._opened = self.document.opened
            self.learner.forget()
            if self.preview == "scene":  # which would hide the text of the next lesson to be edited
                self.preview = "slides"
        self.run = run_for(self.scene, self.jobs, symbols=self.document.symbols)
        with self.jobs.round():
            for display in itertools.chain(*self.windows):
                draw(display, self.run)
