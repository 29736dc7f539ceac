"""The proofs that count hypotheses."""

from collections.abc import Iterator
from math import log

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded
from pac_explorer.views.charts.hypotheses import census_of
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, math


def _log_size(run: Run) -> float:
    """ln|H| as a float, which is infinite only for DNF on more than a thousand variables."""
    return float(run.scene.log_size or 0)


def _size_bound(run: Run) -> list[Paragraph]:
    counts_formulas = run.scene.capacity.counts_formulas
    return in_numbers(run, rf"|H| \le {chance(_log_size(run))}") if counts_formulas else []


def _finite_argument(run: Run) -> Iterator[Claim]:
    scene, log_size = run.scene, _log_size(run)
    one = -scene.m * scene.epsilon
    failing = "returns a bad h" if scene.spec.learner.gives_up else "can fail"
    yield Claim(
        "Failure needs a bad, consistent h.",
        [
            Paragraph(
                f"Call h bad if its true error is above ε. The learner {failing} only if some bad h is consistent "
                "with the sample."
            )
        ],
        ("bad-survivor", "limit"),
    )
    yield Claim(
        "Each example may rule out a bad h.",
        [
            Paragraph("A given bad h survives m independent examples with probability"),
            math(r"(1 - \text{error})^m \le e^{-m\varepsilon}"),
            *in_numbers(run, rf"e^{{-{scene.m} \cdot {real(scene.epsilon)}}} = {chance(one)}"),
        ],
        ("dead", "just-died", "limit"),
    )
    total = rf"{chance(log_size)} \times {chance(one)} = {chance(log_size + one)}"
    yield Claim(
        "The union bound sums over H.",
        [
            Paragraph("By the union bound over H,"),
            math(r"\Pr[\text{any}] \le \mathbb{E}[\text{bad survivors}] \le |H|\, e^{-m\varepsilon}"),
            *_size_bound(run),
            *in_numbers(run, total),
            *conclusion(run, log_size + one),
        ],
        ("dead", "just-died", "bad-survivor", "limit"),
    )
    census = census_of(run).value if run.knows_truth else None
    if census:
        counts = [
            Paragraph("Bad survivors"),
            Paragraph("Expected, exactly", "body", Paragraph(rounded(census.expected_bad), "strong")),
            Paragraph("In this trial", "body", Paragraph(f"{census.bad_survivors:,}", "strong")),
        ]
        yield Claim("", counts, ("bad-survivor", "limit"))


def _error_bound(value: float) -> str:
    return rf"{real(value)}\ \text{{(vacuous)}}" if value >= 1 else real(value)


def _occam_argument(run: Run) -> Iterator[Claim]:
    scene, h = run.scene, run.answer
    yield Claim(
        "Few hypotheses are short.",
        [Paragraph("Before sampling, group the hypotheses by their length k:"), math(r"|H_k| = \binom{n}{k} \le n^k")],
        ("true",),
    )
    yield Claim(
        "Each length gets a part of δ.",
        [
            Paragraph("Give each length k its own part of δ. The parts add up to δ:"),
            math(r"\delta_k = \frac{\delta}{k(k + 1)}"),
        ],
        ("true",),
    )
    yield Claim(
        "The bound holds for every k.",
        [
            Paragraph("With probability at least 1 − δ, the finite-class bound then holds for all k at once:"),
            math(r"\text{error} \le \frac{\ln(|H_k|\, k(k + 1)/\delta)}{m}"),
        ],
        ("true",),
    )
    if h is not None and scene.draws_on and scene.m and not run.unsound:
        length = h.size()[0]
        razor = bounds.occam(scene.n, length).epsilon_for(scene.m, scene.delta)
        whole_class = (_log_size(run) - log(scene.delta)) / scene.m
        brief = f"k = {length}: error ≤ {rounded(razor)}{' (vacuous)' if razor >= 1 else ''}"
        found = rf"k = {length}\colon\ \text{{error}} \le {_error_bound(razor)}"
        yield Claim(brief, [Paragraph("For the h that was found,"), math(found)], ("found", "true"))
        counted = rf"\ln(2^{{{scene.n}}}/\delta) / {scene.m} = {_error_bound(whole_class)}"
        yield Claim("", [Paragraph("The bound for the whole class is"), math(counted)], ("bound", "found"))


def _agnostic_argument(run: Run) -> Iterator[Claim]:
    scene = run.scene
    one = log(2) - scene.m * scene.epsilon**2 / 2
    yield Claim(
        "Estimates within ε/2 are enough.",
        [
            Paragraph(
                "If every h has training error within ε/2 of its true error, then ERM comes within ε of the best in H."
            )
        ],
        ("true", "best", "limit"),
    )
    yield Claim(
        "Hoeffding bounds one estimate.",
        [
            Paragraph("By Hoeffding's inequality, a given h deviates further with probability at most"),
            math(r"2 e^{-m\varepsilon^2/2}"),
            *in_numbers(run, rf"2 e^{{-{scene.m} \cdot ({real(scene.epsilon)})^2/2}} = {chance(one)}"),
        ],
        ("training", "true"),
    )
    total = _log_size(run) + one
    yield Claim(
        "",
        [
            Paragraph("By the union bound over H,"),
            math(r"\Pr[\text{excess} > \varepsilon] \le 2 |H|\, e^{-m\varepsilon^2/2}"),
            *_size_bound(run),
            *in_numbers(run, rf"{chance(_log_size(run))} \times {chance(one)} = {chance(total)}"),
            *conclusion(run, total, "excess"),
        ],
        ("true", "best", "limit"),
    )


OCCAM = Proof("occam", "Occam's razor", _occam_argument, chart="occam")
FINITE_CLASS = Proof(
    "finite-class",
    "Why consistency suffices in a finite class",
    _finite_argument,
    chart="hypotheses",
    also_for=lambda scene: scene.log_size is not None and not scene.spec.learner.minimises_errors,
)
AGNOSTIC = Proof(
    "agnostic",
    "Why ERM is nearly best",
    _agnostic_argument,
    chart="curve",
    also_for=lambda scene: scene.log_size is not None and scene.spec.learner.minimises_errors,
)
