"""The proofs that count hypotheses."""

from collections.abc import Iterator
from math import log

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded
from pac_explorer.views.charts.hypotheses import census_of
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, math


def _log_size(now: Situation) -> float:
    """Infinite only for DNF on more than a thousand variables."""
    return float(now.scene.log_size or 0)


def _size_bound(now: Situation) -> list[Paragraph]:
    counts_formulas = now.scene.capacity.counts_formulas
    return in_numbers(now, f"|H| ≤ {chance(_log_size(now))}") if counts_formulas else []


def _finite_argument(now: Situation) -> Iterator[Claim]:
    scene, log_size = now.scene, _log_size(now)
    one = -scene.m * scene.epsilon
    failing = "returns a bad h" if scene.method.learner.gives_up else "can fail"
    yield Claim(
        "Only a bad h that fits can fail.",
        [Paragraph(f"Call h bad if its true error is above ε. A run {failing} only if a bad h fits every draw.")],
        ("bad-survivor", "limit"),
    )
    yield Claim(
        "Each draw may kill a bad h.",
        [
            Paragraph("One bad h survives m draws with chance"),
            math("(1 − error)^{m} ≤ e^{−mε}"),
            *in_numbers(now, f"e^{{−{scene.m}·{rounded(scene.epsilon)}}} = {chance(one)}"),
        ],
        ("dead", "just-died", "limit"),
    )
    total = f"{chance(log_size)} × {chance(one)} = {chance(log_size + one)}"
    yield Claim(
        "The union bound adds up over H.",
        [
            Paragraph("Add that up over H:"),
            math("Pr[any] ≤ E[bad survivors] ≤ |H| e^{−mε}"),
            *_size_bound(now),
            *in_numbers(now, total),
            *conclusion(now, log_size + one),
        ],
        ("dead", "just-died", "bad-survivor", "limit"),
    )
    if now.knows_truth and (census := census_of(now).value):
        counts = [
            Paragraph("Bad survivors"),
            Paragraph("Expected, exactly", "body", Paragraph(rounded(census.expected_bad), "strong")),
            Paragraph("In this run", "body", Paragraph(f"{census.bad_survivors:,}", "strong")),
        ]
        yield Claim("", counts, ("bad-survivor", "limit"))


def _occam_argument(now: Situation) -> Iterator[Claim]:
    scene, h = now.scene, now.answer
    yield Claim(
        "Few hypotheses are short.",
        [Paragraph("Before any draw, grade H by length."), math("|H_{k}| = C(n, k) ≤ n^{k}")],
        ("true",),
    )
    yield Claim(
        "Each length gets a share of δ.",
        [Paragraph("Give length k its share of δ. The shares add up to δ."), math("δ_{k} = δ / (k(k + 1))")],
        ("true",),
    )
    yield Claim(
        "The bound holds for every k.",
        [
            Paragraph("With probability at least 1 − δ, the finite-class bound then holds for all k at once:"),
            math("error ≤ ln(|H_{k}| k(k + 1)/δ) / m"),
        ],
        ("true",),
    )
    if h is not None and scene.draws_on and scene.m and not now.unsound:
        length = h.size()[0]
        razor = bounds.occam(scene.n, length).epsilon_for(scene.m, scene.delta)
        whole_class = (_log_size(now) - log(scene.delta)) / scene.m
        vacuous = " (vacuous)"
        found = f"k = {length}: error ≤ {rounded(razor)}{vacuous if razor >= 1 else ''}"
        yield Claim(found, [Paragraph("For the h that was found,"), math(found)], ("found", "true"))
        counted = f"ln(2^{{{scene.n}}}/δ) / {scene.m} = {rounded(whole_class)}{vacuous if whole_class >= 1 else ''}"
        yield Claim("", [Paragraph("Counting the whole class instead:"), math(counted)], ("bound", "found"))


def _agnostic_argument(now: Situation) -> Iterator[Claim]:
    scene = now.scene
    one = log(2) - scene.m * scene.epsilon**2 / 2
    yield Claim(
        "Estimates within ε/2 are enough.",
        [
            Paragraph(
                "If every h has training error within ε/2 of its true error, "
                "the fewest errors are within ε of the best."
            )
        ],
        ("true", "best", "limit"),
    )
    yield Claim(
        "Hoeffding bounds one estimate.",
        [
            Paragraph("By Hoeffding's inequality, one h strays further with chance at most"),
            math("2 e^{−mε²/2}"),
            *in_numbers(now, f"2 e^{{−{scene.m}·{rounded(scene.epsilon)}²/2}} = {chance(one)}"),
        ],
        ("training", "true"),
    )
    total = _log_size(now) + one
    yield Claim(
        "",
        [
            Paragraph("By the union bound over H"),
            math("Pr[excess > ε] ≤ 2 |H| e^{−mε²/2}"),
            *_size_bound(now),
            *in_numbers(now, f"{chance(_log_size(now))} × {chance(one)} = {chance(total)}"),
            *conclusion(now, total, "excess"),
        ],
        ("true", "best", "limit"),
    )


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
    chart="curve",
    also_for=lambda scene: scene.log_size is not None and scene.method.learner.minimises_errors,
)
