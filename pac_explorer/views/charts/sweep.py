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
from pac_explorer.views.cards import Card, Offer
from pac_explorer.views.charts.chart import Chart, Sheet, waiting
from pac_explorer.views.charts.trials import run_counts
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, headline, note


def sweep_of(now: Situation) -> Job[Sweep]:
    experiment = Experiment(now.source, now.method, 1, now.scene.epsilon)
    return now.work.stream("sweep", sweeps, experiment, now.scene.delta, now.view.trials)


def _draw(now: Situation) -> Sheet:
    scene, job = now.scene, sweep_of(now)
    if (sweep := job.value) is None or job.refusal:
        return waiting(job)
    places = np.log10([rate.m for rate in sweep.rates])
    observed = points(places, [rate.value for rate in sweep.rates])
    whiskers = points(np.repeat(places, 3), np.ravel([(*rate.interval, np.nan) for rate in sweep.rates]))
    shapes: list[Shape] = [Line(whiskers, "ahead"), Line(observed, "true"), Marks(observed, "true")]
    shapes.append(Level("y", scene.delta, "limit", "δ"))
    legend, end, offers = [("true", "share of runs that fail")], max(places[-1], 1), [run_counts(scene)]
    if sweep.suffices:
        about = "" if sweep.judgement and not sweep.judgement.close else "About "
        found = "One draw suffices" if sweep.suffices == 1 else f"{about}{sweep.suffices:,} draws suffice"
        if now.unsound:  # more draws may then do harm
            found = f"First within δ at m = {sweep.suffices:,}"
        offers.append(
            Offer(
                "Go there",
                "Set m to that",
                partial(setup_edits.with_m, m=sweep.suffices),
                enabled=scene.shows("transport"),
            )
        )
    else:
        found = f"{sweep.rates[-1].m:,} draws do not suffice" if sweep.finished else "Looking for the m that suffices"
    runs = counted(sweep.judgement.rate.runs if sweep.judgement else sweep.trials, "run")
    method = f"Where the failure rate of {runs} comes down to δ = {percent(scene.delta)}, for this target and D."
    if sweep.suffices and not sweep.finished:
        method += " More runs are settling it…"
    elif sweep.suffices and not sweep.judgement:
        method += f" That is rough: {LEAST_TRIALS_TO_SETTLE:,} runs would settle it."
    paragraphs = [headline(found), note(method)]
    if now.guarantee and not now.guarantee.withdrawn:
        asked = demands(scene.method, scene.n, scene.bits, scene.noise, sweep.event, scene.epsilon, scene.delta)
        for number, (bound, m) in enumerate(asked):
            paragraphs.append(Paragraph(bound.name, "body", Paragraph(whole(m), "strong")))
            if m < 10**7:
                shapes.append(Level("x", log10(m), f"series-{number}"))
                legend.append((f"series-{number}", bound.name))
                end = max(end, log10(m))
        if left_out := proviso(scene.method, scene.n, sweep.event):
            paragraphs.append(note(left_out))
    plot = Plot(Axis(0, 1.03 * end, "draws m", log=True), Axis(0, 1.02), shapes, legend)
    return Sheet(plot, Card(paragraphs, offers, job, offers_first=True))


SWEEP = Chart("sweep", "Sweep m", "The failure rate against m, and the m that really suffices", _draw)
