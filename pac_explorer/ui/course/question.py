"""A page's question: the prediction is entered, and then stands beside the truth and the reason."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.script import departs
from pac_explorer.lessons.status import guess_beside_truth, outcome
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.dialogs.asking import Dialog, main_button, run_dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import HOW_TO_POINT
from pac_explorer.ui.widgets.basics import action_button, button, label, lay_out, row, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run


class QuestionCard(QFrame):
    """A page's question with the place for a guess, and afterwards the truth and the reason."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._document = document = session.document
        self._question, self._why = MarkdownView(session, "question"), MarkdownView(session, "question")
        self._why.setObjectName("lesson-answer")
        self._how = label(wrap=True)
        self.entry = ReplyEntry(session)
        self._outcome = Prose(session)
        self._check = button("Check", "Compare your guess with the truth", self._confirm, "main")
        self._buttons = row(self._check, None, action_button(session.actions["reveal"], "quiet"))
        self._changed = label("You have changed the scene. This card speaks of it as it first was.", wrap=True)
        self._unmarked = label("This guess is for yourself, and is not handed in.", wrap=True)
        asked = self._question, self._unmarked, self._how, self.entry, self._buttons
        parts = *asked, self._outcome, self._why, self._changed
        lay_out(self, *parts, gap=6, margins=(12, 8, 12, 10))
        self.entry.changed.connect(lambda reply: document.predict(reply, final=False))
        self.entry.confirmed.connect(self._confirm)

    def _confirm(self) -> None:
        asking = self._document.page_scene.asking
        if asking and asking.reply.strip() and self.entry.is_readable():
            self._document.predict(asking.reply, final=True)

    def display(self, run: Run, page: Page, room: int) -> None:
        scene, lesson = self._document.page_scene, self._document.lesson
        prediction = scene.view.prediction
        reply, asking = (prediction.reply, prediction.open) if prediction else ("", False)
        self._question.write(page.worded(page.question), room, bold=True)
        if set_shown(self._how, asking and page.ask.kind in HOW_TO_POINT):
            self._how.setText(f"{HOW_TO_POINT[page.ask.kind]}.")
        self.entry.display(page.ask, page.scene, reply, asking, shows_truth=not asking)
        set_shown(self._buttons, asking)
        set_shown(self._check, page.ask.kind != "choice")
        self._check.setEnabled(bool(reply.strip()))
        silent = asking or page.ask.kind == "choice"  # the options say it themselves
        self._outcome.write([] if silent else guess_beside_truth(outcome(run, page, reply), "Your guess"))
        if set_shown(self._why, page.answer and not asking):
            self._why.write(page.worded(page.answer), room)
        set_shown(self._unmarked, lesson and lesson.tasks)
        # A page may ask for draws before its question.
        changed = departs(scene, replace(page.scene, m=scene.m) if asking and scene.draws_on else page.scene)
        set_shown(self._changed, changed and not self._document.editing)


def ask_the_room(parent: QWidget, session: Session) -> None:
    """Takes the room's guess in a dialog, for a guess that cannot be clicked on the stage."""
    document = session.document
    dialog = Dialog(parent, "The room's guess")
    entry = ReplyEntry(session)

    def show(reply: str) -> None:
        assert document.page
        document.predict(reply, final=False)
        entry.display(document.page.ask, document.page.scene, reply, open=True)

    def accept() -> None:
        if entry.is_readable():
            dialog.accept()

    entry.changed.connect(show)
    entry.confirmed.connect(accept)
    asking = document.page_scene.asking
    show(asking.reply if asking else "")
    dialog.fill(
        label("What does the room say?", ""), entry, buttons=[main_button("OK", accept)], width=session.theme.px(380)
    )
    entry.take_keys()
    run_dialog(dialog)
