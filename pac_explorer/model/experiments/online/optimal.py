"""The Standard Optimal Algorithm, which makes the fewest mistakes that any deterministic learner can promise."""

from functools import partial

import numpy as np

from pac_explorer.model.concepts.majority import Rule
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.listing import Listing, as_masks
from pac_explorer.model.core.online import Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.dimension import mistake_game
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.voting import listed, survivors_belief
from pac_explorer.model.solvers.finite_dimensions import MistakeGame

PSEUDOCODE = (
    "survivors ← all of H",
    "for each example x",
    "    say the label whose survivors have the larger Littlestone dimension",
    "    eliminate those that were wrong",
)
_WORK_ON_A_ROUND = 5_000_000


def soa(listing: Listing) -> Beliefs:
    game = mistake_game(listing, Budget())
    faults, before = np.zeros(listing.count, int), listing.count
    while True:
        alive = faults == 0
        count = int(alive.sum())
        if count < before or not faults.any():
            rule = _best_answers(game, alive)
        x, label = yield survivors_belief(listing, faults, before, rule, f"the optimal answer for {count:,} survivors")
        faults, before = faults + (listing.says(x) != label), count


def _dimension(game: MistakeGame, rows: int) -> int:
    try:
        return game.dimension(rows)
    except OutOfBudget:
        raise InputError("This class is too large to work out its Littlestone dimension. Try Halving.") from None


def _best_answers(game: MistakeGame, alive: Array) -> Rule:
    game.budget = Budget(work=_WORK_ON_A_ROUND)
    (rows,) = as_masks(alive[:, None])
    splits = {rows & plus for plus in game.plus}
    return partial(_looked_up, rows, {plus: _dimension(game, plus) >= _dimension(game, rows ^ plus) for plus in splits})


def _looked_up(rows: int, answers: dict[int, bool], listing: Listing) -> Array:
    """`answers` go by which survivors say +. Rounding can make a point on an edge a kind of its own."""
    splits = (rows & plus for plus in as_masks(listing.table))
    return np.array([answers.get(plus, 2 * plus.bit_count() >= rows.bit_count()) for plus in splits], bool)


def standard_optimal(spec: LearnerSpec) -> OnlineLearner:
    def bound(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        game = mistake_game(listed(spec, sample), Budget(work=_WORK_ON_A_ROUND))
        remark = "No deterministic learner has a smaller bound."
        return MistakeBound(_dimension(game, game.every_row), "Ldim(H)", remark=remark)

    return OnlineLearner(
        "soa",
        "Standard Optimal Algorithm",
        PSEUDOCODE,
        lambda sample, k: soa(listed(spec, sample)),
        bound,
        conservative=False,
        lists=True,
        keeps="survivors",
    )
