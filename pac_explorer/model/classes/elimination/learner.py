"""Elimination: the one learner behind conjunctions, disjunctions, k-CNF and k-DNF."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.core import bounds
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import (
    FastPaths,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    all_agree,
    first_mistake,
)
from pac_explorer.model.core.notation import agree, counted, listed
from pac_explorer.model.core.packed import clause_values, literal_table, pack
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words

T = TypeVar("T")


def pseudocode(reduction: Reduction) -> tuple[str, ...]:
    first, second = reduction.labels
    start = f"the {'OR' if reduction.flipped else 'AND'} of every {reduction.part}"
    return (
        f"h ← {start}",
        f"for each {first} example x",
        f"    drop each {reduction.part} that is {int(reduction.flipped)} on x",
        f"for each {second} example x",
        f"    if h(x) = {'−' if reduction.flipped else '+'} : no consistent h",
        "return h",
    )


def eliminate(given: LearnerInput, reduction: Reduction) -> Steps:
    sample, columns = reduction.inputs(given.sample), reduction.groups()
    kept, struck_by = np.arange(len(columns)), np.full(len(columns), -1)

    def h() -> Concept:
        return reduction.concept(kept)

    yield Step(0, lambda w: f"Start with all {counted(len(columns), reduction.part)}.", h)
    for row in sample.positives:
        given.budget.spend(10 + len(kept) / 100)
        true = reduction.values(sample.X[row], kept)
        dropped, kept = kept[~true], kept[true]
        struck_by[dropped] = row
        yield Step(2, lambda w: _dropping(w, row, dropped, reduction), h, [row], lambda: reduction.variables(dropped))
    for row in sample.negatives:
        if reduction.values(sample.X[row], kept).all():
            clash = "makes h false but is labelled +" if reduction.flipped else "satisfies h but is labelled −"
            yield Step(4, lambda w: f"{w.capital_rows(row)} {clash}.", h, [row], lambda: reduction.variables(kept))
            return LearnerOutput(witness=_witness(sample, row, struck_by, reduction))
        yield Step(3, lambda w: f"{w.capital_rows(row)} is {reduction.labels[1]}, and h agrees.", h, [row])
    yield all_agree(5, h())
    return LearnerOutput(h())


def _dropping(words: Words, row: int, dropped: Array, reduction: Reduction) -> str:
    opening = f"{words.capital_rows(row)} is {reduction.labels[0]}"
    if not len(dropped):
        return f"{opening}, and h already agrees."
    parts = listed([reduction.write_part(column, words.names) for column in dropped[:6]], 6, len(dropped))
    return f"{opening}, so drop what is {'true' if reduction.flipped else 'false'} on it: {parts}."


def _witness(sample: Sample, row: int, struck_by: Array, reduction: Reduction) -> list[int]:
    """A negative that h accepts, and the positives that struck out the columns that could have rejected it."""
    could_reject = ~reduction.values(sample.X[row], np.arange(len(struck_by)))
    return [*np.unique(struck_by[could_reject]), row]


def _at_once(given: LearnerInput, reduction: Reduction) -> LearnerOutput:
    sample = reduction.inputs(given.sample)
    struck_by = first_zeros(sample, reduction.groups(), given.budget)
    h = reduction.concept(struck_by == sample.m)
    if len(wrong := first_mistake(given.sample, h)):
        return LearnerOutput(witness=_witness(sample, wrong[0], struck_by, reduction), candidate=h)
    return LearnerOutput(h)


def _eventful(given: LearnerInput, reduction: Reduction) -> Array:
    m, struck_by = given.sample.m, first_zeros(reduction.inputs(given.sample), reduction.groups(), given.budget)
    return np.union1d(struck_by[struck_by < m], first_mistake(given.sample, reduction.concept(struck_by == m)))


def first_zeros(sample: Sample, columns: Array, budget: Budget | None = None) -> Array:
    """For each column, the first positive in which it is 0; m if there is none."""
    first = np.full(len(columns), sample.m)
    alive = np.arange(len(columns))
    # Most columns die in the first rows, so the later and longer stretches see few of them.
    for rows in filter(len, np.split(sample.positives, [512, 4_096, 32_768])):
        real, found = pack(np.ones(len(rows), bool)), []
        for values in clause_values(literal_table(sample.X[rows]), columns[alive], budget):
            zeros = ~values & real
            word = (zeros != 0).argmax(axis=1)
            bits = zeros[np.arange(len(zeros)), word]
            found.append(np.where(bits != 0, 64 * word + np.bitwise_count(~bits & (bits - np.uint64(1))), len(rows)))
        if found:
            first[alive] = np.append(rows, sample.m)[np.concatenate(found)]
            alive = alive[first[alive] == sample.m]
    return first


def explain_elimination(witness: Sample, reduction: Reduction, words: Words) -> str:
    sample = reduction.inputs(witness)
    keeping, checking = reduction.labels
    value, other = ("false", "true") if reduction.flipped else ("true", "false")
    culprit, rows, part = words.capital_rows(sample.negatives), sample.positives, reduction.part
    if not len(rows):
        return f"{culprit} is {checking}, but every {part} is {value} there, so every h is too."
    # It names only columns that these rows strike out, since other rows may strike out any that they leave.
    needed = np.flatnonzero(first_zeros(sample.relabelled(~sample.y), reduction.groups()) < sample.m)
    parts = listed([reduction.write_part(column, words.names) for column in needed[:5]], 5, len(needed))
    return (
        f"{culprit} is {checking}, so h needs a {part} that is {other} there. "
        f"Only {parts} {agree(needed, 'is, and it is', 'are, and they are')} "
        f"eliminated by {keeping} {words.rows(rows)}."
    )


@dataclass(frozen=True, eq=False)
class Eliminator(Learner):
    """A learner that starts from the AND of a reduction's columns, and strikes out each that a positive has as 0."""

    reduction: Callable[[int, int], Reduction] = Reduction  # by n and k


def elimination(reduction: Callable[[int, int], Reduction]) -> Eliminator:
    def reduced(function: Callable[[LearnerInput, Reduction], T]) -> Callable[[LearnerInput], T]:
        return lambda given: function(given, reduction(given.sample.n, given.k))

    return Eliminator(
        "elimination",
        "Elimination",
        pseudocode(reduction(2, 2)),
        reduced(eliminate),
        FastPaths(reduced(_at_once), reduced(_eventful), on_bits=reduction),
        own_bounds=lambda n, k: [bounds.elimination(reduction(n, k).count)],
        proofs=("elimination-error", "elimination-fits"),
        reduction=reduction,
    )


def reduction_of(learner: Learner, n: int, k: int) -> Reduction | None:
    """The columns that a learner sees, if it is elimination."""
    return learner.reduction(n, k) if isinstance(learner, Eliminator) else None
