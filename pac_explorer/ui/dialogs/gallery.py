"""The course, as thumbnails of its lessons."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from pac_explorer.figures.ink import HAIRLINE, SMALL, Ink, font_of
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.files.lesson_file import course, open_lesson
from pac_explorer.files.progress import pages_done
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.home import progress_folder
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, plain_tip
from pac_explorer.views.captions import picture
from pac_explorer.views.runs import run_for

_THUMBNAIL = QSize(196, 116)
_SHRINK = 0.45


def _progress(lesson: Lesson, done: int) -> str:
    if done == len(lesson.pages):
        return "✓ Done"
    return f"{done} of {len(lesson.pages)} pages" if done else ""


def _thumbnail(lesson: Lesson, done: int, theme: Theme, density: float) -> QIcon:
    pixmap = QPixmap(_THUMBNAIL * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(theme.colour("paper"))
    scene = next(page.scene for page in lesson.pages if page.scene.sample.m)
    figure = replace(picture(run_for(scene)), legend=())
    with QPainter(pixmap) as painter:
        ink = Ink(painter, theme, page=True)
        ink.box(QRectF(pixmap.rect().topLeft(), _THUMBNAIL).adjusted(0.5, 0.5, -0.5, -0.5), HAIRLINE, 4)
        if done:
            bar = QRectF(1, _THUMBNAIL.height() - 21, _THUMBNAIL.width() - 2, 20)
            ink.box(bar.adjusted(0, 0, -bar.width() * (1 - done / len(lesson.pages)), 0), Look("green", 0, 0.25))
            ink.text(
                bar.center().x(), bar.center().y(), _progress(lesson, done), font_of(theme, SMALL, True), "ink", 0.5
            )
        painter.scale(_SHRINK, _SHRINK)
        height = _THUMBNAIL.height() - 20 if done else _THUMBNAIL.height()
        paint_figure(ink, QRectF(8, 8, _THUMBNAIL.width() / _SHRINK - 16, height / _SHRINK - 16), figure)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class Gallery(Dialog):
    """A dialog for choosing a lesson of the course, from thumbnails that show how far each is done."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "The course")
        self._paths = course()
        theme = session.theme
        lessons = [open_lesson(path) for path in self._paths]
        self._list = named(QListWidget(), "Lessons")
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setWordWrap(True)
        self._list.setIconSize(_THUMBNAIL)
        self._list.setGridSize(_THUMBNAIL + QSize(16, theme.px(44)))
        done = [pages_done(progress_folder(), lesson) for lesson in lessons]
        for lesson, count in zip(lessons, done, strict=True):
            icon = _thumbnail(lesson, count, Theme(theme.name), self.devicePixelRatioF())
            item = QListWidgetItem(icon, lesson.title, self._list)
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, _progress(lesson, count))
            item.setToolTip(plain_tip(lesson.summary))
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        summary = label(wrap=True)
        summary.setMinimumHeight(theme.px(30))
        opener = main_button("Open", self.accept)

        def choose(index: int) -> None:
            summary.setText(lessons[index].summary)
            text = "Resume" if 0 < done[index] < len(lessons[index].pages) else "Open"
            named(opener, text).setText(text)

        self._list.currentRowChanged.connect(choose)
        names = [path.name for path in self._paths]
        self._list.setCurrentRow(names.index(session.preferences.lesson) if session.preferences.lesson in names else 0)
        self._list.itemDoubleClicked.connect(self.accept)
        buttons = [button("Cancel", "", self.reject), opener]
        if session.document.lesson:
            buttons.insert(0, button("Close the lesson", "Back to your own scene", lambda: self._leave(session)))
        self.fill(self._list, summary, buttons=buttons, width=910, height=620)
        self._list.setFocus()

    def _leave(self, session: Session) -> None:
        self.reject()
        session.actions["close-lesson"].trigger()

    @property
    def path(self) -> Path:
        return self._paths[self._list.currentRow()]
