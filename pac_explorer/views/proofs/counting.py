"""The proofs that count hypotheses."""

from collections.abc import Iterator
from math import log

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded
from pac_explorer.views.charts.hypotheses import census_of
from pac_explorer.views.proofs.proof import Proof, Stage, chance, conclusion, in_numbers
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, math, note


def _log_size(now: Situation) -> float:
    """Infinite only for DNF on more than a thousand variables."""
    return float(now.scene.log_size or 0)


def _size_bound(now: Situation) -> Stage:
    counts_formulas = now.scene.method.output_class.capacity.counts_formulas
    return in_numbers(now, f"|H| ≤ {chance(_log_size(now))}") if counts_formulas else []


def _finite_argument(now: Situation) -> Iterator[Stage]:
    scene, log_size = now.scene, _log_size(now)
    one = -scene.m * scene.epsilon
    failing = "returns a bad h" if scene.method.learner.gives_up else "can fail"
    yield [Paragraph(f"Call h bad if its true error is above ε. A run {failing} only if a bad h fits every draw.")]
    yield [note("One bad h survives m draws with chance"), math("(1 − error)^{m} ≤ e^{−mε}")]
    yield in_numbers(now, f"e^{{−{scene.m}·{rounded(scene.epsilon)}}} = {chance(one)}")
    yield [note("Add that up over H:"), math("Pr[any] ≤ E[bad survivors] ≤ |H| e^{−mε}")]
    total = f"{chance(log_size)} × {chance(one)} = {chance(log_size + one)}"
    yield [*_size_bound(now), *in_numbers(now, total), *conclusion(now, log_size + one)]
    if now.knows_truth and (census := census_of(now).value):
        yield [
            Paragraph("Expected, exactly", "body", Paragraph(rounded(census.expected_bad), "strong")),
            Paragraph("In this run", "body", Paragraph(f"{census.bad_survivors:,}", "strong")),
        ]


def _occam_argument(now: Situation) -> Iterator[Stage]:
    scene, h = now.scene, now.answer
    yield [Paragraph("Before any draw, grade H by length."), math("|H_{k}| = C(n, k) ≤ n^{k}")]
    yield [note("Give length k its share of δ. The shares add up to δ."), math("δ_{k} = δ / (k(k + 1))")]
    yield [note("The finite-class bound then holds for all k at once:"), math("error ≤ ln(|H_{k}| k(k + 1)/δ) / m")]
    if h is not None and scene.draws_on and scene.m and not now.unsound:
        length = h.size()[0]
        razor = bounds.occam(scene.n, length).epsilon_for(scene.m, scene.delta)
        whole_class = (_log_size(now) - log(scene.delta)) / scene.m
        vacuous = " (vacuous)"
        yield [math(f"k = {length}: error ≤ {rounded(razor)}{vacuous if razor >= 1 else ''}")]
        yield [
            note("Counting the whole class instead:"),
            math(f"ln(2^{{{scene.n}}}/δ) / {scene.m} = {rounded(whole_class)}{vacuous if whole_class >= 1 else ''}"),
        ]


def _agnostic_argument(now: Situation) -> Iterator[Stage]:
    scene = now.scene
    one = log(2) - scene.m * scene.epsilon**2 / 2
    yield [
        Paragraph(
            "If every h has training error within ε/2 of its true error, the fewest errors are within ε of the best."
        )
    ]
    yield [note("By Hoeffding's inequality, one h strays further with chance at most"), math("2 e^{−mε²/2}")]
    yield in_numbers(now, f"2 e^{{−{scene.m}·{rounded(scene.epsilon)}²/2}} = {chance(one)}")
    yield [note("By the union bound over H"), math("Pr[excess > ε] ≤ 2 |H| e^{−mε²/2}")]
    total = _log_size(now) + one
    numbers = f"{chance(_log_size(now))} × {chance(one)} = {chance(total)}"
    yield [*_size_bound(now), *in_numbers(now, numbers), *conclusion(now, total, "excess")]


OCCAM = Proof("occam", "Occam's razor", _occam_argument, chart="occam")
FINITE_CLASS = Proof(
    "finite-class",
    "Why any fit will do in a finite class",
    _finite_argument,
    chart="hypotheses",
    also_for=lambda scene: scene.log_size is not None and not scene.method.learner.minimises_errors,
)
AGNOSTIC = Proof(
    "agnostic",
    "Why the fewest errors are nearly best",
    _agnostic_argument,
    also_for=lambda scene: scene.log_size is not None and scene.method.learner.minimises_errors,
)
