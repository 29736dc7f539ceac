"""Many runs of the scene as a histogram, in which each bar leads to one of its runs."""

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import counted, percent, rounded
from pac_explorer.model.experiments.guarantee import EVENT_NAMES
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import MOST_RIVALS, Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, waiting
from pac_explorer.views.charts.histogram import Histogram, histograms
from pac_explorer.views.graphics import Axis, Label, Level, Line, Marks, Plot, Shape, bars, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, headline, hint, note


def trials_of(run: Run) -> Job[tuple[Histogram, ...]]:
    rivals = tuple(rival for rival in run.view.rivals if rival != run.scene.spec)[:MOST_RIVALS]
    return run.work.stream("trials", histograms, run.experiment, run.view.trials, rivals)


def run_counts(scene: Scene) -> ActionSpec:
    counts = [
        ActionSpec(counted(10**power, "trial"), edit=showing(trials=10**power), checked=10**power == scene.view.trials)
        for power in range(2, 7)
    ]
    return ActionSpec(
        counted(scene.view.trials, "trial"), "Choose how many trials to run, each on a new sample", menu=counts
    )


def _in_sight(scene: Scene) -> Scene:
    """A run that is replayed is there to be looked at."""
    return scene.showing(focus="picture") if scene.view.focus == "chart" else scene


def _replay(text: str, trial: int, tip: str = "") -> ActionSpec:
    return ActionSpec(text, tip, lambda scene: _in_sight(setup_edits.replay(scene, int(trial))))


def _name(spec: LearnerSpec) -> str:
    return f"{spec.title}, {spec.learner.name}"


def _draw(run: Run) -> ChartContent:
    job = trials_of(run)
    return waiting(job) if job.value is None or job.refusal else trials_content(run, job)


def trials_content(run: Run, job: Job[tuple[Histogram, ...]]) -> ChartContent:
    assert job.value
    scene = run.scene
    own, *rivals = job.value
    low, high = own.interval
    paragraphs = [
        headline(f"{percent(own.failures / own.count)} of trials failed"),
        note(
            f"That is {own.failures:,} of {own.count:,} (95% interval {percent(low)} to {percent(high)}); δ = "
            f"{percent(scene.delta)}."
        ),
    ]
    if own.unanswered:
        paragraphs.append(note(f"{own.unanswered:,} of them ended without a hypothesis."))
    if own.unsure.any():
        paragraphs.append(
            note(
                f"{own.unsure.sum():,} estimated errors are too close to ε to call, and are counted by their estimates."
            )
        )
    if own.event == "excess" and own.estimated_best:
        paragraphs.append(note("The least true error in H is an estimate."))
    if rivals:
        for result in job.value:
            mean = "" if result.mean_error is None else f", mean true error {error_text(result.mean_error)}"
            failing = percent(result.failures / result.count)
            if mean and result.unanswered:
                mean += f" in the {counted(result.count - result.unanswered, 'trial')} with a hypothesis"
            paragraphs.append(Paragraph(f"{_name(result.spec)}: {failing} of trials fail{mean}."))
    paragraphs.append(hint(f"Trial {scene.trial + 1:,} is shown. Click a bar to replay one of its trials."))
    worst = own.worst if own.unanswered < own.count else own.first_unanswered
    actions = [
        run_counts(scene),
        _replay("Worst trial", worst, "Replay the trial with the largest error"),
        _overlays(scene),
    ]
    card = Card(paragraphs, actions, job, actions_first=True, progress=own.count / run.view.trials)
    names = [result.spec.learner.name for result in job.value]
    shares = [
        Paragraph(
            name if names.count(name) == 1 else _name(result.spec),
            "body",
            Paragraph(percent(result.failures / result.count), "strong"),
        )
        for name, result in zip(names, job.value, strict=True)
    ]
    gist = [note(f"Failure rates in {counted(own.count, 'trial')}:"), *shares] if rivals else None
    return ChartContent(_plot(run, own, rivals), card, gist)


def _plot(run: Run, own: Histogram, rivals: list[Histogram]) -> Plot:
    width, size = own.width, len(own.runs)
    edges = np.arange(size + 1) * width
    left, right = edges[:-1] + 0.05 * width, edges[1:] - 0.05 * width
    end = edges[-1]
    shapes: list[Shape] = [
        bars(left, right, own.passed, "passed"),
        bars(left, right, own.passed + own.failed, "failed", own.passed),
        bars(left, right, own.heights, "unsure", own.passed + own.failed),
    ]
    legend = [("passed", "within ε"), ("failed", "failed")]
    if own.unsure.any():
        legend.append(("unsure", "too close to call"))
    top = 1.08 * max(1, *(max(result.heights.max(), result.unanswered) for result in (own, *rivals)))
    actions = [
        (
            (edges[i], 0.0, edges[i + 1], top),
            _replay(f"{counted(own.heights[i], 'trial')} from {rounded(edges[i])} to {rounded(edges[i + 1])}", trial),
        )
        for i, trial in enumerate(own.runs)
        if trial >= 0
    ]
    start = end + 2 * width
    if any(result.unanswered for result in (own, *rivals)):
        end = start + 2 * width
        shapes.append(bars(np.array([start]), np.array([end]), np.array([own.unanswered]), "unanswered"))
        shapes.append(Label(start, max(result.unanswered for result in (own, *rivals)), "no h", "probe"))
    if own.unanswered:
        legend.append(("unanswered", "no hypothesis"))
        actions.append(((start, 0.0, end, top), _replay("Trials without a hypothesis", own.first_unanswered)))
    for number, rival in enumerate(rivals):
        shapes.append(Line(points(np.repeat(edges, 2), np.pad(np.repeat(rival.heights, 2), 1)), f"series-{number}"))
        if rival.unanswered:
            shapes.append(Line(points([start, start, end, end], [0, *[rival.unanswered] * 2, 0]), f"series-{number}"))
        legend.append((f"series-{number}", _name(rival.spec)))
    shapes.append(Level("x", run.scene.epsilon, "limit", f"ε = {rounded(run.scene.epsilon)}"))
    if run.clean_error and run.realizability and not run.midway:
        shapes.append(Marks(points(run.realizability.score(np.array([run.clean_error.value])), [0]), "this-run"))
        legend.append(("this-run", "this trial"))
    return Plot(
        Axis(0, end, EVENT_NAMES[own.event], last_number=edges[-1] + width / 2),
        Axis(0, top, ticks=()),
        shapes,
        legend,
        actions,
    )


def _overlays(scene: Scene) -> ActionSpec:
    chosen = scene.view.rivals

    def toggle(spec: LearnerSpec) -> ActionSpec:
        rivals = tuple(r for r in chosen if r != spec) if spec in chosen else (*chosen, spec)[-MOST_RIVALS:]
        return ActionSpec(
            spec.learner.name, edit=showing(rivals=rivals), checked=spec in chosen, enabled=spec != scene.spec
        )

    classes = [
        ActionSpec(each.name, menu=[toggle(scene.spec_like(each, learner.id)) for learner in each.learners])
        for each in scene.classes
    ]
    clear = ActionSpec("None", edit=showing(rivals=()), enabled=bool(chosen))
    return ActionSpec("Overlay", "Run other learners on the same samples", menu=[clear, *classes])


TRIALS = Chart("trials", "Trials", "Over many independent samples, how often does the learner miss the goal ε?", _draw)
