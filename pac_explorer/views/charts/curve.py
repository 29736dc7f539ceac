"""The learning curve: both errors of this run against m."""

from functools import lru_cache, partial

import numpy as np

from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.notation import whole
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.curve import curves
from pac_explorer.model.experiments.guarantee import demands
from pac_explorer.scene import setup_edits
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, span, waiting
from pac_explorer.views.graphics import Axis, Backdrop, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, hint, note


def _draw(run: Run) -> ChartContent:
    scene, end = run.scene, span(run.scene)
    # What the learner will make of draws that are still to come depends on the target.
    job = run.work.stream("curve", curves, run.oracle, run.spec, scene.trial, end if run.knows_truth else scene.m)
    curve = job.value
    if curve is None:
        return waiting(job)
    still: list[Shape] = []
    moving: list[Shape] = []
    legend, notes = [], []
    top = 2.5 * scene.epsilon
    series = [("training", "training error", curve.training, run.training_error)]
    if run.knows_truth:
        name = "true error" if curve.exact else "true error, estimated"
        series.append(("true", name, curve.true, run.true_error.value if run.true_error else None))
    for role, name, errors, current in series:
        line = points(curve.sizes, errors)
        here = points([scene.m], [np.nan if current is None or run.midway else current])
        still.append(Line(line, "ahead"))
        moving += [Line(np.vstack([line[curve.sizes < scene.m], here]), role), Marks(here, role)]
        legend.append((role, name))
        top = max(top, 1.08 * np.nan_to_num(errors).max())

    realizability = run.realizability
    floor, scale = 0.0, 1.0  # an error of ε is at the height floor + scale·ε
    if realizability and realizability.agnostic:
        floor = realizability.least_error
        scale = 1 - 2 * scene.noise if realizability.in_class else 1.0
        still.append(Level("y", floor, "best"))
        legend.append(("best", "best in H"))
    still.append(Level("y", floor + scale * scene.epsilon, "limit", "" if floor else "ε"))
    if floor:
        legend.append(("limit", "best + ε" if scale == 1 else "ε against the target"))
    # On a page that hides the promise, the bound has not been taught yet.
    if realizability and run.guarantee and not run.guarantee.withdrawn and run.visibility.features("promise"):
        asked = demands(scene.spec, scene.n, scene.bits, scene.noise, realizability.event, scene.epsilon, scene.delta)
        bound, m = min(asked, key=lambda pair: pair[1])
        still.append(Line(_promised(bound, scene.delta, end) * [1, scale] + [0, floor], "bound"))
        legend.append(("bound", bound.name if bound.name.endswith("bound") else f"bound: {bound.name}"))
        notes.append(
            note(
                f"The sharpest bound for this algorithm reaches ε at m = {whole(m)}. "
                "It holds with probability at least 1 − δ, and this curve is one trial."
            )
        )
        if bound.condition:
            notes.append(note(bound.condition))
    notes += _about_gaps(job.refusal, curve.training)
    actions = _jumps(end) if scene.shows("transport") else []
    if actions:
        notes.append(hint("Click in the chart to set the sample size."))
    top = min(1.0, max(top, 1.2 * (floor + scene.epsilon)))
    shapes = [Backdrop((curve, floor, scene.epsilon, scene.delta, *legend), still), *moving]
    plot = Plot(Axis(0, end, "sample size m"), Axis(0, top), shapes, legend, actions)
    return ChartContent(plot, Card(notes, job=job))


@lru_cache(maxsize=4)
def _jumps(end: int) -> list[tuple[tuple[float, float, float, float], ActionSpec]]:
    """Upright bands of the chart, each of which leads to its m."""
    return [
        ((m - end / 40, 0.0, m + end / 40, 1.0), ActionSpec(f"m = {m:,}", edit=partial(setup_edits.with_m, m=m)))
        for m in range(0, end + 1, max(1, end // 20))
    ]


def _about_gaps(refusal: str, training_errors: Array) -> list[Paragraph]:
    """Why the curves end early, or are broken."""
    notes = []
    if refusal:
        notes.append(Paragraph(refusal, "bad"))
    if np.isnan(training_errors).any():
        notes.append(note("A curve has a gap wherever the learner returns no hypothesis."))
    return notes


@lru_cache(maxsize=4)
def _promised(bound: Bound, delta: float, end: int) -> Array:
    sizes = np.unique(np.geomspace(1, end, 50).round().astype(int)).tolist()
    return points(sizes, [min(bound.epsilon_for(m, delta), 10) for m in sizes])


CURVE = Chart(
    "curve",
    "Learning curve",
    "How do the training error and the true error change as the sample grows?",
    _draw,
    reveals_target=False,
    follows_draws=True,
)
