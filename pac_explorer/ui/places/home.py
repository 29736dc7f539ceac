"""What the first pages of Learn and Teach have in common."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QScrollArea, QWidget

from pac_explorer.files.kinds import LESSON_SUFFIX, MARKDOWN_SUFFIXES
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, lay_out, scrolling, set_shown

_WIDEST, _MARGIN = 1_040, 28


class HomePage(QScrollArea):
    """One column of parts in the middle of the window, which scrolls."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self._session, self._files = session, files

    def fill(self, name: str, *parts: QWidget) -> None:
        self.setAccessibleName(name)
        self._column = lay_out(QWidget(), *parts, None, gap=8, margins=(_MARGIN, 22, _MARGIN, _MARGIN))
        centred = lay_out(QWidget(), None, self._column, None, across=True, gap=0)
        centred.layout().setStretch(1, 1_000)  # type: ignore[union-attr]
        self._column.setMinimumWidth(1)
        scrolling(centred, name.lower(), self)
        self._restyle()
        self._session.restyled.connect(self._restyle)

    def _restyle(self) -> None:
        self._column.setMaximumWidth(self._session.theme.px(_WIDEST))

    def renew(self) -> None:
        """Reads again what may have changed while the page was not on show."""


def recent_lessons(files: FileCommands) -> list[Path]:
    return [
        path for path in files.recent if path.suffix.lower() in (LESSON_SUFFIX, *MARKDOWN_SUFFIXES) and path.is_file()
    ]


class RecentLessons(QWidget):
    """A link to each lesson file that was open lately."""

    def __init__(self, files: FileCommands, open_lesson: Callable[[Path], object]) -> None:
        super().__init__()
        self._files, self._open = files, open_lesson
        self._paths: list[Path] = []
        self._links = column()
        lay_out(self, self._links)

    def renew(self) -> None:
        paths = recent_lessons(self._files)
        if set_shown(self, paths) and paths != self._paths:
            self._paths = paths
            self._links.hide()
            self._links.deleteLater()
            links = [button(path.name, str(path), partial(self._open, path), "link") for path in paths]
            self._links = column(*links, gap=0)
            self.layout().addWidget(self._links)  # type: ignore[union-attr]
