"""Edits of the examples, the variables and the settings."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene
from tests.model.brute_force import FIVE_ROWS, bits, points
from tests.model.scenes import concept

PLANE = Scene.of(points((0, 0, "+"), (1, 2, "-"), (3, 4, "+")))
TABLE = Scene.of(bits(*FIVE_ROWS))


def listed(scene):
    return [(*x, "+" if y else "-") for x, y in zip(scene.sample.X.tolist(), scene.sample.y, strict=True)]


@pytest.mark.parametrize("rows", [[0, 2], (0, 2), range(0, 3, 2), np.array([0, 2])], ids=repr)
def test_rows_may_come_in_any_sequence(rows):
    assert listed(example_edits.remove(PLANE, rows)) == [(1, 2, "-")]
    assert listed(example_edits.flip(PLANE, rows)) == [(0, 0, "-"), (1, 2, "-"), (3, 4, "-")]
    assert listed(example_edits.set_values(PLANE, rows, 9.0, slice(1, 2))) == [(0, 9, "+"), (1, 2, "-"), (3, 9, "+")]


def test_an_edit_that_changes_nothing_gives_the_same_scene():
    drawn = setup_edits.start_draws(PLANE)
    assert example_edits.add(drawn, [], []) is example_edits.remove(drawn, []) is example_edits.flip(drawn, []) is drawn
    assert example_edits.set_values(drawn, [1], drawn.sample.X[1]) is example_edits.rename(drawn, 0, " x ") is drawn


def test_editing_a_draw_makes_the_draws_the_users_own():
    drawn = setup_edits.start_draws(PLANE)
    edited = example_edits.remove(drawn, [0])
    assert not edited.draws_on and listed(edited) == listed(drawn)[1:]
    assert listed(setup_edits.stop_draws(drawn)) == listed(PLANE)


def test_a_population_that_is_emptied_gives_way_to_uniform_draws():
    emptied = example_edits.remove(setup_edits.with_distribution(PLANE, OwnExamples()), [0, 1, 2])
    assert setup_edits.start_draws(emptied).sample.m == setup_edits.FIRST_DRAWS


def test_concepts_and_chances_follow_their_variables():
    scene = replace(
        TABLE, target=concept("z2 & !z5", 5), pinned=concept("z1", 5), distribution=Bits((0.1, 0.2, 0.3, 0.4, 0.5))
    )
    narrow = example_edits.remove_variables(scene, [0, 2])
    assert (narrow.names, narrow.distribution) == (("z2", "z4", "z5"), Bits((0.2, 0.4, 0.5)))
    assert (narrow.target.write(narrow.names), narrow.pinned) == ("z2 & !z5", None)
    wide = example_edits.resize(narrow, 5)
    assert wide.names == ("z2", "z4", "z5", "z6", "z7") and listed(wide)[0] == (1, 0, 1, 0, 0, "+")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: example_edits.add(PLANE, [[np.nan, 0]], [True]), "must lie within"),
        (lambda: example_edits.add(PLANE, [[0, 0]], [True, False]), "2 labels"),
        (lambda: example_edits.add(TABLE, np.zeros((99_996, 5)), np.zeros(99_996)), "100,000"),
        (lambda: example_edits.set_values(PLANE, [0], np.inf), "must lie within"),
        (lambda: example_edits.rename(TABLE, 0, "z2"), "Two variables"),
        (lambda: example_edits.rename(TABLE, 0, " "), "needs a name"),
        (lambda: example_edits.resize(TABLE, 0), "at least one"),
        (lambda: example_edits.resize(TABLE, 1025), "1,024"),
        (lambda: setup_edits.with_spec(PLANE, "dnf"), "needs bits"),
        (lambda: setup_edits.with_spec(TABLE, "k-cnf", k=0), "k must be"),
        (lambda: setup_edits.with_m(TABLE, 100_001), "100,000"),
        (lambda: setup_edits.with_seed(TABLE, -1), "seed"),
        (lambda: setup_edits.with_time_limit(TABLE, float("inf")), "time limit"),
        (lambda: setup_edits.with_distribution(Scene.blank("plane"), OwnExamples()), "no examples"),
    ],
)
def test_a_bad_edit_gets_its_cause(edit, cause):
    with pytest.raises(InputError, match=cause):
        edit()


def test_k_and_the_learner_stay_until_the_class_changes():
    scene = setup_edits.with_spec(TABLE, "k-term-dnf", "via-k-cnf", 3)
    assert setup_edits.with_spec(scene, learner_id="sat").spec == LearnerSpec("k-term-dnf", "sat", 3)
    assert setup_edits.with_spec(scene, k=4).spec == LearnerSpec("k-term-dnf", "via-k-cnf", 4)
    assert setup_edits.with_spec(scene, "decision-list").spec == LearnerSpec("decision-list", "greedy", 1)


def test_a_replayed_trial_has_the_recorded_error_even_after_a_shuffle():
    scene = replace(setup_edits.for_trials(None, class_id="decision-list", target="z1 | z2", n=6, m=9), order=4)
    result = tally(scene.experiment, 20)
    for trial, error in enumerate(result.target_errors):
        assert scene.oracle.target_error(fit(setup_edits.replay(scene, trial).attempt).hypothesis).value == error


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("rectangle", 2, False)),
        ({"target": "z3 & z12"}, ("conjunction", 12, True)),
        ({"target": "[0, 1] x [0, 1] x [0, 1]"}, ("rectangle", 3, False)),
        ({"class_id": "half-space", "target": "x1 + x4 > 1"}, ("half-space", 4, False)),
        ({"class_id": "half-space", "target": "z1 + z2 > 1"}, ("half-space", 10, True)),
        ({"distribution": "bits(0.1, 0.5 * 6)"}, ("conjunction", 7, True)),
    ],
)
def test_trials_take_the_domain_from_what_is_given(given, expected):
    scene = setup_edits.for_trials(None, **given)
    assert (scene.spec.class_id, scene.n, scene.bits) == expected


@pytest.mark.parametrize("scene", [PLANE, TABLE, Scene.of(Sample.empty(3, False))])
def test_a_game_starts_with_a_hidden_member_of_the_class(scene):
    game = setup_edits.start_game(scene, Random(1))
    assert game.view.hide_target and game.guess != game.target and fit(game.attempt).verdict == "consistent"
