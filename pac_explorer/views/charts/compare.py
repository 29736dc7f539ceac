"""Every class of the domain on the same examples."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, counted, rounded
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

_VERDICTS = {
    "consistent": Paragraph("✓ fits", "good"),
    "impossible": Paragraph("✗ none", "bad"),
    "undecided": Paragraph("? undecided", "strong"),
}


@dataclass(frozen=True)
class _Answer:
    verdict: str
    hypothesis: Concept | None
    reason: str


def _answers(attempt: Attempt, specs: tuple[LearnerSpec, ...]) -> Iterator[tuple[_Answer, ...]]:
    answers = []
    for spec in specs:
        try:
            result = fit(replace(attempt, spec=spec))
            answers.append(_Answer(result.verdict, result.hypothesis, result.reason or result.remark))
        except InputError as refusal:
            answers.append(_Answer("undecided", None, str(refusal)))
        yield tuple(answers)


def _log_size(spec: LearnerSpec, scene: Scene) -> str:
    capacity = spec.concept_class.capacity_on(scene.bits)
    size = capacity.capped_log_size(scene.n, spec.k)
    if size is None:
        return "–" if scene.bits else "∞"
    text = rounded(float(size)) if size < 1e9 else f"{size:.1e}"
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
        cells = [
            Paragraph(spec.title),
            _VERDICTS[answer.verdict] if answer else note("…"),
            Paragraph(text, "body" if h else "note"),
            note(counted(*h.size()) if h else ""),
            note(_log_size(spec, scene)),
        ]
        if run.probe is not None:
            cells.append(Paragraph(UNICODE.sign(h.predict(run.probe)[0]) if h else "", "strong"))
        select = partial(setup_edits.with_spec, class_id=spec.class_id, k=spec.k or None)
        rows.append((cells, ActionSpec(f"{cells[0].text}: {text}", edit=select, enabled=scene.shows("class"))))
    headings = ["class", "verdict", "hypothesis", "size", "ln|H|"]
    essential = [0, 1]
    if run.probe is not None:
        essential.append(len(headings))
        headings.append("at ?")
    current = [spec.class_id for spec in specs].index(scene.spec.class_id)
    return ChartContent(TextTable(headings, rows, 2, current, tuple(essential)), Card(job=job))


COMPARE = Chart(
    "compare",
    "Compare classes",
    "Run every class on these examples; use Ask to see what each says",
    _draw,
    needs_draws=False,
    reveals_target=False,
)
