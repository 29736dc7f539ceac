"""Occam's bound against the length k, beside the true errors of three ways to fit the same draws."""

from pac_explorer.model import bounds
from pac_explorer.model.distribution import Measure
from pac_explorer.model.fit import Attempt, hypothesis_of
from pac_explorer.model.method import Method
from pac_explorer.model.notation import rounded
from pac_explorer.model.sample import Sample
from pac_explorer.model.source import Source
from pac_explorer.scene.cards import Card
from pac_explorer.scene.charts.chart import Chart, Sheet, caveats, saying, waiting
from pac_explorer.scene.drawing import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.scene.situation import Situation
from pac_explorer.scene.text import Paragraph, headline, measure_text, note

_OTHERS = {"most specific": "monotone-conjunction", "memorised": "dnf"}


def _other_errors(source: Source, sample: Sample) -> list[Measure | None]:
    fits = (hypothesis_of(Attempt(sample, Method.of(class_id), None)) for class_id in _OTHERS.values())
    return [source.target_error(h).with_noise(source.noise) if h else None for h in fits]


def _draw(now: Situation) -> Sheet:
    scene, h = now.scene, now.answer
    if not scene.m or h is None or scene.log_size is None:
        return saying("The razor needs some draws, and a conjunction that fits them.")
    job = now.work.result("occam", _other_errors, now.source, now.sample)
    if job.value is None:
        return waiting(job)

    def razor(k: int) -> float:
        return bounds.occam(scene.n, k).epsilon_for(scene.m, scene.delta)

    length = h.size()[0]
    end = min(scene.n, max(12, 2 * length))
    lengths = sorted({*range(0, end, max(1, end // 24)), length, end})
    curve = points(lengths, [razor(k) for k in lengths])
    whole_class = bounds.finite_class(scene.log_size).epsilon_for(scene.m, scene.delta)
    shapes: list[Shape] = [Line(curve, "true"), Marks(points([length], [razor(length)]), "found")]
    shapes.append(Level("y", whole_class, "bound"))
    legend = [("true", "Occam's bound"), ("found", "h found"), ("bound", "whole-class bound")]
    paragraphs = [
        *caveats(now),
        headline(f"k = {length}: error ≤ {rounded(razor(length))}" + " (vacuous)" * (razor(length) >= 1)),
        note(f"The whole class gives {rounded(whole_class)}{' (vacuous)' * (whole_class >= 1)}. True errors:"),
    ]
    top = max(whole_class, float(curve[:, 1].max()))
    sparse = now.target_error("sparse", h)
    errors = zip(("sparse", *_OTHERS), (sparse and sparse.with_noise(scene.noise), *job.value), strict=True)
    for number, (name, error) in enumerate(errors):
        if error:
            shapes.append(Level("y", error.value, f"series-{number}"))
            legend.append((f"series-{number}", name + " (above)" * (error.value > 1.08 * max(top, 2 * whole_class))))
            paragraphs.append(Paragraph(name.capitalize(), "body", Paragraph(measure_text(error), "strong")))
            top = max(top, min(error.value, 2 * whole_class))  # a far larger error would flatten the bound
    x = Axis(0, end, "length k", ticks=[(k, str(k)) for k in range(0, end + 1, max(1, end // 12))])
    return Sheet(Plot(x, Axis(-0.03 * top, 1.08 * top), shapes, legend), Card(paragraphs))


OCCAM = Chart(
    "occam", "Occam", "The bound against the length of h", _draw, lambda s: "occam" in s.method.learner.proofs
)
