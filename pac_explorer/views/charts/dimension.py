"""The VC dimension of any class: a shattered set from below, and a reason from above."""

from functools import partial

import numpy as np

from pac_explorer.model.core.notation import counted, heading, whole
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.dimension import Dimension, searches
from pac_explorer.model.experiments.growth import MOST_SHOWN
from pac_explorer.model.experiments.shattering import MOST_POINTS
from pac_explorer.model.solvers.finite_dimensions import GrowthFunction
from pac_explorer.scene import sources
from pac_explorer.scene.plane_window import window_around, window_of
from pac_explorer.scene.scene import Mode, RunKind, Scene, Source
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, waiting
from pac_explorer.views.dimensions import KEPT_BACK, may_search_dimensions, subject_of
from pac_explorer.views.graphics import Axis, Examples, Figure, Level, Marks, Plane, Plot, Shape, TextTable
from pac_explorer.views.number_line import at_height
from pac_explorer.views.run import Run
from pac_explorer.views.text import RULE, Paragraph, headline, note, number_row, spot_text

# The search goes by work, so that a slide shows the same points on every computer.
_WORK_FOR_A_SECOND = 300_000
_MOST_LISTED = 16


def _figure(X: Array, scene: Scene) -> Figure | None:
    if not len(X):
        return None
    if not scene.on_canvas:
        rows = [
            ([note(str(place)), Paragraph(spot_text(x))], ActionSpec("", enabled=False))
            for place, x in enumerate(X[:_MOST_LISTED], 1)
        ]
        title = "a shattered set" if len(X) <= _MOST_LISTED else f"the first {_MOST_LISTED} of a shattered set"
        return TextTable(["", title], rows, 1, essential=(0, 1))
    window = UNIT_SQUARE if UNIT_SQUARE.holds(X).all() else window_around(X, 0.15)
    shapes: list[Shape] = [Marks(at_height(X), "shattered")]
    names = tuple(map(heading, scene.names))
    if scene.planar:
        return Plane(window, [Examples(X[:0], np.zeros(0, bool)), *shapes], names=names)
    if scene.numbered:
        window = window_of(scene.showing(window=None))
    x = Axis(window.low[0], window.high[0], names[0])
    return Plot(x, Axis(-1, 1, ticks=()), [Level("y", 0, "axis"), *shapes])


def finding(found: Dimension) -> str:
    if found.infinite:
        return "The VC dimension is infinite"
    if found.known is not None:
        return f"The VC dimension is {whole(found.known)}"
    if found.at_most is None:
        return f"The VC dimension is at least {whole(found.at_least)}"
    return f"The VC dimension is from {whole(found.at_least)} to {whole(found.at_most.value)}"


def _from_below(found: Dimension) -> list[Paragraph]:
    count = found.at_least
    if found.infinite:
        return [Paragraph(f"The class shatters any number of points on a circle, such as these {count}.")]
    if not count:
        return [number_row("At least", "0"), note("No point is known to get both labels.")]
    labellings = f"all {whole(2**count)} labellings" if count > 1 else "both labels"
    these = f"these {counted(count, 'point')}" if count > 1 else "this point"
    return [number_row("At least", whole(count)), note(f"The class gives {these} {labellings}.")]


def _from_above(found: Dimension) -> list[Paragraph]:
    if found.infinite:
        return []
    if found.at_most is None:
        return [number_row("At most", "unknown"), note("No theorem that this program knows gives an upper bound.")]
    return [number_row("At most", whole(found.at_most.value)), note(found.at_most.reason)]


def _what_is_open(found: Dimension) -> list[Paragraph]:
    if not found.finished or found.infinite or found.known is not None:
        return []
    why = "The search found no larger shattered set, which does not prove that there is none."
    if found.at_least >= MOST_POINTS:
        why = f"The search checks every labelling, so it tries no set of more than {MOST_POINTS} points."
    return [Paragraph(f"The exact value is undecided. {why}")]


def growth_text(growth: GrowthFunction) -> str:
    return ", ".join(
        f"{'' if exact else '≥ '}{value}" for value, exact in zip(growth.values, growth.exact, strict=True)
    )


def _of_a_finite_class(found: Dimension) -> list[Paragraph]:
    if not found.finite:
        return []
    open_ = "undecided" if found.finished else "…"
    lines = [
        RULE,
        number_row("Size |H|", open_ if found.size is None else whole(found.size)),
        number_row("Littlestone dimension", open_ if found.littlestone is None else whole(found.littlestone)),
    ]
    growth = found.growth
    if growth and growth.values:
        ending = "from then on it stays at |H|" if growth.values[-1] == found.size else "and so on"
        lines += [Paragraph("Growth function"), note(f"For m = 1, 2, 3, …, Π(m) is {growth_text(growth)}; {ending}.")]
    return lines


def _for_the_room(found: Dimension, scene: Scene) -> list[Paragraph]:
    lines = [headline(finding(found))]
    if found.at_least:
        these = f"these {found.at_least:,} points" if found.at_least > 1 else "this point"
        lines.append(Paragraph(f"“{scene.spec.concept_class.name}” shatters {these}."))
    lines += [each for each in _of_a_finite_class(found) if each.aside]
    return [*lines, note(found.at_most.reason)] if found.at_most else lines


def with_shattered_set(X: Array, scene: Scene) -> Scene:
    """As the examples by hand, with alternating labels, beside the chart that counts their labellings."""
    examples = Sample.checked(X.copy(), np.arange(len(X)) % 2 == 0, scene.names)
    placed = scene.in_mode(Mode.BY_HAND, online=None).with_examples(examples)
    chart = "labellings" if len(X) <= MOST_SHOWN else "growth"
    return placed.showing(chart=chart, focus="picture", window=None, probe=None, step=None)


def _placing(found: Dimension, scene: Scene) -> list[ActionSpec]:
    if not (found.at_least and scene.editable and sources.is_offered(Source.BY_HAND, scene)):
        return []
    text = f"Put this shattered set {'on the canvas' if scene.on_canvas else 'in the table'}"
    notice = "The shattered set replaces your examples by hand. Undo brings them back." if scene.own_examples.m else ""
    tip = "Make these points the examples, to move and relabel them."
    return [ActionSpec(text, tip, partial(with_shattered_set, found.shattered), notice=notice)]


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    limits = scene.time_limit, _WORK_FOR_A_SECOND * scene.time_limit
    job = run.work.stream("dimension", searches, scene.spec.deciding(), scene.examples.variables, *limits)
    found = job.value
    if found is None:
        return waiting(job)
    actions = _placing(found, scene)
    if _what_is_open(found) or (found.finished and found.finite and found.littlestone is None):
        actions.append(ActionSpec("Time limit…", "Give the search more time", command="time-limit"))
    gist = [headline(finding(found)), note(f"For {subject_of(scene)}."), *_from_below(found), *_from_above(found)]
    gist += [*_what_is_open(found), *_of_a_finite_class(found)]
    card = Card(gist, actions, job, actions_first=True)
    return ChartContent(_figure(found.shattered, scene), card, _for_the_room(found, scene))


DIMENSION = Chart(
    "dimension",
    "Find VC dimension",
    "What is the largest set that the class shatters?",
    _draw,
    may_search_dimensions,
    needs_draws=False,
    reveals_target=False,
    tab="Find it",
    needs=KEPT_BACK,
    long_text=True,
    stands_alone=True,
    runs=frozenset(RunKind),
)
