"""Every labelling of a few examples, and whether the class can give it."""

from functools import partial

import numpy as np

from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.experiments.shattering import MOST_EXAMPLES, labellings
from pac_explorer.scene import example_edits
from pac_explorer.scene.plane_window import looks_alike, window_around
from pac_explorer.views.cards import Card, Offer
from pac_explorer.views.charts.chart import Chart, Sheet, saying, waiting
from pac_explorer.views.graphics import Examples, Plane, Region, Shape, Tiles, points
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, headline, hint, note


def _draw(now: Situation) -> Sheet:
    scene, sample = now.scene, now.sample
    if not 1 <= sample.m <= MOST_EXAMPLES:
        return saying(f"With 1 to {MOST_EXAMPLES} examples, this shows every way to label them.")
    job = now.work.result("labellings", labellings, sample, scene.method.deciding(), patience=0.05)
    if job.value is None:
        return waiting(job)
    # Rows have no place of their own, so their labels stand in lines of three.
    places = sample.X if scene.planar else points(np.arange(sample.m) % 3, -(np.arange(sample.m) // 3))
    window = window_around(places, 0.25) if scene.planar else Extent((-0.6, -2.1 if sample.m < 7 else -2.6), (2.6, 0.6))
    tiles, current = [], None
    for index, labelling in enumerate(job.value):
        h, labels = labelling.hypothesis, labelling.labels
        shapes: list[Shape] = [Region(h, "accepted")] if h is not None and scene.planar else []
        text = " ".join(map(UNICODE.sign, labels)) + ": " + (h.write(scene.names, UNICODE, 6) if h else "nothing fits")
        load = Offer(
            text, edit=partial(example_edits.relabel, rows=range(sample.m), labels=labels), enabled=scene.editable
        )
        tiles.append(
            (Plane(window, [*shapes, Examples(places, labels)], equal_axes=looks_alike(window)), h is not None, load)
        )
        current = index if np.array_equal(labels, sample.y) else current
    realised = sum(fits for _, fits, _ in tiles)
    shattered = Paragraph(
        f"The class shatters {'this' if sample.m == 1 else 'these'} {counted(sample.m, 'example')}.", "good"
    )
    paragraphs = [
        headline(f"{realised} of {len(tiles)} labellings fit"),
        shattered if realised == len(tiles) else note("Those marked ✗ cannot be realised."),
        *([hint("Click one to load it.")] if scene.editable else []),
    ]
    return Sheet(Tiles(tiles, current), Card(paragraphs))


LABELLINGS = Chart(
    "labellings",
    "All labellings",
    "Which labellings of a few examples the class can realise",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
