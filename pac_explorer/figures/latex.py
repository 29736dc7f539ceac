"""Typeset formulas."""

from functools import lru_cache
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray
from PySide6.QtSvg import QSvgRenderer


@lru_cache(maxsize=1_024)
def typeset(latex: str, pixels: float, colour: str, inline: bool = False) -> QSvgRenderer | None:
    """None for LaTeX that cannot be read."""
    from pac_explorer.figures.formula_layout import laid_out

    if (svg := laid_out(latex, pixels, colour, inline)) is None:
        return None
    for element in svg:
        if "stroke" not in element.attrib:  # in a PDF, Qt would outline it and make it bold
            element.attrib |= {"stroke": colour, "stroke-opacity": "0"}
    renderer = QSvgRenderer(QByteArray(ElementTree.tostring(svg)))
    return renderer if renderer.isValid() and not renderer.viewBoxF().isEmpty() else None
