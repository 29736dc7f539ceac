"""Every labelling of a few examples, and whether the class can give it."""

from functools import partial

import numpy as np

from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.growth import MOST_SHOWN, Points, every_labelling
from pac_explorer.scene import example_edits
from pac_explorer.scene.plane_window import looks_alike, window_around
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, needing_few_examples, waiting
from pac_explorer.views.graphics import Examples, Marks, Plane, Region, Shape, Tiles, points
from pac_explorer.views.number_line import as_band, at_height
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, hint, note


def _layout(sample: Sample) -> tuple[Array, Extent]:
    """Where the examples stand in a thumbnail, and its window. Rows of a table stand in lines of three."""
    if not sample.as_points:
        places = points(np.arange(sample.m) % 3, -(np.arange(sample.m) // 3))
        return places, Extent((-0.6, -2.1 if sample.m < 7 else -2.6), (2.6, 0.6))
    window = window_around(sample.X, 0.25)
    return at_height(sample.X), window if sample.planar else Extent((window.low[0], -1.5), (window.high[0], 1.5))


def _draw(run: Run) -> ChartContent:
    scene, sample = run.scene, run.sample
    if not 1 <= sample.m <= MOST_SHOWN:
        return needing_few_examples(run, f"This chart shows every labelling of 1 to {MOST_SHOWN} examples.", 4)
    job = run.work.result("labellings", every_labelling, Points.of(sample), scene.spec.deciding(), patience=0.05)
    if job.value is None:
        return waiting(job)
    places, window = _layout(sample)
    tiles = []
    current = None
    for index, (labels, fit) in enumerate(job.value):
        shapes: list[Shape] = [Examples(places, labels), Marks(places[fit.witness], "witness")]
        h = fit.hypothesis
        if h and sample.as_points:
            shapes.insert(0, Region(h, "accepted") if sample.planar else as_band(Region(h, "accepted"), scene.numbered))
        said = h.write(scene.names, UNICODE, 6) if h else fit.reason or "Undecided."
        load = partial(example_edits.relabel, rows=range(sample.m), labels=labels)
        action = ActionSpec(f"{' '.join(map(UNICODE.sign, labels))}: {said}", edit=load, enabled=scene.editable)
        tiles.append((Plane(window, shapes, equal_axes=sample.n > 1 and looks_alike(window)), h is not None, action))
        if np.array_equal(labels, sample.y):
            current = index
    realised = sum(fits for _, fits, _ in tiles)
    undecided = sum(fit.verdict == "undecided" for _, fit in job.value)
    outcome = note("No hypothesis gives the labellings marked ✗. Squares mark the points that prove it.")
    if realised == len(tiles):
        these = "this" if sample.m == 1 else "these"
        outcome = Paragraph(f"The class shatters {these} {counted(sample.m, 'example')}.", "good")
    elif undecided:
        outcome = note(f"That is a lower bound: {undecided:,} of those marked ✗ are undecided.")
    count = f"At least {realised}" if undecided else str(realised)
    paragraphs = [headline(f"{count} of {len(tiles)} labellings realised"), outcome]
    if scene.editable:
        paragraphs.append(hint("Click a labelling to give it to the examples."))
    return ChartContent(Tiles(tiles, current), Card(paragraphs))


LABELLINGS = Chart(
    "labellings",
    "Shattering",
    "Can the class give these examples every possible labelling?",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
