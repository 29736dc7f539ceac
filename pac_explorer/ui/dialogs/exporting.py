"""Choosing what to export, with a preview."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QProgressDialog, QWidget

from pac_explorer.figures import page
from pac_explorer.figures.export import write_figure
from pac_explorer.figures.theme import Theme
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.text_exports import TEXT_EXPORTS, TextExport
from pac_explorer.model.budget import watched
from pac_explorer.model.errors import InputError
from pac_explorer.scene.charts import open_chart
from pac_explorer.scene.situation import Situation
from pac_explorer.scene.slides import slide_of
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, row, set_shown, titled

_FORMATS = {".png": "PNG image", ".pdf": "PDF, vector", ".svg": "SVG, vector", ".gif": "GIF, animated"}
_SIZES = ("1600x900", "1920x1080", "1280x720", "1024x768", "960x540", "1200x1200", "3840x2160")
_PREVIEW = 480, 300


class _Cancelled(Exception):
    pass


@contextmanager
def with_progress(parent: QWidget) -> Iterator[None]:
    """For work that needs the painter, and so cannot go to a worker."""
    dialog = QProgressDialog("Exporting…", "Cancel", 0, 101, parent, minimumDuration=400)
    dialog.setWindowModality(Qt.WindowModality.WindowModal)

    def watch(progress: float | None) -> None:
        dialog.setValue(dialog.value() if progress is None else round(100 * min(progress, 1)))
        QApplication.processEvents()
        if dialog.wasCanceled():
            raise _Cancelled

    try:
        with suppress(_Cancelled), watched(watch):
            yield
    finally:
        dialog.close()
        dialog.deleteLater()


def page_theme(session: Session) -> Theme:
    """The colours of the screen, at the page's own size."""
    return Theme(session.theme.name)


def completed(session: Session) -> Situation:
    return Situation(session.scene, session.jobs.completing())


def copy_figure(session: Session, chart: bool = False, size: page.Size = page.DEFAULT_SIZE) -> None:
    QGuiApplication.clipboard().setImage(page.as_image(slide_of(completed(session), chart), page_theme(session), size))
    session.tell("The figure is on the clipboard.")


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, "Export")
        self._session, self._folder = session, folder
        self._what, self._format = named(QComboBox(maxVisibleItems=12), "What"), named(QComboBox(), "Format")
        self._size = named(QComboBox(editable=True), "Size in pixels", "Width x height")
        chart = open_chart(session.scene)
        self._figures = ["The plane" if session.scene.planar else "The table", *([chart.name] if chart else [])]
        self._texts = [each for each in TEXT_EXPORTS if each.possible(session.now)]
        self._what.addItems([*self._figures, *(each.name for each in self._texts)])
        self._format.addItems(list(_FORMATS.values()))
        self._size.addItems(_SIZES)
        self._preview = QLabel(
            textFormat=Qt.TextFormat.PlainText, wordWrap=True, alignment=Qt.AlignmentFlag.AlignCenter
        )
        self._preview.setObjectName("card")
        self._preview.setFixedSize(_PREVIEW[0] + 12, _PREVIEW[1] + 12)
        self._note = label(wrap=True)
        self._options = column(titled(self._format), titled(self._size))
        self._copy_button, self._save_button = (
            button("Copy", "To the clipboard", self._copy),
            asking.main_button("Save…", self._save),
        )
        side = column(titled(self._what), self._options, self._note, None)
        side.setFixedWidth(session.theme.px(220))
        buttons = row(None, button("Cancel", "", self.reject), self._copy_button, self._save_button)
        lay_out(self, row(side, self._preview, gap=14), buttons, gap=10, margins=(14,))
        self._format.currentIndexChanged.connect(
            lambda: self._size.setCurrentText(_SIZES[4 if self._suffix == ".gif" else 0])
        )
        for box in (self._what, self._format, self._size):
            box.currentTextChanged.connect(self._show_preview)
        self._show_preview()

    @property
    def _text(self) -> TextExport | None:
        index = self._what.currentIndex() - len(self._figures)
        return self._texts[index] if index >= 0 else None

    @property
    def _chart(self) -> bool:
        return self._what.currentIndex() == 1

    @property
    def _suffix(self) -> str:
        return self._text.suffix if self._text else list(_FORMATS)[self._format.currentIndex()]

    def _show_preview(self) -> None:
        now, problem = self._session.now, ""
        set_shown(self._options, not self._text)
        self._preview.setAlignment(Qt.AlignmentFlag.AlignTop if self._text else Qt.AlignmentFlag.AlignCenter)
        if self._text:
            self._preview.setText(self._text.preview(now))
        else:
            try:
                width, height = page.parse_size(self._size.currentText())
                density = self.devicePixelRatioF()
                scale = density * min(_PREVIEW[0] / width, _PREVIEW[1] / height)
                size = max(1, round(width * scale)), max(1, round(height * scale))
                image = page.as_image(slide_of(now, self._chart), page_theme(self._session), size)
                image.setDevicePixelRatio(density)
                self._preview.setPixmap(QPixmap.fromImage(image))
            except InputError as error:
                self._preview.setText(problem := str(error))
        moving = "the draws from 0 to m" if now.scene.drawing and not now.scene.moves_steps else "the learner's steps"
        self._note.setText(
            f"It runs through {moving}." if self._suffix == ".gif" else self._text.about if self._text else ""
        )
        self._save_button.setEnabled(not problem)
        self._copy_button.setEnabled(not problem and self._suffix != ".gif")

    def _copy(self) -> None:
        with asking.refusals_shown(self), with_progress(self):
            if self._text:
                QGuiApplication.clipboard().setText(self._text.write(completed(self._session)))
                self._session.tell("The text is on the clipboard.")
            else:
                copy_figure(self._session, self._chart, page.parse_size(self._size.currentText()))
            self.accept()

    def _save(self) -> None:
        session = self._session
        name = re.sub(r"\W+", "-", self._what.currentText().lower().removeprefix("the ").partition(" as ")[0])
        if path := asking.file_to_save(self, self._folder / f"{name}{self._suffix}", self._suffix[1:].upper()):
            with asking.refusals_shown(self), with_progress(self):
                if self._text:
                    write_whole(path, self._text.write(completed(session)))
                else:
                    write_figure(
                        completed(session),
                        path,
                        page.parse_size(self._size.currentText()),
                        self._chart,
                        page_theme(session),
                    )
                session.tell(f"Wrote {path.name}.")
                self.accept()
