"""Which part of the plane is on show, and at which scales."""

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.polygons import UNIT_SQUARE, Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.scene.scene import Scene

_MOST_ALIKE = 10  # ranges that differ by more than this factor are taken to be in different units


def window_of(scene: Scene) -> Extent:
    if scene.domain == "line":
        return _stretch_of(scene)
    if scene.view.window is not None:
        return scene.view.window
    apart = scene.view.equal_axes is False
    bulk = None
    if scene.draws_on and isinstance(scene.distribution, Distribution):
        bulk = scene.distribution.bulk
    if bulk:
        near_square = np.abs(bulk.ends - 0.5).max() < 0.75
        return UNIT_SQUARE if near_square and not apart else bulk
    X, scope = scene.examples.X, _scope_of(scene)
    if scope:
        return scope
    if not apart and _suits_unit_range(X):
        return UNIT_SQUARE
    return window_around(X, apart=apart)


def _scope_of(scene: Scene) -> Extent | None:
    """The members of a list, with the examples, if the list lies outside the unit square."""
    scope = scene.spec.concept_class.scope
    return scope and window_around(np.vstack([scope.ends, scene.examples.X]), room=0.02)


def _suits_unit_range(X: Array) -> bool:
    """Whether the points lie between 0 and 1, and are not all crowded at 0."""
    return not len(X) or bool(X.min() >= 0 and 0.05 < X.max() <= 1)


def _stretch_of(scene: Scene) -> Extent:
    """The line lies at height 0 in a window from −1 to 1, whatever the zoom."""
    window = scene.view.window
    if window is None and (scene.numbered or not scene.draws_on):
        window = _scope_of(scene)
    if window is None:
        X = scene.examples.X
        drawn = scene.draws_on and isinstance(scene.distribution, Distribution)
        window = UNIT_SQUARE if drawn or _suits_unit_range(X) else window_around(X)
    return Extent((window.low[0], -1.0), (window.high[0], 1.0))


def with_points_in_view(scene: Scene) -> Scene:
    """A view that holds them all already stays as it is."""
    X, window = scene.examples.X, scene.view.window
    if not scene.on_canvas or window is None or window.holds(X).all():
        return scene
    return scene.showing(window=None)


def looks_alike(window: Extent) -> bool:
    return bool(window.sides.max() <= _MOST_ALIKE * window.sides.min())


def has_equal_axes(scene: Scene) -> bool:
    """Unless the user has chosen, it follows from the window, which no edit moves."""
    if not scene.planar:
        return False
    return looks_alike(window_of(scene)) if scene.view.equal_axes is None else scene.view.equal_axes


def can_show(ends: Array) -> bool:
    """Whether floats can still tell the pixels of this window apart."""
    reach = np.abs(ends).max(axis=0)
    least_sides = np.maximum(reach * 1e-13, 1e-100)
    return bool(reach.max() <= 10 * limits.MAGNITUDE and (ends[1] - ends[0] > least_sides).all())


def window_around(X: Array, room: float = 0.06, apart: bool = False) -> Extent:
    if not len(X):
        return UNIT_SQUARE
    box = Extent.around(X)
    size = float(np.abs(box.ends).max())
    wanted = room * box.sides.max()
    if not wanted:  # all the points are in one spot
        wanted = 0.5 * min(size, 1) if size else 0.5
    margin = np.maximum(wanted, max(size * 1e-13, 1e-100))
    if box.sides.min() > 0 and (apart or not looks_alike(box)):
        margin = np.maximum(room * box.sides, np.maximum(np.abs(box.ends).max(axis=0) * 1e-13, 1e-100))
    return Extent.around(np.array([box.low - margin, box.high + margin]))
