"""From the coordinates of the data to those of the screen or the page, and round numbers for axes."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QRectF

from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.notation import SUPERSCRIPTS, rounded
from pac_explorer.model.sample import Array

Values = TypeVar("Values", float, Array)


@dataclass(frozen=True)
class Mapping:
    rect: QRectF
    visible: Box

    @staticmethod
    def equal(rect: QRectF, window: Box, within: QRectF | None = None) -> "Mapping":
        """Equal axes with the window inside `within`, and as near the middle of the whole as that allows."""
        within = within or rect
        (left, bottom), (right, top) = window.low, window.high
        unit = max((right - left) / max(within.width(), 1), (top - bottom) / max(within.height(), 1))
        wide, tall = (right - left) / unit / 2, (top - bottom) / unit / 2
        across = max(min(rect.center().x(), within.right() - wide), within.left() + wide) - rect.left()
        down = max(min(rect.center().y(), within.bottom() - tall), within.top() + tall) - rect.top()
        x, y = (left + right) / 2 - across * unit, (bottom + top) / 2 + down * unit
        return Mapping(rect, Box((x, y - unit * rect.height()), (x + unit * rect.width(), y)))

    @cached_property
    def unit(self) -> float:
        """How much of x one pixel is."""
        return (self.visible.high[0] - self.visible.low[0]) / self.rect.width()

    def x(self, values: Values) -> Values:
        return (values - self.visible.low[0]) * (1 / self.unit) + self.rect.left()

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
    def padded(self) -> Box:
        """A little more than is visible, so that the cut edges of a region are not seen."""
        rect = self.rect.adjusted(-8, -8, 8, 8)
        return Box.around(self.data(np.array([[rect.left(), rect.top()], [rect.right(), rect.bottom()]])))


def round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least * (1 - 1e-9))


@lru_cache(maxsize=16)
def ticks(low: float, high: float, step: float) -> list[tuple[float, str]]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    digits = min(17, 2 + int(math.log10(max(abs(first), abs(last), 1))))
    return [(i * step, rounded(i * step, digits).replace("-", "−")) for i in range(first, min(last, first + 200) + 1)]


def log_ticks(low: float, high: float, most: float) -> list[tuple[float, str]]:
    """For an axis whose coordinates are powers of ten."""
    digits = (1, 2, 5) if 3 * (high - low) <= most else (1,)
    every = math.ceil((high - low) / max(most, 1))
    return [
        (place, f"{digit * 10.0**power:,g}" if -4 < power < 5 else _power(digit, power))
        for power in range(math.floor(low), math.ceil(high) + 1, max(every, 1))
        for digit in digits
        if low - 1e-9 <= (place := power + math.log10(digit)) <= high + 1e-9
    ]


def _power(digit: int, power: int) -> str:
    return f"{digit}·" * (digit > 1) + "10" + str(power).translate(SUPERSCRIPTS)
