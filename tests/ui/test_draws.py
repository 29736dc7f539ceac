from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QSlider, QSpinBox

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Game
from tests.ui.driver import LEFT, find, wait_until


@pytest.fixture
def draws(app):
    app.push("Random")
    return app


def test_forward_back_and_rewind_replay_the_same_draws(draws):
    draws.push("10 forward")
    twenty = draws.scene.sample.X
    draws.push("One forward")
    assert draws.scene.m == 21 and "Example 21 is" in draws.text
    draws.push("One back")
    assert np.array_equal(draws.scene.sample.X, twenty)
    draws.push("Rewind")
    assert draws.verdict == "✓ Consistent (no examples yet)"
    draws.command("hundred")
    assert np.array_equal(draws.scene.sample.X[:20], twenty)
    draws.push("Resample")
    assert not np.array_equal(draws.scene.sample.X[:20], twenty)


def test_the_true_error_on_screen_is_the_area_missed(draws):
    h = draws.session.run.hypothesis
    assert f"{0.36 - np.prod(np.subtract(h.high, h.low)):.3f}" in draws.text


def test_to_the_bound_brings_the_promise_and_a_hand_takes_it_away(draws):
    assert "Not yet guaranteed" in draws.text
    draws.command("to-bound")
    assert draws.scene.m == 76 and "Guaranteed: error ≤ 0.1 with probability ≥ 0.95" in draws.text
    draws.command("to-bound")
    assert draws.scene.m == 176
    draws.push("Edit this sample")
    draws.click(1.1, 0.5)
    assert draws.scene.examples.m == 177 and "placed or edited by hand" in draws.text
    draws.keys("Ctrl+Z", "Ctrl+Z")
    assert draws.scene.draws_on and draws.scene.examples.m == 0


def test_a_scrub_and_a_play_are_one_undo_step_each(draws):
    slider = find(draws.window, QSlider, "Position")
    slider.setSliderDown(True)
    for m in (20, 40, 190):
        slider.setValue(m)
    slider.setSliderDown(False)
    draws.push("Play or pause")
    draws.window.player.set_speed(500)
    wait_until(lambda: not draws.window.player.playing)
    assert draws.scene.m == 200
    draws.keys("Ctrl+Z")
    assert draws.scene.m == 190
    draws.keys("Ctrl+Z")
    assert draws.scene.m == 10


def test_the_target_is_dragged_and_the_draws_stay_put(draws):
    points = draws.scene.sample.X
    draws.drag((0.8, 0.8), (0.95, 0.9))
    assert np.allclose(draws.scene.target.high, (0.95, 0.9), atol=0.005) and draws.scene.target.low == (0.2, 0.2)
    assert np.array_equal(draws.scene.sample.X, points)
    draws.push("Target")
    draws.drag((0.1, 0.05), (0.4, 0.6))
    assert isinstance(draws.scene.target, Box) and np.allclose(draws.scene.target.low, (0.1, 0.05), atol=0.005)
    draws.menu("Choose a target", "A half-plane to drag")
    draws.drag((1.0, 0.5), (0.1, 0.5))
    assert isinstance(draws.scene.target, HalfSpace)
    assert draws.scene.target.predict(np.array([[0.5, 0.4], [0.5, 0.6]])).tolist() == [True, False]
    draws.menu("Choose a target", "A polygon to drag")
    draws.drag((0.5, 0.2), (0.5, 0.05))
    assert isinstance(draws.scene.target, Polygon) and len(draws.scene.target.corners) == 6
    assert "The target is not in the hypothesis class" in draws.text and "Least true error in H" in draws.text


def test_draws_that_nothing_fits_settle_the_doubt_unless_they_are_noisy_or_the_target_is_hidden(draws):
    draws.fill("Target concept c", "polygon((0.2, 0.2), (0.8, 0.2), (0.8, 0.7), (0.2, 0.699))")
    assert "not known to be in the hypothesis class" in draws.text
    draws.session.edit(lambda scene: replace(scene, m=100_000))
    assert draws.verdict.startswith("✗") and "The target is not in the hypothesis class" in draws.text
    draws.session.show(hide_target=True)
    assert "not in the hypothesis class" not in draws.text
    draws.session.edit(lambda scene: replace(scene, noise=0.1).showing(hide_target=False))
    assert draws.verdict.startswith("✗") and "not known to be in the hypothesis class" in draws.text


@pytest.mark.parametrize(
    "field, text, cause",
    [
        ("Error ε", "1", "strictly between 0 and 1"),
        ("Failure probability δ", "often", "must be a number"),
        ("Noise η", "0.5", "below 0.5"),
        ("Seed", "-3", "whole number"),
        ("Target concept c", "[0.2, 0.8] x", "xpected"),
    ],
)
def test_a_bad_value_names_its_cause_and_changes_nothing(draws, field, text, cause):
    before = draws.scene
    draws.fill(field, text)
    assert cause in draws.text and draws.scene == before
    assert find(draws.window, QLineEdit, field).text() == text


def test_a_painted_distribution_draws_where_the_paint_is(draws):
    draws.pick("Distribution D", "Painted with a brush")
    for _ in range(6):
        draws.drag((0.1, 0.9), (0.3, 0.9))
    draws.command("hundred")
    X = draws.scene.sample.X
    assert np.mean((X[:, 0] < 0.4) & (X[:, 1] > 0.8)) > 0.5


def test_a_pinned_hypothesis_stays_while_the_scene_changes(draws):
    h = draws.session.run.hypothesis
    draws.command("pin")
    draws.command("hundred")
    assert draws.scene.pinned == h != draws.session.run.hypothesis
    assert ("pinned", "pinned h") in draws.canvas.picture.legend and "Its true error" in draws.text


def test_a_bar_and_the_worst_run_replay_their_errors(draws):
    draws.push("10 forward")
    draws.analyse("Trials")
    result = tally(draws.scene.experiment, 1000)
    assert f"{result.failures:,} of 1,000" in draws.text
    draws.click_spot(-3)
    left, _, right, _ = draws.chart.figure.actions[-3][0]
    assert left < draws.session.run.true_error.value <= right
    draws.push("Worst trial")
    assert draws.session.run.true_error.value == pytest.approx(result.true_errors.max())


def test_the_memoriser_is_overlaid_and_seen_not_to_generalise(app):
    app.load(
        setup_edits.for_trials(None, class_id="conjunction", target="z1", m=60).showing(chart="trials", trials=100)
    )
    app.menu("Overlay", "Any DNF", "Memorise")
    assert (
        "Conjunctions, Elimination: 0% of trials fail" in app.text and "DNF, Memorise: 100% of trials fail" in app.text
    )


def test_a_proof_is_revealed_in_symbols_and_then_in_numbers(draws):
    draws.load(setup_edits.with_m(draws.scene, 50))
    draws.analyse("Proof")
    assert "4 × 0.282 = 1.13" in draws.text
    draws.push("Line by line")
    for _ in range(2):
        draws.push("Next line")
    assert "the left one 0" in draws.text and "0.282" not in draws.text
    for _ in range(2):
        draws.push("Next line")
    assert "Here the bound is 4 × 0.282 = 1.13" in draws.text


def test_noise_leads_on_to_the_fewest_errors(draws):
    draws.command("hundred")
    points = draws.scene.sample.X
    draws.fill("Noise η", "0,1")
    assert np.array_equal(draws.scene.sample.X, points) and "The labels are noisy" in draws.text
    draws.push("Use ERM")
    assert "Least true error in H 0.100" in draws.text and "Error against the target" in draws.text


def test_the_game_hides_both_answers_until_the_reveal(app):
    app.session.actions["game"].trigger()
    assert "hidden until you give your guess" in app.text
    assert not {"target", "hypothesis", "error"} & {role for role, _ in app.canvas.picture.legend}
    app.drag((0.6, 0.6), (0.9, 0.9))
    assert np.allclose(app.scene.guess.high, 0.9, atol=0.005)
    app.session.edit(lambda scene: replace(scene, mode=Game(scene.target)))
    app.push("Reveal")
    assert "You win" in app.text and "True error of the guess 0\n" in app.text


def test_text_counts_without_enter_once_a_button_is_clicked(draws):
    field = find(draws.window, QLineEdit, "Error ε")
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.05")
    button = find(draws.window, QAbstractButton, "10 forward")
    QTest.mouseClick(draws.window.windowHandle(), LEFT, pos=button.mapTo(draws.window, button.rect().center()))
    assert (draws.scene.epsilon, draws.scene.m) == (0.05, 20) and draws.canvas.hasFocus()


def test_points_placed_by_hand_keep_their_true_error_but_not_the_promise(draws):
    draws.push("Edit this sample")
    draws.place([(0.25, 0.25), (0.75, 0.75)])
    h = draws.session.run.hypothesis
    assert f"{0.36 - np.prod(np.subtract(h.high, h.low)):.3f}" in draws.text and "No guarantee" in draws.text
    draws.push("Copy to By hand")
    assert "No guarantee" not in draws.text and "True error" not in draws.text and draws.scene.examples.m == 12


def test_the_room_guesses_the_teachers_own_target(draws):
    target = draws.scene.target
    draws.push("Hide the target")
    assert "0.8" not in find(draws.window, QLineEdit, "Target concept c").text() and "hidden" in draws.text
    draws.push("Guess the target")
    draws.push("Reveal")
    assert draws.scene.target == target and "True error of the guess 0.320" in draws.text


@pytest.mark.parametrize(
    ("typed", "m", "cause"),
    [("1e3", 1_000, ""), ("2000000", 10, "from 0 to 1,000,000"), ("1,000", 10, "1 or 1000"), ("40*ln(80)", 176, "")],
)
def test_a_typed_m_is_taken_whole_or_refused(draws, typed, m, cause):
    box = find(draws.window, QSpinBox, "Sample size m")
    box.selectAll()
    QTest.keyClicks(box, typed)
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert draws.scene.m == box.value() == m and cause in draws.text


def test_a_typed_k_and_a_typed_chance_are_not_changed(app):
    app.load(setup_edits.for_trials(None, class_id="k-cnf", n=2, distribution="bits(0.8)"))
    box = find(app.window, QSpinBox, "k")
    box.selectAll()
    QTest.keyClicks(box, "2000")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert app.scene.spec.k == 2 and "from 1 to 1,024, not 2000" in app.text
    app.fill("Distribution D, as text", "0,1")
    assert app.scene.distribution.ones == (0.1, 0.1)
