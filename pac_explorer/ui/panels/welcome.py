"""What a new window says that it is for, with some examples to open."""

from PySide6.QtWidgets import QWidget

from pac_explorer.scene.starters import STARTERS, Starter
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import EntryButton, action_button, label, lay_out, row, set_shown
from pac_explorer.ui.widgets.terms import TermLabel

_PURPOSE = (
    "See how a learner finds a rule from labelled examples, "
    "and how many it needs to be probably approximately correct (PAC)."
)


def _button_for(session: Session, starter: Starter) -> QWidget:
    made = EntryButton(starter.name, session.actions[f"example-{starter.id}"].trigger)
    made.setAccessibleDescription(starter.about)
    return lay_out(made, label(starter.name, "strong"), label(starter.about, wrap=True), gap=1, margins=(10, 6, 10, 6))


class Welcome(QWidget):
    """It stands beside the picture until the first edit."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._purpose = TermLabel(session, _PURPOSE, "", wrap=True)
        examples = [_button_for(session, starter) for starter in STARTERS]
        course = row(action_button(session.actions["start-course"], "link"), None)
        lay_out(self, self._purpose, label("Open an example", "section"), *examples, course, gap=6)

    def display(self, is_first_screen: bool) -> None:
        set_shown(self._purpose, is_first_screen)
