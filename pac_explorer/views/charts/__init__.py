"""Every chart. Each turns a situation into a figure with its text; none knows how it is painted."""

from dataclasses import replace

from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Offer, showing
from pac_explorer.views.charts import (
    beliefs,
    boosting,
    bounds,
    chances,
    coins,
    compare,
    convergence,
    cube,
    curve,
    growth,
    hypotheses,
    labellings,
    ladder,
    lunch,
    mistakes,
    occam,
    reduction,
    selection,
    strip,
    sweep,
    test_set,
    tree,
    trials,
)
from pac_explorer.views.charts.chart import Chart, Sheet, saying
from pac_explorer.views.situation import Situation

CHARTS = (
    beliefs.SURVIVORS,
    beliefs.WEIGHTS,
    mistakes.MISTAKES,
    mistakes.STREAKS,
    mistakes.RACE,
    boosting.ROUNDS,
    boosting.MARGINS,
    curve.CURVE,
    trials.TRIALS,
    sweep.SWEEP,
    bounds.BOUNDS,
    hypotheses.HYPOTHESES,
    chances.CHANCES,
    occam.OCCAM,
    test_set.TEST_SET,
    test_set.TEST_ROWS,
    strip.STRIP,
    compare.COMPARE,
    reduction.REDUCTION,
    cube.CUBE,
    tree.TREE,
    labellings.LABELLINGS,
    growth.GROWTH,
    lunch.LUNCH,
    ladder.LADDER,
    convergence.CONVERGENCE,
    coins.COINS,
    selection.SELECTION,
    selection.CONTEST,
)


def charts_for(scene: Scene) -> list[Chart]:
    charts = [chart for chart in CHARTS if chart.online == (scene.online is not None) and not scene.against_adversary]
    return [chart for chart in charts if chart.suits(scene) and (scene.draws_on or not chart.needs_draws)]


def twin_of(chart: Chart, scene: Scene) -> Chart | None:
    twins = (each for each in CHARTS if each.twin_of == chart.id or each.id == chart.twin_of)
    return next((each for each in twins if each in charts_for(scene)), None)


def open_chart(scene: Scene) -> Chart | None:
    if scene.waits("charts"):
        return None
    return next((chart for chart in charts_for(scene) if chart.id == scene.view.chart), None)


def sheet_of(chart: Chart, now: Situation) -> Sheet:
    if now.withheld:
        return saying("This waits for your prediction." if now.view.veiled else "This waits for your guess.")
    if chart.reveals_target and now.scene.draws_on and now.view.hide_target:
        return saying("This would give the hidden target away.")
    sheet, twin = chart.draw(now), twin_of(chart, now.scene)
    if twin is None or not now.scene.shows("charts"):
        return sheet
    other = Offer(twin.name, twin.tip, showing(chart=twin.id))
    return replace(sheet, card=replace(sheet.card, offers=[*sheet.card.offers, other]))
