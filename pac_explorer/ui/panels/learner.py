"""Choosing the class and its learner."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pac_explorer.model.core import limits
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.notation import whole
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import drop_down
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, row, set_shown, titled
from pac_explorer.ui.widgets.fields import ChoiceField, CountField
from pac_explorer.ui.widgets.terms import explained
from pac_explorer.views.choices import closer_looks
from pac_explorer.views.run import Run


def _chooser(scene: Scene) -> list[ConceptClass | str]:
    """The lines of the list of classes: each family under its heading, starting with the domain's usual one."""
    first = Scene.blank(scene.domain).spec.concept_class.family
    entries: list[ConceptClass | str] = []
    for family in dict.fromkeys([first, *(each.family for each in scene.classes)]):
        members = [each for each in scene.classes if each.family == family]
        if members:
            entries += [family, *members]
    return entries


def _with_class(scene: Scene, index: int) -> Scene:
    chosen = _chooser(scene)[index]
    return scene if isinstance(chosen, str) else setup_edits.with_class(scene, chosen.id)


class LearnerPanel(QWidget):
    """The fields that choose the concept class, its parameter k and the algorithm."""

    def __init__(self, session: Session, with_charts: bool = True) -> None:
        super().__init__()
        self._class = ChoiceField(session, "Concept class", "The kind of rule to look for", _with_class)
        self._learner = ChoiceField(session, "Algorithm", "How the rule is found", self._with_learner)
        self._k = CountField(session, "k", "The class's parameter")
        self._k.setRange(1, limits.VARIABLES)
        self._k.valueChanged.connect(lambda k: session.edit(lambda scene: setup_edits.with_spec(scene, k=k)))
        self._k_name = label(wrap=True)
        self._columns = label(wrap=True)
        self._fixed = label(kind="", wrap=True)
        self._k_part = column(row(self._k_name, self._k), self._columns, gap=2)
        self._class_part = column(explained(session, self._class), self._k_part)
        self._learner_part = titled(self._learner)
        self._look = button(
            "Look closer ▾",
            "Compare classes, see what else fits, and more",
            lambda: drop_down(self._look, closer_looks(session.run, with_charts), session),
        )
        self._session = session
        lay_out(self, label("LEARNER", "section"), self._fixed, self._class_part, self._learner_part, self._look)
        session.displays.append(self._display)

    def _with_learner(self, scene: Scene, index: int) -> Scene:
        action = list(self._session.run.learner_actions().values())[index]
        if action.edit:
            return action.edit(scene)
        QTimer.singleShot(0, self, self._session.refresh)
        QTimer.singleShot(0, self, self._session.actions[action.command].trigger)
        return scene

    def _display(self, run: Run) -> None:
        scene, spec, chosen = run.scene, run.spec, run.scene.spec.concept_class
        if not set_shown(self, not self._session.plain or any(map(scene.shows, ("class", "learner", "look")))):
            return
        entries = _chooser(scene)
        headings = [index for index, each in enumerate(entries) if isinstance(each, str)]
        names = [each.upper() if isinstance(each, str) else each.name for each in entries]
        self._class.display(names, entries.index(chosen), headings)
        learners = run.learner_actions()
        self._learner.display([action.text for action in learners.values()], list(learners).index(run.learner_id))
        set_shown(self._class_part, scene.shows("class"))
        set_shown(self._learner_part, scene.shows("learner"))
        set_shown(self._look, scene.shows("look"))
        if set_shown(self._fixed, not scene.shows("class")):
            self._fixed.setText(spec.title if scene.shows("learner") else f"{spec.title}: {run.learner_name}")
        if set_shown(self._k_part, chosen.parameter) and chosen.parameter:
            self._k_name.setText(f"{chosen.parameter.means} k")
            self._k.blockSignals(True)
            self._k.setMaximum(chosen.parameter.most)
            self._k.setValue(spec.k)
            self._k.blockSignals(False)
            count = (spec.output_class.parameter or chosen.parameter).derived_columns
            if set_shown(self._columns, count and run.reveals(Secret.ANSWER)) and count:
                built, more = (whole(count(scene.n, k)) for k in (spec.k, spec.k + 1))
                self._columns.setText(f"{built} derived columns; {more} at k = {spec.k + 1}")
