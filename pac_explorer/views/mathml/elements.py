"""Small facts about MathML elements, and their text for a page."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element

from pac_explorer.views.mathml import FormulaError

TOKENS = ("mi", "mn", "mo", "mtext")
ROWS = ("math", "mrow", "mtd", "mpadded", "mphantom")
SCRIPTED = ("msub", "msup", "msubsup", "munder", "mover", "munderover", "mmultiscripts")
_TAGS = {*TOKENS, *ROWS, *SCRIPTED, "mfrac", "msqrt", "mroot", "mspace", "mtable", "mtr", "mprescripts"}
# Those that only shape a formula. Others, such as href and id, could make it act on the page.
_ATTRIBUTES = {
    *("accent", "accentunder", "class", "depth", "display", "displaystyle", "height", "largeop", "linethickness"),
    *("lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy", "style"),
    *("symmetric", "voffset", "width"),
}
_EMS = {"em": 1.0, "rem": 1.0, "ex": 0.47, "%": 0.01, "": 1.0}
_MOST_EMS = 100


def element(tag: str, *children: Element, text: str | None = None, **attributes: str) -> Element:
    made = Element(tag, attributes)
    made.text = text
    made.extend(children)
    return made


def space(width: float) -> Element:
    if width < 0:  # which MathML allows only as a margin
        return element("mspace", style=f"margin-left:{width:.4g}em")
    return element("mspace", width=f"{width:.4g}em")


def width_of(space: Element) -> float:
    return ems(space.get("width", "0")) + ems(style_of(space).get("margin-left", "0"))


@lru_cache(maxsize=256)
def ems(length: str) -> float:
    found = re.fullmatch(r"([-+]?[0-9]*\.?[0-9]+(?:e[-+][0-9]+)?)(r?em|ex|%|)", length)
    if not found:
        raise FormulaError(f"The length {length} cannot be read.")
    value = float(found[1]) * _EMS[found[2]]
    if abs(value) > _MOST_EMS:
        raise FormulaError(f"A length in the formula is too large: the most is {_MOST_EMS}em.")
    return value


def style_of(node: Element) -> dict[str, str]:
    """Its CSS properties."""
    style: dict[str, str] = {}
    if "style" not in node.attrib:
        return style
    for declaration in node.attrib["style"].split(";"):
        name, _, value = declaration.partition(":")
        if value:
            style[name.strip()] = value.strip()
    return style


def set_style(node: Element, style: dict[str, str]) -> None:
    node.attrib.pop("style", None)
    if style:
        node.set("style", ";".join(f"{name}:{value}" for name, value in style.items()))


def core_of(node: Element) -> Element:
    """What its scripts and limits hang on."""
    while node.tag in SCRIPTED:
        node = node[0]
    return node


def child_style(parent: Element, index: int, display: bool, level: int) -> tuple[bool, int]:
    """TeX's style of a child, from its parent's: whether it is displayed, and how many times it is made smaller."""
    is_accent = parent.get("accent") == "true" or parent.get("accentunder") == "true"
    if parent.tag == "mfrac":
        display, level = False, level if display else level + 1
    elif parent.tag == "mroot" and index == 1:
        display, level = False, level + 2
    elif parent.tag in SCRIPTED and index > 0 and not is_accent:
        display, level = False, level + 1
    child = parent[index]
    if "displaystyle" in child.attrib:
        display = child.get("displaystyle") == "true"
    return display, min(2, int(child.get("scriptlevel", level)))


def written(node: Element) -> str:
    """As HTML that is safe to put in a page. It is XML too."""
    if node.tag not in _TAGS:
        raise FormulaError(f"The formula needs MathML's <{node.tag}>, which cannot be drawn.")
    inside = escape(node.text) if node.text else "".join(map(written, node))
    return f"<{node.tag}{_attributes(*node.items())}>{inside}</{node.tag}>"


@lru_cache(maxsize=256)
def _attributes(*pairs: tuple[str, str]) -> str:
    return "".join(f' {name}="{escape(value)}"' for name, value in pairs if name in _ATTRIBUTES)
