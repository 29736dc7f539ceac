"""The analysis pane: that it leads to every chart, and what it says where one does not apply."""

import itertools
import math
import re
from dataclasses import replace

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.ready import READY
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import online_edits, setup_edits, sources, starters
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene, Source
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import ANALYSES
from pac_explorer.views.analyses.content import analysis_content
from pac_explorer.views.analyses.remedies import remedy_for, why_not
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.class_list import class_choices
from pac_explorer.views.class_preview import typical_member
from pac_explorer.views.dimensions import dimension_text
from pac_explorer.views.runs import run_for
from pac_explorer.views.scores import make_realizable

PAGES = [page for analysis in ANALYSES.values() for page in pages.pages_of(analysis)]
SCENES = [
    Scene.blank("line"),
    starters.xor(),
    starters.noise(),
    starters.five_rows(),
    starters.three_variables(),
    sources.edit_sample(starters.rectangles()),
    sources.switch(starters.five_rows(), Source.ONLINE),
    online_edits.against_adversary(starters.five_rows()),
    setup_edits.with_spec(starters.rectangles(), learner_id="mine.py"),
]


def said(scene):
    content = analysis_content(run_for(scene))
    cards = [content.charted.card if content.charted else None, content.card]
    paragraphs = [*content.opening, *content.answer, *(each for card in cards if card for each in card.paragraphs)]
    return [f"{each.plain} {each.aside.plain}" if each.aside else each.plain for each in paragraphs]


def test_every_chart_is_under_exactly_one_analysis_and_its_id_opens_that():
    assert sorted(page for page in PAGES if page not in ("algorithm", "proof", "shading")) == sorted(
        chart.id for chart in CHARTS
    )
    for chart in CHARTS:
        assert chart.id in pages.pages_of(pages.open_analysis(run_for(starters.xor().showing(chart=chart.id))))


@pytest.mark.parametrize("scene", SCENES)
def test_a_page_that_does_not_apply_says_why_and_offers_a_scene_where_it_does(scene):
    for page in PAGES:
        if not pages.applies(page, scene):
            card = why_not(page, run_for(scene))
            (reason,), (offer,) = card.paragraphs, card.actions
            assert reason.text.endswith("."), page
            changed = offer.edit(scene)
            assert pages.applies(page, changed) and pages.open_page(run_for(changed)) == page, page
            if not offer.text.startswith("Open an example"):
                assert changed.own_examples.equals(scene.own_examples), page


def test_no_offer_goes_past_the_controls_that_a_page_hides():
    locked = starters.xor().showing(hidden=frozenset({"draws", "domain", "class", "learner", "look"}))
    assert [remedy_for(page, locked) for page in ("trials", "mistakes", "tree")] == [None] * 3


def test_a_lessons_own_chart_stays_when_its_steps_are_opened_and_closed():
    page = starters.rectangles().showing(chart="curve", hidden=frozenset({"look", "charts"}))
    steps = pages.with_analysis(ANALYSES["steps"], page)
    assert (steps.view.panel, steps.view.chart, pages.closed(steps).view.chart) == ("algorithm", "curve", "curve")


def test_sample_complexity_has_the_textbooks_bound_first_and_says_what_each_holds_for():
    lines = said(starters.rectangles().showing(chart="sweep", trials=100))
    strips = math.ceil(4 / 0.1 * math.log(4 / 0.05))
    vc = math.ceil(8 * 4 / 0.1 * math.log2(13 / 0.1))
    places = [lines.index(line) for line in (f"Four-strip theorem {strips}", f"VC bound, d = 4 {vc:,}")]
    assert lines[0] == "How many examples bring the true error down to 0.1, with probability at least 0.95?"
    assert lines[1].startswith("Measured") and "only for this target and this D" in lines[2]
    assert places == sorted(places) and "every learner" not in lines[places[0] + 2]
    assert "every learner" in lines[places[1] + 1] and not any("Sharp" in line for line in lines)


def test_its_further_bounds_include_the_sharp_one_and_the_lower_bound():
    scene = replace(starters.half_spaces(), delta=0.01).showing(chart="sweep", all_bounds=True)
    lines = said(scene)
    names = [line.split()[0] for line in lines if line.startswith(("VC", "Sharp", "Lower"))]
    assert names == ["VC", "Sharp", "Lower"] and f"Lower bound {math.ceil(9 * math.log(100))}" in lines


def test_it_gives_no_theorem_whose_assumption_fails():
    lines = said(replace(starters.rectangles(), noise=0.1).showing(chart="sweep", trials=100))
    assert "No theorem applies to this scene." in lines and not any("176" in line for line in lines)


def test_a_target_outside_the_class_keeps_the_bounds_in_sight_and_can_be_replaced():
    scene = setup_edits.with_spec(starters.rectangles(), "half-space").showing(chart="sweep", trials=20)
    lines = said(replace(scene, epsilon=0.5))
    assert lines.index("No theorem applies to this scene.") < lines.index(
        f"VC bound, d = 3 {math.ceil(48 * math.log2(26))}"
    )
    (offer,) = make_realizable(run_for(scene))
    realizable = offer.edit(scene)
    assert not run_for(realizable).unsound and "No theorem applies to this scene." not in said(realizable)


def test_the_guarantee_and_the_pane_give_the_same_two_numbers():
    scene = setup_edits.for_trials(None, class_id="half-space").showing(chart="sweep", trials=20)
    for text in (" ".join(said(scene)), " ".join(run_for(scene).guarantee.details)):
        assert "1,686" in text and re.search(r"down to 61\.|only 61 examples", text)


def test_with_noise_the_question_names_the_error_that_is_measured():
    for chart in ("trials", "sweep"):
        question = said(starters.noise().showing(chart=chart, trials=20))[0]
        assert "error against the target" in question and "true error" not in question


def test_noise_that_is_not_on_show_takes_no_bound_away():
    scene = sources.switch(replace(starters.rectangles(), noise=0.2), Source.BY_HAND)
    assert "Four-strip theorem 176" in said(scene.showing(chart="sweep"))


def test_a_task_that_hides_the_guarantee_is_given_no_bound():
    scene = starters.rectangles().showing(chart="sweep", trials=20, all_bounds=True, hidden=frozenset({"promise"}))
    content = analysis_content(run_for(scene.showing(sealed=True))).charted
    assert not any("176" in line or "VC" in line for line in said(scene.showing(sealed=True)))
    assert "theorem" not in {getattr(shape, "role", "") for shape in content.figure.shapes}
    assert "Four-strip theorem 176" in said(scene)


def test_no_sample_size_suffices_for_convex_sets():
    scene = setup_edits.with_spec(starters.xor(), "convex-set").showing(chart="sweep")
    assert any("no sample size suffices" in line for line in said(scene))


def test_the_chooser_leads_to_no_scene_that_hides_its_class():
    table = starters.five_rows().showing(hidden=frozenset({"class"}))
    assert "table" not in {choice.scene.domain for choice in class_choices(Scenes.of(starters.xor(), table))}


def shatters(spec, X):
    labellings = itertools.product([False, True], repeat=len(X))
    return all(fit(Attempt(Sample.checked(X, np.array(y)), spec, None)).verdict == "consistent" for y in labellings)


@pytest.mark.parametrize("concept_class", catalog.for_domain(bits=True), ids=lambda each: each.id)
def test_the_dimension_that_the_chooser_gives_on_two_bits_is_true(concept_class):
    spec, cube = LearnerSpec.of(concept_class.id).deciding(), np.array(list(itertools.product([False, True], repeat=2)))
    subsets = [rows for size in range(1, 5) for rows in itertools.combinations(range(4), size)]
    dimension = max(len(rows) for rows in subsets if shatters(spec, cube[list(rows)]))
    text = dimension_text(spec, 2, bits=True)
    assert text in ("", str(dimension)) or dimension <= int(text.removeprefix("at most "))
    assert text.startswith("at most") or text in ("", str(dimension))


def test_a_task_that_hides_the_guarantee_is_told_no_vc_dimension():
    scene = starters.half_spaces().showing(chart="growth")
    assert "The VC dimension of “Half-spaces” in the plane is 3." in said(scene)
    assert class_choices(Scenes.of(scene))[0].dimension == "VC dimension 4"
    hiding = scene.showing(hidden=frozenset({"promise"}))
    assert not any("VC dimension of" in line for line in said(hiding))
    assert {choice.dimension for choice in class_choices(Scenes.of(hiding)) if choice.scene is hiding} == {""}


def test_the_chooser_has_every_class_once_and_a_picture_with_both_labels():
    choices = class_choices(Scenes.of(starters.xor()))
    assert sorted(choice.concept_class.id for choice in choices) == sorted(
        [*(each.id for each in catalog.CLASSES), *(each.text for each in READY)]
    )
    for choice in choices:
        assert 0 < typical_member(choice.concept_class, choice.scene.bits).plus.mean() < 1, choice.concept_class.id


@pytest.mark.parametrize("chart", ["labellings", "pairs"])
def test_a_chart_of_few_examples_says_that_there_are_too_many_and_offers_fewer(chart):
    scene = setup_edits.with_m(starters.rectangles(), 40).showing(chart=chart)
    assert any("This scene has 40." in line for line in said(scene))
    (offer,) = analysis_content(run_for(scene)).charted.card.actions
    assert analysis_content(run_for(offer.edit(scene))).charted.figure is not None
