"""Elimination, one example at a time."""

from collections.abc import Callable

import numpy as np

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import listed
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words


def eliminate(reduction: Reduction) -> Beliefs:
    kept, dropped = np.arange(len(reduction.groups())), np.arange(0)
    while True:
        weights = np.bincount(kept, minlength=reduction.count)
        x, label = yield Belief(reduction.concept(kept), weights, news=lambda w: _dropping(w, dropped, reduction))
        true = reduction.values(x ^ reduction.flipped, kept) | (label == reduction.flipped)
        dropped, kept = kept[~true], kept[true]


def _dropping(words: Words, dropped: Array, reduction: Reduction) -> str:
    parts = listed([reduction.write_part(column, words.names) for column in dropped[:6]], 6, len(dropped))
    return f"It drops {parts}." if parts else f"No {reduction.part} can be dropped for that."


def _bound(reduction: Reduction) -> MistakeBound:
    """The first mistake drops one literal of each variable."""
    first = reduction.n if reduction.negations and reduction.width == 1 else 1
    formula = latex = "n + 1" if reduction.negations else "n"
    if reduction.width > 1:
        formula = "the number of columns"
        latex = rf"\text{{{formula}}}"
    return MistakeBound(reduction.count - first + 1, formula, {"first": first}, latex=latex)


def online_elimination(reduction: Callable[[int, int], Reduction]) -> OnlineLearner:
    def bound(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound:
        return _bound(reduction(sample.n, k))

    usual = reduction(2, 2)
    pseudocode = (
        f"h ← the {'OR' if usual.flipped else 'AND'} of every {usual.part}",
        "for each example x",
        "    say h(x)",
        f"    if x was {usual.labels[0]} after all",
        f"        drop each {usual.part} that is {int(usual.flipped)} on x",
    )
    return OnlineLearner(
        "elimination",
        "Elimination",
        pseudocode,
        lambda sample, k: eliminate(reduction(sample.n, k)),
        bound,
        for_target=bound,
        keeps="survivors",
        column_name=lambda sample, k, column: reduction(sample.n, k).write_part(column, sample.names),
    )
