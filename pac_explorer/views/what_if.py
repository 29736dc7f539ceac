"""What the stage's controls offer beyond the window's own panels."""

from functools import partial

from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.choices import by_topic
from pac_explorer.views.focus import focus_of, focusing
from pac_explorer.views.proofs import chosen_proof, proof_card
from pac_explorer.views.run import Run
from pac_explorer.views.runs.steps import rule_actions
from pac_explorer.views.scores import game_card


def focus_actions(run: Run) -> list[ActionSpec]:
    focus, known = focus_of(run), run.reveals(Secret.ANSWER)

    def action(name: str, enabled: bool) -> ActionSpec:
        return ActionSpec(
            name.capitalize(), f"Show the {name}", partial(focusing, focus=name), checked=focus == name, enabled=enabled
        )

    def chart(chart_id: str, scene: Scene) -> Scene:
        return focusing(scene, "chart").showing(chart=chart_id)

    charts = by_topic(run.scene, lambda each: ActionSpec(each.name, each.tip, partial(chart, each.id)))
    return [
        action("picture", True),
        action("algorithm", run.scene.offers_panel("algorithm")),
        action("proof", run.scene.offers_panel("proof") and chosen_proof(run.scene) is not None),
        ActionSpec(
            "Chart", "Show a chart", menu=charts, checked=focus == "chart", enabled=known and run.scene.shows("look")
        ),
    ]


def further_actions(run: Run, scripted: bool) -> list[ActionSpec]:
    """The buttons of the card that the window would show beside this focus, and a few of the stage's own."""
    focus, chart = focus_of(run), open_chart(run.scene)
    card = game_card(run) or run.verdict_card(with_news=False)
    if focus == "algorithm":
        card = run.algorithm_card()
    elif focus == "proof":
        card = proof_card(run, enlargeable=False)
    elif focus == "chart" and chart:
        card = content_of(chart, run).card
    actions = list(card.actions)
    rules = rule_actions(run) if focus == "algorithm" else []
    if rules:  # the stage has them as buttons, but for the mouse alone
        actions = [ActionSpec("Pick the next", "The choices of this step", menu=rules)]
    if focus == "picture" and chart:  # such as new coins for the points on show
        actions += [each for each in content_of(chart, run).card.actions if each.edit and not each.menu][:1]
    if run.scene.asking:
        actions.append(ActionSpec("The room's guess…", "Enter what the room predicts", command="room"))
    if run.visibility.awaits_prediction:
        actions.append(ActionSpec("Show the answer", "Show what the learner finds", command="reveal"))
    if not run.scene.on_canvas:
        actions.append(ActionSpec(f"n = {run.scene.n:,}…", "Change the number of variables", command="variables"))
    if scripted:
        actions.append(ActionSpec("Reset", "Go back to the script", command="reset-page"))
    return actions
