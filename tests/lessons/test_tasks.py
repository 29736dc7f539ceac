"""Each task of homework, with right answers and near misses."""

import math
from dataclasses import replace

import numpy as np
import pytest

from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.conditions import AtMost, Fits, Kept, Measured, Shattered
from pac_explorer.lessons.numeric import number_in, require_one_reading
from pac_explorer.lessons.tasks import NAMED, Task, scene_checks
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.sweep import sweeps
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts import read
from pac_explorer.views.runs import run_for
from tests.lessons.made import page_of
from tests.model.brute_force import FIVE_ROWS, bits, points

PLANE = Scene.blank("plane")
HALF_PLANES = setup_edits.with_spec(PLANE, "half-space")
FIVE = Scene.of(bits(*FIVE_ROWS))
THREE_BITS = Scene.of(bits("000+"), LearnerSpec.of("monotone-conjunction"))
XOR = [(0, 0, "+"), (1, 1, "+"), (0, 1, "-"), (1, 0, "-")]


def progress(task, scene, start):
    checks = scene_checks(NAMED.get(task, task), scene, start, Work())
    met = all(check.met for check in checks)
    return met, " ".join(check.reason for check in checks if check.met == met)


@pytest.mark.parametrize(
    ("task", "start", "answer", "met", "words"),
    [
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "01001-"), True, "1 example was added"),
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "00000-"), False, "still consistent"),
        ("break-conjunction", FIVE, bits(*FIVE_ROWS, "00000-", "01001-"), False, "2 examples were added, but fewer"),
        ("break-conjunction", FIVE, bits("11111-", *FIVE_ROWS[1:]), False, "Keep the given"),
        ("break-conjunction", FIVE, bits("11-"), False, "Keep the given"),
        ("break-half-plane", PLANE, points(*XOR), True, "4 examples"),
        ("break-half-plane", PLANE, points(*XOR[:3]), False, "still consistent"),
        ("break-half-plane", PLANE, points(*XOR, (5, 7, "+")), False, "5 examples, but fewer"),
        ("break-half-plane", PLANE, points((0, 0, "+"), (0, 0, "-")), False, "distinct"),
        ("break-half-plane", PLANE, points((0.1, 0.2, "+"), (0.2, 0.3, "-"), (0.4, 0.5, "+")), False, "in a line"),
        ("list-not-conjunction", FIVE, bits("01+", "10+", "00-"), True, "list is consistent"),
        ("list-not-conjunction", FIVE, bits("01+", "00-"), False, "still consistent"),
        ("list-not-conjunction", FIVE, bits("01+", "10+", "00-", "11-"), False, "No 1-decision list"),
        ("shatter", HALF_PLANES, points(*XOR[:3]), True, "no larger"),
        ("shatter", HALF_PLANES, points(*XOR), False, "14 of the 16"),
        ("shatter", PLANE, points((0, 1, "+"), (1, 0, "+")), False, "asks for a larger one"),
        ("shatter", PLANE, points((0, 1, "+"), (1, 0, "+"), (2, 1, "+"), (1, 2, "+")), True, "no larger"),
        ("shatter", PLANE, points(*XOR * 4), False, "at most 12"),
        ("shatter", THREE_BITS, bits("011+", "101+", "110+"), True, "no larger"),
        ("shatter", THREE_BITS, bits("0+"), False, "Keep the 3"),
    ],
)
def test_examples_as_answers(task, start, answer, met, words):
    done, sentence = progress(task, Scene.of(answer), start)
    assert done == met and words in sentence


@pytest.mark.parametrize(
    ("m", "met", "words"),
    [
        (0, False, "Set the sample size m"),
        (66, False, "too many"),
        (71, False, "too many"),
        (72, True, "δ"),
        (75, False, "a smaller sample would do"),
    ],
)
def test_the_real_m_for_the_centred_square(m, met, words):
    start = setup_edits.start_draws(PLANE)
    done, sentence = progress("real-m", setup_edits.with_m(start, m), start)
    assert done == met and words in sentence


def test_the_real_m_where_the_rate_jumps_over_delta():
    # With target z1 of two bits, z2 survives m draws with chance (3/4)ᵐ: 0.056 at 10, 0.042 at 11.
    start = setup_edits.for_trials(None, class_id="monotone-conjunction", n=2, target="z1")
    assert [progress("real-m", setup_edits.with_m(start, m), start)[0] for m in (10, 11, 12)] == [False, True, False]


@pytest.mark.parametrize("task", NAMED)
def test_the_other_domain_meets_no_goal(task):
    start, other = (FIVE, PLANE) if NAMED[task].bits else (PLANE, FIVE)
    assert progress(task, other, start) == (
        False,
        f"This task must be done in the {'plane' if start.planar else 'table'}.",
    )


def test_the_check_and_the_sweep_agree_on_the_real_m():
    # A million runs each: 5.23% fail at m = 26, and 4.62% at 27.
    start = setup_edits.for_trials(None, class_id="half-space", target="4x - 3y > 1.1", seed=3)
    assert [progress("real-m", setup_edits.with_m(start, m), start)[0] for m in (26, 27, 28)] == [False, True, False]
    for seed in range(3):
        *_, sweep = sweeps(setup_edits.with_seed(start, seed).experiment, start.delta, 1_000)
        assert sweep.suffices == 27


@pytest.mark.parametrize(
    ("condition", "answer", "met"),
    [
        (Fits("k-cnf", 2), bits("01+", "10+", "00-", "11-"), True),
        (Fits("k-cnf", 1), bits("01+", "10+", "00-", "11-"), False),
        (Fits("rectangle", fits=False), bits("01+", "01-"), False),  # a class of the other domain proves nothing
        (Kept(), bits(*reversed(FIVE_ROWS), "00000+"), True),
        (Kept(), bits(*FIVE_ROWS[:4], "11000+"), False),
        (AtMost(5), bits(*FIVE_ROWS), True),
        (AtMost(4), bits(*FIVE_ROWS), False),
        (AtMost(1, added=True), bits("00000+", "00000-"), False),
        (Shattered(2), bits("01111+", "10111+"), True),
        (Shattered(2), bits("01111+", "01111-"), False),
    ],
)
def test_each_condition_on_examples(condition, answer, met):
    assert progress(Task((condition,)), Scene.of(answer), FIVE)[0] == met


def test_errors_and_rates_against_their_exact_values():
    start = setup_edits.for_trials(None, m=50)
    low, high = start.sample.X[start.sample.y].min(0), start.sample.X[start.sample.y].max(0)
    error = 0.36 - (high - low).prod()
    for quantity, value, gap in (("true-error", error, 1e-6), ("failure-rate", 0.209466, 0.04)):
        met = [
            progress(Task((Measured(quantity, above, value + side * gap),)), start, start)[0]
            for above in (False, True)
            for side in (1, -1)
        ]
        assert met == [True, False, False, True]
    assert not any(
        progress(Task((Measured("failure-rate", above, 0.209466),)), start, start)[0] for above in (False, True)
    )


def test_only_what_the_goal_leaves_to_the_student_counts():
    start, task = setup_edits.for_trials(None, m=20), Task((Measured("failure-rate"),), free=("distribution",))
    for cheat in ({"m": 500}, {"epsilon": 0.9}, {"delta": 0.99}, {"target": "false"}):
        assert not progress(task, setup_edits.for_trials(start, **cheat), start)[0]
    assert progress(task, setup_edits.for_trials(start, distribution="gaussian(9, 9, 1, 1, 0)"), start)[0]


def test_the_hard_distribution_of_version_1_can_be_found_where_there_is_one():
    start = setup_edits.for_trials(None, m=40, distribution="gaussian(9, 9, 1, 1, 0)")
    answers = start, setup_edits.for_trials(start, distribution="uniform"), replace(start, epsilon=1e-9)
    assert [progress("hard-distribution", each, start)[0] for each in answers] == [False, True, False]


@pytest.mark.parametrize("text", ["0.25", "0,25", " 25% ", "25 %", "1/4", "2.5e-1"])
def test_a_number_as_it_is_written_on_paper(text):
    assert number_in(text) == 0.25


@pytest.mark.parametrize("text", ["1,000", "nan", "1/0", "1e999", "about 3", "__import__('os')"])
def test_what_is_no_number_is_wrong_with_the_cause(text):
    with pytest.raises(InputError):
        number_in(text)
    found = compared(Ask("number", value=3, tolerance=1e9), text, PLANE, Work())
    assert found.right is False and found.remark


def test_a_drawn_box_is_measured_by_its_overlap_with_h():
    scene = Scene.of(points((0.2, 0.2, "+"), (0.6, 0.6, "+"), (0.7, 0.5, "-")))
    found = compared(Ask("box"), "[0.2, 1] x [0.2, 0.6]", scene, Work())
    assert found.right is False and "1 example wrong" in found.remark and "50%" in found.remark
    assert compared(Ask("box"), "[0.19, 0.61] x [0.19, 0.61]", scene, Work()).right


def test_the_three_digits_that_are_shown_of_a_computed_number_are_right():
    ask, scene = Ask("number", quantity="true-error"), setup_edits.for_trials(None, m=10)
    assert [compared(ask, reply, scene, Work()).right for reply in ("0.162", "0.16")] == [True, False]


def test_a_share_above_one_is_in_per_cent():
    scene = setup_edits.for_trials(None, m=10)
    share, plain = Ask("number", quantity="true-error"), Ask("number", value=0.162)
    assert [compared(share, reply, scene, Work()).right for reply in ("16.2", "16.2%", "1620%")] == [True, True, False]
    assert not compared(plain, "16.2", scene, Work()).right


def is_right(ask, reply, scene=PLANE):
    return compared(ask, reply, scene, Work()).right


def test_a_computed_number_above_one_may_be_rounded_to_three_digits():
    # The best stump errs on one of ten points, so its vote is ln(9)/2 = 1.0986.
    line = Sample(np.arange(10.0).reshape(-1, 1), np.array([1, 1, 0, 1, 1, 0, 0, 0, 0, 0], bool), ("x",))
    scene, ask = Scene.of(line, LearnerSpec.of("boosted-stumps", k=1)), Ask("number", quantity="stump-vote")
    replies = ("1.0986", "1.099", "1.10", "1.09", "1.11")
    assert [is_right(ask, reply, scene) for reply in replies] == [True, True, True, False, False]


@pytest.mark.parametrize(
    ("value", "tolerance", "right", "wrong"),
    [
        (1.0986, 0, ("1.099", "1.10"), ("1.09", "1")),
        (0.3333, 0, ("1/3", "0.333"), ("0.33",)),
        (175.3, 0, ("175.28",), ("175",)),
        (176, 0, ("176", "176.0"), ("176.1", "175")),
        (1.0986, 0.0001, ("1.0987",), ("1.099",)),
    ],
)
def test_so_may_a_number_that_the_teacher_typed_unless_they_gave_a_tolerance(value, tolerance, right, wrong):
    ask = Ask("number", value=value, tolerance=tolerance)
    assert all(is_right(ask, reply) for reply in right) and not any(is_right(ask, reply) for reply in wrong)


@pytest.mark.parametrize("tolerance", [0, 1])
def test_a_sample_size_that_is_rounded_down_is_wrong(tolerance):
    ask, scene = Ask("number", quantity="draws-by-proof", tolerance=tolerance), setup_edits.start_draws(PLANE)
    assert math.ceil(40 * math.log(80)) == 176
    assert [is_right(ask, reply, scene) for reply in ("175", "175.3", "176")] == [False, True, True]


def test_the_course_takes_no_sample_size_but_the_one_that_a_formula_gives():
    pages = [page for path in course() for page in open_lesson(path).pages]
    asks = [ask for page in pages for ask in (page.ask, *(page.task.asks if page.task else ()))]
    sizes = [ask for ask in asks if ask.quantity.startswith("draws-")]
    assert len(sizes) >= 5 and not any(ask.tolerance for ask in sizes)


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("–0.5", -0.5),
        ("—3", -3),
        ("1e–3", 0.001),
        ("０．２５", 0.25),
        ("２５％", 0.25),
        ("１／４", 0.25),
        ("٠٫٢٥", 0.25),
        ("10 000", 10_000),
        ("10\u202f000,5", 10_000.5),
        ("10’000", 10_000),
    ],
)
def test_a_number_from_a_word_processor_or_another_keyboard(text, number):
    assert number_in(text) == number


@pytest.mark.parametrize("text", ["１，０００", "1 2", "3–4"])
def test_what_only_looks_like_such_a_number_is_refused(text):
    with pytest.raises(InputError):
        number_in(text)


def test_a_point_that_may_part_the_thousands_is_never_read_in_silence():
    with pytest.raises(InputError, match="could mean 10 or 10000"):
        require_one_reading("10.000")
    found = [compared(Ask("number", value=value), "10.000", PLANE, Work()) for value in (10_000, 10, 100)]
    assert [(each.right, each.guess) for each in found] == [
        (True, "10.000, read as 10000"),
        (True, "10.000, read as 10"),
        (False, "10.000, as 10 or 10000"),
    ]


def test_a_released_question_on_one_intervals_own_bound_keeps_its_answer():
    scene = setup_edits.for_trials(None, class_id="intervals")
    page = page_of("", scene, task=Task((Ask("number", quantity="draws-by-proof"),)))
    (ask,) = page.task.conditions
    assert read(run_for(scene), ask.quantity).value == 1124 and read(run_for(scene), "draws-by-proof").value == 74
