"""Short questions and messages. Their text is never read as markup."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QWidget,
)

from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.screens import keep_on_screen
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, row
from pac_explorer.ui.workspace import Cancelled

_MARGIN, _GAP = 14, 10
T = TypeVar("T")


class Dialog(QDialog):
    """The base of every dialog: some parts above a row of buttons, always within the screen."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)

    def fill(self, *parts: QWidget, buttons: Sequence[QWidget], width: int = 0, height: int = 0) -> None:
        """On a small screen the parts scroll, and the buttons stay in sight. The size is at least what they ask for."""
        content = column(*parts, gap=8)
        ending = row(None, *buttons)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(content)
        lay_out(self, area, ending, gap=_GAP, margins=(_MARGIN,))
        self.ensurePolished()
        inner = max(width - 2 * _MARGIN, content.minimumSizeHint().width(), ending.minimumSizeHint().width())
        tall = max(content.heightForWidth(inner), content.minimumSizeHint().height()) + ending.sizeHint().height()
        self.resize(inner + 2 * _MARGIN, max(height, tall + _GAP + 2 * _MARGIN))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            keep_on_screen(self)


def run_dialog(dialog: QDialog) -> bool:
    try:
        return dialog.exec() == QDialog.DialogCode.Accepted
    finally:
        dialog.deleteLater()


def main_button(text: str, clicked: Callable[[], object]) -> QPushButton:
    made = button(text, "", clicked, "main")
    made.setDefault(True)
    return made


def choose(parent: QWidget, title: str, text: str, answers: Mapping[T | None, str]) -> T | None:
    """Each answer has the words on its button, and the first is the default. Escape gives None."""
    dialog = Dialog(parent, title)
    given: list[T | None] = [None]

    def answer(chosen: T | None) -> None:
        given.append(chosen)
        dialog.accept()

    first, *others = answers
    buttons = [main_button(answers[first], partial(answer, first))]
    buttons += [button(answers[each], "", partial(answer, each)) for each in others]
    for each in buttons:
        each.setAutoDefault(True)  # so that Enter presses the one that Tab has reached
    message = label(text, "", wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    dialog.fill(message, buttons=buttons, width=parent.fontMetrics().averageCharWidth() * 58)
    buttons[0].setFocus()
    run_dialog(dialog)
    return given[-1]


def confirm(parent: QWidget, title: str, text: str, action: str, risky: bool = False) -> bool:
    """Asks whether to do something. If it is risky, Enter cancels."""
    answers = {None: "Cancel", True: action} if risky else {True: action, None: "Cancel"}
    return bool(choose(parent, title, text, answers))


def inform(parent: QWidget, title: str, text: str) -> None:
    choose(parent, title, text, {None: "OK"})


@contextmanager
def refusals_shown(parent: QWidget) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        inform(parent, "PAC Explorer", str(error))
    except Cancelled:
        pass


def ask_for_edit(
    parent: QWidget, session: Session, prompt: str, start: str, read: Callable[[Scene, str], Scene]
) -> None:
    """Asks for a line of text that edits the scene. Text that is refused stays, with the reason, to be mended."""
    dialog = Dialog(parent, "PAC Explorer")
    field = named(QLineEdit(start), prompt)
    problem = label(wrap=True)

    def accept() -> None:
        try:
            scene = read(session.scene, field.text())
        except InputError as error:
            problem.setText(str(error))
        else:
            session.edit(lambda _: scene)
            dialog.accept()

    problem.setMinimumHeight(session.theme.px(34))
    buttons = [button("Cancel", "", dialog.reject), main_button("OK", accept)]
    dialog.fill(label(prompt, "", wrap=True), field, problem, buttons=buttons, width=session.theme.px(380))
    field.setFocus()
    field.selectAll()
    run_dialog(dialog)


def show_text(parent: QWidget, title: str, text: str, opening: str = "") -> QDialog:
    """Long text that can be selected and copied. The window goes on working behind it."""
    dialog = Dialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    view = named(QPlainTextEdit(text, readOnly=True), title)
    parts = [label(opening, "", wrap=True)] if opening else []
    dialog.fill(*parts, view, buttons=[main_button("Close", dialog.close)], width=640, height=420)
    dialog.show()
    return dialog


def file_to_open(parent: QWidget, folder: Path) -> Path | None:
    kinds = "*.pac *.md *.paclesson *.pacwork *.csv *.tsv *.txt *.xlsx *.ods *.arff *.tab *.data *.libsvm *.svm"
    name, _ = QFileDialog.getOpenFileName(
        parent, "Open", str(folder), f"All files (*);;Scenes, lessons and data ({kinds})"
    )
    return Path(name) if name else None


def safe_name(title: str) -> str:
    """What every system allows as the name of a file."""
    return "".join(sign for sign in title if sign.isalnum() or sign in " -_")[:60].strip() or "Untitled"


def file_to_save(parent: QWidget, suggestion: Path, kind: str, others: Sequence[str] = ()) -> Path | None:
    """Asks where to save. The suggestion's ending is added, unless the user types it or one of the others."""
    suffix = suggestion.suffix
    patterns = " ".join(f"*{each}" for each in dict.fromkeys((suffix, *others)))  # or the system would add its own
    name, _ = QFileDialog.getSaveFileName(
        parent, f"Save {kind}", str(suggestion), f"{kind[0].upper()}{kind[1:]} ({patterns})"
    )
    if not name:
        return None
    if name.lower().endswith((suffix, *others)):
        return Path(name)
    return unless_kept(parent, Path(name + suffix))


def unless_kept(parent: QWidget, path: Path) -> Path | None:
    """The path, unless a file is there that the user wants to keep. For a name that no file dialog has checked."""
    if path.exists() and not confirm(parent, "Replace?", f"{path.name} exists. Replace it?", "Replace"):
        return None
    return path
