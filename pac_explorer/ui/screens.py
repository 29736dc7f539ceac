"""Keeping a window on its screen."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtWidgets import QWidget

_USUAL_FRAME = QMargins(8, 38, 8, 8)  # until the window has been shown, its title bar cannot be measured


def room_for(window: QWidget) -> QRect:
    """Where the inside of the window can be."""
    handle = window.windowHandle()
    frame = handle.frameMargins() if handle and handle.isExposed() else _USUAL_FRAME
    return (window.parentWidget() or window).screen().availableGeometry().marginsRemoved(frame)


def keep_on_screen(window: QWidget) -> None:
    if window.isMaximized() or window.isFullScreen():
        return
    room, place = room_for(window), window.geometry()
    window.setMinimumSize(window.minimumSize().boundedTo(room.size()))
    place.setSize(place.size().boundedTo(room.size()))
    place.moveLeft(max(room.left(), min(place.left(), room.right() + 1 - place.width())))
    place.moveTop(max(room.top(), min(place.top(), room.bottom() + 1 - place.height())))
    window.setGeometry(place)
