"""The inequalities of Markov, Hoeffding and Chernoff, against the probability that they bound."""

import numpy as np

from pac_explorer.model.core.notation import counted
from pac_explorer.model.experiments.tails import tails
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import error_text, headline, note

_MOST_EXAMPLES, _LEAST_SHOWN = 1_000, -4


def _draw(run: Run) -> ChartContent:
    m = run.scene.m
    if not 1 <= m <= _MOST_EXAMPLES:
        return saying(f"This chart is for samples of 1 to {_MOST_EXAMPLES:,} examples.")
    job = run.work.result("tails", tails, run.oracle, m)
    found = job.value
    if found is None:
        return waiting(job)
    if not 0 < found.p < 1:
        return saying("All examples have the same label here, so every sample has the same fraction of positives.")
    curves = (
        (found.markov, "bound", "Markov"),
        (found.hoeffding, "theorem", "Hoeffding"),
        (found.chernoff, "validation", "Chernoff"),
        (found.exact, "true", "exact"),
    )
    shapes: list[Shape] = [
        Line(points(found.fractions, np.log10(np.maximum(values, 1e-12))), role) for values, role, _ in curves
    ]
    seen = found.measured > 0
    shapes.append(Marks(points(found.fractions[seen], np.log10(found.measured[seen])), "found", 0.7))
    end = min(1.0, found.p + min(0.3, 3 * found.p))  # the same for every m, so that the tail can be seen to fall
    plot = Plot(
        Axis(found.p, end, "fraction a"),
        Axis(_LEAST_SHOWN, 0.1, "Pr[at least a are +]", log=True),
        shapes,
        [*((role, name) for _, role, name in curves), ("found", "measured")],
    )
    paragraphs = [
        headline(f"An example is positive with probability {error_text(found.p)}"),
        note(f"The rings are measured on {counted(found.samples, 'sample')} of {counted(m, 'example')}."),
    ]
    return ChartContent(plot, Card(paragraphs))


TAILS = Chart(
    "tails",
    "Tail bounds",
    "How often does a sample have far more positive examples than expected?",
    _draw,
    stands_alone=True,
)
