"""How often the fraction of positive examples in a sample is large: measured, exactly, and by three inequalities."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core import limits
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.oracle import ExampleOracle

_SAMPLES, _MOST_CELLS = 2_000, 2_000_000


@dataclass(frozen=True, eq=False)
class Tails:
    """For each fraction a above the mean p, the probability that at least that fraction of m examples is positive."""

    p: float
    m: int
    fractions: Array
    measured: Array
    samples: int

    @property
    def exact(self) -> Array:
        from scipy.special import bdtrc

        return np.asarray(bdtrc(np.round(self.fractions * self.m) - 1, self.m, self.p))

    @property
    def markov(self) -> Array:
        return self.p / self.fractions

    @property
    def hoeffding(self) -> Array:
        return np.asarray(np.exp(-2 * self.m * (self.fractions - self.p) ** 2))

    @property
    def chernoff(self) -> Array:
        """With a = (1 + γ)p, this is exp(−γ²pm/(2 + γ))."""
        return np.asarray(np.exp(-self.m * (self.fractions - self.p) ** 2 / (self.fractions + self.p)))


def tails(oracle: ExampleOracle, m: int) -> Tails:
    clean = oracle.as_trained().target_error(NEVER).value
    p = oracle.noise + (1 - 2 * oracle.noise) * clean
    room = min(limits.most_examples(oracle.n, oracle.bits), _MOST_CELLS // oracle.n)
    samples = max(1, min(_SAMPLES, room // m))
    positives = np.sort(oracle.draws(samples * m).sample.y.reshape(samples, m).sum(axis=1))
    counts = np.arange(int(p * m) + 1, m + 1)
    return Tails(p, m, counts / m, 1 - np.searchsorted(positives, counts) / samples, samples)
