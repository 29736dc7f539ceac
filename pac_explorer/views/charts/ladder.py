"""The lower bound, the m that really suffices and the upper bounds, side by side."""

from math import log10

import numpy as np

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded, whole
from pac_explorer.model.experiments.guarantee import demands
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats
from pac_explorer.views.charts.sweep import (
    LOWER_BOUND_HOLDS,
    LOWER_BOUND_NEEDS,
    LOWER_THE_GOAL,
    lower_bound_of,
    sweep_of,
)
from pac_explorer.views.graphics import Axis, Bars, Plot, Shape
from pac_explorer.views.run import Run
from pac_explorer.views.text import headline, note


def _upper_bounds(run: Run) -> list[tuple[str, int]]:
    scene = run.scene
    event = run.realizability.event if run.realizability else "error"
    if run.guarantee is None or run.guarantee.withdrawn:
        return []
    asked = demands(scene.spec, scene.n, scene.bits, scene.noise, event, scene.epsilon, scene.delta)
    found = [(bound.short_name or bound.name, m) for bound, m in asked]
    if event == "error" and scene.vc_at_most:
        found.append(("Growth function", bounds.growth_draws(scene.vc_at_most, scene.epsilon, scene.delta)))
    return sorted(found, key=lambda pair: pair[1])


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    job = sweep_of(run)
    sweep = job.value
    lower, needs_a_smaller_goal = lower_bound_of(scene)
    actions = []
    rungs = [("Lower bound", lower, "unanswered")] if lower else []
    paragraphs = [headline(f"Sample sizes for ε = {rounded(scene.epsilon)}, δ = {rounded(scene.delta)}"), *caveats(run)]
    if sweep and sweep.suffices:
        rungs.append(("Measured", sweep.suffices, "failed"))
        rough = "" if sweep.judgement and not sweep.judgement.close else "about "
        paragraphs.append(note(f"For this target and distribution, {rough}{sweep.suffices:,} examples suffice."))
    elif sweep and sweep.finished:
        paragraphs.append(
            note(f"For this target and distribution, even {sweep.rates[-1].m:,} examples do not suffice.")
        )
    else:
        paragraphs.append(note(job.refusal or "Looking for the m that really suffices…"))
    if lower:
        paragraphs.append(note(LOWER_BOUND_HOLDS))
    elif needs_a_smaller_goal:
        paragraphs.append(note(LOWER_BOUND_NEEDS))
        if scene.shows("goal"):
            actions.append(LOWER_THE_GOAL)
    else:
        paragraphs.append(note("No lower bound is known here for this class."))
    rungs += [(name, m, "passed") for name, m in _upper_bounds(run)]
    card = Card(paragraphs, actions, job)
    if not rungs:
        return ChartContent(None, card)
    shapes: list[Shape] = []
    for row, (_, m, role) in enumerate(rungs):
        shapes.append(Bars(np.array([[-0.3, -row - 0.3, log10(m), -row + 0.3]]), role))
    ticks = [(-float(row), f"{name}: {whole(m)}") for row, (name, m, _) in enumerate(rungs)]
    end = 1.05 * max(1, *(log10(m) for _, m, _ in rungs))
    return ChartContent(Plot(Axis(-0.3, end, "m", log=True), Axis(0.4 - len(rungs), 0.6, ticks=ticks), shapes), card)


LADDER = Chart(
    "ladder",
    "Bounds side by side",
    "How far apart are the lower bound, the measured sample size and the upper bounds?",
    _draw,
    tab="Side by side",
)
