"""What is common to the runs whose learner gets all the examples at once, whether placed by hand or drawn."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import Attempt, Fit, fit, no_rows
from pac_explorer.model.experiments.guarantee import Guarantee, guarantee, in_view_of
from pac_explorer.model.experiments.learner_spec import id_of
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode
from pac_explorer.scene.visibility import Secret
from pac_explorer.views import scores
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.facts import formula_line
from pac_explorer.views.run import Run, idle_job
from pac_explorer.views.text import Paragraph, note, spot_text, verdict_line

# The most parts of a formula, and whether the lesser remarks stay. The first that there is room for is used.
_LENGTHS = ((200, True), (40, True), (40, False), (12, False), (4, False))


class AllAtOnceRun(Run):
    """A run that ends in one verdict on the whole sample."""

    _given: Job[Fit] | None = None

    def take(self, given: Fit) -> None:
        """A result that is at hand, so that the learner need not run again."""
        self._given = replace(idle_job(), value=given)

    def _fitting(self, attempt: Attempt) -> Job[Fit]:
        if self._given and self.reveals(Secret.ANSWER):
            return self._given
        # Sending a large sample to a worker costs about as much as a quick learner does.
        patience = 0.05 + min(0.1, 2e-7 * self.sample.X.size)
        return self._learning("fit", fit, attempt, patience=patience)

    @property
    @abstractmethod
    def job(self) -> Job[Fit]: ...

    @property
    def fit(self) -> Fit | None:
        return self.job.value

    @property
    def shown(self) -> Concept | None:
        return self.fit.shown if self.fit else None

    @property
    def hypothesis(self) -> Concept | None:
        return self.answer

    @property
    def mistakes(self) -> Array:
        return self.fit.mistakes if self.fit else no_rows()

    def _training_error(self) -> float | None:
        if self.hypothesis is None:
            return None
        return len(self.mistakes) / max(self.sample.m, 1)

    @cached_property
    def _guarantee(self) -> Guarantee | None:
        """None too for examples that never were draws, where nobody expects one."""
        scene = self.scene
        if scene.mode is Mode.BY_HAND:
            return None
        oracle = self.oracle if scene.draws_on else None
        goal = scene.m, scene.epsilon, scene.delta
        found = self._learning("promise", guarantee, oracle, scene.spec, *goal, self.reveals(Secret.TARGET)).value
        if found and found.withdrawn and oracle and self.reveals(Secret.VERDICT) and self.fit:
            return in_view_of(found, self.fit, oracle, scene.spec)
        return found

    @property
    def usual_facts(self) -> tuple[str, ...]:
        if self.view.chart in ("growth", "labellings"):
            return "verdict", "labellings"
        if not self.scene.draws_on:
            return "verdict", "hypothesis"
        facts = "news", "draws", "training-error", "true-error"
        return facts if self.scene.on_canvas else ("hypothesis", *facts)

    @property
    def title(self) -> str:
        return scores.GAME if self.scene.playing else self.scene.spec.title

    @property
    def learner_name(self) -> str:
        return self.spec.learner.name

    @property
    def learner_id(self) -> str:
        return self.spec.learner_id

    def learner_actions(self) -> dict[str, ActionSpec]:
        """A user's own learner stays on offer after a switch to another."""
        names = {each.id: each.name for each in self.spec.concept_class.learners}
        if self.work.own_code:
            names[id_of(self.work.own_code)] = self.work.own_code.name
        names[self.learner_id] = self.learner_name
        actions = {
            key: ActionSpec(name, edit=partial(setup_edits.with_spec, learner_id=key)) for key, name in names.items()
        }
        return actions | {"": ActionSpec("Your own learner…", command="own-learner")}

    @staticmethod
    def _undecided_card(job: Job[Fit]) -> Card:
        state = "The search was cancelled." if job.cancelled else "The learner is still at work."
        return Card([Paragraph("? Undecided", "strong"), Paragraph(job.refusal or state)], job=job)

    def _probe_lines(self, who: str) -> list[Paragraph]:
        if self.probe is None or self.probe_answer is None:
            return []
        return [Paragraph(f"At {spot_text(self.probe[0])}, {who} says {UNICODE.sign(self.probe_answer)}.", "strong")]

    def result_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        game = scores.game_lines(self)
        for most, in_full in _LENGTHS:
            lines = [each for each in game if in_full or each.kind != "hint"]
            if "target" in facts:
                lines += formula_line(self, "target", most)
            lines += self._verdict_lines(facts)
            lines += self._hypothesis_lines(facts, most, in_full)
            if facts and self.fit and self.fit.hypothesis:
                lines += self._probe_lines("h")
            if "news" in facts and in_full and self.news():
                lines.append(note(self.news()))
            promise = scores.promise_card(self, brief=True) if "guarantee" in facts else None
            if promise:
                lines += promise.paragraphs if in_full else promise.paragraphs[:1]
            yield [Card(lines)] if lines else []

    def chart_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        """The newest example is not in a chart."""
        return self.result_texts(tuple(fact for fact in facts if fact != "news"))

    def _verdict_lines(self, facts: tuple[str, ...]) -> list[Paragraph]:
        """The verdict also stands in for a hypothesis that there is not."""
        if self.fit is None:
            waits = "verdict" in facts and self.reveals(Secret.VERDICT)
            return [note(self.job.refusal or "The learner is still at work.")] if waits else []
        if "verdict" in facts or ("hypothesis" in facts and self.fit.hypothesis is None):
            return [verdict_line(self.fit, self.scene.spec, self.sample.m)]
        return []

    @abstractmethod
    def _hypothesis_lines(self, facts: tuple[str, ...], most: int, in_full: bool) -> list[Paragraph]: ...
