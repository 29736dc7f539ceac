"""Discs against closed forms, quadrature and brute force."""

import itertools
import math

import numpy as np
import pytest

import pac_explorer
from pac_explorer.model.classes.disc import Disc
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.uniform import Uniform
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.growth import Points, every_labelling
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from tests.model.brute_force import points
from tests.model.scenes import PLANAR, concept, oracle

DISC = LearnerSpec.of("disc")
LENS = 2 * 0.04 * math.acos(0.5) - 0.1 * math.sqrt(0.12)


@pytest.mark.parametrize(
    ("h", "c", "error"),
    [
        ("disc(0.5, 0.5, 0.3)", "false", 0.09 * math.pi),
        ("disc(0, 0, 1)", "true", 1 - math.pi / 4),
        ("disc(0.5, 0.5, 0.5)", "[0, 1] x [0, 1]", 1 - math.pi / 4),
        ("disc(0.5, 0.5, 0.3)", "x > 0.5", 0.5),
        ("disc(0.5, 0.5, 0.3)", "disc(0.5, 0.5, 0.1)", 0.08 * math.pi),
        ("disc(0.5, 0.5, 0.3)", "disc(0.5, 0.5, 0.3)", 0),
        ("disc(0.5, 0.5, 0.2)", "disc(0.6, 0.5, 0.1)", 0.03 * math.pi),
        ("disc(0.4, 0.5, 0.2)", "disc(0.6, 0.5, 0.2)", 0.08 * math.pi - 2 * LENS),
        ("disc(0.5, 0.5, 9)", "disc(7, 7, 1)", 1),
        ("disc(0.5, 0.5, 0)", "[2, 3] x [0, 1]", 0),
    ],
)
def test_errors_on_the_uniform_square_are_exact(h, c, error):
    for pair in ((h, c), (c, h)):
        assert Uniform().disagreement(*map(concept, pair)) == Measure(pytest.approx(error, abs=1e-12))


def test_errors_of_discs_that_cross_the_square_agree_with_a_fine_grid():
    random, grid = np.random.default_rng(0), (np.indices((700, 700)).reshape(2, -1).T + 0.5) / 700
    others = [concept(text) for text in ("2x - y > 0.3", "polygon((0.1, 0.1), (1.2, 0.3), (0.4, 0.9))")]
    for index in range(24):
        h, c = (Disc.of(random.uniform(-0.3, 1.3, 2), random.uniform(0, 1)) for _ in range(2))
        c = [c, *others][index % 3]
        counted_on_grid = np.mean(h.predict(grid) != c.predict(grid))
        assert Uniform().disagreement(h, c) == Measure(pytest.approx(counted_on_grid, abs=4e-4))


def test_elsewhere_the_error_is_called_an_estimate():
    error = oracle("disc(0, 0, 1)", "gaussian(0, 0, 1, 1, 0)").target_error(concept("false"))
    assert error.interval[0] < 1 - math.exp(-0.5) < error.interval[1]
    assert not oracle("disc(0.5, 0.5, 0.3)", PLANAR["painted"]).target_error(concept("true")).exact


@pytest.mark.parametrize(("m", "count"), [(3, 8), (4, 15), (5, 26), (6, 42)])
def test_the_published_number_of_labellings(m, count):
    sample = Sample.checked(np.random.default_rng(m).random((m, 2)), np.zeros(m, bool))
    assert sum(fit.hypothesis is not None for _, fit in every_labelling(Points.of(sample), DISC)) == count


def test_decimals_on_one_circle_or_line_mean_what_they_say():
    assert concept("disc(0, 0, 0.5)").predict(np.array([[0.3, 0.4], [0.3, 0.4000000000000001]])).tolist() == [
        True,
        False,
    ]
    on_circle = points((0.4, 0.5, "+"), (-0.2, 0.5, "-"), (-0.2, -0.3, "+"), (0.6, 0.1, "-"))
    in_line = points((0.1, 0.2, "+"), (0.2, 0.3, "-"), (0.4, 0.5, "+"))
    assert [fit(Attempt(each, DISC)).witness.tolist() for each in (on_circle, in_line)] == [[0, 1, 2, 3], [0, 1, 2]]


def test_it_fits_where_the_smallest_disc_around_the_positives_does_not():
    assert fit(Attempt(points((0, 0, "+"), (2, 0, "+"), (1, 0.01, "-")), DISC)).verdict == "consistent"


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-30, 0), (1e30, 0), (1, 1e7)])
@pytest.mark.parametrize("n", [1, 2, 5])
def test_a_fit_is_found_at_any_scale_and_a_witness_is_small(scale, offset, n):
    random = np.random.default_rng(n)
    for m in (1, 2, 5, 30, 2_000):
        X = random.random((m, n))
        y = np.linalg.norm(X - random.random(n), axis=1) < 0.4 * n**0.5
        assert fit(Attempt(Sample.checked(X * scale + offset, y), DISC)).verdict == "consistent"
    refuted = fit(Attempt(Sample.checked(X * scale + offset, random.random(m) < 0.5), DISC))
    assert refuted.verdict == "impossible" and len(refuted.witness) <= n + 2


def test_the_fewest_errors_against_every_circle_through_three_points():
    random = np.random.default_rng(0)
    for _ in range(12):
        X = random.random((22, 2))
        y = (np.hypot(*(X - 0.5).T) < 0.35) ^ (random.random(22) < 0.25)
        least, lifted = y.sum(), np.column_stack([X, (X**2).sum(axis=1), np.ones(22)])
        for three in itertools.combinations(range(22), 3):
            normal = np.linalg.svd(lifted[list(three)])[2][-1]
            least = min(least, np.delete((lifted @ normal * normal[2] < 0) != y, three).sum())
        for two in itertools.combinations(range(22), 2):  # a half-plane is the limit of large discs
            side = lifted[:, [0, 1, 3]] @ np.cross(*lifted[list(two)][:, [0, 1, 3]]) > 0
            least = min(least, *(np.delete(each != y, two).sum() for each in (side, ~side)))
        result = pac_explorer.learn(X, y, "disc", learner="fewest-errors")
        assert (result.training_errors, result.optimal) == (least, True)


def test_handles_resize_and_move_it():
    disc = concept("disc(0.5, 0.5, 0.3)")
    assert disc.pulled(UNIT_SQUARE, 1, np.array([0.8, 0.9])) == concept("disc(0.5, 0.5, 0.5)")
    assert disc.pulled(UNIT_SQUARE, 0, np.array([0.1, 0.2])) == disc.moved(np.array([-0.4, -0.3]))


def test_trials_take_their_dimension_from_the_target():
    assert pac_explorer.run_trials("disc", target="disc(0.5, 0.5, 0.5, 0.4)", m=300, trials=5).failures == 0
    assert [(each.id, each.m) for each in pac_explorer.bounds("disc")] == [("vc", 1686)]


@pytest.mark.parametrize(
    ("text", "cause"), [("disc(0, 0, -1)", "radius of 0 or more"), ("disc(0, 1)", "2 numbers"), ("disc(0,", "a number")]
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        concept(text)
