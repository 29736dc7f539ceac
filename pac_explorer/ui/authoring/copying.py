"""Choosing pages of another lesson, to copy them into the open one."""

from pathlib import Path

from PySide6.QtWidgets import QComboBox, QListWidget, QWidget

from pac_explorer.files import authoring
from pac_explorer.files.chapters import course, course_lesson
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.places.home import recent_lessons
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, row


class CopyDialog(asking.Dialog):
    """A lesson of the course or from a file, and a tick for each of its pages."""

    def __init__(self, parent: QWidget, session: Session, files: FileCommands) -> None:
        super().__init__(parent, "Pages from another lesson")
        self._session, self._files = session, files
        self._paths = [*course(), *recent_lessons(files)]
        self._lesson = course_lesson(course()[0])
        self._lessons = named(QComboBox(maxVisibleItems=20), "Lesson")
        self._lessons.addItems([course_lesson(path).title if path in course() else path.name for path in self._paths])
        self._pages = named(QListWidget(), "Its pages")
        self._pages.setSelectionMode(QListWidget.SelectionMode.MultiSelection)
        self._copy = asking.main_button("Copy", self._copy_pages)
        choosing = row(self._lessons, button("Other file…", "Take pages from any lesson.", self._browse))
        choosing.layout().setStretch(0, 1)  # type: ignore[union-attr]
        about = label(
            "Click the pages to copy. They come after the open page, with their scenes, macros and images.", wrap=True
        )
        px = session.theme.px
        self.fill(
            choosing,
            self._pages,
            about,
            buttons=[button("Cancel", "", self.reject), self._copy],
            width=px(480),
            height=px(440),
        )
        self._lessons.currentIndexChanged.connect(lambda place: self._list(self._paths[place]))
        self._pages.itemSelectionChanged.connect(lambda: self._copy.setEnabled(bool(self._pages.selectedItems())))
        self._list(self._paths[0])

    def _list(self, path: Path) -> None:
        self._pages.clear()
        self._copy.setEnabled(False)
        with asking.refusals_shown(self):
            self._lesson = course_lesson(path) if path in course() else open_lesson(path)
            self._pages.addItems([f"{number}  {page.title}" for number, page in enumerate(self._lesson.pages, 1)])

    def _browse(self) -> None:
        path = asking.file_to_open(self, self._files.folder)
        if path:
            self._paths.append(path)
            self._lessons.addItem(path.name)
            self._lessons.setCurrentIndex(len(self._paths) - 1)

    def _copy_pages(self) -> None:
        places = sorted(map(self._pages.row, self._pages.selectedItems()))
        with asking.refusals_shown(self):
            authoring.copy_pages(self._session.document, self._lesson, places)
            self.accept()
