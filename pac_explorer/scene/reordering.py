"""Moving rows and columns. Nothing in the scene changes its meaning."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Pick
from pac_explorer.model.core.sample import Array, Sample, Variables
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.scene.own_classes import following
from pac_explorer.scene.scene import Game, Scene


def _order(count: int, block: range, to: int) -> Array:
    """For each new place, the old one."""
    return np.insert(np.delete(np.arange(count), slice(block.start, block.stop)), to, block)


def move_rows(scene: Scene, rows: range, to: int) -> Scene:
    """The first of them becomes row `to`."""
    if to == rows.start:
        return scene
    return replace(scene.with_examples(scene.sample.take(_order(scene.sample.m, rows, to))), picks=scene.picks)


def move_columns(scene: Scene, columns: range, to: int) -> Scene:
    """The first of them becomes column `to`. Random draws stay on, and are drawn anew."""
    if to == columns.start:
        return scene
    if scene.planar:
        raise InputError("The axes of the plane cannot be swapped.")
    if not scene.bits and any(each.variables for each in scene.classes):  # a box or a disc goes by position
        raise InputError("A class of your own is written for these variables in this order, so they stay.")
    order: list[int] = _order(scene.n, columns, to).tolist()
    names = tuple(scene.names[j] for j in order)
    literals = {sign * (old + 1): sign * (new + 1) for new, old in enumerate(order) for sign in (1, -1)}
    asked = scene.view.probe
    probe = tuple(asked[j] for j in order) if asked and len(asked) == scene.n else None

    def reordered(sample: Sample) -> Sample:
        return replace(sample, X=sample.X.take(order, axis=1), names=names)

    def distribution(before: Distribution | OwnExamples) -> Distribution | OwnExamples:
        return Bits(tuple(before.ones[j] for j in order)) if isinstance(before, Bits) else before

    def pick(before: Pick) -> Pick:
        if isinstance(before, Concept):
            return _following(before, scene, order)
        return tuple(sorted((literals[j] for j in before if j), key=abs))

    scene = following(scene, Variables(names, scene.bits))
    return replace(
        scene,
        examples=reordered(scene.examples),
        aside=scene.aside.with_each(reordered),
        target=scene.target and _following(scene.target, scene, order),
        pinned=scene.pinned and _following(scene.pinned, scene, order),
        mode=Game(_following(scene.guess, scene, order)) if scene.guess else scene.mode,
        distribution=distribution(scene.distribution),
        test_distribution=scene.test_distribution and distribution(scene.test_distribution),
        picks=tuple(map(pick, scene.picks)),
        view=replace(scene.view, probe=probe),
    )


def _following(concept: Concept, scene: Scene, order: list[int]) -> Concept:
    """The same rule on the columns in their new order."""
    moved = concept.reordered(order)
    if moved is not None:
        return moved
    names = tuple(scene.names[j] for j in order)
    text = concept_text(concept, scene.names)
    moved = parse_concept(text, names, scene.bits)
    # Text that is the same under other names goes by position, and would now mean something else.
    if text == concept_text(concept, names) and any(order[j] != j for j in moved.columns(scene.n)):
        raise InputError(f"A {type(concept).__name__} in this scene cannot follow its variables, so they stay.")
    return moved
