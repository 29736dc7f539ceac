"""The half-space with the widest margin."""

from dataclasses import replace

import numpy as np

from pac_explorer.model import bounds
from pac_explorer.model.concept import Constant
from pac_explorer.model.geometry.separation import centred, fitting, halfway, nearest_points, settle
from pac_explorer.model.geometry.shapes import HalfSpace
from pac_explorer.model.learner import Learner, Outcome, Run, Step, Task, all_agree
from pac_explorer.model.notation import rounded
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words, agree

PSEUDOCODE = (
    "keep one positive and one negative",
    "repeat",
    "    find the nearest points of their hulls",
    "    if the hulls meet: nothing fits",
    "    h ← the plane halfway between them",
    "    keep the examples deepest in its margin",
    "until the margin is empty; return h",
)


def one_label(sample: Sample, line: int) -> Run:
    h = Constant(bool(len(sample.positives)))
    reason = f"No example is {'negative' if h.value else 'positive'}, so h says {'+' if h.value else '−'} everywhere."
    yield Step(line, lambda w: reason, lambda: h)
    return Outcome(h, remark=lambda w: reason)


def max_margin(task: Task) -> Run:
    sample = task.sample
    if not (len(sample.positives) and len(sample.negatives)):
        return (yield from one_label(sample, 6))
    first = [sample.positives[0], sample.negatives[0]]
    yield Step(0, lambda w: f"Start with {w.rows(first)}.", rows=first)

    last = None

    def so_far() -> HalfSpace | None:
        return None if last is None or last.w is None else halfway(sample.take(last.support), last.w)

    for found in nearest_points(centred(sample.X)[0], sample, task.budget):
        if found.w is None:
            break
        last = found
        yield Step(4, lambda w: f"h has the widest margin for {w.rows(found.support)}.", so_far, found.support)
        if len(found.intruders):
            yield Step(5, lambda w: _intrusion(w, found.intruders), so_far, found.intruders)

    if found.w is not None and (h := fitting(sample, found.w)):
        yield all_agree(6, h)
        return _with_margin(sample, h)
    outcome = settle(sample, found.support, task.budget)
    yield conclusion(outcome, 3, 6, so_far())
    if outcome.hypothesis is None:
        return outcome
    return replace(
        outcome, remark=lambda w: "h fits, but the margin is too thin for floating point to find the widest."
    )


def _intrusion(words: Words, rows: Array) -> str:
    return f"{words.Rows(rows)} {agree(rows, 'lies', 'lie')} in the margin or on the wrong side."


def conclusion(outcome: Outcome, refuted_line: int, return_line: int, candidate: HalfSpace | None) -> Step:
    if outcome.hypothesis is not None:
        return all_agree(return_line, outcome.hypothesis)
    rows = () if outcome.witness is None else outcome.witness
    say = outcome.remark or (lambda w: f"Among {w.rows(rows)}, the hull of the + meets the hull of the −.")
    return Step(refuted_line, say, lambda: candidate, rows)


def _with_margin(sample: Sample, h: HalfSpace) -> Outcome:
    distances = np.abs(sample.X @ np.array(h.w) - h.b)
    margin = float(distances.min())
    support = np.flatnonzero(distances <= margin * (1 + 1e-7) + 4 * np.spacing(abs(h.b)))
    return Outcome(
        h, support=support, margin=margin, remark=lambda w: f"Margin {rounded(margin)}, set by {w.rows(support)}."
    )


MAX_MARGIN = Learner(
    "max-margin",
    "Maximum margin",
    PSEUDOCODE,
    max_margin,
    own_bounds=lambda n, k: [bounds.sharp(n + 1)],
    deciding_draws=lambda n: n + 1,
    proofs=("compression",),
)
