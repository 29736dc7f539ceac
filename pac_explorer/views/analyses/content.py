"""What the analysis pane shows for a run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import PROOF, SHADING, STEPS, Analysis
from pac_explorer.views.analyses.remedies import why_not
from pac_explorer.views.cards import Card
from pac_explorer.views.charts import chart_by_id, content_of, open_chart
from pac_explorer.views.charts.chart import Chart, ChartContent
from pac_explorer.views.dimensions import dimension_sentence, may_tell_dimensions
from pac_explorer.views.proofs import proof_card, proofs_for
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph
from pac_explorer.views.version_space import shading_card


@dataclass(frozen=True)
class AnalysisContent:
    """The open analysis, from the top of the pane to its bottom."""

    analysis: Analysis
    title: str
    opening: Sequence[Paragraph]  # the question that it answers
    tabs: Sequence[ActionSpec]
    chart: Chart | None
    charted: ChartContent | None
    card: Card | None  # the steps, the proof, or why the page does not apply
    answer: Sequence[Paragraph] = ()  # to that question. Only some tabs tell it, so it stands below them


def analysis_content(run: Run) -> AnalysisContent | None:
    scene, page = run.scene, pages.open_page(run)
    analysis = pages.analysis_of(page) if page else None
    if analysis is None:
        return None
    chart = open_chart(scene)
    charted = content_of(chart, run) if chart else None
    if not pages.may_open(analysis, scene):  # the lesson's own text asks the question
        title = chart.name if chart and page == chart.id else analysis.name
        return AnalysisContent(analysis, title, (), (), chart, charted, _card(page, run))
    if charted and page == "sweep" and scene.shows("panels"):
        charted = replace(
            charted, card=replace(charted.card, actions=[*charted.card.actions, *_proofs_of_bounds(scene)])
        )
    tabs = _tabs(analysis, page, scene) if pages.may_choose_charts(scene) else []
    opening, card = [Paragraph(analysis.question_in(run))], _card(page, run)
    return AnalysisContent(analysis, analysis.name, opening, tabs, chart, charted, card, _answer(analysis, run))


def _proofs_of_bounds(scene: Scene) -> list[ActionSpec]:
    def opening(proof_id: str, scene: Scene) -> Scene:
        return pages.with_page(PROOF, scene.showing(proof=proof_id, proof_stage=None))

    proofs = [ActionSpec(each.title, edit=partial(opening, each.id)) for each in proofs_for(scene) if each.needs_draws]
    return [ActionSpec("Proofs", "See why these bounds hold.", menu=proofs)] if proofs else []


def _answer(analysis: Analysis, run: Run) -> list[Paragraph]:
    tells_it = analysis.id == "vc-dimension" and run.view.chart in ("growth", "labellings", "lunch")
    return [Paragraph(dimension_sentence(run.scene), "strong")] if tells_it and may_tell_dimensions(run.scene) else []


def _card(page: str, run: Run) -> Card | None:
    if not pages.applies(page, run.scene):
        return why_not(page, run)
    if page == STEPS:
        return run.algorithm_card()
    if page == PROOF:
        return proof_card(run)
    return shading_card(run) if page == SHADING else None


def _tabs(analysis: Analysis, page: str, scene: Scene) -> list[ActionSpec]:
    """The pages that apply, and a menu of those that would need another scene."""
    all_pages = pages.pages_of(analysis)
    beside_a_panel = page in (STEPS, PROOF)
    current = page
    if beside_a_panel and scene.view.chart in all_pages and pages.applies(scene.view.chart, scene):
        current = scene.view.chart
    tabs, others = [], []
    for each in all_pages:
        name, tip = pages.name_and_tip(each)
        chart = chart_by_id(each)
        if chart and chart.tab:
            name = chart.tab
        if not (pages.applies(each, scene) or each == current):
            others.append(ActionSpec(name, tip, partial(pages.with_page, each)))
        elif beside_a_panel:
            tabs.append(ActionSpec(name, tip, showing(chart="" if each == page else each), checked=each == current))
        else:
            tabs.append(ActionSpec(name, tip, partial(pages.with_page, each), checked=each == current))
    if others and analysis.own_page != PROOF:  # a proof opens the chart that it speaks of
        tabs.append(ActionSpec("More", "Charts that need another class, learner or kind of examples", menu=others))
    return tabs if len(tabs) > 1 else []
