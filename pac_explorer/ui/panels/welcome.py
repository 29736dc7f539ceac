"""What a new window says that it is for, with some examples to open."""

from PySide6.QtWidgets import QWidget

from pac_explorer.lessons.document import Place
from pac_explorer.scene.scene import Source
from pac_explorer.scene.starters import STARTERS, Starter
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import EntryButton, action_button, label, lay_out, row
from pac_explorer.views.text import Paragraph, headline

PURPOSE = (
    headline("Probably approximately correct (PAC) learning"),
    Paragraph("See what a learner makes of examples, and how many it needs to be nearly right."),
)


def _is_unchanged(session: Session) -> bool:
    document = session.document
    return document.place is Place.EXPLORE and not (document.path or document.scratch.modified or session.presenting)


def is_first_screen(session: Session) -> bool:
    scene = session.scene
    return _is_unchanged(session) and scene.source is Source.BY_HAND and not (scene.examples.m or scene.view.probe)


def shows_starters(session: Session) -> bool:
    """They stay while one of them is on show, so that the next is one click away."""
    is_example = session.example_opening == session.document.openings
    return is_first_screen(session) or (is_example and _is_unchanged(session))


def _button_for(session: Session, starter: Starter) -> QWidget:
    made = EntryButton(starter.name, session.actions[f"example-{starter.id}"].trigger)
    made.setAccessibleDescription(starter.about)
    return lay_out(made, label(starter.name, "strong"), label(starter.about, wrap=True), gap=1, margins=(10, 6, 10, 6))


class Welcome(QWidget):
    """The examples to open, which stand beside the picture until the first edit."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        examples = [_button_for(session, starter) for starter in STARTERS]
        course = row(action_button(session.actions["start-course"], "link"), None)
        lay_out(self, label("Open an example", "section"), *examples, course, gap=6)
