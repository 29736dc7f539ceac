"""The row at the top of the window: the places, the search, Undo, Export and Present."""

from PySide6.QtWidgets import QFrame, QSizePolicy

from pac_explorer.lessons.document import Place
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import action_button, lay_out, row
from pac_explorer.ui.widgets.icons import IconButton

_ROOMY = 900  # below this width the buttons lose their words


class TopBar(QFrame):
    """It is the same in every place."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("top-bar")
        self._session, actions = session, session.actions
        places = [action_button(actions[place.name.lower()], "place") for place in Place]
        for each in places:
            each.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        self.search = IconButton(session, actions["search"], "search", kind="search", text=True)
        self._export = IconButton(session, actions["export"], "share", kind="framed", text=True)
        self._present = IconButton(session, actions["present"], "presentation", kind="framed", text=True)
        history = [IconButton(session, actions[name], f"{name}-2") for name in ("undo", "redo")]
        commands = row(None, self.search, None, *history, self._export, self._present, gap=6)
        commands.setContentsMargins(0, 4, 0, 7)
        lay_out(self, *places, commands, across=True, gap=4, margins=(14, 0, 14, 1))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def resizeEvent(self, event: object) -> None:
        px = self._session.theme.px
        roomy = self.width() >= px(_ROOMY)
        for each in (self.search, self._export, self._present):
            each.show_text(roomy)
        self.search.setMinimumWidth(min(px(300), self.width() - px(_ROOMY - 170)) if roomy else 0)
