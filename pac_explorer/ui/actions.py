"""Commands as Qt actions, which the menus, the buttons and the shortcuts share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from pac_explorer.model.core.errors import InputError
from pac_explorer.ui import platform
from pac_explorer.ui.session import Session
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


@dataclass(frozen=True)
class When:
    """Menu entries that are listed only while they apply, so that the menu is no wall of grey."""

    applies: Callable[[], object]
    entries: "Sequence[Entry]"


def keys_only(*commands: Command) -> When:
    """Commands that are in no menu. A button or the sheet of shortcuts shows them."""
    return When(lambda: False, commands)


# A command, a separator, a submenu of commands, or a submenu that is filled when it opens.
Entry = Command | When | None | tuple[str, "Sequence[Entry] | Callable[[QMenu], None]"]
_Line = tuple[QAction, Sequence[When]]  # with all that it depends on


class Actions:
    """The Qt actions of one window. It makes them from commands, puts them in menus, and keeps them up to date."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session = window, session
        self._commands: list[tuple[Command, QAction]] = []
        self._disabled: set[str] = set()  # kept here, since each of a hundred calls to Qt would delay a click

    def fill(self, menu: QMenu, entries: Sequence[Entry]) -> list[QAction]:
        """Puts the entries into a menu, and returns the actions of all their commands."""
        first = len(self._commands)
        lines = list(self._lines(menu, entries, ()))

        def refill() -> None:
            # A hidden action would be disabled too, with its keys and its buttons.
            for action in menu.actions():
                menu.removeAction(action)
            menu.addActions([action for action, needs in lines if all(each.applies() for each in needs)])

        menu.addActions([action for action, needs in lines if not needs])
        menu.aboutToShow.connect(refill)
        return [action for _, action in self._commands[first:]]

    def _lines(self, menu: QMenu, entries: Sequence[Entry], needs: Sequence[When]) -> Iterator[_Line]:
        for entry in entries:
            if entry is None:
                separator = QAction(menu)
                separator.setSeparator(True)
                yield separator, needs
            elif isinstance(entry, Command):
                yield self.add(entry), needs
            elif isinstance(entry, When):
                yield from self._lines(menu, entry.entries, (*needs, entry))
            else:
                title, content = entry
                inner = QMenu(title, menu)
                if callable(content):
                    self._fill_late(inner, content)
                else:
                    self.fill(inner, content)
                yield inner.menuAction(), needs

    def _fill_late(self, menu: QMenu, fill: Callable[[QMenu], None]) -> None:
        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)

    def add(self, command: Command) -> QAction:
        text = command.text() if callable(command.text) else command.text
        action = QAction(text, self._window, checkable=command.checked is not None)
        action.setObjectName(f"{command.name}-action")
        shortcuts = platform.in_order(command.keys.split(" | ")) if command.keys else []
        action.setShortcuts([QKeySequence(keys) for keys in shortcuts])
        tip = command.tip or text.replace("&", "")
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

    def display(self, run: Run) -> None:
        for command, action in self._commands:
            if command.enabled:
                self._enable(command.name, action, bool(command.enabled()))
            if command.checked:
                action.setChecked(bool(command.checked()))
            if callable(command.text):
                action.setText(command.text())
            if callable(command.short):
                action.setIconText(command.short())

    def _enable(self, name: str, action: QAction, enabled: bool) -> None:
        if enabled and name in self._disabled:
            self._disabled.remove(name)
            action.setEnabled(True)
        elif not enabled and name not in self._disabled:
            self._disabled.add(name)
            action.setEnabled(False)
