"""What differs between keyboards and pointers: the names of keys, and a trackpad's events."""

import re
import sys

import numpy as np
from PySide6.QtCore import QDateTime, QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QNativeGestureEvent, QSinglePointEvent, QWheelEvent

from pac_explorer.model.core.sample import Array

COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier  # with these, a key types nothing
ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
SIGNS = {"+": True, "=": True, "-": False, "−": False}  # = is + without Shift on many keyboards
ZOOM_KEYS = {sign: 1.4 if more else 1 / 1.4 for sign, more in SIGNS.items()} | {"0": 0.0}  # 0 is out to the whole
MOST_ENLARGED = 3
WHEEL_ZOOMS = "Wheel zooms"
# On a Mac, Qt's Ctrl is the Command key.
_MAC_KEYS = {"Ctrl": "⌘", "Alt": "Option", "Del": "Fn+Delete", "Backspace": "Delete", "Enter": "Return"}
_MAC_KEYS |= {"PgUp": "Fn+Up", "PgDown": "Fn+Down", WHEEL_ZOOMS: "Pinch or wheel zooms"}
_KEY = re.compile(
    rf"\b(?:(?:Ctrl|Alt)(?=[-+]\S| or the)|Del|Backspace|Enter(?! [a-z])|PgUp|PgDown|{re.escape(WHEEL_ZOOMS)})\b"
)


def on_mac() -> bool:
    return sys.platform == "darwin"


def in_own_words(text: str) -> str:
    """Text that names a PC's keys, for the keyboard in use."""
    return _KEY.sub(lambda key: _MAC_KEYS[key[0]], text) if on_mac() else text


def in_order(shortcuts: list[str]) -> list[str]:
    """A menu shows the first, which on a Mac laptop should not need fn."""
    if not on_mac():
        return shortcuts
    return sorted(shortcuts, key=lambda keys: bool(re.fullmatch("F[0-9]+|Del|PgUp|PgDown", keys)))


def zoom_of(event: QWheelEvent | QNativeGestureEvent) -> float:
    """How much a turn of the wheel, or a pinch, enlarges."""
    if isinstance(event, QWheelEvent):
        return float(1.0015 ** max(-600, min(event.angleDelta().y(), 600)))
    return max(0.2, 1 + event.value()) if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture else 1


def pans(event: QWheelEvent) -> bool:
    """Whether the event is two fingers on a trackpad, which pan, and not a mouse wheel.

    A Mac gives pixels for a mouse wheel too, but then in whole notches and outside any gesture.
    """
    if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        return False
    turn = event.angleDelta()
    in_notches = not turn.isNull() and turn.x() % 120 == turn.y() % 120 == 0
    return event.phase() != Qt.ScrollPhase.NoScrollPhase or not (event.pixelDelta().isNull() or in_notches)


def offers_undo_keys(event: QEvent) -> bool:
    """Whether Qt asks if a widget wants the keys for Undo or Redo, which otherwise go to the window."""
    if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.ShortcutOverride:
        return False
    return event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo)


def pixel_of(event: QSinglePointEvent) -> Array:
    return np.array([event.position().x(), event.position().y()])


def date_and_time(seconds: float) -> str:
    """In English like the sentence around it, whatever the system's language."""
    return QLocale.c().toString(QDateTime.fromSecsSinceEpoch(int(seconds)), "d MMMM yyyy 'at' HH:mm")
