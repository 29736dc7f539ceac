"""The commands of a presentation."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pac_explorer.lessons.document import Place
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.views.focus import next_chart, next_focus

if TYPE_CHECKING:
    from pac_explorer.ui.presenting.screen import StageScreen
    from pac_explorer.ui.widgets.pen import Pen


class _StageCommands:
    """What the commands of a presentation do, and when they apply."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._session = parts.session
        self._document = parts.session.document
        self._presenter = parts.presenter
        self._accepted_problems: set[str] = set()

    def is_on(self) -> bool:
        return self._session.presenting

    @property
    def screen(self) -> StageScreen:
        assert self._presenter.stage
        return self._presenter.stage

    def switch(self, as_window: bool) -> None:
        """Starts presenting in this way, or stops if it already is."""
        already = self.is_on() and self._presenter.as_window == as_window
        if already or self.is_on() or self._is_ready():
            self._presenter.present(not already, as_window)

    def _is_ready(self) -> bool:
        if self._document.lesson is None:
            return True
        from pac_explorer.ui.dialogs.mistakes import is_ready

        return is_ready(self._parts.window, self._session, self._accepted_problems)

    def go(self, by: int) -> None:
        if self.is_on():
            self._presenter.go(by)
        else:
            self._document.turn_to(self._document.index + by)

    def can_go(self, by: int) -> bool:
        if self.is_on():
            return True
        document = self._document
        return 0 <= document.index + by < len(document.pages) and not document.reviewing

    def switch_focus(self, by: int) -> None:
        page = self._document.page
        self._session.edit(lambda _: next_focus(self._session.run, by, has_text=bool(page and page.text)))

    def ask_room(self) -> None:
        from pac_explorer.ui.course.question import ask_the_room

        ask_the_room(self.screen.window(), self._session)

    @property
    def pen(self) -> Pen:
        return self.screen.pen if self.is_on() else self._parts.pictures.pen

    def wipe(self) -> None:
        self._parts.pictures.pen.wipe()
        if self.is_on():
            self.screen.pen.wipe()


def entries(parts: Parts) -> list[Entry]:
    session, presenter, document = parts.session, parts.presenter, parts.session.document
    stage = _StageCommands(parts)
    on = stage.is_on

    def has_slides() -> bool:
        return document.place is not Place.PRACTICE

    return [
        Command(
            "present",
            "&Present",
            partial(stage.switch, as_window=False),
            "F5 | Ctrl+Shift+P | F11",
            has_slides,
            checked=lambda: on() and not presenter.as_window,
            tip="Show the scene or the lesson as slides, on the projector if there is one.",
        ),
        Command(
            "stage-window",
            "Present in a &window",
            partial(stage.switch, as_window=True),
            "Shift+F5 | Ctrl+Shift+O",
            has_slides,
            checked=lambda: on() and presenter.as_window,
            tip="This suits sharing in a call.",
        ),
        Command(
            "swap",
            "&Swap the screens",
            presenter.swap,
            "Ctrl+Shift+X",
            lambda: presenter.can_swap,
            short="Swap",
        ),
        None,
        Command(
            "next-beat",
            "Next step or page",
            partial(stage.go, 1),
            "PgDown | ]",
            partial(stage.can_go, 1),
            short="▶",
        ),
        Command(
            "previous-beat",
            "Previous step or page",
            partial(stage.go, -1),
            "PgUp | [",
            partial(stage.can_go, -1),
            short="◀",
        ),
        Command(
            "what-if",
            "What if: every control",
            lambda: stage.screen.show_controls(not stage.screen.controls_shown),
            "W",
            on,
            lambda: on() and stage.screen.controls_shown,
        ),
        Command(
            "room",
            "The room's guess…",
            stage.ask_room,
            "Q",
            lambda: on() and document.page_scene.asking,
        ),
        Command("next-focus", "Next of picture, steps, proof and chart", partial(stage.switch_focus, 1), "O", on),
        Command(
            "next-chart",
            "Next chart",
            lambda: session.edit(partial(next_chart, by=1)),
            "J",
            lambda: on() and session.run.reveals(Secret.OTHER_CHARTS),
        ),
        Command(
            "blank",
            "Blank the screen",
            lambda: stage.screen.show_blank(not stage.screen.blank),
            "B",
            on,
            lambda: on() and stage.screen.blank,
            "Blank",
        ),
        Command(
            "overview",
            "Overview of the pages",
            lambda: stage.screen.show_overview(stage.screen.overview.isHidden()),
            "L",
            lambda: on() and document.lesson,
            short="Pages",
            tip="Go to any page of the lesson.",
        ),
        Command("go-on", "Next step", partial(stage.go, 1), "Space", on),
        Command(
            "click-on", "Next step, by a clicker", partial(stage.go, 1), "Right | Down", lambda: presenter.has_arrows
        ),
        Command(
            "click-back",
            "Previous step, by a clicker",
            partial(stage.go, -1),
            "Left | Up",
            lambda: presenter.has_arrows,
        ),
        Command(
            "previous-focus",
            "Previous of picture, steps, proof and chart",
            partial(stage.switch_focus, -1),
            "Shift+O",
            on,
        ),
        Command("leave", "Close what is open, or stop", lambda: presenter.escape(parts.pictures), "Esc", on),
        None,
        Command(
            "pen",
            "Pen",
            lambda: stage.pen.use(not stage.pen.active),
            "D",
            checked=lambda: stage.pen.active,
            tip="Draw over the picture. A right-click wipes the marks.",
        ),
        Command("wipe", "Wipe the pen's marks", stage.wipe, "Shift+D"),
        Command(
            "motion",
            "&Motion between steps",
            lambda: session.prefer(motion=not session.preferences.motion),
            checked=lambda: session.preferences.motion,
        ),
    ]
