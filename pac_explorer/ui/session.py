"""What belongs to one window: its theme, size of type, tool and commands. Its parts reach the document through it."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication

from pac_explorer.figures.theme import PALETTES, Theme
from pac_explorer.files.chapters import is_of_the_course
from pac_explorer.files.glossary import Term, terms_of
from pac_explorer.files.preferences import Preferences, load_preferences, save_preferences
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.home import settings_file
from pac_explorer.ui.tools import tools_for
from pac_explorer.ui.workspace import Workspace, draw
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import LABELS, PRESETS, USUAL, Symbols


@lru_cache(maxsize=4)
def _theme(name: str, text_size: float, labels: tuple[str, str]) -> Theme:
    return Theme(name, text_size, labels=labels)


def _symbols_in(preferences: Preferences) -> Symbols:
    return dataclasses.replace(
        PRESETS.get(preferences.notation, USUAL), labels=LABELS.get(preferences.labels, USUAL.labels)
    )


def _palette_for(scheme: Qt.ColorScheme) -> str:
    return "dark" if scheme is Qt.ColorScheme.Dark else "light"


class Session(QObject):
    """What the parts of one window share: its theme, tool and commands, and the way to the open document."""

    restyled = Signal()
    term_wanted = Signal(str)  # of the glossary, or of the open lesson
    entry_wanted = Signal(str)  # of the glossary, in full
    course_page_wanted = Signal(object, int)  # the path of a lesson, and the index of its page
    label_wanted = Signal(str)  # the id of a theorem or its like
    stage_unwanted = Signal()
    commanded = Signal()  # a command is about to run, so text that is being typed counts now

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.workspace, self.document, self.jobs = workspace, workspace.document, workspace.jobs
        self.edit, self.refresh = workspace.edit, workspace.refresh
        self.complain, self.tell = workspace.complain, workspace.tell
        self.displays: list[Callable[[Run], None]] = []
        self.actions: dict[str, QAction] = {}
        self.preferences = load_preferences(settings_file())
        self.document.preferred_symbols = _symbols_in(self.preferences)
        self.presenting = False
        self._system_theme = _palette_for(QGuiApplication.styleHints().colorScheme())
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_the_system)
        self.side_wanted = True
        self.example_opening: int | None = None  # which of the document's openings was a ready example
        self.sheet_seed = 0  # of the last problem sheet, so that its solutions can follow
        self._tool = "place"

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def run(self) -> Run:
        return self.workspace.run

    @property
    def theme(self) -> Theme:
        name = self.preferences.theme
        return _theme(
            name if name in PALETTES else self._system_theme, self.preferences.text_size, self.document.symbols.labels
        )

    def _follow_the_system(self, scheme: Qt.ColorScheme) -> None:
        theme = self.theme
        self._system_theme = _palette_for(scheme)
        if self.theme != theme:
            self.restyled.emit()

    @property
    def plain(self) -> bool:
        """Whether a lesson's page is on show with only the controls that it needs."""
        return self.document.page is not None and not self.scene.view.unlocked

    @property
    def own_terms(self) -> tuple[Term, ...]:
        """Those that the open lesson defines. The course's are in the glossary."""
        lesson = self.document.lesson
        return terms_of(lesson.context) if lesson and not is_of_the_course(lesson) else ()

    @property
    def shows_editor(self) -> bool:
        """Whether the source of a lesson takes the place of the workbench."""
        return self.document.editing and self.workspace.preview != "scene"

    @property
    def tool(self) -> str:
        usable = tools_for(self.run)
        if self._tool in usable:
            return self._tool
        return usable[0] if usable else ""

    def prefer_tool(self, tool: str) -> None:
        """The tool comes into use as soon as the scene allows it."""
        self._tool = tool

    def choose_tool(self, tool: str) -> None:
        self.prefer_tool(tool)
        self.refresh()

    def prefer(self, **changes: Any) -> None:
        theme = self.theme
        path = settings_file()
        self.preferences = replace(self.preferences, **changes)
        self.document.preferred_symbols = _symbols_in(self.preferences)
        # Another window may have changed the rest.
        save_preferences(path, replace(load_preferences(path, self.preferences), **changes))
        if self.theme != theme:
            self.restyled.emit()
        self.refresh()

    def show(self, **changes: Any) -> None:
        self.document.history.show(**changes)

    def accept(self, action: ActionSpec) -> None:
        if action.edit and action.enabled:
            self.edit(action.edit, notice=action.notice)
        if action.command:
            self.actions[action.command].trigger()

    @contextmanager
    def displays_while(self, wanted: Callable[[], bool]) -> Iterator[None]:
        """The displays that are made in here rest while they are not wanted."""
        outer = self.displays
        inner: list[Callable[[Run], None]] = []
        self.displays = inner
        yield
        self.displays = outer

        def draw_all(run: Run) -> None:
            if wanted():
                for display in inner:
                    draw(display, run)

        outer.append(draw_all)

    def leave(self) -> None:
        """Stops the drawing of this window's displays, once it has closed."""
        self.workspace.windows[:] = [each for each in self.workspace.windows if each is not self.displays]
