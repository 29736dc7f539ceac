"""Text with a purpose, for a panel or a terminal. Only a teacher's own words are markup, so names are safe."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pac_explorer.model.concepts.constant import ALWAYS, NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE, Measure
from pac_explorer.model.core.notation import UNICODE, counted, fraction_text, rounded
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.guarantee import share_lost
from pac_explorer.model.experiments.method import Method

# A hint speaks to whoever is at the window, so exported figures leave it out. "lit" and "failed" are lines of code.
Kind: TypeAlias = Literal[
    "headline", "figure", "strong", "body", "note", "hint", "good", "bad", "formula", "math",
    "code", "lit", "failed", "rule", "banner", "display", "markdown",
]  # fmt: skip
MATHS: tuple[Kind, ...] = ("math", "display")
PARTS_SHOWN = 6


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of a panel, a slide or a caption. `aside` stands at its right, in the style of its own kind.

    The text is LaTeX for the kinds in MATHS, Markdown for "markdown", and else shown exactly as it is.
    """

    text: str
    kind: Kind = "body"
    aside: "Paragraph | None" = None

    @property
    def plain(self) -> str:
        """Its text, with a formula put into words that a screen reader can read."""
        return spoken(self.text) if self.kind in MATHS else self.text

    @property
    def leaves_out_parts(self) -> bool:
        """It is a concept's formula with dots in the place of some of its parts."""
        return self.kind == "formula" and UNICODE.dots in self.text


RULE = Paragraph("", "rule")


def note(text: str) -> Paragraph:
    return Paragraph(text, "note")


def hint(text: str) -> Paragraph:
    return Paragraph(text, "hint")


def math(latex: str) -> Paragraph:
    return Paragraph(latex, "math")


def headline(text: str) -> Paragraph:
    return Paragraph(text, "headline")


def figure_row(name: str, value: str) -> Paragraph:
    return Paragraph(name, "body", Paragraph(value, "strong"))


def formula(h: Concept, names: Names, symbol: str = "h", most: int | None = PARTS_SHOWN) -> str:
    count, part = h.size()
    text = h.write(names, UNICODE, most and most * (2 if part in ("literal", "variable") else 1))  # those are short
    size = f"  ({counted(count, part)})" if UNICODE.dots in text and count > 1 else ""
    if h in (NEVER, ALWAYS):
        size = f"  ({UNICODE.sign(h == ALWAYS)} everywhere)"
    return f"{symbol}{h.relation} {text}{size}"


def spot_text(x: Array) -> str:
    bits = x.dtype == bool
    most = 24 if bits else 4
    values, cut = x[:most].tolist(), "…" * (len(x) > most)
    if bits:
        return "".join(f"{value:d}" for value in values) + cut
    return UNICODE.number(values[0], 15) if len(x) == 1 else f"({', '.join(map(UNICODE.number, values))}{cut})"


def error_text(value: float) -> str:
    if 0.9995 <= value < 1 - TOLERANCE:
        return fraction_text(value)
    return f"{value:.3f}" if value >= 0.01 else rounded(value, 2)


def in_most_runs(delta: float) -> str:
    """The opening of a sentence that states a generalization bound."""
    return f"In at least {100 - share_lost(delta):f}% of runs"


def measure_text(measure: Measure) -> str:
    if measure.interval is None:
        return error_text(measure.value)
    return f"about {error_text(measure.value)} ({error_text(measure.interval[0])} to {error_text(measure.interval[1])})"


def verdict_line(fit: Fit, method: Method, m: int) -> Paragraph:
    """Green is for the learner on show, so a user's own does not get it from what the class can do."""
    text = verdict_text(fit, method, m)
    if fit.verdict == "consistent" and not method.own:
        return Paragraph(text, "good")
    return Paragraph(text, "bad" if fit.verdict == "impossible" else "strong")


def verdict_text(fit: Fit, method: Method, m: int) -> str:
    if fit.verdict == "impossible":
        return f"✗ No {method.noun} fits"
    if fit.verdict == "undecided":
        return "? Undecided"
    if method.own:  # "consistent" would seem to praise the user's learner
        return f"✓ Some {method.noun} fits"
    return "✓ Consistent" + {0: " (no examples yet)", 1: " with the one example"}.get(m, f" with all {m:,} examples")


def spoken(latex: str) -> str:
    """A formula as plain text, for screen readers and search."""
    from pac_explorer.views.mathml import speech  # the first screen has no formula

    return speech.spoken(latex)
