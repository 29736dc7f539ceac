"""The fields of the editor's forms. Each starts from a value, and reports every change at once."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFrame, QLineEdit, QPlainTextEdit, QPushButton, QWidget

from pac_explorer.lessons.numeric import require_one_reading
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.ui.widgets.actions import new_menu
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, literal, named, set_shown, titled
from pac_explorer.ui.widgets.flow import Flow

T = TypeVar("T")
_LONGEST_IN_A_ROW = 14


def line(name: str, text: str, changed: Callable[[str], object], tip: str = "") -> QWidget:
    field = named(QLineEdit(text), name, tip)
    field.setCursorPosition(0)
    field.textEdited.connect(changed)
    return titled(field)


def lines(name: str, text: str, changed: Callable[[str], object], count: int = 3, hint: str = "") -> QWidget:
    field = named(QPlainTextEdit(text, tabChangesFocus=True, placeholderText=hint), name, hint)
    field.setFixedHeight((count + 1) * (field.fontMetrics().lineSpacing() + 1))
    field.textChanged.connect(lambda: changed(field.toPlainText()))
    return titled(field)


def number(
    name: str,
    value: float | None,
    changed: Callable[[float | None], object],
    within: tuple[float, float] = (0, limits.MAGNITUDE),
    whole: bool = False,
    if_empty: str = "",
) -> QWidget:
    """It may be left empty if `if_empty` says what that means. Text that is refused changes nothing."""
    field = named(QLineEdit("" if value is None else TEXT.number(value), placeholderText=if_empty), name)
    problem = label(wrap=True)
    problem.setProperty("state", "wrong")

    def read(text: str) -> float | None:
        if if_empty and not text.strip():
            return None
        require_one_reading(text, name)
        typed_value = read_whole(text, name) if whole else read_number(text, name)
        low, high = within
        if not low <= typed_value <= high:
            raise InputError(f"{name} must lie between {low:g} and {high:g}.")
        return typed_value

    def typed(text: str) -> None:
        try:
            changed(read(text))
            problem.setText("")
        except InputError as error:
            problem.setText(str(error))
        set_shown(problem, problem.text())

    field.textEdited.connect(typed)
    made = column(titled(field), problem, gap=0)
    problem.hide()
    return made


class _Box(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the form must not change the lesson


def menu(name: str, options: Mapping[T, str], chosen: Callable[[T], object]) -> QPushButton:
    def drop_down() -> None:
        entries = new_menu(made.window())
        for key, text in options.items():
            entries.addAction(text, partial(chosen, key))
        entries.popup(made.mapToGlobal(made.rect().bottomLeft()))

    made = named(button(f"{name} ▾", "", drop_down), name)
    return made


def choice(name: str, options: Mapping[T, str], value: T, changed: Callable[[T], object]) -> QWidget:
    box = named(_Box(maxVisibleItems=16), name)
    keys = list(options)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItems(list(options.values()))
    box.view().setMinimumWidth(box.view().sizeHintForColumn(0) + 30)
    box.setCurrentIndex(keys.index(value) if value in keys else -1)
    box.activated.connect(lambda index: changed(keys[index]))
    return titled(box)


def tick(name: str, on: bool, changed: Callable[[bool], object]) -> QCheckBox:
    box = named(QCheckBox(literal(name)), name)
    box.setChecked(on)
    box.toggled.connect(changed)
    return box


def ticks(
    name: str, options: Mapping[T, str], values: Collection[T], changed: Callable[[tuple[T, ...]], object]
) -> QWidget:
    def report(_: bool) -> None:
        changed(tuple(key for key, box in boxes.items() if box.isChecked()))

    boxes = {key: tick(text, key in values, report) for key, text in options.items()}
    short = max(map(len, options.values()), default=0) <= _LONGEST_IN_A_ROW
    parts: list[QWidget] = [Flow(*boxes.values(), gap=6)] if short else [*boxes.values()]
    return column(label(name, wrap=True), *parts, gap=3)


def framed(*parts: QWidget) -> QFrame:
    frame = lay_out(QFrame(), *parts, margins=(8,))
    frame.setObjectName("card")
    return frame
