"""Elimination's proof as bars: each column's chance of being struck out by one draw."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.classes.elimination.learner import first_zeros
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.core import limits
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.survivors import MOST_COLUMNS, striking_chances
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats, waiting
from pac_explorer.views.graphics import Axis, Level, Marks, Plot, Shape, bars, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import error_text, headline, note

_MOST_NAMED = 40


@dataclass(frozen=True, eq=False)
class Chances:
    """For each column of elimination, the chance q that one draw strikes it out, and whether h still has it."""

    q: Array
    exact: bool
    kept: Array

    @property
    def kept_sum(self) -> float:
        return float(self.q[self.kept].sum())

    def bad(self, epsilon: float) -> Array:
        return self.q > epsilon / len(self.q) + TOLERANCE


def _chances(oracle: ExampleOracle, reduction: Reduction, sample: Sample) -> Chances:
    limits.require_at_most(reduction.count, MOST_COLUMNS, "bars")
    kept = first_zeros(reduction.inputs(sample), reduction.groups()) == sample.m
    return Chances(*striking_chances(oracle, reduction), kept)


def chances_of(run: Run) -> Job[Chances]:
    assert run.scene.reduction
    return run.work.result("chances", _chances, run.oracle.as_trained(), run.scene.reduction, run.sample)


def _draw(run: Run) -> ChartContent:
    scene, reduction = run.scene, run.scene.reduction
    job = chances_of(run)
    found = job.value
    if found is None or reduction is None:
        return waiting(job)
    count = len(found.q)
    bad = found.bad(scene.epsilon)
    part = reduction.part
    places = np.arange(count)
    limit = scene.epsilon / count
    groups = [
        (found.kept & bad, "failed", "bad, still in h"),
        (found.kept & ~bad, "kept", "harmless, in h"),
        (~found.kept, "settled", "eliminated"),
    ]
    top = 1.15 * max(float(found.q.max()), limit)
    # A chance of 0 still gets a sliver, so that its column can be seen to be in h.
    heights = np.maximum(found.q, top / 100)
    shapes: list[Shape] = [
        bars(places[rows] - 0.4, places[rows] + 0.4, heights[rows], role) for rows, role, _ in groups
    ]
    shapes.append(Level("y", limit, "limit", "ε/L"))
    ticks = []
    if count <= _MOST_NAMED:
        ticks = [(float(i), reduction.write_part(i, scene.names)) for i in range(count)]
        shapes.append(Marks(points(places, heights / 2)[~found.kept], "struck"))
    paragraphs = [
        *caveats(run),
        headline(f"{counted(int((found.kept & bad).sum()), f'bad {part}')} left"),
        note(
            f"Each bar is qᵢ, the {'' if found.exact else 'estimated '}probability that one random example "
            f"eliminates that {part}."
        ),
        note(f"The qᵢ of those still in h add up to {error_text(found.kept_sum)}."),
    ]
    x = Axis(-0.6, count - 0.4, "" if ticks else f"the {count:,} {part}s", ticks=ticks)
    return ChartContent(Plot(x, Axis(0, top), shapes, [(role, name) for _, role, name in groups]), Card(paragraphs))


CHANCES = Chart(
    "chances",
    "Probabilities qᵢ",
    "How likely is one random example to eliminate each literal?",
    _draw,
    lambda s: bool(s.reduction),
    follows_draws=True,
    needs="This is about the elimination algorithm, which learns from bits.",
)
