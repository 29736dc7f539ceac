"""The charts. Each turns a run into a figure with its text; none knows how it is painted."""

from dataclasses import replace
from functools import cache

from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts.chart import Chart, ChartContent, saying
from pac_explorer.views.graphics import Level, Plot
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import USUAL, in_symbols, paragraphs_in_symbols


@cache
def _by_id() -> dict[str, Chart]:
    from pac_explorer.views.charts.catalog import CHARTS  # the first screen needs none

    return {chart.id: chart for chart in CHARTS}


def chart_ids() -> list[str]:
    return list(_by_id())


def chart_by_id(chart_id: str) -> Chart | None:
    return _by_id().get(chart_id) if chart_id else None


def is_offered(chart: Chart, scene: Scene) -> bool:
    return scene.run_kind in chart.runs and (scene.draws_on or not chart.needs_draws) and chart.suits(scene)


def charts_for(scene: Scene) -> list[Chart]:
    return [chart for chart in _by_id().values() if is_offered(chart, scene)]


def open_chart(scene: Scene) -> Chart | None:
    if not (scene.view.chart and scene.reveals(Secret.OPEN_CHART)):
        return None
    chart = _by_id().get(scene.view.chart)
    return chart if chart and is_offered(chart, scene) else None


def content_of(chart: Chart, run: Run) -> ChartContent:
    """Every chart is drawn through here, which withholds it while the answer or its target is secret."""
    if not run.reveals(Secret.ANSWER):
        return saying(f"This waits for your {'prediction' if run.visibility.awaits_prediction else 'guess'}.")
    if chart.reveals_target and run.scene.draws_on and not run.reveals(Secret.TARGET):
        return saying("This would give the hidden target away.")
    content = chart.draw(run)
    return content if run.symbols == USUAL else _in_symbols(content, run)


def _in_symbols(content: ChartContent, run: Run) -> ChartContent:
    def written(text: str) -> str:
        return in_symbols(text, run.symbols, run.scene)

    figure, gist = content.figure, content.gist
    if isinstance(figure, Plot):
        figure = replace(
            figure,
            x=replace(figure.x, title=written(figure.x.title)),
            y=replace(figure.y, title=written(figure.y.title)),
            shapes=[
                replace(each, text=written(each.text)) if isinstance(each, Level) else each for each in figure.shapes
            ],
            legend=[(role, written(name)) for role, name in figure.legend],
        )
    card = replace(content.card, paragraphs=paragraphs_in_symbols(content.card.paragraphs, run.symbols, run.scene))
    return ChartContent(figure, card, gist and paragraphs_in_symbols(gist, run.symbols, run.scene))
