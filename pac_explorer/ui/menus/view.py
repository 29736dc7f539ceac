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
from pac_explorer.ui.panels.results import panel_offers
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of, focusing
from pac_explorer.views.text import formula

_MOST_PARTS_SHOWN = 5_000


def entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def domain(name: Domain, keys: str, tip: str) -> Command:
        return Command(
            name,
            f"&{name.capitalize()}",
            lambda: session.document.history.switch(name),
            keys,
            lambda: session.scene.shows("domain"),
            lambda: session.scene.domain == name,
            tip=tip,
        )

    def switch_tab(name: str, index: int) -> None:
        if session.presenting:
            session.edit(partial(focusing, focus="picture" if focus_of(session.now) == name else name))
        else:
            session.accept(panel_offers(session.now)[index])

    def tab(name: str, index: int, keys: str) -> Command:
        return Command(
            name,
            f"{name.capitalize()} tab",
            partial(switch_tab, name, index),
            keys,
            lambda: session.scene.shows("panels"),
            lambda: session.now.panel == name,
        )

    def theme(name: str) -> Command:
        return Command(
            name, name.capitalize(), lambda: session.prefer(theme=name), checked=lambda: session.theme.name == name
        )

    def resize_text(larger: bool) -> None:
        sizes = [size for size in TEXT_SIZES if (size > session.theme.scale if larger else size < session.theme.scale)]
        if sizes:
            session.prefer(text_size=sizes[0 if larger else -1])

    def whole_formula() -> None:
        if h := session.now.shown:
            count, part = h.size()
            cut = f"The first {_MOST_PARTS_SHOWN:,} are here; Export has them all." if count > _MOST_PARTS_SHOWN else ""
            text = formula(h, session.scene.names, most=_MOST_PARTS_SHOWN if cut else None)
            show_text(parts.window, "The whole hypothesis", text, f"{counted(count, part)}. {cut}")

    def toggle_side() -> None:
        session.side_wanted = not session.side_wanted
        session.refresh()

    def planar() -> bool:
        return session.scene.planar

    def canvas() -> bool:
        return session.scene.on_canvas

    return [
        domain("plane", "Ctrl+1", "Points in the plane"),
        domain("line", "Ctrl+8", "Points on a number line"),
        domain("table", "Ctrl+2", "Rows of bits"),
        None,
        tab("algorithm", 0, "Ctrl+3"),
        tab("proof", 1, "Ctrl+4"),
        When(
            lambda: open_chart(session.scene),
            [
                Command(
                    "enlarge-chart",
                    "E&nlarge the chart",
                    lambda: session.show(focus="picture" if focus_of(session.now) == "chart" else "chart"),
                    "Ctrl+6",
                    lambda: open_chart(session.scene) and session.now.reveals(Secret.ANSWER),
                    lambda: focus_of(session.now) == "chart",
                    "Enlarge",
                    "Give the chart the middle of the window",
                ),
            ],
        ),
        Command(
            "whole-formula",
            "The &whole hypothesis…",
            whole_formula,
            "",
            lambda: session.now.shown and session.now.reveals(Secret.VERDICT),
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
                *map(theme, PALETTES),
                None,
                Command("larger", "Larger text", partial(resize_text, True), "Ctrl+]"),
                Command("smaller", "Smaller text", partial(resize_text, False), "Ctrl+["),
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
