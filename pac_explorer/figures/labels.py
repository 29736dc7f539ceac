"""Names beside the shapes that they belong to, where the canvas and the stage would otherwise need a legend."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

import numpy as np
from PySide6.QtCore import QRectF

from pac_explorer.figures.contours import rings_of
from pac_explorer.figures.ink import SMALL, Ink, MeasuredFont, font_of
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.shapes import arrow_of
from pac_explorer.figures.theme import LEGIBLE, LOOKS, Look, Theme
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.views.graphics import (
    Bars,
    Examples,
    Label,
    Legend,
    Level,
    Line,
    Marks,
    Node,
    Normal,
    Region,
    Shape,
    Wash,
    value_of,
)
from pac_explorer.views.pointing import each_shape

_SIDES = np.array([(0, -1), (-1, 0), (1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])  # the best first
_MOST_ANCHORS, _MOST_OBSTACLES = 40, 3_000
# The canvas is painted anew at each move of the mouse, so it looks less closely.
_MOST_ANCHORS_ON_THE_CANVAS, _MOST_OBSTACLES_ON_THE_CANVAS = 10, 250
# A name for a gap, or for some of many marks, needs a line to say which it means.
_REACHES = {False: (1, 4, 9), True: (3, 6, 11)}


@dataclass(frozen=True, eq=False)
class _Name:
    text: str
    role: str
    anchors: Array  # pixels of its shape
    within: bool = False  # it may stand on an anchor, as in an area
    led: bool = False
    clearance: float = 0.0


@dataclass(frozen=True)
class _Placed:
    """A name with the place that was found for it."""

    lines: list[str]
    box: QRectF
    colour: str
    leader: tuple[float, float, float, float] | None  # the line to its shape
    veiled: bool  # it stands on something, and needs a ground of its own
    on_stripes: bool = False


@dataclass(frozen=True)
class _Request:
    """All that decides where the names go. Equal requests get the same places."""

    key: Hashable
    theme: Theme
    mapping: Mapping = field(compare=False)
    room: QRectF = field(compare=False)
    shapes: list[tuple[Shape, bool]] = field(compare=False)
    legend: Legend = field(compare=False)


class _Crowding:
    """How much is drawn in each small cell."""

    def __init__(self, rect: QRectF, cell: float) -> None:
        self._corner, self._cell = np.array([rect.left(), rect.top()]), cell
        self._size = np.array([rect.width(), rect.height()], int) // int(cell) + 2
        self._grid = np.zeros(self._size)

    def _cells(self, pixels: Array) -> Array:
        cells = ((pixels - self._corner) * (1 / int(self._cell))).astype(int)
        return np.asarray(np.minimum(np.maximum(cells, 0), self._size - 1))

    def add(self, pixels: Array, weight: float, radius: float = 0) -> None:
        if radius:
            pixels = np.vstack([pixels, *(pixels + step for step in _SIDES * 0.75 * radius)])
        x, y = self._cells(pixels).T
        self._grid[x, y] = np.maximum(self._grid[x, y], weight)

    def fill(self, low: Array, high: Array, weight: float) -> None:
        for (left, top), (right, bottom) in zip(self._cells(low).tolist(), self._cells(high).tolist(), strict=True):
            self._grid[left : right + 1, top : bottom + 1] += weight

    @cached_property
    def _sums(self) -> Array:
        """Read only once everything has been added."""
        sums = np.zeros(self._size + 1)
        sums[1:, 1:] = self._grid.cumsum(0).cumsum(1)
        return sums

    def under(self, low: Array, high: Array) -> Array:
        sums = self._sums
        (left, top), (right, bottom) = self._cells(low).T, self._cells(high).T + 1
        return np.asarray(sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top])


def paint_labels(ink: Ink, mapping: Mapping, room: QRectF, shapes: Sequence[Shape], legend: Legend) -> None:
    """Names the shapes in place. Each name goes where it hides least; two never overlap, and none leaves the room."""
    obstacles = [(_thinned(shape, ink.theme), dimmed) for shape, dimmed in each_shape(shapes)]
    if any(isinstance(shape, Examples) and len(shape.X) > _most_obstacles(ink.theme) for shape in shapes):
        # In a crowd, names would only jump about if they dodged each new example.
        obstacles = [each for each in obstacles if not (isinstance(each[0], Marks) and each[0].role == "newest")]
    looks = tuple((_key_of(shape), dimmed) for shape, dimmed in obstacles)
    key = mapping.rect.getRect(), mapping.visible, room.getRect(), tuple(legend), looks
    for placed in _places(_Request(key, ink.theme, mapping, room, obstacles, legend)):
        _paint(ink, placed)


def _thinned(shape: Shape, theme: Theme) -> Shape:
    if not isinstance(shape, Examples):
        return shape
    step = len(shape.X) // _most_obstacles(theme) + 1
    return Examples(shape.X[::step].copy(), shape.y[::step].copy(), size=shape.size)


def _most_obstacles(theme: Theme) -> int:
    return _MOST_OBSTACLES if theme.stage else _MOST_OBSTACLES_ON_THE_CANVAS


def _key_of(shape: Shape) -> Hashable:
    return (shape.X.tobytes(), shape.size) if isinstance(shape, Examples) else value_of(shape)


@lru_cache(maxsize=2)  # in a crowd, most clicks and draws move no name
def _places(request: _Request) -> list[_Placed]:
    theme, mapping = request.theme, request.mapping
    crowding = _Crowding(mapping.rect, _cell(theme))
    traced = []
    for shape, dimmed in request.shapes:
        pixels = _trace(shape, mapping, theme)
        if isinstance(shape, Examples | Marks):
            radius = theme.marks * (LOOKS[shape.role].radius if isinstance(shape, Marks) else 7.5 * shape.size)
            crowding.add(pixels, 4 if isinstance(shape, Examples) or len(pixels) < 50 else 0.5, radius)
        elif isinstance(shape, Bars) and len(shape.corners) < 500:
            ends = mapping.pixels(shape.corners.reshape(-1, 2)).reshape(-1, 2, 2)
            crowding.fill(ends.min(axis=1), ends.max(axis=1), 2 * LOOKS[shape.role].fill)
        elif isinstance(shape, Label) and not theme.stage:  # which writes its text above and to the right
            crowding.add(pixels + np.array([theme.px(20), -theme.px(15)]), 8, theme.px(9))
        else:
            crowding.add(pixels, 1.5)
        if not dimmed:
            traced.append((shape, pixels))
    taken: list[tuple[Array, Array]] = []
    names = (name for name in _names(traced, request.legend, mapping, theme) if len(name.anchors))
    places = filter(None, (_place(name, request.room, crowding, taken, theme) for name in names))
    washes = [shape for shape, _ in request.shapes if isinstance(shape, Wash)]
    return [replace(each, on_stripes=_has_stripes(each.box, washes, mapping)) for each in places]


def _has_stripes(box: QRectF, washes: list[Wash], mapping: Mapping) -> bool:
    for wash in washes:
        striped = [place for place, role in enumerate(wash.roles) if LOOKS[role].stripes]
        if striped:
            across, down = np.linspace(box.left(), box.right(), 12), np.linspace(box.top(), box.bottom(), 3)
            strengths = wash.strengths(mapping.data(np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)))
            if any((strengths[place] > 0.1).any() for place in striped):
                return True
    return False


def _cell(theme: Theme) -> int:
    """The side of a cell of the crowding, in pixels."""
    return max(2, theme.px(3 if theme.stage else 5))


def _trace(shape: Shape, mapping: Mapping, theme: Theme) -> Array:
    """Pixels along whatever the shape draws."""
    rect = mapping.rect
    paths: list[Array] = []
    pixels = np.zeros((0, 2))
    match shape:
        case Examples(points) | Marks(points):
            pixels = mapping.pixels(_some(points, _most_obstacles(theme)))
        case Label(x, y):
            pixels = mapping.pixels(np.array([[x, y]]))
        case Bars(corners):
            pixels = mapping.pixels(np.column_stack([corners[:, ::2].mean(axis=1), corners[:, 3]]))
        case Line(points, _, closed):
            paths = [mapping.pixels(np.vstack([points, points[:1]]) if closed else points)]
        case Region(concept, _, None):
            paths = [mapping.pixels(np.vstack([ring, ring[:1]])) for ring in rings_of(concept, mapping.padded)[:50]]
        case Level("x", value):
            paths = [np.array([[mapping.x(value), rect.top()], [mapping.x(value), rect.bottom()]])]
        case Level(_, value):
            paths = [np.array([[rect.right(), mapping.y(value)], [rect.left(), mapping.y(value)]])]
        case Normal():
            arrow = arrow_of(mapping, shape, theme)
            if arrow:
                tip, along, _ = arrow
                paths = [np.array([tip - 34 * along, tip])]
    pixels = np.vstack([pixels, *(_along(path, _cell(theme)) for path in paths)])
    return pixels.compress(mapping.holds(pixels, 1), axis=0)


def _along(path: Array, step: float) -> Array:
    path = np.clip(path[~np.isnan(path).any(axis=1)], -20_000, 20_000)
    if len(path) < 2:
        return path
    gone = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
    places = np.linspace(0, gone[-1], min(int(gone[-1] / step) + 2, _MOST_OBSTACLES))
    return np.column_stack([np.interp(places, gone, column) for column in path.T])


def _some(rows: Array, most: int) -> Array:
    return rows[:: len(rows) // most + 1]


def _names(traced: list[tuple[Shape, Array]], legend: Legend, mapping: Mapping, theme: Theme) -> Iterator[_Name]:
    """First the texts that shapes carry themselves, and then the entries of the legend."""
    for shape, pixels in traced if theme.stage else ():  # elsewhere such a shape writes its text itself
        if isinstance(shape, Label):
            yield _Name(shape.text, shape.role, pixels, clearance=9 * theme.marks)
        elif isinstance(shape, Level) and shape.text:
            yield _Name(shape.text, shape.role, pixels)
        elif isinstance(shape, Normal):
            arrow = arrow_of(mapping, shape, theme)
            if arrow:
                tip, _, text = arrow
                yield _Name(text, shape.role, tip[None])
    for role, text in legend:
        own = [(shape, pixels) for shape, pixels in traced if role in _roles_in_legend(shape)]
        if own:
            first_shape, _ = own[0]
            all_pixels = np.vstack([pixels for _, pixels in own])
            yield _name_from_legend(text, role, first_shape, all_pixels, mapping, theme)


def _roles_in_legend(shape: Shape) -> tuple[str, ...]:
    """The roles under which a legend can name the shape. One that carries its own text has none."""
    match shape:
        case Wash():
            return shape.roles
        case Examples() if shape.size < 1:
            return ("test",)
        case Level() if shape.text:
            return ()
        case Marks() | Line() | Bars() | Region() | Level() | Node():
            return (shape.role,)
    return ()


def _name_from_legend(text: str, role: str, shape: Shape, pixels: Array, mapping: Mapping, theme: Theme) -> _Name:
    if isinstance(shape, Wash) or (isinstance(shape, Region) and shape.against):
        inner = _inside(shape, role, mapping)
        wide = len(inner) > 0 and np.ptp(inner[:, 0]) > 0.6 * font_of(theme, SMALL, True).width(text)
        thin = not wide or (isinstance(shape, Region) and _is_thin(shape, inner[0], mapping, theme))
        return _Name(text, role, inner, within=not thin, led=True)
    if isinstance(shape, Region) and role == "hypothesis":
        inner = _inside(shape, role, mapping)
        if len(inner) > 60:
            return _Name(text, role, inner, within=True)
    if isinstance(shape, Region) and role == "target" and len(pixels):
        upper_edge = pixels.compress(pixels[:, 1] <= np.quantile(pixels[:, 1], 0.3), axis=0)
        return _Name(text, role, upper_edge)
    if isinstance(shape, Marks | Examples):
        return _Name(text, role, pixels, led=True, clearance=theme.marks * LOOKS[role].radius)
    if isinstance(shape, Line):
        pixels = pixels[::-1]  # best named at its end
    return _Name(text, role, pixels, led=role.startswith("strip"))


def _is_thin(shape: Region, pixel: Array, mapping: Mapping, theme: Theme) -> bool:
    """Whether the area is too thin there to hold its name."""
    points = mapping.data(pixel + _SIDES * theme.px(6))
    return shape.against is not None and bool((shape.concept.predict(points) == shape.against.predict(points)).any())


def _inside(shape: Wash | Region, role: str, mapping: Mapping) -> Array:
    """Pixels that lie deep in an area."""
    return _deep_pixels(shape, role, mapping.rect.getRect(), mapping.visible)


@lru_cache(maxsize=16)
def _deep_pixels(shape: Wash | Region, role: str, place: tuple[float, float, float, float], visible: Extent) -> Array:
    rect = QRectF(*place)
    mapping = Mapping(rect, visible)
    count = 72
    across, down = (
        np.linspace(low, high, count + 2)[1:-1]
        for low, high in ((rect.left(), rect.right()), (rect.top(), rect.bottom()))
    )
    pixels = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    points = mapping.data(pixels)
    if isinstance(shape, Wash):
        least = 0.3 if role == "density" else 0.1  # an even D needs no name
        held = shape.strengths(points)[shape.roles.index(role)] > least
    elif shape.against:
        held = shape.concept.predict(points) != shape.against.predict(points)
    else:
        held = shape.concept.predict(points)
    depth = core = held.reshape(count, count).astype(int)
    for _ in range(8):
        edged = np.pad(core, 1)
        core = core & edged[2:, 1:-1] & edged[:-2, 1:-1] & edged[1:-1, 2:] & edged[1:-1, :-2]
        depth = depth + core
    return pixels.compress(depth.ravel() >= max(1, 0.5 * depth.max()), axis=0)


def _lines_of(text: str, face: MeasuredFont, width: float) -> list[str]:
    """A text that is too wide is broken in two, at the space nearest to its middle."""
    if face.width(text) <= width or " " not in text:
        return [text]
    spaces = [place for place, character in enumerate(text) if character == " "]
    cut = min(spaces, key=lambda place: abs(place - len(text) / 2))
    return [text[:cut], text[cut + 1 :]]


def _place(
    name: _Name, room: QRectF, crowding: _Crowding, taken: list[tuple[Array, Array]], theme: Theme
) -> _Placed | None:
    most = _MOST_ANCHORS if theme.stage else _MOST_ANCHORS_ON_THE_CANVAS
    anchors = _some(name.anchors, 4 * most if name.within else most)
    face, gap = font_of(theme, SMALL, True), theme.px(3)
    lines = _lines_of(name.text, face, 0.55 * room.width())
    half = np.array([max(map(face.width, lines)) / 2 + gap, 0.6 * face.pixels * len(lines)])
    reaches = np.repeat(_REACHES[name.led], len(_SIDES))
    sides = np.tile(_SIDES, (len(_REACHES[name.led]), 1))
    steps = sides * (half + (reaches[:, None] * gap + name.clearance) / np.hypot(*sides.T)[:, None])
    effort = 1.2 * reaches + 0.1 * (np.arange(len(steps)) % len(_SIDES))
    if name.within:
        steps = np.vstack([(0, 0), steps])
        effort = np.append(0, effort + 40)
    centres = (anchors[:, None] + steps).reshape(-1, 2)
    low, high = centres - half, centres + half
    cost = crowding.under(low, high) + (np.linspace(0, 1, len(anchors))[:, None] + effort).ravel()
    (left, top), (right, bottom) = low.T, high.T
    free = (left >= room.left()) & (top >= room.top()) & (right <= room.right()) & (bottom <= room.bottom())
    for (other_left, other_top), (other_right, other_bottom) in taken:
        free &= (right <= other_left) | (bottom <= other_top) | (left >= other_right) | (top >= other_bottom)
    if not free.any():
        return None
    best = int(np.where(free, cost, np.inf).argmin())
    taken.append((low[best], high[best]))
    colour = LEGIBLE.get(LOOKS[name.role].colour, LOOKS[name.role].colour)
    # Its own colour would not show on so strong a tint, or among stripes of that colour.
    if (name.within and LOOKS[name.role].fill > 0.4) or LOOKS[name.role].stripes:
        colour = "ink"
    anchor = anchors[best // len(steps)]
    edge = np.clip(anchor, low[best], high[best])
    length = float(np.hypot(*(edge - anchor)))
    leader = None
    if length > name.clearance + 2 * gap:
        start = anchor + (edge - anchor) * name.clearance / length
        leader = start[0], start[1], edge[0], edge[1]
    box = QRectF(low[best][0], low[best][1], 2 * half[0], 2 * half[1])
    return _Placed(lines, box, colour, leader, veiled=not name.within and cost[best] > effort[best % len(steps)] + 3)


def _paint(ink: Ink, placed: _Placed) -> None:
    box, face = placed.box, font_of(ink.theme, SMALL, True)
    if placed.leader:
        ink.line(*placed.leader, Look(placed.colour, 1.2))
    if placed.veiled or placed.on_stripes:  # stripes that showed through would cross the letters
        ink.box(box, Look("paper", 0, 1 if placed.on_stripes else 0.8), ink.theme.px(3))
    for index, line in enumerate(placed.lines):
        y = box.top() + (index + 0.5) * box.height() / len(placed.lines)
        ink.text(box.center().x(), y, line, face, placed.colour, 0.5)
