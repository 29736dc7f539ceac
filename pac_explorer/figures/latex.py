"""LaTeX formulas: typeset for a painter, as MathML for a web page, and as plain text.

The converter and ziamath are imported when they are first needed, since the first screen has no formula.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtGui import QColor, QPainter

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.text import spoken

if TYPE_CHECKING:
    from pac_explorer.figures.formula_layout import AtomLayout

__all__ = ["FormulaError", "TypesetFormula", "mathml", "spoken", "typeset", "typeset_parts"]


class TypesetFormula:
    """A typeset formula. It is `width` pixels wide, and reaches `ascent` above its baseline and `descent` below."""

    def __init__(self, layouts: Sequence["AtomLayout"], pixels: float, colour: str) -> None:
        self.layouts, self._pixels, self._colour = layouts, pixels, QColor(colour)
        self.width = pixels * sum(layout.width for layout in layouts)
        self.ascent = pixels * max((layout.ascent for layout in layouts), default=0)
        self.descent = pixels * max((layout.descent for layout in layouts), default=0)

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        from pac_explorer.figures.formula_font import UNITS_PER_EM
        from pac_explorer.figures.formula_paths import paths_of

        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(x, baseline)
        painter.scale(self._pixels / UNITS_PER_EM, self._pixels / UNITS_PER_EM)
        for layout in self.layouts:
            for colour, path in paths_of(layout):
                painter.fillPath(path, QColor(colour) if colour else self._colour)
            painter.translate(layout.width * UNITS_PER_EM, 0)
        painter.restore()


@lru_cache(maxsize=1_024)
def typeset(latex: str, pixels: float, colour: str, inline: bool = False) -> TypesetFormula:
    """Raises FormulaError."""
    return TypesetFormula([layout for piece in _layouts(latex, inline) for layout in piece], pixels, colour)


@lru_cache(maxsize=1_024)
def typeset_parts(latex: str, pixels: float, colour: str, inline: bool = False) -> Sequence[TypesetFormula]:
    """The formula as pieces that stand side by side on one baseline. A line may break between any two."""
    return tuple(TypesetFormula(piece, pixels, colour) for piece in _layouts(latex, inline))


def mathml(latex: str, inline: bool = False) -> str:
    """Safe to put in a page. No browser breaks a formula, so each piece is one of its own. Raises FormulaError."""
    from pac_explorer.views.mathml.pieces import pieces_of

    opening = "<math>" if inline else '<math displaystyle="true">'
    pieces = "".join(f"{opening}{''.join(atoms)}</math>" for atoms in pieces_of(latex, inline))
    return f'<span class="maths" dir="ltr">{pieces}</span>'


def _layouts(latex: str, inline: bool) -> list[list["AtomLayout"]]:
    """An atom is laid out once for all formulas, sizes and colours, so a number that changes costs only itself."""
    from pac_explorer.figures.formula_layout import laid_out
    from pac_explorer.views.mathml.pieces import pieces_of

    layouts = []
    for atoms in pieces_of(latex, inline):
        layouts.append([laid_out(each, inline) for atom in atoms for each in _digit_by_digit(atom)])
    return layouts


def _digit_by_digit(atom: str) -> list[str]:
    """Digits are not kerned, so a plain number is its digits side by side, and a new one needs no layout."""
    number = re.fullmatch(r"<mn>([0-9.]+)</mn>", atom)
    return [f"<mn>{digit}</mn>" for digit in number[1]] if number else [atom]
