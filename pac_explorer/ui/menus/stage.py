"""The Stage menu."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry, When, keys_only
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.views.focus import next_chart, next_focus

if TYPE_CHECKING:
    from pac_explorer.ui.presenting.screen import StageScreen


def entries(parts: Parts) -> list[Entry]:
    session, presenter, document = parts.session, parts.presenter, parts.session.document

    def on() -> bool:
        return session.presenting

    def stage() -> StageScreen:
        assert presenter.stage
        return presenter.stage

    def start(as_window: bool) -> None:
        presenter.present(not (on() and presenter.as_window == as_window), as_window)

    def go(by: int) -> None:
        if on():
            presenter.go(by)
        else:
            document.turn_to(document.index + by)

    def can_go(by: int) -> bool:
        return on() or (0 <= document.index + by < len(document.pages) and not document.reviewing)

    def switch_focus(by: int) -> None:
        session.edit(lambda _: next_focus(session.now, by, has_text=bool(document.page and document.page.text)))

    def ask_room() -> None:
        from pac_explorer.ui.course.question import ask_the_room

        ask_the_room(stage().window(), session)

    def use_pen() -> None:
        pen = (stage().view.pictures if on() else parts.pictures).pen
        pen.use(not pen.active)

    def wipe() -> None:
        for pictures in (parts.pictures, *([stage().view.pictures] if on() else [])):
            pictures.pen.wipe()

    return [
        Command(
            "present",
            "&Present",
            partial(start, False),
            "F5 | Ctrl+Shift+P | F11",
            checked=lambda: on() and not presenter.as_window,
            tip="The stage, on the projector if there is one",
        ),
        Command(
            "stage-window",
            "Present in a &window",
            partial(start, True),
            "Shift+F5 | Ctrl+Shift+O",
            checked=lambda: on() and presenter.as_window,
            tip="For sharing in a call",
        ),
        When(
            lambda: presenter.can_swap,
            [
                Command(
                    "swap",
                    "&Swap the screens",
                    presenter.swap,
                    "Ctrl+Shift+X",
                    lambda: presenter.can_swap,
                    short="Swap",
                ),
            ],
        ),
        None,
        When(
            on,
            [
                Command("next-beat", "Next beat, or page", partial(go, 1), "PgDown | ]", partial(can_go, 1), short="▶"),
                Command(
                    "previous-beat",
                    "Previous beat, or page",
                    partial(go, -1),
                    "PgUp | [",
                    partial(can_go, -1),
                    short="◀",
                ),
                Command(
                    "what-if",
                    "What if: every control",
                    lambda: stage().show_controls(not stage().controls_shown),
                    "W",
                    on,
                    lambda: on() and stage().controls_shown,
                ),
                Command(
                    "room",
                    "The room's guess…",
                    ask_room,
                    "Q",
                    lambda: on() and document.page_scene.asking,
                ),
                Command("next-focus", "Next focus", partial(switch_focus, 1), "O", on),
                Command(
                    "next-chart",
                    "Next chart",
                    lambda: session.edit(partial(next_chart, by=1)),
                    "J",
                    lambda: on() and session.now.reveals(Secret.OTHER_CHARTS),
                ),
                Command(
                    "blank",
                    "Blank the screen",
                    lambda: stage().show_blank(not stage().blank),
                    "B",
                    on,
                    lambda: on() and stage().blank,
                    "Blank",
                ),
            ],
        ),
        keys_only(
            Command("go-on", "Next beat", partial(go, 1), "Space", on),
            Command("previous-focus", "Previous focus", partial(switch_focus, -1), "Shift+O", on),
            Command("leave", "Close what is open, or stop", lambda: presenter.escape(parts.pictures), "Esc", on),
        ),
        None,
        Command(
            "pen",
            "Pen",
            use_pen,
            "D",
            checked=lambda: (stage().view.pictures if on() else parts.pictures).pen.active,
            tip="Draw over the picture",
        ),
        Command("wipe", "Wipe the pen's marks", wipe, "Shift+D"),
        Command(
            "motion",
            "&Motion between beats",
            lambda: session.prefer(motion=not session.preferences.motion),
            checked=lambda: session.preferences.motion,
        ),
    ]
