"""Online learners against plain versions of their rules, against adversaries, and in every order."""

import itertools
import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.conversion import first_to_last, streak_needed
from pac_explorer.model.experiments.online.race import race, sparse_examples
from pac_explorer.model.experiments.online.rounds import Match, bound_status, learners_of, play
from pac_explorer.model.experiments.realizability import listing_of
from pac_explorer.scene import setup_edits
from tests.model import brute_force
from tests.model.brute_force import bits, cube, points, truth_tables

LISTED = [c.id for c in catalog.for_domain(bits=True) if listing_of(LearnerSpec.of(c.id).deciding(), 3, True)]
PAIRS = [(class_id, learner) for class_id in LISTED for learner in learners_of(LearnerSpec.of(class_id))]
GENERAL = ("refit", "halving", "weighted-majority")
OWN = [pair for pair in PAIRS if pair[1] not in GENERAL]


def match(sample, class_id, learner):
    return Match(sample, LearnerSpec.of(class_id).deciding(), learner)


def noisy_bits(seed, n, m):
    random = np.random.default_rng(seed)
    X = random.random((m, n)) < 0.5
    return Sample.checked(X, (X[:, 0] | X[:, 1]) ^ (random.random(m) < 0.3 * (seed % 2)))


def by_vote(sample, tables, penalty):
    weights, said = [Fraction(1)] * len(tables), []
    for x, label in zip(sample.X, sample.y, strict=True):
        votes = tables[:, int("".join(f"{bit:d}" for bit in x.tolist()), 2)].tolist()
        said.append(2 * sum(itertools.compress(weights, votes)) >= sum(weights))
        weights = [w * (1 if vote == label else penalty) for w, vote in zip(weights, votes, strict=True)]
    return said


@pytest.mark.parametrize("class_id", ["monotone-conjunction", "disjunction", "decision-list", "parity"])
@pytest.mark.parametrize(("learner", "penalty"), [("halving", 0), ("weighted-majority", Fraction(1, 2))])
def test_the_voters_say_what_exact_fractions_do(class_id, learner, penalty):
    for seed in range(4):
        sample, tables = noisy_bits(seed, 3, 250), truth_tables(class_id, 3, LearnerSpec.of(class_id).k)
        assert play(match(sample, class_id, learner)).said.tolist() == by_vote(sample, tables, penalty)


def test_winnow_and_the_perceptron_say_what_plain_loops_do():
    for seed in range(6):
        sample = noisy_bits(seed, 8, 200)
        scaled, added, by_winnow, by_perceptron = np.ones(8), np.zeros(9), [], []
        for x, label in zip(sample.X, sample.y, strict=True):
            by_winnow.append(scaled @ x >= 8)
            by_perceptron.append(added @ [*x, 1] >= 0)
            scaled[x] *= 1 if by_winnow[-1] == label else 2 if label else 0.5
            added += (int(label) - int(by_perceptron[-1])) * np.array([*x, 1])
        assert play(match(sample, "monotone-disjunction", "winnow")).said.tolist() == by_winnow
        assert play(match(sample, "half-space", "perceptron")).said.tolist() == by_perceptron


@pytest.mark.parametrize("class_id", ["monotone-conjunction", "conjunction", "monotone-disjunction", "disjunction"])
def test_elimination_says_what_the_most_cautious_fit_so_far_does(class_id):
    tables, combine = truth_tables(class_id, 3, 0), np.all if "conj" in class_id else np.any
    for seed, target in enumerate(tables):
        rows = np.random.default_rng(seed).integers(8, size=12)
        fitting = [tables[(tables[:, rows[:t]] == target[rows[:t]]).all(axis=1)] for t in range(12)]
        said = play(match(Sample.checked(cube(3)[rows], target[rows]), class_id, "elimination")).said
        assert said.tolist() == [combine(each[:, row]) for each, row in zip(fitting, rows, strict=True)]


@pytest.mark.parametrize(("class_id", "learner"), [*OWN, *itertools.product(("conjunction", "parity"), GENERAL)])
def test_no_order_of_any_targets_table_passes_the_bound(class_id, learner):
    for target in truth_tables(class_id, 2, LearnerSpec.of(class_id).k):
        bound = bound_status(match(Sample.checked(cube(2), target), class_id, learner)).bound.value
        for order in itertools.permutations(range(4)):
            rows = list(order) * (1 if learner in ("halving", "refit", "elimination") else 6)
            assert len(play(match(Sample.checked(cube(2)[rows], target[rows]), class_id, learner)).mistakes) <= bound


def fought(class_id, learner, n, on_bits, most):
    sample = Sample.empty(n, on_bits)
    while sample.m < most:
        h = play(match(sample, class_id, learner)).belief.h
        if (x := challenge(sample, LearnerSpec.of(class_id).deciding(), h)) is None:
            break
        x = np.array([x], sample.X.dtype)
        sample = Sample(np.vstack([sample.X, x]), np.append(sample.y, ~h.predict(x)), sample.names)
    return sample


@pytest.mark.parametrize(("class_id", "learner"), PAIRS)
def test_the_adversary_keeps_to_the_class_and_gets_between_the_vc_dimension_and_the_bound(class_id, learner):
    sample, spec = fought(class_id, learner, 3, True, 200), LearnerSpec.of(class_id)
    game = match(sample, class_id, learner)
    assert len(play(game).mistakes) == sample.m and brute_force.fits(class_id, sample, spec.k)
    dimension = spec.concept_class.capacity_on(True).vc_dimension(3, spec.k) or 1
    assert dimension <= sample.m <= bound_status(game).bound.value


@pytest.mark.parametrize(("class_id", "n"), [("threshold", 1), ("rectangle", 2), ("half-space", 2), ("disc", 2)])
def test_on_real_numbers_the_adversary_goes_on_and_no_bound_is_offered(class_id, n):
    game = match(fought(class_id, "refit", n, False, 12), class_id, "refit")
    assert len(play(game).mistakes) == 12
    assert bound_status(game).fit.verdict == "consistent" and bound_status(game).bound is None


def test_the_best_adversary_of_all_attains_the_bounds_that_are_tight():
    def most(class_id, learner):
        tables = truth_tables(class_id, 3, 0)

        @cache
        def after(rounds):
            rows, labels = np.array(rounds, int).reshape(-1, 2).T
            said = play(match(Sample.checked(cube(3)[rows], labels == 1), class_id, learner)).belief.h.predict(cube(3))
            open_rows = np.flatnonzero((tables[(tables[:, rows] == labels).all(axis=1)] != said).any(axis=0))
            return max((1 + after((*rounds, (row, not said[row]))) for row in open_rows), default=0)

        return after(()), bound_status(match(Sample.empty(3, True), class_id, learner)).bound.value

    assert most("monotone-conjunction", "elimination") == most("monotone-conjunction", "halving") == (3, 3)
    assert most("conjunction", "elimination") == most("disjunction", "elimination") == (4, 4)


def test_a_contradiction_withdraws_every_bound_but_weighted_majoritys():
    sample = bits("110+", "001+", "100+", "011-", "111+")
    for learner in learners_of(LearnerSpec.of("monotone-disjunction")):
        found = bound_status(match(sample, "monotone-disjunction", learner))
        assert found.contradicted and found.fit.witness.tolist() == [1, 3]
        assert (found.bound is None) == (learner != "weighted-majority")
    found = bound_status(match(sample, "monotone-disjunction", "weighted-majority"))
    assert found.bound.value == pytest.approx((1 + 3) / math.log2(4 / 3))


def test_weighted_majority_keeps_its_bound_when_every_label_is_the_one_it_did_not_say():
    sample = Sample.empty(3, True)
    for row in np.random.default_rng(0).integers(8, size=80):
        x, h = cube(3)[[row]], play(match(sample, "conjunction", "weighted-majority")).belief.h
        sample = Sample(np.vstack([sample.X, x]), np.append(sample.y, ~h.predict(x)), sample.names)
    best = brute_force.fewest_errors("conjunction", sample, 0)
    bound = bound_status(match(sample, "conjunction", "weighted-majority")).bound.value
    assert 80 <= bound == pytest.approx((best + math.log2(28)) / math.log2(4 / 3))


def test_the_bounds_of_winnow_and_the_perceptron_by_hand():
    found = bound_status(match(bits("1100+", "1010+", "1001+", "0000-"), "monotone-disjunction", "winnow"))
    assert found.bound.value == 2 + 3 * 1 * (1 + 2)
    # With the constant, the signed examples are (2, 1) and (2, −1): R² = 5 and γ = 2.
    assert bound_status(match(points((2, "+"), (-2, "-")), "half-space", "perceptron")).bound.value == pytest.approx(
        1.25
    )


@pytest.mark.parametrize(
    ("sample", "class_id", "said"),
    [
        (Sample.empty(30, True), "conjunction", "too long to make"),
        (Sample.empty(2, False), "rectangle", "infinite"),
        (Sample.empty(3, True), "decision-tree", "no such list"),
    ],
)
def test_a_class_that_cannot_be_listed_is_refused_with_the_reason(sample, class_id, said):
    for learner in ("halving", "weighted-majority"):
        with pytest.raises(InputError, match=said):
            play(match(sample, class_id, learner))


def test_too_many_derived_columns_are_refused_before_any_is_made():
    with pytest.raises(InputError, match="derived columns"):
        play(Match(Sample.empty(1_000, True), LearnerSpec.of("k-cnf", k=4), "elimination"))


def test_in_the_race_elimination_grows_with_n_and_winnow_with_its_logarithm():
    *_, found = race(LearnerSpec.of("monotone-disjunction"), 3, 0)
    for n, (by_elimination, by_winnow) in found.items():
        assert n / 3 < by_elimination <= n - 3 and by_winnow <= 2 + 9 * (1 + math.log2(n))
    sample = sparse_examples(500, 3, 0)
    assert np.array_equal(sample.y, sample.X[:, :3].any(axis=1)) and sample.y.mean() == pytest.approx(0.5, abs=0.05)


def test_the_first_h_to_last_is_good_in_all_but_a_share_delta_of_the_runs():
    needed, errors = streak_needed(8, 0.1, 0.2), []
    assert needed == math.ceil(10 * math.log(45))
    scene = setup_edits.for_trials(
        None, class_id="monotone-conjunction", n=8, target="z1", distribution="bits(0.93)", m=9 * needed
    )
    for trial in range(100):
        sample = scene.experiment.attempt(trial).sample
        end, h = first_to_last(match(sample, "monotone-conjunction", "elimination"), needed)
        assert np.array_equal(h.predict(sample.X[end - needed : end]), sample.y[end - needed : end])
        errors.append(scene.oracle.target_error(h).value)
    assert max(errors) > 0 and np.mean(np.array(errors) > 0.1) <= 0.2
