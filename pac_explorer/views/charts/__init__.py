"""The charts. Each turns a run into a figure with its text; none knows how it is painted."""

from dataclasses import replace
from functools import cache

from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.charts.chart import Chart, ChartContent, saying
from pac_explorer.views.run import Run


@cache
def _by_id() -> dict[str, Chart]:
    from pac_explorer.views.charts.catalog import CHARTS  # the first screen needs none

    return {chart.id: chart for chart in CHARTS}


def chart_ids() -> list[str]:
    return list(_by_id())


def _offered(chart: Chart, scene: Scene) -> bool:
    return scene.run_kind in chart.runs and (scene.draws_on or not chart.needs_draws) and chart.suits(scene)


def charts_for(scene: Scene) -> list[Chart]:
    return [chart for chart in _by_id().values() if _offered(chart, scene)]


def twin_of(chart: Chart, scene: Scene) -> Chart | None:
    """The chart that shares this one's menu entry, if it is offered for the scene."""
    twins = (each for each in _by_id().values() if each.twin_of == chart.id or each.id == chart.twin_of)
    return next((each for each in twins if _offered(each, scene)), None)


def open_chart(scene: Scene) -> Chart | None:
    if not (scene.view.chart and scene.reveals(Secret.OPEN_CHART)):
        return None
    chart = _by_id().get(scene.view.chart)
    return chart if chart and _offered(chart, scene) else None


def content_of(chart: Chart, run: Run) -> ChartContent:
    """Every chart is drawn through here, which withholds it while the answer or its target is secret."""
    if not run.reveals(Secret.ANSWER):
        return saying(f"This waits for your {'prediction' if run.visibility.awaits_prediction else 'guess'}.")
    if chart.reveals_target and run.scene.draws_on and not run.reveals(Secret.TARGET):
        return saying("This would give the hidden target away.")
    content, twin = chart.draw(run), twin_of(chart, run.scene)
    if twin is None or not run.scene.shows("charts"):
        return content
    other = ActionSpec(twin.name, twin.tip, showing(chart=twin.id))
    return replace(content, card=replace(content.card, actions=[*content.card.actions, other]))
