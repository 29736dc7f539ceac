"""Labels, buttons and layouts, each with its accessible name and tooltip."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAction
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QPushButton, QScrollArea, QSizePolicy, QToolButton, QWidget

from pac_explorer.views.description import described
from pac_explorer.views.graphics import Figure

W = TypeVar("W", bound=QWidget)
_SHOWN_OR_HIDDEN_BEFORE = Qt.WidgetAttribute.WA_WState_ExplicitShowHide


def plain_tip(text: str) -> str:
    """The text as a tooltip. Qt would otherwise read a name such as <b>x</b> as markup."""
    return f"<span>{html.escape(text)}</span>" if text else ""


def literal(text: str) -> str:
    """The text for a button or a menu, where & would otherwise mark a shortcut."""
    return text.replace("&", "&&")


def named(widget: W, name: str, tip: str = "") -> W:
    widget.setAccessibleName(name)
    widget.setToolTip(plain_tip(tip or name))
    return widget


def describe(widget: QWidget, figure: Figure | None, keys: str = "") -> None:
    """Puts a figure into words, but only while a screen reader listens, since it would slow every click."""
    said = described(figure) if figure is not None and QAccessible.isActive() else ""
    widget.setAccessibleDescription(f"{said} {keys}".strip())


def label(text: str = "", kind: str = "note", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, indent=0)
    made.setProperty("kind", kind)
    return made


def button(text: str, tip: str, clicked: Callable[[], object], kind: str = "") -> QPushButton:
    """A button whose click leaves the keyboard where it was, in the picture."""
    made = named(QPushButton(literal(text), autoDefault=False), text, tip)
    made.setProperty("kind", kind)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.clicked.connect(lambda: clicked())
    return made


class EntryButton(QPushButton):
    """A button that holds labels, and is as tall as they need to be."""

    def __init__(self, name: str, clicked: Callable[[], object]) -> None:
        super().__init__(autoDefault=True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setProperty("kind", "entry")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: clicked())


def action_button(action: QAction, kind: str = "") -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setAccessibleName(action.text().replace("&", ""))
    made.setProperty("kind", kind)
    return made


def set_state(widget: QWidget, name: str, value: object) -> None:
    """Change a property that the style sheet reads."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def set_shown(widget: QWidget, shown: object) -> bool:
    if widget.isHidden() == bool(shown) or not widget.testAttribute(_SHOWN_OR_HIDDEN_BEFORE):
        widget.setVisible(bool(shown))
    return bool(shown)


def lay_out(owner: W, *parts: QWidget | None, across: bool = False, gap: int = 4, margins: tuple[int, ...] = (0,)) -> W:
    """Gives the owner a box layout. None is a stretch. Margins are one for all sides, or left, top, right, bottom."""
    layout = QBoxLayout(QBoxLayout.Direction.LeftToRight if across else QBoxLayout.Direction.TopToBottom, owner)
    layout.setContentsMargins(*(margins * 4)[:4])
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(part)
    return owner


def column(*parts: QWidget | None, gap: int = 4) -> QWidget:
    return lay_out(QWidget(), *parts, gap=gap)


def row(*parts: QWidget | None, gap: int = 8) -> QWidget:
    return lay_out(QWidget(), *parts, across=True, gap=gap)


def titled(field: QWidget) -> QWidget:
    return column(label(field.accessibleName()), field, gap=2)


def scrolling(content: QWidget, name: str = "", area: QScrollArea | None = None) -> QScrollArea:
    """Puts the content into a new scrolling area, or into the given one."""
    scroller = area or QScrollArea()
    scroller.setWidgetResizable(True)
    scroller.setObjectName(name)
    scroller.setFrameShape(QFrame.Shape.NoFrame)
    scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    scroller.verticalScrollBar().rangeChanged.connect(  # Tab stops here only if there is something to scroll
        lambda _, most: scroller.setFocusPolicy(Qt.FocusPolicy.TabFocus if most else Qt.FocusPolicy.NoFocus)
    )
    content.setMinimumWidth(1)  # never wider than the area, whatever it holds
    scroller.setWidget(content)
    return scroller


def segmented(*actions: QAction) -> QFrame:
    """Buttons side by side, of which one is on."""
    segments = [action_button(action, "segment") for action in actions]
    for each in segments:
        each.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    frame = lay_out(QFrame(), *segments, across=True, gap=0, margins=(2,))
    frame.setObjectName("switch")
    return frame
