"""What the charts and proofs say, above all where an assumption fails."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pac_explorer.model.core.notation import FROM_SUBSCRIPTS
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.syntax import parse_distribution
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.scene import Game, Scene
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.charts.histogram import histograms
from pac_explorer.views.graphics import Region
from pac_explorer.views.plane import plane_picture
from pac_explorer.views.proofs import proof_card
from pac_explorer.views.runs import run_for
from pac_explorer.views.scores import comparison_card, game_card, promise_card
from pac_explorer.views.table import table_picture
from tests.model.brute_force import FIVE_ROWS, bits


def draws(**given):
    return setup_edits.for_trials(given.pop("scene", None), **given)


def text(card):
    return "\n".join(each.plain + (f" {each.aside.text}" if each.aside else "") for each in card.paragraphs)


def content(scene, chart):
    scene = scene.showing(chart=chart)
    return content_of(open_chart(scene), run_for(scene))


def on_uniform(scene):
    return replace(scene, test_distribution=parse_distribution("uniform", scene.n, scene.bits))


def test_the_bars_hold_every_run_and_each_leads_to_one_of_its_own():
    experiment = draws(class_id="monotone-conjunction", n=5, target="z1 & z2", m=12, epsilon=0.125).experiment
    *_, (found,) = histograms(experiment, 2_000, ())
    errors = tally(experiment, 2_000).true_errors
    assert found.heights.sum() == 2_000 and found.failed.sum() == (errors > 0.125).sum() > 0
    assert (errors == 0.125).any() and not (found.passed * found.failed).any()
    for bar, run in enumerate(found.runs):
        assert run < 0 or bar * found.width <= errors[run] <= (bar + 1) * found.width + 1e-12


@pytest.mark.parametrize(
    "chart, class_id, claim",
    [
        (
            "convergence",
            "conjunction",
            "With probability at least 0.95 over the sample, every h in H has\ntrue ≤ training",
        ),
        ("coins", "conjunction", "With probability at least 0.95 over the sample, every h in H has\ntrue ≤ training"),
        ("occam", "sparse-conjunction", "With probability at least 0.95, the bound holds"),
        ("bounds", "conjunction", "with probability at least 1 − δ"),
    ],
)
def test_a_generalization_bound_says_how_often_it_holds(chart, class_id, claim):
    assert claim in text(content(draws(class_id=class_id, n=3, m=12), chart).card)


def test_runs_without_a_hypothesis_stand_apart():
    scene = draws(noise=0.02, m=30)
    found, result = content(scene, "trials"), tally(scene.experiment, 1_000)
    assert f"{len(result.unanswered):,} of them ended without a hypothesis." in text(found.card)
    assert run_for(found.figure.actions[-1][1].edit(scene)).hypothesis is None


def test_outside_the_class_only_the_excess_is_bounded():
    scene = draws(class_id="monotone-conjunction", learner_id="fewest-errors", target="z1 | z2", m=500)
    said = text(content(scene, "bounds").card)
    assert "Agnostic, finite 2,125" in said and "on the true error" not in said


@pytest.mark.parametrize(
    "chart, class_id",
    [("occam", "sparse-conjunction"), *((each, "conjunction") for each in ("hypotheses", "chances", "bounds"))],
)
def test_a_chart_of_a_bound_says_when_h_is_tested_elsewhere(chart, class_id):
    scene = draws(class_id=class_id, n=6, target="z1", distribution="bits(0.9)")
    assert "assumptions fail" not in text(content(scene, chart).card)
    assert "h is tested on another distribution" in text(content(on_uniform(scene), chart).card)


def test_a_tiny_target_cannot_fail_unless_labels_are_noisy():
    scene = draws(target="[0.4, 0.6] x [0.4, 0.6]", m=200).showing(panel="proof")
    assert "no trial can fail" in text(proof_card(run_for(scene)))
    noisy = replace(scene, noise=0.1)
    said = text(proof_card(run_for(noisy)))
    assert "no trial can fail" not in said and "That is at most δ" not in said and "does not apply" in said
    assert "suffice" not in text(content(noisy, "sweep").card)


def test_a_population_has_strips_of_whole_atoms():
    X = np.array([(i, j) for i in range(5) for j in range(5)], float)
    scene = draws(scene=Scene.of(Sample.checked(X, (X <= 2).all(axis=1))), m=30).showing(panel="proof")
    assert "a closed strip has probability up to 0.12" in text(proof_card(run_for(scene)))
    shapes = plane_picture(run_for(scene)).shapes
    assert sum(isinstance(shape, Region) and shape.role.startswith("strip") for shape in shapes) == 4


def test_the_target_is_called_best_only_when_it_is():
    own = Scene.of(Sample.checked(np.array([[0.5, 0.5], [0.9, 0.9]]), np.array([False, True])))
    scene = draws(scene=own, distribution="uniform", noise=0.1)
    assert "The target attains it." in text(comparison_card(run_for(scene)))
    elsewhere = replace(scene, test_distribution=parse_distribution("examples", 2, False))
    assert "The target attains it." not in text(comparison_card(run_for(elsewhere)))


def test_the_sentence_on_the_newest_draw_agrees_with_the_boxes():
    scene, before = draws(m=0), None
    for m in range(1, 40):
        run = run_for(setup_edits.with_m(scene, m))
        said, h = text(run.verdict_card()), run.answer
        assert ("so h stays" in said) == (h == before or not run.sample.y[-1])
        if hasattr(before, "high"):
            assert ("top" in said, "left" in said) == (h.high[1] > before.high[1], h.low[0] < before.low[0])
        before = h


def test_the_reduced_table_is_the_flipped_one_and_keeps_what_h_keeps():
    scene = draws(class_id="k-dnf", n=4, target="(z1 & z2) | z3", m=12)
    table = content(scene, "reduction").figure
    assert table.sample.n == 32 and np.array_equal(table.sample.y, ~scene.sample.y)
    assert table.lit == set(np.flatnonzero(table.sample.X[table.sample.y].all(axis=0)))


def test_undo_never_shows_a_hidden_target():
    history = History(Scenes.of(draws(class_id="conjunction", n=4)))
    history.edit(example_edits.resize(history.scene, 5))
    history.show(hide_target=True)
    history.undo()
    assert history.scene.view.hide_target
    history.edit(setup_edits.start_game(history.scene, Random(1)))
    history.show(hide_target=False)
    history.undo()
    assert history.scene.view.hide_target


def test_the_note_on_atoms_waits_for_a_strip_that_is_hit():
    X = np.array([(i, j) for i in range(5) for j in range(5)], float)
    scene = draws(scene=Scene.of(Sample.checked(X, (X <= 2).all(axis=1))), m=0).showing(panel="proof")
    said = text(proof_card(run_for(scene)))
    assert "top strip holds 0, the bottom one 0, the left one 0 and the right one 0" in said and "atoms" not in said


def test_compare_marks_a_count_of_formulas_and_caps_it():
    rows = content(Scene.of(bits("011+", "101-")), "compare").figure.rows
    sizes = {cells[0].text: cells[4].text for cells, _ in rows}
    assert (sizes["2-CNF"], sizes["Any DNF"], sizes["Conjunctions"]) == ("≤ 5.55", "5.55", "3.33")


def test_a_proof_says_which_runs_it_leaves_out():
    scene = draws(class_id="k-term-dnf", n=4, m=200).showing(panel="proof")
    assert "can give up" in text(proof_card(run_for(scene))) and "can give up" in text(content(scene, "bounds").card)
    assert "can give up" in text(promise_card(run_for(scene), brief=True))
    assert "give up" not in text(proof_card(run_for(setup_edits.with_spec(scene, learner_id="via-k-cnf"))))


@pytest.mark.parametrize(("m", "ending"), [(3, "more than 4 examples"), (203, "still above δ"), (204, "at most δ")])
def test_the_compression_proof_reaches_delta_at_204_draws(m, ending):
    said = text(proof_card(run_for(draws(m=m).showing(panel="proof", proof="compression"))))
    assert ending in said and "at m = 204. Campi and Garatti sharpen this argument to m = 76." in said


def test_no_verdict_stands_beside_an_earlier_step():
    scene = Scene.of(bits(*FIVE_ROWS), LearnerSpec.of("monotone-conjunction")).showing(panel="algorithm", step=0)
    said = text(run_for(scene).verdict_card())
    assert "Step 1 of 7" in said and "3 of 5 examples wrong" in said and "z₂" not in said and "Consistent" not in said
    assert "✓ Consistent" in text(run_for(scene.showing(step=6)).verdict_card())


def test_a_column_is_lit_as_h_uses_it():
    table = table_picture(run_for(Scene.of(bits("010+", "011+", "110-"))))
    assert (table.lit, table.negated, table.struck) == ({1}, {0}, {2})


def test_a_refutation_names_only_columns_that_are_struck_out():
    run = run_for(Scene.of(bits("1011+", "0111+", "1110+", "0011-"), LearnerSpec.of("monotone-conjunction")))
    named = {int(digit) - 1 for digit in re.findall(r"z(\d)", run.fit.reason.translate(FROM_SUBSCRIPTS))}
    assert named and named <= table_picture(run).struck


def test_the_growth_proof_takes_a_dimension_of_a_million():
    scene = draws(class_id="dnf", n=20, m=1_000, epsilon=0.125).showing(panel="proof", proof="growth")
    said = text(proof_card(run_for(scene)))
    assert "1,048,576" in said and re.search(r"1\.15 ?[⋅×] ?10\^?(602|⁶⁰²)", said) and "It reaches δ at m" in said


def test_a_number_from_an_undecided_search_is_headed_as_a_bound():
    # The points are not in line, so lines shatter them, but by less than floats can express.
    sample = Sample.checked(1e15 + np.array([[0, 0], [1000, 1001], [2001, 2003]]), np.ones(3, bool))
    scene = setup_edits.with_spec(Scene.of(sample), "polynomial", k=1)
    assert re.match(r"At least \d of 8 labellings realised", text(content(scene, "labellings").card))
    assert re.match(r"R ≈ [0-9.]+ or more", text(content(scene, "coins").card))


def test_a_complexity_just_short_of_1_is_not_written_as_1():
    # Five intervals miss one labelling of 11 points, and are one error away from it.
    sample = Sample.checked(np.arange(11.0)[:, None], np.ones(11, bool))
    scene = setup_edits.with_spec(Scene.of(sample), "intervals", k=5)
    assert text(content(scene, "coins").card).startswith(f"R = {1 - 2 / (11 * 2**11):.4f}\n")


def test_the_target_as_a_guess_gets_no_draw_on_its_edge_wrong():
    scene = draws(class_id="disc", target="disc(0.5, 0.5, 0.4)", distribution="circle(0.5, 0.5, 0.4)", m=50)
    guessing = replace(scene, mode=Game(scene.target)).showing(hide_target=True)
    assert scene.sample.y.all() and "gets 0 of the 50 examples wrong" in text(game_card(run_for(guessing)))
