"""The proof for a learner whose hypothesis is fixed by a few of its draws (Littlestone and Warmuth)."""

from collections.abc import Iterator
from math import log1p

from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import rounded, whole
from pac_explorer.views.proofs.proof import Proof, Stage, chance, conclusion, in_numbers
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, math, note


def _argument(now: Situation) -> Iterator[Stage]:
    scene, deciding = now.scene, now.scene.method.learner.deciding_draws
    assert deciding
    d, m, epsilon = deciding(scene.n), scene.m, scene.epsilon
    yield [Paragraph(f"Some d = {d} of the draws alone would give the same h, and h agrees with all the others.")]
    yield [
        note("Fix any d draws. If their h has error above ε, the other m − d all agree with it with chance at most"),
        math("(1 − ε)^{m−d}"),
    ]
    yield [note("By the union bound over the choices of d draws"), math("Pr[error > ε] ≤ C(m, d)(1 − ε)^{m−d}")]
    risk = bounds.log_compression_risk(d, m, epsilon)
    if m > d:
        one = (m - d) * log1p(-epsilon)
        yield in_numbers(now, f"{chance(risk - one)} × {chance(one)} = {chance(risk)}")
    yield conclusion(now, risk) if m > d else [note(f"It needs more than {d} draws to say anything.")]
    enough, sharp = bounds.compression_draws(d, epsilon, scene.delta), bounds.sharp(d).m_for(epsilon, scene.delta)
    yield [
        note(
            f"It comes down to δ = {rounded(scene.delta)} at {whole(enough)} draws. "
            f"Campi and Garatti sharpen this argument to {whole(sharp)}."
        )
    ]


COMPRESSION = Proof("compression", "Why a few draws decide h", _argument)
