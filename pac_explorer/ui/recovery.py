"""Each open document keeps a recent copy of itself. A lock tells a living window's copy from a dead one's."""

import os
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pac_explorer.files.atomic import remove_drafts
from pac_explorer.files.recovery import writing_copy
from pac_explorer.model.core.budget import heartbeat, watched
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.home import home
from pac_explorer.ui.workspace import Workspace

_DELAY_MS = 1_500


def _lock(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old
    return lock


def orphans() -> Iterator[Path]:
    """Copies whose windows were killed, newest first. Each is locked while it is being dealt with."""
    found = []
    for file in (*(home() / "recovery").glob("*.json"), *(home() / "recovery").glob("*.lock")):
        with suppress(OSError):
            found.append((file.stat().st_mtime, file.with_suffix(".json")))
    for copy in dict.fromkeys(copy for _, copy in sorted(found, reverse=True)):
        lock = _lock(copy)
        if lock.tryLock(0):
            try:
                remove_drafts(copy)
                if copy.is_file():
                    yield copy
            finally:
                lock.unlock()


class RecoveryWriter(QObject):
    """Keeps a recent copy of an open document on disk, written in small steps, for use after a crash."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.path = home() / "recovery" / f"{os.urandom(8).hex()}.json"
        self._lock = _lock(self.path)
        self._written = self._state()
        self._looked_at = -1
        self._warned = False
        self._writing: tuple[object, Generator[None, None, None], float] | None = None  # what, how, and since when
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._stepper = QTimer(self, interval=0)
        self._timer.timeout.connect(self._look)
        self._stepper.timeout.connect(self._step)
        self._timer.start()

    def _state(self) -> object:
        document = self._workspace.document
        histories = [(each.scenes, each.modified) for each in (document.scratch, *document.pages)]
        return document.place, document.lesson, document.lesson_modified, document.editing, document.index, histories

    def _look(self) -> None:
        dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        calm = not self._workspace.waiting and not (dragging and self._workspace.scene.examples.m > 20_000)
        changes = self._workspace.document.changes
        if calm and not self._writing and (changes != self._looked_at or self._warned):
            self._looked_at = changes
            if self._state() != self._written:
                self._begin()

    def write(self) -> bool:
        """Writes the whole copy at once, and returns whether that worked."""
        self._stop()
        self._begin()
        while self._writing:
            self._step()
            heartbeat()
        return self._written == self._state()

    def _begin(self) -> None:
        self._writing = self._state(), self._steps(), time.perf_counter()
        self._stepper.start()

    def _steps(self) -> Generator[None, None, None]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        yield from writing_copy(self.path, self._workspace.document)

    def _step(self) -> None:
        if self._writing is None:
            return
        state, steps, start = self._writing
        try:
            with watched(lambda progress: None):  # a step may come in the middle of other work
                next(steps)
            return
        except StopIteration:
            self._written, self._warned = state, False
        except (OSError, InputError) as error:
            if not self._warned:
                self._workspace.complain(f"No recovery copy can be kept just now, so save often. {error}")
            self._warned = True
        self._stop()
        # A huge scene is copied less often, so that copying takes a small share of the time.
        self._timer.setInterval(max(_DELAY_MS, round(15_000 * (time.perf_counter() - start))))

    def _stop(self) -> None:
        self._stepper.stop()
        if self._writing:
            self._writing[1].close()
        self._writing = None

    def close(self) -> None:
        self._timer.stop()
        self._stop()
        with suppress(OSError):
            self.path.unlink()
        self._lock.unlock()
