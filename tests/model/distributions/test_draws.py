"""The draws are part of the scene format: if a pinned number here changes, every saved scene changes."""

from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.randomness import LARGEST_SEED, Dice, Purpose, shuffled
from tests.model.brute_force import points
from tests.model.scenes import PAINTED, PLANAR, oracle, population

MEMBERS = points(*((i, i * i, "+-"[i % 2]) for i in range(7)))
SOURCES = {
    **{name: oracle(distribution=text) for name, text in PLANAR.items()},
    "bits": oracle("z1 | z2", "bits(0.2, 0.5, 0.9)", n=3),
    "examples": population(MEMBERS),
}


def word(key, position):
    z = (key + (position + 1) * 0x9E3779B97F4A7C15) % 2**64
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
    return z ^ z >> 31


def u(seed, purpose, trial, stream, draw):
    """The layout as docs/scene-format.md gives it, in Python's own integers."""
    return ((word(word(word(word(seed, purpose), trial), stream), draw) >> 12) + 0.5) / 2**52


def test_the_reference_is_splitmix64():
    assert [word(1234567, i) for i in range(2)] == [6457827717110365317, 3203168211198807973]


def test_pinned_numbers():
    assert oracle().draws(2).sample.X.tolist() == [
        [0.7782281590822414, 0.6253159338161659],
        [0.6801371360259291, 0.7192401150697064],
    ]


@pytest.mark.parametrize("seed", [0, 7, LARGEST_SEED])
def test_a_block_of_numbers_follows_the_layout(seed):
    numbers = Dice(seed, Purpose.TEST, range(999_997, 1_000_000), range(5, 9)).uniform(range(1, 3))
    expected = [[[u(seed, 3, t, s, i) for i in range(5, 9)] for s in (1, 2)] for t in range(999_997, 1_000_000)]
    assert numbers.tolist() == expected


def documented_draw(name, a, b, c):
    def bell(mx, my, sx, sy, rho):
        p, q = NormalDist().inv_cdf(a), NormalDist().inv_cdf(b)
        return mx + sx * p, my + sy * (rho * p + (1 - rho**2) ** 0.5 * q)

    levels = list(bytes.fromhex(PAINTED.split('"')[1]))
    cell = int((np.cumsum(levels) < c * sum(levels)).sum())
    return {
        "uniform": (a, b),
        "gaussian": bell(0.4, 0.6, 0.2, 0.35, -0.7),
        "mixture": bell(0.3, 0.3, 0.1, 0.2, 0.5) if c <= 0.25 else bell(0.7, 0.6, 0.25, 0.1, 0),
        "painted": ((cell % 40 + a) / 40, (cell // 40 + b) / 40),
        "bits": (a < 0.2, b < 0.5, c < 0.9),
        "examples": MEMBERS.X[int(7 * a)],
    }[name]


@pytest.mark.parametrize("name", SOURCES)
def test_each_distribution_follows_the_layout(name):
    noisy = replace(SOURCES[name], seed=11, noise=0.3)
    for draws, purpose in ((noisy.draws(30, trial=4), 1), (noisy.test_draws(30, trial=4), 3)):
        expected = [documented_draw(name, *(u(11, purpose, 4, s, i) for s in range(3))) for i in range(30)]
        np.testing.assert_allclose(draws.sample.X, np.array(expected, float), rtol=0, atol=1e-12)
        assert draws.flipped.tolist() == [u(11, purpose + 1, 4, 0, i) < 0.3 for i in range(30)]


def test_a_shuffle_follows_the_layout():
    assert shuffled(20, 3).tolist() == sorted(range(20), key=lambda i: u(3, 6, 0, 0, i))


@pytest.mark.parametrize("name", SOURCES)
def test_fewer_draws_are_the_start_of_more(name):
    noisy = replace(SOURCES[name], noise=0.2)
    many = noisy.draws(60_000).sample
    for m in (0, 1, 17, 50_001):
        few = noisy.draws(m).sample
        assert np.array_equal(few.X, many.X[:m]) and np.array_equal(few.y, many.y[:m])


@pytest.mark.parametrize("name", SOURCES)
def test_noise_leaves_the_points_and_only_adds_flips(name):
    clean, some, more = (replace(SOURCES[name], noise=noise).draws(20_000) for noise in (0, 0.1, 0.3))
    assert np.array_equal(clean.sample.X, more.sample.X)
    assert np.array_equal(clean.sample.y != more.sample.y, more.flipped)
    assert not clean.flipped.any() and more.flipped[some.flipped].all()
    for label in (True, False):
        assert more.flipped[clean.sample.y == label].mean() == pytest.approx(0.3, abs=0.02)


def test_another_target_relabels_the_same_points():
    before, after = oracle().draws(100).sample, oracle("x > 0.5").draws(100).sample
    assert np.array_equal(before.X, after.X) and np.array_equal(after.y, after.X[:, 0] > 0.5)


def test_draws_count_as_examples_for_the_limits():
    with pytest.raises(InputError, match="1,000,000"):
        oracle().draws(1_000_001)
    with pytest.raises(InputError, match="20,000,000"):
        oracle("z1", n=1000).draws(20_001)
