"""A built-in online learner, which predicts each label before the user, a target or an adversary gives it."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache, partial

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.online import MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.rounds import BoundStatus, Match, OnlineResult, bound_status, play
from pac_explorer.scene import online_edits
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, Edit
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.charts import open_chart
from pac_explorer.views.charts.beliefs import state_of, weighted_sum
from pac_explorer.views.facts import fact_row, formula_line
from pac_explorer.views.runs.rounds import START_AGAIN, RunInRounds
from pac_explorer.views.text import Paragraph, bound_text, formula, hint, note, spot_text
from pac_explorer.views.transport import Transport

_MOST_BEADS, _MOST_CONTESTED = 16, 500
# For a slide: the parts of a formula, whether a contradiction is explained, and whether the learner's state is drawn.
_LENGTHS = ((12, True, True), (12, False, True), (12, False, False), (4, False, False))
# The same rounds must be the same Sample, for the jobs that follow.
_first = lru_cache(maxsize=8)(Sample.first)


class OnlineRun(RunInRounds):
    """A run of a built-in online learner, with one round for each example. Stepping replays the rounds."""

    @property
    def _learner(self) -> OnlineLearner:
        assert self.scene.online_learner
        return self.scene.online_learner

    @cached_property
    def _replaying(self) -> bool:
        step = self.view.step
        return self.scene.moves_steps and step is not None and step < self.attempt.sample.m

    @property
    def sample(self) -> Sample:
        """While rounds are replayed, only those played so far."""
        return _first(self.attempt.sample, self.view.step or 0) if self._replaying else self.attempt.sample

    @cached_property
    def probe(self) -> Array | None:
        if self._replaying:
            return self.attempt.sample.X[self.sample.m : self.sample.m + 1]
        return super().probe

    @cached_property
    def match(self) -> Match:
        return Match(self.sample, self.spec.deciding(), self._learner.id)

    @cached_property
    def job(self) -> Job[OnlineResult]:
        return self._learning("online", play, self.match, patience=0.05)

    @property
    def record(self) -> OnlineResult | None:
        return self.job.value

    @cached_property
    def _standing(self) -> BoundStatus | None:
        return self._learning("standing", bound_status, self.match).value if self.record else None

    @property
    def contradicted(self) -> bool:
        return self._standing is not None and self._standing.contradicted

    @property
    def _mistake_bound(self) -> MistakeBound | None:
        return self._standing.bound if self._standing else None

    @property
    def shown(self) -> Concept | None:
        return self.record.belief.h if self.record else None

    @property
    def mistakes(self) -> Array:
        return self.record.mistakes if self.record else no_rows()

    @property
    def mistake_count(self) -> int | None:
        return len(self.mistakes) if self.record and self.reveals(Secret.VERDICT) else None

    @property
    def marked_mistakes(self) -> Array:
        """None are marked while the verdict is secret, since their number is the verdict."""
        return self.mistakes if self.reveals(Secret.VERDICT) else no_rows()

    @property
    def witness(self) -> Array:
        return self._standing.fit.witness if self._standing and self._mistake_bound is None else no_rows()

    @property
    def step_count(self) -> int:
        return self.attempt.sample.m + 1

    def step_transport(self) -> Transport | None:
        rounds = self.attempt.sample.m
        return Transport("rounds", self.sample.m, rounds, rounds) if rounds else None

    @property
    def title(self) -> str:
        return f"{self.learner_name}: {self.spec.title}"

    @property
    def learner_name(self) -> str:
        return self._learner.name

    @property
    def learner_id(self) -> str:
        return self._learner.id

    @property
    def marks_columns(self) -> bool:
        """A vote uses every column."""
        return not (self._learner.lists or self._learner.keeps == "weights")

    def hints(self, tool: str) -> tuple[str, ...]:
        if self.scene.takes_edits and tool == "ask":
            return "A click offers an example", "+ or − gives its label"
        if self.scene.takes_edits and not tool and self.scene.bits:
            return "Type a row and Enter to offer it", "+ or − gives its label"
        return ()

    def labelling(self, sign: bool) -> Edit | None:
        if self._replaying or not self.scene.takes_edits or not self.reveals(Secret.ANSWER):
            return None
        return self._next_round(sign)

    def adversary_actions(self) -> list[ActionSpec]:
        scene, h = self.scene, self.shown
        labels_are_free = not (scene.uses_target or scene.draws_on or self._replaying or self.contradicted)
        may_move = scene.editable and scene.shows("adversary") and self.sample.m <= _MOST_CONTESTED
        if h is None or not (labels_are_free and may_move):
            return []
        job = self._learning("challenge", challenge, self.sample, self.spec.deciding(), h)
        if job.value is None:
            tip = (
                "The adversary finds no example on which it could force a mistake"
                if job.finished
                else "The adversary is thinking"
            )
            return [ActionSpec("Adversary's move", tip, enabled=False)]
        label = not h.predict(np.array([job.value], self.sample.X.dtype))[0]
        tip = (
            "The adversary picks an example and a label that the learner gets wrong, "
            "and that some concept in the class allows"
        )
        return [ActionSpec("Adversary's move", tip, partial(online_edits.with_round, x=job.value, label=label))]

    def news(self) -> str:
        if not (self.sample.m and self.record):
            return ""
        said, label = bool(self.record.said[-1]), bool(self.sample.y[-1])
        outcome = "rightly" if said == label else f"but it was {UNICODE.sign(label)}"
        return f"Round {self.sample.m:,}: the learner said {UNICODE.sign(said)}, {outcome}. {self.record.news}".strip()

    def _verdict_card(self, with_news: bool) -> Card:
        scene = self.scene
        if self.record is None:
            state = Paragraph(self.job.refusal or "The learner is at work.")
            return Card([Paragraph("? No prediction", "strong"), state], job=self.job)
        count = f"{counted(len(self.mistakes), 'mistake')} in {counted(self.sample.m, 'round')}"
        paragraphs = [Paragraph(count, "strong"), *self._bound_lines(), *self._last_round()]
        paragraphs.append(note(formula(self.record.belief.h, scene.names)))
        if scene.draws_on and scene.shows("true"):
            paragraphs += fact_row(self, "true-error", "True error")
        paragraphs += self._on_offer() or self._invitation()
        actions = self._label_actions("It is", "Give the example this label")
        if not actions:
            actions = self.adversary_actions()
            if scene.editable and scene.sample.m:
                actions.append(START_AGAIN)
        alarming = self.contradicted and self._mistake_bound is None
        return Card(paragraphs, actions, alarming=alarming, actions_first=True)

    def _bound_lines(self) -> list[Paragraph]:
        if self._contradiction():
            return self._contradiction()
        if self._standing is None or not self.scene.shows("promise"):
            return []
        bound = self.mistake_bound
        if bound is None and self._standing.fit.verdict == "consistent":
            return [note("No mistake bound is available.")]
        if bound is None:
            return [note("It is undecided whether any hypothesis is consistent, so no bound is shown.")]
        lines = []
        allowed, made = math.floor(bound.value), len(self.mistakes)
        if 0 < allowed <= _MOST_BEADS:
            lines.append(Paragraph("● " * made + "○ " * (allowed - made) + f"{made} of the {allowed} allowed"))
        lines.append(Paragraph(f"Mistake bound {bound.formula}", "body", Paragraph(bound_text(bound), "strong")))
        if bound.remark:
            lines.append(note(bound.remark))
        if self.contradicted:
            lines.append(note(f"No {self.spec.noun} is consistent, but this learner's bound does not need one."))
        return lines

    def _contradiction(self, explained: bool = True) -> list[Paragraph]:
        """Says that nothing in the class fits, unless the learner has a mistake bound all the same."""
        if self._standing is None or not self.contradicted or self._mistake_bound:
            return []
        effect = ", so the bound is withdrawn" if self._standing.withdrawn else ""
        lines = [Paragraph(f"✗ No {self.spec.noun} is consistent{effect}.", "bad")]
        if explained:
            lines.append(note(self._standing.fit.reason))
        return lines

    def _last_round(self) -> list[Paragraph]:
        if not self.news():
            return []
        lines = [Paragraph(self.news())]
        by_hand = self.target is not None and not self.scene.draws_on
        if by_hand and self.target and self.target.predict(self.sample.X[-1:])[0] != self.sample.y[-1]:
            lines.append(note("The target would have given the other label."))
        return lines

    def _on_offer(self) -> list[Paragraph]:
        if self.probe is None or self.probe_answer is None:
            return []
        total = weighted_sum(self)
        reason = "" if total is None else f", as w·x = {UNICODE.number(total)}"
        text = f"Next is {spot_text(self.probe[0])}. The learner says {UNICODE.sign(self.probe_answer)}{reason}."
        return [Paragraph(text, "strong")]

    def _invitation(self) -> list[Paragraph]:
        scene = self.scene
        if not scene.editable or scene.draws_on or self.probe is not None:
            return []
        if scene.on_canvas:
            return [hint("Click in the picture to offer an example.")]
        key = "Enter" if scene.bits else "?"
        return [hint(f"Type a row and {key} to offer an example.")]

    def _code(self) -> list[Paragraph]:
        """The update is lit after a round that made one, until the user offers another example."""
        code = self._learner.pseudocode
        lit = range(2, 3) if self.sample.m or self.probe is not None else range(1)
        if self.record and self.record.news and (self.probe is None or self._replaying):
            lit = range(3, len(code))
        return [Paragraph(line, "lit" if number in lit else "code") for number, line in enumerate(code)]

    def result_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        """With the news come the buttons that play the next round, and the learner's state where there is room."""
        live = "news" in facts and self.reveals(Secret.ANSWER)
        actions = self._buttons_on_a_slide() if live else []
        beside_a_chart = self.view.focus == "chart" and open_chart(self.scene) is not None
        state = state_of(self) if live and not beside_a_chart else None
        for most, explained, with_state in _LENGTHS:
            lines = [note(self.job.refusal)] if self.job.refusal else []
            if facts:
                lines += self._contradiction(explained)
            for fact in ("target", "hypothesis"):
                if fact in facts:
                    lines += formula_line(self, fact, most)
            if live:
                said = self._last_round() + self._on_offer()
                if most <= 4:
                    said = said[-1:]
                lines += said or self._invitation()
            diagram = state if with_state else None
            yield [Card(lines, actions=actions, diagram=diagram)] if lines else []

    def _buttons_on_a_slide(self) -> list[ActionSpec]:
        actions = self._label_actions("It is", "Give the example this label")
        if actions or self.view.focus == self.panel == "algorithm":
            return actions
        return [action for action in self.adversary_actions() if action.enabled]
