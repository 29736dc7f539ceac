"""A page's question: the prediction is entered, and then stands beside the truth and the reason."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.lessons.answering import feedback_on, judged
from pac_explorer.lessons.asks import WORKING
from pac_explorer.lessons.lesson import Page, Question
from pac_explorer.lessons.reading import worded
from pac_explorer.lessons.script import departs
from pac_explorer.lessons.status import guess_beside_truth
from pac_explorer.markup.blocks import Boxed, Emphasised, opening_with
from pac_explorer.scene.prediction import Prediction
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.dialogs.asking import Dialog, main_button, run_dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import HOW_TO_POINT
from pac_explorer.ui.widgets.basics import action_button, button, label, lay_out, row, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

_MOST_MISSES = 20  # that are remembered


class QuestionCard(QFrame):
    """A page's question. A wrong reply gets its feedback and another try, with hints and the solution on request."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._document = session, session.document
        self._question, self._why = MarkdownView(session, "question"), MarkdownView(session, "question")
        self._feedback, self._hints = MarkdownView(session, "question"), MarkdownView(session, "question")
        self._why.setObjectName("lesson-answer")
        self._how = label(wrap=True)
        self.entry = ReplyEntry(session)
        self._outcome = Prose(session)
        self._check = button("Check", "See whether your answer is right.", self._confirm, "main")
        self._hint = button("Hint", "Hints come one at a time.", self._next_hint)
        self._buttons = row(self._check, self._hint, None, action_button(session.actions["reveal"], "quiet"))
        self._changed = label(
            "You have changed the scene. The question is about the original one, which Reset restores.", wrap=True
        )
        self._unmarked = label("This question is for yourself, and is not handed in.", wrap=True)
        asked = self._question, self._unmarked, self._how, self.entry
        parts = *asked, self._outcome, self._feedback, self._hints, self._buttons, self._why, self._changed
        lay_out(self, *parts, gap=6, margins=(12, 8, 12, 10))
        self._to_judge: tuple[object, str] | None = None  # a page's reply, while the truth is being worked out
        self.entry.changed.connect(lambda reply: self._document.predict(reply, final=False))
        self.entry.confirmed.connect(self._confirm)

    def _confirm(self) -> None:
        asking = self._document.page_scene.asking
        if asking and asking.reply.strip() and self.entry.is_readable():
            self._to_judge = self._document.history, asking.reply
            self._session.refresh()

    def _next_hint(self) -> None:
        asking = self._document.page_scene.asking
        if asking:
            self._document.predict(asking.reply, final=False, hints=asking.hints + 1)

    def _judge(self, run: Run, page: Page, question: Question, asking: Prediction) -> None:
        """Where nothing has been written about a wrong reply, the next hint comes by itself."""
        found = judged(page, asking.reply, run.work)
        if found.remark == WORKING:
            return
        self._to_judge = None
        if found.right is not False:
            self._document.predict(asking.reply, final=True)
            return
        misses = (*(miss for miss in asking.misses[-_MOST_MISSES:] if miss != asking.reply), asking.reply)
        needs_a_hint = not feedback_on(question, asking.reply, page.scene, run.work)
        hints = min(asking.hints + needs_a_hint, len(question.hints))
        self._document.predict(asking.reply, final=False, misses=misses, hints=hints)

    def display(self, run: Run, page: Page, question: Question, room: int) -> None:
        scene, lesson = self._document.page_scene, self._document.lesson
        prediction = scene.view.prediction or Prediction(page.ask.kind, open=False)
        reply, asking = prediction.reply, prediction.open
        if asking and self._to_judge == (self._document.history, reply):
            self._judge(run, page, question, prediction)
        words = partial(worded, page, work=run.work, symbols=run.symbols)
        self._question.write(words(question.prompt), room, bold=True)
        if set_shown(self._how, asking and page.ask.kind in HOW_TO_POINT):
            self._how.setText(f"{HOW_TO_POINT[page.ask.kind]}.")
        self.entry.display(page.ask, page, reply, asking, shows_truth=not asking, misses=prediction.misses)
        is_missed = asking and reply in prediction.misses
        self._outcome.write(_verdict(page, prediction, is_missed, run))
        feedback = feedback_on(question, reply, page.scene, run.work) if is_missed else ()
        if set_shown(self._feedback, feedback):
            self._feedback.write(words(feedback), room)
        hints = question.hints if self._document.editing else question.hints[: prediction.hints * asking]
        if set_shown(self._hints, hints):
            titled = (opening_with((Emphasised("strong", ("Hint.",)), " "), words(hint)) for hint in hints)
            self._hints.write(tuple(Boxed("hint", blocks) for blocks in titled), room)
        set_shown(self._buttons, asking)
        set_shown(self._check, page.ask.kind != "choice")
        set_shown(self._hint, prediction.hints < len(question.hints))
        self._check.setEnabled(bool(reply.strip()))
        if set_shown(self._why, question.solution and not asking):
            self._why.write(words(question.solution), room)
        set_shown(self._unmarked, lesson and lesson.tasks)
        # A page may ask for examples before its question.
        changed = departs(scene, replace(page.scene, m=scene.m) if asking and scene.draws_on else page.scene)
        set_shown(self._changed, changed and not self._document.editing)


def _verdict(page: Page, prediction: Prediction, is_missed: bool, run: Run) -> list[Paragraph]:
    """While there is another try, it does not say what is right."""
    if is_missed:
        remark = judged(page, prediction.reply, run.work).remark
        return [Paragraph("✗ That is not right. Try again.", "bad"), *([note(remark)] if remark else [])]
    if prediction.open or page.ask.kind == "choice":  # the options say it themselves
        return []
    return guess_beside_truth(
        judged(page, prediction.reply, run.work), "Your guess" if page.ask.is_simulated else "Your answer"
    )


def ask_the_room(parent: QWidget, session: Session) -> None:
    """Takes the room's guess in a dialog, for a guess that cannot be clicked on the stage."""
    document = session.document
    dialog = Dialog(parent, "The room's guess")
    entry = ReplyEntry(session)

    def show(reply: str) -> None:
        assert document.page
        document.predict(reply, final=False)
        entry.display(document.page.ask, document.page, reply, open=True)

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
