"""A built-in learner on all the examples at once, whether they were placed by hand or drawn at random."""

from collections.abc import Iterator
from functools import cached_property, partial

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, Fit, hypothesis_of, no_rows
from pac_explorer.model.experiments.trace import Frame, FrameRange, frame_range
from pac_explorer.scene import setup_edits
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.runs import steps
from pac_explorer.views.runs.all_at_once import AllAtOnceRun
from pac_explorer.views.text import Paragraph, formula_paragraph, hint, note, verdict_line
from pac_explorer.views.transport import Transport

_ROWS_IN_SIGHT = 12


class BatchRun(AllAtOnceRun):
    """A run of a built-in learner on all the examples at once. It can be stepped, and the picture shows the step."""

    @cached_property
    def job(self) -> Job[Fit]:
        return self._fitting(self.attempt)

    @cached_property
    def stepping(self) -> Job[FrameRange]:
        return self._learning("run", frame_range, self.attempt, 0, 0)

    @property
    def step_count(self) -> int | None:
        return self.stepping.value.total if self.stepping.value else None

    @property
    def midway(self) -> bool:
        if self.panel != "algorithm" or self.view.step is None:
            return False
        return self.step_count is not None and self.view.step < self.step_count - 1

    @cached_property
    def frame(self) -> Frame | None:
        if self.panel != "algorithm" or self.stepping.value is None:
            return None
        step = self.view.step
        if step is None or not self.midway:
            return self.stepping.value.last
        count = 40 if self.sample.X.size < 50_000 else 4
        stretch = self._learning("steps", frame_range, self.attempt, step // count * count, count).value
        return stretch.frame(step) if stretch else None

    def step_transport(self) -> Transport:
        last = (self.step_count or 1) - 1
        position = last if self.view.step is None else min(self.view.step, last)
        return Transport("steps", position, last, last)

    @property
    def shown(self) -> Concept | None:
        if not self.midway:
            return super().shown
        return self.frame.hypothesis if self.frame else None

    @property
    def hypothesis(self) -> Concept | None:
        return self.shown if self.midway else super().hypothesis

    @cached_property
    def mistakes(self) -> Array:
        if not self.midway:
            return super().mistakes
        if self.shown is None:
            return no_rows()
        return np.flatnonzero(self.shown.predict(self.sample.X) != self.sample.y)

    @property
    def witness(self) -> Array:
        """Beside a best fit, the examples that it gets wrong say more than a witness."""
        if self.fit is None or self.midway or self.fit.hypothesis is not None:
            return no_rows()
        return self.fit.witness

    def news(self) -> str:
        if self.fit is None or not (self.scene.draws_on and self.sample.m):
            return ""
        before = self._learning("before", _before_newest, self.attempt)
        return what_changed(self.sample, before.value, self.fit.hypothesis) if before.finished else ""

    def _verdict_card(self, with_news: bool) -> Card:
        if self.midway:
            return self._card_so_far()
        fit = self.fit
        if fit is None:
            return self._undecided_card(self.job)
        evidence, actions = self._evidence(fit)
        paragraphs = [verdict_line(fit, self.spec, self.sample.m), *evidence]
        news = self.news() if with_news else ""
        if news:
            paragraphs.append(hint(news))
        paragraphs += self._probe_lines("h" if fit.hypothesis else "the last h tried")
        long_table = not self.scene.on_canvas and self.sample.m > _ROWS_IN_SIGHT
        if long_table and (len(self.witness) or len(fit.mistakes)):
            actions.append(ActionSpec("Find the rows", "Go to the next marked row", command="next-marked"))
        alarming = fit.verdict == "impossible" and fit.hypothesis is None
        return Card(paragraphs, [*actions, *self._ways_on(fit)], alarming=alarming)

    def _evidence(self, fit: Fit) -> tuple[list[Paragraph], list[ActionSpec]]:
        if fit.hypothesis is None:
            paragraphs = [Paragraph(fit.reason or fit.remark)]
            if fit.verdict == "impossible" and not fit.irreducible:
                paragraphs.append(note("A smaller witness may exist."))
            return paragraphs, []
        equation = formula_paragraph(fit.hypothesis, self.scene.names)
        paragraphs = [equation]
        if fit.remark and not (self.frame and self.frame.sentence == fit.remark):  # the open steps end with it
            paragraphs.append(note(fit.remark))
        if equation.leaves_out_parts:
            return paragraphs, [ActionSpec("Show all", "Show the whole formula", command="whole-formula")]
        return paragraphs, []

    def _card_so_far(self) -> Card:
        """The verdict is about the last h, so it waits while the picture shows an earlier one."""
        assert self.step_count and self.view.step is not None
        heading = Paragraph(f"… Step {self.view.step + 1:,} of {self.step_count:,}", "strong")
        text = "The verdict comes at the last step."
        if self.shown:
            text = f"This h gets {len(self.mistakes):,} of {counted(self.sample.m, 'example')} wrong. {text}"
        return Card([heading, Paragraph(text), *self._probe_lines("this h")])

    def _ways_on(self, fit: Fit) -> list[ActionSpec]:
        scene, spec = self.scene, self.spec
        lenient, deciding = spec.allowing_errors(), spec.deciding()
        actions = []
        if fit.verdict == "impossible" and fit.hypothesis is None:
            if scene.shows("class"):
                tip = "Run every class on these examples"
                actions.append(ActionSpec("Try another class", tip, showing(chart="compare", focus="chart")))
            if lenient and lenient != spec and scene.shows("learner"):
                allow = partial(setup_edits.with_spec, learner_id=lenient.learner_id)
                actions.append(
                    ActionSpec(
                        "Use ERM",
                        "Use empirical risk minimization (ERM): find the hypothesis with the least training error",
                        allow,
                    )
                )
        if fit.verdict == "undecided" and spec != deciding:
            if scene.shows("learner"):
                decide = partial(setup_edits.with_spec, learner_id=deciding.learner_id)
                actions.append(ActionSpec("Decide it", f"Switch to {deciding.learner.name}", decide))
        elif (fit.verdict == "undecided" or fit.optimal is False) and not scene.draws_on:
            actions.append(ActionSpec("Time limit…", "Give the search more time", command="time-limit"))
        return actions

    def _hypothesis_lines(self, facts: tuple[str, ...], most: int, in_full: bool) -> list[Paragraph]:
        if self.fit is None or "hypothesis" not in facts:
            return []
        if self.fit.hypothesis:
            return [formula_paragraph(self.fit.hypothesis, self.scene.names, most=most)]
        return [note(self.fit.reason or self.fit.remark)] if in_full else []

    def algorithm_card(self) -> Card:
        return steps.card(self)

    def step_texts(self) -> Iterator[SlideText]:
        return steps.slide_texts(self)


def _before_newest(attempt: Attempt) -> Concept | None:
    return hypothesis_of(Attempt(attempt.sample.first(attempt.sample.m - 1), attempt.spec, None, attempt.order))


def what_changed(sample: Sample, before: Concept | None, after: Concept | None) -> str:
    label = bool(sample.y[-1])
    draw = f"Example {sample.m:,} is {'positive' if label else 'negative'}"
    if after is None:
        return f"{draw}. The learner {'still' if before is None else 'now'} has no hypothesis."
    if before is None:
        return f"{draw}, and the learner has a hypothesis again."
    agreed = before.predict(sample.X[-1:])[0] == label
    if after.resembles(before):
        return f"{draw}, as h predicted, so h stays." if agreed else f"{draw}. h gets it wrong, but does not change."
    if agreed:
        return f"{draw}. The old h agreed, but the learner now prefers another."
    change = after.change_from(before, sample.names)
    if change:
        return f"{draw} and {change}."
    if after.size() == before.size():
        return f"{draw}. h had it wrong, so h changes."
    return f"{draw}. h had it wrong, and now has {counted(*after.size())}."
