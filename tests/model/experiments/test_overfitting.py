"""Uniform convergence, the choice of k, and the two lower bounds."""

import math

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

import pac_explorer as pac
from pac_explorer.model.core import bounds
from pac_explorer.model.experiments.convergence import gaps
from pac_explorer.model.experiments.growth import Points
from pac_explorer.model.experiments.selection import Selection, contests, errors_by_k
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts import lunch
from pac_explorer.views.runs import run_for
from tests.model import brute_force

THREE = "[0.1, 0.25] | [0.4, 0.6] | [0.75, 0.9]"


def selection(scene):
    return Selection.of(scene.oracle, scene.spec, scene.m, 200, scene.delta)


def test_the_curve_over_k_is_what_the_slider_shows():
    scene = setup_edits.for_trials(None, class_id="intervals", target=THREE, noise=0.15, m=1_000)
    *_, found = errors_by_k(selection(scene), 0)
    assert (found.penalty - found.training)[[0, 2]] == pytest.approx([0.212825, 0.323258], abs=1e-6)
    assert found.exact and found.proved and (np.diff(found.training) <= 0).all() and found.choice("penalty") == 3
    held_out = scene.oracle.test_draws(200).sample
    for k in (1, 3, 20):
        run = run_for(setup_edits.with_lenient_k(scene, k))
        assert (found.training[k - 1], found.true[k - 1]) == (run.training_error, run.true_error.value)
        assert found.validation[k - 1] == np.mean(run.answer.predict(held_out.X) != held_out.y)


def test_the_least_training_error_overfits_and_the_penalty_underfits():
    scene = setup_edits.for_trials(None, class_id="intervals", target=THREE, noise=0.15, m=100)
    *_, found = contests(selection(scene), 25)
    error, k = ({way: each.mean() for way, each in part.items()} for part in (found.errors, found.ks))
    assert error["true"] < error["validation"] < min(error["training"], error["penalty"])
    assert k["penalty"] < k["true"] < k["training"] and found.winning_validation < error["validation"]


@pytest.mark.parametrize("distribution, offered", [("uniform", False), ("bits(0.5)", True)])
def test_a_tree_has_a_penalty_and_a_bound_only_on_bits(distribution, offered):
    scene = setup_edits.for_trials(None, class_id="decision-tree", distribution=distribution)
    *_, found = errors_by_k(selection(scene), 0)
    assert found.choice("validation") and (found.choice("penalty") is not None) == offered
    assert ("No bound is available" in run_for(scene).guarantee.details[0]) != offered


def test_every_hypothesis_stands_at_its_two_errors():
    scene = setup_edits.for_trials(None, class_id="conjunction", n=3, target="z1 | z2", noise=0.1, m=40)
    found, sample, tables = (
        gaps(scene.oracle, scene.spec, scene.sample),
        scene.sample,
        brute_force.truth_tables("conjunction", 3, 0),
    )
    true = 0.1 + 0.8 * (tables != scene.target.predict(brute_force.cube(3))).mean(axis=1)
    training = (tables[:, sample.X @ [4, 2, 1]] != sample.y).mean(axis=1)
    assert sorted(zip(found.training, found.true.round(9), strict=True)) == sorted(
        zip(training, true.round(9), strict=True)
    )
    assert found.whole_class and np.mean(found.picked.predict(sample.X) != sample.y) == training.min()


def test_the_band_holds_many_rectangles_and_the_winner_flatters_itself():
    scene, outside, flattery = setup_edits.for_trials(None, noise=0.2, m=60), 0, []
    for trial in range(40):
        found = gaps(scene.oracle, scene.spec, scene.oracle.draws(60, trial).sample)
        outside += np.abs(found.true - found.training).max() > bounds.hoeffding_gap(math.log(len(found.true)), 60, 0.05)
        flattery.append(found.true[found.pick] - found.training[found.pick])
    assert outside <= 2 and np.mean(flattery) > 0.02


@pytest.mark.parametrize("m", [0, 1, 2, 3, 50, 3_000])
def test_on_a_circle_the_hull_is_wrong_on_exactly_everything(m):
    found = pac.run_trials("convex-set", target="true", distribution="circle(0.5, 0.5, 0.4)", m=m, trials=3)
    assert found.errors.tolist() == [1, 1, 1] and found.event == "error"


@pytest.mark.parametrize(
    "h", ["disc(0.8, 0.4, 0.3)", "x >= 0.6", "hull((0, 0), (1, 0.2), (0.4, 1))", "[0.2, 2] x [0, 0.8]"]
)
def test_errors_on_a_circle_agree_with_a_fine_ring_of_points(h):
    angles = (np.arange(200_000) + 0.5) * math.tau / 200_000
    ring = 0.5 + 0.4 * np.column_stack([np.cos(angles), np.sin(angles)])
    one, other = (setup_edits.for_trials(None, target=text).target.predict(ring) for text in (h, "x + y > 1.1"))
    error = pac.true_error(h, "x + y > 1.1", distribution="circle(0.5, 0.5, 0.4)")
    assert error.exact and error.value == pytest.approx(np.mean(one != other), abs=1e-4)


def test_no_free_lunch_costs_half_of_what_was_not_seen():
    scene = lunch.on_shattered_points(Scene.blank("plane"), 3)
    assert (scene.examples.m, scene.m) == (20, 10)
    assert lunch._mean_error(Points.of(scene.examples), scene.spec, 10) == pytest.approx(0.299368, abs=0.015)


@pytest.mark.parametrize("depth", [1, 2, 4])
def test_the_greedy_tree_parts_the_examples_as_scikit_learn_does(depth):
    X, y = pac.draw("disc(0.45, 0.55, 0.3)", 2_000, noise=0.05, seed=depth)
    theirs = DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit(X, y)
    assert np.array_equal(pac.learn(X, y, "decision-tree", k=depth).predict(X), theirs.predict(X))


def test_the_greedy_tree_splits_at_zero_gain_and_its_failure_is_undecided():
    assert pac.learn(["00", "01", "10", "11"], "-++-", "decision-tree", k=2).verdict == "consistent"
    X = brute_force.cube(3)
    verdicts = [
        pac.learn(X, X[:, 1] ^ X[:, 2], "decision-tree", k=2, learner=each).verdict for each in ("greedy", "exact")
    ]
    assert verdicts == ["undecided", "consistent"]


@pytest.mark.parametrize(
    "text, same",
    [
        ("(x - 0.5)^2 + (y - 0.5)^2 < 0.09", "disc(0.5, 0.5, 0.3)"),
        ("x² + y² < 0.25", "disc(0, 0, 0.5)"),
        ("2xy - x(2y + 1) > -0.4", "x <= 0.4"),
        ("if x < 0.4 then + else if y >= 2 then + else -", "x <= 0.4"),
        ("[0.5, 0.9] ∪ [0.1, 0.6]", "[0.1, 0.9]"),
        ("x1 >= 0.4", "x > 0.4"),
    ],
)
def test_texts_that_mean_the_same(text, same):
    assert pac.true_error(text, same).value == 0


def test_decimals_decide_on_the_edge_of_a_hull_and_of_a_polynomial():
    assert pac.learn([[0.1, 0.2], [0.2, 0.3], [0.4, 0.5]], "+-+", "convex-set").witness == [1, 2, 3]
    on_a_parabola = [[x / 10, round(x * x / 100, 2)] for x in range(1, 7)]
    assert pac.learn(on_a_parabola, "+-+-+-", "polynomial").verdict == "impossible"
    on_a_parabola[2][1] += 1e-7
    assert pac.learn(on_a_parabola, "+-+-+-", "polynomial").verdict == "consistent"
