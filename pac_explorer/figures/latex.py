"""LaTeX formulas: typeset for a painter, as MathML for a web page, and as plain text."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from xml.etree import ElementTree

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

# Those that only shape a formula. Others, such as href and style, could make it act.
_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "lspace", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy", "width"),
}


class FormulaError(Exception):
    """A formula cannot be typeset. Its text is a sentence that names the cause."""


class Formula:
    """A typeset formula. It is `width` pixels wide, and reaches `ascent` above its baseline and `descent` below."""

    def __init__(self, renderer: QSvgRenderer) -> None:
        box = renderer.viewBoxF()
        self._renderer = renderer
        self.width, self.ascent, self.descent = box.width(), -box.top(), box.bottom()

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        self._renderer.render(painter, QRectF(x, baseline - self.ascent, self.width, self.ascent + self.descent))


@lru_cache(maxsize=1_024)
def typeset(latex: str, pixels: float, colour: str, inline: bool = False) -> Formula:
    """Raises FormulaError."""
    from pac_explorer.figures.formula_layout import laid_out

    svg = laid_out(latex, pixels, colour, inline)
    if svg is None:
        raise FormulaError("This formula cannot be read.")
    for element in svg:
        if "stroke" not in element.attrib:  # in a PDF, Qt would outline it and make it bold
            element.attrib |= {"stroke": colour, "stroke-opacity": "0"}
    renderer = QSvgRenderer(QByteArray(ElementTree.tostring(svg)))
    if not renderer.isValid() or renderer.viewBoxF().isEmpty():
        raise FormulaError("This formula cannot be drawn.")
    return Formula(renderer)


def typeset_parts(latex: str, pixels: float, colour: str, inline: bool = False) -> Sequence[Formula]:
    """The formula as pieces that stand side by side on one baseline. A line may break between any two."""
    return (typeset(latex, pixels, colour, inline),)


@lru_cache(maxsize=1_024)
def mathml(latex: str, inline: bool = False) -> str:
    """Safe to put in a page. Raises FormulaError."""
    from latex2mathml.converter import convert_to_element

    from pac_explorer.figures.formula_layout import MOST_CHARACTERS

    if len(latex) > MOST_CHARACTERS:
        raise FormulaError(f"This formula has more than {MOST_CHARACTERS:,} characters.")
    try:
        return _mathml(convert_to_element(latex, display="inline" if inline else "block"))
    except Exception as error:  # its parser raises whatever comes to hand
        raise FormulaError("This formula cannot be read.") from error


def spoken(latex: str) -> str:
    """Plain text, for screen readers and search. A formula that cannot be read is given as it was typed."""
    try:
        return unescape(re.sub("<[^>]*>", "", mathml(latex)))
    except FormulaError:
        return latex


def _mathml(node: ElementTree.Element) -> str:
    tag = node.tag if re.fullmatch("m[a-z]+", node.tag) else "mrow"
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in node.items() if key in _ATTRIBUTES)
    text = "".join(_styled(letter, node.get("mathvariant", "")) for letter in unescape(node.text or ""))
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_mathml, node))}</{tag}>"


def _styled(letter: str, variant: str) -> str:
    """Chromium knows no bold or double-struck variant, but Unicode has those letters."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for block in ("MATHEMATICAL ", "") if variant not in ("", "normal") else ():
        with suppress(KeyError):
            return unicodedata.lookup(f"{block}{variant.upper().replace('BOLD-', 'BOLD ')} {name}")
    return letter
