"""The View menu."""

from functools import partial

from pac_explorer.figures.theme import PALETTES
from pac_explorer.files.preferences import TEXT_SIZES
from pac_explorer.lessons.document import Place
from pac_explorer.model.core.notation import counted
from pac_explorer.scene.plane_window import has_equal_axes
from pac_explorer.scene.scene import Domain
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs.asking import show_text
from pac_explorer.ui.dialogs.controls import choose_controls
from pac_explorer.ui.menus import lessons, stage
from pac_explorer.ui.menus import run as run_menu
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.session import Session
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import ANALYSES, PROOF, STEPS, Analysis
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of, focusing
from pac_explorer.views.symbols import LABELS, PRESET_NAMES
from pac_explorer.views.text import formula

_MOST_PARTS_SHOWN = 5_000
_ABOUT_PLACES = {
    Place.EXPLORE: "Try learners on examples of your own.",
    Place.LEARN: "Take the course, or do a lesson or homework from your teacher.",
    Place.PRACTICE: "Work on generated problems, and see why an answer is wrong.",
    Place.TEACH: "Write lessons, set homework and mark it.",
}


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


def _place_command(parts: Parts, place: Place) -> Command:
    session = parts.session
    return Command(
        place.name.lower(),
        place.value,
        partial(parts.files.go_to, place),
        "",
        lambda: not session.presenting,
        lambda: session.document.place is place,
        tip=_ABOUT_PLACES[place],
        anywhere=True,
    )


def _switch_analysis(session: Session, analysis: Analysis) -> None:
    panel = analysis.own_page
    if session.presenting and panel in (STEPS, PROOF):
        session.edit(partial(focusing, focus="picture" if focus_of(session.run) == panel else panel))
    elif pages.open_analysis(session.run) is analysis:
        session.edit(pages.closed)
    else:
        session.edit(partial(pages.with_analysis, analysis))


def _analysis_command(session: Session, analysis: Analysis) -> Command:
    return Command(
        f"analysis-{analysis.id}",
        analysis.name,
        partial(_switch_analysis, session, analysis),
        analysis.keys,
        lambda: pages.may_open(analysis, session.scene),
        lambda: pages.open_analysis(session.run) is analysis,
    )


def _analysis_entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def enlargeable() -> str:
        """The focus that gives the open analysis the middle of the window, if there is one."""
        run = session.run
        if pages.open_page(run) == PROOF and pages.applies(PROOF, run.scene):
            return "proof"
        return "chart" if open_chart(run.scene) and run.reveals(Secret.ANSWER) else ""

    def is_enlarged() -> bool:
        return session.scene.view.focus != "picture" and focus_of(session.run) in ("chart", "proof")

    def may_close() -> bool:
        analysis = pages.open_analysis(session.run)
        return analysis is not None and pages.may_open(analysis, session.scene)

    def calculate() -> None:
        session.edit(partial(pages.with_analysis, ANALYSES["sample-complexity"]))
        parts.find_workbench().analysis.body.show_calculator()

    return [
        *(_analysis_command(session, analysis) for analysis in ANALYSES.values()),
        None,
        Command(
            "calculator",
            "&Bounds for any class",
            calculate,
            enabled=lambda: pages.may_choose_charts(session.scene) and not parts.presenter.covers_window,
            tip="A calculator gives the sample complexity from the size or the VC dimension of a class.",
        ),
        Command(
            "enlarge-chart",
            "E&nlarge",
            lambda: session.show(focus="picture" if is_enlarged() else enlargeable()),
            "Ctrl+6",
            enlargeable,
            is_enlarged,
            tip="Give the chart or the proof the middle of the window.",
        ),
        Command("close-analysis", "&Close the analysis", lambda: session.edit(pages.closed), "", may_close),
    ]


def _keys_to_the_picture(parts: Parts) -> None:
    parts.pictures.current.setFocus()
    parts.presenter.lend_arrows(True)


def _notation_entries(session: Session) -> list[Entry]:
    def choice(key: str, value: str, text: str) -> Command:
        return Command(
            f"{key}-{value}",
            text,
            partial(session.prefer, **{key: value}),
            checked=lambda: getattr(session.preferences, key) == value,
            tip="This holds in Explore, in the course, and in any lesson that does not name its own notation.",
            anywhere=True,
        )

    presets = [choice("notation", preset, name) for preset, name in PRESET_NAMES.items()]
    return [*presets, None, *(choice("labels", key, f"Labels {' and '.join(signs)}") for key, signs in LABELS.items())]


def _theme_command(session: Session, name: str, text: str) -> Command:
    return Command(
        name, text, lambda: session.prefer(theme=name), checked=lambda: session.preferences.theme == name, anywhere=True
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

    def has_hulls() -> bool:
        return planar() and session.scene.spec.concept_class.plane.hulls and session.scene.shows("look")

    picture: list[Entry] = [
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
            tip="One unit is as long on both axes, so that circles and right angles look true.",
        ),
        Command(
            "hulls",
            "Convex &hulls",
            lambda: session.show(hulls=not session.scene.view.hulls),
            enabled=has_hulls,
            checked=lambda: has_hulls() and session.scene.view.hulls,
            tip="Outline the convex hulls of the + and of the − examples.",
        ),
        Command(
            "whole-formula",
            "The &whole hypothesis…",
            partial(_show_whole_formula, parts),
            "",
            lambda: session.run.shown and session.run.reveals(Secret.VERDICT),
        ),
        Command("focus", "Keyboard to the picture", partial(_keys_to_the_picture, parts), "F6 | Ctrl+5"),
    ]
    theme: list[Entry] = [
        _theme_command(session, "system", "Follow the system"),
        *(_theme_command(session, name, name.capitalize()) for name in PALETTES),
        None,
        Command("larger", "Larger text", partial(_enlarge_text, session), "Ctrl+]", anywhere=True),
        Command("smaller", "Smaller text", partial(_shrink_text, session), "Ctrl+[", anywhere=True),
    ]
    return [
        *(_place_command(parts, place) for place in Place),
        None,
        _domain_command(session, "plane", "&Plane", "Ctrl+1", "The examples are points in the plane."),
        _domain_command(session, "line", "&Line", "Ctrl+8", "The examples are points on a number line."),
        _domain_command(session, "table", "&Table", "Ctrl+2", "The examples are rows of bits."),
        None,
        ("&Analysis", _analysis_entries(parts)),
        ("P&icture", picture),
        ("Pla&y", run_menu.playing_entries(parts)),
        ("L&esson", lessons.reading_entries(parts)),
        ("P&resentation", stage.entries(parts)),
        None,
        ("T&heme and text", theme),
        ("&Notation", _notation_entries(session)),
        Command("side", "&Sidebar", toggle_side, "F9 | Ctrl+Shift+L", checked=lambda: session.side_wanted),
        Command(
            "controls",
            "&Controls on show…",
            partial(choose_controls, parts.window, session),
            enabled=lambda: not session.document.is_sealed,
            tip="Choose what this scene leaves off the screen.",
        ),
    ]
