"""A formula as one line of plain text, for screen readers and for search."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.conversion import converted
from pac_explorer.views.mathml.elements import SCRIPTED, TOKENS, core_of, width_of
from pac_explorer.views.mathml.operators import role_of

_ONE_THING = re.compile(r"[^\W_]+|[0-9.]+|.|\([^()]*\)|\|[^|]*\|")
_ACCENTS = {
    "ˆ": "hat", "\u0302": "hat", "˜": "tilde", "¯": "bar", "˙": "dot", "¨": "double dot",
    "\u20d7": "vector", "→": "vector", "ˇ": "check",
}  # fmt: skip
_ENCLOSURES = {"overline": "bar", "updiagonalstrike": "cancelled", "downdiagonalstrike": "cancelled"}
_BRACES = "⏞⏟⎴⎵⏜⏝"
_LEAST_SPACE = 0.1


@lru_cache(maxsize=1_024)
def spoken(latex: str) -> str:
    """Such as "(1 − ε)^m ≤ e^(−mε)". A formula that cannot be read is given as it was typed."""
    try:
        math = converted(latex, False)
    except FormulaError:
        return latex
    text = " ".join(_row([item for piece in math for item in piece]).split())
    text = re.sub(r"([.·]) \1 \1", "…", text)
    return re.sub(r"(?<=[(\[{]) | (?=[)\]},;])", "", text)


def _said(node: Element) -> str:
    if node.tag in TOKENS:
        return "".join(map(_plain, node.text or ""))
    if node.tag == "mspace":
        return " " if width_of(node) > _LEAST_SPACE else ""
    if node.tag == "mphantom":
        return ""
    if node.tag in SCRIPTED:
        return _scripted(node)
    if node.tag in ("mfrac", "msqrt", "mroot"):
        return _fraction_or_root(node)
    if node.tag == "mtable":
        return "; ".join(" ".join(map(_said, row)) for row in node)
    if node.get("class") in _ENCLOSURES:
        return f"{_grouped(_row(list(node)))}-{_ENCLOSURES[node.attrib['class']]}"
    return _row(list(node))


def _row(items: list[Element]) -> str:
    """With a space between two things that would otherwise read as one, as in Z_1 Z_2."""
    text = ""
    ends_open = False
    for item in items:
        core = core_of(item)
        is_sign = core.tag == "mo" and role_of(core.text or "") != "large"
        said = _said(item)
        if item.tag == "mfrac" and _has_factor_beside(items, item):
            said = f"({said})"
        if ends_open and not is_sign:
            text += " "
        text += said
        ends_open = item.tag in (*SCRIPTED, "msqrt", "mroot") or item.get("class") in _ENCLOSURES
    return text


def _has_factor_beside(items: list[Element], fraction: Element) -> bool:
    visible = [item for item in items if item.tag != "mspace"]
    place = visible.index(fraction)
    for neighbours, apart in ((visible[:place][-1:], "opening"), (visible[place + 1 :][:1], "closing")):
        for neighbour in map(core_of, neighbours):
            role = role_of(neighbour.text or "") if neighbour.tag == "mo" else None
            if role not in (apart, "bar", "relation", "binary", "punctuation"):
                return True
    return False


def _scripted(node: Element) -> str:
    base, *scripts = (_said(child).strip() for child in node)
    if node[0].tag == "mfrac":
        base = f"({base})"
    if node.tag == "mmultiscripts":
        return " ".join([*scripts, base])
    if node.get("accent") or node.get("accentunder"):
        if scripts[0] in _BRACES:
            return _grouped(base)
        return f"{_grouped(base)}-{_ACCENTS.get(scripts[0], scripts[0])}"
    marks = "^" if node.tag in ("msup", "mover") else "_^"
    for mark, script in zip(marks, scripts, strict=False):
        base += script if script in ("′", "″", "‴", "∗") else mark + _grouped(script)
    return base


def _fraction_or_root(node: Element) -> str:
    parts = [_grouped(_said(child)) for child in node]
    if node.tag == "msqrt":
        return f"√{parts[0]}"
    if node.tag == "mroot":
        return f"{parts[0]}^(1/{parts[1]})"
    if node.get("linethickness") == "0":
        return f"{parts[0]} choose {parts[1]}"
    return "/".join(parts)


def _grouped(text: str) -> str:
    text = text.strip()
    is_product = len(text) > 1 and text.isalnum() and not text.isdecimal()
    return text if _ONE_THING.fullmatch(text) and not is_product else f"({text})"


def _plain(character: str) -> str:
    """Screen readers spell out or skip bold and italic letters. Double-struck ones, such as ℝ, mean something else."""
    is_styled = unicodedata.decomposition(character).startswith("<font>")
    if is_styled and character != "ℓ" and "DOUBLE-STRUCK" not in unicodedata.name(character):
        return unicodedata.normalize("NFKC", character)
    return character
