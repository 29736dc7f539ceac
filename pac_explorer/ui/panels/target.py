"""The target as text, with the ways to choose another."""

from functools import lru_cache

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Names
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene, Source
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import drop_down
from pac_explorer.ui.widgets.basics import lay_out, row, set_shown
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.ui.widgets.icons import IconButton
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
    """An online learner needs no target, since the user can give the labels."""
    if not (text.strip() or scene.draws_on) and scene.source is Source.ONLINE:
        return setup_edits.stop_draws(scene)
    return setup_edits.with_shape(scene, parse_concept(text, scene.names, scene.bits))


class TargetField(QWidget):
    """The target, or in a game the guess, as text that can be edited, with a menu of other targets and an eye."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._name = TermLabel(session)
        self._text = TextField(session, "Target concept c", _FORMS, _with_text)
        choose = QAction("Choose a target", self, toolTip="Choose a random target, or a shape to drag.")
        choose.triggered.connect(lambda: drop_down(self._text, choices.target_actions(session.scene), session))
        self._other = IconButton(session, choose, "chevron-down", kind="small")
        self._hide = IconButton(session, session.actions["hide"], "eye", "eye-off", "small")
        self._spare = QWidget()
        lay_out(self, self._name, row(self._text, self._other, self._hide, self._spare, gap=0), gap=2)

    def display(self, run: Run, has_field: bool, may_hide: bool) -> None:
        scene = run.scene
        self._name.setText("Your guess" if scene.playing else f"Target concept {run.symbols.plain('target')}")
        self._text.setPlaceholderText("hidden" if scene.uses_target else "none: you give the labels")
        if has_field:
            self._text.display(_written(scene.guess if scene.playing else run.target, scene.names))
        for each in (self._name, self._text):
            set_shown(each, has_field)
        set_shown(self._other, has_field and (scene.on_canvas or not scene.playing))
        set_shown(self._spare, not has_field)
        if set_shown(self._hide, may_hide):
            self._hide.show_text(not has_field)
