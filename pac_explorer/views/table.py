"""The picture of a scene as a table."""

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.run import Situation

_MEANINGS = {
    "witness": "witness",
    "step": "this step",
    "newest": "newest draw",
    "flipped": "flipped by noise",
    "settled": "already covered",
    "picked": "your guess",
}


def table_picture(now: Situation) -> ExampleTable:
    scene, sample, h, frame = now.scene, now.sample, now.shown, now.frame
    if not now.marks_columns:
        h = None
    used = h.columns(scene.n) if h and not h.foreign and (sample.m or scene.draws_on) else frozenset()
    negated = h.negated_variables() if h and used else frozenset()
    uses = [("lit", "h uses it", used - negated), ("lit-negated", "h uses its negation", negated)]
    eliminates = h is not None and scene.reduction is not None and sample.m > 0
    meanings = _MEANINGS | {"mistake": now.mistake_name}
    rows = marked_rows(now)
    probe = None if now.probe is None else (now.probe[0], now.probe_answer)
    legend = [(role, meaning) for role, meaning, columns in uses if columns]
    legend += [(role, meanings[role]) for role in rows]
    if now.boost:
        legend.append(("weight", "the row's weight"))
    return ExampleTable(
        sample,
        says=_answers(now),
        says_title=now.answers_title,
        lit=used - negated,
        negated=negated,
        struck=frozenset(range(sample.n)) - used if eliminates else frozenset(),
        picked=_picked(now, "columns", scene.n),
        rows=rows,
        cells=frame.columns if frame and now.midway else frozenset(),
        probe=probe,
        weights=now.boost.weights if now.boost else None,
        legend=legend,
    )


def _picked(now: Situation, kind: str, count: int) -> frozenset[int]:
    prediction = now.view.prediction
    if prediction is None or prediction.kind != kind:
        return frozenset()
    return frozenset(each for each in prediction.picked if each < count)


def marked_rows(now: Situation) -> dict[str, Array]:
    frame, m = now.frame, now.sample.m
    rows = {"flipped": now.flipped, "witness": now.witness, "picked": np.array(sorted(_picked(now, "points", m)), int)}
    if frame and (now.midway or len(now.witness)):
        rows["settled"] = frame.settled
    if frame and now.midway:
        if not now.boost:  # boosting shows the rows' weights instead
            rows["step"] = frame.rows
    else:
        rows["mistake"] = now.marked_mistakes
        if now.scene.draws_on and m:
            rows["newest"] = np.array([m - 1])
    return {role: marked for role, marked in rows.items() if len(marked)}


def _answers(now: Situation) -> "Answers | None":
    if now.offers_examples:
        return None if now.mistake_count is None else Answers(None, now.sample, now.mistakes)
    return None if now.shown is None else Answers(now.shown, now.sample, now.mistakes)


class Answers:
    """The column of a table that holds what h says, worked out only for the rows on show.

    For a user's function, or where no one h answered every row, it follows from the labels and the mistakes.
    """

    def __init__(self, h: Concept | None, sample: Sample, mistakes: Array) -> None:
        self.h, self.sample, self.mistakes = h, sample, mistakes

    def __call__(self, rows: Array) -> Array:
        if self.h is None or self.h.foreign:
            return np.asarray(self.sample.y[rows] ^ np.isin(rows, self.mistakes))
        return self.h.predict(self.sample.X[rows])
