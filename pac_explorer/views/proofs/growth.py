"""From the growth function to a number of draws."""

import math
from collections.abc import Iterator

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import latex_number, whole, whole_from_log
from pac_explorer.views import text
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers, integer, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note, number_row


def _argument(run: Run) -> Iterator[Claim]:
    scene, d = run.scene, run.scene.vc_dimension or 1
    m, epsilon = scene.m, scene.epsilon
    least = math.ceil(round(8 / max(epsilon, 1e-300), 9))
    yield Claim(
        "Imagine a second sample.",
        [
            Paragraph(
                "Imagine m more examples. For m ≥ 8/ε, a bad h errs on εm/2 or more of them with probability at "
                "least ½:"
            ),
            text.math(r"\Pr[\text{bad consistent $h$}] \le 2 \Pr[B]"),
            note(
                "B is the event that some h is consistent with the first m, and errs at least εm/2 times on the rest."
            ),
        ],
        ("error",),
    )
    one = -epsilon * m / 2 * math.log(2)
    yield Claim(
        "Swaps rarely hide every error.",
        [
            Paragraph(
                "Swap each example with its twin at random. All errors of a given h land in the second half with "
                "probability"
            ),
            text.math(r"\le 2^{-\varepsilon m/2}"),
            *in_numbers(run, rf"2^{{-{real(epsilon)} \cdot {m}/2}} = {chance(one)}"),
        ],
    )
    log_labellings = float(bounds.log_sauer(d, 2 * m))
    labellings = (
        integer(bounds.sauer(d, 2 * m)) if log_labellings < 600 else latex_number(whole_from_log(log_labellings))
    )
    yield Claim(
        "Only labellings count, and Sauer bounds them.",
        [
            Paragraph("On 2m points, only the labellings of H differ. By Sauer's lemma there are"),
            text.math(r"\Pi(2m) \le \sum_{i \le d} \binom{2m}{i}"),
            *in_numbers(run, rf"d = {integer(d)}\colon\ \Pi({2 * m}) \le {labellings}"),
        ],
    )
    risk = bounds.log_growth_risk(d, m, epsilon)
    too_few = [note(f"The first step needs m ≥ {whole(least)}.")] if scene.draws_on else []
    yield Claim(
        "The union bound adds them up.",
        [
            Paragraph("Take the union bound over the labellings:"),
            text.math(r"\Pr[\text{bad consistent $h$}] \le 2\, \Pi(2m)\, 2^{-\varepsilon m/2}"),
            *in_numbers(run, rf"2 \times {labellings} \times {chance(one)} = {chance(risk)}"),
            *(conclusion(run, risk) if m >= least else too_few),
        ],
    )
    if scene.draws_on and not run.unsound:
        exact, loose = bounds.growth_draws(d, epsilon, scene.delta), bounds.vc(d).m_for(epsilon, scene.delta)
        lines = [
            number_row("It reaches δ at m", whole(exact)),
            number_row("Solved loosely: the VC bound", whole(loose)),
        ]
        yield Claim("", [Paragraph("A polynomial loses to an exponential."), *lines])


GROWTH = Proof(
    "growth",
    "From growth to sample complexity",
    _argument,
    also_for=lambda scene: bool(scene.vc_dimension) and not scene.spec.learner.minimises_errors,
)
