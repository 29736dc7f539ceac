"""Every figure that a lesson quotes is worked out again from its page's scene."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest

import pac_explorer as pac
from pac_explorer.files.chapters import chapters, course, course_lesson
from pac_explorer.files.course_terms import bold_in, introductions
from pac_explorer.files.glossary import glossary, term_called
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.script import scene_of
from pac_explorer.markup.outline import STATEMENTS, Prose, all_parts, divisions
from pac_explorer.model.classes.k_term_dnf import multiplied_out
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.uniform import Uniform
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
from pac_explorer.model.experiments.tails import tails
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.live.sheets import SHEETS
from pac_explorer.views.runs import run_for
from pac_explorer.views.text import Paragraph
from tests.lessons.made import filled

LESSONS = [open_lesson(path) for path in course() if "homework" not in path.name]
EVERY_PAGE = {f"{lesson.title}: {page.title}": page for lesson in LESSONS for page in lesson.pages}
# Of two pages with one title, the earlier.
PAGES = {page.title: page for page in reversed(EVERY_PAGE.values())}
ASKING = [page for page in EVERY_PAGE.values() if page.question]
LIVE = re.compile(r"@\{[^{}]*\}|@[a-z-]*[a-z]")
ALGEBRA = r"(?<![0-9.])[0-9](?![0-9]|\.[0-9])"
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


# The numbers of each page, whether typed or live, as the model or a closed form has them.
FIGURES = {
    "Training error and true error": lambda s: [error(s), 10],  # the button +10
    "Why not try them all?": lambda s: [2**s.n / 1e9 / (365.25 * 86_400) / 1e13, s.sample.X.size],
    "Learning with “not”": lambda s: [2 * s.n],
    "A column for each clause": lambda s: [2 * s.n + 4 * math.comb(s.n, 2)],
    "Two terms": lambda s: [multiplied_out(run_for(s).answer).size()[0]],
    "A few terms are hard to find": lambda s: [1010],  # a row
    "The majority of three": lambda s: [101, 110],  # rows
    "A perfect memory": lambda s: [error(s)],
    "Why allow a failure?": lambda s: [100 * tally(s.experiment, s.view.trials).failure_rate],
    "Rectangles are PAC learnable": lambda s: [176],
    "The compression bound": lambda s: [176, math.comb(176, 4) * 0.9**172, 204, 76],
    "The price of ε and of δ": lambda s: [asks(s, "strips", **half) for half in ({"epsilon": 0.05}, {"delta": 0.025})],
    "How tight is the bound?": lambda s: [asks(s, "strips"), pytest.approx(suffices(s), abs=1)],
    "Conjunctions are PAC learnable": lambda s: [530],
    "A bit that is nearly always 1": lambda s: [s.distribution.ones[2]],
    "All hypotheses at once": lambda s: [listing_of(s.spec, s.n, s.bits).count],
    "Counting conjunctions": lambda s: [140, 1_199],
    "Counting decision lists": lambda s: [320],
    "Three consistent learners": lambda s: [
        s.distribution.ones[-1],
        pytest.approx(mean_error(s, "monotone-conjunction"), abs=0.01),
        mean_error(s, "dnf"),
    ],
    "The bound for sparse conjunctions": lambda s: [
        whole_class(s),
        bounds.occam(s.n, run_for(s).answer.size()[0]).epsilon_for(s.m, s.delta),
    ],
    "A small sample": lambda s: [whole_class(s)],
    "Does the old bound hold?": lambda s: [asks(s, "finite")],
    "The price of assuming nothing": lambda s: [asks(s, "finite"), 2_125],
    "Every hypothesis at once": lambda s: [(bounds.hoeffding_gap(1, 1, 0.1) / bounds.hoeffding_gap(1, 2, 0.1)) ** 4],
    "The winner's training error": lambda s: [
        (found := gaps(s.oracle, s.spec, s.sample)).training[found.pick],
        found.true[found.pick],
    ],
    "Matching random labels": lambda s: [
        complexity(s),
        pytest.approx(complexity(setup_edits.with_m(s, 100)), abs=0.02),
    ],
    "Choosing the right bound": lambda s: [973, bounds.finite_class(bounds.ln(973)).m_for(s.epsilon, s.delta)],
    "Intervals": lambda s: [s.vc_dimension],
    "Four points": lambda s: [14],
    "The VC dimension of rectangles": lambda s: [dimension(s)],
    "From dimension to sample size": lambda s: [2_248],
    "Counting on the line": lambda s: [56],
    "Counting in the plane": lambda s: [32, realised(setup_edits.with_spec(s, "disc"))],
    "The double-sample theorem": lambda s: [2_248, 877],
    "Would another learner do better?": lambda s: [1 / 2],
    "Growing a tree": lambda s: [run_for(s).answer.size()[0]],
    "The Halving algorithm": lambda s: [math.log2(listing_of(s.spec, s.n, s.bits).count), 1011, 1101, 1110],
    "Many variables, few that matter": lambda s: [500, 1_000, *raced(s, 500), *raced(s, 1_000)],
    "From mistakes to PAC": lambda s: [needed := math.ceil(10 * math.log(11 / s.delta)), 11 * needed],
    "Why not the same stump again?": lambda s: [first := rounds_of(s.attempt)[0].error, 1 - first, 0.5],
    "The training error falls": lambda s: [first_fit(s)],
    "After the last error": lambda s: [
        first_fit(s),
        s.spec.k,
        *(error(setup_edits.with_spec(s, k=k)) for k in (first_fit(s), s.spec.k)),
        *(margins(rounds_of(s.attempt)[:k], s.sample).min() for k in (first_fit(s), s.spec.k)),
    ],
    "Boosting wrong labels": lambda s: [error(setup_edits.with_spec(s, k=5)), error(s), s.spec.k],
    "Agnostic learning": lambda s: [4],
    "VC dimension": lambda s: [bounds.sauer(2, 5)],
    "A second bug": lambda s: [2],
    "Race it": lambda s: [0.2, 0.7, 0.3, 0.6],  # an example of text
    "Joint and conditional probability": lambda s: [positive(s) / s.distribution.ones[0]],
    "Marginalization": lambda s: [tails(s.oracle, s.m).p],
    "Independence": lambda s: [empty_strip(s)],
    "The union bound": lambda s: [4 * empty_strip(s)],
    "Hoeffding's inequality": lambda s: [bounds.hoeffding(bounds.ln(1)).m_for(0.05, 0.05)],
}
FIGURES_OF = {id(PAGES[title]): figures for title, figures in FIGURES.items()} | {
    id(EVERY_PAGE["5.1 Shattering: Half-spaces"]): lambda s: [dimension(s)],
    id(EVERY_PAGE["Revision in an hour: Finite classes"]): lambda s: [
        0.01,
        bounds.finite_class(bounds.ln(2**20)).m_for(0.1, 0.01),
    ],
}
# What the answer says the learner finds: a formula that it quotes, or that nothing fits.
FINDINGS = {
    "A spam filter": "free ∧ click",
    "Hypothesis classes": None,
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
    "Sparse conjunctions": "z₅",
    "Noisy labels": None,
    "A fifth point": None,
    "One interval": None,
}


def typed_in(parts, outside=()):
    return "\n\n".join(part.text for part in all_parts(parts, outside) if isinstance(part, Prose))


def words_in(page, parts, outside=()):
    """As they are typed, but with the live numbers filled in."""
    return LIVE.sub(lambda live: filled(page, live[0]), typed_in(parts, outside))


def answer(page):
    return words_in(page, page.question.solution) if page.question else ""


def own_slides(page):
    return [beat for beat in beats_of(page) if beat.scene or beat.m]


def prose(page):
    return words_in(page, page.parts, ("notes",))


def figures_in(text):
    """In a formula, a single digit is algebra. The numbers of chapters, lists, years and minutes are no claims."""
    text = re.sub(r"(?ms)^### Further reading.*|^[0-9]\. ", "", text)
    text = re.sub(r"\(#[\w-]+\)|[Cc]hapters?\s+[0-9](\s+and\s+[0-9])?|[0-9]+(\s+minutes|\s+for the next)", "", text)
    text = re.sub(r"\\t?frac(\{[^{}]*\}|[0-9]){2}|\\binom[0-9]{2}", "x", text)
    return FIGURE.findall(re.sub(r"\$+[^$]*\$+", lambda formula: re.sub(ALGEBRA, "", formula[0]), text))


def rounds_to(value, figure):
    number = float(figure.replace(",", ""))
    if not isinstance(value, int | float):
        return number == value
    return abs(value - number) <= 0.5001 * 10 ** -len(figure.partition(".")[2])


@pytest.mark.parametrize("name", EVERY_PAGE)
def test_every_number_on_the_page_is_live_or_the_models(name):
    page = EVERY_PAGE[name]
    scene, computed = page.scene, FIGURES_OF.get(id(page), lambda s: [])(page.scene)
    given = {0, 1, scene.n if page.has_scene else 0, scene.sample.m, scene.epsilon, scene.delta, scene.noise}
    for figure in figures_in(LIVE.sub("", typed_in(page.parts, ("notes",)))):
        assert float(figure.replace(",", "")) in given or any(rounds_to(value, figure) for value in computed), figure
    text = prose(page)
    for value in computed:
        assert any(rounds_to(value, figure) for figure in FIGURE.findall(text)), value
    assert [live for live in LIVE.findall(typed_in(page.parts)) if filled(page, live) in ("?", "…")] == []


def test_each_number_that_is_marked_right_is_the_one_in_the_solution():
    for page in (page for page in ASKING if page.ask.kind == "number" and page.ask.knows_truth):
        truth = number_in(compared(page.ask, "", page.scene, Work()).truth.removeprefix("about "))
        truth *= 100 if page.ask.quantity == "failure-rate" else 1
        quoted = [float(figure.replace(",", "")) for figure in FIGURE.findall(answer(page))]
        assert any(abs(truth - each) <= max(page.ask.tolerance, 0.02 * truth) for each in quoted), page.title


def test_every_wrong_option_has_feedback_and_every_other_question_a_hint():
    for page in ASKING:
        ask, question = page.ask, page.question
        wrong = [question.option_feedback[place] for place in range(len(ask.options)) if place not in ask.right]
        assert question.solution and (all(wrong) and wrong if ask.kind == "choice" else question.hints), page.title


def test_no_known_mistake_is_the_right_answer():
    for page in ASKING:
        for feedback in page.question.feedback:
            mistake = filled(page, f"@{{{feedback.get('if')}}}").replace(",", "")
            assert compared(page.ask, mistake, page.scene, Work()).right is False, (page.title, mistake)


def test_no_slider_stands_at_the_answer():
    for page in ASKING:
        sliders = {page.scene.m if page.scene.draws_on else None, page.scene.spec.k if page.scene.view.chart else None}
        if page.ask.kind == "number" and page.ask.knows_truth and page.title != "Growing a tree":
            assert number_in(compared(page.ask, "", page.scene, Work()).truth.removeprefix("about ")) not in sliders


def test_what_the_slides_with_scenes_of_their_own_claim():
    def last(title):
        return run_for(scene_of(PAGES[title], own_slides(PAGES[title])[-1]))

    for title in ("Hypothesis classes", "Land animals", "Parity", "A perfect memory"):
        assert last(title).fit.verdict == "consistent"
    assert last("Training error and true error").true_error.value == 0
    assert len(last("One wrong label").mistakes) == 1
    assert last("Why allow a failure?").true_error.value > 0.1
    assert last("Examples from the circle").true_error.value == 1
    two_terms = run_for(PAGES["Two terms"].scene)
    assert multiplied_out(two_terms.answer).write(two_terms.scene.names, UNICODE) in answer(PAGES["Two terms"])


def test_three_terms_colour_the_graph_until_it_is_complete():
    scene = PAGES["A few terms are hard to find"].scene
    complete = example_edits.add(scene, np.array([[0, 1, 1, 0], [1, 0, 1, 0]]), np.zeros(2, bool))
    assert (run_for(scene).fit.verdict, run_for(complete).fit.verdict) == ("consistent", "impossible")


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
    [("Hypothesis classes", "k-cnf"), ("Land animals", "conjunction"), ("The majority of three", "k-cnf")],
)
def test_the_class_that_an_answer_suggests_fits(title, class_id):
    assert run_for(setup_edits.with_spec(PAGES[title].scene, class_id)).fit.verdict == "consistent"


def test_elimination_always_fails_under_noise_and_the_fewest_errors_almost_never():
    experiment = PAGES["Does the old bound hold?"].scene.experiment
    assert tally(experiment, 100).failures == 100
    assert tally(replace(experiment, spec=LearnerSpec.of("monotone-conjunction", "fewest-errors")), 100).failures <= 1


def test_the_columns_and_examples_that_are_called_right_are():
    for page in ASKING:
        if page.ask.kind == "columns":
            assert set(page.ask.right) == run_for(page.scene).answer.columns(page.scene.n), page.title
    sample = PAGES["Mammals"].scene.sample
    assert PAGES["Mammals"].ask.right == tuple(np.flatnonzero(sample.y & ~sample.X[:, sample.names.index("walks")]))
    page = PAGES["Which examples matter?"]
    sample, h = page.scene.sample, run_for(page.scene).answer
    subsets = (rows for size in range(1, 5) for rows in itertools.combinations(sample.positives, size))
    assert [rows for rows in subsets if run_for(Scene.of(sample.take(np.array(rows)))).answer == h] == [page.ask.right]


def test_a_yes_or_no_agrees_with_its_reason_and_with_the_learner():
    asked = [page for page in ASKING if page.ask.options == ("Yes", "No")]
    assert len(asked) > 10
    for page in asked:
        assert answer(page).startswith(page.ask.options[page.ask.right[0]]), page.title
        assert FINDINGS.get(page.title, "") is not None or page.ask.right == (1,), page.title


def test_every_kind_of_guess_is_used():
    assert {page.ask.kind for page in ASKING} == {"choice", "number", "columns", "points", "box", "line"}
    assert any(page.scene.playing for page in LESSONS[0].pages)


@pytest.mark.parametrize("chapter", chapters()[:9], ids=lambda chapter: chapter.title)
def test_a_chapter_has_its_aims_prerequisites_time_summary_and_references(chapter):
    first, last = course_lesson(chapter.paths[0]).pages[0], course_lesson(chapter.paths[-1]).pages[-1]
    opening = " ".join(first.text.split())
    assert "you should be able to" in opening and "You need" in opening and re.search("takes? about .*hour", opening)
    assert "minutes" in typed_in(divisions(first.parts, "notes"))
    assert last.title == "Summary of the chapter" and "Further reading" in last.text


def test_a_theorem_is_proved_or_says_that_it_is_not():
    for lesson in LESSONS:
        for place, page in enumerate(lesson.pages):
            for statement in divisions(page.parts, *STATEMENTS):
                is_proved = any(divisions(each.parts, "proof") for each in lesson.pages[place : place + 2])
                said = " ".join(f"{statement.get('name')} {page.text}".split())
                assert is_proved or re.search("without proof|only (state|sketch)|next lesson", said), page.title


def test_the_glossary_has_what_the_course_defines_and_leads_to_its_page():
    definitions = [each for page in EVERY_PAGE.values() for each in divisions(page.parts, "definition")]
    assert [name for each in definitions for name in bold_in(each.parts) if not term_called(name)] == []
    assert [term.name for term in glossary().values() if term not in introductions()] == ["Seed"]
    found = introductions()[glossary()["VC dimension"]]
    assert found.page.title == "The VC dimension" and "largest set" in Paragraph.of(found.statement).text


def test_the_sheets_have_the_published_numbers():
    rows = {line.split(" | ")[0][2:]: line for sheet in SHEETS.values() for line in sheet().splitlines()}
    assert rows["Conjunctions"] == "| Conjunctions | 59,050 | 10 | 140 |"
    assert rows["Axis-parallel rectangles"].endswith("| infinite | 4 | 2,248 |")
    assert re.findall("requires ([0-9,]+) examples", SHEETS["realizable-bounds"]()) == ["176", "530", "100", "2,248"]
    assert re.findall("requires ([0-9,]+) examples", SHEETS["agnostic-bounds"]()) == ["532", "2,125", "12,607"]


def test_at_the_real_m_half_of_all_runs_have_an_empty_strip():
    # The target is 0.6 wide and the strips 1/24, so two that meet share a corner of 1/576.
    corners = {1: [0] * 4, 2: [1] * 4 + [0] * 2, 3: [2] * 4, 4: [4]}

    def some_empty(m):
        return sum((-1) ** (k + 1) * (1 - k * 0.025 + shared / 576) ** m for k in corners for shared in corners[k])

    assert some_empty(72) == pytest.approx(0.5, abs=0.01)
    assert next(m for m in range(999) if some_empty(m) <= 0.05) == 173


def test_training_error_lies_below_the_noise_on_average_but_above_it_on_the_page():
    scene = PAGES["The least possible error"].scene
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
        for j in (0, 1):
            level = X[(low[1 - j] <= X[:, 1 - j]) & (X[:, 1 - j] <= high[1 - j]), j]
            low[j] = (low[j] + level[level < low[j]].max(initial=0)) / 2
            high[j] = (high[j] + level[level > high[j]].min(initial=1)) / 2
        assert not ((low <= X[~y]) & (high >= X[~y])).all(axis=1).any()
        return " x ".join(f"[{a}, {b}]" for a, b in zip(low, high, strict=True))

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
    scene = setup_edits.with_spec(PAGES["Deeper trees"].scene, k=4)
    tree, X = run_for(scene).answer, scene.sample.X
    assert tree.write(scene.names).count("if ") == 4 + len(slivers(scene)) == 7
    far_from_the_box = np.abs(X - 0.5).max(axis=1) > 0.35
    accepted = far_from_the_box & tree.predict(X)
    assert accepted.any() and scene.draws.flipped[accepted].all()


# Wherever the course makes a claim, the same passage must give the condition without which it is false.
CONDITIONS = [
    (r"\(R/\\gamma\)", r"append"),
    (r"any learner that returns", r"consistent hypothesis from"),
    (r"\{32", r"For every deterministic learner, there are"),
    (r"no learner does better", r"on average over"),
    (r"learner has a mistake bound below", r"deterministic"),
    (r"every \$h \\in \\mathcal H\$ has|every consistent", r"at least \$?1 [-−] |tightest|rectangle"),
    (r"It is lower|too optimistic", r"on average"),
]


@pytest.mark.parametrize("claim, condition", CONDITIONS)
def test_a_claim_comes_with_its_condition(claim, condition):
    texts = [term.meaning for term in glossary().values()]
    texts += [" ".join(typed_in(page.parts).split()) for page in EVERY_PAGE.values()]
    claiming = [text for text in texts if re.search(claim, text)]
    assert claiming
    assert [text for text in claiming if not re.search(condition, text, re.IGNORECASE)] == []


def test_what_the_lessons_on_richness_claim():
    scene = PAGES["Points on a circle"].scene
    assert realised(scene) == 2**8
    scene = PAGES["Counting in the plane"].scene
    in_a_line = np.vstack([scene.sample.X[:1], [0.31, 0.6], scene.sample.X[2:]])
    assert growth(Points.of(Sample.checked(in_a_line, scene.sample.y)), scene.spec).count == realised(scene) - 2
    scene = PAGES["Examples from the circle"].scene
    assert error(scene) == 1 and error(replace(scene, m=300, distribution=Uniform())) < 0.1
    assert error(PAGES["Proof: a ghost sample"].scene) > PAGES["Proof: a ghost sample"].scene.epsilon
    scene = PAGES["Lower and upper bounds"].scene
    real = suffices(scene)
    assert asks(scene, "vc") == asks(scene, "vc", delta=0.05) == math.ceil(320 * math.log2(130)) == 2248
    assert abs(asks(scene, "sharp") - real) < min(real - lower(scene), asks(scene, "vc") - real)


def test_what_the_lesson_on_mistakes_claims():
    forced = run_for(PAGES["The bound for Halving"].scene)
    assert len(forced.mistakes) == forced.mistake_bound.value == 4
    assert (
        run_for(PAGES["When no hypothesis is perfect"].scene).contradicted
        and run_for(PAGES["Weighted Majority"].scene).contradicted
    )
    sample = PAGES["Winnow"].scene.sample
    assert np.array_equal(sample.y, sample.X[:, 0] | sample.X[:, 1])
    assert run_for(PAGES["The perceptron, online"].scene).mistake_bound
    for signs in itertools.product([True, False], repeat=4):
        scene = PAGES["Be the learner"].scene
        for sign in signs:
            scene = run_for(scene).labelling(sign)(scene)
        assert run_for(scene).probe is None and realised(scene) == 16
    scene = PAGES["Thresholds, online"].scene
    for turn in range(30):
        scene = run_for(scene).labelling(turn % 3 == 0)(scene)
    assert scene.sample.X[~scene.sample.y].max() < scene.sample.X[scene.sample.y].min()


def test_what_the_lesson_on_boosting_claims():
    scene = PAGES["AdaBoost"].scene
    rounds = rounds_of(scene.attempt)
    assert sum(each.stump.predict(scene.sample.X) != scene.sample.y for each in rounds).max() == 1
    assert 2 * max(each.alpha for each in rounds) < sum(each.alpha for each in rounds)
    errors = [each.training_errors for each in rounds_of(PAGES["The training error falls"].scene.attempt)]
    assert np.diff(errors).max() > 0
    assert run_for(setup_edits.with_spec(PAGES["Boosting on XOR"].scene, learner_id="lp")).fit.verdict == "impossible"
    late = PAGES["After the last error"].scene
    first, last = (margins(rounds_of(late.attempt)[:k], late.sample) for k in (first_fit(late), late.spec.k))
    assert last.min() > first.min() and (last < first).mean() > 0.5
    assert rounds_of(PAGES["A perfect stump"].scene.attempt)[0].error == 0
    scene = PAGES["Boosting wrong labels"].scene
    weights, flipped = run_for(scene.showing(panel="algorithm", step=20)).boost.weights, scene.draws.flipped
    assert weights[flipped].mean() > 3 * weights[~flipped].mean() and run_for(scene).training_error == 0
