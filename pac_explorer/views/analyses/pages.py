"""The pages of the analyses: which apply to a scene, which is open, and how to open one. A page is named by its id."""

from functools import lru_cache

from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import RunKind, Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.analyses.catalog import ANALYSES, PROOF, SHADING, STEPS, Analysis
from pac_explorer.views.charts import chart_by_id, is_offered, open_chart
from pac_explorer.views.proofs import chosen_proof, opening
from pac_explorer.views.run import Run

_OWN_PAGES = {
    STEPS: ("Pseudocode", "Follow the algorithm one step at a time."),
    PROOF: ("The proof", "Read the proof in symbols and in the numbers of this scene."),
    SHADING: ("Where they agree", "Show where all consistent hypotheses agree, and where they do not."),
}


def pages_of(analysis: Analysis) -> list[str]:
    from pac_explorer.views.charts.catalog import CHARTS_BY_ANALYSIS  # the first screen needs no chart

    own = [analysis.own_page] if analysis.own_page else []
    return own + [chart.id for chart in CHARTS_BY_ANALYSIS[analysis.id]]


def analysis_of(page: str) -> Analysis | None:
    return next((analysis for analysis in ANALYSES.values() if page in pages_of(analysis)), None)


def name_and_tip(page: str) -> tuple[str, str]:
    chart = chart_by_id(page)
    return (chart.name, chart.tip) if chart else _OWN_PAGES[page]


def applies(page: str, scene: Scene) -> bool:
    if page == STEPS:
        return True
    if page == PROOF:
        return chosen_proof(scene) is not None
    if page == SHADING:
        return scene.run_kind in (RunKind.BATCH, RunKind.OWN_LEARNER)
    chart = chart_by_id(page)
    return chart is not None and is_offered(chart, scene)


def may_choose_charts(scene: Scene) -> bool:
    """A lesson's page can have one chart open, and lead to no other."""
    return scene.shows("look") or scene.shows("charts")


def may_open(analysis: Analysis, scene: Scene) -> bool:
    return scene.shows("panels") if analysis.own_page in (STEPS, PROOF) else may_choose_charts(scene)


def open_page(run: Run) -> str:
    """The page that decides which analysis is open. Beside the steps or a proof, a chart may be open too."""
    scene = run.scene
    if run.panel and run.reveals(Secret.OPEN_PANEL):
        return run.panel
    if open_chart(scene):
        return scene.view.chart
    if not may_choose_charts(scene):
        return ""
    if chart_by_id(scene.view.chart) and run.reveals(Secret.OPEN_CHART):
        return scene.view.chart
    return SHADING if scene.view.version_space else ""


@lru_cache(maxsize=1)  # each entry of the menu asks
def open_analysis(run: Run) -> Analysis | None:
    page = open_page(run)
    return analysis_of(page) if page else None


def closed(scene: Scene) -> Scene:
    """Without the open analysis. What a lesson's page has opened for good stays."""
    if scene.shows("panels"):
        scene = scene.showing(panel="", step=None, focus="picture")
    if may_choose_charts(scene):
        scene = scene.showing(chart="", version_space=False, focus="picture")
    return scene


def with_page(page: str, scene: Scene) -> Scene:
    scene = closed(scene)
    if page == SHADING:
        return scene.showing(version_space=True)
    if page == PROOF:
        return opening(chosen_proof(scene), scene)
    if page == STEPS:
        chart = setup_edits.own_chart(scene) if may_choose_charts(scene) else scene.view.chart
        return scene.showing(panel=STEPS, moves_steps=True, chart=chart)
    return scene.showing(chart=page)


def with_analysis(analysis: Analysis, scene: Scene) -> Scene:
    """It opens on its first page that applies; or else on one that lacks only other examples, and then says so."""
    pages = pages_of(analysis)
    applying = [page for page in pages if applies(page, scene)]
    charts = map(chart_by_id, pages) if analysis.own_page != PROOF else ()
    suitable = [chart.id for chart in charts if chart and chart.suits(scene)]
    if analysis.own_page == SHADING and not scene.on_canvas:  # a table has no picture to shade
        applying = applying[1:] + applying[:1]
    return with_page([*applying, *suitable, *pages][0], scene)
