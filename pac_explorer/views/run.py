"""The interface of a run: a learner at work on a scene's examples, and all that follows from that.

Each part is worked out when it is first read, and is None until it is ready. A result is also None while the
scene's visibility keeps it secret. `scene` and `oracle` are inputs, and are not guarded: read the target from `target`.
The kinds of run are in `views/runs`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, TypeVar, TypeVarTuple

import numpy as np

from pac_explorer.jobs.work import PATIENCE, Job, Work
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.learner import Boost
from pac_explorer.model.core.online import MistakeBound
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, Fit, no_rows
from pac_explorer.model.experiments.growth import Growth, Points, growth
from pac_explorer.model.experiments.guarantee import Guarantee
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import Match, OnlineResult
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.realizability import Realizability, realizability_of
from pac_explorer.model.experiments.trace import Frame
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, Edit
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.symbols import USUAL, Symbols
from pac_explorer.views.text import Paragraph
from pac_explorer.views.transport import Transport

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def idle_job() -> Job[Any]:
    """Stands for work that is not done."""
    return Job("", idle_job, (), running=False)


def _said(h: Concept, rows: bytes, shape: tuple[int, ...], dtype: str) -> Array:
    """The rows come as bytes, since a job's arguments must compare as equal or not."""
    return h.predict(np.frombuffer(rows, dtype).reshape(shape))


class Run(ABC):
    """A learner at work on one scene. Every panel, chart, slide and export is drawn from one of these."""

    # How the pictures name what this kind of run has.
    answers_title: ClassVar[str] = "h says"
    mistake_name: ClassVar[str] = "h gets it wrong"
    candidate_name: ClassVar[str] = "last h tried"
    obvious_roles: ClassVar[frozenset[str]] = frozenset()  # those that a slide does not name
    offers_examples: ClassVar[bool] = False  # a new example is put to the learner before it has a label
    takes_new_examples: ClassVar[bool] = True
    built_in: ClassVar[bool] = True  # the learner is one of ours, which the proofs and the bounds are about

    def __init__(
        self, scene: Scene, work: Work, test: Sample | None = None, test_labelled: bool = True, symbols: Symbols = USUAL
    ) -> None:
        self.symbols = symbols
        self.scene, self.view, self.visibility, self.work = scene, scene.view, scene.visibility, work
        self._test, self.test_labelled = test, test_labelled

    # The examples and the learner, which are never secret.

    @cached_property
    def attempt(self) -> Attempt:
        return replace(self.scene.attempt, spec=self.spec)

    @property
    def spec(self) -> LearnerSpec:
        return self.scene.spec

    @property
    def sample(self) -> Sample:
        """The examples on show."""
        return self.attempt.sample

    @cached_property
    def oracle(self) -> ExampleOracle:
        return self.scene.oracle

    @property
    def experiment(self) -> Experiment:
        return replace(self.scene.experiment, spec=self.spec)

    @cached_property
    def probe(self) -> Array | None:
        """The spot or row asked about, or on offer to an online learner, as a table of one row."""
        return self._as_row(self.view.probe)

    def _as_row(self, spot: tuple[float, ...] | None) -> Array | None:
        if not spot or len(spot) != self.scene.n:
            return None
        return np.array([spot], self.sample.X.dtype)

    # What the learner finds. A kind of run asks for all of it through `_learning`, and so has none while it is secret.

    def reveals(self, secret: Secret) -> bool:
        return self.visibility.reveals(secret)

    def _learning(
        self, lane: str, function: Callable[[*Arguments], T], *arguments: *Arguments, patience: float = PATIENCE
    ) -> Job[T]:
        if not self.reveals(Secret.ANSWER):
            return idle_job()
        return self.work.result(lane, function, *arguments, patience=patience)

    @property
    @abstractmethod
    def job(self) -> Job[Any]:
        """The work from which the hypothesis comes."""

    @property
    def fit(self) -> Fit | None:
        """The result of a learner that is given all the examples at once."""
        return None

    @property
    def answer(self) -> Concept | None:
        """What that learner returned, even while the picture shows an earlier step."""
        return self.fit.hypothesis if self.fit else None

    @property
    def match(self) -> Match | None:
        """What an online learner is given."""
        return None

    @property
    def record(self) -> OnlineResult | None:
        """The result of an online learner."""
        return None

    @property
    def shown(self) -> Concept | None:
        """The hypothesis in the picture, which may be a candidate that failed."""
        return None

    @property
    def drawn(self) -> Concept | None:
        """The concept that the picture paints for `shown`."""
        return self.shown

    @property
    def hypothesis(self) -> Concept | None:
        """The hypothesis that the errors are about."""
        return self.shown

    @property
    @abstractmethod
    def mistakes(self) -> Array:
        """The examples that h gets wrong; online, those that were wrongly predicted in their round."""

    @property
    def marked_mistakes(self) -> Array:
        """The mistakes that the picture marks."""
        return self.mistakes

    @property
    def mistake_count(self) -> int | None:
        """How many mistakes an online learner has made."""
        return None

    @property
    def contradicted(self) -> bool:
        """No member of the class is consistent with an online learner's rounds."""
        return False

    @property
    def witness(self) -> Array:
        """Examples with which no member of the class is consistent."""
        return no_rows()

    def said(self, lane: str, h: Concept | None, X: Array) -> Array | None:
        """The labels that h gives to a few rows. A user's code may be slow with them, or fail."""
        if h is None:
            return None
        if not h.foreign:
            return h.predict(X)
        return self.work.result(lane, _said, h, X.tobytes(), X.shape, X.dtype.str).value

    @property
    def probe_answer(self) -> bool | None:
        if self.probe is None:
            return None
        said = self.said("probe", self.shown, self.probe)
        return None if said is None else bool(said[0])

    @cached_property
    def test(self) -> Sample | None:
        """Examples from a test file, to show beside the learner's. Those without labels get the ones that h gives."""
        if self._test is None or self.test_labelled:
            return self._test
        if self.hypothesis is None:
            return None
        labels = self.hypothesis.predict(self._test.X.astype(self.sample.X.dtype))
        return Sample(self._test.X, labels, self._test.names)

    @property
    def growth(self) -> Job[Growth]:
        """The labellings that the class gives to the examples."""
        return self._learning("growth", growth, Points.of(self.sample), self.scene.spec.deciding(), patience=0.05)

    # The learner's steps.

    @property
    def panel(self) -> str:
        """Which of the steps and the proof is open."""
        return self.view.panel if self.reveals(Secret.ANSWER) else ""

    @property
    def stepping(self) -> Job[Any]:
        """The work that finds how many steps there are."""
        return idle_job()

    @property
    def step_count(self) -> int | None:
        return None

    @property
    def frame(self) -> Frame | None:
        """The step on show, while the Algorithm tab is open."""
        return None

    @property
    def boost(self) -> Boost | None:
        return self.frame.boost if self.frame else None

    @property
    def midway(self) -> bool:
        """The picture shows a step before the last."""
        return False

    @property
    def examples_seen(self) -> int | None:
        """How many the version space has taken in, while it is being stepped through them."""
        if self.view.chart != "boundaries" or self.view.step is None or self.view.panel:
            return None
        return min(self.view.step, self.sample.m)

    def step_transport(self) -> Transport | None:
        """The bar for moving through the steps."""
        return None

    # Results that can be secrets of their own. A kind of run gives the part with the underscore.

    @property
    def training_error(self) -> float | None:
        return self._training_error() if self.reveals(Secret.TRAINING_ERROR) else None

    def _training_error(self) -> float | None:
        return None

    @property
    def guarantee(self) -> Guarantee | None:
        return self._guarantee if self.reveals(Secret.GUARANTEE) else None

    @property
    def _guarantee(self) -> Guarantee | None:
        return None

    @property
    def unsound(self) -> bool:
        """An assumption of the bounds and their proofs fails in these draws. That is said even without the bounds."""
        return self.scene.draws_on and self._guarantee is not None and self._guarantee.withdrawn

    @property
    def mistake_bound(self) -> MistakeBound | None:
        return self._mistake_bound if self.reveals(Secret.GUARANTEE) else None

    @property
    def _mistake_bound(self) -> MistakeBound | None:
        return None

    # The target, and all that depends on it.

    @property
    def knows_truth(self) -> bool:
        """Whether there are draws, and what depends on their target may be shown."""
        return self.scene.draws_on and self.reveals(Secret.TARGET)

    @property
    def target(self) -> Concept | None:
        return self.oracle.target if self.scene.uses_target and self.reveals(Secret.TARGET) else None

    @property
    def flipped(self) -> Array:
        """The examples whose labels the noise has flipped, if they are to be marked."""
        if not (self.view.flipped and self.knows_truth and self.scene.noise):
            return no_rows()
        return np.flatnonzero(self.scene.draws.flipped[: self.sample.m])

    def target_error(self, lane: str, h: Concept | None) -> Measure | None:
        """How often any hypothesis differs from the target, whatever the noise does."""
        if h is None or not (self.knows_truth or self.target) or not self.reveals(Secret.TRUE_ERROR):
            return None
        return self.work.result(lane, ExampleOracle.target_error, self.oracle.as_tested(), h).value

    @cached_property
    def clean_error(self) -> Measure | None:
        return self.target_error("error", self.hypothesis)

    @property
    def true_error(self) -> Measure | None:
        return self.clean_error and self.clean_error.with_noise(self.scene.noise)

    @cached_property
    def realizability(self) -> Realizability | None:
        if not self.knows_truth:
            return None
        return self._learning("setting", realizability_of, self.oracle, self.scene.spec).value

    # What a kind of run says, and lets the user do.

    @property
    @abstractmethod
    def usual_facts(self) -> tuple[str, ...]:
        """The ids of the facts that a slide shows unless it is told otherwise."""

    @property
    def title(self) -> str:
        return self.scene.spec.title

    @property
    @abstractmethod
    def learner_name(self) -> str: ...

    @property
    @abstractmethod
    def learner_id(self) -> str: ...

    @abstractmethod
    def learner_actions(self) -> dict[str, ActionSpec]:
        """The learners that could take this one's place, by id."""

    def verdict_card(self, with_news: bool = True) -> Card:
        """Its first paragraph is the verdict. The news may take a second fit."""
        if self.reveals(Secret.ANSWER):
            return self._verdict_card(with_news)
        awaited = "prediction" if self.visibility.awaits_prediction else "guess"
        return Card(
            [
                Paragraph("? Undecided", "strong"),
                Paragraph(f"The learner's answer is hidden until you give your {awaited}."),
            ]
        )

    @abstractmethod
    def _verdict_card(self, with_news: bool) -> Card: ...

    @property
    def name_of_reply(self) -> str:
        """For what is picked or drawn in the picture. In a problem, that may be the solution."""
        return "answer" if self.visibility.is_worked_by_hand else "your guess"

    def news(self) -> str:
        """What the newest example has changed."""
        return ""

    def learner_card(self) -> Card | None:
        """What there is to say about the learner itself, below the verdict."""
        return None

    @abstractmethod
    def algorithm_card(self) -> Card: ...

    @abstractmethod
    def result_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        """Those of the facts that are lines of text, as a slide has them: the fullest version first."""

    def chart_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        """As `result_texts`, for a slide that shows a chart."""
        return self.result_texts(facts)

    @abstractmethod
    def step_texts(self) -> Iterator[SlideText]:
        """The algorithm as a slide has it: the fullest version first."""

    @property
    def marks_columns(self) -> bool:
        """Whether it says anything to mark the columns that h uses."""
        return True

    def hints(self, tool: str) -> tuple[str, ...]:
        """How to go on, where that is not what the tool in hand usually does."""
        return ()

    def labelling(self, sign: bool) -> Edit | None:
        """What the key + or − does to the example on offer."""
        return None

    def asking_the_target(self) -> Edit | None:
        """Has the target label the example on offer."""
        if self.probe is None or not self.scene.uses_target:
            return None
        return self.labelling(bool(self.oracle.target.predict(self.probe)[0]))

    def adversary_actions(self) -> list[ActionSpec]:
        return []
