"""Every figure that a lesson quotes is worked out again from its page's scene."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest

import pac_explorer as pac
from pac_explorer.files.chapters import course
from pac_explorer.files.glossary import glossary
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.script import scene_of
from pac_explorer.markup.outline import Prose, all_parts, divisions
from pac_explorer.model.classes.k_term_dnf import multiplied_out
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.experiments.boosting import margins, rounds_of
from pac_explorer.model.experiments.convergence import gaps
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.race import race
from pac_explorer.model.experiments.rademacher import coin_fits, exact_rademacher
from pac_explorer.model.experiments.realizability import listing_of
from pac_explorer.model.experiments.selection import Selection, contests, errors_by_k
from pac_explorer.model.experiments.sweep import sweeps
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.runs import run_for
from tests.lessons.made import filled, said

LESSONS = [open_lesson(path) for path in course() if "homework" not in path.name]
PAGES = {page.title: page for lesson in LESSONS for page in lesson.pages if page.question}
# Not the 2 of 2-CNF, nor a row of bits.
FIGURE = re.compile(r"(?<![\w.,])(?!0[01])[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?(?![0-9]|-[A-Za-z]|ⁿ)")


def error(scene):
    return run_for(scene).true_error.value


def asks(scene, bound_id, **changes):
    given = {"spec": scene.spec, "n": scene.n, "epsilon": scene.epsilon, "delta": scene.delta} | changes
    (bound,) = [each for each in bounds_for(given["spec"], given["n"]) if each.id == bound_id]
    return bound.m_for(given["epsilon"], given["delta"])


def mean_error(scene, class_id):
    return tally(setup_edits.with_spec(scene, class_id).experiment, 1_000).mean_error


def realised(scene):
    return growth(Points.of(scene.sample), scene.spec).count


def dimension(scene):
    return scene.spec.concept_class.capacity.vc_dimension(scene.n, 0)


def whole_class(scene):
    return bounds.finite_class(scene.log_size).epsilon_for(scene.m, scene.delta)


def positive(scene):
    return scene.oracle.target_error(Constant(False)).value


def suffices(scene):
    *_, last = sweeps(scene.experiment, scene.delta, 1_000)
    return last.suffices


def lower(scene):
    return bounds.lower_bound(dimension(scene), scene.epsilon, scene.delta)


def empty_strip(scene):
    return (1 - scene.epsilon / 4) ** scene.m


def by_k(scene):
    *_, found = errors_by_k(Selection.of(scene.oracle, scene.spec, scene.m, scene.view.test_size, scene.delta), 0)
    return found


def slivers(scene):
    """The tests of the tree that lie near no side of the target."""
    cuts = re.findall(r"([xy]) >= ([0-9.]+)", run_for(scene).answer.write(scene.names))
    return [(name, at) for name, at in cuts if min(abs(float(at) - side) for side in (0.2, 0.8)) > 0.05]


def complexity(scene):
    points = Points.of(scene.sample)
    if scene.m <= 12:
        return exact_rademacher(points, scene.spec, growth(points, scene.spec))
    return list(coin_fits(points, scene.spec, 100))[-1].complexity


def raced(scene, n):
    return list(race(scene.spec, scene.target.size()[0], scene.seed))[-1][n]


def first_fit(scene):
    return 1 + [each.training_errors for each in rounds_of(scene.attempt)].index(0)


# Beyond these, a page may quote only 0, 1 and the settings of its own scene.
FIGURES = {
    "Training error and true error": lambda s: [error(s), 10],  # the button +10
    "Trying every line": lambda s: [100, 20, math.comb(100, 20) / 1e20, 10],
    "How many lists?": lambda s: [asks(s, "finite"), math.exp(float(s.log_size) - math.lgamma(11)) ** 0.1],
    "Any sequence of classes": lambda s: [math.fsum(1 / (k * (k + 1)) for k in range(1, 10**4))],
    "Why not try them all?": lambda s: [2**s.n / 1e9 / (365.25 * 86_400) / 1e13, 10, s.sample.X.size],
    "Learning with “not”": lambda s: [s.reduction.count],
    "A column for each clause": lambda s: [
        s.reduction.count,
        2 * s.n,
        math.comb(s.n, 2),
        2**2,
        3,
        setup_edits.with_spec(s, k=3).reduction.count,
    ],
    "Two terms": lambda s: [multiplied_out(run_for(s).answer).size()[0]],
    "A perfect fit": lambda s: [error(s), positive(s)],
    "Probably": lambda s: [100 * tally(s.experiment, s.view.trials).failure_rate],
    "For every distribution": lambda s: [error(s)],
    "Four strips": lambda s: [asks(s, "strips"), 2 * s.n],
    "The price of ε and of δ": lambda s: [
        asks(s, "strips", **half) for half in ({}, {"epsilon": 0.05}, {"delta": 0.025})
    ],
    "Do we need them all?": lambda s: [asks(s, "strips"), pytest.approx(suffices(s), abs=1), 2 * s.n, 100 * s.delta],
    "Compression": lambda s: [
        2 * s.n,
        bounds.compression_draws(4, s.epsilon, s.delta),
        asks(s, "strips"),
        asks(s, "sharp"),
    ],
    "Tested somewhere else": lambda s: [error(s)],
    "Striking out variables": lambda s: [asks(s, "elimination")],
    "A bit that is nearly always 1": lambda s: [s.distribution.ones[2]],
    "All of H at once": lambda s: [listing_of(s.spec, s.n, s.bits).count],
    "One bound for every finite class": lambda s: [
        asks(s, "elimination"),
        asks(s, "finite"),
        2 * s.n,
        asks(s, "finite", n=20),
    ],
    "Parity": lambda s: [next(k for k in (1, 2) if run_for(setup_edits.with_spec(s, k=k)).answer)],
    "Three learners": lambda s: [
        s.target.size()[0],
        s.distribution.ones[-1],
        pytest.approx(mean_error(s, "monotone-conjunction"), abs=0.01),
        mean_error(s, "dnf"),
    ],
    "The bound against k": lambda s: [
        whole_class(s),
        k := run_for(s).answer.size()[0],
        bounds.occam(s.n, k).epsilon_for(s.m, s.delta),
        2,
    ],
    "Forty draws": lambda s: [s.target.size()[0], whole_class(s)],
    "Does the old bound hold?": lambda s: [asks(s, "finite")],
    "The price of assuming nothing": lambda s: [2**s.n, asks(s, "finite"), asks(s, "agnostic-finite")],
    "Three points": lambda s: [realised(s)],
    "Four points": lambda s: [2**s.sample.m, realised(s), dimension(s)],
    "A fifth point": lambda s: [dimension(s)],
    "From dimension to draws": lambda s: [asks(s, "strips"), asks(s, "vc")],
    "Thresholds": lambda s: [realised(s)],
    "Counting on the line": lambda s: [2, 2**s.sample.m, realised(s), realised(setup_edits.with_spec(s, k=2))],
    "Counting in the plane": lambda s: [dimension(s), realised(s), realised(setup_edits.with_spec(s, "disc"))],
    "Where the bound comes from": lambda s: [asks(s, "vc"), bounds.growth_draws(4, s.epsilon, s.delta)],
    "No free lunch": lambda s: [s.examples.m, 1 / 2, (1 - 1 / s.examples.m) ** s.m / 2],
    "Below and above": lambda s: [dimension(s), asks(s, "vc"), Scene.of(s.examples).delta, s.delta, lower(s)],
    "Every h at once": lambda s: [listing_of(s.spec, s.n, s.bits).count, 4],
    "The winner": lambda s: [
        (found := gaps(s.oracle, s.spec, s.sample)).training[found.pick],
        found.true[found.pick],
    ],
    "Fitting coins": lambda s: [100, complexity(s), pytest.approx(complexity(setup_edits.with_m(s, 100)), abs=0.02)],
    "A class of any kind": lambda s: [973, bounds.finite_class(bounds.ln(973)).m_for(s.epsilon, s.delta)],
    "More intervals": lambda s: [by_k(s).choice("true"), len(by_k(s).true), s.view.test_size],
    "A penalty for richness": lambda s: [by_k(s).choice("true"), by_k(s).choice("penalty"), 10 * s.m],
    "Which way is best?": lambda s: [s.view.test_size],
    "Higher degrees": lambda s: [by_k(s).choice("true")],
    "Growing a tree": lambda s: [run_for(s).answer.size()[0]],
    "Deeper trees": lambda s: [by_k(s).choice("validation"), run_for(s).answer.size()[0], len(slivers(s))],
    "One at a time": lambda s: [len(run_for(s).mistakes), run_for(s).mistake_bound.value],
    "Halving": lambda s: [size := listing_of(s.spec, s.n, s.bits).count, math.log2(size), 1011, 1101, 1110],
    "Can we lie?": lambda s: [len(run_for(s).mistakes)],
    "Weighted Majority": lambda s: [1 / math.log2(4 / 3)],
    "Many variables, few that matter": lambda s: [s.target.size()[0], 500, 1_000, *raced(s, 500), *raced(s, 1_000)],
    "From mistakes to PAC": lambda s: [s.n + 1, needed := math.ceil(10 * math.log(11 / s.delta)), 11 * needed],
    "A vote of stumps": lambda s: [10 * rounds_of(s.attempt)[0].error],
    "Why not that stump again?": lambda s: [rounds_of(s.attempt)[0].error, 0.5],
    "Why the error falls": lambda s: [2, first_fit(s)],
    "After the last error": lambda s: [
        first_fit(s),
        *(error(setup_edits.with_spec(s, k=k)) for k in (first_fit(s), s.spec.k)),
        *(margins(rounds_of(s.attempt)[:k], s.sample).min() for k in (first_fit(s), s.spec.k)),
    ],
    "Boosting wrong labels": lambda s: [5, error(setup_edits.with_spec(s, k=5)), error(s)],
    "A second bug": lambda s: [2],
    "Race it": lambda s: [0.2, 0.7, 0.3, 0.6],  # an example of text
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
    "Learning with “not”": "¬z₁ ∧ z₂ ∧ z₅",
    "Learning an OR": "z₂ ∨ z₅",
    "Two terms": "(z₁ ∧ z₂) ∨ (z₃ ∧ z₄)",
    "The majority of three": None,
    "One more negative": None,
    "XOR": None,
    "One wrong label": None,
    "Parity": None,
    "The shortest fit": "z₅",
    "Noisy labels": None,
    "A fifth point": None,
    "One interval": None,
}


def words_in(page, parts, outside=()):
    """As they are typed, but with the live numbers filled in."""
    text = "\n\n".join(part.text for part in all_parts(parts, outside) if isinstance(part, Prose))
    return re.sub(r"@\{[^{}]*\}|@[a-z-]*[a-z]", lambda live: filled(page, live[0]), text)


def answer(page):
    return words_in(page, page.question.solution) if page.question else ""


def asides(page):
    """The teacher's notes, and the words of each slide."""
    return [words_in(page, each.parts) for each in divisions(page.parts, "notes", "slides")]


def own_slides(page):
    return [beat for beat in beats_of(page) if beat.kind != "title"]


def prose(page):
    text = words_in(page, page.parts, ("notes", "slides", "question"))
    return re.sub(
        r"\$\$.*?\$\$", "", f"{text} {words_in(page, page.question.prompt if page.question else ())} {answer(page)}"
    )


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
    given = {0, 1, scene.n, scene.sample.m, scene.epsilon, scene.delta, scene.noise, scene.spec.k}
    for figure in quoted:
        assert float(figure.replace(",", "")) in given or any(rounds_to(value, figure) for value in computed), figure
    for value in computed:
        assert any(rounds_to(value, figure) for figure in quoted), value
    assert answer(page) and page.ask.knows_truth
    if page.ask.kind == "number":
        truth = number_in(compared(page.ask, "", scene, Work()).truth.removeprefix("about "))
        truth *= 100 if page.ask.quantity == "failure-rate" else 1
        assert any(
            abs(truth - float(figure.replace(",", ""))) <= max(page.ask.tolerance, 0.02 * truth)
            for figure in FIGURE.findall(answer(page))
        )


@pytest.mark.parametrize("title", PAGES)
def test_the_stage_quotes_no_figure_that_the_page_has_not_checked(title):
    page, scene = PAGES[title], PAGES[title].scene
    spoken = re.sub(r"\$.*?\$", "", " ".join(asides(page)).replace("$$", "$"))
    given = {0, 1, scene.n, scene.epsilon, scene.delta}
    assert {float(each.replace(",", "")) for each in FIGURE.findall(spoken)} <= given | {
        float(each.replace(",", "")) for each in FIGURE.findall(prose(page))
    }


def test_what_the_beats_with_scenes_of_their_own_claim():
    def last(title):
        beat = [each for each in own_slides(PAGES[title]) if each.scene or each.m][-1]
        return run_for(scene_of(PAGES[title], beat))

    for title in ("Concept classes", "Land animals", "Parity", "A perfect fit"):
        assert last(title).fit.verdict == "consistent"
    assert last("Training error and true error").true_error.value == 0
    assert len(last("One wrong label").mistakes) == 1
    assert last("Probably").true_error.value > 0.1
    two_terms = run_for(PAGES["Two terms"].scene)
    assert multiplied_out(two_terms.answer).write(two_terms.scene.names, UNICODE) in " ".join(
        asides(PAGES["Two terms"])
    )


@pytest.mark.parametrize("title", FINDINGS)
def test_the_learner_finds_what_the_answer_says(title):
    page, run = PAGES[title], run_for(PAGES[title].scene)
    if FINDINGS[title] is None:
        assert run.fit.verdict == "impossible"
    else:
        assert run.answer.write(page.scene.names, UNICODE) == FINDINGS[title]
        assert all(literal in prose(page) for literal in re.findall(r"¬?\w+", FINDINGS[title]))


@pytest.mark.parametrize(
    "title, class_id",
    [("Concept classes", "k-cnf"), ("Land animals", "conjunction"), ("The majority of three", "k-cnf")],
)
def test_the_class_that_an_answer_suggests_fits(title, class_id):
    assert run_for(setup_edits.with_spec(PAGES[title].scene, class_id)).fit.verdict == "consistent"


def test_elimination_always_fails_under_noise_and_the_fewest_errors_almost_never():
    experiment = PAGES["Does the old bound hold?"].scene.experiment
    assert tally(experiment, 100).failures == 100
    assert tally(replace(experiment, spec=LearnerSpec.of("monotone-conjunction", "fewest-errors")), 100).failures <= 1


def test_the_columns_and_examples_that_are_called_right_are():
    for page in PAGES.values():
        if page.ask.kind == "columns":
            assert set(page.ask.right) == run_for(page.scene).answer.columns(page.scene.n), page.title
    sample = PAGES["Mammals"].scene.sample
    assert PAGES["Mammals"].ask.right == tuple(np.flatnonzero(sample.y & ~sample.X[:, sample.names.index("walks")]))
    page = PAGES["Which draws matter?"]
    sample, h = page.scene.sample, run_for(page.scene).answer
    subsets = (rows for size in range(1, 5) for rows in itertools.combinations(sample.positives, size))
    assert [rows for rows in subsets if run_for(Scene.of(sample.take(np.array(rows)))).answer == h] == [page.ask.right]


def test_a_yes_or_no_agrees_with_its_reason_and_with_the_learner():
    asked = [page for page in PAGES.values() if page.ask.options == ("Yes", "No")]
    assert len(asked) > 10
    for page in asked:
        assert answer(page).startswith(page.ask.options[page.ask.right[0]]), page.title
        assert FINDINGS.get(page.title, "") is not None or page.ask.right == (1,), page.title


def test_every_lesson_ends_with_a_recap_and_every_kind_of_guess_is_used():
    assert all(lesson.pages[-1].title == "Recap" for lesson in LESSONS)
    assert {page.ask.kind for page in PAGES.values()} == {"choice", "number", "columns", "points", "box", "line"}
    assert any(page.scene.playing for page in LESSONS[0].pages)


def test_at_the_real_m_half_of_all_runs_have_an_empty_strip():
    # The target is 0.6 wide and the strips 1/24, so two that meet share a corner of 1/576.
    corners = {1: [0] * 4, 2: [1] * 4 + [0] * 2, 3: [2] * 4, 4: [4]}

    def some_empty(m):
        return sum((-1) ** (k + 1) * (1 - k * 0.025 + shared / 576) ** m for k in corners for shared in corners[k])

    assert some_empty(72) == pytest.approx(0.5, abs=0.01)
    assert next(m for m in range(999) if some_empty(m) <= 0.05) == 173


def test_training_error_lies_below_the_noise_on_average_but_above_it_on_the_page():
    scene = PAGES["More and more draws"].scene
    errors = [run_for(setup_edits.replay(scene, trial)).training_error for trial in range(100)]
    assert sum(errors) / 100 < scene.noise < errors[0]


def test_the_lab_s_drafts_fail_and_pass_as_it_says():
    lab = next(lesson for lesson in LESSONS if lesson.title.startswith("Lab"))
    draft, start, ending = (re.search(r"```\n(.*?)```", prose(page), re.DOTALL)[1] for page in lab.pages[:3])
    mended = draft.replace("y):\n", f"y):\n{start}")
    learners = []
    for source in (draft, mended, mended.replace("    return h\n", ending)):
        exec(source, space := {})
        learners.append(space["learn"])
    first, second, last = (pac.check(each, "rectangle") for each in learners)
    assert first.sample == [] and "raises ValueError" in first.fault
    assert len(second.sample) == 2 and second.sample[0][:-1] == second.sample[1][:-1] and last.passed

    def halfway(X, y):
        low, high = X[y].min(axis=0), X[y].max(axis=0)
        level = ((low <= X) & (high >= X))[:, ::-1]
        below, above = np.where(level & (low > X), X, 0).max(axis=0), np.where(level & (high < X), X, 1).min(axis=0)
        return " x ".join(f"[{a}, {b}]" for a, b in zip((low + below) / 2, (high + above) / 2, strict=True))

    m = PAGES["Race it"].scene.m
    ours, theirs, better = (
        pac.run_trials("rectangle", learner=f, m=m, trials=300) for f in (None, learners[2], halfway)
    )
    assert abs(ours.failures - theirs.failures) <= theirs.too_close
    assert better.mean_error < ours.mean_error and better.failures <= ours.failures / 2


def test_what_the_lessons_on_overfitting_claim():
    scene = PAGES["More intervals"].scene
    few, many = by_k(scene), by_k(setup_edits.with_m(scene, 10 * scene.m))
    assert few.training[-1] == 0 and few.true[0] > few.true[2] < few.true[-1]
    assert many.true[-1] - many.true[2] < (few.true[-1] - few.true[2]) / 3 and many.choice("penalty") == many.choice(
        "true"
    )
    flattery = []
    for held_out in (20, 200):
        *_, found = contests(Selection.of(scene.oracle, scene.spec, scene.m, held_out, scene.delta), 60)
        errors = {way: each.mean() for way, each in found.errors.items()}
        assert errors["validation"] < min(errors["training"], errors["penalty"])
        flattery.append(errors["validation"] - found.winning_validation)
    assert flattery[0] > 0.02 > flattery[1]
    assert run_for(PAGES["Growing a tree"].scene).answer.no == Constant(False)


def test_the_chosen_tree_tests_each_side_and_its_other_tests_fit_flipped_labels():
    scene = PAGES["Deeper trees"].scene
    tree, X = run_for(scene).answer, scene.sample.X
    assert tree.write(scene.names).count("if ") == 4 + len(slivers(scene)) == 7
    far_from_the_box = np.abs(X - 0.5).max(axis=1) > 0.35
    accepted = far_from_the_box & tree.predict(X)
    assert accepted.any() and scene.draws.flipped[accepted].all()


# Wherever the course makes a claim, the same passage must give the condition without which it is false.
CONDITIONS = [
    (r"\(R/(γ|\\gamma)\)", r"append|then lie within"),
    (r"(any|every) learner that (fits|returns a fit)", r"a fit from (H|the class)"),
    (r"1/ε² draws", r"Arbitrary labels"),
    (r"\{32", r"skew.*\\ln\\frac\{1\}\{\\delta\}"),
    (r"no learner (beats|does better on them than) (a coin|random guessing)", r"on average over"),
    (
        r"never (make )?more than 5|mistake bound holds|most mistakes that an online",
        r"(if|provided that) some .* (fits|is consistent with)",
    ),
    (r"learner can promise fewer", r"deterministic"),
    (r"has error at most|then has error|\\text\{true\} \\le|near the diagonal", r"at least 1 − δ|all but a share δ"),
    (r"It is lower|flatters", r"on average"),
]


@pytest.mark.parametrize("claim, condition", CONDITIONS)
def test_a_claim_comes_with_its_condition(claim, condition):
    cards = [term.meaning for term in glossary().values()]
    for lesson in LESSONS:
        for page in lesson.pages:
            cards += [page.text, answer(page), *asides(page)]
    claiming = [card for card in cards if re.search(claim, card)]
    assert claiming
    assert [card for card in claiming if not re.search(condition, card, re.DOTALL | re.IGNORECASE)] == []


def test_what_the_lessons_on_richness_claim():
    scene = PAGES["Points on a circle"].scene
    assert realised(scene) == 2**8
    page = PAGES["Counting in the plane"]
    in_a_line = next(beat.scene for beat in own_slides(page) if "three in a line" in said(beat.blocks))
    assert realised(in_a_line) == realised(page.scene) - 2
    *_, never, learns = (
        run_for(scene_of(page, beat)) for page in [PAGES["A hull that never learns"]] for beat in own_slides(page)
    )
    assert never.true_error.value == 1 and learns.true_error.value < 0.1
    scene = PAGES["Below and above"].scene
    real = suffices(scene)
    assert asks(scene, "vc") == asks(scene, "vc", delta=0.05) == math.ceil(320 * math.log2(130)) == 2248
    assert abs(asks(scene, "sharp") - real) < min(real - lower(scene), asks(scene, "vc") - real)


def test_what_the_lesson_on_mistakes_claims():
    forced = run_for(own_slides(PAGES["Halving"])[-1].scene)
    assert len(forced.mistakes) == forced.mistake_bound.value == 4
    assert run_for(PAGES["Can we lie?"].scene).contradicted and run_for(PAGES["Weighted Majority"].scene).contradicted
    sample = PAGES["Winnow"].scene.sample
    assert np.array_equal(sample.y, sample.X[:, 0] | sample.X[:, 1])
    assert run_for(PAGES["The perceptron, online"].scene).mistake_bound
    for signs in itertools.product([True, False], repeat=4):
        scene = PAGES["Be the learner"].scene
        for sign in signs:
            scene = run_for(scene).labelling(sign)(scene)
        assert run_for(scene).probe is None and realised(scene) == 16
    scene = PAGES["Bisected for ever"].scene
    for turn in range(30):
        scene = run_for(scene).labelling(turn % 3 == 0)(scene)
    assert scene.sample.X[~scene.sample.y].max() < scene.sample.X[scene.sample.y].min()


def test_what_the_lesson_on_boosting_claims():
    scene = PAGES["A vote of stumps"].scene
    rounds = rounds_of(scene.attempt)
    assert sum(each.stump.predict(scene.sample.X) != scene.sample.y for each in rounds).max() == 1
    assert 2 * max(each.alpha for each in rounds) < sum(each.alpha for each in rounds)
    errors = [each.training_errors for each in rounds_of(PAGES["Why the error falls"].scene.attempt)]
    assert np.diff(errors).max() > 0
    assert run_for(own_slides(PAGES["Boosting on XOR"])[-1].scene).fit.verdict == "impossible"
    late = PAGES["After the last error"].scene
    first, last = (margins(rounds_of(late.attempt)[:k], late.sample) for k in (first_fit(late), late.spec.k))
    assert last.min() > first.min() and (last < first).mean() > 0.5
    assert rounds_of(PAGES["A perfect stump"].scene.attempt)[0].error == 0
    scene = PAGES["Boosting wrong labels"].scene
    weights, flipped = run_for(scene.showing(panel="algorithm", step=20)).boost.weights, scene.draws.flipped
    assert weights[flipped].mean() > 3 * weights[~flipped].mean() and run_for(scene).training_error == 0
