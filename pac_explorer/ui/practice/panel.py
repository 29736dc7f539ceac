"""All that Practice has to the left of the picture."""

from PySide6.QtWidgets import QWidget

from pac_explorer.ui.practice.keeper import PracticeKeeper
from pac_explorer.ui.practice.problem import ProblemColumn
from pac_explorer.ui.practice.review import ReviewColumn
from pac_explorer.ui.practice.topics import TopicList
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import lay_out, set_shown
from pac_explorer.views.run import Run


class PracticePanel(QWidget):
    """The topics, and beside them a problem or a list."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._practising = PracticeKeeper.of(session.workspace).practising
        self._topics = TopicList(session, self._practising)
        self._problem, self._review = ProblemColumn(session, self._practising), ReviewColumn(self._practising)
        lay_out(self, self._topics, self._problem, self._review, None, across=True, gap=0)

    @property
    def has_picture(self) -> bool:
        page = self._session.document.page
        return bool(page and page.has_scene and self._practising.shows_a_problem)

    def arrange(self, window_width: int) -> int:
        """Returns its width."""
        px = self._session.theme.px
        topics = int(min(px(264), 0.24 * window_width)) if set_shown(self._topics, self._session.side_wanted) else 0
        room = window_width - topics - 1
        text = int(min(max(px(360), 0.43 * room), px(560), 0.55 * room) if self.has_picture else min(px(760), room))
        self._topics.setFixedWidth(topics)
        for part in (self._problem, self._review):
            part.setFixedWidth(text)
        return topics + text

    def display(self, run: Run) -> None:
        page, practising = self._session.document.page, self._practising
        assert page
        practising.follow_answer()
        self._topics.display()
        if set_shown(self._review, not practising.shows_a_problem):
            self._review.display()
        if set_shown(self._problem, practising.shows_a_problem):
            self._problem.display(run, page, self._problem.maximumWidth())

    def take_keys(self) -> None:
        self._problem.take_keys()
