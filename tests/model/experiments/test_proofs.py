"""The live numbers of the proofs: strips, the chances of elimination, and the census of a finite class."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.rectangle.strips import strips
from pac_explorer.model.distributions.population import Population
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.survivors import census, striking_chances
from tests.model.brute_force import bits, cube, points, truth_tables
from tests.model.scenes import PLANAR, SQUARE, concept, oracle, population


def edges(found):
    top, bottom, left, right = (strip.box for strip in found)
    return top.low[1], bottom.high[1], left.high[0], right.low[0]


def test_uniform_strips_have_the_width_that_the_area_gives():
    width = 0.025 / 0.6
    found = strips(concept(SQUARE), oracle().distribution, 0.1)
    assert edges(found) == pytest.approx((0.8 - width, 0.2 + width, 0.2 + width, 0.8 - width), abs=1e-12)


def test_strips_widen_where_the_distribution_is_thin():
    found = strips(concept("[0, 50] x [-50, 50]"), oracle(distribution="gaussian(0, 0, 1, 1, 0)").distribution, 0.1)
    assert edges(found) == pytest.approx(norm.ppf([0.95, 0.05, 0.525, 0.975]), abs=1e-9)


def test_on_a_circle_a_strip_cuts_off_an_arc():
    circle, chord = oracle(distribution="circle(0, 0, 1)").distribution, np.cos(np.pi * 0.025)
    found = strips(concept("[-2, 2] x [-3, 3]"), circle, 0.1)
    assert edges(found) == pytest.approx((chord, -chord, -chord, chord), abs=1e-9)
    assert [strip.mass for strip in found] == pytest.approx([0.025] * 4)
    assert {(strip.box, strip.mass) for strip in strips(concept("[0, 0.5] x [0, 0.5]"), circle, 0.1)} == {
        (concept("[0, 0.5] x [0, 0.5]"), 0)
    }


def test_strips_under_a_correlated_gaussian():
    normal = multivariate_normal([0.4, 0.6], [[0.04, -0.049], [-0.049, 0.1225]])
    for strip in strips(concept(SQUARE), oracle(distribution=PLANAR["gaussian"]).distribution, 0.2):
        assert normal.cdf(strip.box.high, lower_limit=strip.box.low) == pytest.approx(0.05, abs=1e-5)


@pytest.mark.parametrize("name", PLANAR)
def test_each_strip_catches_its_share_of_the_draws(name):
    drawn = oracle(distribution=PLANAR[name])
    sample = drawn.draws(100_000).sample
    for strip in strips(drawn.target, drawn.distribution, 0.2):
        inside = strip.box.predict(sample.X)
        assert strip.mass == pytest.approx(0.05) and inside.mean() == pytest.approx(0.05, abs=0.003)
        assert sample.y[inside].all()


@pytest.mark.parametrize(
    ("target", "mass"), [("[0.5, 0.6] x [0.5, 0.6]", 0.01), ("[0.5, 0.5] x [0, 1]", 0), ("[2, 3] x [0, 1]", 0)]
)
def test_a_tiny_target_is_its_own_strip(target, mass):
    for strip in strips(concept(target), oracle().distribution, 0.1):
        assert (strip.box, strip.mass) == (concept(target), pytest.approx(mass))


def test_among_atoms_a_strip_is_the_thinnest_that_is_heavy_enough():
    atoms = Population(points(*[(1, 1, "+")] * 3, (2, 2, "+"), (3, 3, "+"), (4, 4, "+"), *[(9, 9, "-")] * 4))
    found = strips(concept("[0, 5] x [0, 5]"), atoms, 0.8)
    assert edges(found) == (3, 1, 1, 3) and [strip.mass for strip in found] == [0.2, 0.3, 0.3, 0.2]
    for target, mass in ((concept("[3.5, 5] x [0, 5]"), 0.1), (concept("[6, 7] x [0, 5]"), 0)):
        assert {(strip.box, strip.mass) for strip in strips(target, atoms, 0.8)} == {(target, mass)}


ONES = (0.9, 0.3, 0.5, 0.6)
CHANCES = np.where(cube(4), ONES, 1 - np.array(ONES)).prod(axis=1)


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize(("width", "negations"), [(1, False), (1, True), (2, True)])
def test_the_chance_that_a_column_is_struck_out(width, negations, flipped):
    reduction, rows = Reduction(4, width, negations, flipped), cube(4)
    labels = rows[:, 0] | rows[:, 3] if flipped else rows[:, 0] & rows[:, 3]
    chances, exact = striking_chances(oracle("z1 | z4" if flipped else "z1 & z4", f"bits{ONES}", 4), reduction)
    for group, chance in zip(reduction.groups(), chances, strict=True):
        true = np.array([rows[:, abs(literal) - 1] == (literal > 0) for literal in group if literal])
        strikes = ~labels & true.all(axis=0) if flipped else labels & ~true.any(axis=0)
        assert exact and chance == pytest.approx(CHANCES[strikes].sum(), abs=1e-14)


def test_striking_chances_among_own_examples():
    drawn = population(bits("110+", "100+", "101+", "000-"))
    assert striking_chances(drawn, Reduction(3, negations=False))[0].tolist() == [0, 0.5, 0.5]


def test_estimated_striking_chances_spare_the_targets_own_clauses():
    target = " & ".join(f"(z{2 * i + 1} | z{2 * i + 2})" for i in range(11))
    reduction = Reduction(22, 2)
    chances, exact = striking_chances(oracle(target, "bits(0.9)", 22), reduction)
    groups = reduction.groups().tolist()
    assert not exact and chances[groups.index([1, 2])] == 0
    assert chances[groups.index([1, 0])] == pytest.approx(0.09 * 0.99**10, abs=0.005)


@pytest.mark.parametrize("class_id", ["monotone-conjunction", "conjunction", "disjunction", "k-cnf", "decision-list"])
def test_the_census_matches_an_enumeration_of_the_class(class_id):
    spec, drawn = LearnerSpec.of(class_id), oracle("z1", f"bits{ONES}", 4, seed=2)
    tables, sample = truth_tables(class_id, 4, spec.k), drawn.draws(5).sample
    errors = (tables != cube(4)[:, 0]) @ CHANCES
    right = tables[:, sample.X @ [8, 4, 2, 1]] == sample.y
    alive, bad = right.all(axis=1), errors > 0.1 + 1e-9

    found = census(drawn, spec, sample, 0.1)
    np.testing.assert_allclose(np.sort(found.errors[found.alive]), np.sort(errors[alive]), atol=1e-14)
    assert (found.bad.sum(), (found.bad & found.alive).sum()) == (bad.sum(), (bad & alive).sum())
    assert found.just_died.sum() == (right[:, :4].all(axis=1) & ~alive).sum()
    assert found.expected_bad == pytest.approx(((1 - errors[bad]) ** 5).sum())
    assert found.worst_error == pytest.approx(errors[alive].max()) == drawn.target_error(found.worst).value
    assert np.array_equal(found.worst.predict(sample.X), sample.y)


def test_bad_survivors_average_to_their_expected_number_under_noise_too():
    drawn, spec = oracle("z1 & z2", n=4, noise=0.1), LearnerSpec.of("conjunction")
    runs = [census(drawn, spec, drawn.draws(4, trial).sample, 0.1) for trial in range(600)]
    counts = np.array([(run.bad & run.alive).sum() for run in runs])
    assert abs(counts.mean() - runs[0].expected_bad) < 3.5 * counts.std() / 600**0.5


def test_a_class_too_large_to_list_has_no_census():
    drawn = oracle("z1", n=11)
    assert census(drawn, LearnerSpec.of("conjunction"), drawn.draws(3).sample, 0.1) is None
