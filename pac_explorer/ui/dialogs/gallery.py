"""The course, as thumbnails of its lessons."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QWidget

from pac_explorer.figures.ink import HAIRLINE, Ink
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.theme import Theme
from pac_explorer.files.lesson_file import course, open_lesson
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, plain_tip
from pac_explorer.views.situation import Situation
from pac_explorer.views.slides import picture

_THUMBNAIL = QSize(196, 116)
_SHRINK = 0.45


def _thumbnail(lesson: Lesson, theme: Theme, density: float) -> QIcon:
    pixmap = QPixmap(_THUMBNAIL * density)
    pixmap.setDevicePixelRatio(density)
    pixmap.fill(theme.colour("paper"))
    scene = next(page.scene for page in lesson.pages if page.scene.sample.m)
    figure = replace(picture(Situation(scene)), legend=())
    with QPainter(pixmap) as painter:
        ink = Ink(painter, theme, page=True)
        ink.box(QRectF(pixmap.rect().topLeft(), _THUMBNAIL).adjusted(0.5, 0.5, -0.5, -0.5), HAIRLINE, 4)
        painter.scale(_SHRINK, _SHRINK)
        paint_figure(ink, QRectF(8, 8, _THUMBNAIL.width() / _SHRINK - 16, _THUMBNAIL.height() / _SHRINK - 16), figure)
    icon = QIcon(pixmap)
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon


class Gallery(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Lessons")
        self._paths, theme = course(), session.theme
        lessons = [open_lesson(path) for path in self._paths]
        self._list = named(QListWidget(), "Lessons")
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setWordWrap(True)
        self._list.setIconSize(_THUMBNAIL)
        self._list.setGridSize(_THUMBNAIL + QSize(16, theme.px(44)))
        for lesson in lessons:
            item = QListWidgetItem(
                _thumbnail(lesson, Theme(theme.name), self.devicePixelRatioF()), lesson.title, self._list
            )
            item.setToolTip(plain_tip(lesson.summary))
            item.setTextAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        summary = label(wrap=True)
        self._list.currentRowChanged.connect(lambda index: summary.setText(lessons[index].summary))
        self._list.setCurrentRow(0)
        self._list.itemDoubleClicked.connect(self.accept)
        buttons = [button("Cancel", "", self.reject), main_button("Open", self.accept)]
        self.fill(self._list, summary, buttons=buttons, width=900, height=600)

    @property
    def path(self) -> Path:
        return self._paths[self._list.currentRow()]
