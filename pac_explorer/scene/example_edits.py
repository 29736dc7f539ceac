"""Edits of the examples and variables: each takes a scene and gives a new one, or raises InputError."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import (
    Array,
    Names,
    Sample,
    Variables,
    checked_names,
    default_names,
    require_coordinates,
)
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.syntax import uniform
from pac_explorer.scene.own_classes import following
from pac_explorer.scene.scene import Game, Mode, Scene, default_target

Rows = Sequence[int] | Array


def _index(rows: Rows) -> Array:
    """numpy would take a tuple of rows for one index on each axis."""
    return rows if isinstance(rows, np.ndarray) and len(rows) else np.array(rows, np.intp)


def add(scene: Scene, X: Array, y: Array, names: Names | None = None) -> Scene:
    old = scene.sample
    X, y = np.asarray(X, old.X.dtype).reshape(-1, old.n), np.asarray(y, bool)
    if y.size != len(X):
        raise InputError(f"There are {len(X):,} examples but {y.size:,} labels.")
    if not len(X):
        return scene
    limits.require_sample_size(old.m + len(X), old.n, old.bits)
    require_coordinates(X)
    row_names = None
    if old.row_names or names:
        old_names = old.row_names or ("",) * old.m
        new_names = names or ("",) * len(X)
        row_names = (*old_names, *new_names)
    return scene.with_examples(Sample(np.vstack([old.X, X]), np.append(old.y, y), old.names, row_names))


def remove(scene: Scene, rows: Rows) -> Scene:
    if not len(rows):
        return scene
    kept = np.ones(scene.sample.m, bool)
    kept[_index(rows)] = False
    return scene.with_examples(scene.sample.take(np.flatnonzero(kept)))


def relabel(scene: Scene, rows: Rows, labels: Array | bool) -> Scene:
    y = scene.sample.y.copy()
    y[_index(rows)] = labels
    return scene if np.array_equal(y, scene.sample.y) else scene.with_examples(scene.sample.relabelled(y))


def flip(scene: Scene, rows: Rows) -> Scene:
    return relabel(scene, rows, ~scene.sample.y[_index(rows)])


def set_values(scene: Scene, rows: Rows | slice, values: Array | float, columns: slice = slice(None)) -> Scene:
    old = scene.sample
    require_coordinates(np.atleast_2d(values))
    if (old.X[rows, columns] == values).all():
        return scene
    X = old.X.copy(order="K")
    X[rows, columns] = values
    return scene.with_examples(replace(old, X=X))


def rename(scene: Scene, column: int, name: str) -> Scene:
    names = checked_names([*scene.names[:column], name.strip(), *scene.names[column + 1 :]], scene.n)
    if names == scene.names:
        return scene
    renamed = partial(replace, names=names)
    followed = following(scene, Variables(names, scene.bits), called=names)
    if followed.spec.concept_class.is_built != scene.spec.concept_class.is_built:
        raise InputError(f"The text of the class {scene.spec.concept_class.short_id} cannot be written with that name.")
    return replace(followed, examples=renamed(scene.examples), aside=scene.aside.with_each(renamed))


def name_row(scene: Scene, row: int, name: str) -> Scene:
    """A blank takes the name away."""
    old = scene.sample
    name = " ".join(name.split())
    names = old.row_names or ("",) * old.m
    if names[row] == name:
        return scene
    names = (*names[:row], name, *names[row + 1 :])
    renamed = replace(old, row_names=names if any(names) else None)
    return replace(scene.with_examples(renamed), picks=scene.picks)


def remove_variables(scene: Scene, columns: Rows) -> Scene:
    kept = np.setdiff1d(np.arange(scene.n), columns)
    if not len(kept):
        raise InputError("The table needs at least one variable.")
    return _with_variables(scene, kept, ())


def resize(scene: Scene, n: int) -> Scene:
    """Drop variables from the end, or add some that are 0 in every example."""
    limits.require_at_most(n, limits.VARIABLES, "variables")
    if n == scene.n:
        return scene
    if n < scene.n:
        return remove_variables(scene, range(n, scene.n))
    letter = default_names(1, scene.bits)[0][0]
    numbered = (f"{letter}{j}" for j in itertools.count(scene.n + 1))
    unused = (name for name in numbered if name not in scene.names)
    return _with_variables(scene, np.arange(scene.n), tuple(itertools.islice(unused, n - scene.n)))


def _with_variables(scene: Scene, kept: Array, added: Names) -> Scene:
    """Concepts and distributions follow their variables; a concept that loses one is dropped."""
    old = scene.examples
    names = (*(scene.names[j] for j in kept), *added)
    limits.require_sample_size(max(old.m, scene.m if scene.draws_on else 0), len(names), old.bits)

    def resized(sample: Sample) -> Sample:
        limits.require_sample_size(sample.m, len(names), sample.bits)
        X = sample.X.take(kept, axis=1)
        if added:
            X = np.pad(X, ((0, 0), (0, len(added))))
        return Sample(X, sample.y, names, sample.row_names)

    def concept(before: Concept | None) -> Concept | None:
        try:
            return before and parse_concept(concept_text(before, old.names), names, old.bits)
        except InputError:
            return None

    def distribution(before: Distribution | OwnExamples) -> Distribution | OwnExamples:
        if isinstance(before, Bits):
            return Bits((*(before.ones[j] for j in kept), *[before.ones[-1]] * len(added)))
        return before if isinstance(before, OwnExamples) else uniform(len(names), old.bits)

    scene = following(scene, Variables(names, old.bits)).with_the_game_over()
    mode = scene.mode
    if isinstance(mode, Game):
        guess = concept(mode.guess)
        mode = Game(guess) if guess else Mode.DRAWS
    target = None
    if scene.target:
        target = concept(scene.target) or default_target(scene.spec, len(names), old.bits)
    return replace(
        scene,
        examples=resized(old),
        aside=scene.aside.with_each(resized),
        target=target,
        distribution=distribution(scene.distribution),
        test_distribution=scene.test_distribution and distribution(scene.test_distribution),
        m=min(scene.m, limits.most_examples(len(names), old.bits)),
        pinned=concept(scene.pinned),
        mode=mode,
        picks=(),
        view=replace(scene.view, probe=None),
    )
