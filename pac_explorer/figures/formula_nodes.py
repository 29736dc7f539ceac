"""The parts of ziamath's layout that are replaced, since its own depart from TeX.

ziamath still reads the font, builds large brackets, kerns scripts, and sets fractions and roots. Its own rows take
exponential time when nested, its em is a third too wide, its tables have no rules and ignore a cell's alignment, its
exponents ride high after a bracket, its arrows do not grow under a label, and its tokens draw a box for a missing
glyph. Naming a tag in a class statement is how a node registers with ziamath.
"""

from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element

from ziafont.fonttypes import BBox
from ziamath.drawable import Drawable, Glyph
from ziamath.nodes import Mnode
from ziamath.nodes.msubsup import place_sub, place_super
from ziamath.styles import MathStyle

from pac_explorer.figures.formula_font import FONT, SCRIPT_SIZES, UNITS_PER_EM, kerning, sized_glyphs
from pac_explorer.views.mathml.elements import core_of, ems, style_of, width_of

_SIDES = ("left", "right", "top", "bottom")
# TeX's \delimiterfactor and \delimitershortfall: a bracket may be a little shorter than what it holds.
_BRACKET_SHARE, _BRACKET_SHORTFALL = 0.901, 0.5
_STRUT_HEIGHT, _STRUT_DEPTH = 0.69, 0.21  # with a cell's padding, a line of TeX's 1.2 em
_RULE_THICKNESS = 0.06
_NEGATION = "\u0338"


class Stroke(Drawable):  # type: ignore[misc]
    """A straight line from where it is placed, `across` to the right and `down`."""

    def __init__(self, across: float, down: float, thickness: float, colour: str, dashed: bool = False) -> None:
        super().__init__()
        self.across, self.down, self.thickness, self.colour, self.dashed = across, down, thickness, colour, dashed


class _Box(Mnode, tag="box"):  # type: ignore[misc, call-arg]
    """A node whose bounds run from 0 to its advance, like a box of TeX. y grows downwards in `nodexy` only."""

    def __init__(self, element: Element, parent: Mnode, **options: Any) -> None:
        """Mnode's own makes a deep copy of the parent's style, which was most of the time of a layout."""
        self.element, self.parent, self.font, self.size = element, parent, FONT, parent.size
        self.css = style_of(element)
        self.style = MathStyle(
            displaystyle=element.get("displaystyle") == "true",
            scriptlevel=int(element.get("scriptlevel", 0)),
            mathcolor=self.css.get("color", parent.style.mathcolor),
        )
        self.glyphsize = self.size * SCRIPT_SIZES[self.style.scriptlevel]
        self._glyph_pts_per_unit = self.glyphsize / UNITS_PER_EM
        self.params: dict[str, str] = {}
        self.nodes: list[Any] = []
        self.nodexy: list[tuple[float, float]] = []
        self.arrange(**options)

    def arrange(self, **options: Any) -> None:
        raise NotImplementedError

    def child(self, element: Element, **options: Any) -> Mnode:
        node = Mnode.fromelement(element, self, **options)
        if node.mtag == "mfrac":  # ziamath leaves all of its margin on the right
            margin = node.size_px("thinmathspace") / 2
            node.nodexy = [(x + margin, y) for x, y in node.nodexy]
        return node

    def place(self, node: Drawable, x: float, y: float = 0) -> None:
        self.nodes.append(node)
        self.nodexy.append((x, y))

    def enclose(self, width: float) -> None:
        """Sets the bounds around all that has been placed."""
        placed = list(zip(self.nodes, self.nodexy, strict=True))
        bottom = min((node.bbox.ymin - y for node, (_, y) in placed), default=0)
        top = max((node.bbox.ymax - y for node, (_, y) in placed), default=0)
        self.bbox = BBox(0, width, bottom, top)

    def length(self, text: str) -> float:
        return float(ems(text) * self.glyphsize)

    def padding(self, css: dict[str, str]) -> list[float]:
        return [self.length(css.get(f"padding-{side}", "0")) for side in _SIDES]

    def stroke(self, left: float, top: float, right: float, bottom: float, dashed: bool = False) -> None:
        thickness = _RULE_THICKNESS * self.glyphsize
        self.place(Stroke(right - left, bottom - top, thickness, self.style.mathcolor, dashed), left, top)

    def borders(self, css: dict[str, str], left: float, top: float, right: float, bottom: float) -> None:
        ends = (left, top, left, bottom), (right, top, right, bottom), (left, top, right, top)
        for side, line in zip(_SIDES, (*ends, (left, bottom, right, bottom)), strict=True):
            if f"border-{side}" in css:
                self.stroke(*line, dashed="dashed" in css[f"border-{side}"])


class _Token(_Box, tag="mn"):  # type: ignore[call-arg]
    """A letter, a number or some text."""

    def arrange(self, **options: Any) -> None:
        self.string = self.element.text or ""
        x = 0.0
        previous = None
        for character, glyph, scale in sized_glyphs(self.element, self.style.scriptlevel):
            node = Glyph(self.stretched(glyph, **options), character, scale * self.glyphsize, self.style)
            if character == _NEGATION and previous:
                self.place(node, x - (previous.xadvance() + node.bbox.xmin + node.bbox.xmax) / 2)
                continue
            if previous and self.element.get("kerned"):
                x += node.funit_to_points(kerning(previous.glyph.index, glyph.index))
            self.place(node, x, self.drop(node))
            x += node.xadvance()
            previous = node
        self.enclose(x)

    def stretched(self, glyph: Any, **options: Any) -> Any:
        return glyph

    def drop(self, glyph: Glyph) -> float:
        return 0.0


class _Operator(_Token, tag="mo"):  # type: ignore[call-arg]
    """A sign, which may grow to a `height` or a `width`."""

    def stretched(self, glyph: Any, height: float = 0, width: float = 0, **options: Any) -> Any:
        if "minsize" in self.element.attrib:
            # A size of the font that is a hair too small is nearer than the next one.
            height = 0.95 * self.length(self.element.attrib["minsize"])
        if self.element.get("largeop") and self.style.displaystyle:
            return FONT.math.variant(glyph.index, FONT.math.consts.displayOperatorMinHeight)
        if self.element.get("stretchy") == "true" and height > 0:
            return FONT.math.variant(glyph.index, self.points_to_units(height))
        if self.element.get("stretchy") == "true" and width > 0:
            return FONT.math.variant(glyph.index, self.points_to_units(width), vert=False)
        return glyph

    def drop(self, glyph: Glyph) -> float:
        """Brackets and large operators are centred on the height of a minus sign."""
        if not self.element.get("symmetric") and not self.element.get("largeop"):
            return 0.0
        return float((glyph.bbox.ymin + glyph.bbox.ymax) / 2 - _axis(self))


class _Space(_Box, tag="mspace"):  # type: ignore[call-arg]
    def arrange(self, **options: Any) -> None:
        height, depth = (self.length(self.element.get(name, "0")) for name in ("height", "depth"))
        self.bbox = BBox(0, width_of(self.element) * self.glyphsize, -depth, height)


class _Row(_Box, tag="mrow"):  # type: ignore[call-arg]
    """Things side by side, with their padding and borders."""

    def arrange(self, **options: Any) -> None:
        left, right, top, bottom = self.padding(self.css)
        x = left
        for node in self._children():
            self.place(node, x, -self.length(self.element.get("voffset", "0")))
            x += node.xadvance() + _italic_correction(node)
        self.enclose(x + right)
        _, width, low, high = self.bbox
        low, high = low - bottom, high + top
        if self.element.get("width") == "0":  # \vphantom
            width = 0
        if self.element.get("height") == "0":  # \hphantom
            low = high = 0
        self.borders(self.css, 0, -high, width, -low)
        if "updiagonalstrike" in self.element.get("class", ""):
            self.stroke(0, -low, width, -high)
        if "downdiagonalstrike" in self.element.get("class", ""):
            self.stroke(0, -high, width, -low)
        self.bbox = BBox(0, width, low, high)

    def _children(self) -> list[Mnode]:
        """Brackets come last, since they are as tall as all the rest."""
        rest = {child: self.child(child) for child in self.element if not core_of(child).get("symmetric")}
        axis = _axis(self)
        reach = max((max(node.bbox.ymax - axis, axis - node.bbox.ymin) for node in rest.values()), default=0)
        height = max(2 * reach * _BRACKET_SHARE, 2 * reach - _BRACKET_SHORTFALL * self.glyphsize)
        return [rest[child] if child in rest else self.child(child, height=height) for child in self.element]

    def lastglyph(self) -> None:
        """None, or ziamath would add the italic correction a second time."""


class _Scripts(_Box, tag="msubsup"):  # type: ignore[call-arg]
    """A base, its subscript and its superscript. ziamath kerns them, and their heights follow TeX's rule."""

    def arrange(self, **options: Any) -> None:
        base = self.child(self.element[0], **options)
        below, above = (None if child.tag == "none" else self.child(child) for child in self.element[1:])
        drop, rise = self._shifts(base, below, above)
        self.place(base, 0)
        width = base.xadvance()
        for script, kerned, y in ((below, place_sub, drop), (above, place_super, -rise)):
            if script:
                x = base.xadvance() + kerned(base, script, FONT)[0]
                self.place(script, x, y)
                width = max(width, x + script.xadvance() + _italic_correction(script))
        self.enclose(width + self.units_to_points(FONT.math.consts.spaceAfterScript))

    def _shifts(self, base: Mnode, below: Mnode | None, above: Mnode | None) -> tuple[float, float]:
        font, points = FONT.math.consts, self.units_to_points
        drop, rise = points(font.subscriptShiftDown), points(font.superscriptShiftUp)
        is_large = base.element.get("largeop") or base.element.get("symmetric")
        is_letter = base.lastglyph() is not None and not is_large
        if not is_letter:
            drop = max(drop, points(font.subscriptBaselineDropMin) - base.bbox.ymin)
            rise = max(rise, base.bbox.ymax - points(font.superscriptBaselineDropMax))
        if below:
            drop = max(drop, below.bbox.ymax - points(font.subscriptTopMax))
        if above:
            rise = max(rise, points(font.superscriptBottomMin) - above.bbox.ymin)
        if below and above:
            gap = (rise + above.bbox.ymin) - (below.bbox.ymax - drop)
            lacking = max(0, points(font.subSuperscriptGapMin) - gap)
            drop, rise = drop + lacking / 2, rise + lacking / 2
        return drop, rise

    def lastglyph(self) -> None:
        """None, since the last script's italic correction is in the width."""


class _Stack(_Box, tag="munderover"):  # type: ignore[call-arg]
    """A base with limits, an accent or a brace. Its three children are the base, what is below and what is above."""

    def arrange(self, **options: Any) -> None:
        base, under, over = self._children()
        if self.element.get("accent"):
            self._accent(base, over)
            return
        width = max(node.xadvance() for node in (base, under, over) if node)
        constants = FONT.math.consts
        self.place(base, (width - base.xadvance()) / 2)
        if under:
            gap = self.units_to_points(constants.lowerLimitGapMin)
            drop = gap + under.bbox.ymax
            if not self.element.get("accentunder"):  # limits share one baseline, whatever their letters
                drop = max(drop, self.units_to_points(0.85 * constants.lowerLimitBaselineDropMin))
            self.place(under, width / 2 - _middle(under), drop - base.bbox.ymin)
        if over:
            gap = self.units_to_points(constants.upperLimitGapMin)
            self.place(over, width / 2 - _middle(over), over.bbox.ymin - gap - base.bbox.ymax)
        self.enclose(width)

    def _children(self) -> list[Any]:
        """None for a part that is left out. What stretches comes last, since it is as wide as the rest."""
        parts = [child for child in self.element if child.tag != "none"]
        nodes = {child: self.child(child) for child in parts if child.get("stretchy") != "true"}
        width = max((node.xadvance() for node in nodes.values()), default=0)
        if self.element.get("accent") and self.element[2].text in ("\u0302", "˜", "ˇ"):
            width *= 0.8  # a wide hat had better be narrower than its base
        nodes |= {child: self.child(child, width=width) for child in parts if child not in nodes}
        return [nodes.get(child) for child in self.element]

    def _accent(self, base: Mnode, accent: Mnode) -> None:
        """The font draws an accent at the height that suits an x."""
        x_height = self.units_to_points(FONT.math.consts.accentBaseHeight)
        least_gap = self.units_to_points(FONT.math.consts.stretchStackGapAboveMin)
        rise = max(0, base.bbox.ymax - x_height, base.bbox.ymax + least_gap - accent.bbox.ymin)
        self.place(base, 0)
        self.attachment = _attachment(base)
        self.place(accent, self.attachment - _middle(accent), -rise)
        self.enclose(base.xadvance())

    def lastglyph(self) -> Any:
        return self.nodes[0].lastglyph() if self.element.get("accent") else None


class _Table(_Box, tag="mtable"):  # type: ignore[call-arg]
    """Cells in rows and columns, centred on the height of a minus sign."""

    def arrange(self, **options: Any) -> None:
        styles = [[style_of(cell) for cell in row] for row in self.element]
        rows = [[self._cell(cell) for cell in row] for row in self.element]
        widths = [max(cell.xadvance() for cell in column) for column in zip(*rows, strict=True)]
        heights = [max(cell.bbox.ymax for cell in row) for row in rows]
        depths = [max(-cell.bbox.ymin for cell in row) for row in rows]
        lefts = list(accumulate(widths, initial=0))
        first_top = top = -(sum(heights) + sum(depths)) / 2 - _axis(self)
        for row, row_styles, height, depth in zip(rows, styles, heights, depths, strict=True):
            for cell, css, left, width in zip(row, row_styles, lefts, widths, strict=False):
                share = {"start": 0, "center": 0.5, "end": 1}[css["justify-items"]]
                self.place(cell, left + share * (width - cell.xadvance()), top + height)
                self.borders(css, left, top, left + width, top + height + depth)
            top += height + depth
        self.borders(self.css, 0, first_top, lefts[-1], top)
        self.bbox = BBox(0, lefts[-1], -top, -first_top)

    def _cell(self, element: Element) -> Mnode:
        """With its padding, and at least as tall as a line. Its borders belong to the grid."""
        css = style_of(element)
        element.set("style", ";".join(f"{name}:{css[name]}" for name in css if name.startswith("padding")))
        cell = self.child(element)
        _, width, low, high = cell.bbox
        _, _, above, below = self.padding(css)
        if not self.style.scriptlevel:
            high = max(high, _STRUT_HEIGHT * self.glyphsize + above)
            low = min(low, -_STRUT_DEPTH * self.glyphsize - below)
        cell.bbox = BBox(0, width, low, high)
        return cell

    def lastglyph(self) -> None:
        """None, since a script belongs to the whole table."""


def _axis(node: Mnode) -> float:
    return float(node.units_to_points(FONT.math.consts.axisHeight))


def _middle(node: Mnode) -> float:
    """Of a single sign's ink, since a combining accent has no advance."""
    if isinstance(node, _Operator):
        return float(node.nodes[0].bbox.xmin + node.nodes[0].bbox.xmax) / 2
    return float(node.xadvance()) / 2


def _attachment(node: Mnode) -> float:
    """Where an accent belongs: over a slanted letter, that is right of its middle."""
    if isinstance(node, _Stack) and node.element.get("accent"):
        return node.attachment
    if isinstance(node, _Token) and len(node.nodes) == 1:
        units = FONT.math.topattachment(node.lastglyph().index)
        if units:
            return float(node.units_to_points(units))
    return float(node.xadvance()) / 2


def _italic_correction(node: Mnode) -> float:
    """The room that a slanted letter needs before the next."""
    is_letter = isinstance(node, _Token | _Stack) and not node.element.get("kerned")
    glyph = node.lastglyph() if is_letter else None
    if glyph is None or node.element.get("largeop"):
        return 0.0
    return float(node.units_to_points(FONT.math.italicsCorrection.getvalue(glyph.index) or 0))
