"""Commands as Qt actions, which the menus, the buttons and the shortcuts share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from pac_explorer.model.core.errors import InputError
from pac_explorer.ui import platform
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import submenu
from pac_explorer.ui.widgets.basics import plain_tip
from pac_explorer.ui.workspace import Cancelled
from pac_explorer.views.run import Run


@dataclass(frozen=True)
class Command:
    """One thing that the user can ask for: its text, its keys, when it is available, and what it runs."""

    name: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str = ""  # several are parted by " | "
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    short: str | Callable[[], str] = ""  # on a button
    tip: str = ""
    anywhere: bool = False  # it needs no scene, so it also works on the first pages of Learn and Teach


# A command, a separator, a submenu of commands, or a submenu that is filled when it opens.
Entry = Command | None | tuple[str, "Sequence[Entry] | Callable[[QMenu], None]"]


class Listed(NamedTuple):
    """A command with its action, and the titles of the menus that lead to it."""

    command: Command
    action: QAction
    menus: tuple[str, ...]


class Actions:
    """The Qt actions of one window. It makes them from commands, puts them in menus, and keeps them up to date."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self.listed: list[Listed] = []
        # Kept here, since each of a hundred calls to Qt would delay a click.
        self._disabled: set[str] = set()
        self._checked: set[str] = set()

    def fill(self, menu: QMenu, entries: Sequence[Entry], outer: tuple[str, ...] = ()) -> None:
        """A menu always has all its entries. One that does not apply is greyed."""
        menus = (*outer, menu.title().replace("&", ""))
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Command):
                menu.addAction(self._add(entry, menus))
            else:
                title, content = entry
                if callable(content):
                    self._fill_late(submenu(menu, title), content)
                else:
                    self.fill(submenu(menu, title), content, menus)

    def _fill_late(self, menu: QMenu, fill: Callable[[QMenu], None]) -> None:
        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)

    def _add(self, command: Command, menus: tuple[str, ...]) -> QAction:
        text = command.text() if callable(command.text) else command.text
        action = QAction(text, self._window, checkable=command.checked is not None)
        action.setObjectName(f"{command.name}-action")
        shortcuts = platform.in_order(command.keys.split(" | ")) if command.keys else []
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        name = text.replace("&", "").removesuffix("…") + (f" ({shortcuts[0]})" if shortcuts else "")
        action.setToolTip(plain_tip(platform.in_own_words(f"{name}. {command.tip}" if command.tip else name)))
        if isinstance(command.short, str) and command.short:
            action.setIconText(command.short)
        action.triggered.connect(lambda: self._run(command))
        self._window.addAction(action)  # so that it works while the menu bar is hidden
        self._session.actions[command.name] = action
        self.listed.append(Listed(command, action, menus))
        return action

    def _run(self, command: Command) -> None:
        if command.checked:  # Qt has just turned the tick over, whatever the command is going to do
            self._session.actions[command.name].setChecked(command.name in self._checked)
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
            self._check(command.name, self._session.actions[command.name], bool(command.checked()))

    def display(self, run: Run) -> None:
        has_scene = not self._session.document.at_home
        for command, action, _ in self.listed:
            applies = (has_scene or command.anywhere) and (command.enabled is None or command.enabled())
            self._enable(command.name, action, bool(applies))
            if command.checked:
                self._check(command.name, action, bool(command.checked()))
            if callable(command.text):
                action.setText(command.text())
            if callable(command.short):
                action.setIconText(command.short())

    def _check(self, name: str, action: QAction, checked: bool) -> None:
        if checked != (name in self._checked):
            self._checked ^= {name}
            action.setChecked(checked)

    def _enable(self, name: str, action: QAction, enabled: bool) -> None:
        if enabled and name in self._disabled:
            self._disabled.remove(name)
            action.setEnabled(True)
        elif not enabled and name not in self._disabled:
            self._disabled.add(name)
            action.setEnabled(False)
