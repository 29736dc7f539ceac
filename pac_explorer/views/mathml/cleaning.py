"""math-core writes for browsers, partly in HTML. This leaves plain MathML that ziamath and browsers draw alike."""

import unicodedata
from xml.etree.ElementTree import Element

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.elements import element, set_style, style_of
from pac_explorer.views.mathml.tables import tidy_table

RULE = "0.06em solid"
# The font's own script letters are \mathcal, and its first stylistic set is \mathscr.
_CALLIGRAPHIC, _ROUNDHAND = "\ufe00", "\ufe01"
_LINE = "\u0332"
_TEXT_STYLES = {
    "b": {"font-weight": "bold"},
    "i": {"font-style": "italic"},
    "em": {"font-style": "italic"},
    "code": {"font-family": "monospace"},
    "math-core-sans-serif-font": {"font-family": "sans-serif"},
}
_STRIKES = {"updiagonalstrike": "to top left", "downdiagonalstrike": "to top right"}


def cleaned(node: Element) -> Element:
    if node.tag == "mtext":
        return _text(node)
    if node.tag == "mi":
        return _identifier(node)
    node[:] = [cleaned(child) for child in node]
    if node.tag == "mrow":
        return _row(node)
    if node.tag in ("mover", "munder"):
        return _stack(node)
    if node.tag == "menclose":
        return _enclosure(node)
    if node.tag == "msqrt":
        node[:] = [element("mrow", *node)]
    if node.tag == "mtable":
        tidy_table(node)
    return node


def _text(node: Element) -> Element:
    style = style_of(node)
    for inner in node.iter():
        style |= style_of(inner) | _TEXT_STYLES.get(inner.get("class", inner.tag), {})
    plain = element("mtext", text=unicodedata.normalize("NFC", "".join(node.itertext())))
    set_style(plain, style)
    return plain


def _identifier(node: Element) -> Element:
    text = node.text or ""
    node.text = text.replace(_CALLIGRAPHIC, "").replace(_ROUNDHAND, "")
    if _ROUNDHAND in text:
        set_style(node, {"font-feature-settings": "'ss01'"})
    if len(node.text) > 1:  # Firefox would pad it
        node.tag = "mtext"
    return node


def _row(node: Element) -> Element:
    node[:] = [child for child in node if child.tag != "mspace" or child.attrib]
    if len(node) == 1 and not node.attrib and node[0].tag in ("mi", "mtext"):
        return node[0]
    tags = [child.tag for child in node]
    is_arrow = tags in (["mspace", "mover", "mspace"], ["mspace", "munderover", "mspace"]) and node[1][0].tag == "mo"
    if is_arrow and not node.attrib:  # \xrightarrow, which as a relation gets that space anyway
        return node[1]
    return node


def _stack(node: Element) -> Element:
    base, mark = node
    if mark.tag == "mspace":  # a strut that keeps the label of an arrow wide
        return base
    if mark.tag == "mo" and mark.text == _LINE:
        side, name = ("top", "overline") if node.tag == "mover" else ("bottom", "underline")
        return element("mrow", base, **{"class": name}, style=f"border-{side}:{RULE};padding-{side}:0.12em")
    if node.get("accent") and mark.text == "~":  # the font has no wider form of that sign
        mark.text = "˜"
    return node


def _enclosure(node: Element) -> Element:
    """Chromium has no <menclose>."""
    notation = node.get("notation", "")
    row = element("mrow", *(child for child in node if not child.get("class", "").startswith("menclose")))
    row.set("class", notation)
    style: dict[str, str] = {}
    if notation == "box":
        for side in ("left", "right", "top", "bottom"):
            style |= {f"border-{side}": RULE, f"padding-{side}": "0.3em"}
    elif set(notation.split()) <= set(_STRIKES):
        line = "transparent calc(50% - 0.03em),currentcolor 0 calc(50% + 0.03em),transparent 0"
        style["background"] = ",".join(f"linear-gradient({_STRIKES[strike]},{line})" for strike in notation.split())
    else:
        raise FormulaError(f"The enclosure {notation} cannot be drawn.")
    set_style(row, style)
    return row
