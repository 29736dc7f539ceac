"""Online learners' mistakes: from round to round, as n grows, and as the ends of streaks."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pac_explorer.model.classes.winnow import bound_for
from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.online.conversion import first_to_last, streak_needed, streaks
from pac_explorer.model.experiments.online.race import ROUNDS_FOR_A_VARIABLE, SIZES, race
from pac_explorer.model.experiments.online.rounds import Match, learners_of, play
from pac_explorer.model.experiments.online.voting import listing_for
from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import ONLINE, Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, bars, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, bound_text, headline, measure_text, note, number_row

_MOST_CORNERS, _MOST_REFITTED, _MOST_RELEVANT = 500, 500, 8
_QUOTED = 500, 1_000
NOT_PROMISED = (
    "This chart needs a mistake bound, a target in the class, no noise, "
    "and the same distribution for training and testing."
)


def _counting(high: float, title: str) -> Axis:
    ticks = [(float(each), str(each)) for each in range(int(high) + 1)] if high < 8 else None
    return Axis(0, high, title, ticks=ticks)


def _staircase(mistakes: Array, m: int) -> Array:
    counts = np.unique(np.linspace(1, len(mistakes), _MOST_CORNERS).astype(int)) if len(mistakes) else mistakes
    return points(np.repeat([0, *(mistakes[counts - 1] + 1), m], 2)[1:-1], np.repeat([0, *counts], 2))


def _rivals(run: Run, match: Match) -> Iterator[tuple[str, Array]]:
    """The name and the mistakes of each other learner that has finished the same rounds."""
    for rival in learners_of(match.spec).values():
        if rival.lists:
            able = bool(listing_for(match.spec, run.sample))
        else:
            able = not rival.remembers or run.sample.m <= _MOST_REFITTED
        if able and rival.id != match.learner_id:
            record = run.work.result(f"rival-{rival.id}", play, replace(match, learner_id=rival.id)).value
            if record:
                yield rival.name, record.mistakes


def _by_round(run: Run) -> ChartContent:
    if not (run.record and run.match):
        return waiting(run.job)
    players = [(run.match.learner.name, run.record.mistakes)]
    if run.scene.shows("learner"):
        players += _rivals(run, run.match)
    legend, rows = [], []
    shapes: list[Shape] = []
    for place, (name, mistakes) in enumerate(players):
        role = f"series-{place}"
        legend.append((role, name))
        rows.append(number_row(name, f"{len(mistakes):,}"))
        shapes.insert(0, Line(_staircase(mistakes, run.sample.m), role))  # the learner on show is painted last
    top = max(3, *(len(mistakes) for _, mistakes in players))
    bound = run.mistake_bound if run.scene.shows("promise") else None
    if bound and bound.value <= 10 * top:
        shapes.append(Level("y", bound.value, "limit", f"bound {bound_text(bound)}"))
        top = max(top, math.ceil(bound.value))
    plot = Plot(_counting(max(run.scene.sample.m, 5), "round"), _counting(1.12 * top, "mistakes"), shapes, legend)
    return ChartContent(plot, Card([headline("On the same examples"), *rows]), rows)


def _race(run: Run) -> ChartContent:
    scene, target = run.scene, run.target
    sparse = target and scene.spec.concept_class.is_member(target, scene.spec.k)
    r = min(max(target.size()[0], 1), _MOST_RELEVANT) if target and sparse else 3
    job = run.work.stream("race", race, scene.spec.deciding(), r, scene.seed)
    found = job.value
    if not found:
        return waiting(job)
    names = [each.name for each in scene.spec.concept_class.online]
    shapes: list[Shape] = [Line(points(SIZES, [bound_for(r, n) for n in SIZES]), "bound")]
    for place in range(len(names)):
        corners = points(list(found), [each[place] for each in found.values()])
        shapes += [Line(corners, f"series-{place}"), Marks(corners, f"series-{place}")]
    legend = [*((f"series-{place}", name) for place, name in enumerate(names)), ("bound", "Winnow's bound")]
    gist = [headline(" against ".join(names))]
    gist += [number_row(f"n = {n:,}", " against ".join(map(str, found[n]))) for n in _QUOTED if n in found]
    how = (
        f"The learners see {ROUNDS_FOR_A_VARIABLE}n synthetic examples. "
        f"The target is an OR of {counted(r, 'variable')}, and each other variable is 1 with probability 1/n."
    )
    y = Axis(0, max(0.7 * SIZES[-1], *map(max, found.values())), "mistakes")
    return ChartContent(
        Plot(Axis(0, SIZES[-1], "variables n"), y, shapes, legend), Card([*gist, note(how)], job=job), gist
    )


def promised(run: Run) -> int | None:
    """The mistakes that the learner makes at most on these draws, as known before any is seen."""
    scene, learner = run.scene, run.scene.online_learner
    member = run.realizability and run.realizability.in_class and not scene.noise and not run.oracle.shifted
    if not (member and learner and learner.for_target):
        return None
    bound = learner.for_target(run.sample, scene.spec.k, run.oracle.target)
    return math.floor(bound.value) if bound else None


def _streaks(run: Run) -> ChartContent:
    scene = run.scene
    if not (run.record and run.match):
        return waiting(run.job)
    most = promised(run)
    if most is None:
        return saying(NOT_PROMISED)
    needed = streak_needed(most, scene.epsilon, scene.delta)
    lengths = streaks(run.record.mistakes, run.sample.m)
    turns = np.arange(1, len(lengths) + 1)
    long_enough = lengths >= needed
    kept = long_enough & (np.arange(len(lengths)) == np.argmax(long_enough))  # only the first of them
    shapes: list[Shape] = [
        *(
            bars(turns[at] - 0.4, turns[at] + 0.4, lengths[at], role)
            for at, role in ((~kept, "passed"), (kept, "kept"))
        ),
        Level("y", needed, "limit", f"{needed:,} in a row"),
    ]
    gist = [Paragraph(f"No h has yet been right {needed:,} times in a row.", "strong")]
    found = run.work.result("streak", first_to_last, run.match, needed).value if kept.any() else None
    if found:
        draw, h = found
        gist = [Paragraph(f"At example {draw:,} an h has lasted that long, and is kept.", "good")]
        error = run.target_error("kept", h)
        if error:
            gist.append(number_row("Its true error", measure_text(error)))
    why = note(
        f"With M = {most:,}, ε = {rounded(scene.epsilon)} and δ = {rounded(scene.delta)}, "
        f"h must be right (1/ε) ln((M + 1)/δ) ≈ {needed:,} times in a row. "
        f"That takes at most {(most + 1) * needed:,} examples."
    )
    x = replace(_counting(max(len(lengths), 5) + 0.5, "each h in turn"), low=0.5)
    y = Axis(0, 1.15 * max(needed, lengths.max()), "correct in a row")
    legend = [("kept", "kept")] if kept.any() else []
    return ChartContent(Plot(x, y, shapes, legend), Card([*gist, why]), gist)


def converts(scene: Scene) -> bool:
    """Whether the scene's online learner has a mistake bound that can make a PAC learner of it."""
    return bool(scene.online_learner and scene.online_learner.for_target and scene.bits)


MISTAKES = Chart(
    "mistakes",
    "Mistakes",
    "How many mistakes has each online learner made after each round?",
    _by_round,
    needs_draws=False,
    reveals_target=False,
    runs=ONLINE,
)
RACE = Chart(
    "race",
    "Mistakes against n",
    "How do the mistakes of Winnow and of elimination grow with the number of variables?",
    _race,
    lambda scene: len(scene.spec.concept_class.online) > 1,
    needs_draws=False,
    reveals_target=False,
    runs=ONLINE,
    needs="This compares Winnow with elimination, on monotone disjunctions.",
)
STREAKS = Chart(
    "streaks",
    "Online to PAC",
    "How does a learner with a mistake bound become a PAC learner?",
    _streaks,
    converts,
    runs=ONLINE,
    needs="This needs an online learner of bits whose mistake bound assumes a target in its class.",
)
