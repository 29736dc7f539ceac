"""What the transport bar moves in a run: the learner's steps, the draws or k."""

from functools import partial

from pac_explorer.model.core import limits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.charts import open_chart
from pac_explorer.views.charts.chart import span
from pac_explorer.views.run import Run
from pac_explorer.views.transport import Transport


def can_move_k(scene: Scene) -> bool:
    chart = open_chart(scene)
    return scene.draws_on and chart is not None and chart.over_k


def _switch(mode: str, scene: Scene) -> Scene:
    step = scene.view.step if mode == "steps" else None
    return scene.showing(moves_steps=mode == "steps", moves_k=mode == "k", step=step)


def mode_actions(run: Run, bar: Transport) -> list[ActionSpec]:
    """The choice of what the bar moves, where it could move more than one thing."""
    modes = {"draws": "Sample size m"}
    if run.panel and run.scene.has_steps:
        modes["steps"] = "Step"
    if can_move_k(run.scene):
        modes["k"] = "Parameter k"
    if not run.scene.draws_on or len(modes) == 1:
        return []
    moves = "steps" if bar.moves == "rounds" else bar.moves
    return [ActionSpec(name, edit=partial(_switch, mode), checked=moves == mode) for mode, name in modes.items()]


def transport(run: Run) -> Transport | None:
    scene = run.scene
    if scene.moves_steps and run.reveals(Secret.ANSWER):
        return run.step_transport()
    if not scene.draws_on:
        return None
    parameter = scene.spec.concept_class.parameter
    if parameter and run.view.moves_k and can_move_k(scene):
        last = max(parameter.most_compared, scene.spec.k) - 1
        return Transport("k", scene.spec.k - 1, last, last)
    milestones = run.guarantee.milestones if run.guarantee else ()
    return Transport("draws", scene.m, span(scene), limits.most_examples(scene.n, scene.bits), milestones)
