"""Each window keeps a recent copy of its work. A lock tells a living window's copy from a dead one's."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, Qt, QTimer
from PySide6.QtGui import QGuiApplication

from pac_explorer.files.recovery import write_copy
from pac_explorer.model.errors import InputError
from pac_explorer.scene.situation import Situation
from pac_explorer.ui.session import Session, home

_DELAY_MS = 1_500


def _lock(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old
    return lock


def orphans() -> Iterator[Path]:
    """Copies whose windows were killed, newest first. Each is locked while it is being dealt with."""
    found = []
    for copy in (home() / "recovery").glob("*.json"):
        with suppress(OSError):
            found.append((copy.stat().st_mtime, copy))
    for _, copy in sorted(found, reverse=True):
        if (lock := _lock(copy)).tryLock(0):
            try:
                if copy.exists():
                    yield copy
            finally:
                lock.unlock()


class Keeper:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.path = home() / "recovery" / f"{os.urandom(8).hex()}.json"
        self._lock = _lock(self.path)
        self._written, self._warned = self._state(), False
        self._timer = QTimer(session, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._when_calm)
        session.views.append(self._watch)

    def _state(self) -> object:
        document = self._session.document
        return document.lesson, document.index, [(each.desk, each.modified) for each in (document.own, *document.pages)]

    def _watch(self, now: Situation) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _when_calm(self) -> None:
        dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if dragging and self._session.scene.examples.m > 20_000:
            self._timer.start()
        elif self._state() != self._written:
            self.write()

    def write(self) -> bool:
        start, self._written = time.monotonic(), self._state()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            write_copy(self.path, self._session.document)
        except (OSError, InputError) as error:
            if not self._warned:
                self._session.complain(f"No recovery copy can be kept, so save often. {error}")
            self._warned = True
            return False
        # A huge scene is copied less often, so that copying takes a small share of the time.
        self._timer.setInterval(max(_DELAY_MS, round(15_000 * (time.monotonic() - start))))
        return True

    def close(self) -> None:
        self._timer.stop()
        with suppress(OSError):
            self.path.unlink()
        self._lock.unlock()
