"""Why AdaBoost's training error falls."""

import math
from collections.abc import Iterator

import numpy as np

from pac_explorer.model.experiments.boosting import product_bounds
from pac_explorer.views import text
from pac_explorer.views.charts.boosting import all_rounds
from pac_explorer.views.proofs.proof import Claim, Proof, chance, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note


def _argument(run: Run) -> Iterator[Claim]:
    rounds, m = all_rounds(run).value or (), run.sample.m
    errors = np.array([each.error for each in rounds])
    factors = [real(2 * math.sqrt(error * (1 - error))) for error in errors[:4]]
    first_factors = r" \times ".join(factors)
    if len(rounds) > 4:
        first_factors += r" \cdots"
    product = float(product_bounds(rounds)[-1]) if rounds else 1.0
    wrong = rounds[-1].training_errors if rounds else 0

    def numbers(line: str) -> list[Paragraph]:
        return [text.math(line)] if rounds else []

    yield Claim(
        "A mistake has exp(−yf) ≥ 1.",
        [
            Paragraph("Let f be the sum of the stumps' votes ±α. A mistake has y·f ≤ 0, so"),
            text.math(r"\text{training error} \le \text{mean of } \exp(-y \cdot f)"),
            *numbers(rf"{wrong}/{m} \le {real(product)}"),
        ],
        ("mistake",),
        run.mistakes,
    )
    yield Claim(
        "That mean is the product of the Z.",
        [
            Paragraph(
                "Each round multiplies a weight by exp(±α), and divides all by their sum Z. They still sum to 1, so"
            ),
            text.math(r"\text{mean of } \exp(-y \cdot f) = Z_1 Z_2 \cdots Z_T"),
            *numbers(f"{first_factors} = {real(product)}"),
        ],
    )
    yield Claim(
        "α makes each Z as small as it can be.",
        [
            Paragraph("The mistakes, of weight e, grow and the rest shrink. The vote α minimises their sum:"),
            text.math(r"Z = 2\sqrt{e(1 - e)}"),
            *numbers(rf"e_1 = {real(errors[0])}\colon\ Z_1 = {factors[0]}" if rounds else ""),
        ],
    )
    if not rounds:
        ending = []
    elif product * m < 1:
        ending = [Paragraph(f"The product is below 1/{m:,}, so no example is wrong.", "good")]
    else:
        ending = [note(f"The product is not below 1/{m:,}, so it does not yet prove consistency.")]
    yield Claim(
        "",
        [
            Paragraph("So stumps that beat guessing by γ = ½ − e drive the error down:"),
            text.math(r"\text{training error} \le \exp\bigl(-2 \textstyle\sum \gamma^2\bigr)"),
            *numbers(rf"{wrong}/{m} \le {real(product)} \le {chance(-2 * float(((0.5 - errors) ** 2).sum()))}"),
            *ending,
        ],
    )


BOOSTING = Proof("boosting", "Why boosting becomes consistent", _argument, needs_draws=False)
