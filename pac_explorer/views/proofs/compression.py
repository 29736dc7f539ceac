"""The proof for a learner whose hypothesis is fixed by a few of its draws (Littlestone and Warmuth)."""

from collections.abc import Iterator
from math import log1p

import numpy as np

from pac_explorer.model.classes.rectangle.tightest_fit import outermost
from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded, whole
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.views.graphics import Marks
from pac_explorer.views.proofs.proof import Claim, Proof, chance, conclusion, in_numbers
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, math, note


def _argument(run: Run) -> Iterator[Claim]:
    scene, deciding = run.scene, run.scene.spec.learner.deciding_draws
    assert deciding
    d, m, epsilon = deciding(scene.n), scene.m, scene.epsilon
    rows = _deciding_rows(run)
    marks = [(Marks(run.sample.X[rows], "support"), "determines h")] if scene.planar and len(rows) else []
    yield Claim(
        f"Some d = {d} examples determine h.",
        [
            Paragraph(
                f"Some d = {d} of the examples alone would give the same h, and h is consistent with all the others."
            )
        ],
        ("hypothesis",),
        rows,
        shapes=marks,
    )
    yield Claim(
        "The others all missed its error region.",
        [
            Paragraph(
                "Fix any d examples. If their h has error above ε, it is consistent with the other m − d with "
                "probability at most"
            ),
            math(r"(1 - \varepsilon)^{m-d}"),
        ],
        ("error",),
        np.setdiff1d(np.arange(run.sample.m), rows),
    )
    risk = bounds.log_compression_risk(d, m, epsilon)
    one = (m - d) * log1p(-epsilon)
    numbers = [note(f"The bound needs more than {d} examples to say anything.")]
    if m > d:
        product = rf"{chance(risk - one)} \times {chance(one)} = {chance(risk)}"
        numbers = [*in_numbers(run, product), *conclusion(run, risk)]
    union = [
        Paragraph("By the union bound over the choices of d examples,"),
        math(r"\Pr[\text{error} > \varepsilon] \le \binom{m}{d} (1 - \varepsilon)^{m-d}"),
    ]
    yield Claim("The union bound covers every choice.", [*union, *numbers], ("hypothesis",), rows, shapes=marks)
    enough = bounds.compression_draws(d, epsilon, scene.delta)
    sharp = bounds.sharp(d).m_for(epsilon, scene.delta)
    ending = (
        f"The bound reaches δ = {rounded(scene.delta)} at m = {whole(enough)}. "
        f"Campi and Garatti sharpen this argument to m = {whole(sharp)}."
    )
    yield Claim("", [Paragraph(ending)], ("hypothesis",), rows, shapes=marks)


def _deciding_rows(run: Run) -> Array:
    if run.fit is None:
        return no_rows()
    if run.answer is None or len(run.fit.support):
        return run.fit.support
    return outermost(run.sample) if run.answer.as_box(run.scene.n) else no_rows()


COMPRESSION = Proof("compression", "Why a few examples determine h", _argument)
