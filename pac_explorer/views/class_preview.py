"""Random members of a class, as small pictures and as formulas."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array
from pac_explorer.scene.scene import Scene
from pac_explorer.views.dimensions import dimension_sentence, may_tell_dimensions
from pac_explorer.views.text import Paragraph, formula, note

_SMALL_SIDE, _SIDE, _TRIES = 72, 150, 12
MEMBERS_SHOWN = 6


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """Where a concept says +: over the unit square, along the line, or on 16 strings of bits."""

    plus: Array
    has_cells: bool


def _thumbnail(concept: Concept, concept_class: ConceptClass, n: int, bits: bool, side: int) -> Thumbnail:
    """Only the first variables vary."""
    steps = (np.arange(side) + 0.5) / side
    if bits:
        gray_code = np.array([[0, 0], [0, 1], [1, 1], [1, 0]], bool)  # neighbours differ in one bit
        X, shape = np.hstack([np.repeat(gray_code, 4, axis=0), np.tile(gray_code, (4, 1))]), (4, 4)
    elif concept_class.numbered:
        X, shape = np.arange(1.0, concept_class.numbered + 1)[:, None], (1, concept_class.numbered)
    elif n == 1:
        X, shape = steps[:, None], (1, side)
    else:
        X, shape = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2), (side, side)
    if concept_class.scope and not concept_class.numbered:
        X = concept_class.scope.low + X * concept_class.scope.sides
    rows = np.full((len(X), n), True if bits else 0.5)
    rows[:, : X.shape[1]] = X[:, :n]
    return Thumbnail(concept.predict(rows).reshape(shape), bits or 0 < concept_class.numbered <= 16)


@lru_cache(maxsize=128)
def typical_member(concept_class: ConceptClass, bits: bool) -> Thumbnail:
    n, k = concept_class.dimension or (4 if bits else 2), concept_class.default_k
    if concept_class.parameter and not (bits or concept_class.is_built):
        k = max(k, 2)
    tries = range(2 if concept_class.is_built else _TRIES)
    members = (concept_class.random_member(n, k, Random(seed), bits) for seed in tries)
    pictures = (_thumbnail(member, concept_class, n, bits, _SMALL_SIDE) for member in members)
    return min(pictures, key=lambda picture: abs(picture.plus.mean() - 0.35))


@dataclass(frozen=True, eq=False)
class Preview:
    """What the builder shows of a class."""

    pictures: list[Thumbnail]
    paragraphs: list[Paragraph]


def preview_of(scene: Scene, seed: int) -> Preview:
    """Of the scene's class. Members that no picture can show are written out."""
    spec, concept_class, random = scene.spec, scene.spec.concept_class, Random(seed)
    drawn = (concept_class.random_member(scene.n, spec.k, random, scene.bits) for _ in range(2 * MEMBERS_SHOWN))
    members = list(dict.fromkeys(drawn))[:MEMBERS_SHOWN]
    pictures = [_thumbnail(each, concept_class, scene.n, False, _SIDE) for each in members if scene.on_canvas]
    written = members[:1] if pictures else members
    paragraphs = [Paragraph(formula(each, scene.names, most=4), "formula") for each in written]
    facts = [dimension_sentence(scene)] if may_tell_dimensions(scene) else []
    if scene.numbered:
        listing = scene.capacity.listing(scene.n, spec.k)
        size = counted(listing.count, "hypothesis", "different hypotheses") if listing else "its hypotheses"
        facts.insert(0, f"It has {size} on {counted(scene.numbered, 'point')}.")
    return Preview(pictures, [*paragraphs, note(" ".join(facts))])
