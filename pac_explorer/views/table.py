"""The picture of a scene as a table."""

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.run import Run

_MEANINGS = {
    "witness": "witness",
    "step": "this step",
    "newest": "newest example",
    "flipped": "flipped by noise",
    "settled": "already covered",
}


def table_picture(run: Run) -> ExampleTable:
    scene, sample, h, frame = run.scene, run.sample, run.shown, run.frame
    if not run.marks_columns:
        h = None
    used = h.columns(scene.n) if h and not h.foreign and (sample.m or scene.draws_on) else frozenset()
    negated = h.negated_variables() if h and used else frozenset()
    uses = [("lit", "h uses it", used - negated), ("lit-negated", "h uses its negation", negated)]
    eliminates = h is not None and scene.reduction is not None and sample.m > 0
    meanings = _MEANINGS | {"mistake": run.mistake_name, "picked": run.name_of_reply}
    rows = marked_rows(run)
    probe = None if run.probe is None else (run.probe[0], run.probe_answer)
    legend = [(role, meaning) for role, meaning, columns in uses if columns]
    legend += [(role, meanings[role]) for role in rows]
    if run.boost:
        legend.append(("weight", "the row's weight"))
    return ExampleTable(
        sample,
        says=_answers(run),
        says_title="" if scene.visibility.is_worked_by_hand else run.answers_title,
        lit=used - negated,
        negated=negated,
        struck=frozenset(range(sample.n)) - used if eliminates else frozenset(),
        picked=_picked(run, "columns", scene.n),
        rows=rows,
        cells=frame.columns if frame and run.midway else frozenset(),
        probe=probe,
        weights=run.boost.weights if run.boost else None,
        legend=legend,
    )


def _picked(run: Run, kind: str, count: int) -> frozenset[int]:
    prediction = run.view.prediction
    if prediction is None or prediction.kind != kind:
        return frozenset()
    return frozenset(each for each in prediction.picked if each < count)


def marked_rows(run: Run) -> dict[str, Array]:
    frame, m = run.frame, run.sample.m
    rows = {"flipped": run.flipped, "witness": run.witness, "picked": np.array(sorted(_picked(run, "points", m)), int)}
    if frame and (run.midway or len(run.witness)):
        rows["settled"] = frame.settled
    if frame and run.midway:
        if not run.boost:  # boosting shows the rows' weights instead
            rows["step"] = frame.rows
    else:
        rows["mistake"] = run.marked_mistakes
        if run.scene.draws_on and m:
            rows["newest"] = np.array([m - 1])
    if run.examples_seen:
        rows["step"] = np.array([run.examples_seen - 1])
    return {role: marked for role, marked in rows.items() if len(marked)}


def _answers(run: Run) -> "Answers | None":
    if run.offers_examples:
        return None if run.mistake_count is None else Answers(None, run.sample, run.mistakes)
    return None if run.shown is None else Answers(run.shown, run.sample, run.mistakes)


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
