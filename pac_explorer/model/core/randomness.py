"""Random numbers as a pure function of seed, trial, stream and position.

The layout is part of the scene format: a change would alter the draws of every saved scene.
Each number is SplitMix64 of a counter, so it depends on no numpy release, and draw i of trial t is the
same however many draws and trials are made with it.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

import numpy as np

from pac_explorer.model.core.sample import Array

LARGEST_SEED = 2**63 - 1
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


class Purpose(IntEnum):
    """What random numbers are for. Each purpose has numbers of its own, so that one use never shifts another."""

    TRAINING = 1
    NOISE = 2
    TEST = 3
    TEST_NOISE = 4
    ESTIMATE = 5
    SHUFFLE = 6
    COINS = 7
    LEARNER = 8


def _mix(state: Array) -> Array:
    """SplitMix64's output function, in place."""
    shifted = state >> np.uint64(30)
    state ^= shifted
    state *= np.uint64(0xBF58476D1CE4E5B9)
    state ^= np.right_shift(state, np.uint64(27), out=shifted)
    state *= np.uint64(0x94D049BB133111EB)
    state ^= np.right_shift(state, np.uint64(31), out=shifted)
    return state


def _words(keys: Array, positions: range) -> Array:
    """For each key, the words at these positions of the SplitMix64 stream that it seeds."""
    steps = np.arange(positions.start + 1, positions.stop + 1, dtype=np.uint64) * _GOLDEN
    return _mix(keys[..., None] + steps)


@lru_cache(maxsize=16)
def _root(seed: int, purpose: Purpose) -> Array:
    return _words(np.array(seed, np.uint64), range(purpose, purpose + 1)).reshape(())


@dataclass(frozen=True)
class Dice:
    """The randomness of some draws in some trials."""

    seed: int
    purpose: Purpose
    trials: range
    draws: range

    def uniform(self, streams: range) -> Array:
        """Numbers strictly between 0 and 1, as trials × streams × draws."""
        keys = _words(_words(_root(self.seed, self.purpose), self.trials), streams)
        # Each stream lies together in memory, so that a variable of all the trials is one column without a copy.
        words = _words(np.ascontiguousarray(keys.T), self.draws)
        # 52 bits as the fraction of a float in [1, 2), moved to the middle of their cell in (0, 1).
        words >>= np.uint64(12)
        words |= np.uint64(0x3FF0000000000000)
        numbers = words.view(np.float64)
        numbers -= 1 - 2.0**-53
        return numbers.transpose(1, 0, 2)


@dataclass(frozen=True)
class LearnerSeed:
    """What the random choices of a user's learner depend on: the scene's seed and the trial."""

    seed: int = 0
    trial: int = 0

    @property
    def number(self) -> int:
        """Of 32 bits, which every generator takes."""
        words = _words(_root(self.seed, Purpose.LEARNER), range(self.trial, self.trial + 1))
        return int(words[0]) >> 32


def shuffled(count: int, seed: int) -> Array:
    return np.argsort(Dice(seed, Purpose.SHUFFLE, range(1), range(count)).uniform(range(1))[0, 0], kind="stable")
