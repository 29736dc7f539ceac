"""Undo and redo against a plain list of scenes, and the memory that a step keeps."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.patches import sample_patch
from pac_explorer.scene.scene import Scene


def sample_of(m, planar, named=False):
    random = np.random.default_rng(m)
    # Few values, so that equal rows stand next to each other.
    X = random.integers(3, size=(m, 2)).astype(float) if planar else random.random((m, 16)) < 0.05
    return Sample.checked(X, random.random(m) < 0.5, row_names=tuple(map(str, range(m))) if named else None)


def content(sample):
    return sample.X.dtype, sample.X.shape, sample.X.tobytes(), sample.y.tobytes(), sample.names, sample.row_names


def state(scenes):
    return [
        (content(s.examples), s.m, s.draws_on, s.seed) for s in (scenes.in_domain("plane"), scenes.in_domain("table"))
    ]


def with_point(history, x, gesture=None):
    history.edit(example_edits.add(history.scene, [[x, 0]], [True]), gesture)


def xs(history):
    return history.scene.sample.X[:, 0].tolist()


@pytest.fixture
def history():
    return History(Scenes.of(Scene.blank("plane")))


EDITS = {
    "add": lambda scene, rows: example_edits.add(scene, np.ones((2, scene.n)), [True, False]),
    "remove": example_edits.remove,
    "flip": example_edits.flip,
    "move": lambda scene, rows: example_edits.set_values(scene, rows, 1 - scene.sample.X[rows]),
    "reverse": lambda scene, rows: type(scene).with_examples(scene, scene.sample.take(np.arange(scene.sample.m)[::-1])),
    "rename": lambda scene, rows: example_edits.rename(scene, 0, scene.names[0] + "'"),
    "widen": lambda scene, rows: example_edits.resize(scene, scene.n + scene.bits),
    "narrow": lambda scene, rows: example_edits.remove_variables(scene, [3]) if scene.bits else scene,
    "draw": lambda scene, rows: setup_edits.with_m(setup_edits.start_draws(setup_edits.new_sample(scene)), 1_400),
}


@pytest.mark.parametrize("m", [60, 1_500])
@given(st.lists(st.tuples(st.sampled_from([*EDITS, *["undo", "redo", "switch"] * 2]), st.integers(0, 9)), max_size=12))
def test_any_run_of_edits_undoes_and_redoes_like_a_list_of_copies(m, actions):
    history = History(Scenes.of(Scene.of(sample_of(m, True)), Scene.of(sample_of(m, False, named=True))))
    states, at = [state(history.scenes)], 0
    for action, row in [*actions, *[("undo", 0)] * len(actions), *[("redo", 0)] * len(actions)]:
        if action == "switch":
            history.switch("table" if history.scene.planar else "plane")
        elif action in ("undo", "redo"):
            getattr(history, action)()
            at = max(at - 1, 0) if action == "undo" else min(at + 1, len(states) - 1)
        elif (edited := EDITS[action](history.scene, [row, row + 1, history.scene.sample.m - 1])) is not history.scene:
            history.edit(edited)
            states, at = [*states[: at + 1], state(history.scenes)], at + 1
        assert state(history.scenes) == states[at]
        assert (history.can_undo, history.can_redo, history.modified) == (at > 0, at < len(states) - 1, at > 0)


def test_a_gesture_is_one_step(history):
    drag, other = object(), object()
    for x, gesture in ((1, drag), (2, drag), (3, other), (4, other), (5, None), (6, None)):
        with_point(history, x, gesture)
    left = []
    while history.can_undo:
        history.undo()
        left.append(len(xs(history)))
    assert left == [5, 4, 2, 0]


def test_saving_inside_a_gesture_leaves_the_saved_scene_within_reach(history):
    play = object()
    with_point(history, 1, play)
    history.mark_saved()
    with_point(history, 2, play)
    assert history.modified
    history.undo()
    assert xs(history) == [1] and not history.modified
    history.undo()
    with_point(history, 3)
    assert history.modified and not history.can_redo


def test_a_change_of_view_is_announced_but_is_no_edit_and_outlasts_undo(history):
    heard = []
    with_point(history, 1)
    history.mark_saved()
    history.listeners.append(lambda: heard.append(history.scene.view.hulls))
    history.show(hulls=False)
    history.show(hulls=False)
    assert not history.modified
    history.undo()
    assert heard == [False, False] and not history.can_undo


def test_an_edit_ends_the_stepping_of_the_old_run(history):
    history.show(step=3)
    with_point(history, 1)
    assert history.scene.view.step is None


def test_undo_shows_the_domain_that_it_changes(history):
    with_point(history, 1)
    history.switch("table")
    history.undo()
    assert history.scene.planar and xs(history) == []


def test_a_recovered_scene_counts_as_modified(history):
    history.reset(history.scenes, saved=False)
    assert history.modified and not history.can_undo


def test_steps_keep_the_difference_and_not_the_points():
    m = 100_000
    start = Sample.checked(np.random.default_rng(0).random((m, 2)), np.arange(m) % 2 == 0)
    history = History(Scenes.of(Scene.of(start)))
    tracemalloc.start()
    try:
        for step in range(40):
            action = EDITS[("add", "remove", "flip", "move")[step % 4]]
            history.edit(action(history.scene, np.arange(step, m // 2, 1_000)))
        for _ in range(20):
            history.undo()
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert held < 2 * start.X.nbytes
    for _ in range(20):
        history.undo()
    assert content(history.scene.examples) == content(start)


def test_erasing_most_of_a_large_sample_can_be_undone():
    whole = sample_of(70_000, True)
    for part in (whole.take(np.arange(0, whole.m, 20)), whole.first(0), replace(whole, X=whole.X + 1)):
        assert content(sample_patch(part, whole)(part)) == content(whole)
        assert content(sample_patch(whole, part)(whole)) == content(part)
