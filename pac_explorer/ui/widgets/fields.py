"""Fields that show a part of the scene, and edit it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QStyledItemDelegate

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.model.experiments.learner_spec import whole_number
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.platform import offers_undo_keys
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import named, set_state
from pac_explorer.ui.widgets.narrow_box import NarrowBox


class TextField(QLineEdit):
    """A line of text that shows a part of the scene and edits it. Text that is refused stays, to be mended."""

    def __init__(self, session: Session, name: str, tip: str, read: Callable[[Scene, str], Scene]) -> None:
        super().__init__(maxLength=1_000_000)
        named(self, name, tip)
        self._session, self._read = session, read
        self._shown = ""
        self._refused_in: Scene | None = None
        self.editingFinished.connect(self._commit)
        self.returnPressed.connect(self._leave)
        session.commanded.connect(self._commit_if_typing)

    def display(self, text: str) -> None:
        moved_on = self._refused_in not in (None, self._session.scene) and not self.hasFocus()
        if text != self._shown or moved_on:
            self._shown = text
            self._revert()

    def _commit_if_typing(self) -> None:
        if self.hasFocus():
            self._commit()

    def _leave(self) -> None:
        """After Enter, the keys are for the picture again."""
        self._commit()
        if self._refused_in is None:
            self._session.actions["focus"].trigger()

    def _revert(self) -> None:
        self._refused_in = None
        self.setText(self._shown)
        self.setCursorPosition(0)
        set_state(self, "alarming", False)

    def _commit(self) -> None:
        text = self.text()
        if text == self._shown or self._session.edit(lambda scene: self._read(scene, text)):
            self._revert()
        else:
            self._refused_in = self._session.scene
            set_state(self, "alarming", True)

    def event(self, event: QEvent) -> bool:
        """The field keeps Undo to itself only while something is being typed."""
        if offers_undo_keys(event) and not (self.isUndoAvailable() or self.isRedoAvailable()):
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._revert()
        else:
            super().keyPressEvent(event)


class CountField(QSpinBox):
    """A spin box that takes a formula, and refuses with the cause where a plain one drops the keys that it dislikes."""

    def __init__(self, session: Session, name: str, tip: str, round_up: bool = False) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        named(self, name, tip)
        self._session = session
        self.subject = name  # of the sentence that refuses
        self.round_up = round_up  # a formula whose value is not whole, as for a sample size

    def _read(self, text: str) -> int:
        typed = text.removeprefix(self.prefix()).removesuffix(self.suffix())
        count = read_whole(typed, self.subject, self.round_up)
        return whole_number(count, self.subject, self.minimum(), self.maximum())

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._read(text)
        except InputError:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> int:
        return self._read(text)

    def event(self, event: QEvent) -> bool:
        if offers_undo_keys(event) and not self.lineEdit().isModified():
            return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """After Enter, the keys are for the picture again."""
        is_entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasAcceptableInput()
        super().keyPressEvent(event)
        if is_entered:
            self._session.actions["focus"].trigger()

    def fixup(self, text: str) -> str:
        """Qt calls this when the typing ends on something invalid, and then shows the old value again."""
        try:
            self._read(text)
        except InputError as error:
            self._session.complain(str(error))
        return text


class ChoiceField(NarrowBox):
    """A drop-down list whose choice edits the scene."""

    def __init__(self, session: Session, name: str, tip: str, choose: Callable[[Scene, int], Scene]) -> None:
        super().__init__(name, tip)
        self._names: Sequence[str] = ()
        self.setItemDelegate(QStyledItemDelegate(self))  # the usual one ignores the style sheet
        self.currentIndexChanged.connect(lambda index: session.edit(lambda scene: choose(scene, index)))

    def display(self, names: Sequence[str], current: int) -> None:
        self.blockSignals(True)
        if names != self._names:
            self._names = names
            self.clear()
            self.addItems(list(names))
        self.setCurrentIndex(current)
        self.blockSignals(False)


def tick_box(session: Session, name: str, tip: str, choose: Callable[[Scene, bool], Scene]) -> QCheckBox:
    box = named(QCheckBox(name), name, tip)
    box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    box.clicked.connect(lambda: session.edit(lambda scene: choose(scene, box.isChecked())))
    return box
