"""Training against true error for many hypotheses at once, with the band that holds them all."""

from math import log

import numpy as np

from pac_explorer.model.core import bounds
from pac_explorer.model.experiments.convergence import gaps
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import RULE, Paragraph, error_text, formula, headline, in_most_runs, math, note, number_row


def above_training(run: Run, name: str, added: str, gap: float) -> list[Paragraph]:
    """A bound of the form: true error ≤ training error + `added`, which is LaTeX."""
    lines = [
        RULE,
        Paragraph(name, "strong"),
        note(f"{in_most_runs(run.scene.delta)} over the sample, every h in H has"),
    ]
    lines.append(math(rf"\text{{true}} \le \text{{training}} + {added}"))
    if run.training_error is None or not run.built_in:
        return [*lines, note(f"Here the added term is {error_text(gap)}.")]
    total = run.training_error + gap
    vacuous = ", which is vacuous" if total >= 1 else ""
    return [
        *lines,
        note(f"For h: {error_text(run.training_error)} + {error_text(gap)} = {error_text(total)}{vacuous}."),
    ]


def _for_the_class(run: Run) -> list[Paragraph]:
    scene = run.scene
    lines: list[Paragraph] = []
    if scene.log_size is not None:
        gap = bounds.hoeffding_gap(float(scene.log_size), scene.m, scene.delta)
        lines += above_training(run, "Finite-class bound", r"\sqrt{\frac{\ln(2|\mathcal H|/\delta)}{2m}}", gap)
    if scene.vc_at_most:
        gap = bounds.vc_gap(scene.vc_at_most, scene.m, scene.delta)
        added = r"\sqrt{\frac{2d \ln(em/d)}{m}} + \sqrt{\frac{\ln(1/\delta)}{2m}}"
        lines += above_training(run, "VC bound", added, gap)
    return lines or [note("No bound is available for the whole class.")]


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    if not scene.m or run.oracle.shifted:
        return saying(
            "This chart needs a random sample, and a test distribution that equals the training distribution."
        )
    job = run.work.result("gaps", gaps, run.oracle, scene.spec.deciding(), run.sample)
    found = job.value
    if found is None:
        return waiting(job)
    places = points(found.true, found.training)
    count = len(found.true)
    band = bounds.hoeffding_gap(log(count), scene.m, scene.delta)
    widest = np.abs(found.true - found.training).max()
    end = min(1, 1.08 * max(places.max(), band))
    shapes: list[Shape] = [
        Line(points([0, 0, 1, 1], [band, -band, 1 - band, 1 + band]), "band", closed=True),
        Line(points([0, 1], [0, 1]), "limit"),
        Marks(places, "member"),
        Marks(places[[found.pick]], "chosen-true"),
    ]
    legend = [("band", "band"), ("chosen-true", "least training error")]
    x = Axis(0, end, "true error" if found.exact else "true error, estimated")
    plot = Plot(x, Axis(0, end, "training error"), shapes, legend)
    which = f"all {count:,} hypotheses" if found.whole_class else f"{count:,} hypotheses, fixed before sampling,"
    gist = [
        headline(f"Largest gap {error_text(widest)}"),
        note(f"{in_most_runs(scene.delta)}, {which} lie within {error_text(band)} of the diagonal."),
        number_row("Least training error among them", error_text(found.training[found.pick])),
        number_row("True error of that hypothesis", error_text(found.true[found.pick])),
    ]
    winner = note(formula(found.picked, scene.names, "That hypothesis", 4))
    return ChartContent(plot, Card([*gist, winner, *_for_the_class(run)]), gist[:2])


CONVERGENCE = Chart(
    "convergence",
    "Uniform convergence",
    "Are the training errors of all hypotheses close to their true errors at once?",
    _draw,
)
