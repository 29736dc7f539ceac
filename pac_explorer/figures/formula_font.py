"""The glyphs of STIX Two Math, which comes with ziamath, for the characters of a formula."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from ziamath.styles import MathVariant, styledchr
from ziamath.zmath import loadedfonts

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.elements import ems, style_of

FONT = loadedfonts["default"]
UNITS_PER_EM: int = FONT.info.layout.unitsperem
# Of the text, a script, and a script's script.
SCRIPT_SIZES = 1, FONT.math.consts.scriptPercentScaleDown / 100, FONT.math.consts.scriptScriptPercentScaleDown / 100
_SMALL_CAPITALS = 0.78
_FAMILIES = {"monospace": "mono", "sans-serif": "sans"}
# The font places its combining accents for mathematics, and its spacing ones for text.
_COMBINING = dict(zip("`´ˆ˜¯˘˙¨˚ˇ", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c", strict=True))
_SPACE_LIKE = {"\u202f": "\u2009"}


def sized_glyphs(token: Element, script_level: int) -> Iterator[tuple[str, Any, float]]:
    """For each character: the character as it is drawn, its glyph, and its size beside the token's."""
    style = style_of(token)
    features = ["ss01"] if "ss01" in style.get("font-feature-settings", "") else []
    if script_level:
        features.append("ssty")  # sturdier letters, and primes that are not raised twice
    for character in token.text or "":
        scale = ems(style.get("font-size", "1"))
        if "font-variant-caps" in style and character.islower():
            character, scale = character.upper()[0], scale * _SMALL_CAPITALS
        if token.tag == "mo":
            character = _COMBINING.get(character, character)
        if token.get("italic"):
            character = styledchr(character, MathVariant(italic=True))
        elif style:
            character = _in_style(character, style)
        yield character, _glyph(character, *features), scale


def _in_style(character: str, style: dict[str, str]) -> str:
    """The font has one face, and holds the other faces' letters as Unicode's mathematical alphabets."""
    variant = MathVariant(
        style=_FAMILIES.get(style.get("font-family", ""), "serif"),
        bold="font-weight" in style,
        italic="font-style" in style,
    )
    styled: str = styledchr(character, variant)
    if styled == character and character.isalpha() and variant != MathVariant():
        raise FormulaError(f"The font of formulas has “{character}” only in plain type.")
    return styled


@cache
def _glyph(character: str, *features: str) -> Any:
    index = FONT.glyphindex(_SPACE_LIKE.get(character, character))
    if not index:
        name = unicodedata.name(character, "").lower()
        raise FormulaError(f"The font of formulas lacks “{character}” (U+{ord(character):04X}, {name}).")
    for feature in features:
        [index] = FONT.gsub.sub([index], {feature: True})
    return FONT.glyph_fromid(index)


@cache
def kerning(left: int, right: int) -> float:
    """In the font's units, between two glyphs of a word."""
    FONT.language("DFLT", "")
    try:
        return float(FONT.advance(left, right) - FONT.advance(left, None))
    finally:
        FONT.language("math", "")
