"""From the growth function to a number of draws."""

import math
from collections.abc import Iterator

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded, whole, whole_from_log
from pac_explorer.views import text
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, figure_row, note


def _argument(now: Situation) -> Iterator[Claim]:
    scene, d = now.scene, now.scene.vc_dimension or 1
    m, epsilon, least = scene.m, scene.epsilon, math.ceil(round(8 / max(scene.epsilon, 1e-300), 9))
    yield Claim(
        "Imagine m more draws.",
        [
            Paragraph("Imagine m more draws. For m ≥ 8/ε, a bad h errs on εm/2 of them at least half of the time:"),
            text.math("Pr[a bad h fits] ≤ 2 Pr[B]"),
            note("B: some h fits the first m, and errs εm/2 times on the second."),
        ],
        ("error",),
    )
    one = -epsilon * m / 2 * math.log(2)
    yield Claim(
        "Swaps rarely hide every error.",
        [
            Paragraph(
                "Swap each draw with its twin by a coin. All errors of one h land in the second half with chance"
            ),
            text.math("≤ 2^{−εm/2}"),
            *in_numbers(now, f"2^{{−{rounded(epsilon)}·{m}/2}} = {chance(one)}"),
        ],
    )
    log_labellings = float(bounds.log_sauer(d, 2 * m))
    labellings = whole(bounds.sauer(d, 2 * m)) if log_labellings < 600 else whole_from_log(log_labellings)
    yield Claim(
        "Only labellings count, and Sauer bounds them.",
        [
            Paragraph("On 2m points, only the labellings of H differ. By Sauer's lemma there are"),
            text.math("Π(2m) ≤ Σ_{i≤d} C(2m, i)"),
            *in_numbers(now, f"d = {whole(d)}: Π({2 * m}) ≤ {labellings}"),
        ],
    )
    risk = bounds.log_growth_risk(d, m, epsilon)
    too_few = [note(f"The first step needs m ≥ {whole(least)}.")] * scene.draws_on
    yield Claim(
        "The union bound adds them up.",
        [
            Paragraph("Add up over the labellings:"),
            text.math("Pr[a bad h fits] ≤ 2 Π(2m) 2^{−εm/2}"),
            *in_numbers(now, f"2 × {labellings} × {chance(one)} = {chance(risk)}"),
            *(conclusion(now, risk) if m >= least else too_few),
        ],
    )
    if scene.draws_on and not now.unsound:
        exact, loose = bounds.growth_draws(d, epsilon, scene.delta), bounds.vc(d).m_for(epsilon, scene.delta)
        lines = [
            figure_row("It reaches δ at m", whole(exact)),
            figure_row("Solved loosely: the VC bound", whole(loose)),
        ]
        yield Claim("", [Paragraph("A polynomial loses to an exponential."), *lines])


GROWTH = Proof(
    "growth",
    "From growth to draws",
    _argument,
    also_for=lambda scene: bool(scene.vc_dimension) and not scene.method.learner.minimises_errors,
)
