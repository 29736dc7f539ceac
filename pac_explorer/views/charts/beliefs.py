"""What an online learner keeps between rounds: its survivors, or its weights."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.notation import UNICODE, counted, percent, rounded
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.online.voting import listing_for
from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import ONLINE, Chart, ChartContent, waiting
from pac_explorer.views.graphics import Axis, Label, Level, Marks, Node, Plot, Shape, bars, points, spread
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, formula, headline, note, number_row

_MOST_NAMED, _LETTERS, _MOST_DOTS, _MOST_BARS = 16, 17, 5_000, 1_000


def _named(texts: Sequence[str], roles: Sequence[str], across: int) -> Plot:
    """A diagram of the hypotheses by name: the shortest first, in columns that are each as wide as their longest."""
    named = sorted(zip(texts, roles, strict=True), key=lambda each: (len(each[0]), each[0]))
    longest = len(named[-1][0])
    wanted_columns = across if longest > 4 else 2 * across
    fitting_columns = 15 * across // (longest + 3)
    rows = math.ceil(len(named) / max(1, min(wanted_columns, fitting_columns)))
    nodes: list[Node] = []
    left = 0.0
    for start in range(0, len(named), rows):
        column = named[start : start + rows]
        width = len(column[-1][0]) + 2
        nodes += [Node(left + width / 2, -row, text, role, width) for row, (text, role) in enumerate(column)]
        left += width
    size = 1.4 if left < 9 * across else 1
    nodes = [replace(each, size=size) for each in nodes]
    margin = max(0.5, 2.5 - rows / 2)
    return Plot(Axis(0, left, ticks=()), Axis(1 - rows - margin, margin, ticks=()), nodes, diagram=True)


def _dotted(alive: Array) -> Plot:
    count = len(alive)
    groups = [(~alive, "dead" if count > 100 else "struck", "eliminated"), (alive, "good-survivor", "left")]
    places = points(np.arange(count) / count, spread(count))
    shapes = []
    for rows, role, _ in groups:
        step = 1 + count // _MOST_DOTS if rows.sum() > _MOST_DOTS else 1
        shapes.append(Marks(places[rows][::step], role))
    legend = [(role, name) for rows, role, name in groups if rows.any()]
    return Plot(Axis(-0.02, 1.02, ticks=()), Axis(-0.06, 1.06, ticks=()), shapes, legend, diagram=True)


def _votes(run: Run, listing: Listing) -> Array | None:
    """What each hypothesis says of the example on offer."""
    return None if run.probe is None else listing.says(run.probe[0])


def _survivors(run: Run, across: int = 3, most: int = _MOST_NAMED) -> ChartContent:
    scene, learner = run.scene, run.scene.online_learner
    if not (run.record and learner):
        return waiting(run.job)
    belief = run.record.belief
    listing = listing_for(scene.spec, run.sample) if learner.lists else None
    alive = belief.weights > 0 if belief.weights is not None else np.asarray(belief.faults == 0)
    votes = _votes(run, listing) if listing else None
    paragraphs = [headline(f"{alive.sum():,} of {len(alive):,} remain{'s' * int(alive.sum() == 1)}")]
    if votes is not None:
        paragraphs.append(
            Paragraph(f"Of these, {(alive & votes).sum():,} predict + and {(alive & ~votes).sum():,} predict −.")
        )
    shown = np.arange(len(alive)) if len(alive) <= most else np.flatnonzero(alive)
    if listing:
        texts = [listing.concept(int(i)).write(scene.names, UNICODE, 8) for i in shown[:most]]
        texts = [re.sub(" ([∧∨⊕]) ", r"\1", text) for text in texts]
    else:
        texts = [learner.column_name(run.sample, scene.spec.k, int(j)) for j in shown[:most]]
    if not 0 < len(shown) <= most or len(texts) * max(map(len, texts)) > most * _LETTERS:
        later = [note("The survivors are named once only a few remain.")] if alive.any() else []
        return ChartContent(_dotted(alive), Card([*paragraphs, *later]), paragraphs)
    roles = np.full(len(shown), "node-left") if votes is None else np.where(votes[shown], "node-plus", "node-minus")
    return ChartContent(_named(texts, np.where(alive[shown], roles, "node-out").tolist(), across), Card(paragraphs))


def _bars(heights: Array, lit: Array) -> list[Shape]:
    places = np.arange(len(heights))
    half = 0.4 if len(heights) < 100 else len(heights) / 250
    low, high = np.minimum(heights, 0), np.maximum(heights, 0)
    return [
        bars(places[rows] - half, places[rows] + half, high[rows], role, low[rows])
        for rows, role in ((~lit, "passed"), (lit, "kept"))
    ]


def _weights(run: Run) -> ChartContent:
    scene, learner = run.scene, run.scene.online_learner
    if not (run.record and learner):
        return waiting(run.job)
    weights = run.record.belief.weights
    if weights is None:
        return _weights_of_hypotheses(run)
    count = len(weights)
    heaviest = np.argsort(-np.abs(weights), kind="stable")
    names = {int(j): learner.column_name(run.sample, scene.spec.k, int(j)) for j in sorted(heaviest[:40])}
    ticks = [(float(j), name) for j, name in names.items()] if count <= 40 else None
    x = Axis(-0.6 - count / 100, count - 0.4 + count / 100, "" if ticks else "variable", ticks=ticks)
    in_sum = np.zeros(count, bool) if run.probe is None else np.append(run.probe[0] != 0, True)[:count]
    low, high = min(weights.min(), 0), max(weights.max(), 0)
    room = 0.15 * max(high - low, 1)
    y = Axis(low - room if low < 0 else 0, high + room, "weight")
    shapes = [*_bars(weights, in_sum), Level("y", 0, "axis")]
    if count <= 12:
        shapes += [Label(j, max(w, 0), UNICODE.number(w), "probe") for j, w in enumerate(weights.tolist())]
    paragraphs = [
        headline("The largest weights" if count > 3 else "Weights"),
        *(number_row(names[int(j)], UNICODE.number(weights[j])) for j in heaviest[:3]),
    ]
    legend = [("kept", "in the next w·x")] if in_sum.any() else []
    return ChartContent(Plot(x, y, shapes, legend), Card(paragraphs), [])


def _weights_of_hypotheses(run: Run) -> ChartContent:
    listing = listing_for(run.scene.spec, run.sample)
    faults = run.record.belief.faults if run.record else None
    assert listing and faults is not None
    shares = 0.5 ** (faults - faults.min())
    shares = shares / shares.sum()
    best = int(faults.argmin())
    shown = np.arange(len(shares)) if len(shares) <= _MOST_BARS else np.argsort(faults, kind="stable")[:_MOST_BARS]
    votes = _votes(run, listing)
    title = "hypothesis" if len(shown) == len(shares) else f"the {_MOST_BARS:,} heaviest hypotheses"
    x = Axis(-1 - len(shown) / 100, 1.01 * len(shown), title, ticks=())
    lit = faults[shown] == faults[best] if votes is None else votes[shown]
    y = Axis(0, 1.15 * shares.max(), "fraction of total weight")
    gist = [
        Paragraph(formula(listing.concept(best), run.scene.names, "Best so far: h", 4), "strong"),
        note(
            f"It has made {counted(int(faults[best]), 'mistake')}, and holds {percent(shares[best])} of the total "
            "weight."
        ),
    ]
    if votes is not None:
        gist.append(number_row("Weight for +", rounded(shares[votes].sum())))
    plot = Plot(x, y, _bars(shares[shown], lit), [("kept", "heaviest" if votes is None else "says +")])
    return ChartContent(plot, Card(gist))


def weighted_sum(run: Run) -> float | None:
    """w·x for the example on offer. The perceptron's last weight is for a constant 1."""
    learner = run.scene.online_learner
    weights = run.record.belief.weights if run.record else None
    if run.probe is None or weights is None or not (learner and learner.keeps == "weights"):
        return None
    return round(float(np.append(run.probe[0], 1.0)[: len(weights)] @ weights), 12) + 0.0


def state_of(run: Run) -> Plot | None:
    """The learner's survivors or weights, as a plot small enough to stand beside the examples."""
    learner = run.scene.online_learner
    if learner is None:
        return None
    weighs_columns = learner.keeps == "weights" and not run.scene.on_canvas
    if not (learner.lists or weighs_columns):
        return None
    content = _survivors(run, 2, 8) if learner.keeps == "survivors" else _weights(run)
    plot = content.figure
    if not isinstance(plot, Plot):
        return None
    nodes = [replace(each, size=1) for each in plot.shapes if isinstance(each, Node)]
    if nodes:
        return replace(plot, shapes=nodes, y=Axis(min(each.y for each in nodes) - 0.5, 0.5, ticks=()))
    return replace(plot, y=Axis(plot.y.low, 1.3 * plot.y.high, ticks=()), legend=(), diagram=False)


def _chart(chart_id: str, tip: str, needs: str, draw: Callable[[Run], ChartContent]) -> Chart:
    def suits(scene: Scene) -> bool:
        return scene.online_learner is not None and scene.online_learner.keeps == chart_id

    return Chart(
        chart_id,
        chart_id.capitalize(),
        tip,
        draw,
        suits,
        needs_draws=False,
        reveals_target=False,
        runs=ONLINE,
        follows_draws=True,
        needs=needs,
    )


SURVIVORS = _chart(
    "survivors",
    "What has the online learner not yet eliminated?",
    "This needs an online learner that eliminates, such as Halving.",
    _survivors,
)
WEIGHTS = _chart(
    "weights",
    "How are the online learner's weights distributed now?",
    "This needs an online learner that keeps weights, such as the perceptron.",
    _weights,
)
