"""From the coordinates of the data to those of the screen or the page, and round numbers for axes."""

import math
from dataclasses import dataclass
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
    def equal(rect: QRectF, window: Box, margin: float = 0.0, reserve: float = 0.0) -> "Mapping":
        """Equal axes with the window in the middle, or further left to keep `reserve` free on the right."""
        (left, bottom), (right, top) = window.low, window.high
        width, height = max(rect.width() - 2 * margin, 1), max(rect.height() - 2 * margin, 1)
        reserve = min(reserve, width / 4)
        unit = max((right - left) / (width - reserve), (top - bottom) / height)
        shift = max(reserve - (width - (right - left) / unit) / 2, 0)
        x, y = (left + right) / 2 + shift * unit, (bottom + top) / 2
        dx, dy = unit * rect.width() / 2, unit * rect.height() / 2
        return Mapping(rect, Box((x - dx, y - dy), (x + dx, y + dy)))

    @property
    def unit(self) -> float:
        """How much of x one pixel is."""
        return (self.visible.high[0] - self.visible.low[0]) / self.rect.width()

    def x(self, values: Values) -> Values:
        return (values - self.visible.low[0]) * (1 / self.unit) + self.rect.left()

    def y(self, values: Values) -> Values:
        low, high = self.visible.low[1], self.visible.high[1]
        return (values - low) * (self.rect.height() / (low - high)) + self.rect.bottom()

    def pixels(self, points: Array) -> Array:
        return np.column_stack([self.x(points[:, 0]), self.y(points[:, 1])])

    def data(self, pixels: Array) -> Array:
        rect, low, high = self.rect, np.array(self.visible.low), np.array(self.visible.high)
        shares = (pixels - [rect.left(), rect.bottom()]) / [rect.width(), -rect.height()]
        return np.asarray(low + shares * (high - low))

    def holds(self, pixels: Array, margin: float = 0.0) -> Array:
        rect, (x, y) = self.rect.adjusted(-margin, -margin, margin, margin), pixels.T
        return np.asarray((x >= rect.left()) & (x <= rect.right()) & (y >= rect.top()) & (y <= rect.bottom()))

    def padded(self, pixels: float) -> Box:
        """A little more than is visible, so that the cut edges of a region are not seen."""
        rect = self.rect.adjusted(-pixels, -pixels, pixels, pixels)
        return Box.around(self.data(np.array([[rect.left(), rect.top()], [rect.right(), rect.bottom()]])))


def round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(digit * power for digit in (1, 2, 5, 10) if digit * power >= least * (1 - 1e-9))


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
