"""The View menu."""

from functools import partial
from typing import TYPE_CHECKING

from pac_explorer.figures.theme import PALETTES
from pac_explorer.files.preferences import TEXT_SIZES
from pac_explorer.model.notation import counted
from pac_explorer.scene.choices import closer_looks
from pac_explorer.scene.text import formula
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs.asking import show_text
from pac_explorer.ui.dialogs.controls import choose_controls
from pac_explorer.ui.panels.results import panel_offers
from pac_explorer.ui.widgets.offers import fill_menu

if TYPE_CHECKING:
    from pac_explorer.ui.window import Window

_MOST_PARTS_SHOWN = 5_000


def entries(window: "Window") -> list[Entry]:
    session, canvas, pen = window.session, window.pictures.canvas, window.pictures.pen

    def domain(name: str, planar: bool, keys: str, tip: str) -> Command:
        return Command(
            name,
            f"&{name.capitalize()}",
            lambda: session.document.history.switch(planar),
            keys,
            lambda: session.scene.shows("domain"),
            lambda: session.scene.planar == planar,
            tip=tip,
        )

    def tab(name: str, index: int, keys: str) -> Command:
        return Command(
            name,
            f"{name.capitalize()} tab",
            lambda: session.accept(panel_offers(session.now)[index]),
            keys,
            lambda: session.scene.shows("panels") and not session.now.withheld,
            lambda: session.now.panel == name,
        )

    def theme(name: str) -> Command:
        return Command(
            name, name.capitalize(), lambda: session.prefer(theme=name), checked=lambda: session.theme.name == name
        )

    def resize_text(larger: bool) -> None:
        sizes = [size for size in TEXT_SIZES if (size > session.theme.scale if larger else size < session.theme.scale)]
        if sizes and session.presenting:
            window.present_at(sizes[0 if larger else -1])
        elif sizes:
            session.prefer(text_size=sizes[0 if larger else -1])

    def whole_formula() -> None:
        if h := session.now.shown:
            count, part = h.size()
            cut = f"The first {_MOST_PARTS_SHOWN:,} are here; Export has them all." * (count > _MOST_PARTS_SHOWN)
            text = formula(h, session.scene.names, most=_MOST_PARTS_SHOWN if cut else None)
            show_text(window, "The whole hypothesis", text, f"{counted(count, part)}. {cut}")

    def planar() -> bool:
        return session.scene.planar

    return [
        domain("plane", True, "Ctrl+1", "Points in the plane"),
        domain("table", False, "Ctrl+2", "Rows of bits"),
        None,
        tab("algorithm", 0, "Ctrl+3"),
        tab("proof", 1, "Ctrl+4"),
        (
            "&Look closer",
            lambda menu: fill_menu(menu, closer_looks(session.now) * session.scene.shows("look"), session),
        ),
        Command("whole-formula", "The &whole hypothesis…", whole_formula, "", lambda: session.now.shown),
        None,
        Command("zoom-in", "Zoom in", partial(canvas.zoom, 1.4), "Ctrl++ | Ctrl+=", planar),
        Command("zoom-out", "Zoom out", partial(canvas.zoom, 1 / 1.4), "Ctrl+-", planar),
        Command("fit", "&Fit to view", canvas.fit, "Ctrl+0", planar),
        None,
        ("T&heme", [theme(name) for name in PALETTES]),
        Command("larger", "Larger text", partial(resize_text, True), "Ctrl+]"),
        Command("smaller", "Smaller text", partial(resize_text, False), "Ctrl+["),
        Command("side", "Left panel", window.toggle_side, "F9 | Ctrl+Shift+L", checked=lambda: window.side_wanted),
        Command("controls", "&Controls on show…", partial(choose_controls, window, session)),
        Command("focus", "Keyboard to the picture", lambda: window.pictures.current.setFocus(), "F6 | Ctrl+5"),
        None,
        Command(
            "present",
            "P&resent",
            lambda: window.present(not session.presenting),
            "F5 | Ctrl+Shift+P | F11",
            checked=lambda: session.presenting,
            tip="Full screen, with large type",
        ),
        Command("leave", "Stop presenting", partial(window.present, False), "Esc", lambda: session.presenting),
        Command(
            "pen", "Pen", lambda: pen.use(not pen.active), "D", checked=lambda: pen.active, tip="Draw over the picture"
        ),
        Command("wipe", "Wipe the pen's marks", pen.wipe, "Shift+D"),
    ]
