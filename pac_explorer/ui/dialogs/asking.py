"""Short questions and messages. Their text is never read as markup."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QLineEdit, QMessageBox, QPlainTextEdit, QPushButton, QWidget

from pac_explorer.model.errors import InputError
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, named, row


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)


def run(dialog: QDialog) -> bool:
    try:
        return dialog.exec() == QDialog.DialogCode.Accepted
    finally:
        dialog.deleteLater()


def main_button(text: str, clicked: Callable[[], object]) -> QPushButton:
    made = button(text, "", clicked, "main")
    made.setDefault(True)
    return made


def choose(parent: QWidget, title: str, text: str, answers: Sequence[str]) -> str:
    """The first answer is the default, and the last is that of Escape."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer, QMessageBox.ButtonRole.ActionRole) for answer in answers]
    buttons[0].setProperty("kind", "main")
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    run(box)
    return next(
        (answer for answer, each in zip(answers, buttons, strict=True) if each is box.clickedButton()), answers[-1]
    )


@contextmanager
def refusals_shown(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        choose(parent, "PAC Explorer", str(error), ["OK"])


def ask_for_edit(
    parent: QWidget, session: Session, prompt: str, start: str, read: Callable[[Scene, str], Scene]
) -> None:
    """It stays open, with the text and the reason, until the text is good or the user gives up."""
    dialog, field, problem = (
        Dialog(parent, "PAC Explorer"),
        named(QLineEdit(start), prompt),
        label(wrap=True),
    )

    def accept() -> None:
        try:
            scene = read(session.scene, field.text())
        except InputError as error:
            problem.setText(str(error))
        else:
            session.edit(lambda _: scene)
            dialog.accept()

    buttons = row(None, button("Cancel", "", dialog.reject), main_button("OK", accept))
    lay_out(dialog, label(prompt, "", wrap=True), field, problem, buttons, gap=8, margins=(14,))
    dialog.setMinimumWidth(session.theme.px(380))
    field.selectAll()
    run(dialog)


def show_text(parent: QWidget, title: str, text: str, opening: str = "") -> QDialog:
    """Long text that can be selected and copied. The window goes on working behind it."""
    dialog = Dialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    view = named(QPlainTextEdit(text, readOnly=True), title)
    parts = [label(opening, "", wrap=True)] * bool(opening)
    lay_out(dialog, *parts, view, row(None, main_button("Close", dialog.close)), gap=8, margins=(14,))
    dialog.resize(640, 420)
    dialog.show()
    return dialog


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    kinds = "*.pac *.paclesson *.csv *.tsv *.txt *.xlsx *.ods *.arff *.tab *.data *.libsvm *.svm"
    name, _ = QFileDialog.getOpenFileName(
        parent, "Open", str(folder), f"All files (*);;Scenes, lessons and data ({kinds})"
    )
    return Path(name) if name else None


def file_to_save(parent: QWidget, suggestion: Path, kind: str) -> Path | None:
    """With the suggestion's ending, which is added if the user leaves it out."""
    suffix = suggestion.suffix
    name, _ = QFileDialog.getSaveFileName(parent, f"Save {kind}", str(suggestion), f"{kind.capitalize()} (*{suffix})")
    if not name or name.lower().endswith(suffix):
        return Path(name) if name else None
    path = Path(name + suffix)
    if (
        path.exists()
        and choose(parent, "Replace?", f"{path.name} exists. Replace it?", ["Replace", "Cancel"]) != "Replace"
    ):
        return None
    return path
