"""The lower bound, the m that really suffices and the upper bounds, side by side."""

from dataclasses import replace
from math import log10

import numpy as np

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded, whole
from pac_explorer.model.experiments.guarantee import demands
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats
from pac_explorer.views.charts.sweep import sweep_of
from pac_explorer.views.graphics import Axis, Bars, Plot, Shape
from pac_explorer.views.run import Run
from pac_explorer.views.text import headline, note

_ABOUT_THE_LOWER_BOUND = (
    "The lower bound is the larger of (d − 1)/(32ε) and ((1 − ε)/ε) ln(1/δ). "
    "It is for the worst target and D, and any deterministic learner."
)


def _upper_bounds(run: Run) -> list[tuple[str, int]]:
    scene = run.scene
    event = run.realizability.event if run.realizability else "error"
    if run.guarantee is None or run.guarantee.withdrawn:
        return []
    asked = demands(scene.spec, scene.n, scene.bits, scene.noise, event, scene.epsilon, scene.delta)
    found = [(bound.short_name or bound.name, m) for bound, m in asked]
    if event == "error" and scene.vc_dimension:
        found.append(("Growth function", bounds.growth_draws(scene.vc_dimension, scene.epsilon, scene.delta)))
    return sorted(found, key=lambda pair: pair[1])


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    job = sweep_of(run)
    sweep = job.value
    dimension = scene.spec.concept_class.capacity_on(scene.bits).vc_dimension(scene.n, scene.spec.k)
    lower = bounds.lower_bound(dimension or 0, scene.epsilon, scene.delta)
    actions = []
    rungs = [("Lower bound", lower, "unanswered")] if lower else []
    paragraphs = [headline(f"Draws for ε = {rounded(scene.epsilon)}, δ = {rounded(scene.delta)}"), *caveats(run)]
    if sweep and sweep.suffices:
        rungs.append(("Really, here", sweep.suffices, "failed"))
        rough = "" if sweep.judgement and not sweep.judgement.close else "about "
        paragraphs.append(note(f"For this target and D, {rough}{sweep.suffices:,} draws suffice."))
    elif sweep and sweep.finished:
        paragraphs.append(note(f"For this target and D, even {sweep.rates[-1].m:,} draws do not suffice."))
    else:
        paragraphs.append(note(job.refusal or "Looking for the m that really suffices…"))
    if lower:
        paragraphs.append(note(_ABOUT_THE_LOWER_BOUND))
    elif dimension and dimension > 1:
        paragraphs.append(note("The lower bound needs ε ≤ 1/8 and δ ≤ 0.01."))
        if scene.shows("goal"):
            epsilon, delta = min(scene.epsilon, 0.125), min(scene.delta, 0.01)
            actions.append(ActionSpec("Make it so", "", lambda s: replace(s, epsilon=epsilon, delta=delta)))
    else:
        paragraphs.append(note("No lower bound is offered for this class."))
    rungs += [(name, m, "passed") for name, m in _upper_bounds(run)]
    card = Card(paragraphs, actions, job)
    if not rungs:
        return ChartContent(None, card)
    shapes: list[Shape] = []
    for row, (_, m, role) in enumerate(rungs):
        shapes.append(Bars(np.array([[-0.3, -row - 0.3, log10(m), -row + 0.3]]), role))
    ticks = [(-float(row), f"{name}: {whole(m)}") for row, (name, m, _) in enumerate(rungs)]
    end = 1.05 * max(1, *(log10(m) for _, m, _ in rungs))
    return ChartContent(
        Plot(Axis(-0.3, end, "draws", log=True), Axis(0.4 - len(rungs), 0.6, ticks=ticks), shapes), card
    )


LADDER = Chart(
    "ladder",
    "Lower and upper bounds",
    "The lower bound, the m that really suffices, and the upper bounds",
    _draw,
)
