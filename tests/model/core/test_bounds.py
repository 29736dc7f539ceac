"""Sample sizes against the worked numbers at ε = 0.1 and δ = 0.05, and against their formulas."""

import math

import pytest
from scipy.stats import binom

from pac_explorer.model.classes import catalog
from pac_explorer.model.core import bounds
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import listing_of


def named(spec, n, noise=0.0):
    return {bound.id: bound for bound in bounds_for(LearnerSpec.of(*spec.split()), n, noise)}


@pytest.mark.parametrize(
    ("spec", "n", "noise", "bound_id", "m"),
    [
        ("rectangle", 2, 0, "strips", 176),
        ("rectangle", 3, 0, "strips", 288),
        ("rectangle", 2, 0, "vc", 2248),
        ("rectangle", 2, 0, "sharp", 76),
        ("half-space", 2, 0, "vc", 1686),
        ("half-space", 2, 0, "sharp", 61),
        ("monotone-conjunction", 10, 0, "elimination", 530),
        ("conjunction", 10, 0, "elimination", 1199),
        ("k-cnf", 10, 0, "elimination", 16589),
        ("monotone-conjunction", 10, 0, "finite", 100),
        ("monotone-disjunction", 10, 0, "finite", 100),
        ("conjunction", 10, 0, "finite", 140),
        ("disjunction", 10, 0, "finite", 140),
        ("decision-list", 10, 0, "finite", 320),
        ("k-term-dnf", 10, 0, "finite", 250),
        ("k-term-dnf via-k-cnf", 10, 0, "finite", 1417),
        ("k-cnf", 10, 0, "finite", 1417),
        ("k-dnf", 10, 0, "finite", 1417),
        ("dnf", 10, 0, "finite", 7128),
        ("monotone-conjunction", 10, 0, "finite-loose", 369),
        ("conjunction", 10, 0, "finite-loose", 410),
        ("monotone-conjunction fewest-errors", 10, 0, "agnostic-finite", 2125),
        ("rectangle fewest-errors", 2, 0, "agnostic-vc", 12607),
        ("monotone-conjunction fewest-errors", 10, 0.1, "noise", 3319),
    ],
)
def test_worked_sample_sizes_read_both_ways(spec, n, noise, bound_id, m):
    bound = named(spec, n, noise)[bound_id]
    assert bound.m_for(0.1, 0.05) == m
    assert bound.epsilon_for(m, 0.05) <= 0.1 < bound.epsilon_for(m - 1, 0.05)


@pytest.mark.parametrize(("d", "epsilon", "delta"), [(2, 0.5, 0.5), (3, 0.01, 1e-6), (40, 0.3, 0.2), (4, 0.99, 0.9)])
def test_the_sharp_bound_is_the_least_m_with_a_small_binomial_tail(d, epsilon, delta):
    m = bounds.sharp(d).m_for(epsilon, delta)
    assert binom.cdf(d - 1, m, epsilon) <= delta + 1e-15
    assert binom.cdf(d - 1, m - 1, epsilon) > delta


def test_noise_in_an_infinite_class_uses_the_agnostic_bound_at_a_smaller_epsilon():
    found = named("rectangle fewest-errors", 2, 0.25)
    assert found["noise-vc"].m_for(0.2, 0.05) == 12607
    assert (found["noise-vc"].event, found["agnostic-vc"].event) == ("target error", "excess")


def test_occams_razor():
    assert bounds.occam(100, 5).epsilon_for(1000, 0.05) == pytest.approx(0.0245, abs=5e-5)
    assert named("sparse-conjunction", 100)["finite"].epsilon_for(1000, 0.05) == pytest.approx(0.0723, abs=5e-5)
    assert bounds.occam(100, 0).epsilon_for(1, 0.05) == pytest.approx(math.log(101 * 2 / 0.05))


def test_lists_over_terms_pay_for_every_order_of_the_terms():
    bound = next(b for b in bounds_for(LearnerSpec.of("decision-list", k=2), 4) if b.id == "finite")
    terms = 8 + 24
    assert bound.m_for(0.1, 0.05) == math.ceil(10 * math.log(2 * 3**terms * math.factorial(terms) * 20))


@pytest.mark.parametrize(
    ("spec", "noise", "ids"),
    [
        ("half-space perceptron", 0, {"vc"}),
        ("half-space linear-program", 0, {"vc"}),
        ("rectangle", 0.1, set()),
        ("conjunction", 0.1, set()),
        ("k-term-dnf", 0, {"finite"}),
        ("k-term-dnf via-k-cnf", 0, {"elimination", "finite", "finite-capped"}),
        ("conjunction fewest-errors", 0.1, {"agnostic-finite", "agnostic-vc", "noise"}),
    ],
)
def test_a_learner_gets_only_the_bounds_that_hold_for_it(spec, noise, ids):
    assert set(named(spec, 4, noise)) == ids


@pytest.mark.parametrize("class_id", [c.id for c in catalog.CLASSES])
def test_a_thousand_variables_and_extreme_goals_do_not_overflow(class_id):
    noisy = named(f"{class_id} fewest-errors", 1000, 0.49) if LearnerSpec.of(class_id).allowing_errors() else {}
    for bound in [*named(class_id, 1000).values(), *noisy.values()]:
        m = bound.m_for(0.1, 0.05)
        assert bound.epsilon_for(m, 0.05) == pytest.approx(0.1, rel=max(1e-4, 1 / m))
        assert bound.m_for(1e-30, 1e-300) > m >= bound.m_for(0.999999, 0.999999) >= 1
        assert 0.95 <= bound.epsilon_for(1, 0.05) < math.inf
        assert "$" not in bound.typeset() + bound.typeset(0.1, 0.05)


def test_the_memoriser_needs_a_number_of_302_digits():
    assert named("dnf", 1000)["finite"].m_for(0.1, 0.05) / 2**1000 == pytest.approx(10 * math.log(2))


@pytest.mark.parametrize(
    ("class_id", "counts"),
    [
        ("monotone-conjunction", (4, 8, 16)),
        ("monotone-disjunction", (4, 8, 16)),
        ("conjunction", (10, 28, 82)),
        ("disjunction", (10, 28, 82)),
        ("decision-list", (14, 96, 1050)),
        ("k-term-dnf", (16, 158, 1886)),
        ("k-cnf", (16, 166, 4170)),
        ("k-dnf", (16, 166, 4170)),
        ("dnf", (16, 256, 65536)),
        ("half-space", (14, 104, 1882)),
    ],
)
def test_distinct_functions_are_listed_and_never_outnumber_the_size_used(class_id, counts):
    spec = LearnerSpec.of(class_id)
    for n, count in enumerate(counts, 2):
        assert listing_of(spec, n, bits=True).count == count
        if log_size := spec.concept_class.capacity.log_size:
            assert math.log(count) <= float(log_size(n, spec.k)) + 1e-12


def test_the_compression_bound_against_whole_numbers():
    least = next(m for m in range(5, 999) if math.comb(m, 4) * 9 ** (m - 4) * 20 <= 10 ** (m - 4))
    assert bounds.compression_draws(4, 0.1, 0.05) == least == 204
    assert bounds.compression_draws(4, 5e-324, 0.05) > 10**324


def test_a_count_of_formulas_is_offered_beside_its_cap():
    found = {each.id: each.m_for(0.1, 0.05) for each in bounds_for(LearnerSpec.of("k-cnf"), 3)}
    # 2¹⁸ formulas, but only 2⁸ functions.
    assert (found["finite"], found["finite-capped"]) == (155, 86)
    assert "finite-capped" not in {each.id for each in bounds_for(LearnerSpec.of("k-cnf"), 10)}


@pytest.mark.parametrize("n", [2, 3, 9, 40])
def test_occams_condition_covers_only_lengths_that_cost_no_more(n):
    for k in range(n + 1):
        shorter = max(bounds.occam(n, length).epsilon_for(100, 0.05) for length in range(k + 1))
        assert "exactly" in bounds.occam(n, k).condition or shorter == bounds.occam(n, k).epsilon_for(100, 0.05)
