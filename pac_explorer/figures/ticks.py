"""The numbers along an axis. pyqtgraph chooses them, and they are written here."""

import math
from functools import cache, lru_cache
from typing import TypeAlias

import pyqtgraph as pg

from pac_explorer.model.core.notation import SUPERSCRIPTS, UNICODE, rounded

Ticks: TypeAlias = list[tuple[float, str]]


@cache
def _axis(log: bool) -> pg.AxisItem:
    axis = pg.AxisItem("bottom")
    axis.logMode = log
    return axis


def _levels(low: float, high: float, count: float, log: bool = False) -> list[tuple[float | None, list[float]]]:
    """The coarsest level has at least `count` intervals, and at most two and a half times as many."""
    _axis(log).setTickDensity(count / 2.25)
    levels: list[tuple[float | None, list[float]]] = _axis(log).tickValues(low, high, 300)
    return levels


@lru_cache(maxsize=32)
def spacing(length: float, count: float) -> float:
    return _levels(0, length, count)[0][0] or length


@lru_cache(maxsize=32)
def ticks(low: float, high: float, count: float) -> Ticks:
    step, values = _levels(low, high, count)[0]
    assert step
    digits = min(17, 2 + int(math.log10(max(abs(low), abs(high), step) / step)))
    return [
        (value, UNICODE.number(round(value / step) * step, digits))
        for value in values
        if low <= value <= high + 1e-9 * step
    ]


@lru_cache(maxsize=32)
def log_ticks(low: float, high: float, count: float) -> Ticks:
    """For an axis whose coordinates are powers of ten."""
    if high - low < 0.9 and max(abs(low), abs(high)) < 300:
        return [(math.log10(value), text) for value, text in ticks(10**low, 10**high, count)]
    found = _levels(low, high, count, log=True)
    if found[0][0] is not None:
        return [(place, power_of_ten(place)) for place in found[0][1] if low <= place <= high]
    leading = (1, 2, 5) if high - low < count * 0.7 else (1,)
    places = sorted({*found[0][1], *(end for end in (low, high) if end % 1 == 0)})
    return [(place, power_of_ten(place)) for place in places if round(10 ** (place % 1)) in leading]


def power_of_ten(exponent: float) -> str:
    if -4 < exponent < 5:
        return f"{float(rounded(10**exponent)):,g}"
    power = math.floor(exponent + 1e-9)
    factor = rounded(10 ** (exponent - power))
    if factor == "10":
        factor, power = "1", power + 1
    return ("10" if factor == "1" else f"{factor}·10") + str(power).translate(SUPERSCRIPTS)
