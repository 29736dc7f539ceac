"""Online learning and boosting, as they are used in the window."""

import pytest

from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import picture
from pac_explorer.views.focus import focusing
from tests.course import go_to
from tests.model.brute_force import points


def start(app, *keys, learner=None):
    app.keys(*keys)
    app.push("Online")
    if learner:
        app.pick("Algorithm", learner)


def test_the_learner_commits_before_the_label_is_given(app):
    start(app, "Ctrl+2", learner="Halving")
    app.analyse("Version space")
    app.type("01111")
    app.keys("Return")
    assert app.verdict == "0 mistakes in 0 rounds"
    assert "Next is 01111. The learner says +." in app.text and "16 predict + and 16 predict −" in app.text
    app.type("-")
    assert (
        app.verdict == "1 mistake in 1 round"
        and "16 of 32 survive" in app.text
        and "Mistake bound log₂|H| 5" in app.text
    )
    app.type("10111?")
    app.push("It is +")
    assert app.verdict == "1 mistake in 2 rounds" and app.scene.view.probe is None
    app.keys("Ctrl+Z")
    assert app.verdict == "1 mistake in 1 round"


def test_a_lie_shows_its_witness_and_withdraws_the_bound_but_not_weighted_majoritys(app):
    start(app, "Ctrl+2", learner="Halving")
    app.type("01000+10000+11000-")
    assert "the bound is withdrawn" in app.text and "At most" not in app.text
    assert picture(app.session.run).rows["witness"].tolist() == [0, 2]
    app.pick("Algorithm", "Weighted Majority")
    assert "withdrawn" not in app.text and "M* = 1 mistake" in app.text


def test_a_click_offers_a_point_and_a_target_labels_it(app):
    start(app)
    app.fill("Target concept c", "[0.2, 0.8] x [0.2, 0.8]")
    for spot in ((0.3, 0.3), (0.7, 0.7), (0.5, 0.5), (0.9, 0.5)):
        app.click(*spot)
        app.push("Ask the target")
    assert app.scene.sample.y.tolist() == [True, True, True, False] and app.verdict == "2 mistakes in 4 rounds"
    app.fill("Target concept c", " ")
    app.click(0.1, 0.1)
    app.type("+")
    assert app.verdict == "3 mistakes in 5 rounds" and "No mistake bound is available" in app.text
    app.command("keep-sample")
    assert app.verdict == "✓ Consistent with all 5 examples"


def test_in_the_table_enter_asks_the_target_and_another_label_is_pointed_out(app):
    start(app, "Ctrl+2")
    app.fill("Target concept c", "z1 & z2")
    app.type("11000?")
    app.keys("Return")
    assert app.scene.sample.y.tolist() == [True] and "other label" not in app.text
    app.type("10000?+")
    assert "The target would have given the other label" in app.text


def test_a_bound_that_was_never_offered_is_not_withdrawn(app):
    app.place(plus=[(0.2, 0.2), (0.8, 0.8)], minus=[(0.5, 0.5)])
    start(app)
    app.push("Play my 3 examples")
    assert "No rectangle is consistent." in app.text


def test_rounds_are_replayed_and_saved(app, browse, tmp_path):
    app.keys("Ctrl+2")
    app.type("01101+11011+11001+00101-")
    start(app)
    app.push("Play my 4 examples")
    app.keys("<", ".")
    assert app.verdict == "1 mistake in 1 round" and "Next is 11011. The learner says −." in app.text
    browse(tmp_path / "rounds.pac")
    app.keys("Ctrl+S")
    app.load(Scene.blank("plane"))
    app.window.files.open(tmp_path / "rounds.pac")
    assert app.verdict == "1 mistake in 1 round"
    app.keys(">")
    assert app.verdict == "2 mistakes in 4 rounds"


def test_the_adversary_forces_the_bound_on_the_learner_and_on_the_user(app):
    start(app, "Ctrl+2")
    for _ in range(6):
        app.push("Adversary's move")
    assert app.verdict == "5 mistakes in 5 rounds"
    app.pick("Algorithm", "You, against an adversary")
    assert "starts without the rounds so far" in app.text
    app.type("+-")
    app.click_cell(0, 0)
    app.type("+-+-")
    assert app.verdict == "You have made 5 mistakes" and "the game is over" in app.text
    assert app.scene.sample.y.tolist() == [False, True, False, True, False]


def test_draws_are_rounds_too_and_a_class_too_large_to_list_is_refused(app):
    start(app, "Ctrl+2")
    app.pick("Next example", "It is drawn at random")
    assert app.verdict.endswith("in 10 rounds") and "True error" in app.text
    app.pick("Hypothesis class H", "Half-spaces")
    app.pick("Algorithm", "Halving")
    assert "on 5 variables that list is too long" in app.text


def test_the_room_plays_halving_on_the_stage_and_the_proof_has_its_numbers(app):
    go_to(app, "mistake", "The Halving algorithm")
    app.keys("F5", "PgDown", "PgDown", "PgDown")
    app.type("0111?-1011?-")
    view = app.window.presenter.stage.view
    assert dict(view.slide.numbers) == {"survivors": "4", "mistakes": "2"} and not view.slide.footnote
    app.session.edit(lambda scene: focusing(scene, "proof"))
    app.settle()
    assert "4 ≤ 16/2^2 = 4" in view.accessibleDescription()


def test_adaboost_is_stepped_and_the_room_picks_a_stump(app):
    app.load(Scene.of(points(*enumerate("+++---+++-")), LearnerSpec.of("boosted-stumps", k=3)))
    app.analyse("Steps")
    app.push("Pick the stumps")
    app.push("x₁ ≥ 5.5 (0.40)")
    assert "e = 0.4" in app.text
    weights = next(shape.weights for shape in picture(app.session.run).shapes if hasattr(shape, "weights"))
    assert weights == pytest.approx([1 / 8] * 3 + [1 / 12] * 6 + [1 / 8])
    app.push("x₁ ≥ 5.5 (0.50)")
    assert "like random guessing" in app.text
