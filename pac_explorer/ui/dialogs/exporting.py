"""Choosing what to export, with a preview."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from pac_explorer.figures import page
from pac_explorer.figures.deck import board_image
from pac_explorer.figures.export import write_figure, write_lessons
from pac_explorer.figures.theme import Theme
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.lesson_file import COURSE_TITLE, course, open_lesson
from pac_explorer.files.text_exports import TEXT_EXPORTS, TextExport
from pac_explorer.lessons.handout import for_export
from pac_explorer.lessons.lecture import boards_of
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.dialogs.waiting import completed
from pac_explorer.ui.screens import room_for
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, named, row, set_shown, titled
from pac_explorer.views.charts import open_chart
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Situation
from pac_explorer.views.slides import Slide, Subject, slide_of

_FORMATS = {".png": "PNG image", ".pdf": "PDF, vector", ".svg": "SVG, vector", ".gif": "GIF, animated"}
_LESSON_FORMATS = {".html": "Web page", ".pdf": "PDF slides"}
_ABOUT_LESSONS = {
    ".html": "One file that plays in any browser, with no network. It is a recording, without your notes.",
    ".pdf": "One page for each beat of the stage, without your notes.",
}
_CROPPED, _LESSON, _COURSE = "Cropped", "The lesson", "The whole course"
_SIZES = (_CROPPED, "1600x900", "1920x1080", "1280x720", "1024x768", "960x540", "1200x1200", "3840x2160")
_PREVIEW = 480, 300


def page_theme(session: Session) -> Theme:
    """The colours of the screen, at the page's own size."""
    return Theme(session.theme.name)


def copy_figure(
    parent: QWidget, session: Session, slide: Callable[[Situation], Slide] = slide_of, size: page.Size | None = None
) -> None:
    with completed(parent, session, "Copying the figure…") as now:
        image = page.as_image(slide(now), page_theme(session), size)
    QGuiApplication.clipboard().setImage(image)
    session.tell("The figure is on the clipboard.")


class ExportDialog(Dialog):
    """Saves or copies a figure, a lesson or a text from the scene on show."""

    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, "Export")
        self._session, self._folder = session, folder
        self._what, self._format = named(QComboBox(maxVisibleItems=12), "What"), named(QComboBox(), "Format")
        self._size = named(QComboBox(editable=True), "Size in pixels", "Width x height")
        chart = open_chart(session.scene)
        self._figures: dict[str, Subject] = {f"The {session.scene.domain}": "picture"}
        if chart:
            self._figures[chart.name] = "chart"
        if chosen_proof(session.scene) and session.scene.offers_panel("proof"):
            self._figures["The proof"] = "proof"
        self._caption, self._legend = (named(QCheckBox(text), text) for text in ("Caption", "Legend"))
        self._texts = [each for each in TEXT_EXPORTS if each.possible(session.now)]
        lessons = [_LESSON, _COURSE] if session.document.lesson else [_COURSE]
        self._what.addItems([*self._figures, *lessons, *(each.name for each in self._texts)])
        self._format.addItems(list(_FORMATS.values()))
        self._lesson_format = named(QComboBox(), "Format")
        self._lesson_format.addItems(list(_LESSON_FORMATS.values()))
        self._lesson_options = titled(self._lesson_format)
        self._size.addItems(_SIZES)
        self._preview = QLabel(
            textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter
        )
        self._preview.setObjectName("card")
        room, side_width = room_for(self), session.theme.px(220)
        share = min(1, (room.width() - side_width - 60) / _PREVIEW[0], (room.height() - 120) / _PREVIEW[1])
        self._preview_size = [max(0.4, share) * side for side in _PREVIEW]
        self._preview.setFixedSize(*(round(side) + 12 for side in self._preview_size))
        self._note = label(wrap=True)
        self._options = column(titled(self._format), titled(self._size), row(self._caption, self._legend))
        self._copy_button, self._save_button = (
            button("Copy", "To the clipboard", self._copy),
            asking.main_button("Save…", self._save),
        )
        side = column(titled(self._what), self._options, self._lesson_options, self._note, None)
        side.setFixedWidth(side_width)
        buttons = [button("Cancel", "", self.reject), self._copy_button, self._save_button]
        self.fill(row(side, self._preview, gap=14), buttons=buttons)
        self._format.currentIndexChanged.connect(
            lambda: self._size.setCurrentText("960x540" if self._suffix == ".gif" else _CROPPED)
        )
        for box in (self._what, self._format, self._lesson_format, self._size):
            box.currentTextChanged.connect(session.refresh)
        for option in (self._caption, self._legend):
            option.setChecked(True)
            option.toggled.connect(session.refresh)
        # As one of the window's views, the preview keeps its jobs going and is drawn again when they end.
        session.views.append(self._show_preview)
        self.finished.connect(self._stop_previewing)
        session.refresh()

    def _stop_previewing(self) -> None:
        self._session.views[:] = [view for view in self._session.views if view != self._show_preview]
        self._session.refresh()

    @property
    def _text(self) -> TextExport | None:
        return next((each for each in self._texts if each.name == self._what.currentText()), None)

    @property
    def _of_lessons(self) -> bool:
        return self._what.currentText() in (_LESSON, _COURSE)

    def _lessons(self) -> Iterator[Lesson]:
        lesson = self._session.document.lesson
        return iter([lesson]) if lesson and self._what.currentText() == _LESSON else map(open_lesson, course())

    def _slide(self, now: Situation) -> Slide:
        return slide_of(
            now, self._figures[self._what.currentText()], self._caption.isChecked(), self._legend.isChecked()
        )

    @property
    def _pixels(self) -> page.Size | None:
        return None if self._size.currentText() == _CROPPED else page.parse_size(self._size.currentText())

    @property
    def _suffix(self) -> str:
        formats, box = (_LESSON_FORMATS, self._lesson_format) if self._of_lessons else (_FORMATS, self._format)
        return self._text.suffix if self._text else list(formats)[box.currentIndex()]

    def _show_preview(self, now: Situation) -> None:
        problem = ""
        set_shown(self._options, not (self._text or self._of_lessons))
        set_shown(self._lesson_options, self._of_lessons)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignTop if self._text else Qt.AlignmentFlag.AlignCenter)
        if self._text:
            self._preview.setText(self._text.preview(now))
        else:
            try:
                self._preview.setPixmap(self._picture(now))
            except InputError as error:
                self._preview.setText(problem := str(error))
        moving = "the draws from 0 to m" if now.scene.draws_on and not now.scene.moves_steps else "the learner's steps"
        about = self._text.about if self._text else _ABOUT_LESSONS[self._suffix] if self._of_lessons else ""
        self._note.setText(f"It runs through {moving}." if self._suffix == ".gif" else about)
        self._save_button.setEnabled(not problem)
        self._copy_button.setEnabled(not (problem or self._of_lessons) and self._suffix != ".gif")

    def _picture(self, now: Situation) -> QPixmap:
        density = self.devicePixelRatioF()
        room = (QSizeF(*self._preview_size) * density).toSize()
        if self._of_lessons:
            image = board_image(next(boards_of(for_export(next(self._lessons())), now.work)), self._session.theme.name)
        else:
            size = self._pixels and QSize(*self._pixels).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            image = page.as_image(
                self._slide(now),
                page_theme(self._session),
                (max(1, size.width()), max(1, size.height())) if size else None,
            )
        image = image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return QPixmap.fromImage(image)

    def _copy(self) -> None:
        with asking.refusals_shown(self):
            if self._text:
                with completed(self, self._session, "Copying the text…") as now:
                    text = self._text.write(now)
                QGuiApplication.clipboard().setText(text)
                self._session.tell("The text is on the clipboard.")
            else:
                copy_figure(self, self._session, self._slide, self._pixels)
            self.accept()

    def _save(self) -> None:
        session = self._session
        name = re.sub(r"\W+", "-", self._what.currentText().lower().removeprefix("the ").partition(" as ")[0])
        kind, others = (self._suffix[1:].upper(), ()) if self._text or self._of_lessons else ("figure", tuple(_FORMATS))
        if path := asking.file_to_save(self, self._folder / f"{name}{self._suffix}", kind, others):
            with asking.refusals_shown(self):
                with completed(self, session, f"Writing {path.name}…") as now:
                    if self._text:
                        write_whole(path, self._text.file(now))
                    elif self._of_lessons:
                        title = COURSE_TITLE if self._what.currentText() == _COURSE else ""
                        write_lessons(list(self._lessons()), now.work, path, None, session.theme.name, title)
                    else:
                        write_figure(now, path, self._pixels, self._slide, page_theme(session))
                session.tell(f"Wrote {path.name}.")
                self.accept()
