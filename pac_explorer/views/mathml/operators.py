"""The space around each operator, and whether it grows.

MathML leaves both to a dictionary, and ziamath's differs from a browser's. So they are written out, and no reader of
the MathML has to guess.
"""

import unicodedata
from functools import cache
from typing import Literal
from xml.etree.ElementTree import Element

from pac_explorer.views.mathml.elements import (
    ROWS,
    child_style,
    core_of,
    element,
    ems,
    space,
    style_of,
    width_of,
)

Role = Literal["opening", "closing", "bar", "large", "binary", "punctuation", "dot", "ordinary", "relation"]
THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18
_SPACES: dict[Role, tuple[float, float]] = {
    "large": (THIN, THIN),
    "binary": (MEDIUM, MEDIUM),
    "punctuation": (0, THIN),
    "dot": (THIN, THIN),
    "relation": (THICK, THICK),
}
_SIGNS: dict[Role, str] = {
    "bar": "|‖⦀",
    "binary": "+−±∓×÷⋅∗⋆∘∙•∧∨∩∪∖⊎⊓⊔⊕⊖⊗⊘⊙⊚⊛⊝⊞⊟⊠⊡⊺⊻⊼⊽⋄⋇⋉⋊⋋⋌⋎⋏⋒⋓≀∔⨿†‡",
    "punctuation": ",;:",
    "dot": ".·…⋯",
    "ordinary": "∀∃∄¬∂∇∁∠∡∢!′″‴⁗/\\⋮\u2061\u2063",
}
_APPLY_FUNCTION, _NO_BRACKET = "\u2061", "\u2063"
_NO_BRACKET_WIDTH = 0.12
_UPRIGHT_ARROWS = "↑↓↕⇑⇓⇕"
_BIG_SIZES = {"1.623em": "1.8em", "2.047em": "2.4em", "2.470em": "3em"}  # TeX's \Big, \bigg and \Bigg
_BESIDE = {"munder": "msub", "mover": "msup", "munderover": "msubsup"}


@cache
def role_of(sign: str) -> Role:
    first = sign[:1] or " "
    for role, signs in _SIGNS.items():
        if first in signs:
            return role
    if unicodedata.category(first) == "Ps":
        return "opening"
    if unicodedata.category(first) == "Pe":
        return "closing"
    if unicodedata.name(first, "").startswith("N-ARY") or _is_integral(first):
        return "large"
    return "ordinary" if first.isalnum() else "relation"


def _is_integral(sign: str) -> bool:
    return "INTEGRAL" in unicodedata.name(sign[0], "")


def spell_out(node: Element, display: bool, level: int = 0) -> None:
    """Afterwards every space is an <mspace>, and every <mo> says whether it stretches."""
    if node.tag in _BESIDE and not display and _has_movable_limits(node[0]):
        node.tag = _BESIDE[node.tag]
    if node.tag in ROWS:
        _space_out(node, level)
    for index, child in enumerate(node):
        if child.tag == "mo":
            _settle(child, node)
        elif len(child):
            spell_out(child, *child_style(node, index, display, level))


def _has_movable_limits(base: Element) -> bool:
    if base.tag != "mo" or not base.text or base.get("movablelimits") == "false":
        return False
    return base.get("movablelimits") == "true" or (role_of(base.text) == "large" and not _is_integral(base.text))


def _space_out(row: Element, level: int) -> None:
    spaced: list[Element] = []
    # amsmath starts the right half of an aligned pair with {}, so a sign there has two sides.
    follows_something = row.tag == "mtd" and style_of(row).get("padding-left") == "0"
    for child in row:
        core = core_of(child)
        if child.tag == "mspace" and not child.get("height") and not child.get("depth"):
            _add_space(spaced, width_of(child))
        elif core.tag == "mo":
            before, after = _spaces(core, follows_something, level)
            _add_space(spaced, before)
            if child.text == _NO_BRACKET:
                _add_space(spaced, _NO_BRACKET_WIDTH)
            elif child.text != _APPLY_FUNCTION:
                spaced.append(child)
            _add_space(spaced, after)
        else:
            spaced.append(child)
        follows_something = True
    row[:] = spaced


def _spaces(operator: Element, follows_something: bool, level: int) -> tuple[float, float]:
    role = role_of(operator.text or "")
    before, after = _SPACES.get(role, (0, 0))
    form = operator.get("form")
    if role == "bar" and form == "infix":
        before, after = _SPACES["relation"]
    if role == "binary" and (form == "prefix" or not follows_something):
        before, after = 0, 0
    if level > 0 and role != "large":
        before, after = 0, 0
    if "lspace" in operator.attrib:
        before = ems(operator.attrib["lspace"])
    if "rspace" in operator.attrib:
        after = ems(operator.attrib["rspace"])
    return before, after


def _add_space(row: list[Element], width: float) -> None:
    if width and row and row[-1].tag == "mspace" and not row[-1].get("height") and not row[-1].get("depth"):
        width += width_of(row.pop())
    if abs(width) > 0.001:
        row.append(space(width))


def _settle(operator: Element, parent: Element) -> None:
    sign = operator.text or ""
    role = role_of(sign)
    if parent.tag in _BESIDE:  # an arrow or a brace is as wide as what stands above or below it
        grows = any(word in unicodedata.name(sign[0], "") for word in ("ARROW", "HARPOON", "BRACKET", "PARENTHESIS"))
    else:
        grows = role in ("opening", "closing", "bar") or sign in _UPRIGHT_ARROWS
    settled = element("mo", lspace="0", rspace="0", stretchy=operator.get("stretchy", str(grows).lower()))
    if "minsize" in operator.attrib:
        size = _BIG_SIZES.get(operator.attrib["minsize"], operator.attrib["minsize"])
        settled.attrib |= {"stretchy": "true", "minsize": size, "maxsize": size}
    if settled.get("stretchy") == "true" and (parent.tag in ROWS or "minsize" in operator.attrib):
        settled.set("symmetric", "true")
    if role == "large":
        settled.attrib |= {"largeop": "true", "movablelimits": "false"}
    operator.attrib = settled.attrib
