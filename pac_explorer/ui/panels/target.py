"""The target as text, with the ways to choose another."""

from functools import lru_cache

from PySide6.QtWidgets import QWidget

from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Names
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import drop_down
from pac_explorer.ui.widgets.basics import button, lay_out, named, row, set_shown
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.ui.widgets.terms import TermLabel
from pac_explorer.views import choices
from pac_explorer.views.run import Run

_FORMS = (
    "Such as [0.2, 0.8] x [0.2, 0.8], x + 2y > 1, x >= 0.4, [0.1, 0.2] | [0.5, 0.9], z1 & !z2, or if z1 then + else -"
)


@lru_cache(maxsize=1)
def _written(concept: Concept | None, names: Names) -> str:
    return concept_text(concept, names) if concept else ""


def _with_text(scene: Scene, text: str) -> Scene:
    """Without draws there need be no target."""
    if not (text.strip() or scene.draws_on):
        return setup_edits.stop_draws(scene)
    return setup_edits.with_shape(scene, parse_concept(text, scene.names, scene.bits))


class TargetField(QWidget):
    """The target, or in a game the guess, as text that can be edited, with a menu of other targets."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._name = TermLabel(session)
        self._text = TextField(session, "Target concept c", _FORMS, _with_text)
        self._other = button("▾", "", lambda: drop_down(self._other, choices.target_actions(session.scene), session))
        named(self._other, "Choose a target", "A random target, or a shape to drag")
        lay_out(self, self._name, row(self._text, self._other, gap=3), gap=2)

    def display(self, run: Run) -> None:
        scene = run.scene
        self._name.setText("Your guess" if scene.playing else "Target concept c")
        self._text.setPlaceholderText("hidden" if scene.uses_target else "none")
        self._text.display(_written(scene.guess if scene.playing else run.target, scene.names))
        set_shown(self._other, scene.on_canvas or not scene.playing)
