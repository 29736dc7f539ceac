"""The Algorithm tab, and the transport bar that moves its steps or the draws."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from pac_explorer.model.concepts.vote import written
from pac_explorer.model.core import limits
from pac_explorer.model.core.learner import Choice
from pac_explorer.model.core.notation import UNICODE, counted, rounded
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Card, Offer, showing
from pac_explorer.views.charts import open_chart
from pac_explorer.views.charts.chart import span
from pac_explorer.views.online import online_code
from pac_explorer.views.own_learner import code_lines
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import RULE, Kind, Paragraph, formula, hint, note

_RULES_AS_BUTTONS = 8


def algorithm_card(now: Situation) -> Card:
    if now.method.own:
        return Card(code_lines(now))
    if now.scene.online is not None:
        return Card(online_code(now))
    scene, frame, learner = now.scene, now.frame, now.scene.method.learner
    failed = not now.midway and now.fit is not None and now.fit.hypothesis is None
    current: Kind = "failed" if failed else "lit"
    paragraphs = [
        Paragraph(line, current if frame and frame.line == number else "code")
        for number, line in enumerate(learner.pseudocode)
    ]
    if frame is None:
        return Card([*paragraphs, *([note(now.running.refusal)] if now.running.refusal else [])], job=now.running)
    paragraphs.append(RULE)
    if frame.hypothesis is not None:
        paragraphs.append(Paragraph(formula(frame.hypothesis, scene.names, most=10), "good"))
    paragraphs.append(Paragraph(frame.sentence))
    if frame.choices:
        rules = rule_offers(now)
        more = rules[_RULES_AS_BUTTONS:]
        offers = rules[:_RULES_AS_BUTTONS] + ([Offer("More", "More legal rules", menu=more)] if more else [])
        return Card([*paragraphs, hint(f"Pick the next {'stump (its e)' if learner.boosts else 'rule'}:")], offers)
    offers = [Offer("Shuffle", "Show the learner the examples in another order", partial(_in_order, True))]
    if scene.order:
        offers.append(Offer("Given order", "Show the learner the examples as they stand", partial(_in_order, False)))
    if learner.offers_choices and not now.midway:
        text = f"Pick the {'stumps' if learner.boosts else 'rules'}"
        offers.append(Offer(text, "Go to the first step, and choose", showing(step=0, moves_steps=True)))
    return Card(paragraphs, offers)


def rule_offers(now: Situation) -> list[Offer]:
    return [_rule(now.scene, choice) for choice in now.frame.choices] if now.frame else []


def _in_order(shuffled: bool, scene: Scene) -> Scene:
    """At the first example, where the new order can be seen."""
    step = 0 if scene.view.step == 1 else 1  # an edit that leaves the step alone goes to the end
    return replace(scene, order=scene.order % 10**9 + 1 if shuffled else 0).showing(step=step, moves_steps=True)


def _rule(scene: Scene, choice: Choice) -> Offer:
    def pick(scene: Scene) -> Scene:
        # One step takes a rule, and the next offers the rules that can follow. A round of boosting does both.
        ahead = 2 if choice.error is None else 1
        return replace(scene, picks=choice.picks).showing(step=(scene.view.step or 0) + ahead)

    if choice.error is not None:
        stump = written(choice.test, scene.names, UNICODE)
        return Offer(f"{stump} ({choice.error:.2f})", f"Its weighted error is {rounded(choice.error)}", pick)
    text = f"{choice.test.write(scene.names, UNICODE)} → {UNICODE.sign(choice.label)}"
    return Offer(f"{text} ({choice.covers:,})", f"Covers {counted(choice.covers, 'row')}", pick)


@dataclass(frozen=True)
class Transport:
    moves: Literal["draws", "steps", "rounds", "k"]
    position: int
    end: int  # of the slider
    most: int
    milestones: tuple[int, ...] = ()

    @property
    def steps(self) -> bool:
        """It plays slowly."""
        return self.moves != "draws"

    @property
    def first(self) -> int:
        """What its first position is called."""
        return int(self.moves in ("steps", "k"))

    def moved(self, scene: Scene, position: int) -> Scene:
        position = max(0, min(position, self.most))
        if self.moves == "k":
            return setup_edits.with_lenient_k(scene, position + 1)
        if self.steps:
            return scene.showing(step=position if position < self.most else None)
        return setup_edits.with_m(scene, position)

    @property
    def next_milestone(self) -> int | None:
        return next((m for m in self.milestones if self.position < m <= self.most), None)


def can_move_k(scene: Scene) -> bool:
    return scene.draws_on and (chart := open_chart(scene)) is not None and chart.over_k


def mode_offers(now: Situation, bar: Transport) -> list[Offer]:
    """Where the bar could move more than one thing."""
    stepping = now.panel == "algorithm" and not now.method.own
    modes = [("draws", "the draws"), *[("steps", "the steps")] * stepping, *[("k", "k")] * can_move_k(now.scene)]

    def switch(mode: str, scene: Scene) -> Scene:
        return scene.showing(
            moves_steps=mode == "steps", moves_k=mode == "k", step=scene.view.step if mode == "steps" else None
        )

    moves = "steps" if bar.moves == "rounds" else bar.moves
    offers = [Offer(f"Move {name}", edit=partial(switch, mode), checked=moves == mode) for mode, name in modes]
    return offers if now.scene.draws_on and len(offers) > 1 else []


def transport(now: Situation) -> Transport | None:
    scene = now.scene
    if scene.moves_steps and not now.withheld:
        last = (now.steps_in_run or 1) - 1
        if scene.online is not None:
            return Transport("rounds", now.sample.m, last, last) if last else None
        return Transport("steps", last if now.view.step is None else min(now.view.step, last), last, last)
    if not scene.draws_on:
        return None
    if can_move_k(scene) and now.view.moves_k and (parameter := scene.method.concept_class.parameter):
        last = max(parameter.most_compared, scene.method.k) - 1
        return Transport("k", scene.method.k - 1, last, last)
    milestones = now.guarantee.milestones if now.guarantee else ()
    return Transport("draws", scene.m, span(scene), limits.most_examples(scene.n, scene.bits), milestones)
