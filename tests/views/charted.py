"""A small scene for each chart."""

from dataclasses import replace

from pac_explorer.scene import setup_edits
from pac_explorer.views.charts import charts_for
from pac_explorer.views.charts.chart import ONLINE
from pac_explorer.views.charts.lunch import LUNCH, on_shattered_points

CANDIDATES = [
    {},
    {"class_id": "conjunction", "n": 4},
    {"class_id": "sparse-conjunction", "n": 4},
    {"n": 3},
    {"class_id": "decision-tree", "n": 2, "target": "[0.3, 1] x [0.3, 1]"},
    {"class_id": "boosted-stumps", "n": 2},
]


def scene_with(chart):
    scenes = (setup_edits.for_trials(None, m=8, **each).showing(chart=chart.id, trials=20) for each in CANDIDATES)
    if chart.runs == ONLINE:
        scene = setup_edits.for_trials(None, class_id="monotone-disjunction", n=4, m=2).showing(chart=chart.id)
        scenes = (replace(scene, online=learner) for learner in ("halving", "winnow"))
    scene = next(scene for scene in scenes if chart in charts_for(scene))
    if chart.id == "boundaries":  # with few examples, there are hypotheses between them
        return setup_edits.with_m(scene, 1)
    if chart.id == "pairs":
        return setup_edits.with_m(scene, 4)
    return on_shattered_points(scene, 0) if chart is LUNCH else scene
