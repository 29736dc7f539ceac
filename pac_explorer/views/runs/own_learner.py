"""A user's own learner: its answer, its code, what it prints, and the check."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array
from pac_explorer.model.core.tracing import tracings
from pac_explorer.model.experiments.checking import Failure, check
from pac_explorer.model.experiments.fit import Fit, no_rows
from pac_explorer.model.experiments.guarantee import Guarantee, unchecked
from pac_explorer.model.experiments.judging import class_attempt, judged
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Mode, Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.number_line import tracings_on_the_line
from pac_explorer.views.run import Run
from pac_explorer.views.runs.all_at_once import AllAtOnceRun
from pac_explorer.views.text import (
    PARTS_SHOWN,
    RULE,
    Kind,
    Paragraph,
    formula_paragraph,
    hint,
    note,
    verdict_line,
)

_MOST_CODE_LINES, _MOST_PRINTED_LINES, _LONGEST_LINE = 60, 6, 160


class OwnLearnerRun(AllAtOnceRun):
    """A run in which the user's code gives h. The verdict comes from a built-in learner, which judges it."""

    candidate_name = "a consistent h that it missed"
    built_in = False

    @cached_property
    def spec(self) -> LearnerSpec:
        """With the user's code, once they have chosen it."""
        spec, code = self.scene.spec, self.work.own_code
        return spec.running(code) if code and not spec.code else spec

    @cached_property
    def _deciding(self) -> Job[Fit]:
        return self._fitting(class_attempt(self.attempt))

    @cached_property
    def job(self) -> Job[Fit]:
        if self._deciding.value is None or self._given:
            return self._deciding
        return self._learning("own", judged, self.attempt, self._deciding.value, patience=0.04)

    @cached_property
    def _tracing(self) -> Job[Concept] | None:
        """The work that finds the outline of the user's function, for the picture."""
        if self.shown is None or not self.shown.foreign or not self.scene.on_canvas:
            return None
        if not self.scene.planar:
            return self.work.stream("tracing", tracings_on_the_line, self.shown, window_of(self.scene))
        return self.work.stream("tracing", tracings, self.shown, window_of(self.scene), self.sample)

    @property
    def drawn(self) -> Concept | None:
        return self._tracing.value if self._tracing else self.shown

    @property
    def witness(self) -> Array:
        return self.fit.witness if self.fit else no_rows()

    @cached_property
    def _guarantee(self) -> Guarantee | None:
        if not self.scene.draws_on or (self.fit and self.fit.report and self.fit.report.proved):
            return super()._guarantee
        return unchecked(self.fit, self.spec) if self.fit else None

    def _verdict_card(self, with_news: bool) -> Card:
        decided = self._deciding.value
        if decided is None:
            return self._undecided_card(self._deciding)
        paragraphs = [verdict_line(decided, self.scene.spec, self.sample.m)]
        if decided.reason:
            paragraphs.append(Paragraph(decided.reason))
        paragraphs += self._report_lines()
        paragraphs += self._probe_lines("h" if self.hypothesis else "that hypothesis")
        return Card(paragraphs, job=self.job)

    def _hypothesis_lines(self, facts: tuple[str, ...], most: int, in_full: bool) -> list[Paragraph]:
        wanted = "verdict" in facts or "hypothesis" in facts
        return self._report_lines(most) if wanted and self.reveals(Secret.VERDICT) else []

    def _report_lines(self, most: int = PARTS_SHOWN) -> list[Paragraph]:
        fit = self.fit
        if fit is None or fit.report is None:
            state = "Your learner was stopped." if self.job.cancelled else "Your learner is at work…"
            return [note(self.job.refusal or state)]
        if self.spec.code is None:
            return [Paragraph(fit.report.sentence)]
        kinds: dict[bool | None, Kind] = {True: "good", None: "body", False: "bad"}
        lines = _fault_lines(fit.report.sentence, kinds[fit.report.right])
        if fit.shown and not fit.shown.foreign:
            symbol = "h" if fit.hypothesis else "A consistent h"
            lines.append(formula_paragraph(fit.shown, self.scene.names, symbol, most))
        if fit.remark:
            lines.append(note(fit.remark))
        refusal = self._failure_elsewhere()
        return [*lines, *_fault_lines(refusal)] if refusal else lines

    def _failure_elsewhere(self) -> str:
        """Its h may fail only on points that are not among the examples."""
        if self._tracing and self._tracing.refusal:
            return self._tracing.refusal
        measured = self.knows_truth and self.reveals(Secret.TRUE_ERROR)
        if measured and self.hypothesis and not self.clean_error:
            return self.work.jobs["error"].refusal
        return ""

    def _code_lines(self, most: int = _MOST_CODE_LINES) -> list[Paragraph]:
        """From the start, or around the line that failed."""
        code = self.spec.learner.pseudocode
        failed = self.fit.report.line if self.fit and self.fit.report else None
        first = max(0, min((failed or 0) - most // 2, len(code) - most))
        lines = [
            Paragraph(_shortened(text), "failed" if number == failed else "code")
            for number, text in enumerate(code[first : first + most], first + 1)
            if text.strip()
        ]
        return lines or [note("There is no code to show.")]

    def algorithm_card(self) -> Card:
        return Card(self._code_lines())

    def step_texts(self) -> Iterator[SlideText]:
        for most in (24, 12, 6, 2):
            yield [Card(self._code_lines(most))]

    def learner_card(self) -> Card | None:
        if not self.reveals(Secret.ANSWER):
            return None
        if self.spec.code is None:
            choose = ActionSpec("Choose the file…", "Open your learner, or start a new one", command="own-learner")
            return Card(actions=[choose])
        checking = self.view.checking
        tip = "Test your learner on many awkward samples, and again after each save"
        actions = [
            ActionSpec("Edit", "Open the file in a text editor. Each save runs it again", command="edit-learner"),
            ActionSpec("Check it", tip, showing(checking=not checking), checked=checking),
        ]
        if self.scene.shows("charts"):
            actions.append(
                ActionSpec("Race", "Run many trials of your learner and the built-in one, on the same samples", _racing)
            )
        card = self._check_card() if checking else Card()
        paragraphs = [Paragraph(self.learner_name, "strong"), *card.paragraphs]
        printed = printed_by(self).splitlines()
        if printed:
            paragraphs += [RULE, note("It prints:")]
            paragraphs += [Paragraph(_shortened(each), "code") for each in printed[:_MOST_PRINTED_LINES]]
            if len(printed) > _MOST_PRINTED_LINES or max(map(len, printed)) > _LONGEST_LINE:
                actions.append(ActionSpec("All it prints…", command="printed"))
        return Card(paragraphs, [*card.actions, *actions], card.job)

    def _check_card(self) -> Card:
        scene = self.scene
        job = self._learning("check", check, self.spec, scene.n, scene.bits, scene.seed, patience=0)
        if job.value is None:
            return Card([note(job.refusal or "Checking…")], job=job)
        failure = job.value.failure
        if failure is None:
            passed = Paragraph(f"✓ Right on all {job.value.tried:,} samples", "good")
            return Card([passed, hint("That is a test, not a proof.")])
        tip = "It replaces the examples. Undo brings them back"
        show = ActionSpec("Show that sample", tip, partial(_holding, failure), enabled=scene.editable)
        if failure.slow:
            return Card([Paragraph("? Too slow to finish the check", "strong"), note(failure.fault)], [show])
        sample = f"a sample of {failure.sample.m:,}" if failure.sample.m else "the empty sample"
        heading = Paragraph(f"✗ It fails on {sample}", "bad")
        return Card([heading, *_fault_lines(f"On that sample: {failure.fault}", "note")], [show])


def printed_by(run: Run) -> str:
    return run.fit.report.printed if run.fit and run.fit.report else ""


def _fault_lines(text: str, kind: Kind = "bad") -> list[Paragraph]:
    """A fault's second line is the user's own."""
    sentence, _, line = text.partition("\n")
    lines = [Paragraph(sentence, kind)]
    if line:
        lines.append(Paragraph(line, "failed"))
    return lines


def _shortened(line: str) -> str:
    start = line.expandtabs(4)[:_LONGEST_LINE]
    return f"{start}…" if len(line) > _LONGEST_LINE else start


def _holding(failure: Failure, scene: Scene) -> Scene:
    """The scene with the sample that failed, and with its trial, so that a random learner makes the same choices."""
    examples = replace(failure.sample, names=scene.names)
    shown = replace(scene.in_mode(Mode.BY_HAND, online=None), examples=examples, order=0, trial=failure.seed.trial)
    return setup_edits.without_population(shown).showing(window=None, equal_axes=None, probe=None)


def _racing(scene: Scene) -> Scene:
    if not scene.draws_on:
        scene = setup_edits.with_m(setup_edits.start_draws(scene.in_mode(Mode.DRAWS, online=None)), 50).showing(
            window=None
        )
    return scene.showing(chart="trials", rivals=(scene.spec.deciding(),), checking=False)
