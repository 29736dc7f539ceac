"""Each homework goal, with right answers and near misses."""

import pytest

from pac_explorer.lessons.goals import GOALS, progress
from pac_explorer.model.experiments.method import Method
from pac_explorer.model.experiments.sweep import sweeps
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from tests.model.brute_force import FIVE_ROWS, bits, points

PLANE = Scene.blank(planar=True)
HALF_PLANES = setup_edits.with_method(PLANE, "half-space")
FIVE = Scene.of(bits(*FIVE_ROWS))
THREE_BITS = Scene.of(bits("000+"), Method.of("monotone-conjunction"))
XOR = [(0, 0, "+"), (1, 1, "+"), (0, 1, "-"), (1, 0, "-")]


@pytest.mark.parametrize(
    ("goal", "start", "answer", "met", "words"),
    [
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "01001-"), True, "One new row"),
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "00000-"), False, "still fits"),
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "00000-", "01001-"), False, "fewer than 2"),
        ("break-conjunction", FIVE, bits("11111-", *FIVE_ROWS[1:]), False, "Keep the given"),
        ("break-conjunction", FIVE, bits("11-"), False, "Keep the given"),
        ("break-half-plane", PLANE, points(*XOR), True, "Four points"),
        ("break-half-plane", PLANE, points(*XOR[:3]), False, "still fits"),
        ("break-half-plane", PLANE, points(*XOR, (5, 7, "+")), False, "fewer than 5"),
        ("break-half-plane", PLANE, points((0, 0, "+"), (0, 0, "-")), False, "distinct"),
        ("break-half-plane", PLANE, points((0.1, 0.2, "+"), (0.2, 0.3, "-"), (0.4, 0.5, "+")), False, "in a line"),
        ("list-not-conjunction", FIVE, bits("01+", "10+", "00-"), True, "list fits"),
        ("list-not-conjunction", FIVE, bits("01+", "00-"), False, "still fits"),
        ("list-not-conjunction", FIVE, bits("01+", "10+", "00-", "11-"), False, "no decision list"),
        ("shatter", HALF_PLANES, points(*XOR[:3]), True, "no larger"),
        ("shatter", HALF_PLANES, points(*XOR), False, "14 of the 16"),
        ("shatter", PLANE, points((0, 1, "+"), (1, 0, "+")), False, "do more"),
        ("shatter", PLANE, points((0, 1, "+"), (1, 0, "+"), (2, 1, "+"), (1, 2, "+")), True, "no larger"),
        ("shatter", PLANE, points(*XOR * 3), False, "at most 8"),
        ("shatter", THREE_BITS, bits("011+", "101+", "110+"), True, "no larger"),
        ("shatter", THREE_BITS, bits("0+"), False, "Keep the 3"),
    ],
)
def test_examples_as_answers(goal, start, answer, met, words):
    done, sentence = progress(goal, Scene.of(answer), start)
    assert done == met and words in sentence


@pytest.mark.parametrize(
    ("m", "met", "words"),
    [(0, False, "Set m"), (66, False, "too many"), (71, False, "too many"), (72, True, "δ"), (75, False, "fewer")],
)
def test_the_real_m_for_the_centred_square(m, met, words):
    start = setup_edits.start_draws(PLANE)
    done, sentence = progress("real-m", setup_edits.with_m(start, m), start)
    assert done == met and words in sentence


def test_the_real_m_where_the_rate_jumps_over_delta():
    # With target z1 of two bits, z2 survives m draws with chance (3/4)ᵐ: 0.056 at 10, 0.042 at 11.
    start = setup_edits.for_trials(None, class_id="monotone-conjunction", n=2, target="z1")
    assert [progress("real-m", setup_edits.with_m(start, m), start)[0] for m in (10, 11, 12)] == [False, True, False]


@pytest.mark.parametrize("goal", GOALS)
def test_the_other_domain_meets_no_goal(goal):
    start, other = (FIVE, PLANE) if GOALS[goal].bits else (PLANE, FIVE)
    assert progress(goal, other, start) == (False, f"This goal is met in the {'plane' if start.planar else 'table'}.")


def test_the_check_and_the_sweep_agree_on_the_real_m():
    # A million runs each: 5.23% fail at m = 26, and 4.62% at 27.
    start = setup_edits.for_trials(None, class_id="half-space", target="4x - 3y > 1.1", seed=3)
    assert [progress("real-m", setup_edits.with_m(start, m), start)[0] for m in (26, 27, 28)] == [False, True, False]
    for seed in range(3):
        *_, sweep = sweeps(setup_edits.with_seed(start, seed).experiment, start.delta, 1_000)
        assert sweep.suffices == 27
