"""The perceptron, with its count of updates beside Novikoff's bound."""

import numpy as np

from pac_explorer.model.concepts.at_least import AtLeast
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import shifted
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.notation import counted, rounded, whole
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.solvers.separation import nearest_in_hull

MOST_UPDATES = 50_000
_BLOCK = 1_024
_WORK_FOR_THE_BOUND = 400_000

PSEUDOCODE = (
    "w ← 0; append a constant 1 to each x",
    "go round the examples (x, s), s = ±1",
    "    if s·(w·x) ≤ 0: w ← w + s·x",
    "until a whole round changes nothing; return w",
)


def perceptron(given: LearnerInput) -> Steps:
    sample, budget = given.sample, given.budget.for_search()
    signed, weights = _signed(sample), np.zeros(sample.n + 1)
    updates, row = 0, -1

    def h() -> Concept:
        # Not scaled to a unit normal, so that each update can be followed by hand.
        return HalfSpace.of(weights[:-1], -weights[-1]) if weights[:-1].any() else Constant(bool(weights[-1] > 0))

    yield Step(0, lambda w: "Start with every weight 0.", h)
    try:
        while updates < MOST_UPDATES:
            mistake = _next_mistake(signed, weights, row + 1)
            if mistake is None:
                # Rounding can leave an example exactly on the boundary.
                wrong = np.flatnonzero(h().predict(sample.X) != sample.y)
                if not len(wrong):
                    yield all_agree(3, h())
                    return LearnerOutput(h(), remark=lambda w: f"{counted(updates, 'update')}. {_limit(signed)}")
                mistake = int(wrong[0])
            row = mistake
            weights += signed[row]
            updates += 1
            yield Step(
                2,
                lambda w: (
                    f"Update {updates:,}: {w.rows(row)} is on the wrong side or on the boundary, "
                    f"so {'add it to' if sample.y[row] else 'subtract it from'} w."
                ),
                h,
                [row],
            )
            budget.spend(10 + signed.size / 5_000)
    except OutOfBudget:
        pass
    gave_up = (
        f"The perceptron has not converged after {counted(updates, 'update')}, which settles nothing about the class."
    )
    yield Step(1, lambda w: gave_up, h)
    return LearnerOutput(remark=lambda w: f"{gave_up} {_limit(signed)}")


def _signed(sample: Sample) -> Array:
    return np.asarray(np.column_stack([sample.X, np.ones(sample.m)]) * np.where(sample.y, 1.0, -1.0)[:, None])


def _next_mistake(signed: Array, weights: Array, start: int) -> int | None:
    for first in (*range(start, len(signed), _BLOCK), *range(0, start, _BLOCK)):
        wrong = signed[first : first + _BLOCK] @ weights <= 0
        if wrong[index := int(wrong.argmax())]:
            return int(first + index)
    return None


def update_bound(signed: Array, budget: Budget) -> float | None:
    """(R/γ)², where γ is the distance from the origin to the hull of the signed examples."""
    if not len(signed):
        return 0.0
    signed = signed / np.linalg.norm(signed, axis=1).max()
    kept = np.array([0])
    for _ in range(100 * signed.shape[1]):
        budget.spend(100 + signed.size / 1_000)
        weights = nearest_in_hull(signed[kept], budget)
        nearest, kept = weights @ signed[kept], kept[weights > 0]
        if nearest @ nearest < 1e-24:
            return None
        scores = signed @ nearest
        worst = int(scores.argmin())
        if worst in kept or scores[worst] >= (1 - 1e-9) * (nearest @ nearest):
            break
        kept = np.append(kept, worst)
    return float(nearest @ nearest / scores[worst] ** 2) if scores[worst] > 0 else None


def _limit(signed: Array) -> str:
    try:
        bound = update_bound(signed, Budget(work=_WORK_FOR_THE_BOUND))
    except OutOfBudget:
        return "The bound (R/γ)² would take too long to work out."
    if bound is None:
        return "No margin γ > 0 was found, so (R/γ)² gives no bound."
    return f"The bound (R/γ)² allows {whole(int(bound * (1 + 1e-9)))}."


def online_perceptron(sample: Sample, k: int) -> Beliefs:
    weights, label = np.zeros(sample.n + 1), True
    while True:
        h = AtLeast.of(weights[:-1], -weights[-1])
        x, label = yield Belief(h, weights, news=lambda w: f"It {'adds x to' if label else 'subtracts x from'} w.")
        if h.predict(x[None])[0] != label:
            weights = shifted(weights, np.append(x, 1.0) * (1 if label else -1))


def _mistake_bound(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound | None:
    signed = _signed(sample)
    try:
        bound = update_bound(signed, Budget(work=10 * _WORK_FOR_THE_BOUND))
    except OutOfBudget:
        return None
    if not sample.m:
        return MistakeBound(0, "(R/γ)²", remark="R and γ come from the examples so far, so the bound can grow.")
    if not bound:
        return None
    reach = float(np.linalg.norm(signed, axis=1).max())
    terms = {"R": reach, "γ": reach / bound**0.5}
    remark = (
        f"With a 1 appended, no example so far is longer than R = {rounded(reach)}, "
        f"and the widest margin is γ = {rounded(terms['γ'])}."
    )
    return MistakeBound(float(f"{bound:.12g}"), "(R/γ)²", terms, remark)


PERCEPTRON = Learner("perceptron", "Perceptron", PSEUDOCODE, perceptron, gives_up=True)
ONLINE_PERCEPTRON = OnlineLearner(
    "perceptron",
    "Perceptron",
    (PSEUDOCODE[0], "for each example x", "    say + if w·x ≥ 0", "    if wrong: w ← w ± x, by its label"),
    online_perceptron,
    _mistake_bound,
    keeps="weights",
)
