"""Rademacher complexity, by fitting labels that coins gave."""

from functools import partial

import numpy as np

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import counted, fraction_text, rounded
from pac_explorer.model.experiments.growth import ALWAYS_COUNTED, MOST_POINTS, Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.rademacher import CoinFits, coin_fits, coin_labels, exact_rademacher
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.charts.convergence import above_training
from pac_explorer.views.graphics import Axis, Level, Line, Marks, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, headline, hint, note, number_row

FLIPS = 100


def _exact(places: Points, spec: LearnerSpec) -> float | None:
    return exact_rademacher(places, spec, growth(places, spec))


def flipped(flip: int, scene: Scene) -> Scene:
    """The scene with the labels of one flip of the coins, and the learner that makes the fewest errors on them."""
    lenient = scene.spec.deciding().always_answering()
    examples = scene.sample.relabelled(coin_labels(scene.sample.m, flip))
    scene = scene.with_examples(examples)
    return setup_edits.with_spec(scene, learner_id=lenient.learner_id if lenient else None)


def _complexity(fits: CoinFits, exact: float | None) -> str:
    if exact is not None:
        return f"R = {fraction_text(exact)}"
    estimate = rounded(fits.complexity, 2)
    return f"R ≈ {estimate}" if fits.proved else f"R ≈ {estimate} or more"


def _plot(fits: CoinFits, current: int | None, clickable: bool) -> Plot:
    numbers = np.arange(1, len(fits.errors) + 1)
    shapes: list[Shape] = [
        Level("y", 0.5, "limit"),
        Marks(points(numbers, fits.errors), "member"),
        Line(points(numbers, fits.errors.cumsum() / numbers), "training"),
    ]
    legend = [("limit", "random guessing"), ("training", "mean")]
    if current is not None:
        shapes.append(Marks(points([current + 1], [fits.errors[current]]), "chosen-true"))
        legend.append(("chosen-true", "shown"))
    clicks = []
    if clickable:
        clicks = [
            ((flip + 0.5, 0.0, flip + 1.5, 0.6), ActionSpec(f"Labelling {flip + 1}", edit=partial(flipped, flip)))
            for flip in range(len(numbers))
        ]
    return Plot(Axis(0, FLIPS + 1, "random labelling"), Axis(0, 0.6, "minimum training error"), shapes, legend, clicks)


def _gist(fits: CoinFits, exact: float | None, m: int) -> list[Paragraph]:
    precision = f", to within about {rounded(fits.margin, 1)}" if exact is None else f" over all {2**m:,} labellings"
    gist = [
        headline(_complexity(fits, exact)),
        number_row(f"Mean over {counted(len(fits.errors), 'random labelling')}", error_text(fits.errors.mean())),
        note(f"The empirical Rademacher complexity R is 1 − 2 × the mean minimum training error{precision}."),
    ]
    if exact is None and not fits.proved:
        gist.append(note("Not every minimum is proved, so R may be higher."))
    return gist


def _draw(run: Run) -> ChartContent:
    scene, sample, spec = run.scene, run.sample, run.scene.spec.deciding()
    if not 1 <= sample.m <= MOST_POINTS:
        return saying(
            f"This chart needs 1 to {MOST_POINTS:,} examples. It labels them at random and minimises the training "
            "error."
        )
    places = Points.of(sample)
    job = run.work.stream("coins", coin_fits, places, spec, FLIPS)
    fits = job.value
    if fits is None:
        return waiting(job)
    exact = run.work.result("rademacher", _exact, places, spec).value if sample.m <= ALWAYS_COUNTED else None
    flips = range(len(fits.errors))
    current = next((flip for flip in flips if np.array_equal(coin_labels(sample.m, flip), sample.y)), None)
    gist = _gist(fits, exact, sample.m)
    paragraphs = list(gist)
    if scene.draws_on and (exact is not None or fits.proved) and not run.oracle.shifted:
        gap = bounds.rademacher_gap(fits.complexity if exact is None else exact, sample.m, scene.delta)
        added = r"R + 3\sqrt{\frac{\ln(2/\delta)}{2m}}"
        paragraphs += above_training(
            run, "Rademacher bound, estimated" if exact is None else "Rademacher bound", added, gap
        )
    actions = []
    if scene.editable:
        next_flip = 0 if current is None else (current + 1) % FLIPS
        actions.append(
            ActionSpec("Relabel at random", "Give the examples the next random labelling", partial(flipped, next_flip))
        )
        paragraphs.append(hint("Click a labelling to see the hypothesis with the least training error on it."))
    return ChartContent(_plot(fits, current, scene.editable), Card(paragraphs, actions, job, actions_first=True), gist)


COINS = Chart(
    "coins",
    "Random labels",
    "How well can the class match random labels, as measured by its Rademacher complexity?",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
