"""Text with a purpose, for a panel or a terminal. Only a teacher's own words are markup, so names are safe."""

import re
from dataclasses import dataclass
from math import floor
from typing import Literal, TypeAlias

from pac_explorer.markup.blocks import Blocks, plain_text
from pac_explorer.markup.parsing import parse, parse_prose
from pac_explorer.model.concepts.constant import ALWAYS, NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE, Measure
from pac_explorer.model.core.notation import UNICODE, counted, fraction_text, rounded
from pac_explorer.model.core.online import MistakeBound
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.guarantee import confidence_text
from pac_explorer.model.experiments.learner_spec import LearnerSpec

# A hint speaks to whoever is at the window, so exported figures leave it out. "lit" and "failed" are lines of code.
Kind: TypeAlias = Literal[
    "headline", "large", "strong", "body", "note", "hint", "good", "bad", "formula", "math",
    "code", "lit", "failed", "rule", "banner", "display", "markdown",
]  # fmt: skip
MATHS: tuple[Kind, ...] = ("math", "display")
PARTS_SHOWN = 6
_VERDICT_MARKS = {"consistent": "✓", "impossible": "✗", "undecided": "?"}


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of a panel, a slide or a caption. `aside` stands at its right, in the style of its own kind.

    The text is LaTeX for the kinds in MATHS, Markdown for "markdown", and else shown exactly as it is.
    If it has blocks, those are shown, and the text is only their words.
    """

    text: str
    kind: Kind = "body"
    aside: "Paragraph | None" = None
    leaves_out_parts: bool = False  # it is a concept's formula with dots in the place of some of its parts
    blocks: Blocks = ()

    @staticmethod
    def of(blocks: Blocks, kind: Kind = "markdown") -> "Paragraph":
        return Paragraph("\n".join(plain_text(block, spoken) for block in blocks), kind, blocks=blocks)

    @property
    def content(self) -> Blocks:
        """Nothing for plain text or a formula."""
        return self.blocks or (parse(self.text) if self.kind == "markdown" else ())

    @property
    def plain(self) -> str:
        """Its text, with a formula put into words that a screen reader can read."""
        return spoken(self.text) if self.kind in MATHS else self.text


RULE = Paragraph("", "rule")


def note(text: str) -> Paragraph:
    return Paragraph(text, "note")


def hint(text: str) -> Paragraph:
    return Paragraph(text, "hint")


def math(latex: str) -> Paragraph:
    return Paragraph(latex, "math")


def headline(text: str) -> Paragraph:
    return Paragraph(text, "headline")


def number_row(name: str, value: str) -> Paragraph:
    return Paragraph(name, "body", Paragraph(value, "strong"))


def formula_paragraph(h: Concept, names: Names, symbol: str = "h", most: int | None = PARTS_SHOWN) -> Paragraph:
    """A concept as an equation, cut short after about `most` parts."""
    if most and h.has_short_parts:
        most *= 2
    text = h.write(names, UNICODE, most)
    cut_short = UNICODE.dots in text and h.is_cut_short(names, most)  # the first test only saves time
    count, part = h.size()
    remark = ""
    if h in (NEVER, ALWAYS):
        remark = f"  ({UNICODE.sign(h == ALWAYS)} everywhere)"
    elif cut_short and count > 1:
        remark = f"  ({counted(count, part)})"
    return Paragraph(f"{symbol}{h.relation} {text}{remark}", "formula", leaves_out_parts=cut_short)


def formula(h: Concept, names: Names, symbol: str = "h", most: int | None = PARTS_SHOWN) -> str:
    return formula_paragraph(h, names, symbol, most).text


def spot_text(x: Array) -> str:
    bits = x.dtype == bool
    most = 24 if bits else 4
    values = x[:most].tolist()
    cut = "…" if len(x) > most else ""
    if bits:
        return "".join(f"{value:d}" for value in values) + cut
    return UNICODE.number(values[0], 15) if len(x) == 1 else f"({', '.join(map(UNICODE.number, values))}{cut})"


def error_text(value: float) -> str:
    if 0.9995 <= value < 1 - TOLERANCE:
        return fraction_text(value)
    return f"{value:.3f}" if value >= 0.01 else rounded(value, 2)


def bound_text(bound: MistakeBound) -> str:
    """A mistake bound, rounded down, since rounding up to a whole number would allow one mistake more."""
    return f"{floor(bound.value):,}" if bound.value >= 100 else rounded(floor(100 * bound.value) / 100, 4)


def in_most_runs(delta: float) -> str:
    """The opening of a sentence that states a generalization bound."""
    return f"With probability at least {confidence_text(delta)}"


def measure_text(measure: Measure) -> str:
    if measure.interval is None:
        return error_text(measure.value)
    return f"about {error_text(measure.value)} ({error_text(measure.interval[0])} to {error_text(measure.interval[1])})"


def verdict_line(fit: Fit, spec: LearnerSpec, m: int) -> Paragraph:
    """The verdict. It is good news only of a built-in learner: a user's own may miss what the class can do."""
    text = verdict_text(fit, spec, m)
    if fit.verdict == "impossible":
        return Paragraph(text, "bad")
    if fit.verdict == "consistent" and not spec.own:
        return Paragraph(text, "good")
    return Paragraph(text, "strong")


def verdict_text(fit: Fit, spec: LearnerSpec, m: int) -> str:
    return f"{_VERDICT_MARKS[fit.verdict]} {verdict_words(fit, spec, m)}"


def verdict_words(fit: Fit, spec: LearnerSpec, m: int) -> str:
    """The verdict without its mark."""
    if fit.verdict == "impossible":
        return f"No {spec.noun} is consistent"
    if fit.verdict == "undecided":
        return "Undecided"
    if spec.own:  # "consistent" would seem to praise the user's learner
        return f"Some {spec.noun} is consistent"
    if m == 0:
        return "Consistent (no examples yet)"
    if m == 1:
        return "Consistent with the one example"
    return f"Consistent with all {m:,} examples"


def spoken(latex: str) -> str:
    """A formula as plain text, for screen readers and search."""
    from pac_explorer.views.mathml import speech  # the first screen has no formula

    return speech.spoken(latex)


def words_of(markdown: str) -> str:
    """One line of a lesson's Markdown, such as a title or an option, as plain text."""
    if not re.search(r"[\\$*_`&~\[<@]", markdown):
        return markdown
    return " ".join(plain_text(block, spoken) for block in parse_prose(f"&#32;{markdown}")).strip()
