"""One step of a built-in learner: its pseudocode, what it has just done, and the choices that it leaves to the user."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pac_explorer.model.concepts.vote import written
from pac_explorer.model.core.learner import Choice
from pac_explorer.model.core.notation import UNICODE, counted, rounded
from pac_explorer.model.experiments.trace import Frame
from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.charts.tree import tree_diagram
from pac_explorer.views.run import Run
from pac_explorer.views.text import RULE, Kind, Paragraph, formula, hint, note

_RULES_AS_BUTTONS = 8
_ALL_LINES = 1_000
# For a slide: how many lines of code stand on each side of the current one, the parts of h, and the choices.
_LENGTHS = ((_ALL_LINES, 40, 12), (1, 40, 12), (0, 40, 12), (0, 12, 6), (-1, 12, 6), (-1, 4, 3))


def _code(run: Run, reach: int = _ALL_LINES) -> list[Paragraph]:
    code = run.spec.learner.pseudocode
    if run.frame is None:
        return [Paragraph(line, "code") for line in code]
    failed = not run.midway and run.fit is not None and run.fit.hypothesis is None
    current: Kind = "failed" if failed else "lit"
    return [
        Paragraph(line, current if number == run.frame.line else "code")
        for number, line in enumerate(code)
        if abs(number - run.frame.line) <= reach
    ]


def card(run: Run) -> Card:
    scene, frame, learner = run.scene, run.frame, run.spec.learner
    paragraphs = _code(run)
    if frame is None:
        if run.stepping.refusal:
            paragraphs.append(note(run.stepping.refusal))
        return Card(paragraphs, job=run.stepping)
    paragraphs.append(RULE)
    if frame.hypothesis is not None:
        paragraphs.append(Paragraph(formula(frame.hypothesis, scene.names, most=10), "good"))
    paragraphs.append(Paragraph(frame.sentence))
    if frame.choices:
        rules = rule_actions(run)
        actions = rules[:_RULES_AS_BUTTONS]
        if len(rules) > _RULES_AS_BUTTONS:
            actions.append(ActionSpec("More", "More legal rules", menu=rules[_RULES_AS_BUTTONS:]))
        return Card([*paragraphs, hint(f"Pick the next {'stump (its e)' if learner.boosts else 'rule'}:")], actions)
    actions = [ActionSpec("Shuffle", "Show the learner the examples in another order", partial(_in_order, True))]
    if scene.order:
        actions.append(
            ActionSpec("Given order", "Show the learner the examples in their given order", partial(_in_order, False))
        )
    if learner.offers_choices and not run.midway:
        text = f"Pick the {'stumps' if learner.boosts else 'rules'}"
        actions.append(ActionSpec(text, "Go to the first step, and choose", showing(step=0, moves_steps=True)))
    return Card(paragraphs, actions)


def slide_texts(run: Run) -> Iterator[SlideText]:
    if run.frame is None:
        yield [Card([note(run.stepping.refusal or "Working…")])]
        return
    actions = rule_actions(run)
    if run.spec.learner.boosts:  # the best few, and the last one again
        actions = actions[:3] + actions[3:][-1:]
    for reach, parts, choices in _LENGTHS:
        more = [note(f"and {counted(len(actions) - choices, 'more choice')}")] if len(actions) > choices else []
        yield [Card(_code(run, reach)), _step(run, run.frame, parts, actions[:choices]), Card(more)]


def _step(run: Run, frame: Frame, parts: int, actions: list[ActionSpec]) -> Card:
    scene = run.scene
    lines = [Paragraph(frame.sentence)]
    diagram = tree_diagram(frame.hypothesis, scene.names, 8) if parts > 4 else None
    if frame.hypothesis is not None and not scene.on_canvas and not diagram:
        lines.append(Paragraph(formula(frame.hypothesis, scene.names, most=parts), "good"))
    if actions and run.spec.learner.boosts:
        lines.append(note("The next stump (its e):"))
    return Card(lines, actions=actions, diagram=diagram)


def rule_actions(run: Run) -> list[ActionSpec]:
    return [_rule(run.scene, choice) for choice in run.frame.choices] if run.frame else []


def _in_order(shuffled: bool, scene: Scene) -> Scene:
    """The examples shuffled or as given, shown at the first of them, where the new order can be seen."""
    step = 0 if scene.view.step == 1 else 1  # an edit that leaves the step alone goes to the end
    order = scene.order % 10**9 + 1 if shuffled else 0
    return replace(scene, order=order).showing(step=step, moves_steps=True)


def _rule(scene: Scene, choice: Choice) -> ActionSpec:
    def pick(scene: Scene) -> Scene:
        # One step takes a rule, and the next offers the rules that can follow. A round of boosting does both.
        ahead = 2 if choice.error is None else 1
        return replace(scene, picks=choice.picks).showing(step=(scene.view.step or 0) + ahead)

    if choice.error is not None:
        stump = written(choice.test, scene.names, UNICODE)
        return ActionSpec(f"{stump} ({choice.error:.2f})", f"Its weighted error is {rounded(choice.error)}", pick)
    text = f"{choice.test.write(scene.names, UNICODE)} → {UNICODE.sign(choice.label)}"
    return ActionSpec(f"{text} ({choice.covers:,})", f"Covers {counted(choice.covers, 'row')}", pick)
