"""A boosting learner's errors from round to round, and its margins."""

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.boosting import Rounds, margins, product_bounds, rounds_of, true_errors
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Level, Line, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import error_text, headline, hint, measure_text, note, number_row

_NO_ROUND = "No round of boosting has been run yet."
_MOST_CORNERS = 400


def all_rounds(run: Run) -> Job[Rounds]:
    return run.work.result("rounds", rounds_of, run.attempt)


def rounds_shown(run: Run, rounds: Rounds) -> Rounds:
    """The rounds up to the step on show, since step t of the run is its round t."""
    return rounds[: run.view.step] if run.midway else rounds


def _errors(run: Run) -> ChartContent:
    job = all_rounds(run)
    rounds = job.value
    if rounds is None:
        return waiting(job)
    if not rounds:
        return saying(_NO_ROUND)
    count = len(rounds_shown(run, rounds))
    turns = np.arange(1, len(rounds) + 1)
    training = np.array([each.training_errors for each in rounds]) / run.sample.m
    bound = product_bounds(rounds)
    shapes: list[Shape] = [
        Line(points(turns, bound)[:count], "bound"),
        Line(points(turns, training)[:count], "training"),
    ]
    legend = [("training", "training error"), ("bound", "training bound")]
    gist = [headline(counted(count, "round"))]
    if count:
        gist.append(number_row("Training error", error_text(training[count - 1])))
        gist.append(number_row("Its bound", error_text(bound[count - 1])))

    measuring = run.work.stream("true-rounds", true_errors, run.oracle, rounds) if run.knows_truth else None
    measured = measuring.value if measuring and measuring.value else {}
    true = {turn: each for turn, each in measured.items() if turn <= count}
    if true:
        shapes.append(Line(points(list(true), [each.value for each in true.values()]), "true"))
        exact = all(each.exact for each in true.values())
        legend.append(("true", "true error" if exact else "true error, estimated"))
    if count and run.knows_truth and run.true_error:
        gist.append(number_row("True error", measure_text(run.true_error)))

    more = [note("The bound is the product of 2√(e(1 − e)) over the rounds. It does not bound the true error.")]
    if not training[:count].all():
        more.insert(0, note(f"The training error reaches 0 in round {int(training.argmin()) + 1:,}."))
    actions = []
    if run.scene.shows("panels"):
        more.append(hint("Click the chart to go to that round."))
        for turn in turns.tolist():
            go_there = showing(panel="algorithm", step=turn, moves_steps=True)
            actions.append(((turn - 0.5, 0.0, turn + 0.5, 1.0), ActionSpec(f"Round {turn}", edit=go_there)))
    ticks = [(float(turn), str(turn)) for turn in turns] if len(rounds) < 8 else None
    plot = Plot(Axis(0.5, len(rounds) + 0.5, "round", ticks=ticks), Axis(0, 1), shapes, legend, actions)
    return ChartContent(plot, Card([*gist, *more], job=measuring), gist)


def _share_below(values: Array) -> Array:
    """The corners of the values' cumulative distribution, a staircase from −1 to 1."""
    ranks = np.unique(np.linspace(1, len(values), _MOST_CORNERS).astype(int))
    x = np.repeat([-1, *np.sort(values)[ranks - 1], 1], 2)
    y = np.repeat([0, *ranks / len(values)], 2)
    return points(x[1:-1], y)


def _margins(run: Run) -> ChartContent:
    job = all_rounds(run)
    if job.value is None:
        return waiting(job)
    rounds = rounds_shown(run, job.value)
    if not rounds:
        return saying(_NO_ROUND)
    first_fit = next((turn for turn, each in enumerate(rounds[:-1], 1) if not each.training_errors), None)
    shapes: list[Shape] = [Level("x", 0, "limit")]
    legend = []
    gist = [headline("Smallest margin")]
    for count, role, remark in ((first_fit, "bound", ", first consistent"), (len(rounds), "series-0", "")):
        if count is None:
            continue
        measuring = run.work.result(f"margins-{role}", margins, rounds[:count], run.sample)
        found = measuring.value
        if found is None:
            return waiting(measuring)
        shapes.append(Line(_share_below(found), role))
        legend.append((role, f"round {count:,}"))
        gist.append(number_row(f"Round {count:,}{remark}", UNICODE.number(round(found.min(), 3))))
    about = note(
        "An example's margin is the fraction of the vote that gets it right, minus the fraction that gets it wrong."
    )
    plot = Plot(Axis(-1.06, 1.02, "margin"), Axis(0, 1, "cumulative fraction"), shapes, legend)
    return ChartContent(plot, Card([*gist, about]), gist)


def _boosts(scene: Scene) -> bool:
    return scene.spec.learner.boosts


ROUNDS = Chart(
    "rounds",
    "Boosting rounds",
    "How do the training error, its bound and the true error change from round to round?",
    _errors,
    _boosts,
    needs_draws=False,
    reveals_target=False,
    needs="This is about AdaBoost, which learns boosted stumps.",
)
MARGINS = Chart(
    "margins",
    "Margins",
    "How confidently does the weighted vote classify each example?",
    _margins,
    _boosts,
    needs_draws=False,
    reveals_target=False,
    needs="This is about AdaBoost, which learns boosted stumps.",
)
