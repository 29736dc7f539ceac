"""A task of homework: how its scene stands, and a place for each answer."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.reading import worded
from pac_explorer.lessons.status import GOAL_MET, check_line, freedom_note, number_note, points_text, scene_status
from pac_explorer.lessons.tasks import Task, reply_checks
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import HOW_TO_POINT
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, row, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

_CORRECTED = (
    "Your teacher has changed this task since you last saw it. Your work is kept, so check that it still holds."
)


class _Part(QWidget):
    """One ask of a task: its prompt, the place for the reply, and the line that checks it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.prompt = MarkdownView(session, "question")
        self.how = label(wrap=True)
        self.entry = ReplyEntry(session, True)
        self.status = Prose(session)
        lay_out(self, self.prompt, self.how, self.entry, self.status)


class TaskCard(QFrame):
    """A task of homework: its points, which of its conditions are met, and a place for each answer."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._document = session, session.document
        self._worth = label(kind="strong")
        self._status = Prose(session)
        self._holder = column(gap=8)
        self._worth.setIndent(3)
        self._parts: list[_Part] = []
        noted = button("I have checked", "Take this notice away", self._document.note_correction)
        self._correction = column(label(_CORRECTED, "strong", wrap=True), row(noted, None))
        lay_out(self, self._correction, self._worth, self._status, self._holder, gap=6, margins=(12, 10, 12, 10))

    def _reply(self, place: int, text: str) -> None:
        page = self._document.page
        if page and page.task:
            self._document.reply(page.task, place, text)

    def take_keys(self) -> None:
        self._parts[0].entry.take_keys()

    def display(self, run: Run, page: Page, task: Task, room: int) -> None:
        document = self._document
        scene = task.scene_in(document.history.scenes, page.scene)
        self._worth.setText(f"Task, {points_text(task.worth)}")
        set_shown(self._correction, page.id in document.corrected)
        given = document.replies.get(task.id, {})
        status = scene_status(run, page, scene, given) if run.reveals(Secret.ANSWER) or task.problem else []
        if document.editing and GOAL_MET in status:
            status.append(Paragraph("Students start from this scene, so they would have nothing to do.", "bad"))
        for place, condition in enumerate(task.on_scene):
            if condition.points and len(status) >= len(task.on_scene):
                status[place] = replace(status[place], text=f"{status[place].text} ({points_text(condition.points)})")
        status += freedom_note(page, scene)
        if not document.editing:
            status += number_note(page, scene)
        self._status.write(status)
        replies = task.in_order(given)
        while len(self._parts) < len(replies):
            part = _Part(self._session)
            part.entry.changed.connect(partial(self._reply, len(self._parts)))
            self._parts.append(part)
            self._holder.layout().addWidget(part)  # type: ignore[union-attr]
        for place, part in enumerate(self._parts):
            set_shown(part, place < len(replies))
        checks = reply_checks(task, given, page.scene, run.work)
        for part, ask, reply, check in zip(self._parts, task.asks, replies, checks, strict=False):
            worth = f" ({points_text(ask.points)})" if 0 < ask.points < task.worth else ""
            if set_shown(part.prompt, ask.prompt):
                part.prompt.write(worded(page, ask.prompt + worth, run.work, run.symbols), room)
            if set_shown(part.how, ask.kind in HOW_TO_POINT):
                part.how.setText(f"{HOW_TO_POINT[ask.kind]}.")
            part.entry.display(ask, page, reply, open=True)
            part.status.write([check_line(check)] if check and reply.strip() else [])
