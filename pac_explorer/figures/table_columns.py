"""How wide a table's columns are. They give way, step by step, before any goes out of sight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, islice

import numpy as np

from pac_explorer.figures.ink import BODY, SMALL, font_of
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import ExampleTable


@dataclass(frozen=True, eq=False)
class Columns:
    """One choice of widths, in pixels, for the columns of a table of examples."""

    names: float  # the width of the row names
    values: Array  # of each variable
    sign: float  # of the label, and of what h says
    tight: bool = False  # in smaller type
    upright: float = 0.0  # the length of the headings, if they are turned to read upward


@lru_cache(maxsize=2)
def _some_row_names(sample: Sample) -> list[str]:
    """The first names of rows, without those that only repeat the row's number."""
    return list(islice((name for row, name in enumerate(sample.row_names or (), 1) if name and name != str(row)), 200))


def columns_for(sample: Sample, width: float, signs: int, theme: Theme) -> Columns:
    """The roomiest widths that fit, or else the usual ones, which then scroll."""
    choices = _choices(sample, theme)
    usual = next(choices)
    for each in chain([usual], choices):
        if each.names + each.values.sum() + signs * each.sign <= width:
            return each
    return usual


def _choices(sample: Sample, theme: Theme) -> Iterator[Columns]:
    px, titles = theme.px, [heading(name)[:60] for name in sample.names]
    longest = max(map(font_of(theme, SMALL).width, _some_row_names(sample) if sample.row_names else ()), default=0)

    def names(most: int) -> float:
        return min(px(most), longest) + px(6) if longest else 0

    body, small = font_of(theme, BODY, True), font_of(theme, SMALL, True)
    wanted = np.array([body.width(title) for title in titles])
    yield Columns(names(110), np.clip(wanted + px(12), px(26 if sample.bits else 70), px(170)), px(56))
    wanted = np.array([small.width(title) for title in titles])
    least = px(16 if sample.bits else 46)
    sign = small.width(ExampleTable.says_title) + px(4)
    for most in (170, 140, 110, 90):
        yield Columns(names(min(most, 110)), np.clip(wanted + px(7), least, px(most)), sign, True)
    for most in (110, 70, 40):
        yield Columns(names(most), np.full(sample.n, float(least)), px(26), True, max(wanted.max(), sign))
