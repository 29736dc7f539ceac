"""The whole cube of bit strings as a map, in which neighbouring cells differ in one bit."""

import numpy as np

from pac_explorer.model.core import cube
from pac_explorer.model.core.notation import UNICODE, heading
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.realizability import cube_counts
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.graphics import Axis, Bars, Examples, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import hint, note

MOST_VARIABLES = 8


def _gray(width: int) -> Array:
    return np.array([i ^ (i >> 1) for i in range(1 << width)])


def _axis(names: tuple[str, ...], sign: int) -> Axis:
    ticks = [(float(sign * i), f"{code:0{len(names)}b}" if names else "") for i, code in enumerate(_gray(len(names)))]
    low, high = sorted([-sign * 0.5, sign * (len(ticks) - 0.5)])
    return Axis(low, high, " ".join(map(heading, names)), ticks=ticks)


def _draw(run: Run) -> ChartContent:
    scene, h, target = run.scene, run.shown, run.target
    down = scene.n // 2
    across = scene.n - down
    rows = cube.all_rows(scene.n)
    high, low = np.divmod(np.arange(len(rows)), 2**across)
    places = points(np.argsort(_gray(across), kind="stable")[low], -np.argsort(_gray(down), kind="stable")[high])
    cells = np.hstack([places - 0.47, places + 0.47])
    shapes: list[Shape] = [Bars(cells, "cell")]
    legend = []
    notes = [note(f"Each of the {len(rows)} cells is one bit string.")]
    said = run.said("cube", h, rows)
    if said is not None:
        shapes.append(Bars(cells[said], "accepted"))
        legend.append(("accepted", "h says +"))
    if said is not None and target is not None:
        wrong = said != target.predict(rows)
        shapes.append(Bars(cells[wrong], "error"))
        legend.append(("error", "h and c disagree"))
        notes.append(note(f"h and c disagree on {wrong.sum()} of them."))
    for concept, role, name in ((target, "target", "c says +"), (scene.pinned, "pinned", "pinned h says +")):
        if concept is not None:
            shapes.append(Bars(cells[concept.predict(rows)], role))
            legend.append((role, name))
    positive, negative = (count > 0 for count in cube_counts(run.sample))
    for seen, label in ((positive, True), (negative, False)):
        aside = np.outer(positive & negative, [-0.2 if label else 0.2, 0])
        shapes.append(Examples((places + aside)[seen], np.full(seen.sum(), label), 0.75))
        legend.append(("plus" if label else "minus", f"a {UNICODE.sign(label)} example"))
    if run.probe is not None:
        shapes.append(Marks(places[cube.row_numbers(run.probe)], "probe"))
    actions = [
        (tuple(cell), ActionSpec(f"{number:0{scene.n}b}", edit=showing(probe=tuple(row))))
        for number, (cell, row) in enumerate(zip(cells.tolist(), rows.astype(float).tolist(), strict=True))
    ]
    plot = Plot(_axis(scene.names[down:], 1), _axis(scene.names[:down], -1), shapes, legend, actions)
    return ChartContent(plot, Card([*notes, hint("Click a cell to ask about it.")]))


CUBE = Chart(
    "cube",
    "Boolean cube",
    "What does h predict on every possible bit string?",
    _draw,
    lambda scene: scene.bits and scene.n <= MOST_VARIABLES,
    needs_draws=False,
    reveals_target=False,
    needs="This needs examples with at most 8 bits.",
)
