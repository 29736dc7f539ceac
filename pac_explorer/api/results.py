"""What the four functions return. Fields without an underscore are public, and match the command line's JSON."""

from dataclasses import dataclass, field
from typing import Any

from pac_explorer.api.arrays import rows_of
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.trials import Tally
from pac_explorer.scene.scene import Scene


@dataclass(frozen=True, eq=False)
class Loaded:
    X: Array
    y: Array
    variables: list[str]
    notices: list[str]
    _scene: Scene = field(repr=False)


@dataclass(frozen=True)
class Learned:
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

    def predict(self, X: Any) -> Array:
        """True for each row that the hypothesis calls +."""
        if self._concept is None:
            raise InputError(f"There is no hypothesis to predict with: the verdict is {self.verdict}.")
        return self._concept.predict(rows_of(X, self._bits, len(self.variables)))


def learned(sample: Sample, fit: Fit) -> Learned:
    h = fit.hypothesis
    return Learned(
        examples=sample.m,
        positives=len(sample.positives),
        variables=list(sample.names),
        verdict=fit.verdict,
        hypothesis=None if h is None else h.write(sample.names),
        training_errors=None if h is None else len(fit.mistakes),
        witness=(fit.witness + 1).tolist() or None,
        optimal=fit.optimal,
        explanation=f"{fit.reason} {fit.remark}".strip(),
        _concept=h,
        _bits=sample.bits and not (h and h.takes_reals),
    )


@dataclass(frozen=True)
class BoundValue:
    id: str
    name: str
    formula: str
    m: int
    epsilon: float
    vacuous: bool
    event: str
    condition: str | None = None


@dataclass(frozen=True, eq=False)
class Trials:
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


def trials_of(tally: Tally) -> Trials:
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
    )
