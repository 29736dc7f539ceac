"""The step of Sauer's lemma: the labellings of some points, split by what they do without the last one."""

from collections import Counter

import numpy as np

from pac_explorer.model.experiments.growth import Points, every_labelling
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, needing_few_examples, saying, waiting
from pac_explorer.views.graphics import Axis, Level, Marks, Plot, Shape, bars
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline

_MOST_POINTS, _GAP = 4, 1.5

_LEGEND = (("plus", "positive"), ("minus", "negative"), ("band", "a pair"))

Labelling = tuple[bool, ...]


def split(labellings: list[Labelling]) -> tuple[list[Labelling], list[Labelling]]:
    """All the labellings of the points but the last; and those of them that go on with either label."""
    counts = Counter(each[:-1] for each in labellings)
    return list(counts), [start for start, count in counts.items() if count == 2]


def _signs(rows: list[Labelling], left: float, heights: list[int]) -> list[Shape]:
    cells = [(left + j, y, label) for row, y in zip(rows, heights, strict=True) for j, label in enumerate(row)]
    return [
        Marks(np.array([(x, y) for x, y, label in cells if label == sign]).reshape(-1, 2), role, 0.9)
        for sign, role in ((True, "plus"), (False, "minus"))
    ]


def _plot(labellings: list[Labelling], m: int) -> Plot:
    starts, twice = split(labellings)
    first_row = {each[:-1]: -row for row, each in reversed(list(enumerate(labellings)))}
    lefts = 0.0, m + _GAP, 2 * m - 1 + 2 * _GAP
    right, tops = lefts[2] + m - 1.4, np.array([first_row[start] for start in twice], float)
    shapes: list[Shape] = [bars(np.full(len(tops), -0.6), np.full(len(tops), right), tops + 0.44, "band", tops - 1.44)]
    shapes += _signs(labellings, lefts[0], [-row for row in range(len(labellings))])
    for rows, left in zip((starts, twice), lefts[1:], strict=True):
        shapes += _signs(rows, left, [first_row[start] for start in rows])
    shapes += [Level("x", left - (_GAP + 1) / 2, "axis") for left in lefts[1:]]
    shapes.append(Level("x", m - 1.5, "limit"))  # before the last point
    middles = lefts[0] + (m - 1) / 2, lefts[1] + (m - 2) / 2, lefts[2] + (m - 2) / 2
    names = f"L: {len(labellings)}", f"A: {len(starts)}", f"B: {len(twice)}"
    x = Axis(-0.8, right + 0.2, ticks=list(zip(middles, names, strict=True)))
    return Plot(x, Axis(0.3 - len(labellings), 0.7, ticks=()), shapes, _LEGEND)


def _draw(run: Run) -> ChartContent:
    sample = run.sample
    if not 2 <= sample.m <= _MOST_POINTS:
        return needing_few_examples(
            run, f"This chart splits the labellings of 2 to {_MOST_POINTS} examples.", _MOST_POINTS
        )
    job = run.work.result("labellings", every_labelling, Points.of(sample), run.scene.spec.deciding(), patience=0.05)
    if job.value is None:
        return waiting(job)
    if any(fit.verdict == "undecided" for _, fit in job.value):
        return saying("The search could not decide every labelling of these examples.")
    labellings = sorted(tuple(labels.tolist()) for labels, fit in job.value if fit.hypothesis is not None)
    starts, twice = split(labellings)
    paragraphs = [
        headline(f"{len(labellings)} labellings = {len(starts)} + {len(twice)}"),
        Paragraph(
            "L lists the labellings that the class gives, and A lists them without the last point. "
            "B has those of A that come from a green pair, which differs only on the last point."
        ),
    ]
    return ChartContent(_plot(labellings, sample.m), Card(paragraphs))


PAIRS = Chart(
    "pairs",
    "Sauer's lemma",
    "How many more labellings does the last example allow?",
    _draw,
    needs_draws=False,
    reveals_target=False,
    stands_alone=True,
)
