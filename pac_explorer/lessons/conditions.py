"""What a task is made of. Each condition is plain data, and is checked by computing."""

import itertools
import math
from collections import Counter
from fractions import Fraction
from typing import Annotated, ClassVar, Literal, NamedTuple

import numpy as np
from msgspec import Meta, Struct, field

from pac_explorer.lessons.answers import computed
from pac_explorer.model.core import limits
from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, percent, rounded
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import perfect_member
from pac_explorer.model.experiments.sweep import MOST_DRAWS, judge
from pac_explorer.scene.scene import RunKind, Scene
from pac_explorer.views.facts.catalog import ASKABLE
from pac_explorer.views.facts.from_scene import exact_growth, runs_of, vc_dimension

Count = Annotated[int, Meta(ge=0, le=limits.POINTS)]
_MOST_IN_GENERAL_POSITION = 30


class ConditionResult(NamedTuple):
    """Whether a condition is met, with the sentence that says why."""

    met: bool
    reason: str


def _counted(sample: Sample) -> Counter[tuple[float, ...]]:
    return Counter((*x, y) for x, y in zip(sample.X.tolist(), sample.y.tolist(), strict=True))


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type"):
    """Something that a student's scene must satisfy for a task, and that is checked by computing."""

    name: ClassVar[str]
    points: Annotated[float, Meta(ge=0, le=limits.MAGNITUDE)] = 0.0  # of its own, beside those of its task

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        """Checks the student's scene, given the page's. An InputError also says why it is not met."""
        raise NotImplementedError


class Fits(Condition, frozen=True, tag="fits"):
    """The condition that some member of a class is consistent with the examples, or that none is."""

    name = "A class has a consistent hypothesis, or has none"
    class_id: str = field(default="", name="class")  # empty for the scene's own
    k: int | None = None
    fits: bool = True

    def spec(self, scene: Scene) -> LearnerSpec:
        return (
            LearnerSpec.of(self.class_id, None, self.k, scene.examples.variables)
            if self.class_id
            else scene.spec.deciding()
        )

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        spec = self.spec(scene)
        spec.require_domain(scene.bits, scene.n)
        verdict = fit(Attempt(scene.sample, spec, None)).verdict
        if verdict == "undecided":
            return ConditionResult(False, f"The search could not decide whether some {spec.noun} is consistent.")
        if verdict == "impossible":
            if self.fits:
                return ConditionResult(False, f"No {spec.noun} is consistent, but the task needs one that is.")
            return ConditionResult(True, f"No {spec.noun} is consistent.")
        if self.fits:
            return ConditionResult(True, f"Some {spec.noun} is consistent.")
        return ConditionResult(False, f"Some {spec.noun} is still consistent, but the task is to rule them all out.")


class AtMost(Condition, frozen=True, tag="at-most"):
    """The condition that the scene has at most so many examples, or so many new ones."""

    name = "At most so many examples"
    examples: Count = 4
    added: bool = False  # beyond those that are given

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if self.added:
            used = (_counted(scene.sample) - _counted(start.sample)).total()
            said = f"{counted(used, 'example')} {'was' if used == 1 else 'were'} added"
        else:
            used = scene.sample.m
            said = f"The sample has {counted(used, 'example')}"
        if used > self.examples:
            return ConditionResult(False, f"{said}, but fewer will do.")
        return ConditionResult(True, f"{said}, which is within the limit.")


class Kept(Condition, frozen=True, tag="kept"):
    """The condition that every given example is still there, with its label."""

    name = "The given examples are kept"

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if _counted(start.sample).keys() <= _counted(scene.sample).keys():
            return ConditionResult(True, "The given examples are all there.")
        return ConditionResult(False, "Keep the given examples as they are. Reset brings them back.")


class GeneralPosition(Condition, frozen=True, tag="general-position"):
    """The condition that the points are distinct, with no three in a line."""

    name = "No three points in a line"

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        sample = scene.sample
        if not scene.planar or sample.m > _MOST_IN_GENERAL_POSITION:
            raise InputError(f"Use at most {_MOST_IN_GENERAL_POSITION} points, in the plane.")
        points = [[Fraction(repr(value)) for value in point] for point in sample.X.tolist()]
        in_line = any(
            (bx - ax) * (cy - ay) == (by - ay) * (cx - ax)
            for (ax, ay), (bx, by), (cx, cy) in itertools.combinations(points, 3)
        )
        if in_line or len(np.unique(sample.X, axis=0)) < sample.m:
            return ConditionResult(False, "The points must be distinct, with no three in a line.")
        return ConditionResult(True, "No three points are in a line.")


class Shattered(Condition, frozen=True, tag="shattered"):
    """The condition that the class gives the examples every labelling, and that there are enough of them."""

    name = "The set is shattered"
    examples: Count | None = None  # at least so many; None for as many as the class can

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        m = scene.sample.m
        if scene.n != start.n:
            return ConditionResult(False, f"Keep the {counted(start.n, 'variable')}.")
        count = exact_growth(scene).count
        if count < 2**m:
            return ConditionResult(False, f"Only {count} of the {2**m} labellings can be realised.")
        wanted = vc_dimension(scene) if self.examples is None else self.examples
        shattered = f"This set of {counted(m, 'example')} is shattered"
        if m < wanted:
            return ConditionResult(False, f"{shattered}, but the task asks for a larger one.")
        if self.examples is None:
            return ConditionResult(True, f"{shattered}, and no larger set can be.")
        return ConditionResult(True, f"{shattered}.")


Share = Literal["training-error", "true-error", "failure-rate"]  # the facts that `Measured` can check


class Measured(Condition, frozen=True, tag="measured"):
    """The condition that an error, or the share of runs that fail, is above or below a value."""

    name = "An error or a failure rate, above or below a value"
    quantity: Share = "true-error"
    above: bool = False
    value: Annotated[float, Meta(ge=0, le=1)] | None = None  # None is the page's ε, or its δ for a failure rate

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if self.quantity == "failure-rate":
            return self._check_failure_rate(scene, start.delta if self.value is None else self.value)
        return self._check_error(scene, start.epsilon if self.value is None else self.value)

    def _check_error(self, scene: Scene, limit: float) -> ConditionResult:
        error = computed(self.quantity, scene)
        is_above = error > limit + TOLERANCE
        found = f"{ASKABLE[self.quantity].name} is {rounded(error)}"
        wanted = f"{'above' if self.above else 'at most'} {rounded(limit)}"
        if is_above == self.above:
            return ConditionResult(True, f"{found}: {wanted}.")
        return ConditionResult(False, f"{found}, and must be {wanted}.")

    def _check_failure_rate(self, scene: Scene, limit: float) -> ConditionResult:
        runs = runs_of(scene)
        # Three standard errors, so that trying many scenes does not succeed by luck.
        margin = 3 * math.sqrt(limit * (1 - limit) / runs.count)
        if self.above:
            met = runs.failure_rate > limit and runs.failure_rate - limit >= margin
        else:
            met = runs.failures == 0 or limit - runs.failure_rate >= margin
        found = f"At m = {scene.m:,}, {percent(runs.failure_rate)} of {runs.count:,} trials fail"
        wanted = f"clearly {'above' if self.above else 'below'} {percent(limit)}"
        if met:
            return ConditionResult(True, f"{found}: {wanted}.")
        return ConditionResult(False, f"{found}. That must be {wanted}.")


class LeastDraws(Condition, frozen=True, tag="least-draws"):
    """The condition that m is the least number of draws for which at most a share δ of the runs fail."""

    name = "m is the least sample size that achieves ε and δ"

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if not scene.draws_on or not scene.m:
            return ConditionResult(False, "Set the sample size m with the slider.")
        limits.require_at_most(scene.m, MOST_DRAWS, "examples in a trial that is checked")
        judged = judge(scene.experiment, start.delta)
        found = f"At m = {scene.m}, {percent(judged.rate.value)} of {judged.rate.runs:,} trials fail"
        if judged.verdict == "too few":
            return ConditionResult(False, f"{found}: too many.")
        if judged.verdict != "least":
            return ConditionResult(False, f"{found}: a smaller sample would do.")
        ending = ": δ, to within sampling error." if judged.close else ", and a smaller sample would not do."
        return ConditionResult(True, found + ending)


class Separable(Condition, frozen=True, tag="separable"):
    """The condition that the examples are random draws whose target is in the class."""

    name = "The target is in the class (realizable)"

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if not scene.draws_on or isinstance(scene.distribution, OwnExamples):
            return ConditionResult(False, "Switch the data to Random.")
        if perfect_member(scene.oracle, scene.spec) is None:
            return ConditionResult(False, "The target must stay in the class.")
        return ConditionResult(True, "The target is in the class.")


class Forced(Condition, frozen=True, tag="forced"):
    """The condition that the online learner makes enough mistakes, on labels that a member of the class fits."""

    name = "The online learner is forced to err on realizable labels"
    mistakes: Count | None = None  # at least so many; None for all that its bound allows

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        if scene.n != start.n:
            return ConditionResult(False, f"Keep the {counted(start.n, 'variable')}.")
        fitting = Fits().check(scene, start)
        if not fitting.met:
            return fitting
        if scene.run_kind is not RunKind.ONLINE:
            raise InputError("This needs an online learner.")
        made = int(computed("mistakes", scene))
        wanted = computed("mistake-bound", scene) if self.mistakes is None else self.mistakes
        said = f"The learner has made {counted(made, 'mistake')}"
        if made < wanted:
            return ConditionResult(False, f"{said}, but the task asks for more.")
        if self.mistakes is None:
            return ConditionResult(True, f"{said}, and no more can be forced.")
        return ConditionResult(True, f"{said}.")


class Solved(Condition, frozen=True, tag="solved"):
    """The condition that the examples answer a generated problem. It comes with the problem, and is never typed."""

    problem: str  # its ticket

    def check(self, scene: Scene, start: Scene) -> ConditionResult:
        from pac_explorer.lessons.problems.catalog import Ticket  # the first screen has no problem

        feedback = Ticket.read(self.problem).judged(scene.sample)
        return ConditionResult(feedback.right, feedback.text)
