"""The charts. Each turns a situation into a figure with its text; none knows how it is painted."""

from dataclasses import replace
from functools import cache

from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.cards import Offer, showing
from pac_explorer.views.charts.chart import Chart, Sheet, saying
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


def fast_path_of(chart: Chart, scene: Scene) -> Chart | None:
    """The chart that shares this one's menu entry, if it is offered for the scene."""
    fast_paths = (each for each in _by_id().values() if each.fast_path_of == chart.id or each.id == chart.fast_path_of)
    return next((each for each in fast_paths if _offered(each, scene)), None)


def open_chart(scene: Scene) -> Chart | None:
    if not (scene.view.chart and scene.reveals(Secret.OPEN_CHART)):
        return None
    chart = _by_id().get(scene.view.chart)
    return chart if chart and _offered(chart, scene) else None


def sheet_of(chart: Chart, run: Run) -> Sheet:
    """Every chart is drawn through here, which is why none can give a secret away."""
    if not run.reveals(Secret.ANSWER):
        return saying(f"This waits for your {'prediction' if run.visibility.awaits_prediction else 'guess'}.")
    if chart.reveals_target and run.scene.draws_on and not run.reveals(Secret.TARGET):
        return saying("This would give the hidden target away.")
    sheet, fast_path = chart.draw(run), fast_path_of(chart, run.scene)
    if fast_path is None or not run.scene.shows("charts"):
        return sheet
    other = Offer(fast_path.name, fast_path.tip, showing(chart=fast_path.id))
    return replace(sheet, card=replace(sheet.card, offers=[*sheet.card.offers, other]))
