"""Parts that are folded away under a heading until they are wanted."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, lay_out, row
from pac_explorer.ui.widgets.icons import IconButton


class Fold(QWidget):
    """It starts closed."""

    def __init__(self, session: Session, title: str, *parts: QWidget) -> None:
        super().__init__()
        self._action = QAction(title, self, checkable=True)
        body = column(*parts, gap=6)
        body.hide()
        self._action.toggled.connect(body.setVisible)
        switch = IconButton(session, self._action, "chevron-right", "chevron-down", "fold", text=True)
        lay_out(self, row(switch, None), body, gap=2)

    def open(self) -> None:
        self._action.setChecked(True)
