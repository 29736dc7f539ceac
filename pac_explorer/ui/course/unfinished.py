"""Homework that has been worked on since it was last handed in, and the offer to go on with it."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame

from pac_explorer.files.preferences import load_preferences, save_preferences
from pac_explorer.files.stored import path_from, path_text
from pac_explorer.ui.home import settings_file
from pac_explorer.ui.widgets.basics import button, label, lay_out


def note_unfinished(path: Path, title: str | None) -> None:
    """Without a title, it is finished."""
    preferences = load_preferences(settings_file())
    unfinished = {key: each for key, each in preferences.unfinished.items() if key != path_text(path)}
    if title is not None:
        unfinished[path_text(path)] = title
    if list(unfinished.items()) != list(preferences.unfinished.items()):
        save_preferences(settings_file(), replace(preferences, unfinished=unfinished))


def latest_unfinished(unfinished: dict[str, str]) -> Path | None:
    return next((path_from(name) for name in reversed(unfinished) if path_from(name).is_file()), None)


class UnfinishedBar(QFrame):
    """It names no student, since others may use the computer."""

    def __init__(self, path: Path, title: str, go_on: Callable[[Path], None]) -> None:
        super().__init__()
        self.setObjectName("offer")

        def forget() -> None:
            note_unfinished(path, None)
            self.hide()

        buttons = (
            button("Go on with it", "Open it where you left off.", lambda: go_on(path), "main"),
            button("Later", "It is offered again at the next start.", self.hide),
            button("I am done with it", "Your work is kept, but no longer offered.", forget),
        )
        text = label(f"Your latest work on “{title[:80]}” has not been handed in.", "", wrap=True)
        lay_out(self, text, *buttons, across=True, gap=8, margins=(16, 6, 14, 6))
        self.layout().setStretch(0, 1)  # type: ignore[union-attr]
