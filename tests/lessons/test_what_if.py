"""The course stays true when a lecturer changes ε, δ or m, on the stage or in an adapted copy."""

import itertools
import math
from dataclasses import replace

import pytest

from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answering import feedback_on, judged
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lecture import slide_for
from pac_explorer.lessons.reading import worded
from pac_explorer.scene import setup_edits
from pac_explorer.views.runs import run_for
from tests.lessons.made import said

LESSON_OF = {page.title: lesson for lesson in map(open_lesson, reversed(course())) for page in lesson.pages}
GOALS = [(0.1, 0.05), (0.1, 0.01), (0.05, 0.05), (0.3, 0.2), (0.02, 0.001)]


def page_called(title):
    return next(page for page in LESSON_OF[title].pages if page.title == title)


def changed(page, m=None, k=None, **settings):
    scene = replace(page.scene, **settings)
    scene = setup_edits.with_spec(scene, k=k) if k else scene
    return setup_edits.with_m(scene, m) if m else scene


def words(page, parts, scene):
    return " ".join(said(worded(page, parts, Work(), scene=scene)).split())


def on_stage(title, beat, **changes):
    """What the room reads on one slide after a "what if"."""
    document, page = Document(), page_called(title)
    document.open_lesson(LESSON_OF[title])
    document.turn_to(LESSON_OF[title].index_of(page.id))
    document.script(beat)
    document.history.edit(replace(changed(page, **changes), view=document.scene.view))
    cards = slide_for(document, run_for(document.scene)).script.cards
    return " ".join(" ".join(each.text for card in cards for each in card.paragraphs).split())


def answer_on_stage(title, **changes):
    beats = [place for place, beat in enumerate(beats_of(page_called(title))) if beat.kind == "answer"]
    text = " ".join(on_stage(title, beat, **changes) for beat in beats)
    assert "Before the change" not in text
    return text


def is_right(page, number, scene):
    return judged(page, str(number), Work(), scene=scene).right


def strips(epsilon, delta):
    return math.ceil(4 / epsilon * math.log(4 / delta))


def compression(m, epsilon):
    return math.comb(m, 4) * (1 - epsilon) ** (m - 4)


def least(holds):
    return next(m for m in itertools.count(5) if holds(m))


@pytest.mark.parametrize(("epsilon", "delta"), GOALS)
def test_the_compression_bound_follows_the_goal(epsilon, delta):
    page, m = page_called("The compression bound"), strips(epsilon, delta)
    scene = changed(page, epsilon=epsilon, delta=delta)
    assert is_right(page, f"{compression(m, epsilon):.3g}", scene)
    mistake = f"{compression(m, epsilon) * (1 - epsilon) ** 4:.6g}"
    assert not is_right(page, mistake, scene) and feedback_on(page.question, mistake, scene, Work())
    needed = least(lambda m: compression(m, epsilon) <= delta)
    sharp = least(lambda m: sum(math.comb(m, i) * epsilon**i * (1 - epsilon) ** (m - i) for i in range(4)) <= delta)
    text = answer_on_stage(page.title, epsilon=epsilon, delta=delta)
    assert f"at {needed:,} examples, against {m:,} for the strips" in text and f"argument to {sharp:,}," in text


def test_neither_proof_for_rectangles_is_always_the_better():
    assert compression(strips(0.1, 0.01), 0.1) < 0.01 < compression(strips(0.05, 0.01), 0.05)


@pytest.mark.parametrize(("epsilon", "delta"), GOALS)
def test_the_answers_that_are_formulas_follow_the_goal(epsilon, delta):
    goal = {"epsilon": epsilon, "delta": delta}
    text = answer_on_stage("The price of ε and of δ", **goal)
    dear, cheap = strips(epsilon / 2, delta), strips(epsilon, delta / 2)
    assert dear > cheap and f"to {dear:,}." in text and f"raises it to {cheap:,}." in text

    assert f"requires {strips(epsilon, delta):,} examples." in answer_on_stage("Tested on another distribution", **goal)

    vc = math.ceil(32 / epsilon * math.log2(13 / epsilon))
    assert vc > 5 * strips(epsilon, delta)
    assert f"requires {vc:,}." in answer_on_stage("From dimension to sample size", **goal)

    page, streak = page_called("From mistakes to PAC"), math.ceil(math.log(11 / delta) / epsilon)
    assert is_right(page, streak, changed(page, **goal)) and not is_right(page, streak - 1, changed(page, **goal))
    assert f"It is {streak:,}, so {11 * streak:,} examples" in answer_on_stage(page.title, **goal)

    page = page_called("Conjunctions are PAC learnable")
    assert is_right(page, math.ceil(10 / epsilon * math.log(10 / delta)), changed(page, **goal))


@pytest.mark.parametrize("k", [1, 2, 3])
def test_the_counts_hold_for_every_k(k):
    page = page_called("A column for each clause")
    assert is_right(page, sum(2**j * math.comb(5, j) for j in range(1, k + 1)), changed(page, k=k))
    page = page_called("Counting on the line")  # it asks about one interval, however many the class has
    runs = {(first, last) for first in range(10) for last in range(first, 10)}
    assert is_right(page, 1 + len(runs), changed(page, k=k))
    assert f"{{{1 + len(runs)}}}" in words(page, page.question.solution, changed(page, k=k))


def test_the_patients_story_names_its_own_sample_size():
    title = "Training error and true error"
    # The patients with fever and cough but without aches.
    assert f"With 8 patients, the true error is {0.7 * 0.6 * 0.3:.3f}." in answer_on_stage(title)
    text = answer_on_stage(title, m=40)
    assert "With 40 patients, the true error is 0." in text and "After the first eight patients" in text
    sample = changed(page_called(title), m=40).sample
    assert [row[2] for row in sample.X[:8][sample.y[:8]]] == [1]


def test_the_slide_of_the_sweep_is_not_marked_as_older_than_its_chart():
    title = "How tight is the bound?"
    text = on_stage(title, len(beats_of(page_called(title))) - 1, delta=0.2)
    assert "0.2" in text and "Before the change" not in text


# The answers to these hold for one setting only, which the question must therefore name.
FIXED = {
    "How tight is the bound?": [r"\varepsilon = 0.1", r"\delta = 0.05"],
    "A bit that is nearly always 1": ["100 examples"],
    "Three consistent learners": ["100 examples"],
    "A small sample": ["m = 40", r"\delta = 0.05"],
    "Noisy labels": ["80 such examples"],
    "Does the old bound hold?": ["300 examples", "rate 0.1", r"\varepsilon = 0.1"],
    "The training error falls": ["100 examples"],
    "After the last error": ["100 examples", "300 rounds"],
}


@pytest.mark.parametrize("title", FIXED)
def test_a_fixed_example_names_its_settings_and_keeps_them(title):
    page = page_called(title)
    question, other = page.question, changed(page, m=1_000, epsilon=0.02, delta=0.2)
    assert not question.follows_the_scene
    for parts in (question.prompt, question.solution):
        assert words(page, parts, other) == words(page, parts, page.scene)
    assert [each for each in FIXED[title] if each not in words(page, question.prompt, other)] == []


def test_the_fixed_examples_are_true_of_the_settings_that_they_name():
    assert (1 - 0.25 * 0.005) ** 100 > 0.8 and (1 - 0.25 * 0.005) ** 1_000 < 0.3  # that the rare bit survives
    page = page_called("A small sample")
    bound = (100 * math.log(2) + math.log(20)) / 40
    assert bound > 1 and f"at most {bound:.2f}." in words(page, page.question.solution, changed(page, m=1_000))

    def penalty(k):
        return math.sqrt(4 * k * math.log(math.e * 100 / (2 * k)) / 100) + math.sqrt(math.log(20 * k * (k + 1)) / 200)

    assert penalty(1) > 0.5 and penalty(2) - penalty(1) > 0.1
    page = page_called("A penalty for richness")
    assert words(page, page.question.hints[0], changed(page, m=1_000)).startswith("With 100 examples")
    assert words(page, "@k-penalty @k-best", changed(page, m=1_000)) == "3 3"


@pytest.mark.parametrize("leaves_first", [False, True])
def test_a_what_if_ends_with_its_page_but_a_readers_own_change_stays(leaves_first):
    title, document = "Rectangles are PAC learnable", Document()
    document.open_lesson(LESSON_OF[title])
    index = LESSON_OF[title].index_of(page_called(title).id)
    document.turn_to(index)
    document.history.edit(replace(document.scene, delta=0.02))
    document.enter_stage()
    document.history.edit(replace(document.scene, epsilon=0.3))
    if leaves_first:
        document.leave_stage()
        assert document.scene.epsilon == 0.3
    document.turn_to(index - 1)
    document.turn_to(index)
    assert (document.scene.epsilon, document.scene.delta) == (page_called(title).scene.epsilon, 0.02)
