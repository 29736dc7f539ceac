"""What a distribution can do: draw, and measure where two concepts disagree."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np

from pac_explorer.model.core import cube, limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import Dice, Purpose
from pac_explorer.model.core.sample import Array

ESTIMATE_DRAWS = 40_000
# On a finite domain an error can equal ε, and rounding must not make that a failure.
TOLERANCE = 1e-12
Errors = TypeVar("Errors", float, Array)


@dataclass(frozen=True)
class Measure:
    """A probability: exact, or an estimate with its 95% interval."""

    value: float
    interval: tuple[float, float] | None = None

    @property
    def exact(self) -> bool:
        return self.interval is None

    def with_noise(self, noise: float) -> "Measure":
        """The error against labels that are flipped at this rate."""
        interval = self.interval and (noisy(self.interval[0], noise), noisy(self.interval[1], noise))
        return Measure(noisy(self.value, noise), interval)


def noisy(error: Errors, noise: float) -> Errors:
    return noise + (1 - 2 * noise) * error


def clopper_pearson(hits: int, total: int, tail: float = 0.025) -> tuple[float, float]:
    from scipy.special import betaincinv

    low = float(betaincinv(hits, total - hits + 1, tail)) if hits else 0.0
    high = float(betaincinv(hits + 1, total - hits, 1 - tail)) if hits < total else 1.0
    return low, high


class Distribution(ABC):
    """A probability distribution D over the domain, from which points are drawn. Immutable and hashable."""

    @property
    @abstractmethod
    def n(self) -> int: ...

    @abstractmethod
    def draw(self, dice: Dice) -> Array:
        """Points, as trials × variables × draws."""

    @abstractmethod
    def write(self) -> str: ...

    @abstractmethod
    def exact_disagreement(self, h: Concept, c: Concept) -> float | None:
        """Pr[h(x) ≠ c(x)], or None where only an estimate can be had."""

    @property
    def bulk(self) -> Extent | None:
        """A box worth looking at, if its points are real."""
        return None

    @property
    def atoms(self) -> Array | None:
        """Its points, if they are few and equally likely, and a target gives their labels."""
        return None

    def as_drawn(self, concept: Concept) -> Concept:
        """What to ask for the labels of draws. A draw is rounded, which must not carry it across the concept's edge."""
        return concept

    def plain_forms(self, c: Concept) -> Sequence[Concept]:
        """Concepts of simple kinds that differ from c only where no draw can land."""
        return ()

    def disagreement(self, h: Concept, c: Concept) -> Measure:
        exact = self.exact_disagreement(h, c)
        if exact is not None:
            # What is left of P(h) + P(c) − 2·P(h ∩ c) for equal concepts is rounding.
            return Measure(min(exact, 1.0) if exact > 1e-15 else 0.0)
        X, labels = labelled_draws(self, c)
        wrong = int(np.count_nonzero(self.as_drawn(h).predict(X) != labels))
        return Measure(wrong / len(X), clopper_pearson(wrong, len(X)))

    def points(self, seed: int, purpose: Purpose, trial: int, count: int) -> Array:
        """The first draws of one trial, as rows. Made in blocks that stay in the processor's cache."""
        block = max(1, 100_000 // self.n)
        for start in range(0, count or 1, block):
            end = min(start + block, count)
            drawn = self.draw(Dice(seed, purpose, range(trial, trial + 1), range(start, end)))[0]
            if start == 0:
                columns = np.empty((len(drawn), count), drawn.dtype)
            columns[:, start:end] = drawn
        return columns.T


@lru_cache(maxsize=2)
def _estimate_draws(distribution: Distribution) -> Array:
    return distribution.points(0, Purpose.ESTIMATE, 0, min(ESTIMATE_DRAWS, limits.CELLS // distribution.n))


@lru_cache(maxsize=4)
def labelled_draws(distribution: Distribution, c: Concept) -> tuple[Array, Array]:
    """The fixed draws behind every estimate, with the labels that c gives them."""
    X = _estimate_draws(distribution)
    return X, distribution.as_drawn(c).predict(X)


def exact_chance_apart(h: Concept, c: Concept, ones: tuple[float, ...]) -> float | None:
    """Pr[h ≠ c] on independent bits: by a formula that one of them has, or by trying all the bits that matter."""
    for one, other in ((h, c), (c, h)):
        if (chance := one.chance_apart(other, ones)) is not None:
            return chance
    variables = tuple(sorted(h.columns(len(ones)) | c.columns(len(ones))))
    if len(variables) > cube.MOST_VARIABLES:
        return None
    chances, labels = _weighted_table(ones, c, variables)
    return float(chances[h.truth_table(variables, len(ones)) != labels].sum())


@lru_cache(maxsize=8)
def _weighted_table(ones: tuple[float, ...], c: Concept, variables: tuple[int, ...]) -> tuple[Array, Array]:
    return cube.row_chances(np.array(ones)[list(variables)]), c.truth_table(variables, len(ones))
