"""Sample complexity: the m that is measured to suffice, beside the m that each theorem guarantees to."""

from dataclasses import replace
from functools import partial
from math import log10

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core import bounds
from pac_explorer.model.core.bounds import Bound, Event
from pac_explorer.model.core.notation import counted, rounded, whole
from pac_explorer.model.experiments.sweep import LEAST_TRIALS_TO_SETTLE, Sweep, sweeps
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene import setup_edits, sources
from pac_explorer.scene.scene import Scene, Source
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts import own_bound
from pac_explorer.views.charts.bounds import bounds_of, sample_sizes
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.charts.own_bound import Claim
from pac_explorer.views.charts.trials import run_counts
from pac_explorer.views.graphics import Axis, Label, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.scores import make_realizable
from pac_explorer.views.text import RULE, Paragraph, headline, math, note

# Past this many times the measured m, a theorem's m would crowd the curve into a corner of a linear axis.
_MOST_ON_A_LINEAR_AXIS = 6
_MOST_ON_THE_AXIS = 10**7

LOWER_BOUND_HOLDS = (
    "The lower bound is the larger of (d − 1)/(32ε) and ((1 − ε)/ε) ln(1/δ). "
    "Below it, every deterministic learner fails for some target and distribution."
)
LOWER_BOUND_NEEDS = "The lower bound is proved only for ε ≤ 1/8 and δ ≤ 0.01."

HOLDS_FOR: dict[Event, str] = {
    "error": "This holds for every target in H, every D, and every learner that returns a consistent member of H.",
    "excess": "This holds for ERM with every target and every D. It bounds the excess over the best in H.",
    "gap": "This holds for every D and any labels. It bounds the gap between training error and true error, for every "
    "hypothesis in H at once.",
    "target error": "This holds for ERM with every target in H and every D. It bounds the error against the target.",
}
_NONE_SUFFICES = (
    "This class has an infinite VC dimension, so no sample size suffices for every target and every distribution."
)

Needed = list[tuple[Bound, int]]  # each bound with its m


def sweep_of(run: Run) -> Job[Sweep]:
    experiment = Experiment(run.oracle, run.spec, 1, run.scene.epsilon)
    return run.work.stream("sweep", sweeps, experiment, run.scene.delta, run.view.trials)


def lower_bound_of(scene: Scene) -> tuple[int | None, bool]:
    """The lower bound on m, and whether smaller ε and δ would give one."""
    dimension = scene.spec.concept_class.capacity_on(scene.bits).vc_dimension(scene.n, scene.spec.k) or 0
    lower = bounds.lower_bound(dimension, scene.epsilon, scene.delta)
    return lower, lower is None and dimension > 1


def _with_goal_of_the_lower_bound(scene: Scene) -> Scene:
    return replace(scene, epsilon=min(scene.epsilon, 0.125), delta=min(scene.delta, 0.01))


LOWER_THE_GOAL = ActionSpec(
    "Lower ε and δ", "Lower ε and δ to where the lower bound is proved.", _with_goal_of_the_lower_bound
)


def _row(name: str, value: str) -> Paragraph:
    return Paragraph(name, "strong", Paragraph(value, "strong"))


def holds_for(bound: Bound, scene: Scene) -> str:
    """A sentence on the learners, targets and distributions for which a bound is proved."""
    own = {each.id for each in scene.spec.learner.own_bounds(scene.n, scene.spec.k)}
    scope = HOLDS_FOR[bound.event]
    if bound.id in own:
        scope = "This holds for every target in H and every D."
    return f"{scope} {bound.condition}".strip()


def _title(bound: Bound, scene: Scene) -> str:
    """With the number that its formula has a letter for."""
    if bound.id == "vc":
        return f"VC bound, d {'=' if scene.vc_dimension else '≤'} {bound.values['d'][1]:,}"
    if bound.id == "elimination":
        return f"Elimination bound, L = {whole(int(bound.values['L'][1]))}"
    if bound.id == "strips" and bound.values.get("L") == ("4", 4):
        return "Four-strip theorem"
    return "Finite-class bound" if bound.id == "finite" else bound.name


def _bound_lines(needed: Needed, scene: Scene, formulas: int) -> list[Paragraph]:
    """The first few have their formulas."""
    lines = []
    for place, (bound, m) in enumerate(needed):
        lines += [RULE, _row(_title(bound, scene), whole(m))]
        if place < formulas:
            lines.append(math(bound.typeset()))
            if bound.id == "elimination":
                lines.append(note("L is the number of literals, clauses or terms that h starts with."))
        lines.append(note(holds_for(bound, scene)))
    return lines


def _lower_bound_lines(scene: Scene) -> list[Paragraph]:
    lower, needs_a_smaller_goal = lower_bound_of(scene)
    if lower:
        return [RULE, _row("Lower bound", whole(lower)), note(LOWER_BOUND_HOLDS)]
    return [RULE, note(LOWER_BOUND_NEEDS if needs_a_smaller_goal else "No lower bound is known here for this class.")]


def _measured_text(sweep: Sweep | None) -> str:
    if sweep is None or not (sweep.suffices or sweep.finished):
        return "…"
    if not sweep.suffices:
        return f"over {sweep.rates[-1].m:,}"
    is_settled = sweep.judgement is not None and not sweep.judgement.close
    return f"{sweep.suffices:,}" if is_settled or sweep.suffices == 1 else f"about {sweep.suffices:,}"


def _finding(sweep: Sweep, unsound: bool) -> str:
    """The measurement as one sentence, for a slide."""
    if not sweep.suffices:
        return f"{sweep.rates[-1].m:,} examples do not suffice" if sweep.finished else "Measuring…"
    if unsound:  # more examples may then do harm
        return f"First within δ at m = {sweep.suffices:,}"
    if sweep.suffices == 1:
        return "One example suffices"
    return f"{_measured_text(sweep).capitalize()} examples suffice"


def _how_it_was_measured(sweep: Sweep, unsound: bool) -> str:
    trials = counted(sweep.judgement.rate.runs if sweep.judgement else sweep.trials, "trial")
    text = f"This holds only for this target and this D ({trials})."
    if sweep.suffices and unsound:
        text += " It is the first m that fails seldom enough, and a larger m may fail more often."
    if sweep.suffices and not sweep.finished:
        text += " More trials are settling it…"
    elif sweep.suffices and not sweep.judgement:
        text += f" That is rough: {LEAST_TRIALS_TO_SETTLE:,} trials would settle it."
    return text


def _plot(sweep: Sweep, theorem: int | None, delta: float, own: Claim | None) -> Plot:
    largest = sweep.rates[-1].m
    if theorem and theorem >= _MOST_ON_THE_AXIS:
        theorem = None
    furthest = max(theorem or 0, min(own.sample_size, _MOST_ON_THE_AXIS) if own else 0)
    log = furthest > _MOST_ON_A_LINEAR_AXIS * (sweep.suffices or largest)

    def place(m: float) -> float:
        return log10(m) if log else m

    places = [place(rate.m) for rate in sweep.rates]
    observed = points(places, [rate.value for rate in sweep.rates])
    whiskers = points(np.repeat(places, 3), np.ravel([(*rate.interval, np.nan) for rate in sweep.rates]))
    shapes: list[Shape] = [Line(whiskers, "ahead"), Line(observed, "true"), Marks(observed, "true", 0.6)]
    shapes += [Level("y", delta, "limit"), Label(0, delta, f"δ = {rounded(delta)}", "limit")]
    if sweep.suffices:
        shapes.append(Level("x", place(sweep.suffices), "measured", f"measured: {sweep.suffices:,}"))
    if theorem:
        shapes.append(Level("x", place(theorem), "theorem", f"theorem: {theorem:,}", line=1))
    end = 1.08 * place(max(largest, furthest, 10))
    if own:
        promised = points(*zip(*((place(m), chance) for m, chance in own.curve), strict=True))
        shapes += [Line(promised, "own-bound"), Marks(points([place(own.sample_size)], [delta]), "own-bound")]
    y = Axis(
        0,
        1.16,
        "Probability of true error > ε" if sweep.event == "error" else "Probability of failure",
        ticks=[(0, "0"), (0.5, "0.5"), (1, "1")],
    )
    return Plot(
        Axis(0, end, "Sample size m", log=log),
        y,
        shapes,
        [("true", "measured"), ("own-bound", own.title)] if own else (),
    )


def _needed(run: Run) -> Needed:
    """The bounds for this learner, with those of the textbooks first."""
    sizes = sample_sizes(run).value if run.reveals(Secret.GUARANTEE) else None
    return sorted(zip(bounds_of(run), sizes or (), strict=False), key=lambda each: each[0].is_refinement)


def _theorem_lines(run: Run, needed: Needed) -> list[Paragraph]:
    scene, in_full = run.scene, run.view.all_bounds
    if not run.reveals(Secret.GUARANTEE):
        return []
    if scene.spec.concept_class.endless:
        return [RULE, Paragraph(_NONE_SUFFICES)]
    lines = []
    if run.unsound and run.guarantee:
        lines += [RULE, Paragraph("No theorem applies to this scene.", "bad"), *map(note, run.guarantee.details)]
    elif not bounds_of(run):
        lines += [RULE, note("No bound is known here for this class and algorithm.")]
    usual = [each for each in needed if in_full or not each[0].is_refinement]
    lines += _bound_lines(usual, scene, formulas=len(usual) if in_full else 1)
    if in_full:
        return lines + _lower_bound_lines(scene)
    same_goal = [m for bound, m in needed if bound.event == needed[0][0].event]
    if same_goal and min(same_goal) < min(m for bound, m in usual if bound.event == needed[0][0].event):
        lines += [RULE, note(f"For this algorithm, a sharper bound needs only {whole(min(same_goal))} examples.")]
    return lines


def _unmeasured(run: Run) -> tuple[Paragraph, list[ActionSpec]]:
    if run.scene.draws_on:
        return note("A measurement would give the hidden target away."), []
    why = note("To measure how many examples really suffice, the examples must be drawn at random.")
    if not sources.is_offered(Source.RANDOM, run.scene):
        return why, []
    return why, [ActionSpec("Measure with random examples", "Your examples by hand are kept.", _at_random)]


def _at_random(scene: Scene) -> Scene:
    return sources.as_drawn(sources.switch(scene, Source.RANDOM))


def _ways_on(run: Run) -> list[ActionSpec]:
    scene, in_full = run.scene, run.view.all_bounds
    if not run.reveals(Secret.GUARANTEE):
        return []
    text = "Show less" if in_full else "Sharper bounds and lower bounds"
    actions = [*make_realizable(run), ActionSpec(text, edit=showing(all_bounds=not in_full))]
    if scene.shows("look"):
        text = "Change your bound…" if scene.own_bound else "Your own bound…"
        actions.append(
            ActionSpec(text, "Type a formula, to be drawn against the measured failure rate.", command="own-bound")
        )
    if in_full and lower_bound_of(scene)[1] and scene.shows("goal"):
        actions.append(LOWER_THE_GOAL)
    return actions


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    needed = _needed(run)
    theorems = _theorem_lines(run, needed)
    if not run.knows_truth:
        why, actions = _unmeasured(run)
        lines = [*own_bound.lines(run, None), *theorems][1:]
        return ChartContent(None, Card([*lines, RULE, why], actions + _ways_on(run)))
    job = sweep_of(run)
    sweep = None if job.refusal else job.value
    measured = [_row("Measured", _measured_text(sweep))]
    if sweep is None:
        state = "The measurement was cancelled." if job.cancelled else "The trials are running…"
        return ChartContent(None, Card([*measured, note(job.refusal or state), *theorems], _ways_on(run), job))
    measured.append(note(_how_it_was_measured(sweep, run.unsound)))
    actions = _ways_on(run)
    if run.view.all_bounds:
        actions.append(run_counts(scene))
    if run.view.all_bounds and sweep.suffices and scene.shows("transport"):
        go_there = partial(setup_edits.with_m, m=sweep.suffices)
        actions.append(ActionSpec(f"Set m to {sweep.suffices:,}", "Show a sample of the measured size.", go_there))
    comparable = [(bound, m) for bound, m in needed if bound.event == sweep.event and not run.unsound]
    gist = [headline(_finding(sweep, run.unsound)), measured[1]]
    gist += [Paragraph(bound.name, "body", Paragraph(whole(m), "strong")) for bound, m in comparable]
    gist += [note(text) for text in dict.fromkeys(bound.condition for bound, _ in comparable) if text]
    own = own_bound.lines(run, sweep)
    gist += [line for line in own if line.kind in ("strong", "bad")]
    plot = _plot(sweep, comparable[0][1] if comparable else None, scene.delta, own_bound.claim_of(run).value)
    return ChartContent(plot, Card([*measured, *own, *theorems], actions, job), gist)


SWEEP = Chart(
    "sweep",
    "Sample complexity",
    "How many examples really suffice, and how many do the theorems guarantee to?",
    _draw,
    needs_draws=False,
    reveals_target=False,
    tab="Overview",
    long_text=True,
)
