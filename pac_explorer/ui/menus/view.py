"""The View menu."""

from functools import partial

from pac_explorer.figures.theme import PALETTES
from pac_explorer.files.preferences import TEXT_SIZES
from pac_explorer.model.core.notation import counted
from pac_explorer.scene.plane_window import has_equal_axes
from pac_explorer.scene.scene import Domain
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry, When, keys_only
from pac_explorer.ui.dialogs.asking import show_text
from pac_explorer.ui.dialogs.controls import choose_controls
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.panels.results import panel_actions
from pac_explorer.ui.session import Session
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of, focusing
from pac_explorer.views.text import formula

_MOST_PARTS_SHOWN = 5_000


def _domain_command(session: Session, domain: Domain, text: str, keys: str, tip: str) -> Command:
    return Command(
        domain,
        text,
        lambda: session.document.history.switch(domain),
        keys,
        lambda: session.scene.shows("domain"),
        lambda: session.scene.domain == domain,
        tip=tip,
    )


def _switch_panel(session: Session, panel: str) -> None:
    if session.presenting:
        session.edit(partial(focusing, focus="picture" if focus_of(session.run) == panel else panel))
    else:
        session.accept(panel_actions(session.run)[panel])


def _panel_command(session: Session, panel: str, text: str, keys: str) -> Command:
    return Command(
        panel,
        text,
        partial(_switch_panel, session, panel),
        keys,
        lambda: session.scene.shows("panels"),
        lambda: session.run.panel == panel,
    )


def _theme_command(session: Session, name: str) -> Command:
    return Command(
        name, name.capitalize(), lambda: session.prefer(theme=name), checked=lambda: session.theme.name == name
    )


def _enlarge_text(session: Session) -> None:
    larger = [size for size in TEXT_SIZES if size > session.theme.scale]
    if larger:
        session.prefer(text_size=min(larger))


def _shrink_text(session: Session) -> None:
    smaller = [size for size in TEXT_SIZES if size < session.theme.scale]
    if smaller:
        session.prefer(text_size=max(smaller))


def _show_whole_formula(parts: Parts) -> None:
    h = parts.session.run.shown
    if h is None:
        return
    count, part = h.size()
    too_long = count > _MOST_PARTS_SHOWN
    text = formula(h, parts.session.scene.names, most=_MOST_PARTS_SHOWN if too_long else None)
    cut = f"The first {_MOST_PARTS_SHOWN:,} are here; Export has them all." if too_long else ""
    show_text(parts.window, "The whole hypothesis", text, f"{counted(count, part)}. {cut}")


def entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def toggle_side() -> None:
        session.side_wanted = not session.side_wanted
        session.refresh()

    def planar() -> bool:
        return session.scene.planar

    def canvas() -> bool:
        return session.scene.on_canvas

    return [
        _domain_command(session, "plane", "&Plane", "Ctrl+1", "Points in the plane"),
        _domain_command(session, "line", "&Line", "Ctrl+8", "Points on a number line"),
        _domain_command(session, "table", "&Table", "Ctrl+2", "Rows of bits"),
        None,
        _panel_command(session, "algorithm", "Algorithm tab", "Ctrl+3"),
        _panel_command(session, "proof", "Proof tab", "Ctrl+4"),
        When(
            lambda: open_chart(session.scene),
            [
                Command(
                    "enlarge-chart",
                    "E&nlarge the chart",
                    lambda: session.show(focus="picture" if focus_of(session.run) == "chart" else "chart"),
                    "Ctrl+6",
                    lambda: open_chart(session.scene) and session.run.reveals(Secret.ANSWER),
                    lambda: focus_of(session.run) == "chart",
                    "Enlarge",
                    "Give the chart the middle of the window",
                ),
            ],
        ),
        Command(
            "whole-formula",
            "The &whole hypothesis…",
            partial(_show_whole_formula, parts),
            "",
            lambda: session.run.shown and session.run.reveals(Secret.VERDICT),
        ),
        None,
        When(
            canvas,
            [
                Command("zoom-in", "Zoom in", lambda: parts.pictures.canvas.zoom(1.4), "Ctrl++ | Ctrl+=", canvas),
                Command("zoom-out", "Zoom out", lambda: parts.pictures.canvas.zoom(1 / 1.4), "Ctrl+-", canvas),
                Command("fit", "&Fit to view", lambda: parts.pictures.canvas.fit(), "Ctrl+0", canvas),
                Command(
                    "equal-axes",
                    "E&qual scales",
                    lambda: parts.pictures.canvas.switch_scales(),
                    "E",
                    planar,
                    lambda: planar() and has_equal_axes(session.scene),
                    tip="One unit is as long on both axes, so that circles and right angles look true",
                ),
            ],
        ),
        None,
        (
            "T&heme and text",
            [
                *(_theme_command(session, name) for name in PALETTES),
                None,
                Command("larger", "Larger text", partial(_enlarge_text, session), "Ctrl+]"),
                Command("smaller", "Smaller text", partial(_shrink_text, session), "Ctrl+["),
            ],
        ),
        Command("side", "Left panel", toggle_side, "F9 | Ctrl+Shift+L", checked=lambda: session.side_wanted),
        Command(
            "controls",
            "&Controls on show…",
            partial(choose_controls, parts.window, session),
            enabled=lambda: not session.document.is_sealed,
        ),
        keys_only(
            Command("focus", "Keyboard to the picture", lambda: parts.pictures.current.setFocus(), "F6 | Ctrl+5"),
        ),
    ]
