"""The few symbols on which the textbooks differ, and writing the program's own text in a chosen set of them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from pac_explorer.scene.scene import Scene
from pac_explorer.views.text import MATHS, Paragraph, spoken

MACROS = ("trueerr", "trainerr", "target", "m", "growth")
LABELS = {"+/-": ("+", "−"), "1/0": ("1", "0"), "+1/-1": ("+1", "−1")}
_MACRO = re.compile(rf"\\\\|\\({'|'.join(MACROS)}|poslabel|neglabel)(?![a-zA-Z])")
_WAITS_FOR_AN_ARGUMENT = re.compile(
    r"(?:[\^_]|\\(?:sqrt|(?:wide)?(?:hat|tilde)|bar|overline)|\\[dt]?(?:frac|binom)\s*(?:\w|\{.*\}|\\[a-zA-Z]+)?)\s*$"
)
# A letter that stands alone, or in a product with Greek ones.
_IN_WORDS = re.compile(r"(?<![A-Za-z_.'’\\])(m|c|Π)(?![A-Za-z_*'’]|\.[a-z])")
_IN_LATEX = re.compile(r"\\(?:text\w*|mathrm|begin|end)\{[^{}$]*\}|(\\Pi(?:_H|_\{[^{}]*\})?|m(?!\^\*))|\\[a-zA-Z]+")
_SENTENCES = ("headline", "banner", "strong", "body", "note", "hint", "good", "bad")


@dataclass(frozen=True)
class Symbols:
    """A notation: the LaTeX for which each of MACROS stands, and the names of the two labels."""

    trueerr: str = r"\operatorname{err}_D"
    trainerr: str = r"\operatorname{err}_S"
    target: str = "c"
    m: str = "m"
    growth: str = r"\Pi_{\mathcal{H}}"
    labels: tuple[str, str] = LABELS["+/-"]  # positive and negative

    def in_latex(self, latex: str) -> str:
        return _expanded(self, latex) if "\\" in latex else latex

    def plain(self, macro: str) -> str:
        return _plain(getattr(self, macro))


@lru_cache(maxsize=1_024)
def _expanded(symbols: Symbols, latex: str) -> str:
    def meaning(found: re.Match[str]) -> str:
        if found[1] in MACROS:
            # Braces keep it whole as an argument, but would keep a second index from standing over the first.
            symbol, before = getattr(symbols, found[1]), latex[max(0, found.start() - 200) : found.start()]
            return f"{{{symbol}}}" if _WAITS_FOR_AN_ARGUMENT.search(before) else f" {symbol} "
        return f"{{{symbols.labels[found[1] == 'neglabel']}}}".replace("−", "-") if found[1] else found[0]

    return _MACRO.sub(meaning, latex)


@lru_cache(maxsize=64)
def _plain(latex: str) -> str:
    return latex if latex.isalpha() else spoken(latex).replace(" ", "")


USUAL = Symbols()
PRESETS = {
    "default": USUAL,
    "shalev-shwartz": Symbols(r"L_{\mathcal{D}}", "L_S", "f", growth=r"\tau_{\mathcal{H}}"),
    "mohri": Symbols("R", r"\hat{R}_S"),
    "abu-mostafa": Symbols(r"E_{\text{out}}", r"E_{\text{in}}", "f", "N", r"m_{\mathcal{H}}"),
}
PRESET_NAMES = {
    "default": "The usual one",
    "shalev-shwartz": "Shalev-Shwartz and Ben-David",
    "mohri": "Mohri, Rostamizadeh and Talwalkar",
    "abu-mostafa": "Abu-Mostafa, Magdon-Ismail and Lin",
}


def in_symbols(text: str, symbols: Symbols, scene: Scene) -> str:
    """One of the program's own sentences or labels. A letter that the user has given to a variable or a row stays."""
    if symbols == USUAL:
        return text
    names = {*scene.names, *(scene.examples.row_names or ())[:1_000]}
    letters = {"m": symbols.plain("m"), "c": symbols.plain("target"), "Π": "Π"}
    if symbols.growth != USUAL.growth:
        letters["Π"] = symbols.plain("growth")
    text = text.replace("ᵐ", {"m": "ᵐ", "n": "ⁿ", "N": "ᴺ"}.get(letters["m"], f"^{letters['m']}"))
    return _IN_WORDS.sub(lambda found: found[0] if found[0] in names else letters[found[0]], text)


def _latex_in_symbols(latex: str, symbols: Symbols) -> str:
    def symbol(found: re.Match[str]) -> str:
        if found[1] == "m":
            return f"{{{symbols.m}}}"
        return symbols.growth if found[1] and symbols.growth != USUAL.growth else found[0]

    return _IN_LATEX.sub(symbol, latex)


def paragraphs_in_symbols(paragraphs: Sequence[Paragraph], symbols: Symbols, scene: Scene) -> Sequence[Paragraph]:
    def written(paragraph: Paragraph) -> Paragraph:
        text = paragraph.text
        if paragraph.kind in MATHS:
            text = _latex_in_symbols(text, symbols)
        elif paragraph.kind in _SENTENCES:
            text = in_symbols(text, symbols, scene)
        return replace(paragraph, text=text, aside=paragraph.aside and written(paragraph.aside))

    return paragraphs if symbols == USUAL else list(map(written, paragraphs))
