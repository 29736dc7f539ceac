"""Every class of the domain on the same examples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, agree, counted, listed, rounded, whole
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.graphics import TextTable
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

_MOST_NAMED = 6
_VERDICTS = {
    "consistent": Paragraph("✓ yes", "good"),
    "impossible": Paragraph("✗ no", "bad"),
    "undecided": Paragraph("? undecided", "strong"),
}


@dataclass(frozen=True)
class _Answer:
    verdict: str
    hypothesis: Concept | None
    reason: str
    witness: str = ""  # the reason in short, where it is a few examples


def _witness_text(rows: Array) -> str:
    if len(rows) > _MOST_NAMED:
        return f"The witness has {len(rows):,} examples."
    numbers = listed([f"{row + 1:,}" for row in sorted(rows.tolist())])
    return f"Ruled out by {agree(rows, 'example', 'examples')} {numbers}." if len(rows) else ""


def _answers(attempt: Attempt, specs: tuple[LearnerSpec, ...]) -> Iterator[tuple[_Answer, ...]]:
    answers = []
    for spec in specs:
        try:
            result = fit(replace(attempt, spec=spec))
            reason = result.reason or result.remark
            answers.append(_Answer(result.verdict, result.hypothesis, reason, _witness_text(result.witness)))
        except InputError as refusal:
            answers.append(_Answer("undecided", None, str(refusal)))
        yield tuple(answers)


def _log_size(spec: LearnerSpec, scene: Scene) -> str:
    capacity = spec.concept_class.capacity_on(scene.bits)
    size = capacity.capped_log_size(scene.n, spec.k)
    if size is None:
        return "–" if scene.bits else "∞"
    text = rounded(float(size)) if size < 10**9 else whole(int(size))
    return f"≤ {text}" if capacity.counts_formulas else text


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    specs = tuple(scene.spec_like(each).deciding() for each in scene.classes)
    job = run.work.stream("compare", _answers, replace(run.attempt, spec=specs[0], picks=()), specs)
    answers = job.value or ()
    rows = []
    for index, spec in enumerate(specs):
        answer = answers[index] if index < len(answers) else None
        h = answer.hypothesis if answer else None
        reason = answer.reason if answer else ""
        text = h.write(scene.names, UNICODE, 6) if h else reason
        witness = answer.witness if answer else ""
        cells = [
            Paragraph(spec.title[0].upper() + spec.title[1:]),
            _VERDICTS[answer.verdict] if answer else note("…"),
            Paragraph(text) if h else note(witness or reason),
            note(counted(*h.size()) if h else ""),
            note(_log_size(spec, scene)),
        ]
        if run.probe is not None:
            cells.append(Paragraph(UNICODE.sign(h.predict(run.probe)[0]) if h else "", "strong"))
        select = partial(setup_edits.with_spec, class_id=spec.class_id, k=spec.k or None)
        rows.append((cells, ActionSpec(f"{cells[0].text}: {text}", edit=select, enabled=scene.shows("class"))))
    headings = ["class", "consistent", "hypothesis", "size", "ln|H|"]
    essential = [0, 1]
    if run.probe is not None:
        essential.append(len(headings))
        headings.append("at ?")
    current = [spec.class_id for spec in specs].index(scene.spec.class_id)
    return ChartContent(TextTable(headings, rows, 2, current, tuple(essential)), Card(job=job))


COMPARE = Chart(
    "compare",
    "Compare classes",
    "Which classes hold a hypothesis that is consistent with these examples?",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
