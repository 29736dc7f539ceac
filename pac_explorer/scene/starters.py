"""Small scenes to start from. Their examples are made up."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.classes.rectangle import RECTANGLE
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene

Points = list[tuple[float, ...]]


@dataclass(frozen=True)
class Starter:
    """A scene that a newcomer can open with one click, with a sentence on what it shows."""

    id: str
    name: str
    about: str
    scene: Callable[[], Scene]


def _by_hand(class_id: str, plus: Points, minus: Points, bits: bool = False) -> Scene:
    X = np.array(plus + minus, bool if bits else float)
    y = np.arange(len(X)) < len(plus)
    return Scene.of(Sample.checked(X, y), LearnerSpec.of(class_id))


def rectangles() -> Scene:
    return setup_edits.for_trials(None, class_id=RECTANGLE.id, m=50)


def half_spaces() -> Scene:
    plus: Points = [(0.55, 0.75), (0.8, 0.55), (0.72, 0.85), (0.9, 0.78)]
    minus: Points = [(0.15, 0.55), (0.35, 0.4), (0.55, 0.18), (0.2, 0.2)]
    return _by_hand(HALF_SPACE.id, plus, minus)


def five_rows() -> Scene:
    plus: Points = [(0, 1, 1, 0, 1), (1, 1, 0, 1, 1), (1, 1, 0, 0, 1)]
    minus: Points = [(0, 0, 1, 0, 1), (1, 1, 0, 0, 0)]
    return _by_hand(MONOTONE_CONJUNCTION.id, plus, minus, bits=True)


def xor() -> Scene:
    return _by_hand(HALF_SPACE.id, [(0.25, 0.75), (0.75, 0.25)], [(0.25, 0.25), (0.75, 0.75)])


def noise() -> Scene:
    scene = setup_edits.for_trials(None, class_id=RECTANGLE.id, noise=0.1, m=100)
    return replace(scene, spec=scene.spec.allowing_errors() or scene.spec).showing(flipped=True)


def three_variables() -> Scene:
    """Real examples that only a table can show."""
    plus: Points = [(0.7, 0.8, 0.4), (0.9, 0.5, 0.7), (0.6, 0.9, 0.9)]
    minus: Points = [(0.2, 0.3, 0.5), (0.4, 0.1, 0.2), (0.1, 0.6, 0.3)]
    return _by_hand(HALF_SPACE.id, plus, minus)


STARTERS = (
    Starter("rectangles", "Rectangles", "Learn from 50 random examples.", rectangles),
    Starter("half-spaces", "Half-spaces", "Separate + from − with a line.", half_spaces),
    Starter("five-rows", "The five-row table", "Learn a conjunction from rows of bits.", five_rows),
    Starter("xor", "XOR", "See why no line separates four points.", xor),
    Starter("noise", "Noise", "Learn from labels that can be wrong.", noise),
)
