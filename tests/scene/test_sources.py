"""By hand, Random and Online each keep their own examples."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pac_explorer.files.scene_file import open_scenes, save_scenes
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.scene import example_edits, online_edits, reordering, setup_edits, sources, starters
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene, Source


def rows(scene):
    return [(*x, y) for x, y in zip(scene.sample.X.tolist(), scene.sample.y.tolist(), strict=True)]


def with_three_sets():
    """Five rows by hand, an edited random sample of eleven, and one round online, which is on show."""
    scene = sources.edit_sample(sources.switch(starters.five_rows(), Source.RANDOM))
    scene = example_edits.add(scene, np.ones(5), np.array([True]))
    return online_edits.with_round(sources.switch(scene, Source.ONLINE), (0, 0, 0, 0, 1), False)


@pytest.mark.parametrize("seed", range(20))
def test_any_walk_finds_each_source_as_it_was_left(seed, tmp_path):
    random, scene = Random(seed), Scene.blank("table")
    left = {Source.BY_HAND: []}
    for _ in range(40):
        move = random.choice(["switch", "switch", "add", "file"])
        if move == "switch":
            scene = sources.switch(scene, random.choice(list(Source)))
        elif move == "file":
            save_scenes(tmp_path / "scene.pac", Scenes.of(scene))
            scene = open_scenes(tmp_path / "scene.pac").scene
        else:
            row = (*(random.random() < 0.5 for _ in range(5)), random.random() < 0.5)
            scene = example_edits.add(scene, np.array(row[:5]), np.array(row[5:]))
            left[scene.source] = [*left[scene.source], row]
        assert rows(scene) == left.setdefault(scene.source, rows(scene))


def test_online_starts_empty_and_can_play_the_examples_of_by_hand():
    by_hand = starters.five_rows()
    online = sources.switch(by_hand, Source.ONLINE)
    assert rows(online) == [] and rows(sources.play_own_examples(online)) == rows(by_hand)


def test_online_remembers_its_learner_and_its_feed():
    online = online_edits.with_learner(sources.switch(starters.five_rows(), Source.ONLINE), "halving")
    online = sources.online_at_random(online, True)
    again = sources.switch(sources.switch(online, Source.BY_HAND), Source.ONLINE)
    assert (again.online, again.draws_on, rows(again)) == ("halving", True, rows(online))


def test_the_sample_as_drawn_comes_back_and_the_edits_go():
    drawn = sources.switch(starters.five_rows(), Source.RANDOM)
    back = sources.as_drawn(example_edits.flip(sources.edit_sample(drawn), [0]))
    assert rows(back) == rows(drawn) and back.aside.edited is None
    assert rows(sources.switch(back, Source.BY_HAND)) == rows(starters.five_rows())


@pytest.mark.parametrize("source", Source)
def test_the_examples_that_are_aside_follow_the_variables(source):
    scene = with_three_sets()
    before = rows(sources.switch(scene, source))
    changed = example_edits.rename(example_edits.resize(reordering.move_columns(scene, range(1), 4), 6), 0, "first")
    shown = sources.switch(changed, source)
    assert rows(shown) == [(*row[1:5], row[0], False, row[5]) for row in before]
    assert shown.names == changed.names and shown.names[0] == "first"


@pytest.mark.parametrize(
    "edit", [online_edits.against_adversary, lambda scene: setup_edits.start_game(scene, Random(1))]
)
def test_a_game_leaves_the_examples_of_by_hand_alone(edit):
    for scene in (with_three_sets(), sources.online_at_random(with_three_sets(), True)):
        assert rows(sources.switch(edit(scene), Source.BY_HAND)) == rows(starters.five_rows())


def test_a_sample_from_ones_own_examples_is_still_drawn_from_them_after_a_visit_elsewhere():
    scene = replace(sources.switch(starters.five_rows(), Source.RANDOM), distribution=OwnExamples())
    again = sources.switch(sources.switch(scene, Source.ONLINE), Source.RANDOM)
    assert rows(again) == rows(scene) and set(rows(scene)) <= set(rows(starters.five_rows()))


@pytest.mark.parametrize("start", [starters.five_rows(), starters.rectangles(), sources.edit_sample(starters.noise())])
def test_a_page_without_the_switch_for_random_leads_back_from_online(start):
    page = start.showing(hidden=frozenset({"draws"}))
    online = sources.switch(page, Source.ONLINE)
    assert [each for each in (Source.BY_HAND, Source.RANDOM) if sources.is_offered(each, online)] == [page.source]
    assert rows(sources.switch(online, page.source)) == rows(page)


def test_a_game_against_the_adversary_is_not_taken_up_with_another_class():
    away = sources.switch(online_edits.against_adversary(starters.five_rows()), Source.BY_HAND)
    assert sources.switch(away, Source.ONLINE).against_adversary
    assert not sources.switch(setup_edits.with_spec(away, "dnf"), Source.ONLINE).against_adversary


def test_a_target_outlasts_a_built_class_that_is_tried_by_hand():
    scene = setup_edits.for_trials(None, target="[0.1, 0.5] x [0.3, 0.9]")
    by_hand = sources.switch(scene, Source.BY_HAND)
    tried = setup_edits.with_class(by_hand, "intersection(half-space, 3)")
    assert tried.spec != scene.spec and sources.switch(tried, Source.RANDOM).target == scene.target
