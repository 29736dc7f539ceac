"""What the menus work on."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from pac_explorer.ui.actions import Actions
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels.top_bar import TopBar
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.panels.workbench import Workbench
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
    actions: Actions
    new_window: Callable[[], object]
    # These are made after the menus, whose actions their buttons need.
    find_pictures: Callable[[], Pictures]
    find_workbench: Callable[[], Workbench]
    find_top_bar: Callable[[], TopBar]

    @property
    def pictures(self) -> Pictures:
        """The window's own pictures, or those of the stage."""
        return self.find_pictures()
