"""What the menus work on."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels.sides import Sides
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.presenting.presenter import Presenter
from pac_explorer.ui.session import Session


@dataclass(frozen=True)
class Parts:
    """The parts of one window that its menus work on."""

    window: QMainWindow
    session: Session
    files: FileCommands
    player: Player
    presenter: Presenter
    new_window: Callable[[], object]
    find_pictures: Callable[[], Pictures]
    find_sides: Callable[[], Sides]
    menus: dict[str, list[QAction]] = field(default_factory=dict)  # the commands under each title, listed there or not

    @property
    def pictures(self) -> Pictures:
        """The window's own pictures, or those of the stage."""
        return self.find_pictures()
