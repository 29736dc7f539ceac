"""What to draw, without saying how. A role, such as "hypothesis", gets its colours and lines from the theme."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.text import Paragraph

Legend: TypeAlias = Sequence[tuple[str, str]]  # roles, each with its meaning


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled points, each drawn as a + or a −."""

    X: Array
    y: Array
    size: float = 1.0
    lit: Array | None = None  # these rows alone are in full colour
    weights: Array | None = None  # the area of each mark follows its weight


@dataclass(frozen=True, eq=False)
class Marks:
    """Points that are each drawn as the mark of a role, such as a ring or a dot."""

    points: Array
    role: str
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class Line:
    """A line through some points. If it is closed, it is a polygon, which its role may fill."""

    points: Array  # NaN breaks it
    role: str
    closed: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    """Axis-parallel rectangles, such as the bars of a histogram."""

    corners: Array  # rows of left, bottom, right, top
    role: str


@dataclass(frozen=True)
class Region:
    """The area where a concept says +; with a second concept, where the two disagree."""

    concept: Concept
    role: str
    against: Concept | None = None


@dataclass(frozen=True, eq=False)
class Normal:
    """An arrow from the line w·x = b toward its + side."""

    w: Array
    b: float
    role: str
    name: str = "w"


@dataclass(frozen=True)
class Wash:
    """Shading by a function of the points, with one layer of strengths from 0 to 1 for each role."""

    key: Hashable  # equal keys give equal shading
    roles: tuple[str, ...]
    strengths: Callable[[Array], Sequence[Array]] = field(compare=False)


@dataclass(frozen=True)
class Level:
    """A line right across the picture, at a value of x or of y."""

    axis: Literal["x", "y"]
    value: float
    role: str
    text: str = ""
    line: int = 0  # of an upright one's text, from the top, so that two texts do not meet


@dataclass(frozen=True)
class Label:
    """A short text beside a point."""

    x: float
    y: float
    text: str
    role: str
    gap: float = 15  # from the point, which leaves room for a ring around it


@dataclass(frozen=True)
class Node:
    """A text in a box, such as a test of a decision tree. The box is at most `room` wide, in units of x."""

    x: float
    y: float
    text: str
    role: str
    room: float = 1.0
    size: float = 1.0  # of its type


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Shapes that stay the same for as long as the key does, and so need painting only once."""

    key: Hashable
    shapes: Sequence["Shape"]


@dataclass(frozen=True, eq=False)
class Dimmed:
    """Another shape, drawn faintly so that the rest stands out."""

    shape: "Shape"


Shape: TypeAlias = Dimmed | Backdrop | Examples | Marks | Line | Bars | Region | Normal | Wash | Level | Label | Node


def value_of(shape: Shape) -> Hashable:
    """A key that is equal for shapes that look the same. Comparing a large shape is slow, so it is its own key."""
    match shape:
        case Line(points, role, closed) if len(points) <= 1_000:
            return Line, points.tobytes(), role, closed
        case Marks(points, role, size) if len(points) <= 1_000:
            return Marks, points.tobytes(), role, size
        case Normal(w, b, role, name):
            return w.tobytes(), b, role, name
        case Backdrop(key):
            return Backdrop, key
        case Dimmed(inner):
            return Dimmed, value_of(inner)
    return shape


@dataclass(frozen=True)
class Axis:
    """One axis of a plot: its range, its title and its ticks."""

    low: float
    high: float
    title: str = ""
    log: bool = False  # the coordinates are powers of ten
    ticks: Sequence[tuple[float, str]] | None = None  # None: round numbers
    last_number: float | None = None  # what stands beyond it has no value on this axis


@dataclass(frozen=True, eq=False)
class Plot:
    """A figure of shapes over two axes: a chart, or a diagram such as a tree."""

    x: Axis
    y: Axis
    shapes: Sequence[Shape]
    legend: Legend = ()
    actions: Sequence[tuple[tuple[float, float, float, float], ActionSpec]] = ()  # rectangles that can be clicked
    diagram: bool = False  # its coordinates mean nothing


@dataclass(frozen=True, eq=False)
class Plane:
    """A figure of examples and concepts in the plane or on the line. It shows at least its `window`."""

    window: Extent
    shapes: Sequence[Shape]
    legend: Legend = ()
    names: tuple[str, ...] = ("x", "y")
    equal_axes: bool = True

    @property
    def is_line(self) -> bool:
        return len(self.names) == 1


@dataclass(frozen=True, eq=False)
class Tiles:
    """A figure of thumbnails, each with whether it is ticked or crossed, and with what a click on it does."""

    tiles: Sequence[tuple[Plane, bool, ActionSpec]]
    current: int | None = None


@dataclass(frozen=True, eq=False)
class TextTable:
    """A figure that is a table of text, in which each row can be clicked."""

    headings: Sequence[str]
    rows: Sequence[tuple[Sequence[Paragraph], ActionSpec]]
    elastic: int  # the column that gives way
    current: int | None = None
    essential: tuple[int, ...] = ()  # the columns that a slide keeps


@dataclass(frozen=True, eq=False)
class ExampleTable:
    """A figure with one example in each row, beside its label and what h says, and some rows and columns marked."""

    sample: Sample
    says: Callable[[Array], Array] | None = None  # h's labels, for the rows with these numbers
    says_title: str = "h says"
    lit: frozenset[int] = frozenset()
    negated: frozenset[int] = frozenset()  # used too, but only under a negation
    struck: frozenset[int] = frozenset()
    picked: frozenset[int] = frozenset()  # as a prediction
    rows: dict[str, Array] = field(default_factory=dict)  # by role
    cells: frozenset[int] = frozenset()  # the columns in question, in the rows of the role "step"
    probe: tuple[Array, bool | None] | None = None  # a row asked about, and h's answer
    legend: Legend = ()
    awaits_answers: bool = False  # their column keeps its place
    dims_columns: bool = False  # all but those that are lit
    weights: Array | None = None  # of the rows
    numbers: Array | None = None  # of the rows, from 0, where they are a choice from a longer table

    @property
    def focus(self) -> int | None:
        """The row to keep in sight."""
        for role in ("step", "witness", "newest"):
            if len(self.rows.get(role, ())):
                return int(self.rows[role][-1])
        return None


Figure: TypeAlias = Plot | Plane | Tiles | TextTable | ExampleTable


def points(x: Sequence[float] | Array, y: Sequence[float] | Array) -> Array:
    return np.column_stack([x, y]).astype(float)


def bars(left: Array, right: Array, top: Array, role: str, bottom: Array | float = 0.0) -> Bars:
    corners = np.column_stack(np.broadcast_arrays(left, bottom, right, top)).astype(float)
    return Bars(corners[corners[:, 3] > corners[:, 1]], role)


def spread(count: int) -> Array:
    """Heights from 0 to 1 that keep neighbours in a list apart."""
    return np.arange(1, count + 1) * 0.6180339887498949 % 1
