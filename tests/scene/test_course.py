"""Every figure that a lesson quotes is worked out again from its page's scene."""

import re
from dataclasses import replace

import pytest

from pac_explorer.files.lesson_file import course, open_lesson
from pac_explorer.lessons.goals import progress
from pac_explorer.lessons.script import scene_of
from pac_explorer.model.classes.k_term_dnf import multiplied_out
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.method import Method
from pac_explorer.model.experiments.realizability import listing_of
from pac_explorer.model.experiments.shattering import labellings
from pac_explorer.model.experiments.sweep import sweeps
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.views.situation import Situation

PAGES = {page.title: page for path in course() for page in open_lesson(path).pages}
# Not the 2 of 2-CNF, nor a row of bits.
FIGURE = re.compile(r"(?<![\w.,])(?!0[01])[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?![0-9]|-[A-Za-z]|ⁿ)")


def error(scene):
    return Situation(scene).true_error.value


def asks(scene, bound_id, **changes):
    given = {"method": scene.method, "n": scene.n, "epsilon": scene.epsilon, "delta": scene.delta} | changes
    (bound,) = [each for each in bounds_for(given["method"], given["n"]) if each.id == bound_id]
    return bound.m_for(given["epsilon"], given["delta"])


def mean_error(scene, class_id):
    return tally(setup_edits.with_method(scene, class_id).experiment, 1_000).mean_error


def realised(scene):
    return sum(each.hypothesis is not None for each in labellings(scene.sample, scene.method))


def dimension(scene):
    return scene.method.concept_class.capacity.vc_dimension(scene.n, 0)


def whole_class(scene):
    return bounds.finite_class(scene.log_size).epsilon_for(scene.m, scene.delta)


def positive(scene):
    return scene.source.target_error(Constant(False)).value


def suffices(scene):
    *_, last = sweeps(scene.experiment, scene.delta, 1_000)
    return last.suffices


def empty_strip(scene):
    return (1 - scene.epsilon / 4) ** scene.m


# Beyond these, a page may quote only 0, 1 and the settings of its own scene.
FIGURES = {
    "Training error and true error": lambda s: [error(s)],
    "Why not try them all?": lambda s: [2**s.n / 1e9 / (365.25 * 86_400) / 1e13, 10, s.sample.X.size],
    "Negations are more columns": lambda s: [s.reduction.count],
    "A column for each clause": lambda s: [s.reduction.count, 3, setup_edits.with_method(s, k=3).reduction.count],
    "Two terms": lambda s: [multiplied_out(Situation(s).answer).size()[0]],
    "Memorising satisfies it": lambda s: [error(s), positive(s)],
    "Why δ": lambda s: [100 * tally(s.experiment, 20_000).failure_rate],
    "For every distribution": lambda s: [error(s)],
    "Four strips": lambda s: [asks(s, "strips"), 2 * s.n],
    "The price of ε and of δ": lambda s: [
        asks(s, "strips", **half) for half in ({}, {"epsilon": 0.05}, {"delta": 0.025})
    ],
    "Do we need them all?": lambda s: [pytest.approx(suffices(s), abs=1), 2 * s.n, 100 * s.delta],
    "Four draws decide": lambda s: [
        2 * s.n,
        bounds.compression_draws(4, s.epsilon, s.delta),
        asks(s, "strips"),
        asks(s, "sharp"),
    ],
    "Tested somewhere else": lambda s: [error(s)],
    "Striking out variables": lambda s: [asks(s, "elimination")],
    "A bit that is nearly always 1": lambda s: [s.distribution.ones[2]],
    "All of H at once": lambda s: [listing_of(s.method, s.n).count],
    "One bound for every finite class": lambda s: [
        asks(s, "elimination"),
        asks(s, "finite"),
        2 * s.n,
        asks(s, "finite", n=20),
    ],
    "Parity": lambda s: [next(k for k in (1, 2) if Situation(setup_edits.with_method(s, k=k)).answer)],
    "The razor cuts": lambda s: [
        s.target.size()[0],
        s.distribution.ones[-1],
        pytest.approx(mean_error(s, "monotone-conjunction"), abs=0.01),
        mean_error(s, "dnf"),
    ],
    "The bound against k": lambda s: [
        whole_class(s),
        k := Situation(s).answer.size()[0],
        bounds.occam(s.n, k).epsilon_for(s.m, s.delta),
        2,
    ],
    "Too few draws": lambda s: [s.target.size()[0], whole_class(s)],
    "Does the old bound hold?": lambda s: [asks(s, "finite")],
    "The price of assuming nothing": lambda s: [asks(s, "finite"), asks(s, "agnostic-finite")],
    "Three points": lambda s: [realised(s)],
    "Four points": lambda s: [2**s.sample.m, realised(s), dimension(s)],
    "A fifth point": lambda s: [dimension(s)],
    "From dimension to draws": lambda s: [asks(s, "strips"), asks(s, "vc")],
    "Joint and conditional probability": lambda s: [positive(s), positive(s) / s.distribution.ones[0]],
    "Independence": lambda s: [s.epsilon / 4, empty_strip(s)],
    "The union bound": lambda s: [empty_strip(s), 4 * empty_strip(s)],
}
# What the answer says the learner finds: a formula that it quotes, or that nothing fits.
FINDINGS = {
    "Examples": "free ∧ click",
    "Concept classes": None,
    "Birds": "feathers ∧ eggs ∧ walks",
    "Mammals": "milk",
    "Land animals": None,
    "Five rows, step by step": "z₂ ∧ z₅",
    "One more row": None,
    "Negations are more columns": "¬z₁ ∧ z₂ ∧ z₅",
    "OR is AND in a mirror": "z₂ ∨ z₅",
    "Two terms": "(z₁ ∧ z₂) ∨ (z₃ ∧ z₄)",
    "The majority of three": None,
    "A negative inside": None,
    "XOR": None,
    "One wrong label ends it": None,
    "Parity": None,
    "The shortest fit": "z₅",
    "Noisy labels": None,
    "A fifth point": None,
}


def prose(page):
    return re.sub(r"\$\$.*?\$\$", "", f"{page.text} {page.question} {page.answer}")


def rounds_to(value, figure):
    number = float(figure.replace(",", ""))
    if not isinstance(value, int | float):
        return number == value
    return abs(value - number) <= 0.5001 * 10 ** -len(figure.partition(".")[2])


@pytest.mark.parametrize("title", PAGES)
def test_every_figure_on_the_page_is_the_models(title):
    page = PAGES[title]
    scene, quoted = page.scene, FIGURE.findall(prose(page))
    computed = FIGURES[title](scene) if title in FIGURES else []
    given = {0, 1, scene.n, scene.sample.m, scene.epsilon, scene.delta, scene.noise, scene.method.k}
    for figure in quoted:
        assert float(figure.replace(",", "")) in given or any(rounds_to(value, figure) for value in computed), figure
    for value in computed:
        assert any(rounds_to(value, figure) for figure in quoted), value
    assert bool(page.question and page.answer) != bool(page.goal)


@pytest.mark.parametrize("title", PAGES)
def test_the_stage_quotes_no_figure_that_the_page_has_not_checked(title):
    page, scene = PAGES[title], PAGES[title].scene
    spoken = re.sub(r"\$.*?\$", "", " ".join([page.notes, *(beat.text for beat in page.beats)]).replace("$$", "$"))
    given = {0, 1, scene.n, scene.epsilon, scene.delta}
    assert {float(each) for each in FIGURE.findall(spoken)} <= given | {
        float(each.replace(",", "")) for each in FIGURE.findall(prose(page))
    }


def test_what_the_beats_with_scenes_of_their_own_claim():
    def last(title):
        beat = [each for each in PAGES[title].beats if each.scene or each.m][-1]
        return Situation(scene_of(PAGES[title], beat))

    for title in ("Concept classes", "Land animals", "Parity", "Memorising satisfies it"):
        assert last(title).fit.verdict == "consistent"
    assert last("Training error and true error").true_error.value == 0
    assert len(last("One wrong label ends it").mistakes) == 1
    assert last("Why δ").true_error.value > 0.1
    two_terms = Situation(PAGES["Two terms"].scene)
    assert multiplied_out(two_terms.answer).write(two_terms.scene.names, UNICODE) in PAGES["Two terms"].beats[-2].text


@pytest.mark.parametrize("title", FINDINGS)
def test_the_learner_finds_what_the_answer_says(title):
    page, now = PAGES[title], Situation(PAGES[title].scene)
    if FINDINGS[title] is None:
        assert now.fit.verdict == "impossible"
    else:
        assert now.answer.write(page.scene.names, UNICODE) == FINDINGS[title]
        assert all(literal in prose(page) for literal in re.findall(r"¬?\w+", FINDINGS[title]))


@pytest.mark.parametrize(
    "title, class_id",
    [("Concept classes", "k-cnf"), ("Land animals", "conjunction"), ("The majority of three", "k-cnf")],
)
def test_the_class_that_an_answer_suggests_fits(title, class_id):
    assert Situation(setup_edits.with_method(PAGES[title].scene, class_id)).fit.verdict == "consistent"


def test_elimination_always_fails_under_noise_and_the_fewest_errors_almost_never():
    experiment = PAGES["Does the old bound hold?"].scene.experiment
    assert tally(experiment, 100).failures == 100
    assert tally(replace(experiment, method=Method.of("monotone-conjunction", "fewest-errors")), 100).failures <= 1


def test_no_homework_is_done_before_it_is_begun():
    homework = [page for page in PAGES.values() if page.goal]
    assert len(homework) == 6
    assert not any(progress(page.goal, page.scene, page.scene)[0] for page in homework)


def test_at_the_real_m_half_of_all_runs_have_an_empty_strip():
    # The target is 0.6 wide and the strips 1/24, so two that meet share a corner of 1/576.
    corners = {1: [0] * 4, 2: [1] * 4 + [0] * 2, 3: [2] * 4, 4: [4]}

    def some_empty(m):
        return sum((-1) ** (k + 1) * (1 - k * 0.025 + shared / 576) ** m for k in corners for shared in corners[k])

    assert some_empty(72) == pytest.approx(0.5, abs=0.01)
    assert next(m for m in range(999) if some_empty(m) <= 0.05) == 173


def test_training_error_lies_below_the_noise_on_average_but_above_it_on_the_page():
    scene = PAGES["Two curves meet"].scene
    errors = [Situation(setup_edits.replay(scene, trial)).training_error for trial in range(100)]
    assert sum(errors) / 100 < scene.noise < errors[0]
