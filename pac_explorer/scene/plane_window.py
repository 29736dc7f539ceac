"""Which part of the plane is on show."""

import numpy as np

from pac_explorer.model import limits
from pac_explorer.model.geometry.planar import UNIT_SQUARE, Planar
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.sample import Array
from pac_explorer.scene.scene import Scene


def window_of(scene: Scene) -> Box:
    if scene.view.window is not None:
        return scene.view.window
    if scene.drawing and isinstance(scene.distribution, Planar):
        bulk = scene.distribution.bulk
        return UNIT_SQUARE if max(np.abs(np.subtract([bulk.low, bulk.high], 0.5)).flat) < 0.75 else bulk
    X = scene.examples.X
    in_square = len(X) == 0 or (X.min() >= 0 and X.max() <= 1 and X.max() > 0.05)
    return UNIT_SQUARE if in_square else window_around(X)


def can_show(ends: Array) -> bool:
    """Whether floats can still tell the pixels of this window apart."""
    reach = np.abs(ends).max()
    return bool(reach <= 10 * limits.MAGNITUDE and (ends[1] - ends[0]).min() > max(reach * 1e-13, 1e-100))


def window_around(X: Array, room: float = 0.06) -> Box:
    if not len(X):
        return UNIT_SQUARE
    box = Box.around(X)
    low, high = np.array(box.low), np.array(box.high)
    size = float(np.abs([low, high]).max())
    margin = max(room * (high - low).max() or 0.5 * (min(size, 1) or 1), size * 1e-13, 1e-100)
    return Box.around(np.array([low - margin, high + margin]))
