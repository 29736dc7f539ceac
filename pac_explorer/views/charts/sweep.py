"""The observed failure rate against m, beside what the bounds ask for."""

from functools import partial
from math import log10

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import counted, percent, whole
from pac_explorer.model.experiments.guarantee import demands, proviso
from pac_explorer.model.experiments.sweep import LEAST_TRIALS_TO_SETTLE, Sweep, sweeps
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene import setup_edits
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, waiting
from pac_explorer.views.charts.trials import run_counts
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, note


def sweep_of(run: Run) -> Job[Sweep]:
    experiment = Experiment(run.oracle, run.spec, 1, run.scene.epsilon)
    return run.work.stream("sweep", sweeps, experiment, run.scene.delta, run.view.trials)


def _finding(sweep: Sweep, unsound: bool) -> str:
    if not sweep.suffices:
        return f"{sweep.rates[-1].m:,} draws do not suffice" if sweep.finished else "Looking for the m that suffices"
    if unsound:  # more draws may then do harm
        return f"First within δ at m = {sweep.suffices:,}"
    if sweep.suffices == 1:
        return "One draw suffices"
    about = "" if sweep.judgement and not sweep.judgement.close else "About "
    return f"{about}{sweep.suffices:,} draws suffice"


def _how_it_was_found(sweep: Sweep, delta: float) -> str:
    runs = counted(sweep.judgement.rate.runs if sweep.judgement else sweep.trials, "run")
    text = f"Where the failure rate of {runs} comes down to δ = {percent(delta)}, for this target and D."
    if sweep.suffices and not sweep.finished:
        text += " More runs are settling it…"
    elif sweep.suffices and not sweep.judgement:
        text += f" That is rough: {LEAST_TRIALS_TO_SETTLE:,} runs would settle it."
    return text


def _draw(run: Run) -> ChartContent:
    scene, job = run.scene, sweep_of(run)
    sweep = job.value
    if sweep is None or job.refusal:
        return waiting(job)
    places = np.log10([rate.m for rate in sweep.rates])
    observed = points(places, [rate.value for rate in sweep.rates])
    whiskers = points(np.repeat(places, 3), np.ravel([(*rate.interval, np.nan) for rate in sweep.rates]))
    shapes: list[Shape] = [Line(whiskers, "ahead"), Line(observed, "true"), Marks(observed, "true")]
    shapes.append(Level("y", scene.delta, "limit", "δ"))
    legend = [("true", "share of runs that fail")]
    end = max(places[-1], 1)
    actions = [run_counts(scene)]
    if sweep.suffices:
        go_there = partial(setup_edits.with_m, m=sweep.suffices)
        actions.append(ActionSpec("Go there", "Set m to that", go_there, enabled=scene.shows("transport")))
    paragraphs = [headline(_finding(sweep, run.unsound)), note(_how_it_was_found(sweep, scene.delta))]
    if run.guarantee and not run.guarantee.withdrawn:
        asked = demands(scene.spec, scene.n, scene.bits, scene.noise, sweep.event, scene.epsilon, scene.delta)
        for number, (bound, m) in enumerate(asked):
            paragraphs.append(Paragraph(bound.name, "body", Paragraph(whole(m), "strong")))
            if m < 10**7:
                shapes.append(Level("x", log10(m), f"series-{number}"))
                legend.append((f"series-{number}", bound.name))
                end = max(end, log10(m))
        left_out = proviso(scene.spec, scene.n, sweep.event)
        if left_out:
            paragraphs.append(note(left_out))
    plot = Plot(Axis(0, 1.03 * end, "draws m", log=True), Axis(0, 1.02), shapes, legend)
    return ChartContent(plot, Card(paragraphs, actions, job, actions_first=True))


SWEEP = Chart("sweep", "Sweep m", "The failure rate against m, and the m that really suffices", _draw)
