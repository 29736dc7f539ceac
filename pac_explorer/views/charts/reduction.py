"""The table that a learner really sees, and a k-term DNF multiplied out."""

import itertools
from collections.abc import Iterator

import numpy as np

from pac_explorer.model.classes.elimination.learner import reduction_of
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.k_term_dnf import multiplied_out
from pac_explorer.model.concepts.formulas import groups_of
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import counted, listed
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, waiting
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.run import Run
from pac_explorer.views.table import marked_rows
from pac_explorer.views.text import Paragraph, formula, note

_MOST_COLUMNS, _MOST_ROWS = 400, 2_000


def _reduced(sample: Sample, reduction: Reduction, h: Concept | None) -> tuple[Sample, frozenset[int]]:
    """The first derived columns, widest first; and those that h keeps, or implies through a shorter one."""
    columns = np.argsort(-np.count_nonzero(reduction.groups(), axis=1), kind="stable")[:_MOST_COLUMNS]
    groups = reduction.groups()[columns].tolist()
    groups_of_h = groups_of(h, is_cnf=not reduction.flipped) if h else None
    named = {frozenset(group) for group in groups_of_h or ()}

    def kept(group: list[int]) -> bool:
        literals = list(filter(None, group))
        parts = (itertools.combinations(literals, size + 1) for size in range(len(literals)))
        return any(frozenset(part) in named for part in itertools.chain(*parts))

    table = reduction.table(sample.first(_MOST_ROWS), columns)
    return table, frozenset(column for column, group in enumerate(groups) if kept(group))


def _improper(scene: Scene) -> Reduction | None:
    """The reduction of the class's improper learner, if it has one."""
    improper = [each for each in scene.spec.concept_class.learners if each.outputs]
    return reduction_of(improper[0], scene.n, scene.spec.k) if improper else None


def _lifted(sample: Sample, spec: LearnerSpec) -> Sample:
    assert spec.concept_class.lifted
    return spec.concept_class.lifted(sample.first(_MOST_ROWS), spec.k)


def _monomials(run: Run) -> ChartContent:
    job = run.work.result("reduction", _lifted, run.sample, run.scene.spec)
    table = job.value
    if table is None:
        return waiting(job)
    paragraphs = [
        note(f"Each monomial is a column, {table.n:,} in all. A half-space over these columns is a polynomial.")
    ]
    if table.m < run.sample.m:
        paragraphs.append(note(f"The first {counted(table.m, 'row')} are shown."))
    return ChartContent(ExampleTable(table, rows=marked_rows(run)), Card(paragraphs))


def _draw(run: Run) -> ChartContent:
    if run.scene.spec.concept_class.lifted:
        return _monomials(run)
    scene, reduction = run.scene, run.scene.reduction or _improper(run.scene)
    assert reduction
    h = run.shown
    if h and not scene.reduction:
        h = multiplied_out(h)
    job = run.work.result("reduction", _reduced, run.sample, reduction, h)
    if job.value is None:
        return waiting(job)
    table, kept = job.value
    paragraphs = [*_multiplying(run), note(f"{reduction.description()} {counted(reduction.count, 'column')} in all.")]
    if table.n < reduction.count or table.m < run.sample.m:
        paragraphs.append(note(f"The first {counted(table.n, 'column')} and {counted(table.m, 'row')} are shown."))
    if h is not None and scene.reduction:
        names = listed([table.names[column] for column in sorted(kept)], 5) or "none"
        back = "Negating their AND gives" if reduction.flipped else "Their AND is"
        paragraphs += [note(f"Columns kept: {names}. {back}"), Paragraph(formula(h, scene.names), "good")]
    struck = frozenset() if h is None else frozenset(range(table.n)) - kept
    figure = ExampleTable(table, lit=kept, struck=struck, rows=marked_rows(run), legend=[("lit", "kept")])
    return ChartContent(figure, Card(paragraphs))


def _multiplying(run: Run) -> Iterator[Paragraph]:
    if not _improper(run.scene):
        return
    symbol, dnf = ("c", run.target) if run.scene.reduction else ("h", run.shown)
    cnf = multiplied_out(dnf) if dnf else None
    if dnf and cnf:
        yield Paragraph(formula(dnf, run.scene.names, symbol))
        yield note("Take one literal from each term, in every way:")
        yield Paragraph(formula(cnf, run.scene.names, symbol, 12), "good")


def _suits(scene: Scene) -> bool:
    reduction = scene.reduction or _improper(scene)
    return bool(scene.spec.concept_class.lifted) or (reduction is not None and reduction.changes_table)


REDUCTION = Chart(
    "reduction",
    "Reduction",
    "Which derived columns does the learner really work on?",
    _draw,
    _suits,
    needs_draws=False,
    reveals_target=False,
    needs="This needs an algorithm that first turns the variables into other columns, as the one for k-CNF does.",
)
