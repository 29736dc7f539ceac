"""Where random examples come from: a distribution, a target, noise and a seed."""

from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution, Measure
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array, Names, Sample
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.population import Population


@dataclass(frozen=True, eq=False)
class Draws:
    """A random sample, with a record of the labels that noise has flipped."""

    sample: Sample
    flipped: Array  # True where noise changed the label


@dataclass(frozen=True)
class ExampleOracle:
    """The example oracle: it draws points from a distribution, labels them by a target, and adds any noise."""

    names: Names
    distribution: Distribution
    target: Concept  # labels the draws, unless they come from a population
    noise: float = 0.0
    seed: int = 0
    test_distribution: Distribution | None = None

    @property
    def n(self) -> int:
        return len(self.names)

    @property
    def bits(self) -> bool:
        d = self.distribution
        return d.members.bits if isinstance(d, Population) else isinstance(d, Bits)

    @property
    def tested_on(self) -> Distribution:
        return self.test_distribution or self.distribution

    @property
    def shifted(self) -> bool:
        return self.tested_on != self.distribution

    def as_tested(self) -> "ExampleOracle":
        """The clean oracle that errors are measured on, the same for every seed."""
        return ExampleOracle(self.names, self.tested_on, self.target)

    def as_trained(self) -> "ExampleOracle":
        return ExampleOracle(self.names, self.distribution, self.target)

    def draws(self, m: int, trial: int = 0) -> Draws:
        return self._draws(m, trial, Purpose.TRAINING, Purpose.NOISE)

    def test_draws(self, m: int, trial: int = 0) -> Draws:
        return replace(self, distribution=self.tested_on)._draws(m, trial, Purpose.TEST, Purpose.TEST_NOISE)

    def _draws(self, m: int, trial: int, points: Purpose, noise: Purpose) -> Draws:
        limits.require_sample_size(m, self.n, self.bits)
        trials = range(trial, trial + 1)
        if isinstance(self.distribution, Population):
            clean = self.distribution.members.take(
                self.distribution.picks(Dice(self.seed, points, trials, range(m)))[0]
            )
        else:
            X = _points(self.distribution, self.seed, points, trial, m)
            clean = Sample(X, self.distribution.as_drawn(self.target).predict(X), self.names)
        flipped = self.flips(Dice(self.seed, noise, trials, range(m)))[0]
        return Draws(clean.relabelled(clean.y ^ flipped), flipped)

    def flips(self, dice: Dice) -> Array:
        if not self.noise:
            return np.zeros((len(dice.trials), len(dice.draws)), bool)
        return dice.uniform(range(1))[:, 0] < self.noise

    def target_error(self, h: Concept) -> Measure:
        """The chance that h is wrong about the clean label of a test draw."""
        tested = self.tested_on
        return Measure(tested.error(h)) if isinstance(tested, Population) else tested.disagreement(h, self.target)


# Dragging the target, or changing the noise, relabels the same points.
_points = lru_cache(maxsize=2)(Distribution.points)


def real_number(value: object) -> float:
    """NaN, which lies in no range, for anything that a float cannot stand for."""
    try:
        return float(value) if isinstance(value, Real) and not isinstance(value, bool) else np.nan
    except OverflowError:
        return np.nan


def proper_fraction(value: object, name: str) -> float:
    if not 0 < (number := real_number(value)) < 1:
        raise InputError(f"{name} must lie strictly between 0 and 1, not {value!r:.30}.")
    return number


def noise_rate(value: object) -> float:
    if not 0 <= (number := real_number(value)) < 0.5:
        raise InputError(f"The noise rate η must be at least 0 and below 0.5, not {value!r:.30}.")
    return number
