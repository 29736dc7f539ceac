"""What the parts of one window share. They send it edits, and it has them all draw the result."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtGui import QAction

from pac_explorer.figures.theme import PALETTES, Theme
from pac_explorer.files.preferences import load_preferences, save_preferences
from pac_explorer.model.errors import InputError
from pac_explorer.model.notation import counted
from pac_explorer.scene.cards import Edit, Offer
from pac_explorer.scene.document import Document
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.situation import Situation
from pac_explorer.ui.jobs import Jobs
from pac_explorer.ui.tools import tools_for


def home() -> Path:
    """The folder of the settings and the recovery copies."""
    usual = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("PAC_EXPLORER_HOME") or Path(usual) / "pac-explorer")


def settings_file() -> Path:
    return home() / "settings.json"


class Cancelled(BaseException):
    """The user stopped waiting. It ends the whole command, without a message."""


class Session(QObject):
    said = Signal(str, bool)  # a message, and whether it is a complaint
    restyled = Signal()
    commanded = Signal()  # a command is about to run, so text that is being typed counts now

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document()
        self.document.listeners.append(self.refresh)
        self.jobs = Jobs(self, self.refresh)
        self.now = Situation(self.scene, self.jobs)
        self.views: list[Callable[[Situation], None]] = []
        self.actions: dict[str, QAction] = {}
        self.preferences = load_preferences(settings_file())
        self.presenting_scale = 0.0  # 0 while not presenting
        self.cramped = False  # the middle of the window is narrow for its type
        self.waiting = False  # for long work, during which the scene must stay as it is
        self._tool = "place"
        self._gesture: object = None
        self._refreshing = self._stale = False

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def presenting(self) -> bool:
        return self.presenting_scale > 0

    @property
    def theme(self) -> Theme:
        name = self.preferences.theme if self.preferences.theme in PALETTES else "light"
        return Theme(name, self.presenting_scale or self.preferences.text_size, self.presenting)

    @property
    def tool(self) -> str:
        usable = tools_for(self.now)
        return self._tool if self._tool in usable else usable[0] if usable else ""

    def prefer_tool(self, tool: str) -> None:
        """It comes into use as soon as the scene allows it."""
        self._tool = tool

    def choose_tool(self, tool: str) -> None:
        self.prefer_tool(tool)
        self.refresh()

    def prefer(self, **changes: Any) -> None:
        theme, path = self.theme, settings_file()
        self.preferences = replace(self.preferences, **changes)
        # Another window may have changed the rest.
        save_preferences(path, replace(load_preferences(path), **changes))
        if self.theme != theme:
            self.restyled.emit()
        self.refresh()

    def edit(self, change: Edit, gesture: object = None, notice: str = "") -> bool:
        """Bad input gets its message and changes nothing."""
        if self.waiting:
            return False
        try:
            scene = change(self.scene)
        except InputError as error:
            self.complain(str(error))
            self.refresh()
            return False
        if gesture is None or gesture is not self._gesture:
            consequence, alarming = self._consequence(scene)
            self.said.emit(f"{consequence} {notice}".strip(), alarming)
        self._gesture = gesture
        self.document.history.edit(scene, gesture)
        return True

    def _consequence(self, scene: Scene) -> tuple[str, bool]:
        """What an edit does that the user may not have meant, and whether it replaces work."""
        if scene.planar != self.scene.planar and self.document.history.desk.other.examples.m:
            return "That replaced the scene that was here. Undo brings it back.", True
        if scene.by_hand and self.scene.drawing and (own := self.scene.examples.m):
            return f"The edited draws replace your own {counted(own, 'example')}. Undo brings everything back.", True
        if scene.by_hand and self.scene.drawing:
            return "You edited the draws, so they are your own examples now. Undo goes back to random draws.", False
        return "", False

    def show(self, **changes: Any) -> None:
        self.document.history.show(**changes)

    def accept(self, offer: Offer) -> None:
        if offer.edit and offer.enabled:
            self.edit(offer.edit)
        if offer.command:
            self.actions[offer.command].trigger()

    def stop_waiting(self) -> None:
        self.waiting = False

    def complain(self, message: str) -> None:
        self.said.emit(message, True)

    def tell(self, message: str) -> None:
        self.said.emit(message, False)

    def refresh(self) -> None:
        self._stale = True
        # Hiding a field ends its editing, which can be an edit in the middle of a refresh.
        while self._stale and not self._refreshing:
            self._stale, self._refreshing = False, True
            try:
                self._draw_all()
            finally:
                self._refreshing = False

    def _draw_all(self) -> None:
        self.now = Situation(self.scene, self.jobs)
        with self.jobs.round():
            for view in self.views:
                try:
                    view(self.now)
                except Exception as fault:  # one broken panel must not take Undo and Save with it
                    sys.excepthook(type(fault), fault, fault.__traceback__)
