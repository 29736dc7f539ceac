"""The page of a lesson: its text, its question, and whether its goal is met."""

from PySide6.QtWidgets import QFrame

from pac_explorer.lessons.goals import goal_status
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import action_button, label, lay_out, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.flow import Flow, Spring
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import RULE, headline


class LessonPanel(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self.room = session, 200
        self._number, self._title, self._goal = label(), Prose(session), Prose(session)
        self._text, self._question = MarkdownView(session), MarkdownView(session)
        self._text.setObjectName("lesson-text")
        self._reveal = action_button(session.actions["reveal"], "main")
        previous, following, reset, close = (
            action_button(session.actions[name])
            for name in ("previous-page", "next-page", "reset-page", "close-lesson")
        )
        pages = Flow(previous, self._number, following, Spring(0), reset, close, gap=3)
        lay_out(self, pages, self._title, self._text, self._question, self._reveal, self._goal, margins=(8,))
        session.views.append(self._display)

    def _display(self, now: Situation) -> None:
        document = self._session.document
        if not set_shown(self, (page := document.page) and not self._session.presenting) or page is None:
            return
        self._number.setText(f"{document.index + 1}/{len(document.pages)}")
        self._title.write([headline(page.title)])
        if set_shown(self._text, page.text):
            self._text.write(page.text, self.room)
        veiled = document.history.scenes.in_domain(page.scene.planar).view.veiled
        answer = f"\n\n**Answer.** {page.answer}" if bool(page.answer) and not veiled else ""
        if set_shown(self._question, page.question):
            self._question.write(f"**Predict.** {page.question}{answer}", self.room)
        set_shown(self._reveal, now.view.veiled)
        self._goal.write([RULE, *goal_status(now, page)] if page.goal and not now.view.veiled else [])
