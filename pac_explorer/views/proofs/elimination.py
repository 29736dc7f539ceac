"""The two proofs about elimination. With De Morgan's flip, positives and negatives change places."""

from collections.abc import Iterator
from math import log

import numpy as np

from pac_explorer.model.core.notation import counted, latex_number
from pac_explorer.model.core.words import Words
from pac_explorer.views.charts.chances import chances_of
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers, integer, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, math, note


def _error_argument(run: Run) -> Iterator[Claim]:
    scene, reduction = run.scene, run.scene.reduction
    assert reduction
    part, count, kind = reduction.part, reduction.count, reduction.labels[0]
    found = chances_of(run).value if run.knows_truth else None
    yield Claim(
        f"h errs only on {kind}s.",
        [Paragraph(f"h keeps every {part} of c, so it errs only on {kind}s.")],
        ("kept", "failed"),
        columns=True,
    )
    adding = [
        Paragraph(f"Let qᵢ be the probability of a {kind} that eliminates {part} i. Over those that h keeps,"),
        math(r"\text{error} \le \sum q_i"),
    ]
    if found and run.true_error and not run.unsound:
        about = "" if found.exact and run.true_error.exact else r"\ \text{(estimates)}"
        error, kept = latex_number(error_text(run.true_error.value)), latex_number(error_text(found.kept_sum))
        adding.append(math(rf"{error} \le {kept}{about}"))
    yield Claim("Its error is at most Σ qᵢ.", adding, ("kept", "failed"), columns=True)
    # A count that is written with a power of ten needs brackets to be a divisor.
    divisor = f"({integer(count)})" if "^" in integer(count) else integer(count)
    share = f"{real(scene.epsilon)}/{divisor}"
    calling = [
        Paragraph(f"Of the L {part}s, call one bad if qᵢ > ε/L. If no bad one is left, error ≤ ε."),
        *in_numbers(run, rf"\varepsilon/L = {share} = {real(scene.epsilon / min(count, 10**300))}"),
    ]
    if found:
        left = int((found.bad(scene.epsilon) & found.kept).sum())
        calling.append(Paragraph(f"Bad {part}s left", "body", Paragraph(str(left), "bad" if left else "good")))
    yield Claim(f"Only a bad {part} can hurt.", calling, ("failed", "limit"), columns=True)
    yield Claim(
        "Each example may eliminate one.",
        [
            Paragraph("A given bad one survives with probability at most"),
            math(r"(1 - \varepsilon/L)^m \le e^{-m\varepsilon/L}"),
        ],
        ("failed", "settled", "struck"),
        columns=True,
    )
    total = log(count) - scene.m * scene.epsilon / min(count, 10**300)
    numbers = rf"{integer(count)}\, e^{{-{scene.m} \cdot {share}}} = {chance(total)}"
    union = [Paragraph("By the union bound,"), math(r"\Pr[\text{error} > \varepsilon] \le L e^{-m\varepsilon/L}")]
    yield Claim("", [*union, *in_numbers(run, numbers), *conclusion(run, total)], ("failed", "limit"), columns=True)


def _fit_argument(run: Run) -> Iterator[Claim]:
    reduction, sample, fit = run.scene.reduction, run.sample, run.fit
    words = Words.about(sample)
    assert reduction
    part, flipped = reduction.part, reduction.flipped
    keeping, checking = reduction.labels
    value, does = ("false", "rejects") if flipped else ("true", "accepts")
    keepers, checkers = np.flatnonzero(sample.y != flipped), np.flatnonzero(sample.y == flipped)
    kept = [Paragraph(f"h keeps each {part} that is {value} on all {keeping}s, so it is right on them.")]
    if fit and fit.shown:
        kept.append(note(f"After {counted(len(keepers), keeping)}, h = {words.concept(fit.shown)}."))
    yield Claim(f"h is right on the {keeping}s.", kept, rows=keepers, columns=True)
    yield Claim(
        f"Any consistent g {does} all that h does.",
        [
            Paragraph(f"A consistent g can use only those {part}s, so it {does} all that h {does}."),
            math(r"g(x) \le h(x) \text{ for every } x" if flipped else r"h(x) \le g(x) \text{ for every } x"),
        ],
        columns=True,
    )
    yield Claim(
        f"So check h on the {checking}s.",
        [Paragraph(f"So if h {does} a {checking}, every such g does. If not, h itself is consistent.")],
        rows=checkers,
        columns=True,
    )
    if fit and fit.verdict == "impossible":
        culprit = fit.witness[sample.y[fit.witness] == flipped]
        ending = Paragraph(f"h {does} {words.rows(culprit)}, so no hypothesis is consistent.", "bad")
        yield Claim("", [ending], ("witness",), fit.witness, columns=True)
    elif fit and fit.hypothesis:
        ending = Paragraph(f"h {does} 0 of {counted(len(checkers), checking)}, so it is consistent.", "good")
        yield Claim("", [ending], rows=checkers, columns=True)


ERROR = Proof("elimination-error", "Why few examples suffice", _error_argument, chart="chances")
FITS = Proof("elimination-fits", "Why it finds a consistent h if one exists", _fit_argument, needs_draws=False)
