"""A box or a half-space in more dimensions than can be drawn."""

import numpy as np

from pac_explorer.model.core.notation import heading, rounded
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying
from pac_explorer.views.graphics import Axis, Bars, Examples, Level, Plot, Shape, points, spread
from pac_explorer.views.run import Run
from pac_explorer.views.text import note

_MOST_INTERVALS = 14
_LABELS = [("plus", "positive"), ("minus", "negative")]


def _draw(run: Run) -> ChartContent:
    h, sample = run.shown, run.sample
    if h and sample.m:
        scores = h.scores(sample.X)
        if scores:
            return _scores(*scores, sample)
        box = h.as_box(sample.n) if h.columns(sample.n) else None
        if box:
            return _intervals(box, sample)
    return saying("There is no hypothesis here that can be projected onto a line.")


def _scores(name: str, scores: Array, sample: Sample) -> ChartContent:
    low, high = min(scores.min(), 0), max(scores.max(), 0)
    margin = 0.05 * (high - low) or 1.0
    places = points(scores, sample.y + 0.7 * spread(sample.m) - 0.35)
    shapes: list[Shape] = [Bars(np.array([[0, -0.5, high + margin, 1.5]]), "lit"), Level("x", 0, "hypothesis-edge")]
    plot = Plot(
        Axis(low - margin, high + margin, name),
        Axis(-0.5, 1.5, ticks=[(0, "−"), (1, "+")]),
        [*shapes, Examples(places, sample.y, 0.7)],
        [*_LABELS, ("lit", "h says +")],
    )
    return ChartContent(
        plot, Card([note(f"Each example is placed at its value of {name}. h predicts + to the right of 0.")])
    )


def _intervals(h: Extent, sample: Sample) -> ChartContent:
    count = min(sample.n, _MOST_INTERVALS)
    X = sample.X[:, :count]
    rows = -np.arange(count)
    low = X.min(axis=0)
    size = np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    starts, ends = ((np.array(end[:count]) - low) / size for end in (h.low, h.high))
    heights = rows + (0.3 * sample.y + 0.25 * spread(sample.m) - 0.275)[:, None]
    shapes: list[Shape] = [
        Bars(np.column_stack([starts - 0.004, rows - 0.42, ends + 0.004, rows + 0.42]), "hypothesis"),
        Examples(points(((X - low) / size).ravel(), heights.ravel()), np.repeat(sample.y, count), 0.55),
    ]
    ticks = [(-j, f"{heading(sample.names[j])} [{rounded(h.low[j])}, {rounded(h.high[j])}]") for j in range(count)]
    plot = Plot(
        Axis(-0.03, 1.03, ticks=[(0, "least"), (1, "most")]),
        Axis(0.5 - count, 0.5, ticks=ticks),
        shapes,
        [*_LABELS, ("hypothesis", "interval of h")],
    )
    cut = [note(f"These are the first {count} of {sample.n} variables.")] if count < sample.n else []
    return ChartContent(plot, Card([note("h predicts + for an example that lies in every interval."), *cut]))


STRIP = Chart(
    "strip",
    "Projections",
    "Where do the examples lie along the weight vector w, or along each side of the rectangle?",
    _draw,
    lambda scene: not scene.on_canvas and scene.spec.concept_class.takes(bits=False),
    needs_draws=False,
    reveals_target=False,
    needs="This is for real examples with more than two variables, and for classes that could take them.",
)
