"""The row of buttons at the top."""

from PySide6.QtWidgets import QFrame

from pac_explorer.scene.scene import DOMAINS
from pac_explorer.ui.course.heading import LessonHeading
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import TOOLS
from pac_explorer.ui.widgets.basics import action_button, lay_out, set_shown
from pac_explorer.ui.widgets.flow import Flow, Spring
from pac_explorer.views.run import Run

# These go when they cannot be used; the others are greyed.
_PASSING = (*DOMAINS, *TOOLS, "add-row", "add-variable", "ask-row")
_ON_A_PAGE = (*DOMAINS, "place", "target", "paint")  # the rest wait for Show all controls


class Toolbar(QFrame):
    """The row of buttons at the top: the domain, the tools, Undo, Export and Present, and a lesson's heading."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._session = session
        self._buttons = {
            name: action_button(session.actions[name])
            for name in (*_PASSING, "undo", "redo", "pen", "export", "present")
        }
        first, second, third, *tools, undo, redo, pen, export, present = self._buttons.values()
        self._indent = Spring(grows=False)
        self._course = action_button(session.actions["gallery"])
        self._heading = LessonHeading(session)
        flow = Flow(
            self._course,
            self._heading,
            first,
            second,
            third,
            self._indent,
            *tools,
            Spring(10, False),
            undo,
            redo,
            Spring(),
            pen,
            export,
            present,
        )
        lay_out(self, flow, margins=(12, 6, 12, 8))
        session.displays.append(self._display)

    def indent_tools(self, edge: int, room: int) -> None:
        """Moves the tools to the left edge of the picture, if the window has room for that."""
        switch = 0
        if self._session.scene.shows("domain"):
            switch = sum(self._buttons[name].sizeHint().width() + 4 for name in DOMAINS)
        roomy = room > self._session.theme.px(1_100) and not self._session.document.lesson
        self._indent.setFixedWidth(max(6, edge - switch - 4) if roomy else 12)

    def _display(self, run: Run) -> None:
        session, actions = self._session, self._session.actions
        set_shown(self._course, session.document.lesson and not session.presenting)
        if set_shown(self._heading, session.document.lesson and not session.presenting):
            self._heading.display()
        usable = [name for name in _PASSING if actions[name].isEnabled() and (name in _ON_A_PAGE or not session.plain)]
        for name in _PASSING:
            set_shown(self._buttons[name], name in usable and (len(usable) > 1 or not session.plain))
        for name in ("undo", "redo"):
            set_shown(self._buttons[name], actions[name].isEnabled() or not session.plain)
        set_shown(self._buttons["pen"], self._session.presenting or self._session.actions["pen"].isChecked())
