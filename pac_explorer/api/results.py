"""What the functions return. Fields without an underscore are public, and match the command line's JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pac_explorer.api.arrays import in_order, rows_of
from pac_explorer.api.pictures import Pictured
from pac_explorer.jobs.work import Job
from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.checking import Checked
from pac_explorer.model.experiments.dimension import Dimension
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec, whole_number
from pac_explorer.model.experiments.oracle import proper_fraction
from pac_explorer.model.experiments.trials import Tally
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import CaptionedFigure, captioned_chart, captioned_figure
from pac_explorer.views.charts.histogram import histograms_of
from pac_explorer.views.charts.trials import trials_content
from pac_explorer.views.runs import run_for
from pac_explorer.views.runs.all_at_once import AllAtOnceRun

_MOST_DRAWS = 10**300


@dataclass(frozen=True, eq=False)
class Loaded:
    """The examples that `load` has read: the rows X, their labels y, and any notices about the file."""

    X: Array
    y: Array
    variables: list[str]
    notices: list[str]
    _scene: Scene = field(repr=False)


@dataclass(frozen=True)
class Learned(Pictured):
    """What `learn` has found: the verdict, with the hypothesis or with a witness that none is consistent."""

    examples: int
    positives: int
    variables: list[str]
    verdict: str
    hypothesis: str | None
    training_errors: int | None
    witness: list[int] | None
    optimal: bool | None
    explanation: str
    _concept: Concept | None = field(repr=False, compare=False)
    _bits: bool = field(repr=False)
    _scene: Scene = field(repr=False, compare=False)
    _fit: Fit = field(repr=False, compare=False)

    def _captioned(self) -> CaptionedFigure:
        return _figure_of_fit(self._scene, self._fit)

    def predict(self, X: Any) -> Array:
        """True for each row that the hypothesis calls +."""
        if self._concept is None:
            raise InputError(f"There is no hypothesis to predict with: the verdict is {self.verdict}.")
        return self._concept.predict(rows_of(in_order(X, self.variables), self._bits, len(self.variables)))


def _figure_of_fit(scene: Scene, fit: Fit) -> CaptionedFigure:
    """The picture of this very fit, since a second run of the learner might give another."""
    run = run_for(replace(scene, online=None).showing(veiled=False, panel=""))
    assert isinstance(run, AllAtOnceRun)
    run.take(fit)
    return captioned_figure(run)


def learned(scene: Scene, fit: Fit) -> Learned:
    sample, h = scene.sample, fit.hypothesis
    return Learned(
        examples=sample.m,
        positives=len(sample.positives),
        variables=list(sample.names),
        verdict=fit.verdict,
        hypothesis=None if h is None else h.write(sample.names),
        training_errors=None if h is None else len(fit.mistakes),
        witness=(fit.witness + 1).tolist() or None,
        optimal=fit.optimal,
        explanation=" ".join(filter(None, [fit.reason, fit.report.sentence if fit.report else "", fit.remark])),
        _concept=h,
        _bits=sample.bits and not (h and h.takes_reals),
        _scene=scene,
        _fit=fit,
    )


@dataclass(frozen=True)
class BoundValue:
    """One sample-size bound worked out: m examples suffice for `epsilon`. It is vacuous if that is 1 or more."""

    id: str
    name: str
    formula: str
    m: int
    epsilon: float
    vacuous: bool
    event: str
    condition: str | None = None


def bound_values(found: Sequence[Bound], epsilon: float | None, m: int | None, delta: float) -> list[BoundValue]:
    if epsilon is not None and m is not None:
        raise InputError("Give ε or m, not both: the bound gives the other.")
    delta = proper_fraction(delta, "δ")
    epsilon = proper_fraction(0.1 if epsilon is None else epsilon, "ε")
    draws = None if m is None else whole_number(m, "The sample size m", 1, _MOST_DRAWS)
    values = []
    for each in found:
        error = epsilon if draws is None else each.epsilon_for(draws, delta)
        size = draws or each.m_for(epsilon, delta)
        values.append(
            BoundValue(each.id, each.name, each.formula, size, error, error >= 1, each.event, each.condition or None)
        )
    return values


@dataclass(frozen=True, eq=False)
class Trials(Pictured):
    """What `run_trials` has found: how many trials failed to come within ε, and the true error of each."""

    trials: int
    failures: int
    failure_rate: float
    interval: tuple[float, float]
    mean_error: float | None
    event: str
    least_error: float
    least_error_exact: bool
    no_hypothesis: int
    too_close: int
    errors: Array = field(repr=False)
    _scene: Scene = field(repr=False)
    _tally: Tally = field(repr=False)

    def _captioned(self) -> CaptionedFigure:
        run = run_for(self._scene)
        job = Job("trials", trials_of, (), histograms_of([self._tally]), running=False)
        run.clean_error = None  # no one run is on show
        return captioned_chart(trials_content(run, job), "Trials")


def trials_of(scene: Scene, tally: Tally) -> Trials:
    return Trials(
        trials=tally.count,
        failures=tally.failures,
        failure_rate=tally.failure_rate,
        interval=tally.interval,
        mean_error=tally.mean_error,
        event=tally.realizability.event,
        least_error=tally.realizability.least_error,
        least_error_exact=bool(tally.realizability.best and tally.realizability.best.exact),
        no_hypothesis=len(tally.unanswered),
        too_close=int(tally.unsure.sum()),
        errors=tally.true_errors,
        _scene=scene.showing(chart="trials", trials=tally.count, rivals=(), hide_target=False, veiled=False),
        _tally=tally,
    )


@dataclass(frozen=True)
class Check:
    """How a learner of your own did on the awkward samples. One that is too slow to finish has not passed."""

    passed: bool
    tried: int
    fault: str | None
    sample: list[str] | None
    slow: bool
    _scene: Scene | None = field(repr=False, compare=False)


def check_of(spec: LearnerSpec, checked: Checked) -> Check:
    failure = checked.failure
    if failure is None:
        return Check(True, checked.tried, None, None, False, None)
    fault = failure.fault.replace("\n", " ")
    scene = replace(Scene.of(failure.sample, spec), seed=failure.seed.seed, trial=failure.seed.trial)
    return Check(False, checked.tried, fault, _rows(failure.sample), failure.slow, scene)


def _rows(sample: Sample) -> list[str]:
    glue = "" if sample.bits else " "
    return [f"{glue.join(map(TEXT.number, x))} {TEXT.sign(y)}" for x, y in zip(sample.X, sample.y, strict=True)]


@dataclass(frozen=True)
class TrueError:
    """The probability that a hypothesis and the target disagree: exact, or estimated with an interval."""

    value: float
    exact: bool
    interval: tuple[float, float] | None


@dataclass(frozen=True)
class Dimensions:
    """What `dimension` has found. Whatever is unknown or infinite is None."""

    size: int | None
    vc_at_least: int
    vc_at_most: int | None
    shattered: list[list[float]]
    littlestone: int | None
    reason: str | None  # for the upper bound, or for there being none
    growth: list[int | None] | None  # of a finite class: Π(1), Π(2), …
    _found: Dimension = field(repr=False, compare=False)


def dimensions_of(found: Dimension) -> Dimensions:
    X, limit, growth = found.shattered, found.at_most, None
    reason = limit.reason if limit else None
    if found.infinite:
        reason = "The class shatters any number of points on a circle."
    if found.growth:
        growth = [
            value if exact else None for value, exact in zip(found.growth.values, found.growth.exact, strict=True)
        ]
    shattered = (X.astype(int) if X.dtype == bool else X).tolist()
    return Dimensions(
        found.size, len(X), limit.value if limit else None, shattered, found.littlestone, reason, growth, found
    )
