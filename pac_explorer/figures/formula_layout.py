"""MathML laid out by ziamath, as glyphs and lines. Importing ziamath takes a while, so the first screen does not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import ziamath
from ziamath.drawable import Glyph, HLine
from ziamath.mathtable import AssembledGlyph
from ziamath.nodes import Mnode

from pac_explorer.figures.formula_font import FONT, SCRIPT_SIZES
from pac_explorer.figures.formula_nodes import Stroke
from pac_explorer.views.mathml.elements import ROWS, TOKENS, child_style, element

_EM = FONT.basesize  # the one size at which everything is laid out
# For a tag with one script: the tag with two, and the place of the one that is left out.
_WITH_BOTH = {"msub": ("msubsup", 2), "msup": ("msubsup", 1), "munder": ("munderover", 2), "mover": ("munderover", 1)}
ziamath.config.minsizefraction = SCRIPT_SIZES[-1]
_ROOT = ziamath.Math('<math mathcolor=""/>', size=_EM)  # no colour, which stands for that of the text


@dataclass(frozen=True)
class PlacedGlyph:
    """A glyph of the font, with its origin at (x, y). A large bracket is several, all of the same character."""

    character: str
    index: int
    x: float
    y: float
    size: float
    colour: str  # empty for that of the text


@dataclass(frozen=True)
class PlacedLine:
    """A straight line, such as the bar of a fraction."""

    x0: float
    y0: float
    x1: float
    y1: float
    thickness: float
    colour: str  # empty for that of the text
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class AtomLayout:
    """What an atom of a formula consists of. Lengths are in ems, and y grows downwards from the baseline."""

    width: float
    ascent: float
    descent: float
    marks: tuple[PlacedGlyph | PlacedLine, ...]


@lru_cache(maxsize=4_096)
def laid_out(mathml: str, inline: bool) -> AtomLayout:
    """Raises FormulaError for a character that the font lacks."""
    row = element("mrow", fromstring(mathml))
    _prepare(row, not inline, 0)
    node = Mnode.fromelement(row, _ROOT)
    marks = tuple(_marks(node, 0, 0))
    return AtomLayout(node.xadvance() / _EM, max(0, node.bbox.ymax) / _EM, max(0, -node.bbox.ymin) / _EM, marks)


def _prepare(node: Element, display: bool, level: int) -> None:
    """Into the few tags that have nodes, each with its style, which ziamath would not pass on as TeX does."""
    for index, child in enumerate(node):
        _prepare(child, *child_style(node, index, display, level))
    node.attrib |= {"displaystyle": str(display).lower(), "scriptlevel": str(level)}
    if node.tag in TOKENS:
        _prepare_token(node)
    elif node.tag in _WITH_BOTH:
        node.tag, place = _WITH_BOTH[node.tag]
        node.insert(place, element("none"))
    elif node.tag in ROWS:
        if node.tag == "mphantom":
            node.set("invisible", "true")
        node.tag = "mrow"


def _prepare_token(node: Element) -> None:
    if node.tag == "mi" and "mathvariant" not in node.attrib:
        node.set("italic", "true")
    if node.tag == "mtext":
        node.set("kerned", "true")
    if node.tag != "mo":
        node.tag = "mn"


def _marks(node: Any, x: float, y: float) -> Iterator[PlacedGlyph | PlacedLine]:
    if isinstance(node, Glyph):
        yield from _glyphs(node, x, y)
    elif isinstance(node, Stroke):
        ends = x / _EM, y / _EM, (x + node.across) / _EM, (y + node.down) / _EM
        yield PlacedLine(*ends, node.thickness / _EM, node.colour, node.dashed)
    elif isinstance(node, HLine):
        middle = (y + node.lw / 2) / _EM
        if node.lw:
            yield PlacedLine(x / _EM, middle, (x + node.length) / _EM, middle, node.lw / _EM, node.style.mathcolor)
    elif not node.element.get("invisible"):
        for child, (across, down) in zip(node.nodes, node.nodexy, strict=True):
            yield from _marks(child, x + across, y + down)


def _glyphs(node: Glyph, x: float, y: float) -> Iterator[PlacedGlyph]:
    parts = [(node.glyph, 0.0)]
    if isinstance(node.glyph, AssembledGlyph):
        parts = list(zip(node.glyph.glyphs, map(node.funit_to_points, node.glyph.offsets), strict=True))
    is_upright = getattr(node.glyph, "vert", True)
    for glyph, offset in parts:
        left, baseline = (x, y - offset) if is_upright else (x + offset, y)
        yield PlacedGlyph(node.char, glyph.index, left / _EM, baseline / _EM, node.size / _EM, node.style.mathcolor)
