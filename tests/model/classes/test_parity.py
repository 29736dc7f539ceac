"""Parities against linear algebra mod 2."""

import math

import numpy as np
import pytest

import pac_explorer
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from tests.model.brute_force import bits
from tests.model.scenes import concept, oracle


def test_the_witness_is_rows_that_cancel_with_labels_that_do_not():
    result = fit(Attempt(bits("100+", "001-", "010+", "110+"), LearnerSpec.of("parity")))
    assert result.witness.tolist() == [0, 2, 3] and "But 3 are positive." in result.reason


def test_a_planted_parity_of_many_variables_is_found():
    X = np.random.default_rng(0).random((400, 150)) < 0.5
    assert pac_explorer.learn(X, X[:, 2] ^ X[:, 70] ^ X[:, 149], "parity").hypothesis == "z3 ^ z71 ^ z150"


@pytest.mark.parametrize("n", [4, 500])
def test_different_parities_differ_on_exactly_half_of_all_rows(n):
    wide = " ^ ".join(f"z{j}" for j in range(1, n + 1))
    for other in ("z2 ^ z4", "z3", "false"):
        assert oracle(wide, n=n).target_error(concept(other, n)) == Measure(0.5)


def test_trials_fail_only_when_the_draws_leave_the_target_open():
    # A run can fail only if its draws do not span the space.
    spans = math.prod(1 - 2.0 ** (i - 6) for i in range(4))
    rate = pac_explorer.run_trials("parity", 4, target="z1 ^ z3", m=6, trials=2_000).failure_rate
    assert 0.02 < rate <= 1 - spans
    assert {each.id: each.m for each in pac_explorer.bounds("parity")}["finite"] == 100


def test_text():
    assert concept("z1 ⊕ z3 ^ z2 ^ z1", 3).write(["z1", "z2", "z3"]) == "z2 ^ z3"
    for text in ("z1 ^ z2 & z3", "z1 ^", "z1 ^ z9"):
        with pytest.raises(InputError, match=r"plain variables only|text ends|no variable 'z9'"):
            concept(text, 3)
