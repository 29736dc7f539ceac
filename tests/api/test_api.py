"""The public Python interface."""

import numpy as np
import pytest

import pac_explorer
from pac_explorer import InputError, bounds, learn, load, run_trials

ROWS = ["01101", "11011", "11001", "00101", "11000"]
BITS = [[int(bit) for bit in row] for row in ROWS]
SIGNS = [True, True, True, False, False]


def test_the_public_names():
    assert sorted(pac_explorer.__all__) == [
        "InputError",
        "bounds",
        "check",
        "dimension",
        "draw",
        "learn",
        "load",
        "run_trials",
        "show",
        "true_error",
    ]
    assert issubclass(InputError, ValueError)


@pytest.mark.parametrize("X", [ROWS, BITS, np.array(BITS), np.array(BITS, bool), np.array(ROWS)], ids=repr)
@pytest.mark.parametrize("y", [SIGNS, "+++--", [1, 1, 1, 0, 0], np.array([[1.0], [1], [1], [-1], [-1]])], ids=repr)
def test_plain_lists_and_arrays(X, y):
    result = learn(X, y)
    assert (result.verdict, result.hypothesis, result.training_errors) == ("consistent", "z2 & z5", 0)
    assert result.predict(X).tolist() == SIGNS


def test_the_callers_arrays_stay_their_own():
    X, y = np.array([[0.0, 0.0], [1.0, 2.0]]), np.array([True, True])
    result = learn(X, y)
    X[:], y[:] = 9, False
    assert result.hypothesis == "[0, 1] x [0, 2]" and result.predict([[1, 1], [9, 9]]).tolist() == [True, False]


def test_the_class_decides_whether_zeros_and_ones_are_bits():
    assert learn([[0, 1]], "+", "rectangle").hypothesis == "[0, 0] x [1, 1]"
    assert learn([[0.0, 1.0]], "+", "conjunction", variables=["a", "b c"]).hypothesis == '!a & "b c"'
    assert learn([[0, 0], [1, 1]], "-+", "half-space").predict([[0.6, 0.6], [0.4, 0.4]]).tolist() == [True, False]


def test_no_examples():
    assert (learn([], []).hypothesis, learn([], [], "dnf", variables=["a"]).hypothesis) == ("false", "false")


def test_a_witness_and_the_way_on_from_it():
    X, y = [*ROWS, "01001"], "+++---"
    refuted = learn(X, y, "monotone-conjunction")
    assert (refuted.verdict, refuted.hypothesis) == ("impossible", None) and 6 in refuted.witness
    with pytest.raises(InputError, match="impossible"):
        refuted.predict(X)
    best = learn(X, y, "monotone-conjunction", learner="fewest-errors")
    assert (best.training_errors, best.optimal) == (1, True)


@pytest.fixture
def pets(tmp_path):
    (tmp_path / "pets.csv").write_text("kind,legs,mass\ncat,4,3.5\ndog,4,9.5\nhen,2,2.5\n")
    return tmp_path / "pets.csv"


def test_load_feeds_learn_and_run_trials(pets):
    data = load(str(pets), label=1, positive="cat", negative="hen")
    assert (data.X.tolist(), data.y.tolist(), data.variables) == ([[4, 3.5], [2, 2.5]], [True, False], ["legs", "mass"])
    assert len(data.notices) == 1 and learn(data).hypothesis == "[4, 4] x [3.5, 3.5]"
    assert learn(data, concept_class="half-space").predict([[5, 5]]).all()
    assert set(run_trials(data, m=1, trials=30).errors) == {0, 0.5}
    categories = load(pets, "monotone-conjunction", label="kind", positive="hen", columns=["legs"])
    assert learn(categories).hypothesis == '"legs=2"'


def test_loaded_bits_can_be_learned_as_numbers(tmp_path):
    (tmp_path / "bits.txt").write_text("01 +\n11 +\n00 -\n")
    assert learn(load(tmp_path / "bits.txt"), concept_class="rectangle").hypothesis == "[0, 1] x [1, 1]"


def test_bounds_both_ways():
    assert {bound.id: bound.m for bound in bounds("conjunction", np.int64(10), epsilon=np.float64(0.1))}[
        "finite"
    ] == 140
    occam = {bound.id: bound.epsilon for bound in bounds("sparse-conjunction", 100, k=5, m=1000)}
    assert (occam["occam"], occam["finite"]) == pytest.approx((0.0245, 0.0723), abs=5e-5)


def test_trials_depend_on_the_seed_alone():
    first, again, other = (run_trials("conjunction", 4, target="z1", m=5, trials=50, seed=seed) for seed in (1, 1, 2))
    assert first.errors.tolist() == again.errors.tolist() != other.errors.tolist()
    assert first.failures == (first.errors > 0.1).sum()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: learn([[1, 2], [3]], "+-"), "same length"),
        (lambda: learn([1, 2], "+-"), "list of rows"),
        (lambda: learn(None, "+"), "rows of numbers"),
        (lambda: learn([[1j]], "+"), "rows of numbers"),
        (lambda: learn([[]], "+"), "at least one variable"),
        (lambda: learn([[np.nan, 0]], "+"), "value nan"),
        (lambda: learn([[2, 0]], "+", "dnf"), "needs bits"),
        (lambda: learn(BITS), "list of labels"),
        (lambda: learn(BITS, "+-"), "5 examples but 2 labels"),
        (lambda: learn(BITS, [1, 2, 1, 2, 1]), "Labels must be"),
        (lambda: learn(BITS, [1, 0, -1, 0, 1]), "Labels must be"),
        (lambda: learn(BITS, SIGNS, variables=["a"]), "needs 1 values"),
        (lambda: learn(BITS, SIGNS, "k-cnf", k=1.5), "whole number"),
        (lambda: learn(BITS, SIGNS).predict([[1, 0]]), "needs 5 values"),
        (lambda: bounds("rectangle", epsilon="0.1"), "ε must lie"),
        (lambda: bounds("rectangle", delta=10**400), "δ must lie"),
        (lambda: run_trials("rectangle", noise=-0.1), "noise rate"),
        (lambda: run_trials("rectangle", target=3), "text"),
        (lambda: load("no such file.csv"), "no such file.csv"),
    ],
)
def test_bad_input_raises_input_error_with_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
