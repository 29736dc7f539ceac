"""A test set of fresh draws, whose error comes ever closer to the true error."""

from math import log10

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import clopper_pearson
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, ExampleTable, Level, Line, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.table import Answers
from pac_explorer.views.text import error_text, headline, note

_MOST_ROWS_LISTED = 1_000
_NOTHING_TO_TEST = "There is no hypothesis to test."


def _running_errors(oracle: ExampleOracle, h: Concept, size: int, trial: int) -> tuple[Array, Array]:
    """Some sizes up to the whole test set, and h's errors among that many draws."""
    test = oracle.test_draws(size, trial).sample
    sizes = np.unique(np.geomspace(1, size, 150).round().astype(int))
    return sizes, np.cumsum(oracle.tested_on.as_drawn(h).predict(test.X) != test.y)[sizes - 1]


def _size(run: Run) -> int:
    return min(run.view.test_size, limits.most_examples(run.scene.n, run.scene.bits))


def _card(run: Run, wrong: int, size: int) -> Card:
    low, high = clopper_pearson(wrong, size)
    paragraphs = [
        headline(f"Test error {error_text(wrong / size)}"),
        note(
            f"h gets {wrong:,} of {counted(size, 'test example')} wrong (95% interval {error_text(low)} to "
            f"{error_text(high)})."
        ),
        note("The learner never saw these examples."),
    ]
    sizes = [
        ActionSpec(counted(count, "example"), edit=showing(test_size=count), checked=count == run.view.test_size)
        for count in (20, 200, 2_000, 20_000, 100_000)
    ]
    return Card(paragraphs, [ActionSpec("Test size", "Choose the size of the test set", menu=sizes)])


def _draw(run: Run) -> ChartContent:
    if run.hypothesis is None:
        return saying(_NOTHING_TO_TEST)
    job = run.work.result("test", _running_errors, run.oracle, run.hypothesis, _size(run), run.scene.trial)
    if job.value is None:
        return waiting(job)
    sizes, wrong = job.value
    shapes: list[Shape] = [Line(points(np.log10(sizes), wrong / sizes), "training")]
    legend = [("training", "test error")]
    settled = sizes >= min(5, sizes[-1])  # the first few errors swing too widely to set the scale
    top = max(0.02, float((wrong / sizes)[settled].max()))
    if run.true_error:
        shapes.append(Level("y", run.true_error.value, "true"))
        legend.append(("true", "true error"))
        top = max(top, 2 * run.true_error.value)
    plot = Plot(
        Axis(0, max(1, log10(sizes[-1])), "test examples", log=True), Axis(0, min(1, 1.1 * top)), shapes, legend
    )
    return ChartContent(plot, _card(run, int(wrong[-1]), int(sizes[-1])))


def _rows(run: Run) -> ChartContent:
    h = run.hypothesis
    if h is None:
        return saying(_NOTHING_TO_TEST)
    test = run.oracle.test_draws(min(_size(run), _MOST_ROWS_LISTED), run.scene.trial).sample
    said = run.said("test-rows", h, test.X)
    if said is None:
        return waiting(run.work.jobs["test-rows"])
    wrong = np.flatnonzero(said != test.y)
    table = ExampleTable(
        test, Answers(h, test, wrong), rows={"mistake": wrong}, legend=[("mistake", "h gets it wrong")]
    )
    return ChartContent(table, _card(run, len(wrong), test.m))


TEST_SET = Chart("test", "Test set", "How well does the error on new examples estimate the true error of h?", _draw)
TEST_ROWS = Chart(
    "test-rows",
    "Test examples",
    "Which examples of the test set does h get wrong?",
    _rows,
    lambda s: not s.on_canvas,
    needs="This is for examples in a table. Points are tested in the picture itself.",
)
