"""A consistent half-space from the linear programme sᵢ(w·xᵢ − b) ≥ 1."""

import numpy as np

from pac_explorer.model.classes.half_space.max_margin import conclusion, max_margin, one_label
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.learner import (
    FEW_EXAMPLES,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    all_agree,
    finish,
)
from pac_explorer.model.core.polygons import centred
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.separation import fitting, halfway, least

PSEUDOCODE = (
    "each example needs sᵢ(w·xᵢ − b) ≥ 1, sᵢ = ±1",
    "repeat",
    "    solve the constraints taken so far",
    "    if they are infeasible: no consistent h",
    "    take the constraints that it breaks most",
    "until it breaks none; return w·x > b",
)


def linear_program(given: LearnerInput) -> Steps:
    sample = given.sample
    if not (len(sample.positives) and len(sample.negatives)):
        return (yield from one_label(sample, 5))
    Z, scale = centred(sample.X, per_column=True)
    signs = np.where(sample.y, 1.0, -1.0)
    taken = np.array([sample.positives[0], sample.negatives[0]])
    h: HalfSpace | None = None
    yield Step(0, lambda w: f"Start with the constraints of {w.rows(taken)}.", rows=taken)

    while (solution := _solve(Z[taken], signs[taken], given.budget)) is not None:
        given.budget.spend(Z.size / 500)
        direction = solution[:-1] / scale * scale.min()
        h = halfway(sample.take(taken), direction)
        yield Step(2, lambda w: f"h meets the constraints of {w.rows(taken)}.", lambda: h, taken)
        slack = signs * (Z @ solution[:-1] - solution[-1]) - 1
        slack[taken] = 0
        broken = np.flatnonzero(slack < -1e-7)
        if not len(broken):
            if checked := fitting(sample, direction):
                yield all_agree(5, checked)
                return LearnerOutput(checked)
            break
        worst = broken[least(slack[broken], 1 if sample.m <= FEW_EXAMPLES else 4 * sample.n)]
        yield Step(4, lambda w: f"h falls furthest short on {w.rows(worst)}.", lambda: h, worst)
        taken = np.concatenate([taken, worst])

    # A solver's "infeasible" is no proof, so the hulls decide.
    decided = finish(max_margin(given))
    yield conclusion(decided, 3, 5, h)
    return LearnerOutput(decided.hypothesis) if decided.hypothesis else decided


def _solve(Z: Array, signs: Array, budget: Budget) -> Array | None:
    """(w, b) with the least Σ|wⱼ|, as w = u − v with u, v ≥ 0."""
    from scipy.optimize import linprog

    n = Z.shape[1]
    budget.afford(2_000 + len(Z) * n**2 / 40)
    constraints = -signs[:, None] * np.column_stack([Z, -Z, -np.ones(len(Z))])
    limits = [(0, None)] * (2 * n) + [(None, None)]
    result = linprog(
        [1] * (2 * n) + [0],
        A_ub=constraints,
        b_ub=-np.ones(len(Z)),
        bounds=limits,
        options={"time_limit": max(budget.seconds_left, 0)},
    )
    return np.append(result.x[:n] - result.x[n:-1], result.x[-1]) if result.success else None


LINEAR_PROGRAM = Learner("linear-program", "Linear programme", PSEUDOCODE, linear_program)
