"""Exact errors against quadrature, enumeration and the frequencies of the draws."""

import itertools
import math

import numpy as np
import pytest
from scipy.stats import binomtest, multivariate_normal, norm

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.memory import Memory
from pac_explorer.model.core.distribution import Measure, clopper_pearson
from pac_explorer.model.distributions.uniform import Uniform
from pac_explorer.model.experiments.curve import curves
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from tests.model.brute_force import cube, points
from tests.model.scenes import PAINTED, PLANAR, SQUARE, concept, oracle, population

BELLS = {
    "gaussian": [(1, 0.4, 0.6, 0.2, 0.35, -0.7)],
    "mixture": [(0.25, 0.3, 0.3, 0.1, 0.2, 0.5), (0.75, 0.7, 0.6, 0.25, 0.1, 0)],
}
LEVELS = np.array(list(bytes.fromhex(PAINTED.split('"')[1]))).reshape(40, 40)
# Each concept, with the interval of y that it accepts at x.
SHAPES = {
    SQUARE: lambda x: (0.2, np.where((x > 0.2) & (x < 0.8), 0.8, 0.2)),
    "[-3, 0.55] x [0.31, 9]": lambda x: (0.31, np.where(x < 0.55, 9, 0.31)),
    "[0.4, 0.4] x [0, 1]": lambda x: (0, 0 * x),
    "x + 2y > 1.3": lambda x: ((1.3 - x) / 2, 99),
    "3x - y > 0.6": lambda x: (-99, 3 * x - 0.6),  # through the Gaussian's mean
    "polygon((0.1, 0.1), (0.4, 1.3), (1, 0.1))": lambda x: (0.1, 0.1 + np.minimum(4 * (x - 0.1), 2 * (1 - x))),
    "true": lambda x: (-99, 99 + 0 * x),
    "false": lambda x: (0, 0 * x),
}
STEP = 1 / 2_000
XS = np.arange(-2_400, 5_000) * STEP + STEP / 2


def mass_below(name, y):
    """The density of x times the chance of lying below y there, at each of XS."""
    if name in BELLS:
        return sum(
            weight * norm.pdf(XS, mx, sx) * norm.cdf(y, my + rho * sy / sx * (XS - mx), sy * math.sqrt(1 - rho**2))
            for weight, mx, my, sx, sy, rho in BELLS[name]
        )
    levels = LEVELS if name == "painted" else np.ones((40, 40))
    covered = np.clip(40 * np.broadcast_to(y, XS.shape) - np.arange(40)[:, None], 0, 1)
    columns = levels[:, np.clip(40 * XS, 0, 39).astype(int)]
    return (covered * columns).sum(axis=0) * 40 / levels.sum() * ((XS > 0) & (XS < 1))


def quadrature(name, h, c):
    def mass(low, high):
        return np.maximum(mass_below(name, high) - mass_below(name, low), 0).sum() * STEP

    (a, b), (p, q) = SHAPES[h](XS), SHAPES[c](XS)
    return mass(a, b) + mass(p, q) - 2 * mass(np.maximum(a, p), np.minimum(b, q))


def assert_frequent(wrong, chance):
    assert abs(wrong.mean() - chance) <= 4 * math.sqrt(chance * (1 - chance) / len(wrong)) + 1e-12


@pytest.mark.parametrize("name", PLANAR)
def test_errors_in_the_plane_match_quadrature_and_frequencies(name):
    X = oracle(distribution=PLANAR[name]).draws(100_000).sample.X
    said = {text: concept(text).predict(X) for text in SHAPES}
    for h, c in itertools.combinations_with_replacement(SHAPES, 2):
        error = oracle(c, PLANAR[name]).target_error(concept(h))
        assert error.exact and error.value == pytest.approx(quadrature(name, h, c), abs=2e-6), (h, c)
        assert oracle(h, PLANAR[name]).target_error(concept(c)).value == pytest.approx(error.value, abs=1e-13)
        assert_frequent(said[h] != said[c], error.value)


@pytest.mark.parametrize("name", BELLS)
def test_the_heat_map_shows_the_density(name):
    spots = np.array([[0.4, 0.6], [0.1, 0.9], [0.8, 0.5]])
    expected = sum(
        weight * multivariate_normal([mx, my], [[sx * sx, rho * sx * sy], [rho * sx * sy, sy * sy]]).pdf(spots)
        for weight, mx, my, sx, sy, rho in BELLS[name]
    )
    np.testing.assert_allclose(oracle(distribution=PLANAR[name]).distribution.density(*spots.T), expected)


@pytest.mark.parametrize("rho", [-0.999999, 0, 0.5, 0.999999])
@pytest.mark.parametrize(("mean", "spread"), [(0, 1), (1e9, 1e3), (0, 1e-9)])
def test_a_gaussian_quadrant_has_sheppards_mass_at_any_scale(rho, mean, spread):
    drawn = oracle(f"[{mean}, 1e90] x [{mean}, 1e90]", f"gaussian({mean}, {mean}, {spread}, {spread}, {rho})")
    expected = 1 / 4 + math.asin(rho) / (2 * math.pi)
    assert drawn.target_error(concept("false")).value == pytest.approx(expected, abs=1e-8)


def test_boxes_in_a_cube_are_exact_and_planes_are_estimates():
    assert Uniform(3).disagreement(Box((0, 0, 0), (0.5, 0.5, 2)), Box((0.25, 0, 0), (1, 1, 0.5))) == Measure(0.5)
    assert Uniform(1).disagreement(HalfSpace((-2.0,), -1.0), Box((0.25,), (2,))) == Measure(0.75)
    corner = Uniform(3).disagreement(HalfSpace((1.0, 1.0, 1.0), 1.0), concept("true"))
    assert corner.interval[0] < 1 / 6 < corner.interval[1] < corner.interval[0] + 0.01


RULES = {
    "z1 & !z4": lambda z: z[0] and not z[3],
    "z1 & z4 & z5": lambda z: z[0] and z[3] and z[4],
    "!z1 | z2": lambda z: not z[0] or z[1],
    "z2 | z3 | !z5": lambda z: z[1] or z[2] or not z[4],
    "(z1 & z2) | (!z3 & z5)": lambda z: (z[0] and z[1]) or (not z[2] and z[4]),
    "z4 & (z1 | !(z2 | z5))": lambda z: z[3] and (z[0] or not (z[1] or z[4])),
    "if z2 then - else if !z5 then + else -": lambda z: not z[1] and not z[4],
    "z1 + 2 z3 - z5 > 1": lambda z: int(z[0]) + 2 * z[2] - z[4] > 1,
    "true": lambda z: True,
    "false": lambda z: False,
}


@pytest.mark.parametrize("ones", [(0.5,) * 5, (0.9, 0.2, 0.65, 0.3, 0.5), (1, 0, 0.5, 0.1, 0.7)])
def test_errors_on_bits_match_enumeration_and_frequencies(ones):
    rows, text = cube(5), f"bits{ones}"
    chances = np.where(rows, ones, 1 - np.array(ones)).prod(axis=1)
    tables = {concept(rule, 5): np.array([test(z) for z in rows], bool) for rule, test in RULES.items()}
    tables[Memory(rows[[3, 17, 30]])] = np.isin(np.arange(32), [3, 17, 30])
    distribution = oracle("true", text, 5).distribution
    drawn = oracle("true", text, 5).draws(50_000).sample.X @ [16, 8, 4, 2, 1]
    for (h, said), (c, meant) in itertools.product(tables.items(), repeat=2):
        error = distribution.disagreement(h, c)
        assert error.exact and error.value == pytest.approx(chances[said != meant].sum(), abs=1e-14)
        assert_frequent((said != meant)[drawn], error.value)


def pairs(count):
    return " | ".join(f"z{2 * i + 1} & z{2 * i + 2}" for i in range(count))


def test_bits_are_exact_up_to_twenty_variables_and_then_an_estimate_with_an_interval():
    assert oracle(pairs(10), n=500).target_error(concept("true", 500)) == Measure(pytest.approx(0.75**10))
    estimate = oracle(pairs(11), n=22).target_error(concept("true", 22))
    assert not estimate.exact and estimate.interval[0] < 0.75**11 < estimate.interval[1]


def test_conjunctions_and_disjunctions_are_exact_at_any_size():
    everything = [f"z{j}" for j in range(1, 1001)]
    drawn = oracle(" & ".join(everything), "bits(0.999)", 1000)
    assert drawn.target_error(concept("z1", 1000)) == Measure(pytest.approx(0.999 - 0.999**1000))
    assert drawn.target_error(concept(" | ".join(everything), 1000)) == Measure(pytest.approx(1 - 0.999**1000))


def test_own_examples_bring_their_labels_and_count_as_often_as_they_occur():
    drawn = population(points((0, 0, "+"), (0, 0, "+"), (0, 0, "-"), (1, 0, "-"), (2, 0, "+")))
    h, sample = concept("x < 1.5"), drawn.draws(50_000).sample
    assert drawn.target_error(h) == Measure(0.6)
    assert_frequent(h.predict(sample.X) != sample.y, 0.6)


def test_true_error_is_against_noisy_labels_of_the_test_distribution():
    tested = oracle(distribution=PLANAR["mixture"]).distribution
    drawn, h = oracle(noise=0.2, test_distribution=tested), "x + 2y > 1.3"
    error, test = drawn.target_error(concept(h)).with_noise(0.2).value, drawn.test_draws(100_000).sample
    assert error == pytest.approx(0.2 + 0.6 * quadrature("mixture", h, SQUARE), abs=2e-6)
    assert_frequent(concept(h).predict(test.X) != test.y, error)


@pytest.mark.parametrize(("hits", "total"), [(0, 10), (3, 10), (10, 10), (50, 1000), (1, 10**6)])
def test_intervals_are_clopper_pearson(hits, total):
    assert clopper_pearson(hits, total) == pytest.approx(tuple(binomtest(hits, total).proportion_ci()), abs=1e-9)


def test_the_learning_curve_of_the_tightest_fit():
    *_, curve = curves(oracle(), LearnerSpec.of("rectangle"), 3, 200)
    sample = oracle().draws(200, 3).sample
    boxes = [sample.X[:m][sample.y[:m]] for m in curve.sizes]
    expected = [0.36 - (np.ptp(inside, axis=0).prod() if len(inside) else 0) for inside in boxes]
    np.testing.assert_allclose(curve.true, expected)
    assert curve.exact and not curve.training.any() and curve.sizes[[0, -1]].tolist() == [0, 200]
