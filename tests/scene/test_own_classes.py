"""A built class in a scene: it is stored, follows its variables, and serves lessons and homework."""

from dataclasses import replace

import numpy as np
import pytest

from pac_explorer.files.scene_file import open_scenes, save_scenes
from pac_explorer.jobs.work import Work
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import fit
from pac_explorer.scene import example_edits, reordering, setup_edits, starters
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts import charts_for
from pac_explorer.views.facts import read
from pac_explorer.views.runs import run_for
from tests.lessons.made import from_markdown


def saved_and_opened(scene, tmp_path):
    save_scenes(tmp_path / "a.pac", Scenes.of(scene))
    return open_scenes(tmp_path / "a.pac").scene


def says(scene):
    return fit(scene.attempt).hypothesis.predict(scene.sample.X).tolist()


def test_the_class_its_name_the_other_classes_and_the_bound_are_stored(tmp_path):
    scene = setup_edits.with_class(starters.rectangles(), "features(threshold; x*y) as Hyperbolas")
    scene = setup_edits.with_class(scene, 'union(disc, k) as "{k} \\"blobs\\""')
    scene = setup_edits.with_own_bound(setup_edits.with_spec(scene, k=2), "Mine: d/epsilon")
    again = saved_and_opened(scene, tmp_path)
    assert replace(again, examples=scene.examples) == scene
    assert [each.name for each in again.classes[-2:]] == ["Hyperbolas", '{k} "blobs"']


def test_a_class_follows_its_variables_when_they_are_renamed_moved_or_removed(tmp_path):
    scene = setup_edits.with_class(starters.five_rows(), "listed(z1; z2 & z5; z₃)")
    renamed = example_edits.rename(example_edits.rename(scene, 1, "is it?"), 0, "z2")
    assert renamed.spec.class_id == 'listed(z2; "is it?" & z5; z3)'
    moved = reordering.move_columns(renamed, range(4, 5), 0)
    for each in (renamed, moved, saved_and_opened(moved, tmp_path), example_edits.remove_variables(scene, [3])):
        assert says(each) == [True, True, True, False, False]
    assert not example_edits.remove_variables(scene, [0]).spec.concept_class.is_built


def test_the_x_between_two_intervals_is_no_variable():
    scene = setup_edits.with_class(starters.xor(), "grid([0, a] x [0, a] & x > 0.1; a = 0:1:0.5)")
    assert example_edits.rename(scene, 0, "t").spec.class_id == "grid([0, a] x [0, a] & t > 0.1; a = 0:1:0.5)"
    with pytest.raises(InputError, match="cannot be written with that name"):
        example_edits.rename(scene, 0, "a")


def test_an_example_works_whatever_the_variables_are_called():
    scene = Scene.of(Sample.checked(np.array([[3.0, 4], [1, 1]]), np.array([False, True]), ["y", "height"]))
    assert says(setup_edits.with_class(scene, "features(threshold; -(x^2 + y^2))")) == [False, True]


def test_only_a_target_from_the_old_class_gives_way_to_a_built_one():
    inside = starters.rectangles()
    outside = setup_edits.for_trials(inside, target="x + y > 1")
    assert setup_edits.with_class(inside, "disc").target == inside.target
    assert setup_edits.with_class(outside, "complement(disc)").target == outside.target
    changed = setup_edits.with_class(inside, "complement(disc)")
    assert changed.spec.concept_class.is_member(changed.target, 0) and setup_edits.target_notice(inside, changed)


def test_a_lesson_can_use_a_built_class_and_ask_for_its_dimensions():
    lesson = from_markdown("## Thresholds\n\n```scene\nclass: table(000; 001; 011; 111)\n```\n\nIt is @vc-dimension.\n")
    run = run_for(lesson.pages[0].scene, Work())
    assert not lesson.problems and [read(run, each).value for each in ("vc-dimension", "littlestone-dimension")] == [
        1,
        2,
    ]


def test_a_students_task_does_not_offer_to_find_a_shattered_set():
    scene = starters.five_rows()
    offered, sealed = ({chart.id for chart in charts_for(each)} for each in (scene, scene.showing(sealed=True)))
    assert offered - sealed == {"dimension", "mistake-tree"}


@pytest.mark.parametrize("formula", ["4/epsilon +", "H/epsilon", "1 + 1/m", "__import__('os')"])
def test_a_bound_without_a_value_is_refused(formula):
    with pytest.raises(InputError, match=r"has no value here|never falls"):
        setup_edits.with_own_bound(starters.rectangles(), formula)


def test_a_bound_may_use_the_size_of_the_class():
    scene = setup_edits.for_trials(None, class_id="conjunction", n=10)
    for formula in ("(ln|H| + ln(1/δ))/ε", "ln(H/delta)/epsilon", "|H|*exp(-m*epsilon)"):
        assert setup_edits.own_bound_of(setup_edits.with_own_bound(scene, formula)).sample_size(0.05) == 140


def test_examples_are_drawn_where_the_shapes_of_a_grid_lie():
    scene = setup_edits.with_class(Scene.blank("line"), "grid([a, b]; a = 1:8; b = 1:8)")
    scene = replace(scene, target=parse_concept("[2, 5]", ("x1",), False), m=2_000)
    X, y, scope = scene.draws.sample.X, scene.draws.sample.y, scene.spec.concept_class.scope
    assert X.min() < 1 and X.max() > 8
    exact = scene.oracle.distribution.exact_disagreement(parse_concept("false", ("x1",), False), scene.target)
    assert exact == pytest.approx(3 / scope.sides[0]) == pytest.approx(y.mean(), abs=0.03)
