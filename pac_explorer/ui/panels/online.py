"""Who gives the labels to an online learner, and the way back."""

from PySide6.QtWidgets import QWidget

from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.panels.target import TargetField
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, set_shown
from pac_explorer.ui.widgets.fields import tick_box
from pac_explorer.views.run import Run


class OnlinePanel(QWidget):
    """The settings of online learning: the target that gives the labels, and the way back to all at once."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._target = TargetField(session)
        self._hide = tick_box(
            session, "Hide the target", "It still gives the labels", lambda s, on: s.showing(hide_target=on)
        )
        self._back = button("Back to all at once", "Show the learner every example", session.actions["online"].trigger)
        about = label("The learner predicts. Then you, or a target, give the label.", wrap=True)
        lay_out(self, label("ONE AT A TIME", "section"), about, self._target, self._hide, self._back)
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        scene = run.scene
        labelling = scene.shows("target") and run.takes_new_examples and not scene.draws_on
        if not set_shown(self, run.offers_examples and (labelling or scene.shows("look"))):
            return
        if set_shown(self._target, labelling):
            self._target.display(run)
        set_shown(self._hide, labelling and scene.uses_target and scene.shows("hide"))
        self._hide.setChecked(not run.reveals(Secret.TARGET))
        set_shown(self._back, scene.shows("look"))
