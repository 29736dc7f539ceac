"""Colours and lines by role. The hues are Okabe and Ito's, which colour-blind viewers can tell apart.

Roles that share a picture also differ in grey: by their shape, dashes, stripes or darkness.
"""

from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QColor

_LIGHT = {
    "paper": "#ffffff",
    "panel": "#f4f5f7",
    "line": "#dcdfe5",
    "faint": "#98a1b2",
    "muted": "#525c6e",
    "ink": "#1d2330",
    "green": "#00795a",
    "orange": "#c85200",
    "blue": "#0072b2",
    "pink": "#cc79a7",
    "plum": "#a8437d",
    "gold": "#b87d00",
    "sky": "#3a9fd8",
}
PALETTES = {
    "light": _LIGHT,
    "dark": {
        "paper": "#171b22",
        "panel": "#20252e",
        "line": "#39414f",
        "faint": "#6f7a8e",
        "muted": "#a9b2c3",
        "ink": "#eef1f6",
        "green": "#35cba0",
        "orange": "#ff9440",
        "blue": "#56b4e9",
        "pink": "#e08fbd",
        "plum": "#e08fbd",
        "gold": "#f0d442",
        "sky": "#9ad4f5",
    },
    # A projector washes out pale greys.
    "projector": _LIGHT
    | {"panel": "#ffffff", "line": "#8b93a1", "faint": "#606a7a", "muted": "#2f3745", "ink": "#000000"}
    | {"green": "#00624a", "orange": "#b34700", "blue": "#005a96", "pink": "#b8528c"},
}


@dataclass(frozen=True)
class Theme:
    """How figures are painted on one surface: the name of the palette, the scale, and whether it is the stage."""

    name: str = "light"
    scale: float = 1.0  # of text and marks
    stage: bool = False  # shapes are named in place, and marks grow less than text does
    labels: tuple[str, str] = ("+", "−")  # what a positive and a negative example are marked with

    def hex(self, colour: str) -> str:
        return PALETTES[self.name][colour]

    def colour(self, colour: str, opacity: float = 1.0) -> QColor:
        return _colour(self.hex(colour), min(1.0, opacity * (1.0 if self.name == "light" else 1.35)))

    def px(self, size: float) -> int:
        return round(size * self.scale)

    @property
    def thickness(self) -> float:
        return self.scale * (0.8 if self.stage else 1.0) * (1.35 if self.name == "projector" else 1.0)

    @property
    def marks(self) -> float:
        return self.scale * (0.8 if self.stage else 1.0)


@lru_cache(maxsize=256)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


@dataclass(frozen=True)
class Look:
    """How the shapes of one role are painted: a colour of the palette, with an outline, a fill and a mark."""

    colour: str
    width: float = 0.0  # of the outline
    fill: float = 0.0  # opacity
    dashes: tuple[float, ...] = ()
    glyph: str = ""  # for marks: dot, ring, square, diamond, cross or pointer
    radius: float = 3.0
    stripes: int = 0  # for a wash that grey could not tell from another: their slope, 1 or -1


_DASHED, _DOTTED, _DASH_DOT = (4.0, 2.5), (1.5, 2.5), (6.0, 2.0, 1.0, 2.0)
_LONG, _SPARSE = (9.0, 2.0), (2.0, 5.0)
# The ground of a card on a slide, by its role. A question is framed, so that it differs from its answer in grey.
CARDS = {"question": Look("blue", 0.8, 0.09), "answer": Look("green", 0, 0.09)}
# Of a lesson's boxes, by their kind. A theorem and its like are blue.
BOX_COLOURS = {"definition": "green", "solution": "green", "hint": "gold"} | dict.fromkeys(
    ("example", "remark", "exercise", "question"), "faint"
)
# For the name of a shape whose own colour is too pale to read.
LEGIBLE = {"faint": "muted", "line": "muted", "pink": "plum"}
LOOKS = {
    "plus": Look("blue", glyph="plus", radius=7.5),
    "minus": Look("orange", glyph="minus", radius=7.5),
    "test": Look("blue", glyph="plus", radius=3.75),
    "hypothesis": Look("green", 2.2, 0.10),
    "hypothesis-edge": Look("green", 2.2),
    "candidate": Look("green", 1.5, 0.05, _DASH_DOT),
    "weak-rule": Look("gold", 2.5, 0, _DASH_DOT),
    "weak-rule-side": Look("gold", 2),
    "weight": Look("gold", 0, 0.22),
    "accepted": Look("green", 0, 0.25),
    "lit": Look("green", 0, 0.10),
    "lit-negated": Look("green", 1.2, 0, _DASHED),
    "target": Look("ink", 1.5, 0, _DASHED),
    "error": Look("plum", 0, 0.46),
    "best": Look("gold", 2, 0, _DASH_DOT),
    "pinned": Look("muted", 2.2, 0.08, _DOTTED),
    "guess": Look("gold", 2.5, 0.10),
    "picked": Look("gold", 2.5, glyph="ring", radius=15),
    "margin": Look("green", 1, 0, _DASHED),
    "hull-plus": Look("blue", 1, 0.05),
    "hull-minus": Look("orange", 1.3, 0.05, _SPARSE),
    "strip": Look("muted", 1, 0.14, _DOTTED),
    "strip-lit": Look("orange", 0, 0.55),
    "strip-empty": Look("orange", 1.2, 0.25, _DOTTED),
    "density": Look("faint", 0, 0.45),
    "test-density": Look("gold", 0, 0.45, stripes=-1),
    "density-atom": Look("faint", 0, 0.6, glyph="dot", radius=2.5),
    "test-density-atom": Look("gold", 0, 0.6, glyph="dot", radius=2.5),
    "all-plus": Look("blue", 0, 0.22),
    "split": Look("gold", 0, 0.4, stripes=1),
    "all-minus": Look("faint", 0, 0.10),
    "witness": Look("orange", 2, glyph="square", radius=13),
    "mistake": Look("pink", 2.2, glyph="diamond", radius=14),
    "flipped": Look("gold", 2, 0, _DOTTED, "ring", 11),
    "support": Look("green", 1.8, glyph="ring", radius=11),
    "step": Look("gold", 3, glyph="ring", radius=13),
    "spoken": Look("orange", 1.2),
    "newest": Look("ink", 1.4, glyph="ring", radius=13),
    "selected": Look("ink", 1.4, 0.10, glyph="square", radius=11),
    "found": Look("ink", 1.6, glyph="ring", radius=6),
    "probe": Look("ink", 2, glyph="cross", radius=6),
    "settled": Look("faint", 0, 0.25),
    "cell": Look("faint", 0, 0.12),
    "cell-all-plus": Look("blue", 0, 0.4),
    "cell-split": Look("gold", 3, 0.3),
    "cell-all-minus": Look("faint", 0, 0.18),
    "shattered": Look("blue", 0, 1, glyph="dot", radius=6),
    "own-bound": Look("gold", 2.2, 1, _DASHED, "dot", 4.5),
    "axis": Look("muted", 1.4),
    "edge-density": Look("faint", 4),
    "edge-test-density": Look("gold", 3, 0, _DOTTED),
    "branch": Look("faint", 1.4),
    "branch-no": Look("faint", 1.4, 0, _DASHED),
    "node": Look("faint", 1.2),
    "node-plus": Look("blue", 1.2, 0.14),
    "node-minus": Look("orange", 1.2, 0, _DOTTED),
    "node-left": Look("green", 1.2, 0.10),
    "node-out": Look("faint", 0),
    "node-guess": Look("gold", 2, 0.14),
    "band": Look("green", 0, 0.12),
    "member": Look("muted", 0, 0.5, glyph="dot", radius=2.2),
    "validation": Look("gold", 2, 1, _DASH_DOT, "dot", 3.5),
    "chosen-true": Look("pink", 2, glyph="ring", radius=8),
    "chosen-validation": Look("gold", 2, glyph="square", radius=7),
    "chosen-penalty": Look("muted", 2, glyph="diamond", radius=9),
    "pen": Look("gold", 3.5),
    "training": Look("blue", 2, 1, _DASHED, "dot", 3.5),
    "true": Look("pink", 2.2, 1, (), "dot", 3.5),
    "measured": Look("plum", 1.5),
    "theorem": Look("blue", 1.5, 0, _LONG),
    "ahead": Look("line", 1.5),
    "bound": Look("muted", 1.5, 0, _DOTTED),
    "limit": Look("ink", 1.4, 0, _DASHED),
    "passed": Look("faint", 0, 0.55),
    "failed": Look("plum", 0, 1),
    "unsure": Look("gold", 1, 0.4),
    "unanswered": Look("orange", 1.5, 0.1, _DASHED),
    "kept": Look("green", 1.2, 0.3),
    "this-run": Look("ink", 0, 1, glyph="pointer", radius=6),
    "dead": Look("faint", 0, 0.35, glyph="dot", radius=2),
    "struck": Look("muted", 1.6, glyph="cross", radius=4),
    "just-died": Look("orange", 1.4, glyph="cross", radius=3),
    "bad-survivor": Look("pink", 0, 1, glyph="diamond", radius=4.5),
    "good-survivor": Look("green", 0, 1, glyph="dot", radius=3.5),
} | {
    f"series-{number}": Look(colour, 2, 1, dashes, "dot", 3.5)
    for number, (colour, dashes) in enumerate(
        [("blue", ()), ("orange", _DASHED), ("green", _DASH_DOT), ("gold", _DOTTED), ("pink", _SPARSE), ("sky", _LONG)]
        * 2
    )
}
