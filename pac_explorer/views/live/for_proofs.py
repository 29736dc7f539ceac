"""Live numbers that only a proof has a use for. Each is None where the scene lacks it, or hides what it depends on."""

import math
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial
from typing import TypeAlias

import numpy as np

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.rectangle.strips import Strip, strips
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core import bounds
from pac_explorer.model.core.arithmetic import OF_ONE, as_decimal
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.sample import Array
from pac_explorer.model.core.words import Words
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.experiments.boosting import Rounds, product_bounds
from pac_explorer.model.experiments.online.conversion import streak_needed
from pac_explorer.model.experiments.realizability import perfect_member
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts.boosting import all_rounds
from pac_explorer.views.charts.chances import Chances, chances_of
from pac_explorer.views.charts.hypotheses import census_of
from pac_explorer.views.charts.mistakes import promised
from pac_explorer.views.run import Run

Found: TypeAlias = float | Decimal | str | None


def target_box(run: Run) -> Box | None:
    """The target. Where that is no box, one that labels every possible example alike stands in."""
    c = run.target
    if run.knows_truth:
        fallback = c if run.scene.uses_target else None
        c = perfect_member(run.oracle, run.scene.spec) or fallback
    box = c.as_box(2) if c and c.columns(2) and run.scene.planar else None
    return Box(box.low, box.high) if box and np.isfinite(box.ends).all() else None


@lru_cache(maxsize=1)
def strips_with_hits(run: Run) -> list[tuple[Strip, int]]:
    box = target_box(run)
    if box is None:
        return []
    found = strips(box, run.oracle.distribution, run.scene.epsilon)
    return [(strip, int(strip.box.predict(run.sample.X).sum())) for strip in found]


def _hits(side: str, run: Run) -> Found:
    return next((hits for strip, hits in strips_with_hits(run) if strip.side.lower() == side), None)


def _empty_strips(run: Run) -> Found:
    found = strips_with_hits(run)
    return sum(hits == 0 for _, hits in found) if found else None


def _heaviest_strip(run: Run) -> Found:
    """Of those that are hit, if the distribution has atoms that make it heavier than it need be."""
    heaviest = max((strip.mass for strip, hits in strips_with_hits(run) if hits), default=0)
    has_atoms = isinstance(run.scene.distribution, OwnExamples)
    return heaviest if has_atoms and heaviest > run.scene.epsilon / 4 + TOLERANCE else None


def _target_probability(run: Run) -> Found:
    return round(run.oracle.as_trained().target_error(NEVER).value, 12) if strips_with_hits(run) else None


def _class_size(run: Run) -> Found:
    faults = _faults(run)
    if faults is not None:
        return len(faults)
    log_size = run.scene.log_size
    if log_size is None or log_size > 10**15:
        return None
    size = as_decimal(OF_ONE["exp"](log_size))
    return round(size) if size < 10**12 else size


def _census(attribute: str, run: Run) -> Found:
    census = census_of(run).value if run.knows_truth and run.scene.log_size is not None else None
    return getattr(census, attribute) if census else None


def _chances(run: Run) -> Chances | None:
    return chances_of(run).value if run.knows_truth and run.scene.reduction else None


def _bad_parts(run: Run) -> Found:
    found = _chances(run)
    return int((found.bad(run.scene.epsilon) & found.kept).sum()) if found else None


def _kept_probability(run: Run) -> Found:
    found = _chances(run)
    return found.kept_sum if found else None


def _of_elimination(measure: Callable[[Reduction], Found], run: Run) -> Found:
    return measure(run.scene.reduction) if run.scene.reduction else None


def _culprit(run: Run) -> Found:
    """The example of a witness that the last candidate gets wrong, by its name."""
    fit, reduction = run.fit, run.scene.reduction
    if fit is None or fit.verdict != "impossible":
        return None
    label = bool(reduction and reduction.flipped)
    return Words.about(run.sample).rows(fit.witness[run.sample.y[fit.witness] == label])


def _determining(run: Run) -> int | None:
    count = run.scene.spec.learner.deciding_draws
    return count(run.scene.n) if count else None


def _of_compression(measure: Callable[[int, Scene], Found], run: Run) -> Found:
    d = _determining(run)
    return None if d is None else measure(d, run.scene)


def _choices_of_examples(d: int, scene: Scene) -> Found:
    if scene.m <= d:
        return None
    log_count = bounds.log_compression_risk(d, scene.m, scene.epsilon) - (scene.m - d) * math.log1p(-scene.epsilon)
    count = Decimal(log_count).exp()
    return round(count) if count < 10**9 else count


def _of_growth(measure: Callable[[int, Scene], Found], run: Run) -> Found:
    d = run.scene.vc_dimension
    return measure(d, run.scene) if d else None


def _sauer_twice(d: int, scene: Scene) -> Found:
    logarithm = bounds.log_sauer(d, 2 * scene.m)
    return bounds.sauer(d, 2 * scene.m) if logarithm < 600 else as_decimal(OF_ONE["exp"](logarithm))


def _occam_bound(run: Run) -> Found:
    scene, h = run.scene, run.answer
    if h is None or not (scene.draws_on and scene.m and scene.bits) or h.size()[0] > scene.n:
        return None
    return bounds.occam(scene.n, h.size()[0]).epsilon_for(scene.m, scene.delta)


def _of_boosting(measure: Callable[[Rounds], Found], run: Run) -> Found:
    rounds = all_rounds(run).value if run.scene.spec.learner.boosts and run.reveals(Secret.ANSWER) else None
    return measure(rounds) if rounds else None


def _faults(run: Run) -> Array | None:
    return run.record.belief.faults if run.record else None


def _total_weight(run: Run) -> Found:
    faults = _faults(run)
    if faults is None:
        return None
    best = int(faults.min())
    return Decimal(float((0.5 ** (faults - best)).sum())) / Decimal(2) ** best


def _fewest_faults(run: Run) -> Found:
    faults = _faults(run)
    return None if faults is None else int(faults.min())


def _of_weights(measure: Callable[[Array], Found], run: Run) -> Found:
    weights = run.record.belief.weights if run.record and run.mistake_bound else None
    return None if weights is None else measure(weights)


def _term(name: str, run: Run) -> Found:
    """A number that the online learner's mistake bound is made of."""
    return run.mistake_bound.terms.get(name) if run.mistake_bound else None


def _streak(run: Run) -> Found:
    most = _promised(run)
    return None if most is None else streak_needed(most, run.scene.epsilon, run.scene.delta)


def _promised(run: Run) -> int | None:
    return promised(run) if run.scene.online_learner else None


PROOF_VALUES: dict[str, Callable[[Run], Found]] = {
    # Each of these is 1 or 0.
    "random": lambda run: int(run.scene.draws_on),
    "assumptions-hold": lambda run: int(not run.unsound),
    "consistent": lambda run: int(run.fit.verdict == "consistent") if run.fit else None,
    "contradicted": lambda run: int(run.contradicted),
    "size-is-bounded": lambda run: int(run.scene.capacity.counts_formulas),
    # The rectangle.
    "sides": lambda run: 2 * run.scene.n,
    **{f"{side}-hits": partial(_hits, side) for side in ("top", "bottom", "left", "right")},
    "empty-strips": _empty_strips,
    "heaviest-strip": _heaviest_strip,
    "target-probability": _target_probability,
    "culprit": _culprit,
    # Counting.
    "class-size": _class_size,
    "expected-bad-survivors": partial(_census, "expected_bad"),
    "bad-survivors": partial(_census, "bad_survivors"),
    "length": lambda run: run.answer.size()[0] if run.answer else None,
    "occam-bound": _occam_bound,
    # Elimination. These are words, since De Morgan's flip turns them around.
    "part": partial(_of_elimination, lambda reduction: reduction.part),
    "eliminating": partial(_of_elimination, lambda reduction: reduction.labels[0]),
    "checking": partial(_of_elimination, lambda reduction: reduction.labels[1]),
    "accepts": partial(_of_elimination, lambda reduction: "rejects" if reduction.flipped else "accepts"),
    "kept-value": partial(_of_elimination, lambda reduction: "false" if reduction.flipped else "true"),
    "parts": partial(_of_elimination, lambda reduction: reduction.count),
    "kept-probability": _kept_probability,
    "bad-parts": _bad_parts,
    # Compression and growth.
    "determining": _determining,
    "choices": partial(_of_compression, _choices_of_examples),
    "draws-compression": partial(
        _of_compression, lambda d, scene: bounds.compression_draws(d, scene.epsilon, scene.delta)
    ),
    "draws-sharpened": partial(_of_compression, lambda d, scene: bounds.sharp(d).m_for(scene.epsilon, scene.delta)),
    "output-dimension": lambda run: run.scene.vc_dimension,
    "sauer-twice": partial(_of_growth, _sauer_twice),
    "draws-growth": partial(_of_growth, lambda d, scene: bounds.growth_draws(d, scene.epsilon, scene.delta)),
    "draws-loose": partial(_of_growth, lambda d, scene: bounds.vc(d).m_for(scene.epsilon, scene.delta)),
    # Boosting.
    "boosting-errors": partial(_of_boosting, lambda rounds: rounds[-1].training_errors),
    "boosting-product": partial(_of_boosting, lambda rounds: float(product_bounds(rounds)[-1])),
    "first-stump-error": partial(_of_boosting, lambda rounds: rounds[0].error),
    "squared-edges": partial(_of_boosting, lambda rounds: sum((0.5 - each.error) ** 2 for each in rounds)),
    # Online learning.
    "dropped": partial(_of_weights, lambda weights: int((weights == 0).sum())),
    "dropped-at-first": partial(_term, "first"),
    "total-weight": _total_weight,
    "best-mistakes": _fewest_faults,
    "missed-positives": lambda run: int(run.sample.y[run.mistakes].sum()) if run.record else None,
    "relevant": partial(_term, "r"),
    "weight-length": partial(_of_weights, lambda weights: float(np.linalg.norm(weights))),
    "radius": partial(_term, "R"),
    "margin": partial(_term, "γ"),
    "promised-mistakes": _promised,
    "streak": _streak,
}
