"""A figure as the stage shows it: short names, and only what a line of a proof speaks of in full colour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar, cast

import numpy as np

from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.views.graphics import (
    Backdrop,
    Dimmed,
    Examples,
    ExampleTable,
    Figure,
    Legend,
    Plane,
    Plot,
    Shape,
    TextTable,
    Wash,
)
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

F = TypeVar("F", bound=Figure)
# By role. An empty name is for what needs none.
_SHORT_NAMES = {
    "plus": "",
    "minus": "",
    "newest": "",
    "step": "",
    "hypothesis": "h",
    "hypothesis-edge": "h",
    "guess": "guess",
    "picked": "guess",
    "error": "error",
    "density": "D",
    "density-atom": "D",
    "edge-density": "D",
    "strip": "strip",
    "strip-empty": "empty",
    "unanswered": "no hypothesis",
}
_NAMES_IN_THE_WINDOW = {role: name for role, name in _SHORT_NAMES.items() if role not in ("guess", "picked")}
_NAMES_IN_THE_WINDOW |= {"hull-plus": "", "hull-minus": "", "support": ""}
_MOST_TEXT_ROWS = 12
_ROWS_IN_SIGHT = 8
_LANDMARKS = ("target", "hypothesis-edge", "candidate")  # they stay, so that the room keeps its bearings


def for_the_room(figure: Figure, obvious_roles: frozenset[str] = frozenset()) -> Figure:
    """The figure as a slide has it: with a short legend, or with only the essential columns."""
    if isinstance(figure, Plane | Plot):
        named = [(role, _SHORT_NAMES.get(role, name)) for role, name in figure.legend if role not in obvious_roles]
        return replace(figure, legend=[(role, name) for role, name in named if name])
    if isinstance(figure, TextTable):
        return _narrowed(figure)
    return replace(figure, legend=()) if isinstance(figure, ExampleTable) else figure


def named_in_place(plane: Plane) -> Plane:
    """The window's picture, whose legend is written beside the shapes themselves."""
    named = [(role, _NAMES_IN_THE_WINDOW.get(role, name)) for role, name in plane.legend]
    return replace(plane, legend=[(role, name) for role, name in named if name])


def _narrowed(table: TextTable) -> TextTable:
    """The essential columns, and an empty one to give way, since the elastic one would be cut to nothing."""
    rows = [([*(cells[index] for index in table.essential), Paragraph("")], action) for cells, action in table.rows]
    first = max(0, (table.current or 0) + 1 - _MOST_TEXT_ROWS)
    shown = rows[first : first + _MOST_TEXT_ROWS]
    headings = [*(table.headings[index] for index in table.essential), ""]
    if len(shown) < len(rows):
        headings[0] += f" ({len(shown)} of {len(rows)})"
    current = None if table.current is None else table.current - first
    return TextTable(headings, shown, len(table.essential), current, tuple(range(len(table.essential))))


def witness_alone(figure: Figure) -> Figure:
    """A table cut down to its witness, if those rows lie too far apart to be seen together."""
    if not isinstance(figure, ExampleTable):
        return figure
    rows = figure.rows.get("witness", no_rows())
    if not len(rows) or np.ptp(rows) < _ROWS_IN_SIGHT:
        return figure
    sample, says = figure.sample, figure.says
    names = sample.row_names and tuple(sample.row_names[row] for row in rows)
    return replace(
        figure,
        sample=Sample(sample.X[rows], sample.y[rows], sample.names, names),
        says=says and (lambda chosen: says(rows[chosen])),
        rows={"witness": np.arange(len(rows))},
        numbers=rows,
    )


def without(figure: Figure, role: str) -> Figure:
    if isinstance(figure, ExampleTable):
        legend = [entry for entry in figure.legend if entry[0] != role]
        return replace(figure, rows={key: rows for key, rows in figure.rows.items() if key != role}, legend=legend)
    if isinstance(figure, Plane):
        shapes = [shape for shape in figure.shapes if getattr(shape, "role", "") != role]
        return replace(figure, shapes=shapes, legend=[entry for entry in figure.legend if entry[0] != role])
    return figure


def pointed(figure: F, lights: Sequence[str], run: Run) -> F:
    """The figure with all dimmed but what one step of a proof speaks of."""
    return cast(F, _pointed(figure, lights, run)) if lights else figure


def _pointed(figure: Figure, lights: Sequence[str], run: Run) -> Figure:
    from pac_explorer.views.live.lights import light_of  # the first screen lights nothing

    light = light_of(lights, run)
    if isinstance(figure, ExampleTable):
        rows = {role: marked for role, marked in figure.rows.items() if role in light.roles}
        if len(light.rows):
            rows |= {"settled": np.setdiff1d(np.arange(figure.sample.m), light.rows), "spoken": light.rows}
        return replace(figure, rows=rows, dims_columns=light.columns)
    if not isinstance(figure, Plane | Plot):
        return figure
    lit = {*light.roles, *_LANDMARKS}
    # What the line has not come to yet would give its end away.
    unseen = {"witness", "newest"} - lit
    if "hypothesis" not in lit:  # a failed attempt is no landmark for a proof that is not about the learner
        unseen.add("candidate")
    shapes = [shape for shape in _flat(figure.shapes) if getattr(shape, "role", "") not in unseen]
    own = [shape for shape, _ in light.shapes] if isinstance(figure, Plane) else []
    legend: Legend = [
        *((getattr(shape, "role", ""), name) for shape, name in light.shapes if name and own),
        *(
            (role, "h" if role == "candidate" else name)
            for role, name in figure.legend
            if role in {*lit, "hypothesis"} - unseen
        ),
    ]
    return replace(figure, shapes=[*_lit(shapes, lit, light.rows, own)], legend=list(dict.fromkeys(legend)))


def each_shape(shapes: Sequence[Shape], dimmed: bool = False) -> Iterator[tuple[Shape, bool]]:
    """Every shape, with backdrops and dimmed shapes unwrapped, each with whether it is dimmed."""
    for shape in shapes:
        if isinstance(shape, Backdrop):
            yield from each_shape(shape.shapes)
        elif isinstance(shape, Dimmed):
            yield from each_shape([shape.shape], dimmed=True)
        else:
            yield shape, dimmed


def _flat(shapes: Sequence[Shape]) -> list[Shape]:
    return [inner for shape in shapes for inner in (shape.shapes if isinstance(shape, Backdrop) else [shape])]


def _lit(shapes: list[Shape], roles: set[str], rows: Array, own: list[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        if isinstance(shape, Examples) and shape.size == 1:
            yield from own
            yield replace(shape, lit=rows)
        elif isinstance(shape, Wash) or getattr(shape, "role", "") in {*roles, "hypothesis"}:
            yield shape
        else:
            yield Dimmed(shape)
