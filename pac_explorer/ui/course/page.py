"""The column that holds a lesson's page: its text, its question or task, and the way on."""

from collections.abc import Callable

from PySide6.QtWidgets import QPushButton, QWidget

from pac_explorer.lessons.answering import Standing, standing_of
from pac_explorer.lessons.checking import problems_on
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.reading import live_text, reading_of
from pac_explorer.ui.course.heading import LessonHeading
from pac_explorer.ui.course.progress import ProgressKeeper
from pac_explorer.ui.course.question import QuestionCard
from pac_explorer.ui.course.task import TaskCard
from pac_explorer.ui.course.who import WhoCard
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import (
    action_button,
    button,
    column,
    label,
    lay_out,
    named,
    row,
    scrolling,
    set_shown,
    set_state,
)
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run

_TEACHING = ("edit-lesson", "student-version", "hand-out", "mark", "mark-zip")


def _page_button(text: str, tip: str, run: Callable[[], object]) -> QPushButton:
    made = button(text, tip, run)
    made.setAutoDefault(True)  # so that Enter presses it
    return made


class PageColumn(QWidget):
    """The column that shows a lesson's page: its text, its question or task, and the buttons that lead on."""

    def __init__(self, session: Session, keeper: ProgressKeeper) -> None:
        super().__init__()
        self._session, self._document, actions = session, session.document, session.actions
        self._title = label(kind="title", wrap=True)
        self._text, self._after = MarkdownView(session, "reading"), MarkdownView(session, "reading")
        self._mistakes = label("This page has a mistake, which the editor shows with its line.", wrap=True)
        self._mistakes.setProperty("state", "wrong")
        self._title.setIndent(3)
        self._text.setObjectName("lesson-text")
        self._name = WhoCard(session, keeper)
        self._question = QuestionCard(session)
        self._task = TaskCard(session)
        self._tally, self._whose = label(kind="strong", wrap=True), label(wrap=True)
        self._version = row(
            self._whose, button("Not you?", "Work under another name", lambda: keeper.work_as(None), "tab")
        )
        self._version.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self._teaching = {name: action_button(actions[name], "framed") for name in _TEACHING}
        self._is_teachers = label("This is the teacher's copy, with the answers.", wrap=True)
        self._teacher = column(self._is_teachers, Flow(*self._teaching.values(), gap=6), gap=6)
        self._heading = LessonHeading(session)
        self._contents = IconButton(session, actions["close-lesson"], "list")
        heading = lay_out(QWidget(), self._contents, self._heading, across=True, margins=(12, 6, 12, 0))
        opening = self._teacher, self._mistakes, self._title, self._version, self._name
        parts = *opening, self._text, self._question, self._after, self._task, self._tally
        content = lay_out(QWidget(), *parts, None, gap=10, margins=(16, 4, 16, 8))
        self._area = scrolling(content)
        self._area.verticalScrollBar().rangeChanged.connect(self._follow_answer)
        self._back = _page_button("Back", "The page before", actions["previous-page"].trigger)
        self._reset = _page_button("Reset", "The page as it was at first", actions["reset-page"].trigger)
        self._next = _page_button("Next", "Go on", self._go_on)
        self._ways = lay_out(
            QWidget(), self._back, self._reset, None, self._next, across=True, gap=6, margins=(16, 6, 16, 10)
        )
        lay_out(self, heading, self._area, self._ways, gap=0)
        self._shown_page: object = None
        self._was_asking = False
        self._following = False

    def _way_on(self) -> tuple[str, str]:
        """What the main button says, and the command that it runs."""
        document = self._document
        if document.index + 1 < len(document.pages):
            return "Next", "next-page"
        if self._session.actions["hand-in"].isEnabled():
            return "Hand in…", "hand-in"
        if self._session.actions["next-lesson"].isEnabled():
            return "Next lesson", "next-lesson"
        return "Finish", "close-lesson"

    def _go_on(self) -> None:
        _, command = self._way_on()
        self._session.actions[command].trigger()

    def display(self, run: Run, lesson: Lesson, page: Page, width: int) -> None:
        document = self._document
        room = width - 50
        named_yet = not set_shown(self._name, document.needs_name)
        self._heading.display(room - self._session.theme.px(12))
        in_teach = document.place is Place.TEACH and not document.editing
        if set_shown(self._teacher, not lesson.handout and (in_teach or (not named_yet and document.lesson_path))):
            set_shown(self._is_teachers, not named_yet)
            for each in self._teaching.values():
                set_shown(each, each.isEnabled())
        self._title.setText(page.title if named_yet else lesson.title)
        reading = reading_of(page, with_links=not document.editing)
        if set_shown(self._text, reading.before and named_yet):
            self._text.write(live_text(page, reading.before, run), room)
        if set_shown(self._question, page.question and named_yet) and page.question:
            self._question.display(run, page, page.question, room - 24)
        # What follows a question may speak of its answer.
        if set_shown(self._after, reading.after and named_yet and not document.page_scene.asking):
            self._after.write(live_text(page, reading.after, run), room)
        set_shown(self._mistakes, named_yet and in_teach and self._has_problems(lesson, page))
        if set_shown(self._task, page.task and named_yet) and page.task:
            self._task.display(run, page, page.task, room - 24)
        last = document.index + 1 == len(document.pages) and not (page.question or page.task)
        tally = self._tally_of(run, lesson) if last else ""
        if set_shown(self._tally, tally):
            self._tally.setText(tally)
        if set_shown(self._version, document.student and document.keeps_progress) and document.student:
            name = document.student.full_name
            self._whose.setText(f"This is the work of {name}." if name else "This work has no name yet.")
        asking = page.question is not None and document.page_scene.asking is not None
        set_shown(self._ways, named_yet)
        set_shown(self._contents, not document.editing)
        set_shown(self._reset, not document.editing and (page.has_scene or page.question))
        self._back.setEnabled(document.index > 0)
        text, command = self._way_on()
        set_shown(self._next, not document.editing or command == "next-page")
        named(self._next, text).setText(text)
        set_state(self._next, "kind", "" if asking else "main")
        self._follow_page((document.history, named_yet), asking)
        misses = document.page_scene.asking.misses if document.page_scene.asking else ()
        self._following |= bool(misses)  # so that the feedback comes into sight

    def _has_problems(self, lesson: Lesson, page: Page) -> bool:
        first, last = page.lines
        return any(first <= each.line <= last for each in lesson.problems) or bool(problems_on(page))

    def _follow_page(self, page: object, asking: bool) -> None:
        """A new page is read from its top. An answer that has just appeared is scrolled to."""
        if (page, asking) == (self._shown_page, self._was_asking):
            return
        self._following = page == self._shown_page and not asking
        self._shown_page, self._was_asking = page, asking
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.maximum() if self._following else 0)
        if not self._document.editing:
            self.take_keys()

    def _follow_answer(self, least: int, most: int) -> None:
        """The answer appears at the end of the column, which may be out of sight."""
        if self._following:
            self._area.verticalScrollBar().setValue(most)

    def _tally_of(self, run: Run, lesson: Lesson) -> str:
        standings = [standing_of(self._document, index, run.work) for index in range(len(lesson.pages))]
        counts = {"right": Standing.RIGHT, "wrong": Standing.WRONG, "skipped": Standing.SKIPPED}
        said = [f"{standings.count(each)} {word}" for word, each in counts.items() if each in standings]
        return f"Your answers to the questions: {', '.join(said)}." if said else ""

    def take_keys(self) -> None:
        """Gives the keyboard to wherever the page goes on."""
        document = self._document
        task = document.page.task if document.page else None
        if document.needs_name:
            self._name.field.setFocus()
        elif document.page and document.page.question and document.page_scene.asking:
            self._question.entry.take_keys()
        elif task and task.asks and not task.on_scene:
            self._task.take_keys()
        elif task:
            self._session.actions["focus"].trigger()
        else:
            self._next.setFocus()
