"""The row of buttons at the top."""

from PySide6.QtWidgets import QFrame

from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import TOOLS
from pac_explorer.ui.widgets.basics import action_button, lay_out, set_shown
from pac_explorer.ui.widgets.flow import Flow, Spring
from pac_explorer.views.situation import Situation

# These go when they cannot be used; the others are greyed.
_PASSING = ("plane", "table", *TOOLS, "add-row", "add-variable", "ask-row")


class Toolbar(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._session = session
        self._buttons = {
            name: action_button(session.actions[name])
            for name in (*_PASSING, "undo", "redo", "pen", "export", "present")
        }
        first, second, *tools, undo, redo, pen, export, present = self._buttons.values()
        self._indent = Spring(grows=False)
        flow = Flow(first, second, self._indent, *tools, Spring(10, False), undo, redo, Spring(), pen, export, present)
        lay_out(self, flow, margins=(12, 6, 12, 8))
        session.views.append(self._display)

    def indent_tools(self, edge: int, room: int) -> None:
        """To the left edge of the picture, if the window has room for that."""
        switch = sum(
            self._buttons[name].sizeHint().width() + 4 for name in _PASSING[:2] if self._session.scene.shows("domain")
        )
        self._indent.setFixedWidth(max(6, edge - switch - 4) if room > self._session.theme.px(1_100) else 12)

    def _display(self, now: Situation) -> None:
        for name in _PASSING:
            set_shown(self._buttons[name], self._session.actions[name].isEnabled())
        set_shown(self._buttons["pen"], self._session.presenting or self._session.actions["pen"].isChecked())
