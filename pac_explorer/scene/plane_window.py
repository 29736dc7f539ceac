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
    if scene.draws_on and isinstance(scene.distribution, Distribution) and (bulk := scene.distribution.bulk):
        return UNIT_SQUARE if np.abs(bulk.ends - 0.5).max() < 0.75 and scene.view.equal_axes is not False else bulk
    X = scene.examples.X
    in_square = len(X) == 0 or (X.min() >= 0 and X.max() <= 1 and X.max() > 0.05)
    apart = scene.view.equal_axes is False
    return UNIT_SQUARE if in_square and not apart else window_around(X, apart=apart)


def _stretch_of(scene: Scene) -> Extent:
    """The line lies at height 0 in a window from −1 to 1, whatever the zoom."""
    X, drawn = scene.examples.X, scene.draws_on and isinstance(scene.distribution, Distribution)
    in_unit = drawn or not len(X) or (X.min() >= 0 and 0.05 < X.max() <= 1)
    window = scene.view.window or (UNIT_SQUARE if in_unit else window_around(X))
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
    return bool(reach.max() <= 10 * limits.MAGNITUDE and (ends[1] - ends[0] > np.maximum(reach * 1e-13, 1e-100)).all())


def window_around(X: Array, room: float = 0.06, apart: bool = False) -> Extent:
    if not len(X):
        return UNIT_SQUARE
    box = Extent.around(X)
    size = float(np.abs(box.ends).max())
    margin = np.maximum(room * box.sides.max() or 0.5 * (min(size, 1) or 1), max(size * 1e-13, 1e-100))
    if box.sides.min() > 0 and (apart or not looks_alike(box)):
        margin = np.maximum(room * box.sides, np.maximum(np.abs(box.ends).max(axis=0) * 1e-13, 1e-100))
    return Extent.around(np.array([box.low - margin, box.high + margin]))
