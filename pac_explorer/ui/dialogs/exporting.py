"""Choosing what to export, with a preview."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSize, QSizeF, Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from pac_explorer.figures import page
from pac_explorer.figures.deck import slide_image
from pac_explorer.figures.export import write_figure, write_lessons
from pac_explorer.figures.report import first_page
from pac_explorer.figures.theme import Theme
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.chapters import COURSE_TITLE, course, course_lesson
from pac_explorer.files.text_exports import TEXT_EXPORTS, TextExport
from pac_explorer.lessons.handout import for_export
from pac_explorer.lessons.lecture import glimpse_of
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.printing import lecture_notes
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.dialogs.mistakes import FLAWED, agrees_despite, checked
from pac_explorer.ui.dialogs.waiting import completed
from pac_explorer.ui.screens import room_for
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, named, row, set_shown, titled
from pac_explorer.views.captions import CaptionedFigure, Subject, captioned_figure
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run

_FORMATS = {".png": "PNG image", ".pdf": "PDF, vector", ".svg": "SVG, vector", ".gif": "GIF, animated"}
_NOTES = "PDF lecture notes"
_LESSON_FORMATS = {
    "Web page": "One file that plays in any browser, with no network. It is a recording, without your notes.",
    "PDF slides": "One page for each step of the presentation, without your notes.",
    _NOTES: "The pages as a student reads them, on A4, with the solutions of their questions but without your notes.",
}
_CROPPED = "Cropped"
_SIZES = (_CROPPED, "1600x900", "1920x1080", "1280x720", "1024x768", "960x540", "1200x1200", "3840x2160")
_PREVIEW = 480, 300


@dataclass(frozen=True)
class _Choice:
    """One thing that can be exported: a figure, a text, or else lessons."""

    title: str
    stem: str  # of the file's suggested name
    subject: Subject | None = None
    text: TextExport | None = None
    lesson: Lesson | None = None  # with none of these three, it is the whole course

    @property
    def of_lessons(self) -> bool:
        return self.subject is None and self.text is None


def _choices(session: Session) -> list[_Choice]:
    scene, lesson, shown = session.scene, session.document.lesson, session.document.page
    lessons = [_Choice("The lesson", asking.safe_name(lesson.title), lesson=lesson)] if lesson else []
    lessons.append(_Choice("The whole course", "whole-course"))
    if shown and not shown.has_scene:
        return lessons
    choices = [_Choice(f"The {scene.domain}", scene.domain, subject="picture")]
    chart = open_chart(scene)
    if chart:
        choices.append(_Choice(chart.name, chart.id, subject="chart"))
    if chosen_proof(scene) and scene.offers_panel("proof"):
        choices.append(_Choice("The proof", "proof", subject="proof"))
    choices += lessons
    for text in TEXT_EXPORTS:
        if text.possible(session.run):
            choices.append(_Choice(text.name, text.stem, text=text))
    return choices


def _on_show(session: Session, choices: list[_Choice]) -> int:
    """The place of what has the middle of the window."""
    if session.shows_editor:
        return next((place for place, choice in enumerate(choices) if choice.lesson), 0)
    focus = "picture" if session.scene.view.focus == "picture" else focus_of(session.run)
    return next((place for place, choice in enumerate(choices) if choice.subject == focus), 0)


def page_theme(session: Session) -> Theme:
    """The colours of the screen, at the page's own size."""
    return Theme(session.theme.name, labels=session.theme.labels)


def copy_figure(
    parent: QWidget,
    session: Session,
    draw: Callable[[Run], CaptionedFigure] = captioned_figure,
    size: page.Size | None = None,
) -> None:
    with completed(parent, session, "Copying the figure…") as run:
        image = page.as_image(draw(run), page_theme(session), size)
    QGuiApplication.clipboard().setImage(image)
    session.tell("The figure is on the clipboard.")


class ExportDialog(Dialog):
    """Saves or copies a figure, a lesson or a text from the scene on show."""

    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, "Export")
        self._session, self._folder = session, folder
        self._what = named(QComboBox(maxVisibleItems=12), "What")
        self._format = named(QComboBox(), "Format")
        self._size = named(QComboBox(editable=True), "Size in pixels", "Width x height")
        self._caption, self._legend = (named(QCheckBox(text), text) for text in ("Caption", "Legend"))
        self._choices = _choices(session)
        self._what.addItems([choice.title for choice in self._choices])
        self._what.setCurrentIndex(_on_show(session, self._choices))
        self._format.addItems(list(_FORMATS.values()))
        self._lesson_format = named(QComboBox(), "Format")
        self._lesson_format.addItems(list(_LESSON_FORMATS))
        self._lesson_options = titled(self._lesson_format)
        self._size.addItems(_SIZES)
        self._preview = QLabel(
            textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter
        )
        self._preview.setObjectName("card")
        room = room_for(self)
        side_width = session.theme.px(220)
        share = min(1, (room.width() - side_width - 60) / _PREVIEW[0], (room.height() - 120) / _PREVIEW[1])
        self._preview_size = [max(0.4, share) * side for side in _PREVIEW]
        self._preview.setFixedSize(*(round(side) + 12 for side in self._preview_size))
        self._note = label(wrap=True)
        self._options = column(titled(self._format), titled(self._size), row(self._caption, self._legend))
        self._copy_button = button("Copy", "To the clipboard", self._copy)
        self._save_button = asking.main_button("Save…", self._save)
        side = column(titled(self._what), self._options, self._lesson_options, self._note, None)
        side.setFixedWidth(side_width)
        buttons = [button("Cancel", "", self.reject), self._copy_button, self._save_button]
        self.fill(row(side, self._preview, gap=14), buttons=buttons)
        self._format.currentIndexChanged.connect(
            lambda: self._size.setCurrentText("960x540" if self._suffix == ".gif" else _CROPPED)
        )
        for box in (self._what, self._format, self._lesson_format):
            box.currentIndexChanged.connect(session.refresh)
        self._size.currentTextChanged.connect(session.refresh)
        for option in (self._caption, self._legend):
            option.setChecked(True)
            option.toggled.connect(session.refresh)
        # As one of the window's views, the preview keeps its jobs going and is drawn again when they end.
        session.displays.append(self._show_preview)
        self.finished.connect(self._stop_previewing)
        session.refresh()

    def _stop_previewing(self) -> None:
        self._session.displays[:] = [view for view in self._session.displays if view != self._show_preview]
        self._session.refresh()

    @property
    def _chosen(self) -> _Choice:
        return self._choices[self._what.currentIndex()]

    @property
    def _is_notes(self) -> bool:
        return self._chosen.of_lessons and self._lesson_format.currentText() == _NOTES

    def _lessons(self) -> Iterator[Lesson]:
        if self._chosen.lesson:
            return iter([self._chosen.lesson])
        return map(course_lesson, course())

    def _captioned(self, run: Run) -> CaptionedFigure:
        assert self._chosen.subject
        return captioned_figure(run, self._chosen.subject, self._caption.isChecked(), self._legend.isChecked())

    @property
    def _pixels(self) -> page.Size | None:
        return None if self._size.currentText() == _CROPPED else page.parse_size(self._size.currentText())

    @property
    def _suffix(self) -> str:
        if self._chosen.text:
            return self._chosen.text.suffix
        if self._chosen.of_lessons:
            return ".pdf" if self._lesson_format.currentIndex() else ".html"
        return list(_FORMATS)[self._format.currentIndex()]

    def _show_preview(self, run: Run) -> None:
        chosen = self._chosen
        set_shown(self._options, chosen.subject)
        set_shown(self._lesson_options, chosen.of_lessons)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignTop if chosen.text else Qt.AlignmentFlag.AlignCenter)
        possible = True
        if chosen.text:
            self._preview.setText(chosen.text.preview(run))
        else:
            try:
                self._preview.setPixmap(self._picture(run))
            except InputError as error:
                self._preview.setText(str(error))
                possible = False
        about = self._about(run)
        self._note.setText("" if about == self._preview.text() else about)  # it may stand in for a long text
        self._save_button.setEnabled(possible)
        self._copy_button.setEnabled(possible and not chosen.of_lessons and self._suffix != ".gif")

    def _about(self, run: Run) -> str:
        if self._chosen.text:
            return self._chosen.text.about
        if self._chosen.of_lessons:
            return _LESSON_FORMATS[self._lesson_format.currentText()]
        if self._suffix != ".gif":
            return ""
        if run.scene.draws_on and not run.scene.moves_steps:
            return "It runs through the sample sizes from 0 to m."
        return "It runs through the learner's steps."

    def _picture(self, run: Run) -> QPixmap:
        density = self.devicePixelRatioF()
        room = (QSizeF(*self._preview_size) * density).toSize()
        if self._is_notes:
            lesson = for_export(next(self._lessons()))
            symbols = lesson.symbols or self._session.document.preferred_symbols
            image = first_page(lecture_notes(lesson, run.work, symbols), symbols.labels)
        elif self._chosen.of_lessons:
            image = slide_image(
                glimpse_of(for_export(next(self._lessons())).pages[0], run.work, run.symbols), self._session.theme.name
            )
        else:
            size = self._pixels
            if size:
                fitted = QSize(*size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
                size = max(1, fitted.width()), max(1, fitted.height())
            image = page.as_image(self._captioned(run), page_theme(self._session), size)
        image = image.scaled(room, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(density)
        return QPixmap.fromImage(image)

    def _copy(self) -> None:
        export = self._chosen.text
        with asking.refusals_shown(self):
            if export:
                with completed(self, self._session, "Copying the text…") as run:
                    text = export.write(run)
                QGuiApplication.clipboard().setText(text)
                self._session.tell("The text is on the clipboard.")
            else:
                copy_figure(self, self._session, self._captioned, self._pixels)
            self.accept()

    def _save(self) -> None:
        suggestion = self._folder / f"{self._chosen.stem}{' notes' * self._is_notes}{self._suffix}"
        with asking.refusals_shown(self):
            problems = checked(self, self._session, self._chosen.lesson) if self._chosen.lesson else []
            if not agrees_despite(self, problems, FLAWED, "Export anyway"):
                return
            if self._chosen.subject:
                path = asking.file_to_save(self, suggestion, "figure", tuple(_FORMATS))
            else:
                path = asking.file_to_save(self, suggestion, self._suffix[1:].upper())
            if path is None:
                return
            with completed(self, self._session, f"Writing {path.name}…") as run:
                self._write(run, path)
            self._session.tell(f"Wrote {path.name}.")
            self.accept()

    def _write(self, run: Run, path: Path) -> None:
        chosen = self._chosen
        if chosen.text:
            write_whole(path, chosen.text.file(run))
        elif chosen.of_lessons:
            title = "" if chosen.lesson else COURSE_TITLE
            as_notes, symbols = self._lesson_format.currentText() == _NOTES, self._session.document.preferred_symbols
            write_lessons(
                list(self._lessons()), run.work, path, None, self._session.theme.name, title, as_notes, symbols
            )
        else:
            write_figure(run, path, self._pixels, self._captioned, page_theme(self._session))
