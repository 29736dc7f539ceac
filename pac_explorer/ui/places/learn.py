"""The first page of Learn: the course, chapter by chapter, with how far each lesson is done."""

from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from pac_explorer.figures.ink import HAIRLINE, Ink
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.theme import Theme
from pac_explorer.files.chapters import Chapter, chapters, course_lesson, revision
from pac_explorer.files.progress import pages_done
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.home import progress_folder
from pac_explorer.ui.places.home import HomePage, RecentLessons
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import EntryButton, action_button, button, column, label, lay_out, row, set_state
from pac_explorer.views.captions import picture
from pac_explorer.views.runs import run_for

_THUMBNAIL = QSize(104, 80)
_SHRINK = 0.34
_LEAST_FOR_TWO_COLUMNS = 880


@lru_cache(maxsize=64)
def _thumbnail(path: Path, theme: Theme, density: float) -> QImage:
    """The first picture of a lesson that has examples."""
    size = _THUMBNAIL * theme.scale
    image = QImage(size * density, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(theme.colour("paper"))
    scene = next(page.scene for page in course_lesson(path).pages if page.has_scene and page.scene.sample.m)
    with QPainter(image) as painter:
        ink = Ink(painter, theme, page=True)
        ink.box(QRectF(0.5, 0.5, size.width() - 1, size.height() - 1), HAIRLINE, 4)
        painter.scale(_SHRINK, _SHRINK)
        room = QRectF(8, 8, size.width() / _SHRINK - 16, size.height() / _SHRINK - 16)
        paint_figure(ink, room, replace(picture(run_for(scene)), legend=()))
    return image


class _Thumbnail(QWidget):
    """It is drawn only when it is scrolled into sight."""

    def __init__(self, session: Session, path: Path) -> None:
        super().__init__()
        self._session, self._path = session, path
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        session.restyled.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        return _THUMBNAIL * self._session.theme.scale

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(0, 0, _thumbnail(self._path, self._session.theme, self.devicePixelRatioF()))


class _LessonButton(EntryButton):
    def __init__(self, session: Session, files: FileCommands, path: Path) -> None:
        lesson = course_lesson(path)
        super().__init__(lesson.title, partial(files.open, path))
        self._lesson = lesson
        self._progress = label()
        words = column(
            label(lesson.title, "strong", wrap=True), label(lesson.summary, wrap=True), None, self._progress, gap=2
        )
        lay_out(self, _Thumbnail(session, path), words, across=True, gap=12, margins=(10,))

    def renew(self) -> None:
        total, done = len(self._lesson.pages), pages_done(progress_folder(), self._lesson)
        text = f"{done} of {total} pages done" if done else counted(total, "page")
        self._progress.setText("✓ Done" if done == total else text)
        set_state(self._progress, "state", "right" if done == total else "")
        self.setAccessibleDescription(f"{self._lesson.summary} {self._progress.text()}.")


class _ChapterView(QWidget):
    def __init__(self, session: Session, files: FileCommands, chapter: Chapter) -> None:
        super().__init__()
        self.lessons = [_LessonButton(session, files, path) for path in chapter.paths]
        self._heading = label(chapter.title, "heading", wrap=True)
        self._grid = QGridLayout(self)
        self._grid.setSpacing(10)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(column(self._heading, label(chapter.about, wrap=True), gap=2), 0, 0, 1, 2)

    def arrange(self, columns: int) -> None:
        for place, each in enumerate(self.lessons):
            self._grid.addWidget(each, 1 + place // columns, place % columns)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, columns - 1)


class LearnPage(HomePage):
    """The table of contents of the course, and the way to a lesson from a teacher."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__(session, files)
        self._chapters = [_ChapterView(session, files, chapter) for chapter in chapters()]
        self._columns = 0
        self._recent = RecentLessons(files, files.open)
        about = (
            "This course explains PAC learning from the start. Most pages have a live picture that you can change, "
            "and your progress is kept on this computer."
        )
        own = button("Open a lesson or homework…", "Open a file that your teacher has given you.", files.browse)
        revise = button("Revise for an exam", "Open the main results in one lesson.", partial(files.open, revision()))
        ways_in = row(action_button(session.actions["start-course"], "main"), revise, own, None)
        self._arrange(2)
        self.fill(
            "Learn", label("The course", "title"), label(about, "", wrap=True), ways_in, self._recent, *self._chapters
        )

    def _arrange(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for chapter in self._chapters:
                chapter.arrange(columns)

    def renew(self) -> None:
        self._recent.renew()
        for chapter in self._chapters:
            for lesson in chapter.lessons:
                lesson.renew()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange(2 if self.width() >= self._session.theme.px(_LEAST_FOR_TWO_COLUMNS) else 1)
        super().resizeEvent(event)
