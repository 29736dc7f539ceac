"""The canvas's tools, and when each can be used."""

from dataclasses import dataclass
from functools import lru_cache

from pac_explorer.model.distributions.painted import Painted
from pac_explorer.ui.platform import WHEEL_ZOOMS, in_own_words
from pac_explorer.views.run import Run


@dataclass(frozen=True)
class Tool:
    """A way to use the mouse on the canvas: its name, its key, and the hints for the status bar."""

    name: str
    key: str
    hints: tuple[str, ...]


TOOLS = {
    "place": Tool(
        "Place", "P", ("Left-click adds +", "Right-click adds −", "Drag moves", "Ctrl-click flips", WHEEL_ZOOMS)
    ),
    "select": Tool("Select", "S", ("Click or drag a box to select", "Shift adds", "F flips", "Delete removes")),
    "spray": Tool("Spray", "Y", ("Hold the left button to spray +", "the right button to spray −")),
    "erase": Tool("Erase", "X", ("Drag over points to remove them",)),
    "ask": Tool("Ask", "A", ("Click or drag to see what h says there", "Right-click clears")),
    "target": Tool("Target", "T", ("Drag a handle to reshape", "Drag inside to move", "Drag outside to draw anew")),
    "guess": Tool("Guess", "G", ("Drag a handle to reshape your guess", "inside to move it", "outside to draw anew")),
    "paint": Tool("Paint", "I", ("Left button adds probability", "Right button wipes it away")),
}

_PEN_HINTS = ("Drag to draw", "Arrows move the pen, and draw with Shift", "Right-click wipes", "Esc puts it away")

HOW_TO_POINT = {
    "columns": "Click the columns that you pick",
    "points": "Click the examples that you pick",
    "box": "Drag a box in the picture, from corner to corner",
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
    tools = []
    if scene.shows("editing") and not scene.draws_on:
        tools += ["place", "select", "spray", "erase"]
    if scene.draws_on and _can_reshape(run):
        tools.append("target")
    painted = any(isinstance(d, Painted) for d in (scene.distribution, scene.test_distribution))
    if scene.draws_on and painted and scene.shows("distribution"):
        tools.append("paint")
    return [*tools, "ask"]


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
    return in_own_words("   ·   ".join(_PEN_HINTS if pen else _hints(run, tool)))


def _hints(run: Run, tool: str) -> tuple[str, ...]:
    if run.scene.pointing and run.scene.asking:
        return (HOW_TO_POINT[run.scene.asking.kind],)
    if run.hints(tool):
        return run.hints(tool)
    if tool:
        return TOOLS[tool].hints
    if not run.scene.editable:
        return ("Arrow keys and the wheel move through the rows",)
    if run.scene.bits:
        return (
            "Type 01001+ to add a row, 01001? to ask",
            "Click or Space flips a cell",
            "Drag a heading or row number; double-click to name it",
        )
    return (
        "Double-click a number to change it",
        "Click a label to flip it",
        "Drag a heading or row number; double-click to name it",
    )
