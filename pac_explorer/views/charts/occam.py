"""Occam's bound against the length k, beside the true errors of three ways to fit the same draws."""

from pac_explorer.model.core import bounds
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.learner import LearnerInput
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats, saying, waiting
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, in_most_runs, measure_text, note


def _other_errors(oracle: ExampleOracle, sample: Sample, spec: LearnerSpec) -> list[Measure | None]:
    assert spec.learner.razor
    fits = (rival.output(LearnerInput(sample)).hypothesis for rival in spec.learner.razor.rivals.values())
    return [oracle.target_error(h).with_noise(oracle.noise) if h else None for h in fits]


def _draw(run: Run) -> ChartContent:
    scene, h, graded = run.scene, run.answer, run.scene.spec.learner.razor
    if not scene.m or h is None or scene.log_size is None or graded is None:
        return saying("This chart needs a random sample, and a conjunction that is consistent with it.")
    job = run.work.result("occam", _other_errors, run.oracle, run.sample, scene.spec)
    if job.value is None:
        return waiting(job)

    def razor(k: int) -> float:
        return graded.bound(scene.n, k).epsilon_for(scene.m, scene.delta)

    length = h.size()[0]
    end = min(scene.n, max(12, 2 * length))
    lengths = sorted({*range(0, end, max(1, end // 24)), length, end})
    curve = points(lengths, [razor(k) for k in lengths])
    whole_class = bounds.finite_class(scene.log_size).epsilon_for(scene.m, scene.delta)
    shapes: list[Shape] = [Line(curve, "true"), Marks(points([length], [razor(length)]), "found")]
    shapes.append(Level("y", whole_class, "bound"))
    legend = [("true", "Occam's bound"), ("found", "h found"), ("bound", "whole-class bound")]
    paragraphs = [
        *caveats(run),
        headline(f"k = {length}: error ≤ {rounded(razor(length))}" + (" (vacuous)" if razor(length) >= 1 else "")),
        note(f"{in_most_runs(scene.delta)}, the bound holds for all k."),
        note(
            f"The whole-class bound is {rounded(whole_class)}{' (vacuous)' if whole_class >= 1 else ''}. True errors:"
        ),
    ]
    top = max(whole_class, float(curve[:, 1].max()))
    sparse = run.target_error("sparse", h)
    errors = zip(("sparse", *graded.rivals), (sparse and sparse.with_noise(scene.noise), *job.value), strict=True)
    for number, (name, error) in enumerate(errors):
        if error:
            shapes.append(Level("y", error.value, f"series-{number}"))
            legend.append(
                (f"series-{number}", name + (" (above)" if error.value > 1.08 * max(top, 2 * whole_class) else ""))
            )
            paragraphs.append(Paragraph(name.capitalize(), "body", Paragraph(measure_text(error), "strong")))
            top = max(top, min(error.value, 2 * whole_class))  # a far larger error would flatten the bound
    x = Axis(0, end, "length k", ticks=[(k, str(k)) for k in range(0, end + 1, max(1, end // 12))])
    return ChartContent(Plot(x, Axis(-0.03 * top, 1.08 * top), shapes, legend), Card(paragraphs))


OCCAM = Chart(
    "occam",
    "Occam's razor",
    "How much better is the error bound for a shorter hypothesis?",
    _draw,
    lambda s: bool(s.spec.learner.razor),
    needs="This needs an algorithm that looks for a short hypothesis.",
)
