"""Keeping a student's practice as they go."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from pac_explorer.files.practice_file import load_record, save_record
from pac_explorer.files.progress import DamagedError
from pac_explorer.lessons.practice.practising import Practising
from pac_explorer.lessons.practice.record import Record
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.home import locked, practice_file
from pac_explorer.ui.workspace import Workspace

_DELAY_MS = 1_000


class PracticeKeeper(QObject):
    """Each change is made to the record as the file has it then, so that two windows lose nothing of each other's."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self.record = Record()
        self._unsaved: list[Callable[[Record], Record]] = []
        self._warned = False
        self._save()
        self.practising = Practising(workspace.document, self)
        self._looked_at = workspace.document.changes
        self._timer = QTimer(self, interval=_DELAY_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()
        workspace.closing.connect(self._close)

    @staticmethod
    def of(workspace: Workspace) -> "PracticeKeeper":
        return workspace.findChild(PracticeKeeper) or PracticeKeeper(workspace)

    def update(self, change: Callable[[Record], Record]) -> None:
        changed = change(self.record)
        if changed != self.record:
            self.record = changed
            self._unsaved.append(change)
        if self._unsaved:
            self._save()

    def _save(self) -> None:
        path = practice_file()
        try:
            with locked(path):
                record = self._stored()
                for change in self._unsaved:
                    record = change(record)
                if self._unsaved:
                    save_record(path, record)
        except InputError as error:
            if not self._warned:
                self._workspace.complain(f"Your practice cannot be kept just now. {error}")
            self._warned = True
        else:
            self.record, self._unsaved, self._warned = record, [], False

    def _stored(self) -> Record:
        try:
            return load_record(practice_file())
        except DamagedError as error:
            self._workspace.complain(str(error))
            return self.record

    def _look(self) -> None:
        if self._looked_at != self._workspace.document.changes:
            self._looked_at = self._workspace.document.changes
            self.practising.keep()

    def _close(self) -> None:
        self._timer.stop()
        self._look()
