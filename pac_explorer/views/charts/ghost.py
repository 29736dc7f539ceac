"""The double-sample argument: a sample, a ghost sample, and what random swaps do to the errors of h."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.graphics import Axis, Line, Plot, Shape, bars, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, note

MOST_PAIRS = 60
_HEIGHTS = (4.0, 3.0, 1.0, 0.0)
_ROWS = ("sample", "ghost", "first half", "second half")


def ghost_sample(run: Run) -> Sample:
    """As many examples again from the same distribution, which the learner has not seen."""
    return replace(run.oracle, test_distribution=None).test_draws(run.sample.m, run.scene.trial).sample


def swapped(wrong: Array, swaps: Array) -> Array:
    """`wrong` has a row for the sample and one for its ghost. The chosen pairs change places."""
    return np.where(swaps, wrong[::-1], wrong)


def _shapes(rows: Array, swaps: Array) -> list[Shape]:
    places = np.arange(len(swaps))
    shapes: list[Shape] = []
    for wrong, y in zip(rows, _HEIGHTS, strict=True):
        for chosen, role in ((places[~wrong], "settled"), (places[wrong], "failed")):
            shapes.append(bars(chosen - 0.4, chosen + 0.4, np.full(len(chosen), y + 0.3), role, y - 0.3))
    x = np.repeat(places[swaps], 3)
    return [*shapes, Line(points(x, np.resize([0.3, 0.7, np.nan], len(x))), "pen")]


def _draw(run: Run) -> ChartContent:
    sample, h, turn = run.sample, run.hypothesis, run.view.step or 0
    if not 1 <= sample.m <= MOST_PAIRS:
        return saying(f"This chart pairs each example with a ghost, for samples of 1 to {MOST_PAIRS} examples.")
    if h is None:
        return saying("There is no hypothesis to test on a ghost sample.")
    ghost = ghost_sample(run)
    said = run.said("ghost", h, np.vstack([sample.X, ghost.X]))
    if said is None:
        return waiting(run.work.jobs["ghost"])
    wrong = said.reshape(2, -1) != np.array([sample.y, ghost.y])
    swaps = Dice(run.scene.seed, Purpose.ESTIMATE, range(turn, turn + 1), range(sample.m)).uniform(range(1))[0, 0] < 0.5
    after = swapped(wrong, swaps)
    plot = Plot(
        Axis(-0.6, sample.m - 0.4, f"the {counted(sample.m, 'pair')}", ticks=()),
        Axis(-0.6, 4.6, ticks=list(zip(_HEIGHTS, _ROWS, strict=True))),
        _shapes(np.vstack([wrong, after]), swaps),
        [("failed", "h is wrong"), ("pen", "swapped")],
    )
    in_sample, in_ghost = wrong.sum(axis=1).tolist()
    paragraphs = [
        headline(f"h errs on {in_sample} in the sample, and on {in_ghost} in its ghost"),
        Paragraph(
            f"Each pair is swapped with probability ½. The first half then has {counted(int(after[0].sum()), 'error')}."
        ),
    ]
    if in_ghost and not in_sample:
        chance = f"1/{UNICODE.power('2', in_ghost)}"
        paragraphs.append(note(f"The probability that no error is left in the first half is {chance}."))
    again = ActionSpec("Swap again", "Decide anew which pairs are swapped", showing(step=turn + 1))
    return ChartContent(plot, Card(paragraphs, [again]))


GHOST = Chart("ghost", "Ghost sample", "Could the errors of h all have fallen into a second sample by luck?", _draw)
