"""Elimination: the one learner behind conjunctions, disjunctions, k-CNF and k-DNF."""

from collections.abc import Callable

import numpy as np

from pac_explorer.model import bounds
from pac_explorer.model.boolean.packed import clause_values, literal_table, pack
from pac_explorer.model.boolean.reduction import Reduction
from pac_explorer.model.budget import Budget
from pac_explorer.model.learner import Learner, Outcome, Run, Step, Task, all_agree, stops
from pac_explorer.model.notation import counted, listed
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words, agree


def pseudocode(reduction: Reduction) -> tuple[str, ...]:
    first, second = ("negative", "positive") if reduction.flipped else ("positive", "negative")
    start = f"the {'OR' if reduction.flipped else 'AND'} of every {reduction.part}"
    return (
        f"h ← {start}",
        f"for each {first} example x",
        f"    drop each {reduction.part} that is {int(reduction.flipped)} on x",
        f"for each {second} example x",
        f"    if h(x) = {'−' if reduction.flipped else '+'} : nothing fits",
        "return h",
    )


def eliminate(task: Task, reduction: Reduction) -> Run:
    sample, columns = reduction.inputs(task.sample), reduction.groups()
    keeping, checking = ("negative", "positive") if reduction.flipped else ("positive", "negative")
    dropped_by = first_zeros(sample, columns, task.budget)

    def dropping(w: Words) -> str:
        lost = np.flatnonzero(dropped_by == row)
        parts = listed([reduction.write_part(column, w.names) for column in lost[:6]], 6, len(lost))
        effect = f"drop what is {'true' if reduction.flipped else 'false'} on it: {parts}"
        return f"{w.Rows(row)} is {keeping}, " + (f"so {effect}." if parts else "and h already agrees.")

    yield Step(
        0,
        lambda w: f"Start with all {counted(len(columns), reduction.part)}.",
        lambda: reduction.concept(dropped_by >= 0),
    )
    for row in stops(sample, sample.positives, dropped_by[dropped_by < sample.m]):
        yield Step(
            2,
            dropping,
            lambda: reduction.concept(dropped_by > row),
            [row],
            lambda: np.setdiff1d(np.abs(columns[dropped_by == row]), 0) - 1,
        )

    h = reduction.concept(dropped_by == sample.m)
    wrong = np.flatnonzero(h.predict(task.sample.X) != task.sample.y)[:1]
    for row in stops(sample, sample.negatives, wrong):
        if row in wrong:
            clash = "makes h false but is labelled +" if reduction.flipped else "satisfies h but is labelled −"
            yield Step(4, lambda w: f"{w.Rows(row)} {clash}.", lambda: h, [row], lambda: sorted(h.variables()))
            could_reject = first_zeros(Sample(sample.X[[row]], np.ones(1, bool), sample.names), columns) == 0
            return Outcome(witness=[*np.unique(dropped_by[could_reject]), row])
        yield Step(3, lambda w: f"{w.Rows(row)} is {checking}, and h agrees.", lambda: h, [row])
    yield all_agree(5, h)
    return Outcome(h)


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
    keeping, checking = ("negative", "positive") if reduction.flipped else ("positive", "negative")
    value, other = ("false", "true") if reduction.flipped else ("true", "false")
    culprit, rows, part = words.Rows(sample.negatives), sample.positives, reduction.part
    if not len(rows):
        return f"{culprit} is {checking}, but every {part} is {value} there, so every h is too."
    # It names only columns that these rows strike out, since other rows may strike out any that they leave.
    needed = np.flatnonzero(first_zeros(sample.relabelled(~sample.y), reduction.groups()) < sample.m)
    parts = listed([reduction.write_part(column, words.names) for column in needed[:5]], 5, len(needed))
    return (
        f"{culprit} is {checking}, so h needs a {part} that is {other} there. "
        f"But {parts}, the only {agree(needed, 'one, is', 'ones, are')} struck out by {keeping} {words.rows(rows)}."
    )


def elimination(reduction: Callable[[int, int], Reduction]) -> Learner:
    return Learner(
        "elimination",
        "Elimination",
        pseudocode(reduction(2, 2)),
        lambda task: eliminate(task, reduction(task.sample.n, task.k)),
        reduction=reduction,
        own_bounds=lambda n, k: [bounds.elimination(reduction(n, k).count)],
        proofs=("elimination-error", "elimination-fits"),
    )
