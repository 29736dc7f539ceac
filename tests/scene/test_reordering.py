"""Moved columns, held against the predictions on rows permuted in the same way."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import example_edits
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.reordering import move_columns, move_rows
from pac_explorer.scene.scene import Game, Scene
from pac_explorer.views.runs import run_for

ORDER = [1, 2, 3, 0, 4]  # not its own inverse


def rows_of(bits, m):
    X = np.random.default_rng(0).random((m, 5))
    return X < 0.5 if bits else X


def scene_of(bits, m=12, spec=None):
    return Scene.of(Sample.checked(rows_of(bits, m), np.arange(m) % 3 == 0), spec)


@pytest.mark.parametrize(
    ("kind", "bits"), [(kind, bits) for bits in (True, False) for kind in catalog.CLASSES if kind.takes(bits, 5)]
)
def test_every_concept_says_the_same_after_a_column_has_moved(kind, bits):
    spec = LearnerSpec.of(kind.id)
    scene = scene_of(bits, spec=spec)
    X = rows_of(scene.bits, 3_000)
    for seed in range(5):
        target, guess = (kind.random_member(5, spec.k, Random(2 * seed + j), bits) for j in (0, 1))
        own = replace(scene, examples=scene.examples.relabelled(target.predict(scene.examples.X)))
        before = replace(own, target=target, pinned=run_for(own).shown, mode=Game(guess))
        after = move_columns(before, range(1), 3)
        assert np.array_equal(after.examples.X, before.examples.X[:, ORDER])
        assert after.names == tuple(before.names[j] for j in ORDER)
        for part in ("target", "pinned", "guess"):
            assert np.array_equal(getattr(after, part).predict(X[:, ORDER]), getattr(before, part).predict(X)), part


def test_chances_picks_and_the_probe_follow_their_columns_also_through_undo():
    ones = 0.1, 0.2, 0.3, 0.4, 0.5
    before = replace(scene_of(True), distribution=Bits(ones), test_distribution=Bits(ones[::-1]), picks=((-1, 2), ()))
    history = History(Scenes.of(before.showing(probe=(1.0, 0.0, 0.0, 0.0, 0.0))))
    history.edit(after := move_columns(history.scene, range(1), 3))
    assert (after.distribution.ones, after.test_distribution.ones) == (
        (0.2, 0.3, 0.4, 0.1, 0.5),
        (0.4, 0.3, 0.2, 0.5, 0.1),
    )
    assert (after.picks, after.view.probe) == (((1, -4), ()), (0, 0, 0, 1, 0))
    history.undo()
    assert history.scene.view.probe == (1, 0, 0, 0, 0)
    history.redo()
    assert history.scene.view.probe == (0, 0, 0, 1, 0)


def test_a_kind_that_goes_by_position_and_cannot_follow_is_refused(monkeypatch):
    monkeypatch.delattr(Box, "reordered")
    scene = replace(scene_of(False), pinned=Box((0.0, 0.1, 0.2, 0.3, 0.4), (1.0,) * 5))
    with pytest.raises(InputError, match="cannot follow"):
        move_columns(scene, range(1), 3)


@pytest.mark.parametrize("m", [6, 6_000])
def test_names_stay_with_their_rows_through_edits_and_undo(m):
    history = History(Scenes.of(scene_of(True, m)))
    row = history.scene.examples.X[1]
    edits = [
        (lambda scene: example_edits.name_row(scene, 1, " owl "), 1),
        (lambda scene: move_rows(scene, range(2), 3), 4),
        (lambda scene: example_edits.add(scene, row, np.array([True])), 4),
        (lambda scene: example_edits.remove(scene, [0]), 3),
    ]

    def check(place):
        sample = history.scene.examples
        assert sample.row_names == tuple("owl" if j == place else "" for j in range(sample.m))
        assert np.array_equal(sample.X[place], row)

    for edit, place in edits:
        history.edit(edit(history.scene))
        check(place)
    assert example_edits.name_row(history.scene, 3, "").examples.row_names is None
    for _, place in reversed(edits):
        check(place)
        history.undo()
    assert history.scene.examples.row_names is None
