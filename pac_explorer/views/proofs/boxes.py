"""The two proofs about the tightest fit."""

from collections.abc import Iterator
from functools import lru_cache
from math import log, log1p

import numpy as np

from pac_explorer.model.classes.rectangle.strips import Strip, strips
from pac_explorer.model.classes.rectangle.tightest_fit import outermost
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.model.core.words import Words
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.experiments.realizability import perfect_member
from pac_explorer.views.graphics import Marks, Region, Shape
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, math, note


def _box(run: Run) -> Box | None:
    """The target. Where that is no box, one that labels every possible draw alike stands in."""
    c = run.target
    if run.knows_truth:
        fallback = c if run.scene.uses_target else None
        c = perfect_member(run.oracle, run.scene.spec) or fallback
    box = c.as_box(2) if c and c.columns(2) and run.scene.planar else None
    return Box(box.low, box.high) if box and np.isfinite(box.ends).all() else None


@lru_cache(maxsize=1)
def _strips_with_hits(run: Run) -> list[tuple[Strip, int]]:
    box = _box(run)
    if box is None:
        return []
    found = strips(box, run.oracle.distribution, run.scene.epsilon)
    return [(strip, int(strip.box.predict(run.sample.X).sum())) for strip in found]


def _strip_argument(run: Run) -> Iterator[Claim]:
    m, epsilon, sides = run.scene.m, run.scene.epsilon, 2 * run.scene.n
    found, spots = _strips_with_hits(run), run.sample.X
    yield Claim(
        f"Each side of c has a strip of probability ε/{sides}.",
        [Paragraph(f"h lies inside c. Along each side of c take a strip of probability ε/{sides}.")],
        shapes=[(Region(strip.box, "strip-lit"), f"ε/{sides}") for strip, _ in found],
    )
    yield Claim(
        "If every strip is hit, error ≤ ε.",
        [
            Paragraph("If every strip contains an example, h errs only inside the strips. So"),
            math(r"\text{error} \le \varepsilon"),
        ],
        ("error", "strip"),
    )
    hits = _hits(run)
    if hits:
        inside = np.flatnonzero(np.any([strip.box.predict(spots) for strip, _ in found], axis=0))
        yield Claim(
            f"This sample hits {sum(count > 0 for _, count in found)} of the strips." if found else "",
            hits,
            ("strip", "strip-empty"),
            inside,
        )
    one = m * log1p(-epsilon / sides)
    yield Claim(
        "One strip is seldom empty." if one < log(0.05) else "One strip can stay empty.",
        [
            Paragraph("All m examples miss a given strip with probability at most"),
            math(rf"(1 - \varepsilon/{sides})^m \le e^{{-m\varepsilon/{sides}}}"),
            *in_numbers(run, f"(1 - {real(epsilon / sides)})^{{{m}}} = {chance(one)}"),
        ],
        shapes=[
            (Region(strip.box, "strip-lit"), "one strip" if count else "empty")
            for strip, count in sorted(found, key=lambda pair: pair[1])[:1]
        ],
    )
    every = one + log(sides)
    all_strips = [(Region(strip.box, "strip-lit"), "") for strip, _ in found]
    yield Claim(
        "The union bound adds them up.",
        [
            Paragraph("By the union bound over the strips,"),
            math(rf"\Pr[\text{{error}} > \varepsilon] \le {sides}(1 - \varepsilon/{sides})^m"),
            *in_numbers(run, rf"{sides} \times {chance(one)} = {chance(every)}"),
            *conclusion(run, every),
        ],
        shapes=all_strips,
    )
    if not run.unsound:
        bound = rf"m \ge \frac{{{sides}}}{{\varepsilon}} \ln\frac{{{sides}}}{{\delta}}"
        enough = [Paragraph("That probability is at most δ once"), math(bound)]
        yield Claim("", enough, shapes=all_strips)


def _hits(run: Run) -> list[Paragraph]:
    found, epsilon = _strips_with_hits(run), run.scene.epsilon
    if not found:
        why = (
            "The strips are drawn only in the plane, when the target is visible and is a rectangle, "
            "or a rectangle is consistent with the whole population."
        )
        return [note(why)] if run.scene.draws_on else []
    lines = [
        Paragraph(strip.side, "body", Paragraph(f"✓ hit {hits:,}×", "good") if hits else Paragraph("✗ empty", "bad"))
        for strip, hits in found
    ]
    mass = run.oracle.as_trained().target_error(NEVER).value
    if mass <= epsilon + TOLERANCE and not run.unsound:
        lines.append(note(f"c has probability {rounded(mass)} ≤ ε, so no trial can fail, even with empty strips."))
    elif not all(hits for _, hits in found) and run.true_error and run.true_error.value <= epsilon + TOLERANCE:
        lines.append(note("A strip is empty, and yet the error is at most ε."))
    heaviest = max((strip.mass for strip, hits in found if hits), default=0)
    if isinstance(run.scene.distribution, OwnExamples) and heaviest > epsilon / 4 + TOLERANCE:
        lines.append(
            note(
                f"D has atoms, so a closed strip has probability up to {rounded(heaviest)}. "
                "A hit puts its inner edge in h."
            )
        )
    return lines


def _strip_marks(run: Run) -> Iterator[tuple[Shape, str]]:
    box = _box(run)
    if box and run.target is None:
        yield Region(box, "target"), "c, consistent with them all"
    counting = run.view.proof_stage not in (1, 2)  # the third line counts the hits
    for strip, hits in _strips_with_hits(run):
        if counting and not hits:
            yield Region(strip.box, "strip-empty"), "empty strip"
        else:
            yield Region(strip.box, "strip"), "strip, probability ε/4"


def _box_argument(run: Run) -> Iterator[Claim]:
    sample, words, fit = run.sample, Words.about(run.sample), run.fit
    edges = outermost(sample)
    touching = note(f"Its sides touch {words.rows(edges)}." if len(edges) else "With no positives, h is empty.")
    yield Claim(
        "h is right on the positives.",
        [Paragraph("h is the smallest rectangle around the positives, so it is right on them."), touching],
        ("hypothesis", "support"),
        sample.positives,
    )
    yield Claim(
        "Every consistent rectangle contains h.",
        [Paragraph("Any consistent rectangle B contains those positives too, so"), math(r"h \subseteq B")],
        ("hypothesis", "support"),
        edges,
    )
    yield Claim(
        "So only a negative in h matters.",
        [Paragraph("So a negative in h is in every such B. If there is none, h itself is consistent.")],
        ("hypothesis",),
        sample.negatives,
    )
    if fit and fit.verdict == "impossible":
        intruder = fit.witness[~sample.y[fit.witness]]
        ending = Paragraph(f"{words.capital_rows(intruder)} is a negative in h, so no rectangle is consistent.", "bad")
        yield Claim("", [ending], ("hypothesis", "witness"), fit.witness)
    elif fit:
        ending = Paragraph(
            f"h contains 0 of {counted(len(sample.negatives), 'negative')}, so it is consistent.", "good"
        )
        yield Claim("", [ending], ("hypothesis",), sample.negatives)


def _box_marks(run: Run) -> Iterator[tuple[Shape, str]]:
    edges = outermost(run.sample)
    if len(edges):
        yield Marks(run.sample.X[edges], "support"), "sets a side of h"


STRIPS = Proof("strips", "Why few examples suffice", _strip_argument, marks=_strip_marks)
BOUNDING_BOX = Proof(
    "bounding-box", "Why it finds a consistent h if one exists", _box_argument, False, marks=_box_marks
)
