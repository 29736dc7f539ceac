"""Attaching a file to a task, and reading it while marking. It is never run, nor opened with another program."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtWidgets import QFileDialog, QTextEdit, QWidget

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.learner_file import text_of
from pac_explorer.lessons.attachments import MOST_BYTES, Attachment, attachment_in
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, named, row, set_shown

_MOST_CHARACTERS, _MOST_PARTS = 50_000, 200


class AttachmentEntry(QWidget):
    """The buttons with which a student attaches a file to a task, and the name of that file."""

    changed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name = label(wrap=True)
        self.attach = button("Attach a file…", "A copy of it goes into your hand-in", self._choose)
        self._remove = button("Remove", "Take the file out of your hand-in", lambda: self.changed.emit(""))
        lay_out(self, row(self.attach, self._remove, None), self._name)

    def _choose(self) -> None:
        learner = self._session.workspace.learner.file
        name, _ = QFileDialog.getOpenFileName(self, "Attach a file", learner.path if learner else "", "All (*)")
        if name:
            with asking.refusals_shown(self.window()):
                self.changed.emit(Attachment(Path(name).name, bytes(read_whole(Path(name), MOST_BYTES))).reply)
                self._session.document.attached[Path(name).name] = Path(name)

    def display(self, reply: str, open: bool) -> None:
        file = attachment_in(reply)
        set_shown(self.attach, open)
        set_shown(self._remove, open and file)
        if set_shown(self._name, file) and file:
            self._name.setText(f"{file.title}. It is a copy, made when you attached it.")


class AttachmentView(QWidget):
    """Shows a student's attached file to the teacher, as text or pictures, with a button to save a copy."""

    def __init__(self, session: Session, file: Attachment, folder: Path) -> None:
        super().__init__()
        self._file, self._folder = file, folder
        view = named(QTextEdit(readOnly=True), "The student's file")
        view.setFixedHeight(session.theme.px(190))
        view.setStyleSheet("font-family: Consolas, Menlo, 'DejaVu Sans Mono', monospace")
        cursor = view.textCursor()
        room = _MOST_CHARACTERS
        for part in list(file.parts())[:_MOST_PARTS]:
            image = QImage.fromData(part.data) if part.is_picture else QImage()
            if not image.isNull():
                width = min(image.width(), session.theme.px(420))
                cursor.insertImage(image.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation))
            elif room > 0:
                text = text_of(part.data)
                if text is None:
                    text = "This is neither text nor a picture. Save a copy to read it."
                cursor.insertText(text[:room])
                if len(text) >= room:
                    cursor.insertText("\n… Save a copy to read the rest.")
                room -= len(text)
            cursor.insertText("\n\n")
        view.moveCursor(QTextCursor.MoveOperation.Start)
        heading = row(label(file.title, "", wrap=True), button("Save a copy…", "", self._save))
        heading.layout().setStretch(0, 1)  # type: ignore[union-attr]
        lay_out(self, heading, view)

    def _save(self) -> None:
        name, _ = QFileDialog.getSaveFileName(self, "Save a copy", str(self._folder / self._file.name), "All (*)")
        if name:
            with asking.refusals_shown(self.window()):
                write_whole(Path(name), self._file.data)
