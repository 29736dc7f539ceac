"""How wide a table's columns are. They give way, step by step, before any goes out of sight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import numpy as np

from pac_explorer.figures.ink import BODY, SMALL, font_of
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample


@dataclass(frozen=True, eq=False)
class Columns:
    names: float  # the width of the row names
    values: Array  # of each variable
    sign: float  # of the label, and of what h says
    tight: bool = False  # in smaller type
    upright: float = 0.0  # the length of the headings, if they are turned to read upward


@lru_cache(maxsize=2)
def _some_row_names(sample: Sample) -> list[str]:
    """An index would only repeat the numbers."""
    return list(islice((name for row, name in enumerate(sample.row_names or (), 1) if name and name != str(row)), 200))


def columns_for(sample: Sample, width: float, signs: int, theme: Theme) -> Columns:
    """The roomiest that fit, or else the usual ones, which then scroll."""
    choices = _choices(sample, theme)
    usual = each = next(choices)
    while each.names + each.values.sum() + signs * each.sign > width:
        if (each := next(choices, usual)) is usual:
            break
    return each


def _choices(sample: Sample, theme: Theme) -> Iterator[Columns]:
    px, titles = theme.px, [heading(name)[:60] for name in sample.names]
    longest = max(map(font_of(theme, SMALL).width, _some_row_names(sample) if sample.row_names else ()), default=0)

    def names(most: int) -> float:
        return longest and min(px(most), longest) + px(6)

    body, small = font_of(theme, BODY, True), font_of(theme, SMALL, True)
    wanted = np.array([body.width(title) for title in titles])
    yield Columns(names(110), np.clip(wanted + px(12), px(26 if sample.bits else 70), px(170)), px(56))
    wanted, least = np.array([small.width(title) for title in titles]), px(16 if sample.bits else 46)
    sign = small.width("h says") + px(4)
    for most in (170, 140, 110, 90):
        yield Columns(names(min(most, 110)), np.clip(wanted + px(7), least, px(most)), sign, True)
    for most in (110, 70, 40):
        yield Columns(names(most), np.full(sample.n, float(least)), px(26), True, max(wanted.max(), sign))
