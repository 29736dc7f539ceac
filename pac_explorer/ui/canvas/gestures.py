"""What each tool does between a press and its release.

A gesture is a generator. It starts at the press, is sent each place that the pointer moves to, and None at the end.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import shifted
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.setup_edits import with_shape
from pac_explorer.ui.canvas.editing import BRUSHES, REACH, EditingSurface

Gesture = Generator[None, Array | None, None]
# In pixels. A hand slips further during a click than it must move to start a drag.
SLIP, DRAG = 14, 5


@dataclass(frozen=True, eq=False)
class Press:
    """The press of a button or key that starts a gesture. All the edits of one press are one undo step."""

    at: Array
    second: bool = False  # the right button, or Shift
    control: bool = False

    def far(self, pixel: Array, distance: float) -> bool:
        return bool(np.hypot(*(pixel - self.at)) > distance)


def place(canvas: EditingSurface, press: Press, sign: bool = True) -> Gesture:
    """The second button gives the other sign."""
    near = canvas.nearest(press.at, REACH)
    if press.control:
        canvas.edit(partial(example_edits.flip, rows=near), press)
        return
    if not (press.second or len(near)) and canvas.handle_at(press.at) is not None:
        yield from reshape(canvas, press)
        return
    canvas.select(near[:0])
    label = np.array([sign != press.second])
    if not len(near):
        spot = canvas.values(canvas.spot(press.at))
        if canvas.edit(partial(example_edits.add, X=spot, y=label), press):
            yield from _carry(canvas, press, np.array([canvas.sample.m - 1]), SLIP)
        return
    dragged = yield from _carry(canvas, press, near, SLIP if press.second else DRAG)
    if not dragged:
        # A click always adds, even on a point; dead on it, it makes an exact duplicate.
        existing = canvas.nearest(press.at, 2)
        spot = canvas.sample.X[existing] if len(existing) else canvas.values(canvas.spot(press.at))
        canvas.edit(partial(example_edits.add, X=spot, y=label), press)


def _carry(canvas: EditingSurface, press: Press, rows: Array, after: float) -> Generator[None, Array | None, bool]:
    """Drags these examples along. Returns whether the pointer went far enough to move them."""
    start = canvas.places[rows]
    origin = canvas.mapping.data(press.at)

    def move(pixel: Array) -> None:
        by = canvas.mapping.data(pixel) - origin
        values = canvas.tidy(start + by) if len(rows) == 1 else shifted(start, canvas.tidy(by))
        canvas.edit(partial(example_edits.set_values, rows=rows, values=canvas.values(values)), press)

    return _dragging(press, after, move)


def _dragging(press: Press, after: float, move: Callable[[Array], None]) -> Generator[None, Array | None, bool]:
    """Follows the pointer once it has gone `after` pixels from the press. Returns whether it ever did."""
    moving = False
    pixel = yield
    while pixel is not None:
        moving = moving or press.far(pixel, after)
        if moving:
            move(pixel)
        pixel = yield
    return moving


def select(canvas: EditingSurface, press: Press) -> Gesture:
    near = canvas.nearest(press.at, REACH)
    before = canvas.selection
    if len(near) and (press.second or press.control):
        canvas.select(np.setxor1d(before, near))
    elif len(near):
        canvas.select(before if near[0] in before else near)
        yield from _carry(canvas, press, canvas.selection, DRAG)
    else:
        kept = before if press.second or press.control else near
        canvas.select(kept)
        pixel = yield
        while pixel is not None:
            canvas.band = np.array([press.at, pixel])
            inside = Extent.around(canvas.mapping.data(canvas.band)).holds(canvas.places)
            canvas.select(np.union1d(kept, np.flatnonzero(inside)))
            pixel = yield


def _brushing(press: Press, dab: Callable[[Array], object]) -> Gesture:
    """Dabs along the whole path, however fast the pointer goes."""
    dab(press.at[None])
    last = press.at
    pixel = yield
    while pixel is not None:
        dab(np.linspace(last, pixel, 2 + int(np.hypot(*(pixel - last)) // 12))[1:])
        last = pixel
        pixel = yield


def spray(canvas: EditingSurface, press: Press) -> Gesture:
    random = np.random.default_rng(setup_edits.LUCK.getrandbits(32))

    def dab(path: Array) -> None:
        reach = BRUSHES["spray"] * np.sqrt(random.random(len(path))) * np.exp(2j * np.pi * random.random(len(path)))
        X = canvas.values(canvas.spot(path + np.column_stack([reach.real, reach.imag])))
        canvas.edit(partial(example_edits.add, X=X, y=np.full(len(X), not press.second)), press)

    return _brushing(press, dab)


def erase(canvas: EditingSurface, press: Press) -> Gesture:
    def dab(path: Array) -> None:
        rows = np.concatenate([canvas.within(pixel, BRUSHES["erase"]) for pixel in path])
        canvas.edit(partial(example_edits.remove, rows=rows), press)

    return _brushing(press, dab)


def paint(canvas: EditingSurface, press: Press) -> Gesture:
    def brushed(path: Array, scene: Scene) -> Scene:
        training = isinstance(scene.distribution, Painted)
        painting = scene.distribution if training else scene.test_distribution
        assert isinstance(painting, Painted)
        for x, y in canvas.mapping.data(path):
            painting = painting.brushed(x, y, adding=not press.second)
        return replace(scene, distribution=painting) if training else replace(scene, test_distribution=painting)

    return _brushing(press, lambda path: canvas.edit(partial(brushed, path), press))


def ask(canvas: EditingSurface, press: Press) -> Gesture:
    pixel: Array | None = press.at
    if not press.second and canvas.handle_at(press.at) is not None:
        dragged = yield from reshape(canvas, press)
        if not dragged:
            canvas.session.show(probe=tuple(canvas.values(canvas.spot(press.at)).tolist()))
        return
    while pixel is not None:
        canvas.session.show(probe=None if press.second else tuple(canvas.values(canvas.spot(pixel)).tolist()))
        pixel = yield


def reshape(canvas: EditingSurface, press: Press) -> Generator[None, Array | None, bool]:
    """Returns whether the pointer went far enough to change the shape."""
    concept = canvas.shape
    if concept is None:
        return False
    handle = canvas.handle_at(press.at)
    start = canvas.values(canvas.spot(press.at))
    window = Extent(canvas.window_box.low[: len(start)], canvas.window_box.high[: len(start)])
    inside = concept.is_gripped_at(start)

    def move(pixel: Array) -> None:
        spot = canvas.values(canvas.spot(pixel))
        changed: Concept | None
        if handle is not None:
            changed = concept.pulled(window, handle, spot)
        elif inside and not press.second:
            changed = concept.moved(canvas.values(canvas.tidy(canvas.spot(pixel) - canvas.spot(press.at))))
        else:
            changed = concept.with_drag(start, spot) if concept.shape_name else Box.dragged(start, spot)
        canvas.edit(partial(with_shape, concept=changed), press)

    return (yield from _dragging(press, DRAG, move))


def target(canvas: EditingSurface, press: Press) -> Gesture:
    yield from reshape(canvas, press)


def guess(canvas: EditingSurface, press: Press) -> Gesture:
    """Shapes the guess of a game, or enters a prediction."""
    asking = canvas.session.scene.asking
    if asking is None or not canvas.session.scene.pointing or canvas.handle_at(press.at) is not None:
        yield from reshape(canvas, press)
    elif asking.kind in ("box", "line"):
        yield from _draw_prediction(canvas, press, Box if asking.kind == "box" else HalfSpace)
    elif asking.kind == "points":
        near = canvas.nearest(press.at, 2 * REACH)
        if len(near):
            canvas.edit(partial(setup_edits.with_pick, place=int(near[0])))


def _draw_prediction(canvas: EditingSurface, press: Press, kind: type[Box] | type[HalfSpace]) -> Gesture:
    """A drawn line says + on whichever side gets more of the examples right."""
    start = canvas.spot(press.at)
    sample = canvas.sample
    pixel = yield
    while pixel is not None:
        if press.far(pixel, DRAG):
            end = canvas.spot(pixel)
            shapes = [shape for shape in (kind.dragged(start, end), kind.dragged(end, start)) if shape]
            if shapes:
                best = max(shapes, key=lambda shape: np.count_nonzero(shape.predict(sample.X) == sample.y))
                canvas.edit(partial(with_shape, concept=best))
        pixel = yield


def pan(canvas: EditingSurface, press: Press) -> Gesture:
    last = press.at
    pixel = yield
    while pixel is not None:
        canvas.pan(pixel - last)
        last = pixel
        pixel = yield


GESTURES: dict[str, Callable[[EditingSurface, Press], Gesture]] = {
    "place": place,
    "place-minus": partial(place, sign=False),
    "select": select,
    "spray": spray,
    "erase": erase,
    "paint": paint,
    "ask": ask,
    "guess": guess,
    "target": target,
}
