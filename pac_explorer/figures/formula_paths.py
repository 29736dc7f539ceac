"""A laid-out formula as Qt's paths. They are in the font's units, since Qt would round small coordinates."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QTransform
from ziafont.svgpath import Lineto, Moveto

from pac_explorer.figures.formula_font import FONT, UNITS_PER_EM
from pac_explorer.figures.formula_layout import AtomLayout, PlacedGlyph, PlacedLine


@lru_cache(maxsize=2_048)
def paths_of(layout: AtomLayout) -> tuple[tuple[str, QPainterPath], ...]:
    """Each with its colour, which is empty for that of the text."""
    paths = []
    for mark in layout.marks:
        paths.append((mark.colour, _placed(mark) if isinstance(mark, PlacedGlyph) else _line(mark)))
    return tuple(paths)


def _placed(glyph: PlacedGlyph) -> QPainterPath:
    move = QTransform(glyph.size, 0, 0, glyph.size, glyph.x * UNITS_PER_EM, glyph.y * UNITS_PER_EM)
    return move.map(_outline(glyph.index))


@cache
def _outline(index: int) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for step in FONT.glyph_fromid(index).operators:
        if isinstance(step, Moveto):
            path.moveTo(step.p.x, -step.p.y)
        elif isinstance(step, Lineto):
            path.lineTo(step.p.x, -step.p.y)
        else:  # a TrueType font has no cubic curves
            path.quadTo(step.p1.x, -step.p1.y, step.p2.x, -step.p2.y)
    return path


def _line(line: PlacedLine) -> QPainterPath:
    path = QPainterPath(QPointF(line.x0, line.y0) * UNITS_PER_EM)
    path.lineTo(QPointF(line.x1, line.y1) * UNITS_PER_EM)
    stroker = QPainterPathStroker()
    stroker.setWidth(line.thickness * UNITS_PER_EM)
    stroker.setCapStyle(Qt.PenCapStyle.FlatCap)
    if line.dashed:
        stroker.setDashPattern(Qt.PenStyle.DashLine)
    return stroker.createStroke(path)
