"""From the coordinates of the data to those of the screen or the page. A pyqtgraph ViewBox decides the ranges."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF

from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array

Values = TypeVar("Values", float, Array)


@dataclass(frozen=True)
class Mapping:
    """The change of coordinates between the `visible` part of the data and the `rect` of pixels that shows it."""

    rect: QRectF
    visible: Extent

    @staticmethod
    def of(view: pg.ViewBox, rect: QRectF) -> "Mapping":
        """For a view that fills this rectangle."""
        (left, right), (bottom, top) = view.viewRange()
        return Mapping(rect, Extent((left, bottom), (right, top)))

    def widened(self, rect: QRectF) -> "Mapping":
        """The same scales, over more of the screen."""
        return Mapping(
            rect, Extent.around(self.data(np.array([[rect.left(), rect.top()], [rect.right(), rect.bottom()]])))
        )

    @cached_property
    def unit(self) -> Array:
        """How much of x, and of y, one pixel is."""
        return self.visible.sides / [self.rect.width(), self.rect.height()]

    def x(self, values: Values) -> Values:
        return (values - self.visible.low[0]) * (1 / float(self.unit[0])) + self.rect.left()

    def y(self, values: Values) -> Values:
        low, high = self.visible.low[1], self.visible.high[1]
        return (values - low) * (self.rect.height() / (low - high)) + self.rect.bottom()

    @cached_property
    def _affine(self) -> tuple[Array, Array, Array]:
        rect, low = self.rect, np.array(self.visible.low)
        return (
            low,
            np.array([rect.width(), -rect.height()]) / (self.visible.high - low),
            np.array([rect.left(), rect.bottom()]),
        )

    def pixels(self, points: Array) -> Array:
        low, scale, corner = self._affine
        return np.asarray((points - low) * scale + corner)

    def data(self, pixels: Array) -> Array:
        low, scale, corner = self._affine
        return np.asarray((pixels - corner) / scale + low)

    def holds(self, pixels: Array, margin: float = 0.0) -> Array:
        rect, (x, y) = self.rect.adjusted(-margin, -margin, margin, margin), pixels.T
        return np.asarray((x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom()))

    @cached_property
    def padded(self) -> Extent:
        """A little more than is visible, so that the cut edges of a region are not seen."""
        return self.widened(self.rect.adjusted(-8, -8, 8, 8)).visible


def new_view() -> pg.ViewBox:
    view = pg.ViewBox(enableMenu=False)
    view.disableAutoRange()
    return view


def aim(view: pg.ViewBox, window: Extent, equal_axes: bool = False) -> None:
    """Makes the view show the window. With equal axes it shows more than that, along one of them."""
    view.setAspectLocked(equal_axes)
    x, y = zip(window.low, window.high, strict=True)
    view.setRange(xRange=x, yRange=y, padding=0)


_view_for_pages = cache(new_view)


@lru_cache(maxsize=4)
def _visible(size: tuple[float, float], window: Extent, equal_axes: bool) -> Extent:
    view = _view_for_pages()
    view.resize(*size)
    aim(view, window, equal_axes)
    return Mapping.of(view, QRectF()).visible


def still_mapping(rect: QRectF, window: Extent, equal_axes: bool) -> Mapping:
    """The mapping of a picture that no widget holds."""
    return Mapping(rect, _visible((rect.width(), rect.height()), window, equal_axes))
