"""What the stage's controls offer beyond the window's own panels."""

from functools import partial

from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.analyses.catalog import ANALYSES, SHADING
from pac_explorer.views.analyses.pages import applies, name_and_tip, pages_of
from pac_explorer.views.cards import Card
from pac_explorer.views.charts import charts_for, content_of, open_chart
from pac_explorer.views.focus import focus_of, focusing
from pac_explorer.views.proofs import chosen_proof, proof_card
from pac_explorer.views.run import Run
from pac_explorer.views.runs.steps import rule_actions
from pac_explorer.views.scores import game_card


def focus_actions(run: Run) -> list[ActionSpec]:
    focus, known = focus_of(run), run.reveals(Secret.ANSWER)

    def action(name: str, enabled: bool) -> ActionSpec:
        text = "steps" if name == "algorithm" else name
        edit = partial(focusing, focus=name)
        return ActionSpec(text.capitalize(), f"Show the {text}", edit, checked=focus == name, enabled=enabled)

    return [
        action("picture", True),
        action("algorithm", run.scene.offers_panel("algorithm")),
        action("proof", run.scene.offers_panel("proof") and chosen_proof(run.scene) is not None),
        ActionSpec(
            "Chart",
            "Show a chart",
            menu=_chart_actions(run.scene),
            checked=focus == "chart",
            enabled=known and run.scene.shows("look"),
        ),
    ]


def _with_chart(chart_id: str, scene: Scene) -> Scene:
    return focusing(scene, "chart").showing(chart=chart_id)


def _chart_actions(scene: Scene) -> list[ActionSpec]:
    """The charts that apply, grouped as in the analysis pane."""
    offered = {each.id: ActionSpec(each.name, each.tip, partial(_with_chart, each.id)) for each in charts_for(scene)}
    actions = []
    for analysis in ANALYSES.values():
        charts = [offered[page] for page in pages_of(analysis) if page in offered]
        actions += [ActionSpec(analysis.name, menu=charts)] if len(charts) > 1 else charts
    return actions


def _picture_actions(run: Run) -> list[ActionSpec]:
    """What else can be drawn into the picture."""
    actions = []
    if applies(SHADING, run.scene) and run.scene.on_canvas:
        is_shaded = run.view.version_space
        tip = name_and_tip(SHADING)[1]
        actions.append(ActionSpec("Version space", tip, showing(version_space=not is_shaded), checked=is_shaded))
    if run.scene.planar and run.scene.spec.concept_class.plane.hulls:
        actions.append(ActionSpec("Convex hulls", command="hulls", checked=run.view.hulls))
    if run.shown is not None and not run.shown.foreign:
        actions.append(ActionSpec("Pin h", "Keep this hypothesis in sight while the scene changes.", command="pin"))
    return actions


def _card_beside(run: Run) -> Card:
    """The card that the window would show beside this focus."""
    focus, chart = focus_of(run), open_chart(run.scene)
    if focus == "algorithm":
        return run.algorithm_card()
    if focus == "proof":
        return proof_card(run)
    if focus == "chart" and chart:
        return content_of(chart, run).card
    return game_card(run) or run.verdict_card(with_news=False)


def further_actions(run: Run, scripted: bool) -> list[ActionSpec]:
    """The buttons of the card that belongs to this focus, and a few of the stage's own."""
    focus, chart, card = focus_of(run), open_chart(run.scene), _card_beside(run)
    actions = list(card.actions)
    rules = rule_actions(run) if focus == "algorithm" else []
    if rules:  # the stage has them as buttons, but for the mouse alone
        actions = [ActionSpec("Pick the next", "The choices of this step", menu=rules)]
    if focus == "picture" and chart:  # such as new coins for the points on show
        actions += [each for each in content_of(chart, run).card.actions if each.edit and not each.menu][:1]
    if focus == "picture" and run.scene.shows("look"):
        actions += _picture_actions(run)
    if run.scene.asking:
        actions.append(ActionSpec("The room's guess…", "Enter what the room predicts", command="room"))
    if run.visibility.awaits_prediction:
        actions.append(ActionSpec("Show the answer", "Show what the learner finds", command="reveal"))
    if not run.scene.on_canvas:
        actions.append(ActionSpec(f"n = {run.scene.n:,}…", "Change the number of variables", command="variables"))
    if scripted:
        actions.append(ActionSpec("Reset", "Go back to the script", command="reset-page"))
    return actions
