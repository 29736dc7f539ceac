"""The whole cube of bit strings as a map, in which neighbouring cells differ in one bit."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.core import cube
from pac_explorer.model.core.listing import cube_counts
from pac_explorer.model.core.notation import UNICODE, heading
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.version_space import agreement_on_the_cube
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Bars, Examples, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, hint, note
from pac_explorer.views.version_space import AREAS, about_the_probe

MOST_VARIABLES = 8


def _gray(width: int) -> Array:
    return np.array([i ^ (i >> 1) for i in range(1 << width)])


def _axis(names: tuple[str, ...], sign: int) -> Axis:
    ticks = [(float(sign * i), f"{code:0{len(names)}b}" if names else "") for i, code in enumerate(_gray(len(names)))]
    low, high = sorted([-sign * 0.5, sign * (len(ticks) - 0.5)])
    return Axis(low, high, " ".join(map(heading, names)), ticks=ticks)


def _places(n: int) -> Array:
    """Of each row of the cube."""
    down, across = n // 2, n - n // 2
    high, low = np.divmod(np.arange(2**n), 2**across)
    return points(np.argsort(_gray(across), kind="stable")[low], -np.argsort(_gray(down), kind="stable")[high])


def _cells(n: int) -> Array:
    return np.hstack([_places(n) - 0.47, _places(n) + 0.47])


def _draw(run: Run) -> ChartContent:
    scene, h, target = run.scene, run.shown, run.target
    rows, cells = cube.all_rows(scene.n), _cells(scene.n)
    shapes: list[Shape] = []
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
    return ChartContent(_map(run, shapes, legend), Card([*notes, hint("Click a cell to ask about it.")]))


def _agreement(run: Run) -> ChartContent:
    job = run.work.result("cube-agreement", agreement_on_the_cube, run.sample, run.scene.spec.deciding())
    if not job.finished or job.refusal:
        return waiting(job)
    if job.value is None:
        return saying(f"No consistent {run.scene.spec.noun} was found, so there is nothing to agree on.")
    cells, areas = _cells(run.scene.n), list(zip(AREAS, job.value.areas, strict=True))
    shapes: list[Shape] = [Bars(cells[area], f"cell-{role}") for role, area in areas]
    plus, split, minus = (int(area.sum()) for _, area in areas)
    paragraphs = [
        headline(f"They agree on {plus + minus} of {len(cells)} strings"),
        Paragraph(f"All consistent hypotheses say + on {plus} and − on {minus}. On {split}, they disagree."),
    ]
    if job.value.undecided.any():
        paragraphs.append(note(f"On {job.value.undecided.sum()}, the search ran out."))
    plot = _map(run, shapes, [(f"cell-{role}", meaning) for role, meaning in AREAS.items()])
    return ChartContent(plot, Card([*paragraphs, *about_the_probe(run), hint("Click a cell to ask about it.")]))


def _map(run: Run, layers: list[Shape], legend: list[tuple[str, str]]) -> Plot:
    """The cells, with these layers over them, and then the examples."""
    scene, down = run.scene, run.scene.n // 2
    rows, places, cells = cube.all_rows(scene.n), _places(scene.n), _cells(scene.n)
    shapes = [Bars(cells, "cell"), *layers]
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
    return Plot(_axis(scene.names[down:], 1), _axis(scene.names[:down], -1), shapes, legend, actions)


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
AGREEMENT = replace(
    CUBE,
    id="agreement",
    name="Agreement on bits",
    tip="On which bit strings do all consistent hypotheses agree?",
    draw=_agreement,
    tab="On the cube",
)
