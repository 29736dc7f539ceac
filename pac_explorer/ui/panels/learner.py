"""Choosing the class and its learner."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from pac_explorer.model.core import limits
from pac_explorer.model.core.notation import whole
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, label, lay_out, row, set_shown, titled
from pac_explorer.ui.widgets.fields import ChoiceField, CountField
from pac_explorer.ui.widgets.popup_list import PopupField, PopupList
from pac_explorer.ui.widgets.terms import explained
from pac_explorer.views.run import Run


class LearnerPanel(QWidget):
    """The fields that choose the hypothesis class, its parameter k and the algorithm."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._class = PopupField(
            "Hypothesis class H", "The set of rules that the learner chooses from", self._open_chooser
        )
        self._learner = ChoiceField(session, "Algorithm", "How the learner finds its hypothesis", self._with_learner)
        self._k = CountField(session, "k", "The class's parameter")
        self._k.setRange(1, limits.VARIABLES)
        self._k.valueChanged.connect(lambda k: session.edit(lambda scene: setup_edits.with_spec(scene, k=k)))
        self._k_name = label(wrap=True)
        self._columns = label(wrap=True)
        self._fixed = label(kind="", wrap=True)
        self._k_part = column(row(self._k_name, self._k), self._columns, gap=2)
        self._class_part = column(explained(session, self._class), self._k_part, gap=7)
        self._learner_part = titled(self._learner)
        self._title = label("Learner", "section")
        self._session = session
        lay_out(self, self._title, self._fixed, self._class_part, self._learner_part, gap=7)
        session.displays.append(self._display)

    def _open_chooser(self) -> PopupList:
        from pac_explorer.ui.panels.class_chooser import open_class_chooser  # the first screen does not need it

        return open_class_chooser(self._session, self._class)

    def _with_learner(self, scene: Scene, index: int) -> Scene:
        action = list(self._session.run.learner_actions().values())[index]
        if action.edit:
            return action.edit(scene)
        QTimer.singleShot(0, self, self._session.refresh)
        QTimer.singleShot(0, self, self._session.actions[action.command].trigger)
        return scene

    def _display(self, run: Run) -> None:
        scene, spec, chosen = run.scene, run.spec, run.scene.spec.concept_class
        if not set_shown(self, not self._session.plain or scene.shows("class") or scene.shows("learner")):
            return
        set_shown(self._title, not self._session.plain)
        self._class.display(chosen.name)
        learners = run.learner_actions()
        self._learner.display([action.text for action in learners.values()], list(learners).index(run.learner_id))
        set_shown(self._class_part, scene.shows("class"))
        set_shown(self._learner_part, scene.shows("learner"))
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
                self._columns.setText(f"That gives {built} derived columns, and k = {spec.k + 1} gives {more}.")
