"""The canvas's tools, and when each can be used."""

from dataclasses import dataclass
from functools import lru_cache

from pac_explorer.model.distributions.painted import Painted
from pac_explorer.ui.platform import WHEEL_ZOOMS, in_own_words
from pac_explorer.views.run import Run


@dataclass(frozen=True)
class Tool:
    """A way to use the mouse on the canvas: its name, its key, its icon, and how it is used."""

    name: str
    key: str
    icon: str
    hints: tuple[str, ...]


TOOLS = {
    "place": Tool(
        "Add +",
        "P",
        "circle-plus",
        ("A click adds +", "A right-click adds −", "A drag moves a point", "Ctrl-click flips it", WHEEL_ZOOMS),
    ),
    "place-minus": Tool(
        "Add −",
        "M",
        "circle-minus",
        ("A click adds −", "A right-click adds +", "A drag moves a point", "Ctrl-click flips it", WHEEL_ZOOMS),
    ),
    "select": Tool(
        "Select",
        "S",
        "square-dashed-mouse-pointer",
        ("Click a point, or drag around several", "Shift adds more", "F flips them", "Delete removes them"),
    ),
    "spray": Tool("Spray", "Y", "spray-can", ("Hold the left button to spray +", "Hold the right one to spray −")),
    "erase": Tool("Erase", "X", "eraser", ("Drag over points to remove them",)),
    "ask": Tool("Ask", "A", "crosshair", ("Click to see what h says there", "A right-click clears the spot")),
    "target": Tool(
        "Target",
        "T",
        "vector-square",
        ("Drag a handle to reshape the target", "Drag inside to move it", "Drag outside to draw a new one"),
    ),
    "guess": Tool(
        "Guess",
        "G",
        "lasso",
        ("Drag a handle to reshape your guess", "Drag inside to move it", "Drag outside to draw a new one"),
    ),
    "paint": Tool("Paint", "I", "paintbrush", ("The left button adds probability", "The right one wipes it away")),
}
PLACING = ("place", "place-minus")
PEN_HINTS = ("Drag to draw", "Arrows move the pen, and draw with Shift", "Right-click wipes", "Esc puts it away")

HOW_TO_POINT = {
    "columns": "Click a column to pick it",
    "points": "Click an example to pick it",
    "box": "Drag a rectangle in the picture, from corner to corner",
    "line": "Drag a line across the picture",
}


@lru_cache(maxsize=1)
def tools_for(run: Run) -> list[str]:
    """The tools that can be used now. The first is taken if the preferred one is not among them."""
    scene = run.scene
    if not scene.on_canvas:
        return []
    if scene.playing or scene.pointing:
        return ["guess"]
    if run.offers_examples and not scene.draws_on:
        return _tools_for_offering(run)
    if scene.visibility.is_worked_by_hand:  # there is no h to ask
        return [*PLACING, "erase"] if scene.shows("editing") else []
    tools = []
    if scene.shows("editing"):
        tools += ["ask"] if scene.draws_on else [*PLACING, "select", "spray", "erase"]
    if scene.draws_on and _can_reshape(run):
        tools.append("target")
    painted = any(isinstance(d, Painted) for d in (scene.distribution, scene.test_distribution))
    if scene.draws_on and painted and scene.shows("distribution"):
        tools.append("paint")
    return list(dict.fromkeys([*tools, "ask"]))


def _tools_for_offering(run: Run) -> list[str]:
    """With an online learner, to ask about a spot is to offer it as the next example."""
    tools = ["ask"]
    if run.scene.editable:
        tools += ["select", "erase"]
    if _can_reshape(run):
        tools.append("target")
    return tools


def _can_reshape(run: Run) -> bool:
    return run.target is not None and run.scene.shows("target")


def hints(run: Run, tool: str, pen: bool) -> str:
    return in_own_words("   ·   ".join(PEN_HINTS if pen else _hints(run, tool)))


def _hints(run: Run, tool: str) -> tuple[str, ...]:
    if run.scene.pointing and run.scene.asking:
        return (HOW_TO_POINT[run.scene.asking.kind],)
    if run.hints(tool):
        return run.hints(tool)
    if tool:
        return TOOLS[tool].hints
    if run.scene.on_canvas:
        return ()
    if not run.scene.takes_edits:
        return ("Arrow keys and the wheel move through the rows",)
    if run.scene.bits:
        bits = ("01001" * 2)[: run.scene.n] if run.scene.n <= 8 else "01001…"
        return (
            f"Type {bits}+ to add a row, {bits}? to ask",
            "Click or Space flips a cell",
            "Drag a heading or row number; double-click to name it",
        )
    return (
        "Double-click a number to change it",
        "Click a label to flip it",
        "Drag a heading or row number; double-click to name it",
    )
