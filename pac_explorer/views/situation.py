"""A scene with what follows from it. Each part is worked out when it is first read, and is None until it is ready."""

from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from pac_explorer.jobs.work import Job, Work
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.learner import Boost
from pac_explorer.model.core.online import MistakeBound
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.tracing import tracings
from pac_explorer.model.experiments.fit import Attempt, Fit, fit, no_rows
from pac_explorer.model.experiments.guarantee import Guarantee, guarantee, unchecked
from pac_explorer.model.experiments.judging import class_attempt, judged
from pac_explorer.model.experiments.method import Method
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.rounds import Match, Record, Standing, play, standing
from pac_explorer.model.experiments.realizability import Realizability, realizability_of
from pac_explorer.model.experiments.source import Source
from pac_explorer.model.experiments.trace import Frame, FrameRange, frame_range
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Mode, Scene
from pac_explorer.views.number_line import tracings_on_the_line


def _said(h: Concept, rows: bytes, shape: tuple[int, ...], dtype: str) -> Array:
    """The rows come as bytes, since a job's arguments must compare as equal or not."""
    return h.predict(np.frombuffer(rows, dtype).reshape(shape))


# The same rounds must be the same Sample, for the jobs that follow.
_first = lru_cache(maxsize=8)(Sample.first)


class Situation:
    def __init__(
        self, scene: Scene, work: Work | None = None, test: Sample | None = None, test_labelled: bool = True
    ) -> None:
        self.scene, self.view, self.work = scene, scene.view, work or Work()
        self._test, self.test_labelled = test, test_labelled

    @cached_property
    def test(self) -> Sample | None:
        """Examples from a test file, to show beside the learner's. Those without labels get the ones that h gives."""
        if self._test is None or self.test_labelled:
            return self._test
        if (h := self.hypothesis) is None:
            return None
        return Sample(self._test.X, h.predict(self._test.X.astype(self.sample.X.dtype)), self._test.names)

    @cached_property
    def attempt(self) -> Attempt:
        return replace(self.scene.attempt, method=self.method)

    @cached_property
    def method(self) -> Method:
        """With the code of a user's own learner, once they have chosen it."""
        method, code = self.scene.method, self.work.own_code
        return method.running(code) if method.own and code and not method.code else method

    @property
    def experiment(self) -> Experiment:
        return replace(self.scene.experiment, method=self.method)

    @property
    def sample(self) -> Sample:
        """The examples on show. While rounds are replayed, only those played so far."""
        return _first(self.attempt.sample, self.view.step or 0) if self.replaying else self.attempt.sample

    @cached_property
    def replaying(self) -> bool:
        earlier = self.view.step is not None and self.view.step < self.attempt.sample.m
        return self.scene.online is not None and self.scene.moves_steps and earlier

    @cached_property
    def match(self) -> Match | None:
        learner = self.scene.online_learner
        return Match(self.sample, self.method.deciding(), learner.id) if learner else None

    @cached_property
    def rounds(self) -> Job[Record]:
        if self.match is None or self.withheld:
            return Job("online", play, (), running=False)
        return self.work.result("online", play, self.match, patience=0.05)

    @property
    def record(self) -> Record | None:
        return self.rounds.value

    @cached_property
    def standing(self) -> Standing | None:
        return self.work.result("standing", standing, self.match).value if self.match and self.record else None

    @property
    def contradicted(self) -> bool:
        return self.standing is not None and self.standing.contradicted

    @property
    def mistake_bound(self) -> MistakeBound | None:
        return self.standing.bound if self.standing else None

    @cached_property
    def challenging(self) -> Job[tuple[float, ...] | None]:
        """The example that the adversary offers to the user."""
        return self.work.result("challenge", challenge, self.sample, self.method.deciding(), None)

    @cached_property
    def source(self) -> Source:
        return self.scene.source

    @property
    def withheld(self) -> bool:
        """The learner's answer waits for the user's own."""
        return self.view.veiled or self.scene.playing

    @property
    def knows_truth(self) -> bool:
        """Whether there are draws, and what depends on their target may be shown."""
        return self.scene.draws_on and not self.view.hide_target

    @property
    def target(self) -> Concept | None:
        return self.source.target if self.scene.uses_target and not self.view.hide_target else None

    @property
    def panel(self) -> str:
        return "" if self.withheld else self.view.panel

    @cached_property
    def deciding(self) -> Job[Fit]:
        """The run that gives the verdict, which a user's own learner never does."""
        if self.scene.online is not None:
            return Job("fit", fit, (), running=False)
        attempt = class_attempt(self.attempt) if self.method.own else self.attempt
        # Sending a large sample to a worker costs about as much as a quick learner does.
        patience = 0.05 + min(0.25, 2e-7 * self.sample.X.size)
        return self.work.result("fit", fit, attempt, patience=patience)

    @cached_property
    def fitting(self) -> Job[Fit]:
        if not self.method.own or (ours := self.deciding.value) is None:
            return self.deciding
        return self.work.result("own", judged, self.attempt, ours, patience=0.04)

    @property
    def fit(self) -> Fit | None:
        return None if self.withheld else self.fitting.value

    def said(self, lane: str, h: Concept | None, X: Array) -> Array | None:
        """The labels that h gives to a few rows. A user's code may be slow with them, or fail."""
        if h is None or not h.foreign:
            return None if h is None else h.predict(X)
        return self.work.result(lane, _said, h, X.tobytes(), X.shape, X.dtype.str).value

    @property
    def probe_answer(self) -> bool | None:
        said = None if self.probe is None else self.said("probe", self.shown, self.probe)
        return None if said is None else bool(said[0])

    @cached_property
    def tracing(self) -> Job[Concept] | None:
        """Of a user's function, for the picture."""
        if self.shown is None or not self.shown.foreign or not self.scene.on_canvas:
            return None
        if not self.scene.planar:
            return self.work.stream("tracing", tracings_on_the_line, self.shown, window_of(self.scene))
        return self.work.stream("tracing", tracings, self.shown, window_of(self.scene), self.sample)

    @property
    def drawn(self) -> Concept | None:
        return self.tracing.value if self.tracing else self.shown

    @property
    def answer(self) -> Concept | None:
        """What the learner returned."""
        return self.fit.hypothesis if self.fit else None

    @cached_property
    def running(self) -> Job[FrameRange]:
        """The run's length and its last step."""
        if self.method.own or self.scene.online is not None:
            return Job("run", frame_range, (), running=False)
        return self.work.result("run", frame_range, self.attempt, 0, 0)

    @property
    def steps_in_run(self) -> int | None:
        if self.scene.online_learner:
            return self.attempt.sample.m + 1
        return self.running.value.total if self.running.value else None

    @cached_property
    def frame(self) -> Frame | None:
        """The step on show, while the Algorithm tab is open."""
        run = self.running.value if self.panel == "algorithm" and not self.method.own else None
        if run is None or self.view.step is None or not self.midway:
            return run.last if run else None
        count = 40 if self.sample.X.size < 50_000 else 4
        page = self.work.result("steps", frame_range, self.attempt, self.view.step // count * count, count).value
        return page.frame(self.view.step) if page else None

    @property
    def boost(self) -> Boost | None:
        return self.frame.boost if self.frame else None

    @property
    def midway(self) -> bool:
        """The picture shows a step before the last."""
        if self.panel != "algorithm" or self.view.step is None or self.method.own:
            return False
        return self.running.value is not None and self.view.step < self.running.value.total - 1

    @property
    def shown(self) -> Concept | None:
        """The hypothesis in the picture, which may be a candidate that failed."""
        if self.record:
            return self.record.belief.h
        if self.midway:
            return self.frame.hypothesis if self.frame else None
        return self.fit.shown if self.fit else None

    @property
    def hypothesis(self) -> Concept | None:
        """The hypothesis that the errors are about."""
        return self.shown if self.midway or self.record else self.answer

    @cached_property
    def mistakes(self) -> Array:
        """The examples that h gets wrong; online, those that were wrongly predicted in their round."""
        if self.record or self.scene.against_adversary:
            return self.record.mistakes if self.record else np.arange(self.sample.m)
        if self.midway and self.shown is not None:
            return np.flatnonzero(self.shown.predict(self.sample.X) != self.sample.y)
        return self.fit.mistakes if self.fit and not self.midway else no_rows()

    @property
    def training_error(self) -> float | None:
        return None if self.hypothesis is None or self.record else len(self.mistakes) / max(self.sample.m, 1)

    @property
    def witness(self) -> Array:
        """Beside a best fit, the examples that it gets wrong say more than a witness."""
        if self.standing and self.mistake_bound is None:
            return self.standing.fit.witness
        if self.fit is None or self.midway or (self.fit.hypothesis is not None and not self.method.own):
            return no_rows()
        return self.fit.witness

    def target_error(self, lane: str, h: Concept | None) -> Measure | None:
        if h is None or not (self.knows_truth or self.target):
            return None
        return self.work.result(lane, Source.target_error, self.source.as_tested(), h).value

    @cached_property
    def clean_error(self) -> Measure | None:
        return self.target_error("error", self.hypothesis)

    @property
    def true_error(self) -> Measure | None:
        return self.clean_error and self.clean_error.with_noise(self.scene.noise)

    @cached_property
    def realizability(self) -> Realizability | None:
        if not self.knows_truth or self.withheld:
            return None
        return self.work.result("setting", realizability_of, self.source, self.scene.method).value

    @cached_property
    def guarantee(self) -> Guarantee | None:
        """None too for examples that never were draws, where nobody expects a promise."""
        scene = self.scene
        if self.withheld or scene.mode is Mode.OWN or scene.online is not None:
            return None
        source = self.source if scene.draws_on else None
        if source and self.method.own and not (self.fit and self.fit.report and self.fit.report.proved):
            return unchecked(self.fit, self.method) if self.fit else None
        return self.work.result("promise", guarantee, source, scene.method, scene.m, scene.epsilon, scene.delta).value

    @property
    def unsound(self) -> bool:
        """An assumption of the bounds and their proofs fails in these draws."""
        return self.scene.draws_on and self.guarantee is not None and self.guarantee.withdrawn

    @cached_property
    def probe(self) -> Array | None:
        """The spot or row asked about, or on offer to an online learner, as a table of one row."""
        if self.replaying:
            return self.attempt.sample.X[self.sample.m : self.sample.m + 1]
        probe = self.challenging.value if self.scene.against_adversary else self.view.probe
        return np.array([probe], self.sample.X.dtype) if probe and len(probe) == self.scene.n else None

    @property
    def flipped(self) -> Array:
        shown = self.view.flipped and self.knows_truth and self.scene.noise
        return np.flatnonzero(self.scene.draws.flipped[: self.sample.m]) if shown else no_rows()
