"""Every bound of the learner: typeset, read both ways, and compared."""

from dataclasses import dataclass
from math import log10

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.notation import counted, rounded, whole
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.guarantee import EVENT_NAMES, bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats, waiting
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import RULE, Paragraph, note


@dataclass(frozen=True, eq=False)
class _Curves:
    own: list[tuple[int, Array]]  # each bound's m at ε, and its curve
    other: tuple[str, Array] | None  # a bound of the other kind, for comparison


def _length(run: Run) -> int | None:
    h = run.answer
    return h.size()[0] if h and run.scene.spec.learner.razor else None


@dataclass(frozen=True)
class _Question:
    spec: LearnerSpec
    n: int
    bits: bool
    noise: float
    length: int | None
    outside: bool  # the target is not in H, so of a learner that allows errors only the excess is bounded

    @staticmethod
    def of(run: Run) -> "_Question":
        scene, realizability = run.scene, run.realizability
        outside = realizability is not None and not realizability.in_class and scene.spec.learner.minimises_errors
        return _Question(scene.spec, scene.n, scene.bits, scene.noise if scene.draws_on else 0.0, _length(run), outside)

    def bounds(self) -> tuple[Bound, ...]:
        found = bounds_for(self.spec, self.n, self.noise, self.length, self.bits)
        return tuple(bound for bound in found if bound.event == "excess" or not self.outside)


def bounds_of(run: Run) -> tuple[Bound, ...]:
    return _Question.of(run).bounds()


def sample_sizes(run: Run) -> Job[list[int]]:
    """The m of each of `bounds_of`, for the scene's ε and δ."""
    return run.work.result("sample-sizes", _sample_sizes, _Question.of(run), run.scene.epsilon, run.scene.delta)


def _sample_sizes(question: _Question, epsilon: float, delta: float) -> list[int]:
    return [bound.m_for(epsilon, delta) for bound in question.bounds()]


def _curves(question: _Question, epsilon: float, delta: float) -> _Curves:
    spec, n = question.spec, question.n
    epsilons = np.geomspace(min(0.01, max(epsilon / 2, 1e-300)), 0.9, 14).tolist()

    def curve(bound: Bound) -> Array:
        heartbeat()
        return points(np.log10(epsilons), [log10(bound.m_for(e, delta)) for e in epsilons])

    own = question.bounds()
    lenient = spec.allowing_errors()
    no_perfect_rule = question.noise or question.outside
    clean = bounds_for(spec.deciding(), n, bits=question.bits) if no_perfect_rule else ()
    other = None
    if clean:
        other = "realizable: 1/ε", curve(clean[0])
    elif lenient and not spec.learner.minimises_errors:
        agnostic = [bound for bound in bounds_for(lenient, n, bits=question.bits) if bound.event == "excess"]
        other = ("agnostic: 1/ε²", curve(agnostic[0])) if agnostic else None
    return _Curves([(bound.m_for(epsilon, delta), curve(bound)) for bound in own], other)


def _draw(run: Run) -> ChartContent:
    scene, epsilon, delta = run.scene, run.scene.epsilon, run.scene.delta
    job = run.work.result("bounds", _curves, _Question.of(run), epsilon, delta)
    if job.value is None:
        return waiting(job)
    shapes: list[Shape] = [Level("x", log10(epsilon), "limit", "ε"), Level("y", log10(max(scene.m, 1)), "limit", "m")]
    legend, summary, details = [], [], []
    for number, (bound, (m, curve)) in enumerate(zip(bounds_of(run), job.value.own, strict=True)):
        role = f"series-{number}"
        shapes += [Line(curve, role), Marks(points([log10(epsilon)], [log10(m)]), role)]
        legend.append((role, bound.name))
        reached = bound.epsilon_for(scene.m, delta) if scene.m else 1.0
        promised = "may be anything: the bound says nothing yet"
        if reached < 1:
            promised = f"is at most {rounded(reached, 3)}, with probability at least 1 − δ"
        summary.append(Paragraph(bound.name, "body", Paragraph(whole(m), "strong")))
        details += [RULE, Paragraph(bound.name, "strong")]
        details += [Paragraph(bound.typeset(), "math"), Paragraph(bound.typeset(epsilon, delta), "math")]
        details.append(note(f"With the {counted(scene.m, 'example')} here, the {EVENT_NAMES[bound.event]} {promised}."))
    if job.value.other:
        shapes.append(Line(job.value.other[1], "bound"))
        legend.append(("bound", job.value.other[0]))
    if not legend:
        return ChartContent(None, Card([note("No bound is known here for this class and algorithm.")]))
    opening = note(f"Sample sizes for ε = {rounded(epsilon)} and δ = {rounded(delta)}")
    if not summary:
        opening = Paragraph("With noisy labels, no bound holds for this learner. ERM has one.")
    conditions = dict.fromkeys(bound.condition for bound in bounds_of(run))
    summary += [note(condition) for condition in conditions if condition]
    lines = np.vstack([shape.points for shape in shapes if isinstance(shape, Line)])
    heights = [*lines[:, 1], log10(max(scene.m, 1))]
    x = Axis(lines[:, 0].min(), 0, "ε", log=True)
    y = Axis(max(0, min(heights) - 0.2), max(heights) + 0.1, "Sample size m", log=True)
    gist = [*(caveats(run) if summary else []), opening, *summary]
    return ChartContent(Plot(x, y, shapes, legend), Card([*gist, *details]), gist)


BOUNDS = Chart(
    "bounds",
    "Bounds against ε",
    "How does each bound on the sample size grow as ε shrinks?",
    _draw,
    reveals_target=False,
    tab="Against ε",
)
