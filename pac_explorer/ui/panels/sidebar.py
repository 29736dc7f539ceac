"""The sidebar: Data, Learner and Goal."""

from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from pac_explorer.ui.panels.data import DataPanel
from pac_explorer.ui.panels.goal import GoalPanel
from pac_explorer.ui.panels.learner import LearnerPanel
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import lay_out, set_shown, set_state
from pac_explorer.ui.widgets.fitting_scroll import FittingScroll
from pac_explorer.views.run import Run

MARGIN = 14


class Sidebar(QWidget):
    """Data and Learner scroll if they must, so that the goal stays in sight. `above` goes before them."""

    def __init__(self, session: Session, above: QWidget) -> None:
        super().__init__()
        self._parts = above, DataPanel(session), LearnerPanel(session), GoalPanel(session)
        *scrolled, goal = self._parts
        self.area = FittingScroll(lay_out(QWidget(), *scrolled, None, gap=8, margins=(MARGIN, 8, MARGIN, 4)))
        goal.setContentsMargins(MARGIN, 3, MARGIN, 8)
        goal.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        # Without a line where they are cut off, the goal would seem to be what comes next.
        edge = QFrame()
        edge.setObjectName("edge")
        edge.setFixedHeight(1)
        self.area.verticalScrollBar().rangeChanged.connect(lambda _, most: set_state(edge, "cuts", most > 0))
        lay_out(self, self.area, edge, goal, None, gap=0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        set_shown(self, not all(part.isHidden() for part in self._parts))
