"""The errors against k with the k that each way picks; and those ways over many runs."""

import math
from functools import partial

import numpy as np

from pac_explorer.model.core import bounds, limits
from pac_explorer.model.core.notation import counted
from pac_explorer.model.experiments.selection import WAYS, Errors, Selection, contests, errors_by_k
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import BUILT_IN, Chart, ChartContent, saying, waiting
from pac_explorer.views.charts.trials import run_counts
from pac_explorer.views.graphics import Axis, Bars, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, headline, hint, in_most_runs, note, number_row

_NEEDS_DRAWS = "This chart needs a random sample, and a test distribution that equals the training distribution."
_NO_PENALTY = "No bound is available for this class, so there is no penalty: k is chosen by validation alone."
_CURVES = {"training": "training error", "validation": "validation error", "true": "true error"}
_CHOICES = {"validation": "k by validation", "penalty": "k by SRM", "true": "best k"}


def _selection(run: Run) -> Selection | None:
    scene = run.scene
    if not scene.m or run.oracle.shifted:
        return None
    held_out = min(run.view.test_size, limits.most_examples(scene.n, scene.bits))
    return Selection.of(run.oracle, scene.spec, scene.m, held_out, scene.delta)


def _actions(run: Run, selection: Selection) -> list[ActionSpec]:
    sizes = [
        ActionSpec(counted(count, "example"), edit=showing(test_size=count), checked=count == run.view.test_size)
        for count in (20, 50, 200, 2_000)
    ]
    actions = [ActionSpec(f"Hold out {selection.held_out:,}", "Choose the size of the validation set", menu=sizes)]
    if run.scene.shows("transport"):
        actions.append(ActionSpec("10 × the sample", edit=partial(setup_edits.with_m, m=10 * run.scene.m)))
    return actions


def _ways_shown(run: Run, found: Errors) -> list[str]:
    penalty = run.visibility.features("penalty")
    shown = {"validation": run.scene.shows("validation"), "penalty": penalty, "true": run.knows_truth}
    return [way for way in shown if shown[way] and found.finished and found.choice(way)]


def _plot(run: Run, selection: Selection, found: Errors) -> Plot:
    ks = np.arange(1, len(found.true) + 1)
    most = selection.most_k
    curves = {"training": found.training, "validation": found.validation}
    if run.knows_truth:
        curves["true"] = found.true
    top = 1.15 * max(0.05, *(errors.max() for errors in curves.values()))
    shapes: list[Shape] = [Level("x", run.scene.spec.k, "limit", f"k = {run.scene.spec.k}")]
    legend = []
    for way, errors in curves.items():
        shapes.append(Line(points(ks, errors), way))
        estimated = way == "true" and not found.exact
        legend.append((way, f"{_CURVES[way]}, estimated" if estimated else _CURVES[way]))
    for way in _ways_shown(run, found):
        k = found.choice(way) or 1
        # The penalised error is often far above the rest, so its choice is marked on the training error.
        errors = curves["training" if way == "penalty" else way]
        shapes.append(Marks(points([k], [errors[k - 1]]), f"chosen-{way}"))
        legend.append((f"chosen-{way}", _CHOICES[way]))
    actions = [
        ((k - 0.5, 0.0, k + 0.5, top), ActionSpec(f"k = {k}", edit=partial(setup_edits.with_lenient_k, k=k)))
        for k in ks.tolist()
    ]
    ticks = [(float(k), str(k)) for k in range(1, most + 1) if most <= 12 or k == 1 or k % 5 == 0]
    return Plot(Axis(0.5, most + 0.5, "k", ticks=ticks), Axis(0, min(1, top)), shapes, legend, actions)


def _errors(run: Run) -> ChartContent:
    selection = _selection(run)
    if selection is None:
        return saying(_NEEDS_DRAWS)
    job = run.work.stream("selection", errors_by_k, selection, run.scene.trial)
    found = job.value
    if found is None or job.refusal:
        return waiting(job)
    gist: list[Paragraph] = []
    more: list[Paragraph] = []
    for way in _ways_shown(run, found):
        k = found.choice(way) or 1
        error = f", error {error_text(found.true[k - 1])}" if run.knows_truth else ""
        gist.append(number_row(WAYS[way], f"k = {k}{error}"))
        if way == "validation":
            within = bounds.hoeffding_gap(math.log(len(found.true)), selection.held_out, selection.delta)
            sure = in_most_runs(selection.delta)
            more.append(note(f"{sure}, every validation error is within {error_text(within)} of the true error."))
        if way == "penalty":
            added = error_text(found.penalty[k - 1] - found.training[k - 1])
            more.append(note(f"The penalty adds {added} to the training error at k = {k}, and more beyond."))
    if found.finished and not found.choice("penalty"):
        gist.append(note(_NO_PENALTY))
    if not found.proved and not selection.spec.learner.heuristic:
        more.append(note("Not every training error is proved to be the minimum."))
    card = Card([*gist, *more, hint("Click the chart to go to that k.")], _actions(run, selection), job)
    return ChartContent(_plot(run, selection, found), card, gist)


def _contest(run: Run) -> ChartContent:
    selection = _selection(run)
    if selection is None:
        return saying(_NEEDS_DRAWS)
    job = run.work.stream("contest", contests, selection, run.view.trials)
    found = job.value
    if found is None or job.refusal:
        return waiting(job)
    means = {way: float(errors.mean()) for way, errors in found.errors.items()}
    runs = len(found.errors["true"])
    shapes: list[Shape] = [
        Bars(np.array([[0, -row - 0.3, mean, -row + 0.3]]), "kept" if way == "true" else "passed")
        for row, (way, mean) in enumerate(means.items())
    ]
    ticks = [(-float(row), WAYS[way]) for row, way in enumerate(means)]
    x = Axis(0, 1.08 * max(0.01, *means.values()), "mean true error" if found.exact else "mean true error, estimated")
    gist = [headline(f"Over {counted(runs, 'trial')}"), note("Mean true error, with k chosen by:")]
    gist += [
        number_row(WAYS[way], f"{error_text(mean)}, k ≈ {np.median(found.ks[way]):.0f}") for way, mean in means.items()
    ]
    winner = f"The hypothesis that it selects has a mean validation error of {error_text(found.winning_validation)}."
    more = [
        note(f"Only validation sees the {selection.held_out:,} held-out examples. {winner}"),
        note("Each k shown is the median over the trials."),
    ]
    if "penalty" not in means:
        more.append(note(_NO_PENALTY))
    actions = [run_counts(run.scene), *_actions(run, selection)]
    card = Card([*gist, *more], actions, job, actions_first=True, progress=runs / run.view.trials)
    return ChartContent(Plot(x, Axis(0.4 - len(means), 0.6, ticks=ticks), shapes), card, [*gist, more[0]])


def _is_graded(scene: Scene) -> bool:
    return scene.spec.concept_class.parameter is not None


SELECTION = Chart(
    "selection",
    "Model selection",
    "How do the training, validation and true errors depend on k, and which k does each method select?",
    _errors,
    _is_graded,
    reveals_target=False,
    runs=BUILT_IN,
    over_k=True,
    needs="This needs a class with a parameter k, which sets how rich it is.",
)
CONTEST = Chart(
    "contest",
    "Selection methods",
    "Which method of selecting k gives the lowest true error, on average over many trials?",
    _contest,
    _is_graded,
    runs=BUILT_IN,
    needs="This needs a class with a parameter k, which sets how rich it is.",
)
