"""The number of labellings of the first examples, beside 2ᵐ and Sauer's bound."""

from functools import partial
from math import log10

import numpy as np

from pac_explorer.model.core.bounds import sauer
from pac_explorer.model.core.notation import counted, whole
from pac_explorer.model.experiments.growth import MOST_POINTS
from pac_explorer.scene import example_edits
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, note, number_row

_LEAST_SPAN, _MOST_DOTS = 10, 40


def _draw(run: Run) -> ChartContent:
    scene, m = run.scene, min(run.sample.m, MOST_POINTS)
    if not m:
        return saying("Add examples to count the ways in which the class can label them.")
    job = run.growth
    found = job.value
    if found is None:
        return waiting(job)
    dimension = scene.spec.concept_class.capacity_on(scene.bits).dimension_for_bounds(scene.n, scene.spec.k)
    is_exact = scene.spec.concept_class.capacity_on(scene.bits).vc_dimension(scene.n, scene.spec.k) is not None
    end = max(_LEAST_SPAN, m + 1 + m // 5)
    sizes = np.unique(np.linspace(0, end, 60).round().astype(int)).tolist()
    counts = points(range(m + 1), [log10(count) for count in found.counts])
    known = found.exact_up_to + 1
    shapes: list[Shape] = [Line(points([0, end], [0, end * log10(2)]), "limit")]
    legend = [("limit", "2ᵐ: all labellings")]
    top = min(end * log10(2), 1.6 * counts[-1, 1] + 1)
    if dimension:
        shapes.append(Line(points(sizes, [log10(sauer(dimension, size)) for size in sizes]), "series-1"))
        legend.append(("series-1", "Sauer's bound"))
    shapes += [Line(counts[:known], "series-0"), Marks(counts[:known] if m <= _MOST_DOTS else counts[:0], "series-0")]
    legend.append(("series-0", "the first m examples"))
    if not found.exact:
        shapes.append(Line(counts[known - 1 :], "bound"))
        legend.append(("bound", "at least"))
    plot = Plot(Axis(0, end, "sample size m"), Axis(0, 1.05 * top, "labellings", log=True), shapes, legend)

    title = "1 labelling" if found.count == 1 else f"{whole(found.count)} labellings"
    paragraphs = [headline(title if found.exact and m == run.sample.m else f"At least {title}")]
    paragraphs.append(number_row(f"All labellings of {counted(m, 'example')}", whole(2**m)))
    if dimension:
        paragraphs.append(
            number_row(f"Sauer's bound, d {'=' if is_exact else '≤'} {dimension:,}", whole(sauer(dimension, m)))
        )
    if found.shattered:
        paragraphs.append(Paragraph("The class shatters these examples.", "good"))
    elif not found.exact:
        paragraphs.append(note(f"The count is exact up to {counted(found.exact_up_to, 'example')}."))
    actions = []
    if found.missing is not None and scene.editable:
        relabel = partial(example_edits.relabel, rows=range(m), labels=found.missing)
        actions.append(
            ActionSpec(
                "Show an impossible labelling",
                "Give the examples a labelling with which no hypothesis in the class is consistent",
                relabel,
            )
        )
    return ChartContent(plot, Card(paragraphs, actions))


GROWTH = Chart(
    "growth",
    "Growth function",
    "How many labellings can the class give to the first m examples?",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
