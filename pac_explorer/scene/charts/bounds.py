"""Every bound of the learner: typeset, read both ways, and compared."""

from dataclasses import dataclass
from math import log10

import numpy as np

from pac_explorer.model.bounds import Bound
from pac_explorer.model.budget import heartbeat
from pac_explorer.model.guarantee import EVENT_NAMES, bounds_for
from pac_explorer.model.method import Method
from pac_explorer.model.notation import rounded, whole
from pac_explorer.model.sample import Array
from pac_explorer.scene.cards import Card
from pac_explorer.scene.charts.chart import Chart, Sheet, waiting
from pac_explorer.scene.drawing import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.scene.situation import Situation
from pac_explorer.scene.text import RULE, Paragraph, note


@dataclass(frozen=True, eq=False)
class _Curves:
    own: list[tuple[int, Array]]  # each bound's m at ε, and its curve
    other: tuple[str, Array] | None  # a bound of the other kind, for comparison


def _length(now: Situation) -> int | None:
    h = now.answer
    return h.size()[0] if h and "occam" in now.scene.method.learner.proofs else None


def bounds_of(now: Situation) -> tuple[Bound, ...]:
    return bounds_for(now.scene.method, now.scene.n, now.scene.noise, _length(now))


def _curves(method: Method, n: int, noise: float, length: int | None, epsilon: float, delta: float) -> _Curves:
    epsilons = np.geomspace(min(0.01, max(epsilon / 2, 1e-300)), 0.9, 14).tolist()

    def curve(bound: Bound) -> Array:
        heartbeat()
        return points(np.log10(epsilons), [log10(bound.m_for(e, delta)) for e in epsilons])

    own, other = bounds_for(method, n, noise, length), None
    lenient = method.allowing_errors()
    if noise and (clean := bounds_for(method.deciding(), n)):
        other = f"{clean[0].name}, if no noise: 1/ε", curve(clean[0])
    elif lenient and not method.learner.minimises_errors:
        agnostic = [bound for bound in bounds_for(lenient, n) if bound.event == "excess"]
        other = ("Agnostic, by fewest errors: 1/ε²", curve(agnostic[0])) if agnostic else None
    return _Curves([(bound.m_for(epsilon, delta), curve(bound)) for bound in own], other)


def _draw(now: Situation) -> Sheet:
    scene, epsilon, delta = now.scene, now.scene.epsilon, now.scene.delta
    job = now.work.result("bounds", _curves, scene.method, scene.n, scene.noise, _length(now), epsilon, delta)
    if job.value is None:
        return waiting(job)
    shapes: list[Shape] = [Level("x", log10(epsilon), "limit", "ε"), Level("y", log10(max(scene.m, 1)), "limit", "m")]
    legend, summary, details = [], [], []
    for number, (bound, (m, curve)) in enumerate(zip(bounds_of(now), job.value.own, strict=True)):
        role = f"series-{number}"
        shapes += [Line(curve, role), Marks(points([log10(epsilon)], [log10(m)]), role)]
        legend.append((role, bound.name))
        reached = bound.epsilon_for(scene.m, delta) if scene.m else 1.0
        both_ways = f"{whole(m)}  |  {rounded(reached, 3) if reached < 1 else 'vacuous'}"
        summary.append(Paragraph(bound.name, "body", Paragraph(both_ways, "strong")))
        about = f"{bound.name}, on the {EVENT_NAMES[bound.event]}" + " (for the k found)" * bound.after_the_fact
        details += [RULE, note(about), Paragraph(bound.typeset(), "latex")]
        details.append(Paragraph(bound.typeset(epsilon, delta), "latex"))
    if job.value.other:
        shapes.append(Line(job.value.other[1], "bound"))
        legend.append(("bound", job.value.other[0]))
    if not legend:
        return Sheet(None, Card([note("No bound is known for this class and learner.")]))
    opening = Paragraph("", "note", note(f"m for ε = {rounded(epsilon)}  |  ε at m = {scene.m:,}"))
    if not summary:
        opening = Paragraph("With noisy labels, no bound holds for this learner. Allow errors to get one.")
    withdrawn = now.guarantee is not None and now.guarantee.withdrawn and bool(summary)
    warning = [Paragraph("Their assumptions fail in this scene.", "bad")] * withdrawn
    lines = np.vstack([shape.points for shape in shapes if isinstance(shape, Line)])
    heights = [*lines[:, 1], log10(max(scene.m, 1))]
    x = Axis(lines[:, 0].min(), 0, "ε", log=True)
    y = Axis(max(0, min(heights) - 0.2), max(heights) + 0.1, "draws", log=True)
    return Sheet(Plot(x, y, shapes, legend), Card([*warning, opening, *summary, *details]))


BOUNDS = Chart("bounds", "Bounds", "How many draws each bound asks for", _draw, reveals_target=False, tall=True)
