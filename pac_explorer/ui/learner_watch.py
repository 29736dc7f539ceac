"""The file of the user's own learner, which is read again whenever it is saved."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from pac_explorer.files.atomic import stamp_of
from pac_explorer.files.learner_file import read_learner
from pac_explorer.jobs.learner_process import LearnerFile, close_host
from pac_explorer.jobs.work import Work
from pac_explorer.model.core.errors import InputError


class LearnerWatch(QObject):
    """Watches the file of the user's own learner, and reads it again whenever it is saved."""

    def __init__(self, parent: QObject, work: Work, changed: Callable[[], None]) -> None:
        super().__init__(parent)
        self._work, self._changed = work, changed
        self.file: LearnerFile | None = None
        # QFileSystemWatcher loses a file that an editor saves by swapping it.
        self._timer = QTimer(self, interval=250)
        self._timer.timeout.connect(self._look)

    def use(self, file: LearnerFile) -> None:
        self.file = self._work.own_code = file
        self._timer.start()

    def forget(self) -> None:
        if self.file:
            self.file = self._work.own_code = None
            self._timer.stop()
            close_host()

    def _look(self) -> None:
        """A file that is gone, as it is in the middle of some saves, stays as it was last read."""
        if self.file is None or self.file.pickled:
            return
        path = Path(self.file.path)
        if stamp_of(path) not in (None, self.file.stamp):
            with suppress(InputError):
                self.use(read_learner(path))
                self._changed()
