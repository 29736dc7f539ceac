"""Commands as Qt actions, which the menus, the buttons and the shortcuts share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from pac_explorer.model.core.errors import InputError
from pac_explorer.ui import platform
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.offers import submenu
from pac_explorer.ui.workspace import Cancelled
from pac_explorer.views.situation import Situation


@dataclass(frozen=True)
class Command:
    name: str
    text: str
    run: Callable[[], object]
    keys: str = ""  # several are parted by " | "
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    short: str | Callable[[], str] = ""  # on a button
    tip: str = ""


# A command, a separator, a submenu of commands, or a submenu that is filled when it opens.
Entry = Command | None | tuple[str, "Sequence[Entry] | Callable[[QMenu], None]"]


class Actions:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._commands: list[tuple[Command, QAction]] = []

    def fill(self, menu: QMenu, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Command):
                menu.addAction(self.add(entry))
            elif callable(content := entry[1]):
                self._fill_late(submenu(menu, entry[0]), content)
            else:
                self.fill(submenu(menu, entry[0]), content)

    def _fill_late(self, menu: QMenu, fill: Callable[[QMenu], None]) -> None:
        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)

    def add(self, command: Command) -> QAction:
        action = QAction(command.text, self._window, checkable=command.checked is not None)
        action.setObjectName(f"{command.name}-action")
        shortcuts = platform.in_order(command.keys.split(" | ")) if command.keys else []
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        tip = command.tip or command.text.replace("&", "")
        action.setToolTip(platform.in_own_words(f"{tip}  ({shortcuts[0]})" if shortcuts else tip))
        if isinstance(command.short, str) and command.short:
            action.setIconText(command.short)
        action.triggered.connect(lambda: self._run(command))
        self._window.addAction(action)  # so that it works while the menu bar is hidden
        self._session.actions[command.name] = action
        self._commands.append((command, action))
        return action

    def _run(self, command: Command) -> None:
        if self._session.workspace.waiting and command.name not in ("quit", "close"):
            return
        self._session.tell("")
        self._session.commanded.emit()
        try:
            command.run()
        except InputError as error:
            self._session.complain(str(error))
        except Cancelled:
            pass
        if command.checked:
            self._session.actions[command.name].setChecked(bool(command.checked()))

    def display(self, now: Situation) -> None:
        for command, action in self._commands:
            if command.enabled:
                action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))
            if callable(command.short):
                action.setIconText(command.short())
