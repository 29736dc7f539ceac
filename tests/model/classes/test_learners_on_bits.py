"""The worked examples of the boolean classes, and their limits."""

import itertools
import math

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import LearnerInput, finish
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trace import frames
from tests.model.brute_force import FIVE_ROWS, bits, cube

XOR = bits("00-", "01+", "10+", "11-")
MAJORITY = Sample.checked(cube(3), cube(3).sum(axis=1) >= 2)


def learn(sample, class_id, learner_id=None, k=None, **options):
    return fit(Attempt(sample, LearnerSpec.of(class_id, learner_id, k), **{"seconds": None} | options))


def text(sample, *arguments, **options):
    return learn(sample, *arguments, **options).hypothesis.write(sample.names)


def coin_flips(*shape, chance=0.5, seed=0):
    return np.random.default_rng(seed).random(shape) < chance


def test_five_rows():
    assert text(bits(*FIVE_ROWS), "monotone-conjunction") == "z2 & z5"
    assert learn(bits(*FIVE_ROWS), "dnf").hypothesis.size() == (3, "term")


def test_elimination_gives_the_most_specific_fit_and_the_cover_a_short_one():
    sample = bits(*(row for row in FIVE_ROWS if row != "00101-"))
    assert text(sample, "monotone-conjunction") == "z2 & z5"
    assert text(sample, "sparse-conjunction") == "z5"


def test_a_sixth_row_ends_the_conjunctions():
    result = learn(bits(*FIVE_ROWS, "01001-"), "monotone-conjunction")
    assert result.verdict == "impossible" and result.witness.tolist() == [0, 1, 5]
    assert result.reason == (
        "Row 6 is negative, so h needs a variable that is false there. "
        "Only z₁, z₃ and z₄ are, and they are eliminated by positive rows 1 and 2."
    )


def test_majority_is_a_2_cnf_and_no_2_term_dnf():
    assert text(MAJORITY, "k-cnf") == "(z1 | z2) & (z1 | z3) & (z2 | z3)"
    assert learn(MAJORITY, "k-term-dnf", k=2).verdict == "impossible"
    assert learn(MAJORITY, "k-term-dnf", k=3).verdict == "consistent"
    improper = learn(MAJORITY, "k-term-dnf", "via-k-cnf")
    assert improper.verdict == "undecided" and not len(improper.mistakes)


def test_xor_needs_a_list_with_tests_of_two_literals():
    assert learn(XOR, "decision-list").witness.tolist() == [0, 1, 2, 3]
    assert learn(XOR, "decision-list", k=2).verdict == "consistent"


@pytest.mark.parametrize("k", [1, 2])
def test_every_legal_rule_can_be_picked_and_none_spoils_the_fit(k):
    sample, spec = bits(*FIVE_ROWS), LearnerSpec.of("decision-list", k=k)
    choices = next(frames(Attempt(sample, spec))).choices
    assert len(choices) > 2
    for choice in choices:
        test = choice.picks[-1]
        covered = np.all([sample.X[:, abs(j) - 1] == (j > 0) for j in test], axis=0)
        assert sample.y[covered].tolist() == [choice.label] * choice.covers
        result = fit(Attempt(sample, spec, picks=choice.picks))
        assert result.verdict == "consistent" and result.hypothesis.rules[0] == (test, choice.label)


@pytest.mark.parametrize("pick", [(1,), (99,), (1, 2, 3), ()])
def test_an_illegal_pick_is_passed_over(pick):
    assert text(bits(*FIVE_ROWS), "decision-list", picks=(pick,)) == text(bits(*FIVE_ROWS), "decision-list")


def test_a_time_limit_gives_undecided():
    result = learn(Sample.checked(coin_flips(1_000, 50), coin_flips(1_000, seed=1)), "k-term-dnf", k=8, seconds=0.05)
    assert result.verdict == "undecided" and result.hypothesis is None and "time limit of 0.05 s" in result.remark


@pytest.mark.parametrize("learner_id", [None, "fewest-errors"])
@pytest.mark.parametrize("class_id", ["k-cnf", "k-dnf", "decision-list"])
def test_too_many_derived_columns_are_refused(class_id, learner_id):
    count = sum(math.comb(120, size) * 2**size for size in (1, 2, 3))
    with pytest.raises(InputError, match=f"{count:,} derived columns; the limit is 2,000,000"):
        learn(Sample.checked(coin_flips(4, 120), np.arange(4) < 2), class_id, learner_id, k=3)


def test_a_planted_2_cnf_is_recovered_from_a_wide_table():
    X = coin_flips(8_000, 120)
    sample = Sample.checked(X, (X[:, 0] | X[:, 119]) & (X[:, 2] | ~X[:, 70]))
    assert text(sample, "k-cnf") == "(z1 | z120) & (z3 | !z71)"


def test_a_planted_3_term_dnf_is_found():
    X = coin_flips(1_000, 50)
    y = X[:, :3].all(axis=1) | (~X[:, 10:14]).all(axis=1) | X[:, 47:].all(axis=1) & ~X[:, 0]
    result = learn(Sample.checked(X, y), "k-term-dnf", k=3)
    assert result.verdict == "consistent" and result.hypothesis.size() == (3, "term")


@pytest.mark.parametrize("seed", range(15))
def test_the_exact_cover_is_shortest_and_the_greedy_one_within_its_bound(seed):
    X = coin_flips(40, 10, chance=0.65, seed=seed)
    X = X[~X.all(axis=1)]
    sample = Sample.checked(X, np.zeros(len(X), bool))
    subsets = (subset for size in range(11) for subset in itertools.combinations(range(10), size))
    shortest = next(len(subset) for subset in subsets if not X[:, subset].all(axis=1).any())
    exact, greedy = (learn(sample, "sparse-conjunction", learner_id) for learner_id in ("exact", "greedy"))
    assert exact.verdict == greedy.verdict == "consistent"
    assert exact.optimal and exact.hypothesis.size()[0] == shortest
    assert greedy.hypothesis.size()[0] <= math.ceil(shortest * math.log(sample.m))


def test_an_exact_cover_cut_short_still_fits_and_says_so():
    sample = Sample.checked(coin_flips(300, 80, chance=0.9), np.zeros(300, bool))
    output = finish(
        LearnerSpec.of("sparse-conjunction", "exact").learner.run(LearnerInput(sample, 0, Budget(work=50_000)))
    )
    assert not output.hypothesis.predict(sample.X).any()
    assert output.optimal is False and "not proved" in output.remark(None)


def test_pseudocode_fits_its_panel():
    lines = [line for c in catalog.CLASSES for learner in c.learners for line in learner.pseudocode]
    assert [line for line in lines if len(line) > 45] == []
