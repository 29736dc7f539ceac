"""The tools, as icons beside the picture."""

import math

from PySide6.QtWidgets import QFrame, QGridLayout, QSizePolicy

from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import TOOLS, tools_for
from pac_explorer.ui.widgets.basics import set_shown
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.views.run import Run

_OF_THE_TABLE = {"add-row": "between-horizontal-end", "add-variable": "between-vertical-end", "ask-row": "crosshair"}
_ON_A_PAGE = ("place", "place-minus", "target", "paint")  # the rest wait for Show all controls


class ToolStrip(QFrame):
    """The tools that can be used now, in a column; or in several, if one would be too tall."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("tools")
        self._session = session
        icons = {name: tool.icon for name, tool in TOOLS.items()} | _OF_THE_TABLE | {"pen": "pen-line"}
        self._buttons = {name: IconButton(session, session.actions[name], icons[name], kind="tool") for name in icons}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(3, 3, 3, 3)
        self._grid.setSpacing(2)
        for each in self._buttons.values():
            each.setParent(self)
        self._arranged: object = None
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def _names(self, run: Run) -> list[str]:
        session = self._session
        names = list(tools_for(run))
        if not run.scene.on_canvas:
            names = [name for name in _OF_THE_TABLE if session.actions[name].isEnabled()]
        if run.scene.draws_on and "add-row" in names:
            names.remove("add-row")
        if session.plain:
            names = [name for name in names if name in _ON_A_PAGE or name == session.tool]
            names = names if len(names) > 1 else []
        if session.presenting or session.actions["pen"].isChecked():
            names.append("pen")
        return names

    def display(self, run: Run, most_rows: int) -> None:
        names = self._names(run)
        rows = math.ceil(len(names) / math.ceil(len(names) / max(1, most_rows))) if names else 0
        if (names, rows) == self._arranged:
            return
        self._arranged = names, rows
        for name, each in self._buttons.items():
            self._grid.removeWidget(each)
            set_shown(each, name in names)
        for place, name in enumerate(names):
            self._grid.addWidget(self._buttons[name], place % rows, place // rows)
        set_shown(self, names)
