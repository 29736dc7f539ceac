"""The first page of Teach: the teacher's lessons, homework and marking."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from pac_explorer.files.chapters import built_in_homework, course, course_lesson
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.places.home import HomePage, RecentLessons, recent_lessons
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import new_menu
from pac_explorer.ui.widgets.basics import button, label, lay_out, literal
from pac_explorer.ui.widgets.flow import Flow

Choices = list[tuple[str, Callable[[], object]]]


def _section(title: str, about: str, *parts: QWidget) -> QFrame:
    section = lay_out(
        QFrame(), label(title, "large"), label(about, "", wrap=True), *parts, gap=8, margins=(16, 14, 16, 14)
    )
    section.setObjectName("card")
    return section


def _menu_button(text: str, tip: str, choices: Callable[[], Choices]) -> QPushButton:
    def drop_down() -> None:
        menu = new_menu(made)
        for name, choose in choices():
            menu.addAction(literal(name), choose)
        menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

    made = button(text, tip, drop_down)
    return made


def _is_own_homework(path: Path) -> bool:
    from pac_explorer.files.lesson_file import open_lesson  # a start does not wait for what reads lessons

    try:
        lesson = open_lesson(path)
    except InputError:
        return False
    return bool(lesson.tasks) and not lesson.handout


class TeachPage(HomePage):
    """The teacher's own lessons open in Teach, and leave Learn and Explore as they are."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__(session, files)
        self._recent = RecentLessons(files, self._open)
        lessons = _section(
            "Your lessons",
            "A lesson is one Markdown file, whose pages have a text and perhaps a live picture and a question. "
            "Lecture notes in Markdown with LaTeX open as they are. Students read a lesson in Learn, "
            "and you can present it, or export it as slides, notes or a web page. "
            "A new lesson starts with the scene of Explore. "
            "To add another from there, choose Edit > Add this scene as a page.",
            Flow(
                button(
                    "New lesson",
                    "Its first page has the scene of Explore.",
                    session.actions["add-page"].trigger,
                    "main",
                ),
                button("Open a lesson…", "Open a lesson that you have written.", files.browse),
                _menu_button("Adapt a lesson of the course…", "Edit your own copy of it.", self._lessons_to_adapt),
                gap=8,
            ),
            self._recent,
        )
        homework = _section(
            "Homework",
            "Homework is a lesson whose pages have tasks, and each student gets their own numbers. "
            "When it is ready, Hand out writes a copy for the students, without the answers.",
            Flow(
                button(
                    "Adapt the built-in homework",
                    "Edit your own copy of it.",
                    partial(self._adapt, built_in_homework()),
                ),
                button(
                    "Problem sheet…", "Write generated problems to a file.", session.actions["problem-sheet"].trigger
                ),
                gap=8,
            ),
        )
        marking = _section(
            "Marking",
            "Choose the homework, and then the folder or the zip that holds the students' files. "
            "Their work is checked by computing, and you score what they have written.",
            Flow(
                _menu_button("Mark a folder…", "Choose the homework first.", partial(self._homework_to_mark, "mark")),
                _menu_button("Mark a zip…", "Choose the homework first.", partial(self._homework_to_mark, "mark-zip")),
                gap=8,
            ),
        )
        self.fill("Teach", label("Teach", "title"), lessons, homework, marking)

    def renew(self) -> None:
        self._recent.renew()

    def _lessons_to_adapt(self) -> Choices:
        return [(course_lesson(path).title, partial(self._adapt, path)) for path in course()]

    def _open(self, path: Path) -> None:
        """Homework would otherwise ask its own author who is working."""
        self._files.open(path)
        document = self._session.document
        if document.lesson and document.lesson.tasks and not document.editing:
            self._session.actions["edit-lesson"].trigger()

    def _adapt(self, path: Path) -> None:
        self._files.open(path)
        self._session.actions["edit-lesson"].trigger()

    def _homework_to_mark(self, command: str) -> Choices:
        recent = filter(_is_own_homework, recent_lessons(self._files))
        own: Choices = [(path.name, partial(self._mark, command, path)) for path in recent]
        return [
            *own,
            ("The built-in homework", partial(self._mark, command, built_in_homework())),
            ("Another homework…", lambda: self._mark(command, asking.file_to_open(self.window(), self._files.folder))),
        ]

    def _mark(self, command: str, path: Path | None) -> None:
        if path is None:
            return
        if not _is_own_homework(path):
            text = f"{path.name} cannot be used. Mark with your own lesson, which has the tasks and their answers."
            asking.inform(self.window(), "Mark", text)
            return
        self._files.open(path)
        self._session.actions[command].trigger()
        if not self._session.document.reviewing:  # or the homework would ask its own author who is working
            self._files.close_lesson()
