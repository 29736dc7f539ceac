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
        legend=[(role, meaning) for role, meaning, columns in uses if columns]
        + [(role, meanings[role]) for role in rows]
        + [("weight", "the row's weight")] * bool(now.boost),
    )


def _picked(now: Situation, kind: str, count: int) -> frozenset[int]:
    prediction = now.view.prediction
    return (
        frozenset(each for each in prediction.picked if each < count)
        if prediction and prediction.kind == kind
        else frozenset()
    )


def marked_rows(now: Situation) -> dict[str, Array]:
    frame, m = now.frame, now.sample.m
    rows = {"flipped": now.flipped, "witness": now.witness, "picked": np.array(sorted(_picked(now, "points", m)), int)}
    if frame and (now.midway or len(now.witness)):
        rows["settled"] = frame.settled
    if frame and now.midway:
        rows["step"] = frame.rows[: 0 if now.boost else None]  # those swell
    else:
        rows |= {"mistake": now.marked_mistakes, "newest": np.arange(max(m - 1, 0), m if now.scene.draws_on else 0)}
    return {role: marked for role, marked in rows.items() if len(marked)}


def _answers(now: Situation) -> "Answers | None":
    if now.offers_examples:
        return None if now.mistake_count is None else Answers(None, now.sample, now.mistakes)
    return None if now.shown is None else Answers(now.shown, now.sample, now.mistakes)


class Answers:
    """Asks h about the rows on show only. Of a user's function, or without one h for all rows, the mistakes tell."""

    def __init__(self, h: Concept | None, sample: Sample, mistakes: Array) -> None:
        self.h, self.sample, self.mistakes = h, sample, mistakes

    def __call__(self, rows: Array) -> Array:
        if self.h is None or self.h.foreign:
            return np.asarray(self.sample.y[rows] ^ np.isin(rows, self.mistakes))
        return self.h.predict(self.sample.X[rows])
