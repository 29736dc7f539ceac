"""A figure in words, for those who cannot see it. It is made from the figure alone, so it gives nothing hidden away."""

from collections.abc import Iterator, Sequence

import numpy as np

from pac_explorer.model.core.notation import UNICODE, counted, heading, listed, rounded
from pac_explorer.model.core.sample import Array
from pac_explorer.views.graphics import (
    Axis,
    Bars,
    Examples,
    ExampleTable,
    Figure,
    Label,
    Level,
    Line,
    Marks,
    Node,
    Plane,
    Plot,
    Shape,
    TextTable,
    Tiles,
)
from pac_explorer.views.pointing import each_shape
from pac_explorer.views.text import spot_text

_MOST_LISTED = 12
_MARKED = {
    "witness": "The witness",
    "mistake": "Misclassified",
    "step": "This step",
    "spoken": "Pointed at",
    "flipped": "Flipped by noise",
}


def described(figure: Figure) -> str:
    match figure:
        case Plane():
            sentences = _plane(figure)
        case ExampleTable():
            sentences = _table(figure)
        case Plot():
            sentences = _plot(figure)
        case Tiles():
            fitting = sum(fits for _, fits, _ in figure.tiles)
            return f"{counted(len(figure.tiles), 'small picture')}: {fitting:,} ticked, and the others crossed."
        case TextTable():
            lines = [figure.headings, *([cell.text for cell in cells] for cells, _ in figure.rows)]
            return f"A table. {'; '.join(', '.join(filter(None, line)) for line in lines)}."
    return " ".join(sentences)


def _few(items: Sequence[str], total: int | None = None) -> str:
    more = (total or len(items)) - _MOST_LISTED
    return "; ".join(items[:_MOST_LISTED]) + (f"; and {more:,} more" if more > 0 else "")


def _counts(y: Array) -> str:
    plus = int(np.count_nonzero(y))
    return f"{counted(len(y), 'example')}, {plus:,} + and {len(y) - plus:,} −" if len(y) else "no examples"


def _examples(X: Array, y: Array) -> list[str]:
    first = zip(X[:_MOST_LISTED], y[:_MOST_LISTED].tolist(), strict=True)
    return [f"{spot_text(x)} {UNICODE.sign(label)}" for x, label in first]


def _plane(plane: Plane) -> Iterator[str]:
    shapes = [shape for shape, _ in each_shape(plane.shapes)]
    examples = next(shape for shape in shapes if isinstance(shape, Examples) and shape.size == 1)
    yield f"The {'line' if plane.is_line else 'plane'} of {listed(list(plane.names))}, with {_counts(examples.y)}."
    if 0 < len(examples.y) <= _MOST_LISTED:
        yield f"They are {_few(_examples(examples.X[:, : len(plane.names)].round(3), examples.y))}."
    names = [name for role, name in plane.legend if role not in ("plus", "minus")]
    if names:
        yield f"It shows: {_few(names)}."


def _table(table: ExampleTable) -> Iterator[str]:
    sample = table.sample
    names = [heading(name) for name in sample.names]
    yield f"A table with {_counts(sample.y)}. Columns: {_few(names)}."
    if sample.m:
        yield f"Rows: {_few(_examples(sample.X, sample.y), sample.m)}."
    for meaning, columns in (("Highlighted", table.lit | table.negated), ("Eliminated", table.struck)):
        if columns:
            yield f"{meaning}: {_few([names[column] for column in sorted(columns)])}."
    for role, meaning in _MARKED.items():
        rows = table.rows.get(role, np.zeros(0, int))
        if len(rows):
            numbers = rows if table.numbers is None else table.numbers[rows]
            yield f"{meaning}: {_few([f'row {row + 1:,}' for row in numbers[:_MOST_LISTED].tolist()], len(rows))}."


def _plot(plot: Plot) -> Iterator[str]:
    shapes = [shape for shape, _ in each_shape(plot.shapes)]
    subject = " against ".join(filter(None, [plot.y.title, plot.x.title])) or "the result"
    yield "A diagram." if plot.diagram else f"A chart of {subject}."
    texts = [shape.text for shape in shapes if isinstance(shape, Node | Label | Level) and shape.text]
    if texts:
        yield f"It reads: {_few(texts)}."
    ticks = [text for axis in (plot.y, plot.x) for _, text in axis.ticks or () if text]
    if ticks:
        yield f"Along its axes: {_few(ticks)}."
    for role, name in plot.legend:
        own = [shape for shape in shapes if getattr(shape, "role", "") == role]
        yield f"{name}{_course(own, plot.y)}."


def _course(shapes: list[Shape], axis: Axis) -> str:
    """What the shapes of one entry of a chart's legend do, in words that follow its name."""

    def height(value: float) -> str:
        return rounded(10**value if axis.log else value)

    match shapes:
        case [Line(points, closed=False), *_] if axis.ticks is None:
            known = points[np.isfinite(points[:, 1]), 1]
            if not len(known):
                return ""
            first, last, least = known[0], known[-1], known.min()
            dip = f", and is least at {height(least)}" if least < min(first, last) else ""
            return f": goes from {height(first)} to {height(last)}{dip}"
        case [Marks(points), *_]:
            return f": {counted(len(points), 'mark')}"
        case [Bars(corners), *_]:
            return f": {counted(len(corners), 'bar')}"
    return ""
